/* The acoustic wave equation for the pressure u, with speed c and a point source of strength f:
 *
 *     (d/dt + c s)^2 u = c^2 (laplacian(u) + s' u + f(t) delta(x))
 *
 * The damping s is 0 within the model and grows through a layer round it. The term in its outward
 * slope s' makes exp(-integral of s) g(t - x / c) an exact solution, so a wave that meets the layer
 * head on fades without an echo. With the decay d = exp(-c s dt), leapfrog in time gives
 *
 *     next = d (c dt)^2 laplacian(u) + d (2 + (c dt)^2 s') u - d^2 previous
 *          = scale * laplacian(u) + self * u + keep * previous
 *
 * which is one call of weft_stencil. */
#include "examples/seismic/shot.h"

#include <math.h>
#include <stdbool.h>

#include "examples/seismic/domain.h"
#include "examples/seismic/fail.h"

#define PI 3.14159265358979323846
#define SPAN 9 /* points along each axis: order 8 */

/* The layer's width in the longest peak wavelengths, the power by which s grows, and the natural
 * logarithm of the loss on the way through and back. */
#define LAYER_WAVELENGTHS 3
#define LAYER_POWER 4
#define LAYER_LOSS 6.0

/* Counts beyond this do not fit any device, and their products might not fit an integer. */
#define MAX_COUNT 1e9

double ricker(double frequency, double time)
{
    double phase = PI * (frequency * time - 1.5);
    return (1 - 2 * phase * phase) * exp(-phase * phase);
}

/* The model within its layers. */
typedef struct {
    int64_t size[3], before[3];
    double layer; /* in points */
    weft_shape shape;
    int64_t top; /* the depth at which this process's slab starts */
} padding;

/* Rows are lengthened to whole vectors of 16 bytes, which a device moves fastest. */
static padding pad(const earth_model *model, double wavelength)
{
    padding grid = {.layer = ceil(LAYER_WAVELENGTHS * wavelength / model->spacing)};
    if (grid.layer > MAX_COUNT)
        FAIL("a wavelength of %g m is too long for points %g m apart", wavelength, model->spacing);
    for (int axis = DEPTH; axis <= INLINE; axis++) {
        bool flat = axis == CROSSLINE && model->rank == 2;
        grid.before[axis] = flat ? 0 : (int64_t)grid.layer;
        grid.size[axis] = model->size[axis] + 2 * grid.before[axis];
        if (axis == INLINE)
            grid.size[axis] = (grid.size[axis] + 3) / 4 * 4;
        if (!flat)
            grid.shape.dims[grid.shape.rank++] = grid.size[axis];
    }
    return grid;
}

/* The speed, s and s' at the grid's point of that number. Layers continue the model's edges. */
static double medium_at(const earth_model *model, const padding *grid, int64_t number,
                        double *damping, double *slope)
{
    double width = grid->layer * model->spacing;
    double strongest = LAYER_LOSS * (LAYER_POWER + 1) / (2 * width);
    int64_t nearest = 0, stride = 1;
    *damping = *slope = 0;
    for (int axis = INLINE; axis >= DEPTH; axis--) {
        int64_t at = number % grid->size[axis] - grid->before[axis];
        int64_t inside = at < 0 ? 0 : at < model->size[axis] ? at : model->size[axis] - 1;
        if (at != inside) {
            double depth = (double)llabs(at - inside) / grid->layer;
            double growth = strongest * pow(depth, LAYER_POWER - 1);
            *damping += growth * depth;
            *slope += growth * LAYER_POWER / width;
        }
        nearest += inside * stride;
        stride *= model->size[axis];
        number /= grid->size[axis];
    }
    return model->speed[nearest];
}

static void upload(const shot *s, const float *values, weft_array to)
{
    check(weft_copy(s->ctx, weft_host_const(values, WEFT_F32, weft_shape_of(to)), to));
}

static void set_medium(const shot *s, const earth_model *model, const padding *grid)
{
    int64_t points = weft_size(s->scale);
    int64_t first = grid->top * grid->size[CROSSLINE] * grid->size[INLINE];
    float *scale = new_floats(3 * points + 1), *self = scale + points, *keep = self + points;
    for (int64_t i = 0; i < points; i++) {
        double damping, slope, reach = medium_at(model, grid, first + i, &damping, &slope) * s->dt;
        double decay = exp(-damping * reach);
        scale[i] = (float)(decay * reach * reach);
        self[i] = (float)(decay * (2 + reach * reach * slope));
        keep[i] = (float)(-decay * decay);
    }
    upload(s, scale, s->scale);
    upload(s, self, s->self);
    upload(s, keep, s->keep);
    free(scale);
}

/* What each step adds at the source: (c dt)^2 f(t), spread over one cell. */
static void set_wavelet(const shot *s, const earth_model *model, const shot_plan *plan)
{
    const int64_t *at = plan->source, *size = model->size;
    double reach =
        s->dt *
        model->speed[(at[DEPTH] * size[CROSSLINE] + at[CROSSLINE]) * size[INLINE] + at[INLINE]];
    double gain = reach * reach / pow(model->spacing, model->rank);
    float *wavelet = new_floats(s->steps);
    for (int64_t n = 0; n < s->steps; n++)
        wavelet[n] = (float)(gain * ricker(plan->frequency, (double)n * s->dt));
    upload(s, wavelet, s->wavelet);
    free(wavelet);
}

