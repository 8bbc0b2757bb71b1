/* From a level's aggregates to the next level:
 *
 *     T B' = B,  P = (I - omega W A) T,  R = P^H,  A' = R A P,
 *
 * where B and B' are the candidates of the two levels, and T has a block for each aggregate. */
#include <math.h>
#include <weft/sort.h>

#include "lib/solvers/multigrid.h"

/* What is made on the way, and released at the end. */
typedef struct {
    weft_context *ctx;
    wf_level *level;
    weft_dtype dtype;
    wf_level_notes *notes, next;
    wf_csr tentative, product;
} coarsening;

static weft_status orthonormalise(coarsening *c)
{
    weft_context *ctx = c->ctx;
    const wf_level *level = c->level;
    int64_t nodes = level->aggregates.shape[0], count = level->aggregate_count;
    int64_t width = c->notes->width;
    weft_array sorted, members, starts;
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(nodes), &sorted));
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(nodes), &members));
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(count + 1), &starts));
    TRY(weft_sort(ctx, level->aggregates, 0, sorted, &(weft_sort_options){.indices = &members}));
    TRY(WF_PASS(ctx, find_rows, c->dtype, count + 1, {sorted, starts}, {nodes}));
    TRY(wf_allocate(ctx, c->dtype, WEFT_SHAPE(count * width, width), &c->next.candidates));
    return WF_PASS(ctx, orthonormalise, c->dtype, count,
                   {starts, members, c->notes->candidates, c->next.candidates},
                   {level->block, width}, {pow(wf_epsilon_of(c->dtype), 2.0 / 3)});
}

/* A single candidate is its own T, so that the next level's is the constant. */
static weft_status make_tentative(coarsening *c)
{
    weft_context *ctx = c->ctx;
    const wf_level *level = c->level;
    int64_t n = level->a.rows, width = c->notes->width;
    wf_csr *t = &c->tentative;
    if (width > 1)
        TRY(WF_CALL(ctx, orthonormalise(c)));
    TRY(wf_csr_begin(ctx, n, level->aggregate_count * width, t));
    TRY(WF_PASS(ctx, count_tentative, c->dtype, n, {level->aggregates, t->starts},
                {level->block, width, level->aggregate_count}));
    TRY(wf_csr_allocate_counted(ctx, c->dtype, t));
    return WF_PASS(ctx, fill_tentative, c->dtype, n,
                   {level->aggregates, c->notes->candidates, t->starts, t->indices, t->values},
                   {level->block, width});
}

/* Smoothing along weak couplings would only fill the coarse matrix. They can be left out where
 * there is one candidate to preserve. */
static weft_status smooth(coarsening *c)
{
    weft_context *ctx = c->ctx;
    wf_level *level = c->level;
    const wf_csr *a = &level->a;
    wf_csr smoother = *a, balanced = wf_balanced(level, c->notes);
    weft_array claims;
    if (level->block == 1 && c->notes->width == 1)
        TRY(wf_link_nodes(ctx, &balanced, WF_STRONG, &smoother.indices, &claims));
    TRY(wf_scratch(ctx, c->dtype, WEFT_SHAPE(a->entries), &smoother.values));
    TRY(WF_PASS(ctx, make_smoother, c->dtype, a->rows,
                {a->starts, a->indices, a->values, smoother.indices, level->weights,
                 c->notes->candidates, smoother.values},
                .reals = {4 / (3 * level->radius)}));
    return wf_csr_product(ctx, &smoother, &c->tentative, &level->prolongator);
}

/* Makes a smoothed P and A P, unless that would fill the coarse matrix, as the hubs of a graph do.
 * The bounds are for each entry of A and each candidate of a node, and meshes stay under them. */
static weft_status try_smoothing(coarsening *c, bool *kept)
{
    enum { MOST_TERMS = 24, MOST_ENTRIES = 3, AFFORDABLE = 1 << 12 };
    wf_level *level = c->level;
    int64_t size = level->a.entries * c->notes->width + AFFORDABLE, terms = 0;
    TRY(WF_CALL(c->ctx, smooth(c)));
    TRY(wf_csr_count_terms(c->ctx, &level->a, &level->prolongator, &terms));
    if (terms > MOST_TERMS * size)
        return WEFT_OK;
    TRY(wf_csr_product(c->ctx, &level->a, &level->prolongator, &c->product));
    *kept = c->product.entries * level->block <= MOST_ENTRIES * size;
    return WEFT_OK;
}

static weft_status coarsen(coarsening *c, wf_csr *coarse)
{
    weft_context *ctx = c->ctx;
    wf_level *level = c->level;
    bool smoothed = false;
    TRY(make_tentative(c));
    if (!level->is_skew)
        TRY(try_smoothing(c, &smoothed));
    if (!smoothed) {
        wf_csr_release(ctx, &c->product);
        wf_csr_release(ctx, &level->prolongator);
        level->prolongator = c->tentative;
        c->tentative = (wf_csr){0};
        TRY(wf_csr_product(ctx, &level->a, &level->prolongator, &c->product));
    }
    wf_csr_release(ctx, &c->tentative);

    wf_csr *r = &level->restriction;
    TRY(wf_csr_transpose(ctx, &level->prolongator, true, r));
    TRY(wf_csr_product(ctx, r, &c->product, coarse));
    TRY(wf_allocate(ctx, wf_real_dtype(c->dtype), WEFT_SHAPE(r->rows), &c->next.noise));
    return WF_PASS(ctx, restrict_noise, c->dtype, r->rows,
                   {r->starts, r->indices, r->values, c->notes->noise, c->next.noise});
}

weft_status wf_coarsen(weft_context *ctx, wf_level *level, wf_level_notes *notes, wf_csr *coarse)
{
    coarsening c = {ctx, level, level->a.values.dtype, notes, .next.width = notes->width};
    weft_status status = coarsen(&c, coarse);
    wf_csr_release(ctx, &c.tentative);
    wf_csr_release(ctx, &c.product);
    wf_release(ctx, &notes->candidates);
    wf_release(ctx, &notes->noise);
    wf_release(ctx, &notes->balanced);
    *notes = c.next;
    return status;
}
