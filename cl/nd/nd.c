/* Launches cl/nd/nd.cl, and chooses its tiles. */
#include "cl/kernel.h"

typedef struct {
    const char *target;
    int items, across; /* work-items of a group, and how many of them the fastest axis wants */
    int steps[3];      /* points of a work-item along the three fastest axes */
    int cost;          /* the most that is worth unrolling */
} nd_sizes;

static const nd_sizes nd_tiles[] = {
    {"sm_90", .items = 256, .across = 128, .steps = {1, 2, 4}, .cost = 8192},
    {"pocl", .items = 64, .across = 64, .steps = {1, 1, 1}, .cost = 4096},
    {"default", .items = 128, .across = 64, .steps = {1, 1, 4}, .cost = 2048},
};

enum { HYBRID_STEPS = 4, MOST_POINTS = 16, ASSUMED_SIZE = 1024, POINTS_PER_UNIT = 4096 };

/* A row of PARALLEL. */
typedef struct {
    int axis, items, items_before, steps, steps_before;
} axis_tile;

typedef struct {
    int count;
    const nd_loop *loops[WEFT_MAX_RANK]; /* those that are not serial */
    axis_tile tiles[WEFT_MAX_RANK];
    int items, points;
} tiling;

static int64_t assumed_size(const nd_loop *loop)
{
    return loop->variable ? ASSUMED_SIZE : loop->size;
}

static void give_items(tiling *t, int i, int64_t most, int group_items)
{
    axis_tile *tile = &t->tiles[i];
    int64_t wanted = wf_power_of_two(wf_divide_up(assumed_size(t->loops[i]), tile->steps));
    t->items /= tile->items;
    tile->items = (int)wf_min(wf_min(wanted, most), group_items / t->items);
    t->items *= tile->items;
}

static void give_steps(tiling *t, int i, int64_t wanted)
{
    t->tiles[i].steps = (int)wf_min(wanted, assumed_size(t->loops[i]));
    t->points *= t->tiles[i].steps;
}

/* Free axes get steps only where that leaves work for the whole device. A missing third axis passes
 * its steps to the slowest that there is. */
static void choose_steps(const weft_context *ctx, const nd_problem *p, const nd_sizes *sizes,
                         tiling *t)
{
    int64_t points = 1;
    for (int i = 0; i < t->count; i++) {
        points = wf_min(points * wf_min(assumed_size(t->loops[i]), INT32_MAX), INT32_MAX);
        if (t->loops[i]->order == ND_HYBRID && t->points * HYBRID_STEPS <= MOST_POINTS)
            give_steps(t, i, HYBRID_STEPS);
    }
    if (t->points > 1 || t->count < p->rank ||
        points < (int64_t)POINTS_PER_UNIT * ctx->device.compute_units)
        return;
    int last = (int)wf_min(t->count, WF_COUNT(sizes->steps)) - 1;
    for (int i = last; i >= 0; i--) {
        int steps = sizes->steps[i == last ? WF_COUNT(sizes->steps) - 1 : i];
        if (t->loops[i]->order == ND_FREE && !t->loops[i]->variable &&
            p->cost * t->points * steps <= sizes->cost)
            give_steps(t, i, steps);
    }
}

/* A variable axis may turn out short, so but for the fastest it gets work-items last. */
static tiling choose_tiles(weft_context *ctx, const nd_problem *p)
{
    const nd_sizes *sizes = WF_TUNED(ctx, nd_tiles);
    tiling t = {.items = 1, .points = 1};
    for (const nd_loop *loop = p->loops; loop < p->loops + p->rank; loop++)
        if (loop->order != ND_SERIAL) {
            t.loops[t.count] = loop;
            t.tiles[t.count++] = (axis_tile){loop->number, 1, 1, 1, 1};
        }
    choose_steps(ctx, p, sizes, &t);
    for (int i = 0; i < t.count; i++)
        if (i == 0 || !t.loops[i]->variable)
            give_items(&t, i, i == 0 ? sizes->across : sizes->items, sizes->items);
    for (int i = 0; i < t.count; i++)
        give_items(&t, i, sizes->items, sizes->items);
    for (axis_tile *tile = t.tiles + 1; tile < t.tiles + t.count; tile++) {
        tile->items_before = tile[-1].items_before * tile[-1].items;
        tile->steps_before = tile[-1].steps_before * tile[-1].steps;
    }
    return t;
}

WF_ACCEPTS_ALL(wf_cl_nd, nd)

weft_status wf_cl_nd_run(weft_context *ctx, const nd_problem *problem)
{
    tiling t = choose_tiles(ctx, problem);
    int64_t groups = 1;
    for (int i = 0; i < t.count; i++)
        groups *= wf_divide_up(t.loops[i]->size, (int64_t)t.tiles[i].items * t.tiles[i].steps);
    wf_variant variant;
    wf_variant_of(&variant, "cl/nd/nd.cl", WEFT_I32);
    wf_attach_code(&variant, problem->code);
    wf_define(&variant, "ITEMS", t.items);
    wf_define(&variant, "POINTS", t.points);
    wf_define(&variant, "FASTEST", t.tiles[0].axis);
    wf_define_rows(&variant, "PARALLEL", t.count, sizeof(axis_tile) / (sizeof(int)),
                   (const int *)t.tiles);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "nd_points", &launch));
    for (int i = 0; i < problem->pointer_count; i++)
        wf_pass_buffer(&launch, problem->pointers[i]);
    wf_pass_bytes(&launch, problem->parameters, (size_t)problem->parameter_bytes);
    TRY(problem->start(ctx, problem->binding));
    return wf_run(&launch, groups, t.items);
}
