#include "cl/fft/schedule.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

enum { SECTOR_BYTES = 32, BANK_ROW_BYTES = 128, MOST_HELD = 32 };

typedef struct {
    const char *target;
    int radix;        /* the largest, primes aside; 32 at most */
    int held;         /* points that a work-item should hold */
    int items;        /* short lines share a group up to this size */
    int across_bytes; /* of neighbouring lines that a group should take */
    int tile_kib;     /* above this, fewer lines are better than wider reads */
    int derived;
    int stagger;        /* where a group fills a compute unit: about the cycles that it takes */
    int prefetch_bytes; /* of each row, where such a group also reads narrow ones */
} fft_tiles;

static const fft_tiles fft_c64[] = {
    {"sm_90", .radix = 16, .held = 16, .items = 128, .across_bytes = 256, .tile_kib = 128,
     .derived = 1, .stagger = 21000, .prefetch_bytes = 1024},
    {"pocl", .radix = 8, .held = 8, .items = 64, .across_bytes = 64, .tile_kib = 32},
    {"default", .radix = 16, .held = 16, .items = 256, .across_bytes = 128, .tile_kib = 32},
};
static const fft_tiles fft_c128[] = {
    {"sm_90", .radix = 16, .held = 16, .items = 128, .across_bytes = 256, .tile_kib = 64,
     .stagger = 21000, .prefetch_bytes = 1024},
    {"pocl", .radix = 8, .held = 8, .items = 64, .across_bytes = 64, .tile_kib = 32},
    {"default", .radix = 8, .held = 8, .items = 256, .across_bytes = 128, .tile_kib = 32},
};

/* For short contiguous lines that need nothing else. They leave arithmetic to spare, and twice the
 * work-items feed memory more evenly. A radix of 0 leaves them to the table above. */
static const fft_tiles fft_light_c64[] = {
    {"sm_90", .radix = 8, .held = 8, .items = 128},
    {.target = "default"},
};
enum { LIGHT_POINTS = 1024, LIGHT_STAGES = 4 };

/* ---- Radices and workers */

typedef struct {
    int count, radices[FFT_MAX_STAGES];
    int workers, held;
    double cost;
} candidate;

typedef struct {
    const fft_demand *demand;
    const fft_tiles *tiles;
    int core, element_bytes, most_workers;
    int cell_bytes; /* of the tile */
    candidate best;
} search;

static int smallest_factor(int number)
{
    int factor = 2;
    while (factor < number && number % factor != 0)
        factor++;
    return factor < number ? factor : number;
}

static fft_order order_of(const search *s, bool across, int workers)
{
    bool wastes_sectors = workers * s->element_bytes < SECTOR_BYTES;
    return across ? FFT_ACROSS : wastes_sectors && s->demand->may_flatten ? FFT_FLAT : FFT_ALONG;
}

/* The cost is the points that pass through the stages, counting those of idle workers. Holding more
 * than is wanted costs occupancy, and holding fewer leaves fewer loads in flight. */
static void weigh(search *s, candidate c)
{
    int slots = 0;
    c.held = 0;
    for (int i = 0; i < c.count; i++) {
        int held = (int)wf_divide_up(s->core / c.radices[i], c.workers) * c.radices[i];
        c.held = (int)wf_max(c.held, held);
        slots += held * c.workers;
    }
    slots += s->core * (order_of(s, s->demand->in_across, c.workers) == FFT_FLAT);
    slots += s->core * (order_of(s, s->demand->out_across, c.workers) == FFT_FLAT);
    double ratio = (double)c.held / s->tiles->held;
    c.cost = slots * (ratio > 1 ? 1 + (ratio - 1) / 2 : 1 + (1 - ratio) / 8);
    if (s->best.count == 0 || c.cost < s->best.cost)
        s->best = c;
}

static void try_workers(search *s, candidate c)
{
    for (int i = 0; i < c.count; i++)
        for (int rounds = 1; rounds <= MOST_HELD / 2; rounds++) {
            c.workers = (int)wf_min(wf_divide_up(s->core / c.radices[i], rounds), s->most_workers);
            weigh(s, c);
        }
}

