/* The oracle for stencils: the definition, in long double. The same sums over absolute values
 * bound the rounding error. */
#include "tools/check/stencil_case.h"

#include <math.h>
#include <string.h>

#include "tools/check/lines.h"

enum { OUTSIDE, SCALE, SELF, KEEP, SOURCE, TERMS };

/* Every grid is taken as a batch of 3-D ones. */
typedef struct {
    int64_t count, size[3], in_size[3], span[3], centre[3];
    int boundary[3];
    int64_t tap_count, *taps;
    sample *weights, *per_point, *terms[TERMS];
} definition;

/* The element of `in` under weight `weight` for the point with these coordinates, or -1. */
static int64_t under(const definition *d, int64_t batch, const int64_t *point,
                     const int64_t *weight)
{
    int64_t found = batch;
    for (int axis = 0; axis < 3; axis++) {
        int64_t index = point[axis] + weight[axis];
        if (d->boundary[axis] != WEFT_BOUNDARY_PADDED)
            index = fold(index - d->centre[axis], d->size[axis], d->boundary[axis]);
        if (index < 0)
            return -1;
        found = found * d->in_size[axis] + index;
    }
    return found;
}

/* Splits a C-order number into three coordinates, and returns what is left. */
static int64_t split(int64_t index, const int64_t *size, int64_t *coordinates)
{
    for (int axis = 2; axis >= 0; axis--) {
        coordinates[axis] = index % size[axis];
        index /= size[axis];
    }
    return index;
}

typedef struct {
    number *values, *bounds;
} state;

static long double magnitude(number x)
{
    return fabsl(creall(x)) + fabsl(cimagl(x));
}

static state state_of(test_case *t, const sample *s)
{
    state result = {s->values, case_numbers(t, s->count)};
    for (int64_t i = 0; i < s->count; i++)
        result.bounds[i] = magnitude(s->values[i]);
    return result;
}

static state apply(test_case *t, const definition *d, state in, state old)
{
    state out = {case_numbers(t, d->count), case_numbers(t, d->count)};
    for (int64_t i = 0; i < d->count; i++) {
        number at[TERMS] = {[SCALE] = 1}, sum = 0;
        for (int term = 0; term < TERMS; term++)
            if (d->terms[term])
                at[term] = d->terms[term]->values[i % d->terms[term]->count];
        int64_t point[3], batch = split(i, d->size, point);
        long double bound = 0;
        for (int64_t k = 0; k < d->tap_count; k++) {
            const int64_t *tap = &d->taps[4 * k];
            number weight = d->weights->values[tap[3]];
            if (d->per_point)
                weight *= d->per_point->values[k * d->count + i];
            int64_t found = under(d, batch, point, tap);
            sum += weight * (found < 0 ? at[OUTSIDE] : in.values[found]);
            bound += magnitude(weight) * magnitude(found < 0 ? at[OUTSIDE] : in.bounds[found]);
        }
        int64_t centre = under(d, batch, point, d->centre);
        out.values[i] =
            at[SCALE] * sum + at[SELF] * in.values[centre] + at[KEEP] * old.values[i] + at[SOURCE];
        out.bounds[i] = magnitude(at[SCALE]) * bound + magnitude(at[SELF]) * in.bounds[centre] +
                        magnitude(at[KEEP]) * old.bounds[i] + magnitude(at[SOURCE]);
    }
    return out;
}

static weft_shape shape_from(const int64_t *list)
{
    weft_shape shape = {0};
    for (; list[shape.rank]; shape.rank++)
        shape.dims[shape.rank] = list[shape.rank];
    return shape;
}

/* Over many steps only positive weights keep the result as large as its error bound. */
static void make_weights(test_case *t, const stencil_case *c, definition *d)
{
    number *weights = d->weights->values;
    d->taps = case_memory(t, 4 * (size_t)d->weights->count * sizeof *d->taps);
    for (int64_t i = 0; i < d->weights->count; i++) {
        int64_t *tap = &d->taps[4 * d->tap_count], opposite = d->weights->count - 1 - i;
        split(i, d->span, tap);
        int arms = 0;
        for (int axis = 0; axis < 3; axis++)
            arms += tap[axis] != d->span[axis] / 2;
        if (c->steps > 2)
            weights[i] = fabsl(creall(weights[i])) + cimagl(weights[i]) / 16 * I;
        if (c->pattern == PATTERN_SYMMETRIC && opposite < i)
            weights[i] = weights[opposite];
        if (c->pattern == PATTERN_SPARSE ? i % 11 != 0 : c->pattern != PATTERN_BOX && arms > 1)
            weights[i] = 0;
        tap[3] = i;
        d->tap_count += weights[i] != 0;
    }
    sample_write(t, d->weights);
}

