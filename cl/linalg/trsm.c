/* The launchers of the triangular solves. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int largest[3]; /* triangle, for each size of element */
    int items, columns;
} trsm_sizes;

static const trsm_sizes trsm_tiles[] = {
    {"sm_90", .largest = {64, 64, 64}, .items = 256, .columns = 4},
    {"default", .largest = {32, 32, 32}, .items = 128, .columns = 2},
};

enum { LONE_ITEMS = 64, SMALLEST_LOCAL_MEMORY = 32 << 10 };

static bool is_full(const trsm_problem *p)
{
    return p->band.below == p->a.shape[1] - 1;
}

bool wf_cl_trsm_block_accepts(weft_context *ctx, const trsm_problem *problem)
{
    const trsm_sizes *sizes = WF_TUNED(ctx, trsm_tiles);
    bool fits = problem->a.shape[1] <= sizes->largest[wf_size_class(&problem->b)];
    return fits && is_full(problem);
}

weft_status wf_cl_trsm_block_run(weft_context *ctx, const trsm_problem *problem)
{
    const trsm_sizes *sizes = WF_TUNED(ctx, trsm_tiles);
    const weft_array *b = &problem->b;
    /* Only a batch is worth a variant for its size. */
    int subgroup =
        b->shape[0] > 1 ? wf_subgroup_for(b->shape[1]) : sizes->largest[wf_size_class(b)];
    int64_t triangles = (int64_t)LONE_ITEMS * (subgroup + 1) * weft_dtype_size(b->dtype);
    bool shares = b->shape[0] == 1 || subgroup > ctx->device.lanes ||
                  triangles >= SMALLEST_LOCAL_MEMORY ||
                  b->shape[2] * subgroup > (int64_t)sizes->items * sizes->columns / 2;
    int items = shares ? sizes->items : LONE_ITEMS;
    int columns = shares || b->shape[2] > 1 ? sizes->columns : 1;
    int64_t chunks = wf_divide_up(b->shape[2], (int64_t)columns * (shares ? items / subgroup : 1));

    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/trsm_block.cl", b->dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "SUBGROUP", subgroup);
    wf_define(&variant, "COLUMNS", columns);
    wf_define(&variant, "SHARES", shares);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "trsm_block", &launch));
    wf_pass_stack(&launch, &problem->a);
    wf_pass_stack(&launch, b);
    wf_pass_long(&launch, b->shape[0]);
    wf_pass_int(&launch, (int32_t)b->shape[1]);
    wf_pass_long(&launch, b->shape[2]);
    wf_pass_long(&launch, chunks);
    wf_pass_int(&launch, problem->band.unit);
    wf_pass_int(&launch, wf_is_conjugated(&problem->a));
    return wf_run(&launch, wf_divide_up(b->shape[0] * chunks, shares ? 1 : items / subgroup),
                  items);
}

enum {
    STREAM_ITEMS = 128,
    STREAM_MEMBERS = 32,
    FEWEST_STREAMS = 32,
    MOST_STREAMED = 128,
    MOST_STREAMED_SIDES = 2
};

/* Up to half a subgroup's rows, the triangles of trsm_block.cl take little room. */
bool wf_cl_trsm_stream_accepts(weft_context *ctx, const trsm_problem *problem)
{
    (void)ctx;
    const int64_t *shape = problem->b.shape;
    return shape[0] >= FEWEST_STREAMS && shape[1] > STREAM_MEMBERS / 2 &&
           shape[1] <= MOST_STREAMED && shape[2] <= MOST_STREAMED_SIDES && is_full(problem);
}

weft_status wf_cl_trsm_stream_run(weft_context *ctx, const trsm_problem *problem)
{
    const weft_array *b = &problem->b;
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/trsm_stream.cl", b->dtype);
    wf_define(&variant, "ITEMS", STREAM_ITEMS);
    wf_define(&variant, "SUBGROUP", STREAM_MEMBERS);
    wf_define(&variant, "ROWS", wf_divide_up(b->shape[1], STREAM_MEMBERS));
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "trsm_stream", &launch));
    wf_pass_stack(&launch, &problem->a);
    wf_pass_stack(&launch, b);
    wf_pass_long(&launch, b->shape[0]);
    wf_pass_int(&launch, (int32_t)b->shape[1]);
    wf_pass_int(&launch, (int32_t)b->shape[2]);
    wf_pass_int(&launch, problem->band.unit);
    wf_pass_int(&launch, wf_is_conjugated(&problem->a));
    return wf_run(&launch, wf_divide_up(b->shape[0] * b->shape[2], STREAM_ITEMS / STREAM_MEMBERS),
                  STREAM_ITEMS);
}

