/* What the files behind weft/eig.h share. */
#ifndef WF_EIG_EIG_H
#define WF_EIG_EIG_H

#include <weft/eig.h>

#include "lib/linalg/gemm.h"
#include "lib/linalg/solve.h"

static inline weft_status wf_run_stage(weft_context *ctx, eig_stage_problem *p, wf_eig_stage stage)
{
    p->task.stage = stage;
    return wf_dispatch_eig_stage(ctx, p);
}

/* Matrix `number` of a stack, which may be absent, as a stack. */
static inline weft_array wf_one_of(weft_array stack, int64_t number)
{
    if (wf_present(&stack)) {
        wf_shift(&stack, number * stack.strides[0]);
        stack.shape[0] = 1;
    }
    return stack;
}

/* Takes p's h from Hessenberg to Schur form, and its z along. */
weft_status wf_iterate_to_schur(weft_context *ctx, const eig_stage_problem *p);

/* ---- Windows: squares on the diagonal of a stack, which the host changes by a similarity */

typedef struct {
    weft_array h, z;
    int64_t top, bottom;
    weft_array t, u; /* in host memory: the window, and the unitary matrix that changed it */
} wf_window;

/* A stack in host memory until the frame ends, whose rows have no gaps. */
weft_status wf_host_stack(weft_context *ctx, weft_dtype dtype, int64_t batch, int64_t rows,
                          int64_t columns, weft_array *out);

/* Makes t and u, which last until the frame ends, and fills t. */
weft_status wf_fetch_window(weft_context *ctx, wf_window *w);

/* Puts t back, and multiplies what crosses the window by u. */
weft_status wf_return_window(weft_context *ctx, const wf_window *w);

#endif
