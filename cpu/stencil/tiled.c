/* The fast stencil. A thread takes a tile of Y and X through a chunk of Z, and keeps the planes of
 * `in` that the stencil spans in a ring that fits its cache. The boundaries are applied as lines
 * are copied there, so the sums see neither edges nor strides. */
#include <string.h>

#include "cpu/stencil/lines.h"
#include "cpu/stencil/sums.h"

#define RING_BYTES (1 << 20)
#define LINE_BYTES 4096
#define MAX_RING_BYTES (64 << 20)

typedef struct {
    int64_t extent[3], count[3];  /* of tiles */
    int64_t size;                 /* of an element */
    int64_t margin, pitch, plane; /* in cells; the margin aligns the column over a line's start */
} tiling;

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

    int64_t lines = RING_BYTES / (tiles.pitch * tiles.size * span[STENCIL_Z]);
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

/* Has the band prefetch as many lines of `a`, from `first` on, where they exist and are contiguous.
 */
static void look_ahead(const worker *self, const weft_array *a, const int64_t *first,
                       stencil_band *band)
{
    if (a->strides[STENCIL_X] != 1 || first[STENCIL_Z] < 0 ||
        first[STENCIL_Z] >= a->shape[STENCIL_Z])
        return;
    const char *data = wf_data(a);
    int64_t start = wf_cpu_stencil_offset(a, first);
    for (int64_t y = wf_max(-first[STENCIL_Y], 0);
         y < wf_min(band->lines, a->shape[STENCIL_Y] - first[STENCIL_Y]); y++)
        band->ahead[band->ahead_count++] =
            data + (start + y * a->strides[STENCIL_Y]) * self->tiles->size;
}

/* Computes `count` lines from `first` on. `next` is the first line of `in` that is not yet copied.
 */
static void compute_band(const worker *self, const stencil_line *first, int64_t count,
                         const stencil_line *next, const char *cells)
{
    const stencil_problem *problem = self->problem;
    const weft_array *out = &problem->out;
    int64_t size = self->tiles->size, block = STENCIL_BLOCK_BYTES / size;
    stencil_band band = {cells,
                         NULL,
                         self->sums,
                         self->offsets,
                         self->tiles->pitch,
                         self->tiles->extent[STENCIL_X],
                         count,
                         wf_max(first->length, block),
                         0,
                         {0}};
    look_ahead(self, &problem->in, next->at, &band);
    bool plain = true, varying = wf_present(&problem->per_point);
    const weft_array *terms[] = {&problem->scale, &problem->self, &problem->keep, &problem->source};
    for (int i = 0; i < WF_COUNT(terms); i++) {
        plain = plain && !wf_present(terms[i]);
        look_ahead(self, terms[i], first->at, &band);
    }

    bool direct = plain && !varying && out->strides[STENCIL_X] == 1 && first->length >= block;
    stencil_line line = *first;
    line.at[STENCIL_Y] += direct ? count : 0;
    look_ahead(self, out, line.at, &band);
    if (direct) {
        band.sums = (char *)wf_data(out) + wf_cpu_stencil_offset(out, first->at) * size;
        band.sum_pitch = out->strides[STENCIL_Y];
    }
    if (!varying)
        wf_cpu_stencil_sum(self->order, &band);
    for (int64_t y = 0; !direct && y < count; y++, line.at[STENCIL_Y]++) {
        const char *row = cells + y * band.cell_pitch * size;
        char *sums = self->sums + y * band.sum_pitch * size;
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
    int64_t pitch = self->tiles->pitch * self->tiles->size, done = z - (span[STENCIL_Z] - 1);
    char *cells = self->ring + z % span[STENCIL_Z] * self->tiles->plane * self->tiles->size;
    stencil_line first = *corner, next = *corner;
    first.at[STENCIL_Z] += done;
    next.at[STENCIL_Z] += z - centre[STENCIL_Z];
    next.at[STENCIL_Y] -= centre[STENCIL_Y];
    if (done >= 0)
        place_taps(self, done);
    for (int64_t y = 0, copied = 0; y < rows; y += STENCIL_BAND) {
        int64_t count = wf_min(STENCIL_BAND, rows - y);
        for (; copied < y + count + span[STENCIL_Y] - 1; copied++, next.at[STENCIL_Y]++) {
            stencil_line wide = next;
            wide.at[STENCIL_X] -= centre[STENCIL_X];
            wide.length += span[STENCIL_X] - 1;
            self->lines->load(problem, &wide, cells + copied * pitch);
        }
        if (done >= 0)
            compute_band(self, &first, count, &next, self->ring + y * pitch);
        first.at[STENCIL_Y] += count;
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

wf_fit wf_cpu_stencil_tiled_accepts(weft_context *ctx, const stencil_problem *problem)
{
    (void)ctx;
    tiling tiles = choose_tiling(problem, 1);
    return tiles.plane * tiles.size <= MAX_RING_BYTES / problem->span[STENCIL_Z] &&
                   !wf_stencil_is_field(&problem->outside)
               ? WF_YES
               : WF_NO;
}

weft_status wf_cpu_stencil_tiled_run(weft_context *ctx, const stencil_problem *problem)
{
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