static sample *make_term(test_case *t, stencil_term kind, const sample *out, layout field_layout)
{
    weft_dtype dtype = (weft_dtype)out->array.dtype;
    if (kind == TERM_NONE)
        return NULL;
    if (kind == TERM_FIELD)
        return sample_new(t, dtype, weft_shape_of(out->array), field_layout);
    if (kind == TERM_PROFILE)
        return sample_new(t, dtype, WEFT_SHAPE(out->array.shape[out->array.rank - 1]),
                          field_layout);
    return sample_new(t, dtype, WEFT_SCALAR, kind == TERM_CONSTANT ? LAYOUT_HOST : LAYOUT_OFFSET);
}

/* Fills in the geometry and returns the shape of `in`. */
static weft_shape lay_out(const stencil_case *c, definition *d, weft_stencil_options *options)
{
    weft_shape shape = shape_from(c->shape);
    int axes = (int)shape_from(c->span).rank;
    for (int axis = 0; axis < 3; axis++)
        d->size[axis] = d->in_size[axis] = d->span[axis] = 1;
    for (int axis = 0; axis < axes; axis++) {
        int to = 3 - axes + axis;
        int64_t *size = &shape.dims[shape.rank - axes + axis];
        d->size[to] = *size;
        if (c->boundary[axis] == WEFT_BOUNDARY_PADDED)
            *size += c->span[axis] - 1;
        d->in_size[to] = *size;
        d->span[to] = c->span[axis];
        d->centre[to] = c->span[axis] / 2 + c->origin[axis];
        d->boundary[to] = options->boundary[axis] = c->boundary[axis];
        options->origin[axis] = c->origin[axis];
    }
    return shape;
}

void try_stencil(test_case *t, weft_dtype dtype, const stencil_case *c)
{
    if (!case_begin(t, "stencil %s %s %s", c->name, weft_dtype_name(dtype), layout_name(c->layout)))
        return;
    definition d = {0};
    weft_stencil_options options = {.steps = c->steps};
    weft_shape shape = shape_from(c->shape);
    sample *in = sample_new(t, dtype, lay_out(c, &d, &options), c->layout);
    sample *out = sample_new(t, dtype, shape, c->layout);
    d.count = out->count;
    d.weights =
        sample_new(t, dtype, shape_from(c->span), c->weights_on_device ? c->layout : LAYOUT_HOST);
    make_weights(t, c, &d);

    const stencil_term kinds[TERMS] = {c->outside, c->scale, c->self, c->keep, c->source};
    const weft_array **given[TERMS] = {&options.outside, &options.scale, &options.self,
                                       &options.keep, &options.source};
    for (int term = 0; term < TERMS; term++)
        if ((d.terms[term] = make_term(t, kinds[term], out, c->layout)))
            *given[term] = &d.terms[term]->array;
    if (c->per_point) {
        weft_shape stacked = {shape.rank + 1, {d.tap_count}};
        memcpy(&stacked.dims[1], shape.dims, (size_t)shape.rank * sizeof *shape.dims);
        d.per_point = sample_new(t, dtype, stacked, c->layout);
        options.per_point = &d.per_point->array;
    }
    sample *penultimate = c->penultimate ? sample_new(t, dtype, shape, c->layout) : NULL;
    options.penultimate = penultimate ? &penultimate->array : NULL;

    int steps = c->steps ? c->steps : 1;
    state now = state_of(t, in), before = state_of(t, out);
    for (int step = 0; step < steps; step++) {
        state next = apply(t, &d, now, before);
        before = now;
        now = next;
    }
    long double factor = (long double)(steps * (d.tap_count + 6)) * epsilon(dtype);
    expect_ok(t, weft_stencil(t->ctx, d.weights->array, in->array, out->array, &options));
    expect_bounded(t, out, now.values, now.bounds, factor);
    if (penultimate)
        expect_bounded(t, penultimate, before.values, before.bounds, factor);
    expect_unchanged(t, in);
    case_end(t);
}
