/* The factorization of symmetric and Hermitian matrices that need not be definite. */
#include <weft/move.h>

#include "lib/linalg/gemm.h"
#include "lib/linalg/solve.h"

enum { PANEL = 64, MOST_PARTS = 64, ELEMENTS_A_PART = 1024 };

typedef struct {
    weft_array a, factor, order, numbers, integers; /* as in lib/linalg/ldl.inc */
    bool hermitian;
} elimination;

/* Several parts need a launch for each tick, which only many rows are worth. */
static int64_t parts_for(const weft_context *ctx, int64_t batch, int64_t rows)
{
    int64_t each = wf_on_cpu(ctx) ? 4096 : 256;
    bool worth = rows > 2 * each && batch < ctx->device.compute_units;
    return worth ? wf_min(wf_divide_up(rows, each), MOST_PARTS) : 1;
}

static weft_status factor_panel(weft_context *ctx, const elimination *e, int64_t left,
                                int64_t right)
{
    int64_t rows = wf_rows_of(&e->a) - left, parts = parts_for(ctx, e->a.shape[0], rows);
    int64_t ticks = 2 * (right - left + 1); /* even, so that the last state is the next first */
    int64_t at_once = parts > 1 ? 1 : ticks;
    for (int64_t tick = 0; tick < ticks; tick += at_once)
        TRY(WF_RUN_ROUTINE(ctx, ldl_ticks, e->a.dtype,
                           .stacks = {e->factor, e->order, e->numbers, e->integers, e->a},
                           .integers = {left, right, tick, tick + at_once, e->hermitian},
                           .parts = parts, .length = rows / parts,
                           .lines = at_once * (right - left) / 2));
    return WEFT_OK;
}

/* The panel's rows are still among the others, so the change takes them in too. */
static weft_status update(weft_context *ctx, const elimination *e, int64_t left)
{
    int64_t n = wf_rows_of(&e->a), w_row = WF_LDL_PANEL + PANEL + 1;
    weft_array l = wf_block_of(&e->numbers, WF_LDL_PANEL, w_row, left, n);
    weft_array w = wf_block_of(&e->numbers, w_row, wf_rows_of(&e->numbers), left, n);
    TRY(wf_update(ctx, weft_int(-1), weft_transpose(l), e->hermitian ? weft_conj(w) : w,
                  weft_int(1), wf_block_of(&e->a, left, n, left, n), WF_LOWER));
    return WF_RUN_ROUTINE(ctx, ldl_close_gaps, e->a.dtype, .stacks = {e->a, e->integers},
                          .integers = {left, e->hermitian}, .parts = PANEL + 1, .length = n - left,
                          .lines = 4);
}

static weft_status factor(weft_context *ctx, elimination *e)
{
    int64_t n = wf_rows_of(&e->a), batch = e->a.shape[0];
    int64_t candidates = parts_for(ctx, batch, n) + 1;
    int64_t rows = WF_LDL_PANEL + 2 * (wf_min(n, PANEL) + 1);
    TRY(wf_scratch_stack(ctx, &e->a, e->a.dtype, rows, wf_max(n, candidates), &e->numbers));
    TRY(wf_scratch_stack(ctx, &e->a, WEFT_I32, WF_LDL_INTEGERS,
                         wf_max(n, WF_LDL_CANDIDATES + 2 * candidates), &e->integers));
    TRY(weft_copy(ctx, weft_int(0), e->integers));
    TRY(wf_number_rows(ctx, weft_transpose(wf_some_rows(&e->integers, 0, 1))));
    TRY(weft_copy(ctx, weft_int(0), e->factor));
    for (int64_t left = 0; left < n; left += PANEL) {
        TRY(factor_panel(ctx, e, left, wf_min(left + PANEL, n)));
        if (left + PANEL < n)
            TRY(update(ctx, e, left));
    }
    return WEFT_OK;
}

static weft_status inspect_pivots(weft_context *ctx, const wf_stacks *s, const weft_array *ld)
{
    weft_array pivots;
    TRY(wf_scratch_stack(ctx, ld, ld->dtype, wf_rows_of(ld), 1, &pivots));
    TRY(WF_RUN_ROUTINE(ctx, ldl_list_pivots, ld->dtype, .stacks = {pivots, *ld}, .parts = 1,
                       .length = wf_rows_of(ld), .lines = 4));
    return wf_inspect(ctx, s, WF_ZERO_PIVOT, pivots, &s->at[WF_INFO]);
}

