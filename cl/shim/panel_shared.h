/* The panel: the piece of a packed operand that cl/shim/panels.cl multiplies. It has PANEL_LINES
 * rows of a, or columns of b, and PANEL_WORDS words of each along the sum. */
#ifndef WF_CL_SHIM_PANEL_SHARED_H
#define WF_CL_SHIM_PANEL_SHARED_H

#include "lib/shared.h"

#define PANEL_LINES 128
#define PANEL_WORDS 32
#define PANEL_SIZE (PANEL_LINES * PANEL_WORDS)

/* The words that one instruction takes of a line. */
#define SLICE_WORDS 8

/* Makes a comment of the rest of a line of PTX, for cl/opencl/retarget.c to open. */
#define WF_HIDDEN_MARK "//sm_90a "

/* Where a word lies. Runs of 16 bytes change places from line to line, so that those of eight lines
 * are in different banks. It is the swizzle that wgmma undoes. */
#define PLACE_IN_PANEL(line, word) ((line)*PANEL_WORDS + ((word) ^ (line) % 8 * 4))

/* The values of A_FEED and B_FEED. With wgmma an operand need not be packed, if it is a strided
 * array that is dense along the sum, or for halves along the lines. */
typedef int panel_feed;
#define FROM_PANELS 0
#define FROM_STEPS 1
#define FROM_LINES 2

/* The dense axis is first, and the matrices last. The offset and the other two axes' strides are in
 * bytes, and are positive multiples of 16. */
typedef struct {
    int64_t offset, strides[2];
    int32_t sizes[3], unused;
} strided_array;

#define TENSOR_MAP_WORDS 32

#endif
