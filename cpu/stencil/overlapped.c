/* Several steps in one pass over memory. A thread copies a tile into its cache, with a halo wide
 * enough for all the steps, and steps it there; the part that is right shrinks with each step. */
#include <string.h>

#include "cpu/stencil/lines.h"
#include "cpu/stencil/sums.h"

#define TILE_ROWS 96
#define PITCH_BYTES 2048 /* of a line with its halo */
#define MAX_HALO 16

typedef struct {
    const stencil_problem *problem;
    const stencil_line_functions *lines;
    stencil_order order;
    int steps;
    int64_t size, pitch; /* in bytes */
    int64_t offsets[STENCIL_STEPS_MAX_TAPS];
} pass;

/* The line of a tile's row y, with the halo for `steps` more steps. Row 0 is the halo's first. */
static stencil_line widen(const stencil_problem *problem, stencil_line line, int64_t y,
                          int64_t steps)
{
    line.at[STENCIL_Y] += y - steps * problem->centre[STENCIL_Y];
    line.at[STENCIL_X] -= steps * problem->centre[STENCIL_X];
    line.length += steps * (problem->span[STENCIL_X] - 1);
    return line;
}

/* Each step overwrites a row of the tile that it has no further use for, so one buffer serves. */
static void step_tile(const pass *self, const stencil_line *top, int64_t rows, char *tile)
{
    const stencil_problem *problem = self->problem;
    stencil_band band = {.start = wf_present(&problem->source) ? wf_data(&problem->source) : NULL,
                         .offsets = self->offsets};
    band.cell_pitch = band.sum_pitch = self->pitch / self->size;
    int64_t halo = problem->span[STENCIL_Y] - 1;
    stencil_line widest = widen(problem, *top, 0, self->steps);
    self->lines->load(problem, &widest, rows + self->steps * halo, tile, band.cell_pitch);
    for (int left = self->steps - 1; left >= 0; left--)
        for (int64_t y = 0; y < rows + left * halo; y++) {
            stencil_line line = widen(problem, *top, y, left);
            char *row = tile + y * self->pitch;
            if (y % STENCIL_BAND == 0) {
                band.cells = band.sums = row;
                band.lines = wf_min(STENCIL_BAND, rows + left * halo - y);
                band.length = wf_round_up(line.length, STENCIL_BLOCK_BYTES / self->size);
                wf_cpu_stencil_sum(&self->order, &band);
            }
            if (left > 0)
                self->lines->reset(problem, &line, row);
            else
                self->lines->store(problem, &line, row);
        }
}

static weft_status run_pass(weft_context *ctx, const stencil_problem *problem, int steps)
{
    weft_dtype dtype = (weft_dtype)problem->out.dtype;
    pass self = {.problem = problem, .lines = wf_cpu_stencil_lines(dtype), .steps = steps};
    self.size = weft_dtype_size(dtype);
    self.pitch = PITCH_BYTES + 64;
    TRY(wf_cpu_stencil_order(ctx, problem, &self.order));
    for (int k = 0; k < problem->tap_count; k++)
        self.offsets[k] = self.order.taps[k].at[STENCIL_Y] * (self.pitch / self.size) +
                          self.order.taps[k].at[STENCIL_X];

    const int64_t *shape = problem->out.shape;
    int64_t columns = PITCH_BYTES / self.size - (int64_t)steps * (problem->span[STENCIL_X] - 1);
    int64_t across = wf_divide_up(shape[STENCIL_X], columns);
    int64_t down = wf_divide_up(shape[STENCIL_Y], TILE_ROWS);
    int64_t total = across * down * shape[STENCIL_Z] * shape[STENCIL_BATCH];
    int threads = wf_threads(ctx, wf_size(&problem->out) * steps * problem->tap_count);
    int64_t each = (TILE_ROWS + MAX_HALO) * self.pitch;
    void *memory;
    TRY(wf_host_scratch(ctx, each * threads, &memory));

#pragma omp parallel num_threads(threads)
    {
        char *tile = memset((char *)memory + each * wf_thread_number(), 0, (size_t)each);
#pragma omp for schedule(guided)
        for (int64_t number = 0; number < total; number++) {
            int64_t x = number % across * columns, y = number / across % down * TILE_ROWS;
            int64_t plane = number / across / down;
            stencil_line top = {{plane % shape[STENCIL_Z], y, x, plane / shape[STENCIL_Z]},
                                wf_min(columns, shape[STENCIL_X] - x)};
            step_tile(&self, &top, wf_min(TILE_ROWS, shape[STENCIL_Y] - y), tile);
        }
    }
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cpu_stencil_overlapped, stencil_steps)

weft_status wf_cpu_stencil_overlapped_run(weft_context *ctx, const stencil_steps_problem *problem)
{
    const int32_t *span = problem->step.span;
    int64_t halo = wf_max(wf_max(span[STENCIL_Y], span[STENCIL_X]) - 1, 1);
    return wf_stencil_in_passes(ctx, problem, (int)(MAX_HALO / halo), run_pass);
}