static weft_status ldl_stacks(weft_context *ctx, const wf_stacks *s)
{
    const weft_array *a = &s->at[0], *ld = &s->at[1];
    int64_t n = wf_rows_of(a);
    if (n == 0)
        return wf_inspect_factor(ctx, s, WF_ZERO_PIVOT, ld);
    elimination e = {.order = s->at[2], .hermitian = wf_setting_of(s) == WEFT_STRUCTURE_HERMITIAN};
    weft_array by_columns, scale;
    TRY(wf_scratch(ctx, a->dtype, weft_shape_of(*a), &by_columns));
    TRY(wf_scratch_stack(ctx, a, a->dtype, n, n, &e.factor));
    e.a = weft_transpose(by_columns);
    TRY(weft_copy(ctx, *a, e.a));
    TRY(wf_expand(ctx, e.a, WF_LOWER_BAND, e.a));
    TRY(wf_balance_whole(ctx, &by_columns, &scale));
    TRY(WF_CALL(ctx, factor(ctx, &e)));
    TRY(weft_gather(ctx, e.factor, weft_transpose(e.order), 2, by_columns, NULL));
    TRY(weft_copy(ctx, e.a, *ld));
    TRY(wf_restore_whole(ctx, *ld, &scale, WF_UPPER));
    return inspect_pivots(ctx, s, ld);
}

static weft_status check_structure(int structure)
{
    if (structure == WEFT_STRUCTURE_SYMMETRIC || structure == WEFT_STRUCTURE_HERMITIAN)
        return WEFT_OK;
    return wf_refuse("structure must be WEFT_STRUCTURE_SYMMETRIC or WEFT_STRUCTURE_HERMITIAN");
}

static weft_status run(weft_context *ctx, wf_part *parts, int structure,
                       wf_stack_function *function, const weft_solve_options *options)
{
    TRY(check_structure(structure));
    return wf_run_solver_with(ctx, parts, WF_TAKES_INFO, function, options, structure);
}

weft_status weft_ldl(weft_context *ctx, weft_array a, int structure, weft_array ld,
                     weft_array order, const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {
        {"a", a, "nn", .in_place = true},
        {"ld", ld, "nn", .role = WF_WRITES},
        {"order", order, "n", .role = WF_WRITES, .contents = WF_INTEGERS}};
    return WF_CALL(ctx, run(ctx, parts, structure, ldl_stacks, options));
}

weft_status wf_solve_ldl(weft_context *ctx, const weft_array *ld, bool hermitian,
                         const weft_array *b)
{
    int64_t elements = wf_rows_of(b) * wf_columns_of(b);
    int64_t parts = wf_divide_up(elements, ELEMENTS_A_PART);
    TRY(wf_solve_triangle(ctx, *ld, WF_UNIT_LOWER_BAND, *b));
    TRY(WF_RUN_ROUTINE(ctx, ldl_divide, b->dtype, .stacks = {*b, *ld}, .integers = {hermitian},
                       .parts = parts, .length = wf_min(elements, ELEMENTS_A_PART), .lines = 16));
    return wf_solve_triangle(ctx, hermitian ? wf_adjoint(ld) : weft_transpose(*ld),
                             WF_UNIT_UPPER_BAND, *b);
}

static weft_status ldl_solve_stacks(weft_context *ctx, const wf_stacks *s)
{
    const weft_array *ld = &s->at[0], *order = &s->at[1], *b = &s->at[2];
    TRY(wf_inspect(ctx, s, WF_BAD_PIVOT, *order, &WF_ABSENT));
    TRY(inspect_pivots(ctx, s, ld));
    weft_array y, sides;
    TRY(wf_scratch_stack(ctx, b, b->dtype, wf_rows_of(b), wf_columns_of(b), &y));
    TRY(weft_gather(ctx, *b, *order, 1, y, NULL));
    TRY(wf_balance_columns(ctx, &y, NULL, &y, &sides));
    TRY(wf_solve_ldl(ctx, ld, wf_setting_of(s) == WEFT_STRUCTURE_HERMITIAN, &y));
    TRY(wf_restore_columns(ctx, y, &sides, WF_WHOLE));
    return weft_scatter(ctx, y, *order, 1, s->at[3], &(weft_scatter_options){.distinct = 1});
}

weft_status weft_ldl_solve(weft_context *ctx, weft_array ld, weft_array order, int structure,
                           weft_array b, weft_array x, const weft_solve_options *options)
{
    const char *sides = wf_holds_vectors(&ld, &b, &x) ? "n" : "nr";
    wf_part parts[WF_MAX_PARTS] = {{"ld", ld, "nn", .role = WF_READS},
                                   {"order", order, "n", .contents = WF_INTEGERS},
                                   {"b", b, sides, .in_place = true},
                                   {"x", x, sides, .role = WF_WRITES}};
    return WF_CALL(ctx, run(ctx, parts, structure, ldl_solve_stacks, options));
}
