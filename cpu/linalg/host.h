/* The host's BLAS and LAPACK, which are one library that is opened at run time. */
#ifndef WF_CPU_LINALG_HOST_H
#define WF_CPU_LINALG_HOST_H

#include "lib/backend.h"

/* Whether it may serve this context. Its threads are its own, and would pass over WEFT_THREADS. */
bool wf_host_has_blas(const weft_context *ctx);
bool wf_host_has_lapack(const weft_context *ctx);

/* Each is in the order F32, F64, C64, C128. A complex dtype has the unitary or Hermitian routine.
 */
typedef void wf_host_function(void);
typedef struct {
    wf_host_function *gemm[4], *trsm[4]; /* CBLAS's */
    wf_host_function *getrf[4], *potrf[4], *geqrt[4], *orgqr[4], *ormqr[4], *syevd[4], *gesdd[4];
} wf_host_functions;

extern wf_host_functions wf_host;

#define WF_HOST(type, name, dtype) ((type *)wf_host.name[(dtype)-WEFT_F32])

/* Up to this many multiplications, OpenBLAS works on the calling thread alone. */
enum { WF_HOST_SHARES_WORK = 1 << 18 };

/* Runs work(argument), which calls the library for about so many multiplications. */
void wf_call_host(weft_context *ctx, double multiplications, void (*work)(void *), void *argument);

#endif