typedef struct {
    const char *target;
    int groups_per_unit; /* above which halving the triangle, with gemm between the halves, is
                            faster */
    int least_chains;    /* that are faster however many groups they take */
} chain_sizes;

static const chain_sizes trsm_chains[] = {
    {"pocl", .groups_per_unit = 0, .least_chains = 1},
    {"default", .groups_per_unit = 8, .least_chains = 2},
};

enum { CHAIN_ITEMS = 256, CHAIN_BLOCK = 32, CHAIN_COLUMNS = 4 };

static int chain_columns(const weft_array *b)
{
    return b->shape[2] == 1 ? 1 : b->dtype == WEFT_C128 ? CHAIN_COLUMNS / 2 : CHAIN_COLUMNS;
}

bool wf_cl_trsm_chain_accepts(weft_context *ctx, const trsm_problem *problem)
{
    const chain_sizes *sizes = WF_TUNED(ctx, trsm_chains);
    const weft_array *b = &problem->b;
    int64_t chains = b->shape[0] * wf_divide_up(b->shape[2], chain_columns(b));
    int64_t groups = chains * wf_divide_up(b->shape[1], CHAIN_BLOCK);
    bool is_faster = chains <= sizes->least_chains ||
                     groups <= (int64_t)sizes->groups_per_unit * ctx->device.compute_units;
    return is_faster && is_full(problem) && wf_features_of(ctx)->groups_advance;
}

weft_status wf_cl_trsm_chain_run(weft_context *ctx, const trsm_problem *problem)
{
    const weft_array *b = &problem->b;
    int columns = chain_columns(b);
    int64_t chunks = wf_divide_up(b->shape[2], columns), chains = b->shape[0] * chunks;
    int64_t groups = chains * wf_divide_up(b->shape[1], CHAIN_BLOCK);
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/trsm_chain.cl", b->dtype);
    wf_define(&variant, "ITEMS", CHAIN_ITEMS);
    wf_define(&variant, "SUBGROUP", CHAIN_BLOCK);
    wf_define(&variant, "COLUMNS", columns);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "trsm_chain", &launch));
    wf_pass_stack(&launch, &problem->a);
    wf_pass_stack(&launch, b);
    wf_pass_int(&launch, (int32_t)b->shape[1]);
    wf_pass_int(&launch, (int32_t)b->shape[2]);
    wf_pass_int(&launch, (int32_t)chunks);
    wf_pass_int(&launch, (int32_t)chains);
    wf_pass_int(&launch, problem->band.unit);
    wf_pass_int(&launch, wf_is_conjugated(&problem->a));
    TRY(wf_pass_mailbox(&launch, groups * columns * CHAIN_BLOCK * weft_dtype_size(b->dtype) / 4));
    return wf_run(&launch, groups, CHAIN_ITEMS);
}

bool wf_cl_trsm_band_accepts(weft_context *ctx, const trsm_problem *problem)
{
    (void)ctx;
    return !is_full(problem);
}

weft_status wf_cl_trsm_band_run(weft_context *ctx, const trsm_problem *problem)
{
    const weft_array *b = &problem->b;
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/trsm_band.cl", b->dtype);
    wf_define(&variant, "ITEMS", LONE_ITEMS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "trsm_band", &launch));
    wf_pass_stack(&launch, &problem->a);
    wf_pass_stack(&launch, b);
    wf_pass_long(&launch, b->shape[1]);
    wf_pass_long(&launch, b->shape[2]);
    wf_pass_long(&launch, problem->band.below);
    wf_pass_int(&launch, problem->band.unit);
    wf_pass_int(&launch, wf_is_conjugated(&problem->a));
    return wf_run(&launch, b->shape[0] * b->shape[2], LONE_ITEMS);
}
