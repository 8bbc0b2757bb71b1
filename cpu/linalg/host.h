/* The host's BLAS and LAPACK, which are one library that is opened at run time. */
#ifndef WF_CPU_LINALG_HOST_H
#define WF_CPU_LINALG_HOST_H

#include "cpu/linalg/stack.h"

/* Whether it may serve this context. Not every library's threads would keep to WEFT_THREADS. */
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

/* How many threads so many multiplications should be cut up for. */
int wf_host_threads(const weft_context *ctx, double multiplications);

/* Runs task(problem, i) for i up to `count`, on at most those threads. Each of the library's calls
 * stays on the thread that makes it. */
void wf_run_host_tasks(const weft_context *ctx, wf_task *task, const void *problem, int64_t count,
                       double multiplications);

/* Runs task(problem, 0), and leaves the library its own threads. That is only for long calls. */
void wf_run_in_host_pool(wf_task *task, const void *problem);

#endif
