#include "cl/stencil/grid.h"

#include <string.h>

/* OpenCL promises 1024 bytes of arguments. NVIDIA's drivers take more than any stencil needs. */
enum { ARGUMENT_BYTES = 1024 };

typedef struct {
    grid_layout layout;
    char constants[(OPERANDS - OUTSIDE) * sizeof(wf_value)]; /* packed */
} geometry;

stencil_operands wf_cl_stencil_operands(const stencil_problem *problem)
{
    return (stencil_operands){{&problem->in, &problem->out, &problem->old, &problem->per_point,
                               &problem->outside, &problem->scale, &problem->self, &problem->keep,
                               &problem->source}};
}

/* Each buffer slows a launch, so one that is updated in place is passed only as `out`. */
static bool passes_buffer(const stencil_operands *operands, int i)
{
    return wf_has(operands->at[i], WF_IN_BUFFER) &&
           (i != OLD || !wf_same_view(operands->at[OLD], operands->at[OUT]));
}

bool wf_cl_stencil_unrolls(const weft_context *ctx, const stencil_problem *problem)
{
    stencil_operands operands = wf_cl_stencil_operands(problem);
    int64_t values = OPERANDS - OUTSIDE + problem->tap_count;
    int64_t bytes = (int64_t)(sizeof(grid_layout) + sizeof(cached_schedule)) +
                    values * weft_dtype_size((weft_dtype)problem->out.dtype);
    for (int i = 0; i < OPERANDS; i++)
        bytes += passes_buffer(&operands, i) ? (int64_t)sizeof(void *) : 0;
    return problem->tap_count > 0 && problem->tap_count <= STENCIL_MAX_UNROLLED &&
           (bytes <= ARGUMENT_BYTES || wf_features_of(ctx)->ptx) &&
           !wf_stencil_is_field(&problem->outside);
}

static void swap_values(int32_t *values)
{
    int32_t z = values[STENCIL_Z];
    values[STENCIL_Z] = values[STENCIL_Y];
    values[STENCIL_Y] = z;
}

void wf_cl_stencil_swap_z_and_y(stencil_problem *problem, stencil_tap *taps)
{
    stencil_operands operands = wf_cl_stencil_operands(problem);
    for (int i = 0; i < OPERANDS; i++)
        if (wf_present(operands.at[i]))
            wf_move_axis((weft_array *)operands.at[i], STENCIL_Y, STENCIL_Z);
    swap_values(problem->span);
    swap_values(problem->centre);
    swap_values(problem->boundary);
    for (int k = 0; k < problem->tap_count; k++) {
        taps[k] = problem->taps[k];
        swap_values(taps[k].at);
    }
    problem->taps = taps;
}

void wf_cl_stencil_variant(wf_variant *variant, const char *path, const stencil_problem *problem,
                           bool wide)
{
    stencil_operands operands = wf_cl_stencil_operands(problem);
    int kinds = 0, count = 0, stored[OPERANDS];
    for (int i = 0; i < OPERANDS; i++) {
        if (passes_buffer(&operands, i))
            stored[count++] = i;
        if (wf_present(operands.at[i]))
            kinds |= (wf_cl_stencil_is_streamed(&operands, i) ? FIELD : UNIFORM) << 2 * i;
    }
    wf_variant_of(variant, path, (weft_dtype)problem->out.dtype);
    wf_define(variant, "KINDS", kinds);
    wf_define_rows(variant, "STORED", count, 1, stored);
    wf_define(variant, "WIDE_INDICES", wide);
}

void wf_cl_stencil_define_taps(wf_variant *variant, const stencil_problem *problem)
{
    static const char *const spans[] = {"SPAN_Z", "SPAN_Y", "SPAN_X"};
    static const char *const centres[] = {"CENTRE_Z", "CENTRE_Y", "CENTRE_X"};
    for (int axis = 0; axis < 3; axis++) {
        wf_define(variant, spans[axis], problem->span[axis]);
        wf_define(variant, centres[axis], problem->centre[axis]);
    }
    int rows[STENCIL_MAX_UNROLLED][4];
    for (int k = 0; k < problem->tap_count; k++) {
        int row = 0; /* the last plane's taps come first */
        while (row < k && rows[row][1] >= problem->taps[k].at[STENCIL_Z])
            row++;
        memmove(rows + row + 1, rows + row, (size_t)(k - row) * sizeof *rows);
        rows[row][0] = k;
        memcpy(&rows[row][1], problem->taps[k].at, sizeof problem->taps[k].at);
    }
    wf_define(variant, "TAP_COUNT", problem->tap_count);
    wf_define_rows(variant, "TAPS", problem->tap_count, 4, &rows[0][0]);
}