/* Tries every way to factor `rest` into radices that do not increase. */
static void try_radices(search *s, candidate c, int rest, int largest)
{
    if (rest == 1) {
        try_workers(s, c);
        return;
    }
    if (c.count == FFT_MAX_STAGES)
        return;
    c.count++;
    for (int radix = 2; radix <= largest; radix++)
        if (rest % radix == 0 && (radix <= s->tiles->radix || smallest_factor(radix) == radix)) {
            c.radices[c.count - 1] = radix;
            try_radices(s, c, rest / radix, radix);
        }
}

static void choose_radices(weft_context *ctx, search *s)
{
    if (s->core == 1) {
        s->best = (candidate){.count = 1, .radices = {1}, .workers = 1, .held = 1};
        return;
    }
    const fft_demand *d = s->demand;
    search light = *s;
    light.tiles = WF_TUNED(ctx, fft_light_c64);
    if (light.tiles->radix > 0 && d->dtype == WEFT_C64 && d->core <= LIGHT_POINTS && d->is_plain &&
        !d->convolves && !d->twisted && !d->in_across && !d->out_across)
        try_radices(&light, (candidate){0}, s->core, MOST_HELD);
    if (light.best.count > 0 && light.best.count <= LIGHT_STAGES)
        *s = light;
    else
        try_radices(s, (candidate){0}, s->core, MOST_HELD);
}

/* ---- Stages */

static fft_stage stage_of(int radix)
{
    int twos = radix & -radix, factor = smallest_factor(radix);
    int outer = twos == radix ? (radix > 8 ? 4 : 1) : twos > 1 ? radix / twos : factor % radix;
    outer = (int)wf_max(outer, 1);
    return (fft_stage){.inner = radix / outer, .outer = outer};
}

static void split_fixed(long double value, int *words)
{
    long double high = roundl(ldexpl(value, 30));
    words[0] = (int)high;
    words[1] = (int)roundl(ldexpl(ldexpl(value, 30) - high, 30));
}

static void list_stages(const candidate *c, fft_schedule *schedule)
{
    schedule->count = c->count;
    for (int i = 0; i < c->count; i++) {
        int radix = c->radices[i];
        fft_stage stage = stage_of(radix);
        stage.roots_at = schedule->root_count;
        for (int k = 0; k <= radix / 2; k++) {
            int *words = schedule->roots[schedule->root_count++];
            split_fixed(creall(wf_fft_root(k, radix)), words);
            split_fixed(cimagl(wf_fft_root(k, radix)), words + 2);
        }
        schedule->largest_factor =
            (int)wf_max(schedule->largest_factor, wf_max(stage.inner, stage.outer));
        schedule->stages[i] = schedule->second_stages[c->count - 1 - i] = stage;
    }
}

/* Links the stages of one transform, appends their twiddles, and returns the longest padded row. */
static int link_stages(const search *s, fft_stage *stages, double complex *twiddles, int *used)
{
    int row = s->core;
    for (int i = 0, span = 1, previous = 1; i < s->best.count; i++) {
        int radix = wf_cl_fft_radix(&stages[i]), run = span / previous;
        bool collides = previous % 2 == 0 && previous > 4 && run * s->cell_bytes < BANK_ROW_BYTES;
        stages[i].previous = previous;
        stages[i].span = span;
        stages[i].pad = collides ? run : 0;
        stages[i].twiddles_at = *used;
        row = (int)wf_max(row, s->core + s->core / span * stages[i].pad);
        for (int r = 1; r < radix && span > 1; r++)
            for (int k = 0; k < span; k++)
                twiddles[(*used)++] =
                    (double complex)wf_fft_root((int64_t)k * r, (int64_t)span * radix);
        previous = radix;
        span *= radix;
    }
    return row;
}

/* ---- Lines */

static int fewest_lines(const weft_context *ctx, const search *s)
{
    if (!s->demand->in_across && !s->demand->out_across)
        return 1;
    int64_t line_bytes = (int64_t)s->core * s->element_bytes;
    int lines = s->tiles->across_bytes / s->element_bytes;
    while (lines * s->element_bytes > SECTOR_BYTES && lines * line_bytes > s->tiles->tile_kib << 10)
        lines /= 2;
    while (lines > 1 && (lines * line_bytes > ctx->device.local_memory_bytes * 4 / 5 ||
                         lines * s->core > MOST_HELD * ctx->device.max_work_items))
        lines /= 2;
    return lines;
}

