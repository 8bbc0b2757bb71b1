/* Panels of LU, Cholesky and QR on the host. */
#include "cpu/linalg/stack.h"

enum { WIDEST_PANEL = 16, LARGEST_BLOCK = 32, SWAP_STRIP = 512, DOT_LEAF = 256 };

/* A matrix whose columns have no gaps, in a way that the compiler can see. */
WF_INLINE matrix by_columns(const weft_array *stack, int64_t number)
{
    matrix a = matrix_of(stack, number);
    a.row_stride = 1;
    return a;
}

#define TEMPLATE "cpu/linalg/panel.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

static bool takes_panel(const weft_array *a)
{
    return a->shape[2] <= WIDEST_PANEL || a->shape[1] <= LARGEST_BLOCK;
}

/* Runs the tasks on `panel`, a part of `problem`, in a copy by columns if it is not so already. */
static weft_status factor(weft_context *ctx, wf_task *task, const void *problem, weft_array *panel)
{
    weft_array given = *panel;
    bool copies = given.strides[1] != 1 && given.shape[1] > 1;
    if (copies) {
        TRY(wf_scratch(ctx, given.dtype, weft_shape_of(weft_transpose(given)), panel));
        *panel = weft_transpose(*panel);
        TRY(wf_move(ctx, given, *panel));
    }
    TRY(run_tasks(ctx, task, problem, given.shape[0], wf_size(&given) * given.shape[2]));
    return copies ? wf_move(ctx, *panel, given) : WEFT_OK;
}

bool wf_cpu_lu_panel_accepts(weft_context *ctx, const lu_panel_problem *problem)
{
    (void)ctx;
    return takes_panel(&problem->a);
}

weft_status wf_cpu_lu_panel_run(weft_context *ctx, const lu_panel_problem *problem)
{
    lu_panel_problem p = *problem;
    return factor(ctx, FLOAT_TASKS(lu)[p.a.dtype], &p, &p.a);
}

bool wf_cpu_swap_rows_accepts(weft_context *ctx, const swap_rows_problem *problem)
{
    (void)ctx;
    return problem->solved == 0;
}

weft_status wf_cpu_swap_rows_run(weft_context *ctx, const swap_rows_problem *problem)
{
    const weft_array *a = &problem->a;
    return run_tasks(ctx, FLOAT_TASKS(swap_rows)[a->dtype], problem,
                     a->shape[0] * wf_divide_up(a->shape[2], SWAP_STRIP),
                     4 * wf_size(&problem->pivots) * a->shape[2]);
}

bool wf_cpu_cholesky_accepts(weft_context *ctx, const cholesky_panel_problem *problem)
{
    (void)ctx;
    const int64_t *shape = problem->a.shape;
    return shape[1] == shape[2] && shape[1] <= LARGEST_BLOCK;
}

weft_status wf_cpu_cholesky_run(weft_context *ctx, const cholesky_panel_problem *problem)
{
    const weft_array *a = &problem->a;
    return run_tasks(ctx, FLOAT_TASKS(cholesky)[a->dtype], problem, a->shape[0],
                     wf_size(a) * a->shape[1] / 4);
}

bool wf_cpu_qr_panel_accepts(weft_context *ctx, const qr_panel_problem *problem)
{
    (void)ctx;
    return takes_panel(&problem->a);
}

weft_status wf_cpu_qr_panel_run(weft_context *ctx, const qr_panel_problem *problem)
{
    qr_panel_problem p = *problem;
    return factor(ctx, FLOAT_TASKS(qr)[p.a.dtype], &p, &p.a);
}
