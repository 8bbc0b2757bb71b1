/* QR with column pivoting, and the rank that it reveals. */
#include "lib/linalg/jacobi.h"
#include "lib/linalg/solve.h"
#include "lib/scan/reduce.h"

/* The columns of `a` have no gaps. */
static weft_status factor(weft_context *ctx, const weft_array *a, const weft_array *tau,
                          const weft_array *order)
{
    int64_t m = wf_rows_of(a), n = wf_columns_of(a);
    weft_array norms;
    TRY(wf_scratch_stack(ctx, a, wf_real_dtype(a->dtype), n, 1, &norms));
    for (int64_t k = -1; k < wf_rows_of(tau); k++) {
        if (k >= 0)
            TRY(WF_RUN_ROUTINE(ctx, qr_choose_column, a->dtype, .stacks = {*a, norms, *order, *tau},
                               .integers = {k}, .parts = 1, .length = wf_max(m, n), .lines = 4));
        TRY(WF_RUN_ROUTINE(ctx, qr_reflect_column, a->dtype, .stacks = {*a, norms, *tau},
                           .integers = {k}, .parts = n - 1 - k, .length = m, .lines = 2));
    }
    return WEFT_OK;
}

static weft_status find_rank(weft_context *ctx, const weft_array *qr, double rcond,
                             const weft_array *rank)
{
    int64_t m = wf_rows_of(qr), n = wf_columns_of(qr), k = wf_min(m, n);
    if (rcond == 0)
        rcond = wf_epsilon(qr->dtype) * (double)wf_min(wf_max(m, n), wf_max(2 * k, 32));
    weft_array sizes;
    TRY(wf_scratch_stack(ctx, qr, wf_real_dtype(qr->dtype), k, 1, &sizes));
    TRY(wf_reduce(ctx, WF_OP_NORM, wf_diagonal_of(qr), 1U << 2, weft_index(sizes, 2, 0)));
    return wf_count_over(ctx, &sizes, rcond, rank);
}

static weft_status pivoted_qr_stacks(weft_context *ctx, const wf_stacks *s)
{
    const weft_array *a = &s->at[0], *qr = &s->at[1], *rank = &s->at[WF_RANK];
    TRY(wf_number_rows(ctx, s->at[3]));
    if (wf_size(a) == 0)
        return wf_present(rank) ? weft_copy(ctx, weft_int(0), *rank) : WEFT_OK;
    weft_array by_columns, scale;
    TRY(wf_scratch(ctx, a->dtype, weft_shape_of(weft_transpose(*a)), &by_columns));
    weft_array work = weft_transpose(by_columns);
    TRY(weft_copy(ctx, *a, work));
    TRY(wf_balance_whole(ctx, &by_columns, &scale));
    TRY(factor(ctx, &work, &s->at[2], &s->at[3]));
    if (wf_present(rank))
        TRY(find_rank(ctx, &work, wf_options_of(s)->rcond, rank));
    TRY(weft_copy(ctx, work, *qr));
    return wf_restore_whole(ctx, *qr, &scale, WF_UPPER);
}

weft_status weft_pivoted_qr(weft_context *ctx, weft_array a, weft_array qr, weft_array tau,
                            weft_array order, const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {
        {"a", a, "mn", .in_place = true},
        {"qr", qr, "mn", .role = WF_WRITES},
        {"tau", tau, "k", .role = WF_WRITES},
        {"order", order, "n", .role = WF_WRITES, .contents = WF_INTEGERS}};
    return WF_CALL(
        ctx, wf_run_solver(ctx, parts, WF_TAKES_RCOND | WF_TAKES_RANK, pivoted_qr_stacks, options));
}
