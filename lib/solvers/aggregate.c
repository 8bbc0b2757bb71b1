/* Gathering a level's nodes into aggregates, by the passes of aggregate.inc. */
#include "lib/solvers/multigrid.h"

/* A block's couplings are sums over its entries, which differ less than the entries do. */
#define STRONG_BETWEEN_BLOCKS 0.1

weft_status wf_link_nodes(weft_context *ctx, const wf_csr *graph, double threshold,
                          weft_array *links, weft_array *claims)
{
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(graph->entries), links));
    TRY(wf_scratch(ctx, WEFT_U32, WEFT_SHAPE(graph->rows), claims));
    return WF_PASS(ctx, link_nodes, graph->values.dtype, graph->rows,
                   {graph->starts, graph->indices, graph->values, *links, *claims},
                   .reals = {threshold});
}

/* The sums of the moduli in each block: a node's rows, taken as one, times the nodes of columns. */
static weft_status condense(weft_context *ctx, const wf_csr *a, int64_t block, wf_csr *graph)
{
    weft_dtype dtype = a->values.dtype;
    int64_t n = a->rows;
    wf_csr moduli = {n / block, n, a->entries, .indices = a->indices};
    wf_csr nodes = {.rows = n, .columns = n / block, .entries = n};
    TRY(wf_stage_copy(ctx, (weft_array[]){weft_slice(a->starts, 0, 0, n + 1, block)},
                      &moduli.starts));
    TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(a->entries), &moduli.values));
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(n + 1), &nodes.starts));
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(n), &nodes.indices));
    TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(n), &nodes.values));
    TRY(WF_PASS(ctx, take_moduli, dtype, a->entries, {a->values, moduli.values}));
    TRY(WF_PASS(ctx, count_up, dtype, n + 1, {nodes.starts}, {1}));
    TRY(WF_PASS(ctx, number_nodes, dtype, n, {nodes.indices, nodes.values}, {block}));
    return wf_csr_product(ctx, &moduli, &nodes, graph);
}

/* Every round settles at least the greatest open claim, and most settle a good part of them. */
static weft_status choose_roots(weft_context *ctx, const wf_csr *graph, weft_array links,
                                weft_array claims)
{
    weft_dtype dtype = graph->values.dtype;
    weft_array spread, flag;
    TRY(wf_scratch(ctx, WEFT_U32, WEFT_SHAPE(graph->rows), &spread));
    TRY(weft_copy(ctx, weft_int(0), spread));
    TRY(wf_new_flag(ctx, &flag));
    for (int64_t open = 1; open;) {
        TRY(WF_PASS(ctx, spread_claims, dtype, graph->rows,
                    {graph->starts, links, claims, spread}));
        TRY(WF_PASS(ctx, settle_claims, dtype, graph->rows,
                    {graph->starts, links, spread, claims, flag}));
        TRY(wf_read_integer(ctx, flag, 0, &open));
        TRY(weft_copy(ctx, weft_int(0), flag));
    }
    return WEFT_OK;
}

static weft_status aggregate(weft_context *ctx, const wf_csr *graph, double threshold,
                             wf_level *level)
{
    weft_dtype dtype = graph->values.dtype;
    int64_t nodes = graph->rows;
    weft_array links, claims, owners, followed, numbers;
    TRY(wf_link_nodes(ctx, graph, threshold, &links, &claims));
    TRY(WF_CALL(ctx, choose_roots(ctx, graph, links, claims)));

    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(nodes), &owners));
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(nodes), &followed));
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(nodes + 1), &numbers));
    TRY(wf_allocate(ctx, WEFT_I32, WEFT_SHAPE(nodes), &level->aggregates));
    TRY(weft_copy(ctx, weft_int(0), followed));
    TRY(WF_PASS(ctx, join_roots, dtype, nodes,
                {graph->starts, links, graph->values, claims, owners, followed}));
    TRY(WF_PASS(ctx, count_roots, dtype, nodes, {graph->starts, links, owners, followed, numbers}));
    TRY(wf_sum_counts(ctx, numbers, &level->aggregate_count));
    return WF_PASS(ctx, join_neighbours, dtype, nodes,
                   {graph->starts, links, graph->values, owners, numbers, level->aggregates},
                   {level->aggregate_count});
}

weft_status wf_aggregate(weft_context *ctx, const wf_csr *a, wf_level *level)
{
    if (level->block == 1)
        return WF_CALL(ctx, aggregate(ctx, a, WF_STRONG, level));
    wf_csr graph = {0};
    weft_status status = WF_CALL(ctx, condense(ctx, a, level->block, &graph));
    if (status == WEFT_OK)
        status = WF_CALL(ctx, aggregate(ctx, &graph, STRONG_BETWEEN_BLOCKS, level));
    wf_csr_release(ctx, &graph);
    return status;
}
