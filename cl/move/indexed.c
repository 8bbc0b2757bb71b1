/* The launchers of cl/move/indexed.cl and accumulate.cl. */
#include "cl/kernel.h"
#include "cl/move/shared.h"

enum { ITEMS = 256, ROUNDS = 4 };

static void start_variant(wf_variant *variant, const char *path, const indexed_problem *p,
                          bool adds)
{
    weft_dtype dtype = p->dense.dtype;
    wf_variant_of(variant, path, !adds || wf_is_integer(dtype) ? wf_bits_dtype(dtype) : dtype);
    wf_define(variant, "INDEX_DTYPE", p->indices.dtype);
    wf_define(variant, "RANK", p->dense.rank);
}

/* For INDEXED_PARAMETERS. */
static void pass_operands(wf_launch *launch, const indexed_problem *p)
{
    const weft_array *arrays[] = {&p->table, &p->indices, &p->dense, &p->mask};
    for (int i = 0; i < WF_COUNT(arrays); i++)
        wf_pass_array(launch, arrays[i]);
    wf_pass_index_map(launch, WF_COUNT(arrays), arrays, 0, p->dense.rank);
    wf_pass_long(launch, wf_size(&p->dense));
    wf_pass_long(launch, p->stride);
    wf_pass_long(launch, p->limit);
    wf_pass_bytes(launch, &p->report.claim, sizeof p->report.claim);
    wf_pass_array(launch, &p->report.record);
    wf_pass_array(launch, &p->info);
}

static weft_status run(weft_context *ctx, const indexed_problem *p, mode how)
{
    wf_variant variant;
    start_variant(&variant, "cl/move/indexed.cl", p, how >= ADD);
    wf_define(&variant, "MODE", how);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "ROUNDS", ROUNDS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "move_indexed", &launch));
    pass_operands(&launch, p);
    return wf_run(&launch, wf_divide_up(wf_size(&p->dense), ITEMS * ROUNDS), ITEMS);
}

WF_ACCEPTS_ALL(wf_cl_gather, gather)

weft_status wf_cl_gather_run(weft_context *ctx, const gather_problem *problem)
{
    return run(ctx, problem, wf_present(&problem->table) ? GATHER : RESOLVE);
}

bool wf_cl_scatter_direct_accepts(weft_context *ctx, const scatter_problem *problem)
{
    (void)ctx;
    return problem->distinct;
}

weft_status wf_cl_scatter_direct_run(weft_context *ctx, const scatter_problem *problem)
{
    return run(ctx, problem, problem->adds ? ADD : ASSIGN);
}

bool wf_cl_scatter_atomic_accepts(weft_context *ctx, const scatter_problem *problem)
{
    weft_dtype dtype = problem->table.dtype;
    bool exists = dtype != WEFT_U8 && (!wf_needs_fp64(dtype) || wf_features_of(ctx)->ptx);
    bool allowed = wf_is_integer(dtype) || !ctx->settings.repeatable;
    return problem->adds && exists && allowed;
}

weft_status wf_cl_scatter_atomic_run(weft_context *ctx, const scatter_problem *problem)
{
    return run(ctx, problem, ADD_ATOMICALLY);
}

/* ---- Sums in local memory */

enum {
    LOCAL_BYTES = 16 << 10,
    MOST_COPIES = 32,
    GROUPS_PER_UNIT = 8,
    TERMS_A_CELL = 4, /* of a group, on average, that repay its adding the cell to the table */
    SHORTEST_CHUNK = 8 * ITEMS
};

/* The elements from the table's first to its last; or INT64_MAX, if it runs backwards. */
static int64_t span_of(const scatter_problem *p)
{
    int64_t span = 1 + (p->limit - 1) * p->stride;
    bool backwards = p->stride < 0 || p->limit == 0;
    for (int axis = 0; axis < p->table.rank; axis++) {
        backwards |= p->table.strides[axis] < 0;
        span += (p->table.shape[axis] - 1) * p->table.strides[axis];
    }
    return backwards ? INT64_MAX : span;
}

static int64_t local_cells(const scatter_problem *p)
{
    return LOCAL_BYTES / weft_dtype_size(p->table.dtype);
}

bool wf_cl_scatter_local_accepts(weft_context *ctx, const scatter_problem *problem)
{
    int64_t span = span_of(problem), each = wf_size(&problem->dense) / ctx->device.compute_units;
    return wf_cl_scatter_atomic_accepts(ctx, problem) && span <= local_cells(problem) &&
           each >= TERMS_A_CELL * span;
}

weft_status wf_cl_scatter_local_run(weft_context *ctx, const scatter_problem *problem)
{
    int64_t span = span_of(problem), size = wf_size(&problem->dense), cells = local_cells(problem);
    int64_t chunk = wf_divide_up(size, (int64_t)GROUPS_PER_UNIT * ctx->device.compute_units);
    chunk = wf_round_up(wf_max(chunk, TERMS_A_CELL * span), SHORTEST_CHUNK);
    wf_variant variant;
    start_variant(&variant, "cl/move/accumulate.cl", problem, true);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "CELLS", cells);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "accumulate", &launch));
    pass_operands(&launch, problem);
    wf_pass_long(&launch, chunk);
    wf_pass_int(&launch, (int32_t)span);
    wf_pass_int(&launch, (int32_t)wf_min(cells / wf_power_of_two(span), MOST_COPIES));
    return wf_run(&launch, wf_divide_up(size, chunk), ITEMS);
}
