/* The launchers of cl/move/indexed.cl. */
#include "cl/kernel.h"
#include "cl/move/shared.h"

enum { ITEMS = 256, ROUNDS = 4 };

static weft_status run(weft_context *ctx, const indexed_problem *p, mode how)
{
    const weft_array *arrays[] = {&p->table, &p->indices, &p->dense, &p->mask};
    weft_dtype dtype = p->dense.dtype;
    int64_t size = wf_size(&p->dense);
    wf_variant variant;
    wf_variant_of(&variant, "cl/move/indexed.cl",
                  how < ADD || wf_is_integer(dtype) ? wf_bits_dtype(dtype) : dtype);
    wf_define(&variant, "MODE", how);
    wf_define(&variant, "INDEX_DTYPE", p->indices.dtype);
    wf_define(&variant, "RANK", p->dense.rank);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "ROUNDS", ROUNDS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "move_indexed", &launch));
    for (int i = 0; i < WF_COUNT(arrays); i++)
        wf_pass_array(&launch, arrays[i]);
    wf_pass_index_map(&launch, WF_COUNT(arrays), arrays, 0, p->dense.rank);
    wf_pass_long(&launch, size);
    wf_pass_long(&launch, p->stride);
    wf_pass_long(&launch, p->limit);
    wf_pass_bytes(&launch, &p->report.claim, sizeof p->report.claim);
    wf_pass_array(&launch, &p->report.record);
    wf_pass_array(&launch, &p->info);
    return wf_run(&launch, wf_divide_up(size, ITEMS * ROUNDS), ITEMS);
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
