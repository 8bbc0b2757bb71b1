/* weft_mpi_fft. Each stage transforms the axes that are whole on every rank, and then the array
 * moves to a grid on which another axis is. Slabs and pencils are two cases of that. */
#include "bindings/mpi/exchange.h"

typedef struct {
    weft_mpi_team *team;
    const weft_mpi_array *out;
    weft_fft_options options;
    weft_dtype dtype; /* complex */
    unsigned pending; /* a bit for each axis still to be transformed */
    int halved;       /* the last axis listed */
    weft_mpi_array now;
    int temporary; /* the number of the one behind `now`, or -1 */
} job;

static unsigned whole_axes(const weft_mpi_array *a)
{
    unsigned axes = 0;
    for (int axis = 0; axis < a->shape.rank; axis++)
        axes |= (unsigned)(a->grid[axis] == 1) << axis;
    return axes;
}

static weft_status read_options(job *j)
{
    TRY(WF_CHECK_ZERO(&j->options, unused));
    TRY(WF_CHECK_ZERO(&j->options, reserved));
    TRY(wm_read_axes(&j->now, j->options.count, j->options.axes, &j->pending, &j->halved));
    wm_term(j->team, ", axes %#x with %d last, inverse %d, norm %d", j->pending, j->halved,
            j->options.inverse != 0, j->options.norm);
    return WEFT_OK;
}

static weft_status read_arguments(job *j)
{
    const weft_mpi_array *in = &j->now, *out = j->out;
    TRY(wm_check_input(j->team, "in", in));
    TRY(wm_check_output(j->team, "out", out));
    if (in->shape.rank < 2 || in->shape.rank != out->shape.rank)
        return wf_refuse("in is %s and out is %s: both need the same axes, at least two",
                         DIMS_TEXT(in->shape), DIMS_TEXT(out->shape));
    TRY(read_options(j));
    bool real_in = !wf_is_complex(in->local.dtype), real_out = !wf_is_complex(out->local.dtype);
    if (real_in && real_out)
        return wf_refuse("in and out are both real");
    if (real_out && wf_promote_pair(out->local.dtype, WEFT_F16) != (weft_dtype)out->local.dtype)
        return wf_refuse("out is %s: it must be a floating-point array",
                         weft_dtype_name(out->local.dtype));
    weft_shape spectrum = real_out ? out->shape : in->shape;
    if (real_in || real_out)
        spectrum.dims[j->halved] = spectrum.dims[j->halved] / 2 + 1;
    if (!wm_same_shape(spectrum, real_out ? in->shape : out->shape))
        return wf_refuse("in is %s and out is %s: %s must be %s", DIMS_TEXT(in->shape),
                         DIMS_TEXT(out->shape), real_out ? "in" : "out", DIMS_TEXT(spectrum));
    j->dtype = wf_promote_pair(wf_promote_pair(in->local.dtype, out->local.dtype), WEFT_C64);
    j->options.inverse |= real_out;
    return WEFT_OK;
}

/* The axes that could be transformed on a grid. A real transform halves its axis first, and
 * restores it last. */
static unsigned ready_axes(const job *j, const weft_mpi_array *grid)
{
    unsigned ready = j->pending & whole_axes(grid);
    unsigned halved = 1U << j->halved;
    if (!wf_is_complex(j->now.local.dtype))
        return ready & halved ? ready : 0;
    return !wf_is_complex(j->out->local.dtype) && ready != j->pending ? ready & ~halved : ready;
}

/* Hands the ranks of the next axis due to another one. That is the longest for its ranks among
 * those that are done, or failing that among all. */
static weft_mpi_array next_grid(const job *j)
{
    if (ready_axes(j, j->out) == j->pending)
        return *j->out;
    weft_mpi_array grid = j->now;
    unsigned others = j->pending & ~(1U << j->halved);
    unsigned due = !wf_is_complex(j->now.local.dtype)              ? 1U << j->halved
                   : !wf_is_complex(j->out->local.dtype) && others ? others
                                                                   : j->pending;
    int axis = 31 - __builtin_clz(due);
    int best = 0;
    double best_merit = -1;
    for (int other = 0; other < grid.shape.rank; other++) {
        double share = (double)grid.shape.dims[other] / grid.grid[other];
        double merit = share / (1 + share) + !(j->pending >> other & 1);
        if (other != axis && merit > best_merit) {
            best = other;
            best_merit = merit;
        }
    }
    grid.grid[best] *= grid.grid[axis];
    grid.grid[axis] = 1;
    return grid;
}

/* Makes `next`, the latest temporary, the current array, and frees the one before. */
static void advance(job *j, const weft_mpi_array *next, int number)
{
    if (j->temporary >= 0)
        wm_free_early(j->team, j->temporary);
    j->now = *next;
    j->temporary = number;
}

static weft_status transform(job *j, unsigned axes)
{
    weft_fft_options options = j->options;
    options.count = 0;
    for (int axis = 0; axis < j->now.shape.rank; axis++)
        if (axes >> axis & 1 && axis != j->halved)
            options.axes[options.count++] = axis;
    weft_shape shape = j->now.shape;
    if (axes >> j->halved & 1) {
        options.axes[options.count++] = j->halved;
        shape.dims[j->halved] = j->out->shape.dims[j->halved];
    }
    j->pending &= ~axes;

    weft_dtype dtype = j->pending ? j->dtype : (weft_dtype)j->out->local.dtype;
    weft_mpi_array next = j->now;
    int number = j->temporary;
    if (!j->pending && wm_same_grid(&j->now, j->out)) {
        next = *j->out;
        number = -1;
    } else if (number < 0 || j->now.local.dtype != (int32_t)dtype) {
        number = j->team->temporary_count;
        TRY(wm_scratch_on_grid(j->team, dtype, shape, &j->now, &next));
    }
    TRY(weft_fft(j->team->ctx, j->now.local, next.local, &options));
    if (number != j->temporary || number < 0)
        advance(j, &next, number);
    return WEFT_OK;
}

static weft_status fft(job *j)
{
    TRY(read_arguments(j));
    while (j->pending) {
        unsigned ready = ready_axes(j, &j->now);
        if (ready) {
            /* `out` is written only once every rank is known to be well. */
            if (ready == j->pending && j->temporary < 0)
                TRY(wm_agree(j->team));
            TRY(transform(j, ready));
            continue;
        }
        weft_mpi_array grid = next_grid(j), next;
        int number = j->team->temporary_count;
        TRY(wm_scratch_on_grid(j->team, j->now.local.dtype, j->now.shape, &grid, &next));
        TRY(wm_redistribute(j->team, &j->now, &next));
        advance(j, &next, number);
    }
    return j->temporary < 0 ? WEFT_OK : wm_redistribute(j->team, &j->now, j->out);
}

weft_status weft_mpi_fft(weft_mpi_team *team, weft_mpi_array in, weft_mpi_array out,
                         const weft_fft_options *options)
{
    job j = {.team = team, .out = &out, .now = in, .temporary = -1};
    j.options = options ? *options : (weft_fft_options){0};
    return COLLECTIVE(team, fft(&j));
}