/* Starts each row where the work-items that share a bank cycle leave off in the row before. */
static int pitch_of(const search *s, const fft_schedule *schedule, int row)
{
    int banks = BANK_ROW_BYTES / s->cell_bytes;
    bool across = s->demand->in_across || s->demand->out_across;
    int step = across ? (int)wf_max(1, banks / schedule->lines) : schedule->workers;
    return step == 1 ? row | 1 : row + ((step - row) & (banks - 1));
}

static void choose_lines(const weft_context *ctx, const search *s, int fewest, int row,
                         fft_schedule *schedule)
{
    int lines =
        (int)wf_max(1, wf_min(s->tiles->items, ctx->device.max_work_items) / schedule->workers);
    if (fewest > 1)
        lines = (int)wf_max(fewest, wf_power_of_two(lines + 1) / 2);
    int twists = s->demand->twisted ? s->best.radices[s->best.count - 1] : 0;
    for (schedule->lines = lines;; schedule->lines /= 2) {
        schedule->pitch = pitch_of(s, schedule, row);
        int64_t bytes = (int64_t)schedule->lines * (schedule->pitch + twists) * s->element_bytes;
        if (schedule->lines == 1 || bytes <= ctx->device.local_memory_bytes)
            return;
    }
}

static void choose_hints(const weft_context *ctx, const search *s, fft_schedule *schedule)
{
    int width = schedule->lines * s->element_bytes;
    if (2 * (int64_t)width * schedule->pitch <= ctx->device.local_memory_bytes)
        return;
    schedule->stagger = s->tiles->stagger;
    if (s->demand->in_across && s->demand->is_plain && width < BANK_ROW_BYTES)
        schedule->prefetched_groups = s->tiles->prefetch_bytes / width;
}

static weft_status fill_schedule(weft_context *ctx, const void *key, void *object, int64_t *bytes)
{
    const fft_demand *demand = key;
    fft_schedule *schedule = object;
    weft_dtype dtype = (weft_dtype)demand->dtype;
    search s = {.demand = demand,
                .tiles = dtype == WEFT_C64 ? WF_TUNED(ctx, fft_c64) : WF_TUNED(ctx, fft_c128),
                .core = (int)demand->core,
                .element_bytes = (int)weft_dtype_size(dtype)};
    int fewest = fewest_lines(ctx, &s);
    s.most_workers = (int)wf_max(1, ctx->device.max_work_items / fewest);
    choose_radices(ctx, &s);
    schedule->by_parts = demand->core * s.element_bytes > ctx->device.local_memory_bytes * 4 / 5;
    s.cell_bytes = s.element_bytes >> schedule->by_parts;

    schedule->workers = s.best.workers;
    schedule->held = s.best.held;
    schedule->derived = s.tiles->derived;
    schedule->in_order = order_of(&s, demand->in_across, s.best.workers);
    schedule->out_order = order_of(&s, demand->out_across, s.best.workers);
    list_stages(&s.best, schedule);

    double complex *twiddles;
    TRY(wf_host_scratch(ctx, 2 * demand->core * (int64_t)sizeof *twiddles, (void **)&twiddles));
    int used = 0;
    int64_t row = wf_max(demand->points, link_stages(&s, schedule->stages, twiddles, &used));
    if (demand->convolves)
        row = wf_max(row, link_stages(&s, schedule->second_stages, twiddles, &used));
    choose_lines(ctx, &s, fewest, (int)row, schedule);
    choose_hints(ctx, &s, schedule);
    *bytes = (int64_t)used * s.element_bytes;
    return used ? wf_fft_table(ctx, dtype, used, twiddles, &schedule->twiddles) : WEFT_OK;
}

static void destroy_schedule(weft_context *ctx, void *object)
{
    wf_release(ctx, &((fft_schedule *)object)->twiddles);
    free(object);
}

weft_status wf_cl_fft_schedule(weft_context *ctx, const fft_demand *demand,
                               const fft_schedule **schedule)
{
    static const fft_cached schedules = {sizeof(fft_demand), sizeof(fft_schedule), fill_schedule,
                                         destroy_schedule};
    return wf_fft_find(ctx, &schedules, demand, (const void **)schedule);
}