void wf_cl_stencil_pass_grid(wf_launch *launch, const stencil_problem *problem)
{
    stencil_operands operands = wf_cl_stencil_operands(problem);
    size_t size = (size_t)weft_dtype_size((weft_dtype)problem->out.dtype);
    geometry grid;
    memset(grid.constants, 0, sizeof grid.constants);
    for (int i = 0; i < OPERANDS; i++) {
        const weft_array *a = operands.at[i];
        grid.layout.offsets[i] = wf_has(a, WF_IN_BUFFER) ? wf_offset(a) : 0;
        memcpy(grid.layout.strides[i], a->strides, sizeof grid.layout.strides[i]);
        if (i >= OUTSIDE && wf_is_constant(a))
            memcpy(grid.constants + (i - OUTSIDE) * size, wf_data(a), size);
    }
    memcpy(grid.layout.size, problem->out.shape, sizeof grid.layout.size);
    memcpy(grid.layout.span, problem->span, sizeof grid.layout.span);
    memcpy(grid.layout.centre, problem->centre, sizeof grid.layout.centre);
    memcpy(grid.layout.boundary, problem->boundary, sizeof grid.layout.boundary);
    grid.layout.unused = 0;

    int64_t constant_bytes = wf_round_up((OPERANDS - OUTSIDE) * (int64_t)size, 8);
    wf_pass_bytes(launch, &grid, offsetof(geometry, constants) + (size_t)constant_bytes);
    for (int i = 0; i < OPERANDS; i++)
        if (passes_buffer(&operands, i))
            wf_pass_buffer(launch, operands.at[i]);
}

void wf_cl_stencil_pass_weights(wf_launch *launch, const stencil_problem *problem)
{
    size_t size = (size_t)weft_dtype_size((weft_dtype)problem->out.dtype);
    uint32_t values[STENCIL_MAX_UNROLLED * sizeof(wf_value) / sizeof(uint32_t)], *next = values;
    const char *weights = wf_has(&problem->weights, WF_ON_HOST) ? wf_data(&problem->weights) : NULL;
    if (!weights)
        memset(values, 0, problem->tap_count * size);
    for (int k = 0, count = weights ? problem->tap_count : 0; k < count; k++)
        for (size_t at = 0; at < size; at += sizeof *next)
            memcpy(next++, weights + problem->taps[k].weight * size + at, sizeof *next);
    wf_pass_bytes(launch, values, problem->tap_count * size);
}

weft_status wf_cl_stencil_upload_weights(weft_context *ctx, const stencil_problem *problem,
                                         weft_array *weights)
{
    const weft_array *given = &problem->weights;
    *weights = *given;
    if (!wf_has(given, WF_ON_HOST))
        return WEFT_OK;
    weft_shape flat = WEFT_SHAPE(wf_size(given));
    weft_array copy;
    TRY(wf_scratch(ctx, (weft_dtype)given->dtype, flat, &copy));
    memcpy(weights->opaque, copy.opaque, sizeof copy.opaque);
    return wf_move(ctx, weft_host(wf_data(given), (weft_dtype)given->dtype, flat), copy);
}

/* The time is the number of waves of groups times the cost of a chunk. This tries the counts of
 * chunks that just fill each of the first few possible waves. */
int wf_cl_stencil_chunk(int64_t length, int64_t overhead, int64_t longest, int64_t groups,
                        int64_t resident)
{
    if (length == 1)
        return 1;
    int64_t fewest_waves = wf_divide_up(wf_divide_up(length, longest) * groups, resident);
    int64_t best = 1, best_time = INT64_MAX;
    for (int64_t waves = fewest_waves; waves < fewest_waves + 4; waves++) {
        int64_t chunk = wf_divide_up(length, waves * resident / groups);
        int64_t time = waves * (chunk + overhead);
        if (time < best_time) {
            best = chunk;
            best_time = time;
        }
    }
    return (int)best;
}