/* A view of `count` points along the inline, from a point of the model on. It has rank 0 where
 * another process has that depth. */
static weft_array line_of(weft_array field, const padding *grid, int64_t z, int64_t y, int64_t x,
                          int64_t count)
{
    int64_t depth = grid->before[DEPTH] + z - grid->top;
    if (depth < 0 || depth >= field.shape[0])
        return (weft_array){0};
    field = weft_index(field, 0, depth);
    if (field.rank == 2)
        field = weft_index(field, 0, grid->before[CROSSLINE] + y);
    return weft_slice(field, 0, grid->before[INLINE] + x, grid->before[INLINE] + x + count, 1);
}

/* Leapfrog is stable while (c dt)^2 times the Laplacian's largest eigenvalue is under 4. That
 * eigenvalue belongs to a checkerboard, and is the sum of the weights' magnitudes. */
static double longest_stable_step(weft_array laplacian, const float *weights, double fastest)
{
    double eigenvalue = 0;
    for (int64_t i = 0; i < weft_size(laplacian); i++)
        eigenvalue += fabsf(weights[i]);
    return 2 / (fastest * sqrt(eigenvalue));
}

/* Step number n leaves the next pressure in place of the previous one. */
static void take_step(shot *s, weft_array n)
{
    weft_array rows = weft_broadcast(n, WEFT_SHAPE(1)), strength;
    weft_stencil_options wave = {.scale = &s->scale, .self = &s->self, .keep = &s->keep};
    if (s->receivers[0].rank > 0)
        check(weft_scatter(s->ctx, s->receivers[0], rows, 0, s->record,
                           &(weft_scatter_options){.distinct = 1}));
    domain_stencil(s->ctx, weft_host(s->laplacian, WEFT_F32, s->span), s->pressure[0],
                   s->pressure[1], &wave);
    if (s->source[1].rank > 0) {
        check(weft_alloc(s->ctx, WEFT_F32, WEFT_SHAPE(1), &strength));
        check(weft_gather(s->ctx, s->wavelet, rows, 0, strength, NULL));
        check(weft_axpy(s->ctx, weft_int(1), strength, s->source[1], NULL));
        check(weft_free(s->ctx, strength));
    }
}

static void record_step(shot *s)
{
    weft_array n;
    check(weft_record(s->ctx));
    check(weft_step_number(s->ctx, &n));
    take_step(s, n);
    check(weft_swap(s->ctx, s->pressure[0], s->pressure[1], NULL));
    check(weft_record_end(s->ctx, &s->step));
}

shot shot_begin(weft_context *ctx, const earth_model *model, const shot_plan *plan)
{
    shot s = {.ctx = ctx, .span = {model->rank, {SPAN, SPAN, SPAN}}};
    double slowest, fastest, h = model->spacing;
    speed_range(model, &slowest, &fastest);
    weft_array laplacian = weft_host(s.laplacian, WEFT_F32, s.span);
    check(weft_laplacian_weights(ctx, (double[]){h, h, h}, laplacian));
    s.dt = plan->courant * longest_stable_step(laplacian, s.laplacian, fastest);
    double steps = ceil(plan->duration / s.dt);
    if (!(steps >= 1 && steps <= MAX_COUNT))
        FAIL("%g s would take %g steps of %g s", plan->duration, steps, s.dt);
    s.steps = (int64_t)steps;

    padding grid = pad(model, fastest / plan->frequency);
    weft_array *fields[] = {&s.scale, &s.self, &s.keep, &s.pressure[0], &s.pressure[1]};
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++)
        *fields[i] = domain_alloc(ctx, grid.shape, &grid.top);
    s.grid = grid.shape;
    check(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(s.steps), &s.wavelet));
    check(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(s.steps, model->size[INLINE]), &s.record));
    check(weft_copy(ctx, weft_real(0), s.record));
    set_medium(&s, model, &grid);
    set_wavelet(&s, model, plan);

    const int64_t *at = plan->source;
    for (int i = 0; i < 2; i++) {
        check(weft_copy(ctx, weft_real(0), s.pressure[i]));
        s.source[i] = line_of(s.pressure[i], &grid, at[DEPTH], at[CROSSLINE], at[INLINE], 1);
        s.receivers[i] = line_of(s.pressure[i], &grid, plan->receiver_depth, at[CROSSLINE], 0,
                                 model->size[INLINE]);
    }
    if (domain_records())
        record_step(&s);
    return s;
}

static void exchange(weft_array pair[2])
{
    weft_array first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
}

void shot_advance(shot *s, int64_t until)
{
    if (s->step && until > s->done) {
        check(weft_run(s->ctx, s->step, until - s->done, NULL));
        s->done = until;
    }
    for (; s->done < until; s->done++) {
        take_step(s, weft_int(s->done));
        exchange(s->pressure);
        exchange(s->source);
        exchange(s->receivers);
    }
}

void shot_end(shot *s)
{
    check(weft_program_free(s->ctx, s->step));
    weft_array all[] = {s->scale,       s->self,        s->keep,  s->wavelet,
                        s->pressure[0], s->pressure[1], s->record};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        check(weft_free(s->ctx, all[i]));
}
