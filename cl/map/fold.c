/* Launches cl/map/fold.cl. */
#include "cl/map/operands.h"
#include "cl/map/shared.h"

typedef struct {
    const char *target;
    int items, depth;
    int subgroup;                 /* members, at most; 1 without native lane operations */
    int items_per_unit;           /* that keep a compute unit busy */
    int fewest_steps, most_steps; /* of a piece; the most bounds the rounding error */
} fold_sizes;

static const fold_sizes fold_tiles[] = {
    {"sm_90", .items = 256, .depth = 2, .subgroup = 32, .items_per_unit = 2048, .fewest_steps = 4,
     .most_steps = 4},
    {"pocl", .items = 64, .depth = 1, .subgroup = 1, .items_per_unit = 256, .fewest_steps = 32,
     .most_steps = 256},
    {"default", .items = 256, .depth = 2, .subgroup = 16, .items_per_unit = 1024, .fewest_steps = 4,
     .most_steps = 32},
};

/* Keeps the totals small beside the elements, and the passes few. It is a multiple of any step that
 * is shorter. */
enum { SHORTEST_PIECE = 32 };

static int width_of(const fold_problem *p)
{
    return p->along ? wf_run_width(&p->operands, p->operands.list[0].rank == p->kept + 1) : 1;
}

static int largest_subgroup(weft_context *ctx, const fold_problem *p)
{
    const fold_sizes *sizes = WF_TUNED(ctx, fold_tiles);
    return p->along ? (int)wf_min(sizes->subgroup, ctx->device.lanes) : 1;
}

static void cut(weft_context *ctx, const fold_problem *p, fold_pass *pass)
{
    const fold_sizes *sizes = WF_TUNED(ctx, fold_tiles);
    int64_t each = (int64_t)width_of(p) * sizes->depth;
    pass->subgroup =
        (int)wf_min(wf_power_of_two(wf_divide_up(pass->length, each)), largest_subgroup(ctx, p));
    int64_t busy = (int64_t)sizes->items_per_unit * ctx->device.compute_units;
    int64_t steps = wf_divide_up(p->rows * pass->length, busy * each);
    steps = wf_min(wf_max(steps, sizes->fewest_steps), sizes->most_steps);
    pass->piece_length = wf_max(steps * pass->subgroup * each, SHORTEST_PIECE);
}

static weft_status run(weft_context *ctx, const fold_problem *p, const fold_pass *pass)
{
    const fold_sizes *sizes = WF_TUNED(ctx, fold_tiles);
    const operand_list *o = &p->operands;
    int rank = o->list[0].rank;
    wf_variant variant;
    wf_variant_of(&variant, "cl/map/fold.cl", WEFT_I32);
    wf_define_operands(&variant, o, width_of(p));
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "DEPTH", sizes->depth);
    wf_define(&variant, "MAX_SUBGROUP", largest_subgroup(ctx, p));
    wf_define(&variant, "ALONG", p->along);
    wf_define(&variant, "SCANS", p->scans);
    wf_define(&variant, "KEPT_RANK", p->kept);
    wf_define(&variant, "FOLDED_RANK", rank - p->kept);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, wf_present(&pass->states) ? "fold_states" : "fold_elements",
                   &launch));
    wf_pass_pointers(&launch, o);
    wf_pass_buffer(&launch, &pass->states);
    wf_pass_buffer(&launch, &pass->totals);
    wf_pass_buffer(&launch, &pass->carries);
    int pointers = launch.count;
    wf_pass_operands(&launch, o);
    wf_pass_layout(&launch, o, 0, p->kept);
    wf_pass_layout(&launch, o, p->kept, rank);
    const fold_extents extents = {
        p->rows,        pass->length, pass->piece_length,        pass->pieces,
        pass->subgroup, p->exclusive, wf_present(&pass->totals), wf_present(&pass->carries)};
    wf_pass_bytes(&launch, &extents, sizeof extents);
    wf_join_arguments(&launch, launch.count - pointers);
    return wf_run(&launch, wf_divide_up(p->rows * pass->pieces, sizes->items / pass->subgroup),
                  sizes->items);
}

WF_ACCEPTS_ALL(wf_cl_fold, fold)

weft_status wf_cl_fold_run(weft_context *ctx, const fold_problem *problem)
{
    return wf_fold_in_passes(ctx, problem, &(fold_method){cut, run});
}
