/* The launcher of LU's and QR's panels. Both give a short panel to one subgroup, and cut a tall one
 * into parts for several groups. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int items;
    int width[3]; /* of a panel, for each size of element; at most a warp's lanes */
} panel_sizes;

static const panel_sizes lu_tiles[] = {
    {"default", .items = 256, .width = {32, 32, 16}},
};
static const panel_sizes qr_tiles[] = {
    {"pocl", .items = 256, .width = {16, 16, 16}},
    {"default", .items = 256, .width = {32, 32, 16}},
};

typedef struct {
    const char *target;
    int groups_per_unit;
    int patience; /* looks at the mailbox, of about half a microsecond, for all groups to start */
} residence;

/* A CPU's threads may share their cores, where waiting for each other takes milliseconds. */
static const residence resident_groups[] = {
    {"nvidia", .groups_per_unit = 1, .patience = 2048},
    {"amd", .groups_per_unit = 1, .patience = 2048},
    {"default", .groups_per_unit = 0, .patience = 1 << 22},
};

enum { SMALL = 32, CANDIDATE_SLOTS = 4 };

typedef struct {
    const char *path, *kernel, *width_name;
    int small_items;
    /* What one matrix posts at one step, given the slots of a row of the panel. */
    int64_t (*slots)(int64_t parts, int64_t row_slots);
} panel_kernel;

typedef struct {
    const panel_kernel *kernel;
    const panel_sizes *sizes;
    const weft_array *a, *results; /* the pivots, or tau */
    const int64_t *first;          /* NULL where the kernel takes none */
} panel;

/* Each part's candidate, and its row. */
static int64_t lu_slots(int64_t parts, int64_t row_slots)
{
    return parts * (CANDIDATE_SLOTS + row_slots);
}

/* Each part's partials, of two elements each, and the head row. */
static int64_t qr_slots(int64_t parts, int64_t row_slots)
{
    return (parts + 1) * 2 * row_slots;
}

static panel lu_panel(weft_context *ctx, const lu_panel_problem *p)
{
    static const panel_kernel kernel = {"cl/linalg/lu_panel.cl", "lu_panel", "WIDTH", 128,
                                        lu_slots};
    return (panel){ &kernel, WF_TUNED(ctx, lu_tiles), &p->a, &p->pivots, &p->first};
}

static panel qr_panel(weft_context *ctx, const qr_panel_problem *p)
{
    static const panel_kernel kernel = {"cl/linalg/qr_panel.cl", "qr_panel", "SIDE", 64, qr_slots};
    return (panel){ &kernel, WF_TUNED(ctx, qr_tiles), &p->a, &p->tau, NULL};
}

/* How many groups that wait for each other are launched at once. The kernel ends if they do not
 * all get to run together, but slowly. */
static int64_t most_at_once(weft_context *ctx)
{
    const residence *r = WF_TUNED(ctx, resident_groups);
    bool advance = wf_features_of(ctx)->groups_advance;
    return advance ? wf_min((int64_t)r->groups_per_unit * ctx->device.compute_units, MOST_PARTS)
                   : 0;
}

static int64_t parts_of(panel p)
{
    return wf_divide_up(p.a->shape[1], p.sizes->items);
}

static bool fits(panel p, int64_t most_parts)
{
    bool narrow = p.a->shape[2] <= p.sizes->width[wf_size_class(p.a)];
    return narrow && parts_of(p) <= most_parts;
}

static weft_status launch_panel(weft_context *ctx, panel p)
{
    const weft_array *a = p.a;
    int64_t parts = parts_of(p);
    bool small = a->shape[0] > 1 && a->shape[1] <= SMALL;
    int items = small ? p.kernel->small_items : p.sizes->items;
    int subgroup = small ? wf_subgroup_for(a->shape[1]) : items;
    int64_t width = wf_min(subgroup, p.sizes->width[wf_size_class(a)]);

    wf_variant variant;
    wf_variant_of(&variant, p.kernel->path, a->dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "SUBGROUP", subgroup);
    wf_define(&variant, p.kernel->width_name, width);
    wf_define(&variant, "COOPERATES", parts > 1);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, p.kernel->kernel, &launch));
    wf_pass_stack(&launch, a);
    wf_pass_stack(&launch, p.results);
    wf_pass_long(&launch, a->shape[0]);
    wf_pass_int(&launch, (int32_t)a->shape[1]);
    wf_pass_int(&launch, (int32_t)a->shape[2]);
    if (p.first)
        wf_pass_int(&launch, (int32_t)*p.first);
    if (parts > 1) {
        int64_t slots = p.kernel->slots(parts, width * weft_dtype_size(a->dtype) / 4);
        wf_pass_int(&launch, (int32_t)parts);
        wf_pass_int(&launch, ((const residence *)WF_TUNED(ctx, resident_groups))->patience);
        TRY(wf_pass_mailbox(&launch, 2 * a->shape[0] * slots));
    }
    return wf_run(&launch, wf_divide_up(a->shape[0] * parts, items / subgroup), items);
}

/* As many matrices a launch as leave all their groups running together. */
static weft_status launch_in_turns(weft_context *ctx, panel p)
{
    int64_t at_once = most_at_once(ctx) / parts_of(p);
    for (int64_t done = 0; done < p.a->shape[0]; done += at_once) {
        weft_array a = weft_slice(*p.a, 0, done, done + at_once, 1);
        weft_array results = weft_slice(*p.results, 0, done, done + at_once, 1);
        TRY(launch_panel(ctx, (panel){p.kernel, p.sizes, &a, &results, p.first}));
    }
    return WEFT_OK;
}

static bool fits_at_once(weft_context *ctx, panel p)
{
    return parts_of(p) <= wf_max(most_at_once(ctx), 1);
}

bool wf_cl_lu_fits_at_once(weft_context *ctx, const lu_panel_problem *problem)
{
    return fits_at_once(ctx, lu_panel(ctx, problem));
}

bool wf_cl_qr_fits_at_once(weft_context *ctx, const qr_panel_problem *problem)
{
    return fits_at_once(ctx, qr_panel(ctx, problem));
}

bool wf_cl_lu_subgroup_accepts(weft_context *ctx, const lu_panel_problem *problem)
{
    return fits(lu_panel(ctx, problem), 1);
}

weft_status wf_cl_lu_subgroup_run(weft_context *ctx, const lu_panel_problem *problem)
{
    return launch_panel(ctx, lu_panel(ctx, problem));
}

bool wf_cl_lu_cooperative_accepts(weft_context *ctx, const lu_panel_problem *problem)
{
    return fits(lu_panel(ctx, problem), most_at_once(ctx));
}

weft_status wf_cl_lu_cooperative_run(weft_context *ctx, const lu_panel_problem *problem)
{
    return launch_in_turns(ctx, lu_panel(ctx, problem));
}

bool wf_cl_qr_subgroup_accepts(weft_context *ctx, const qr_panel_problem *problem)
{
    return fits(qr_panel(ctx, problem), 1);
}

weft_status wf_cl_qr_subgroup_run(weft_context *ctx, const qr_panel_problem *problem)
{
    return launch_panel(ctx, qr_panel(ctx, problem));
}

bool wf_cl_qr_cooperative_accepts(weft_context *ctx, const qr_panel_problem *problem)
{
    return fits(qr_panel(ctx, problem), most_at_once(ctx));
}

weft_status wf_cl_qr_cooperative_run(weft_context *ctx, const qr_panel_problem *problem)
{
    return launch_in_turns(ctx, qr_panel(ctx, problem));
}
