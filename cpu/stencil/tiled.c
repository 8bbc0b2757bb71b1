/* The fast stencil. A thread takes a tile of Y and X through a chunk of Z, and keeps the planes of
 * `in` that the stencil spans in a ring that fits its cache. The boundaries are applied as lines
 * are copied there, so the sums see neither edges nor strides. */
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "cpu/stencil/lines.h"
#include "cpu/stencil/sums.h"

#define LINE_BYTES 4096
#define MAX_RING_BYTES (64 << 20)

typedef struct {
    int64_t extent[3], count[3];  /* of tiles */
    int64_t size;                 /* of an element */
    int64_t margin, pitch, plane; /* in cells; the margin aligns the column over a line's start */
} tiling;

/* Half of a core's second cache, since `in` and `out` stream through it too. */
static int64_t ring_budget(void)
{
    static _Atomic int64_t budget;
    if (budget == 0) {
        int64_t cache = 0;
#ifdef _SC_LEVEL2_CACHE_SIZE
        cache = sysconf(_SC_LEVEL2_CACHE_SIZE);
#endif
        budget = cache > 0 ? wf_min(wf_max(cache / 2, 256 << 10), 1 << 20) : 1 << 20;
    }
    return budget;
}

static tiling choose_tiling(const stencil_problem *problem, int threads)
{
    const int64_t *shape = problem->out.shape;
    const int32_t *span = problem->span;
    tiling tiles = {.size = weft_dtype_size((weft_dtype)problem->out.dtype)};
    int64_t vector = 64 / tiles.size, block = STENCIL_BLOCK_BYTES / tiles.size;
    int64_t across = wf_divide_up(shape[STENCIL_X] * tiles.size, LINE_BYTES);
    tiles.extent[STENCIL_X] = wf_round_up(wf_divide_up(shape[STENCIL_X], across), block);
    tiles.margin = wf_round_up(problem->centre[STENCIL_X], vector) - problem->centre[STENCIL_X];
    tiles.pitch = wf_round_up(tiles.margin + tiles.extent[STENCIL_X] + span[STENCIL_X] - 1, vector);

    int64_t lines = ring_budget() / (tiles.pitch * tiles.size * span[STENCIL_Z]);
    int64_t rows = wf_max(lines - (span[STENCIL_Y] - 1), span[STENCIL_Y]);
    rows = wf_round_up(wf_divide_up(shape[STENCIL_Y], wf_divide_up(shape[STENCIL_Y], rows)),
                       STENCIL_BAND);
    tiles.extent[STENCIL_Y] = wf_min(rows, shape[STENCIL_Y]);
    tiles.extent[STENCIL_Z] = shape[STENCIL_Z];

    /* Halve the tiles until the threads can share them evenly. */
    for (;;) {
        int64_t total = shape[STENCIL_BATCH];
        for (int axis = STENCIL_Z; axis <= STENCIL_X; axis++)
            total *= tiles.count[axis] = wf_divide_up(shape[axis], tiles.extent[axis]);
        int axis = tiles.extent[STENCIL_Z] > tiles.extent[STENCIL_Y] ? STENCIL_Z : STENCIL_Y;
        if (total % threads == 0 || total >= 8 * (int64_t)threads || tiles.extent[axis] == 1)
            break;
        tiles.extent[axis] = wf_divide_up(tiles.extent[axis], 2);
    }
    tiles.plane = tiles.pitch * (tiles.extent[STENCIL_Y] + span[STENCIL_Y] - 1);
    return tiles;
}

typedef struct {
    const stencil_problem *problem;
    const stencil_line_functions *lines;
    const stencil_order *order;
    const tiling *tiles;
    char *ring, *sums;
    int64_t *offsets; /* in the ring, of each tap and then of the centre */
} worker;

/* For the plane of `out` whose first plane of `in` is number `oldest` of its chunk. */
static void place_taps(const worker *self, int64_t oldest)
{
    const stencil_problem *problem = self->problem;
    for (int k = 0; k <= problem->tap_count; k++) {
        const int32_t *at = k < problem->tap_count ? self->order->taps[k].at : problem->centre;
        self->offsets[k] =
            (oldest + at[STENCIL_Z]) % problem->span[STENCIL_Z] * self->tiles->plane +
            at[STENCIL_Y] * self->tiles->pitch + at[STENCIL_X];
    }
}

/* What a band prefetches: two bands of `in`, and one of `out` and of each term of the update. */
typedef struct {
    stencil_ahead bands[7];
    int count;
} forecast;

