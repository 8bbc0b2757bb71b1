/* The kinds of matrix instruction: the values of MMA_KIND in cl/shim/mma.cl. */
#ifndef WF_CL_SHIM_MMA_SHARED_H
#define WF_CL_SHIM_MMA_SHARED_H

typedef int mma_kind;
#define MMA_PLAIN 0 /* ordinary arithmetic in `real`; depth 1 */
#define MMA_F64 1   /* depth 4 */
#define MMA_F32 2   /* depth 4 */
#define MMA_TF32 3  /* inputs rounded to TF32; depth 8 */
#define MMA_SPLIT 4 /* each input as a sum of two TF32 numbers; depth 8 */
#define MMA_F16 5   /* inputs are the bits of halves, sums are floats; depth 16 */
#define MMA_I8 6    /* inputs are words of four signed bytes, sums are ints that wrap; depth 8 */

#endif