/* Adds the band of `a` that starts at `first`, or the nearest within its plane. */
static void look_ahead(const worker *self, const weft_array *a, stencil_line first, forecast *soon)
{
    int64_t *at = first.at, size = self->tiles->size;
    if (a->strides[STENCIL_X] != 1 || at[STENCIL_Z] < 0 || at[STENCIL_Z] >= a->shape[STENCIL_Z] ||
        a->shape[STENCIL_Y] < STENCIL_BAND)
        return;
    at[STENCIL_Y] = wf_min(wf_max(at[STENCIL_Y], 0), a->shape[STENCIL_Y] - STENCIL_BAND);
    soon->bands[soon->count++] =
        (stencil_ahead){(const char *)wf_data(a) + wf_cpu_stencil_offset(a, at) * size,
                        a->strides[STENCIL_Y] * size};
}

static stencil_line moved(stencil_line line, int64_t z, int64_t y)
{
    line.at[STENCIL_Z] += z;
    line.at[STENCIL_Y] += y;
    return line;
}

/* Computes the band at row y of a plane of the tile, which starts at `top` and has `rows` rows. */
static void compute_band(const worker *self, const stencil_line *top, int64_t y, int64_t rows)
{
    const stencil_problem *problem = self->problem;
    const weft_array *out = &problem->out;
    int64_t size = self->tiles->size, block = STENCIL_BLOCK_BYTES / size;
    int64_t count = wf_min(STENCIL_BAND, rows - y);
    stencil_line line = moved(*top, 0, y);
    stencil_line next = y + count < rows ? moved(line, 0, count) : moved(*top, 1, 0);

    /* The lines that the next band will copy, and a share of the next plane's first halo. */
    const int32_t *span = problem->span, *centre = problem->centre;
    int64_t front = span[STENCIL_Z] - 1 - centre[STENCIL_Z], halo = span[STENCIL_Y] - 1;
    forecast soon;
    soon.count = 0;
    look_ahead(self, &problem->in, moved(next, front, halo - centre[STENCIL_Y]), &soon);
    if (y < halo)
        look_ahead(self, &problem->in, moved(line, front + 1, -centre[STENCIL_Y]), &soon);
    bool plain = true, varying = wf_present(&problem->per_point);
    const weft_array *terms[] = {&problem->scale, &problem->self, &problem->keep, &problem->source};
    for (int i = 0; i < WF_COUNT(terms); i++) {
        plain = plain && !wf_present(terms[i]);
        look_ahead(self, terms[i], line, &soon);
    }
    bool direct = plain && !varying && out->strides[STENCIL_X] == 1 && line.length >= block;
    look_ahead(self, out, direct ? next : line, &soon);

    const char *cells = self->ring + y * self->tiles->pitch * size;
    stencil_band band = {.cells = cells,
                         .sums = self->sums,
                         .offsets = self->offsets,
                         .cell_pitch = self->tiles->pitch,
                         .sum_pitch = self->tiles->extent[STENCIL_X],
                         .lines = count,
                         .length = wf_max(line.length, block),
                         .ahead = soon.bands,
                         .ahead_count = soon.count};
    if (direct) {
        band.sums = (char *)wf_data(out) + wf_cpu_stencil_offset(out, line.at) * size;
        band.sum_pitch = out->strides[STENCIL_Y];
    }
    if (!varying)
        wf_cpu_stencil_sum(self->order, &band);
    for (int64_t i = 0; !direct && i < count; i++, line.at[STENCIL_Y]++) {
        const char *row = cells + i * band.cell_pitch * size;
        char *sums = self->sums + i * band.sum_pitch * size;
        if (varying)
            self->lines->sum_varying(problem, &line, row, self->offsets, sums);
        if (plain)
            self->lines->store(problem, &line, sums);
        else
            self->lines->update(problem, &line, row + self->offsets[problem->tap_count] * size,
                                sums);
    }
}

/* Copies plane z of a tile's part of `in`. Each band that this completes is computed at once. */
static void advance(const worker *self, const stencil_line *corner, int64_t rows, int64_t z)
{
    const stencil_problem *problem = self->problem;
    const int32_t *span = problem->span, *centre = problem->centre;
    const tiling *tiles = self->tiles;
    int64_t done = z - (span[STENCIL_Z] - 1);
    char *cells = self->ring + z % span[STENCIL_Z] * tiles->plane * tiles->size;
    stencil_line top = moved(*corner, done, 0);
    stencil_line wide = moved(*corner, z - centre[STENCIL_Z], -centre[STENCIL_Y]);
    wide.at[STENCIL_X] -= centre[STENCIL_X];
    wide.length += span[STENCIL_X] - 1;
    if (done >= 0)
        place_taps(self, done);
    for (int64_t y = 0, copied = 0; y < rows; y += STENCIL_BAND) {
        int64_t count = wf_min(y + STENCIL_BAND, rows) + span[STENCIL_Y] - 1 - copied;
        self->lines->load(problem, &wide, count, cells + copied * tiles->pitch * tiles->size,
                          tiles->pitch);
        copied += count;
        wide.at[STENCIL_Y] += count;
        if (done >= 0)
            compute_band(self, &top, y, rows);
    }
}

static void compute_tile(const worker *self, int64_t number)
{
    const tiling *tiles = self->tiles;
    stencil_line corner;
    int64_t extent[3];
    for (int axis = STENCIL_X; axis >= STENCIL_Z; axis--) {
        corner.at[axis] = number % tiles->count[axis] * tiles->extent[axis];
        extent[axis] =
            wf_min(tiles->extent[axis], self->problem->out.shape[axis] - corner.at[axis]);
        number /= tiles->count[axis];
    }
    corner.at[STENCIL_BATCH] = number;
    corner.length = extent[STENCIL_X];
    for (int64_t z = 0; z < extent[STENCIL_Z] + self->problem->span[STENCIL_Z] - 1; z++)
        advance(self, &corner, extent[STENCIL_Y], z);
}

bool wf_cpu_stencil_tiled_accepts(weft_context *ctx, const stencil_problem *problem)
{
    (void)ctx;
    tiling tiles = choose_tiling(problem, 1);
    return tiles.plane * tiles.size <= MAX_RING_BYTES / problem->span[STENCIL_Z] &&
           !wf_stencil_is_field(&problem->outside);
}

/* A program's weights may be in a buffer, where those that are zero have taps too. */
static weft_status drop_zero_taps(weft_context *ctx, const stencil_problem *problem,
                                  stencil_problem *lean)
{
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, problem->tap_count * (int64_t)sizeof(stencil_tap), &memory));
    stencil_tap *taps = memory;
    *lean = *problem;
    lean->taps = taps;
    lean->tap_count = 0;
    for (const stencil_tap *tap = problem->taps; tap < problem->taps + problem->tap_count; tap++) {
        weft_array weight = problem->weights;
        wf_shift(&weight, tap->weight);
        weight = wf_constant(wf_data(&weight), weight.dtype);
        if (!wf_constant_equals(&weight, 0))
            taps[lean->tap_count++] = *tap;
    }
    return WEFT_OK;
}

weft_status wf_cpu_stencil_tiled_run(weft_context *ctx, const stencil_problem *problem)
{
    stencil_problem lean;
    if (wf_has(&problem->weights, WF_IN_BUFFER)) {
        TRY(drop_zero_taps(ctx, problem, &lean));
        problem = &lean;
    }
    int threads = wf_threads(ctx, wf_size(&problem->out) * (problem->tap_count + 8));
    tiling tiles = choose_tiling(problem, threads);
    int64_t total =
        problem->out.shape[STENCIL_BATCH] * tiles.count[0] * tiles.count[1] * tiles.count[2];
    int64_t ring_bytes = tiles.plane * problem->span[STENCIL_Z] * tiles.size;
    int64_t sums_bytes = STENCIL_BAND * tiles.extent[STENCIL_X] * tiles.size;
    int64_t each = wf_round_up(ring_bytes + sums_bytes + 8 * ((int64_t)problem->tap_count + 1), 64);
    stencil_order order;
    TRY(wf_cpu_stencil_order(ctx, problem, &order));
    void *memory;
    TRY(wf_host_scratch(ctx, each * threads, &memory));

#pragma omp parallel num_threads(threads)
    {
        char *mine = (char *)memory + each * wf_thread_number();
        /* Blocks overhang their lines, and stale bits there could be subnormal, which is slow. */
        memset(mine, 0, (size_t)ring_bytes);
        worker self = {problem,
                       wf_cpu_stencil_lines((weft_dtype)problem->out.dtype),
                       &order,
                       &tiles,
                       mine + tiles.margin * tiles.size,
                       mine + ring_bytes,
                       (int64_t *)(mine + ring_bytes + sums_bytes)};
#pragma omp for schedule(guided)
        for (int64_t number = 0; number < total; number++)
            compute_tile(&self, number);
    }
    return WEFT_OK;
}
