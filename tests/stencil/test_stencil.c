/* weft_stencil and its weights: what the cases of `weft check` leave out. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/harness.h"

#define PI 3.14159265358979323846
#define VECTOR(values) weft_host(values, WEFT_F64, WEFT_SHAPE(COUNT(values)))
#define OPTIONS(...) (&(weft_stencil_options){__VA_ARGS__})

static void assert_values(const double *found, const double *expected, int count, double tolerance)
{
    for (int i = 0; i < count; i++)
        ck_assert_msg(fabs(found[i] - expected[i]) <= tolerance, "element %d is %.17g, not %.17g",
                      i, found[i], expected[i]);
}

/* The weights are powers of ten, so each result spells the nine values under the stencil. */
TEST_EACH(boundary_rule_repeats, WEFT_BOUNDARY_PADDED)
{
    static const double spelled[][3] = {{999912399, 999123999, 991239999},
                                        {312312312, 123123123, 231231231},
                                        {111112333, 111123333, 111233333},
                                        {332112332, 321123321, 211233211},
                                        {123212321, 232123212, 321232123}};
    double weights[] = {1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1}, in[] = {1, 2, 3}, out[3];
    weft_array nine = weft_real(9);
    static const char *const providers[][3] = {{"stencil:march", "stencil:dense", "stencil:direct"},
                                               {"stencil:tiled", "stencil:reference"}};
    for (int i = 0; i < 3 && providers[on_cpu()][i]; i++) {
        prefer(providers[on_cpu()][i]);
        out[0] = out[1] = out[2] = 0;
        OK(weft_stencil(ctx, VECTOR(weights), VECTOR(in), VECTOR(out),
                        OPTIONS(.boundary = {_i}, .outside = &nine)));
        ck_assert_msg(preferred_served(), "%s", weft_last_providers(ctx));
        assert_values(out, spelled[_i], 3, 0);
    }
}

TEST_EACH(zero_factors_hide_nan, 2)
{
    double weights[] = {1, 0, 1}, in[] = {1, NAN, 2}, out[] = {NAN, NAN, NAN};
    double scale[] = {0, 3, 0}, self[] = {5, 0, 7}, keep[] = {0, 0, 0};
    weft_array terms[] = {VECTOR(scale), VECTOR(self), VECTOR(keep)};
    sample *stored = sample_new(t, WEFT_F64, WEFT_SHAPE(3), LAYOUT_PACKED);
    OK(weft_copy(ctx, VECTOR(weights), stored->array));
    OK(weft_stencil(ctx, _i ? stored->array : VECTOR(weights), VECTOR(in), VECTOR(out),
                    OPTIONS(.scale = &terms[0], .self = &terms[1], .keep = &terms[2])));
    assert_values(out, (double[]){5, 9, 14}, 3, 0);
}

TEST(zero_weights_leave_the_other_terms)
{
    double weights[] = {0, 0, 0}, in[] = {1, 2, 3}, out[3];
    weft_array two = weft_real(2);
    OK(weft_stencil(ctx, VECTOR(weights), VECTOR(in), VECTOR(out),
                    OPTIONS(.self = &two, .steps = 3)));
    assert_values(out, (double[]){8, 16, 24}, 3, 0);
}

TEST_EACH(overlapping_operands_are_read_first, 2)
{
    enum { LENGTH = 3000 };
    double weights[] = {1, 2, 4};
    sample *all = sample_new(t, WEFT_F64, WEFT_SHAPE(LENGTH + _i), LAYOUT_PACKED);
    weft_array in = weft_slice(all->array, 0, 0, LENGTH, 1);
    weft_array out = weft_slice(all->array, 0, _i, WEFT_END, 1);
    number *u = all->values, *expected = case_numbers(t, all->count);
    expected[0] = u[0];
    for (int i = 0; i < LENGTH; i++)
        expected[i + _i] = u[(i + LENGTH - 1) % LENGTH] + 3 * u[i] + 4 * u[(i + 1) % LENGTH];
    OK(weft_stencil(ctx, VECTOR(weights), in, out,
                    OPTIONS(.boundary = {WEFT_BOUNDARY_WRAP}, .source = &in)));
    expect_values(t, all, expected, 32 * epsilon(WEFT_F64));
}

/* With no neighbours the wave step is next = now + previous. */
TEST(penultimate_lets_a_recurrence_go_on)
{
    double weights[] = {1}, now[] = {1, 10}, before[] = {1, 10};
    weft_array one = weft_real(1), in = VECTOR(now), out = VECTOR(before);
    OK(weft_stencil(ctx, VECTOR(weights), in, out,
                    OPTIONS(.keep = &one, .steps = 4, .penultimate = &in)));
    OK(weft_stencil(ctx, VECTOR(weights), out, in,
                    OPTIONS(.keep = &one, .steps = 3, .penultimate = &out)));
    assert_values(now, (double[]){34, 340}, 2, 0);
    assert_values(before, (double[]){21, 210}, 2, 0);
}

TEST(dtypes_promote_and_in_broadcasts)
{
    uint8_t in[] = {200, 100, 250};
    int32_t out[2][3] = {{0}};
    double weights[] = {1.5, 1};
    OK(weft_stencil(ctx, VECTOR(weights), weft_host(in, WEFT_U8, WEFT_SHAPE(3)),
                    weft_host(out, WEFT_I32, WEFT_SHAPE(2, 3)), NULL));
    for (int i = 0; i < 6; i++)
        ck_assert_int_eq(out[i / 3][i % 3], i % 3 ? 400 : 200);
}

/* Two planes, then two rows, that lie over 2^32 bytes apart. The memory between is never touched.
 */
TEST_EACH(offsets_may_pass_32_bits, 2)
{
    const int64_t gap = (INT64_C(1) << 29) + 8;
    if (t->device.max_buffer_bytes < 8 * (gap + 8)) {
        case_skip(t, "the device is too small");
        return;
    }
    weft_array all;
    OK(weft_alloc(ctx, WEFT_F64, WEFT_SHAPE(gap + 8), &all));
    case_owns(t, all);
    weft_array in = weft_slice(all, 0, 0, 4, 1), out = weft_slice(all, 0, 4, 8, 1);
    weft_array *views[] = {&in, &out};
    for (int i = 0; i < 2; i++) {
        *views[i] = weft_reshape(*views[i], _i ? WEFT_SHAPE(1, 4) : WEFT_SHAPE(1, 2, 2));
        views[i]->shape[0] = 2;
        views[i]->strides[0] = gap;
    }
    double weights[] = {10, 1}, values[] = {1, 2, 3, 4, 5, 6, 7, 8};
    weft_array host = weft_host(values, WEFT_F64, weft_shape_of(in));
    OK(weft_copy(ctx, host, in));
    OK(weft_stencil(ctx, weft_host(weights, WEFT_F64, (weft_shape){in.rank, {2, 1, 1}}), in, out,
                    OPTIONS(.boundary = {WEFT_BOUNDARY_WRAP})));
    OK(weft_copy(ctx, out, host));
    assert_values(values, (double[]){51, 62, 73, 84, 15, 26, 37, 48}, 8, 0);
}

TEST(empty_grids_succeed)
{
    double weights[] = {1, 2, 3};
    weft_array none = weft_host(weights, WEFT_F64, WEFT_SHAPE(4, 0));
    OK(weft_stencil(ctx, VECTOR(weights), none, none, OPTIONS(.boundary = {WEFT_BOUNDARY_WRAP})));
    none = weft_transpose(none);
    OK(weft_stencil(ctx, VECTOR(weights), none, none, OPTIONS(.steps = 3)));
    assert_values(weights, (double[]){1, 2, 3}, 3, 0);
}

TEST(new_weights_and_sizes_build_no_kernel)
{
    int64_t built = 0;
    for (int i = 0; i < 4; i++) {
        float weights[3][3] = {{0, (float)i + 1, 0}, {1, 2, 3}, {0, 1, 0}};
        sample *in = sample_new(t, WEFT_F32, WEFT_SHAPE(20 + i, 40 + 4 * i), LAYOUT_PACKED);
        sample *out = sample_new(t, WEFT_F32, weft_shape_of(in->array), LAYOUT_PACKED);
        weft_array scale = weft_real(i + 2);
        OK(weft_stencil(ctx, weft_host(weights, WEFT_F32, WEFT_SHAPE(3, 3)), in->array, out->array,
                        OPTIONS(.boundary = {i, i}, .scale = &scale)));
        ck_assert_int_eq(counter(WEFT_SCRATCH_PEAK), 0);
        int64_t now = counter(WEFT_KERNELS_BUILT) + counter(WEFT_KERNELS_LOADED);
        ck_assert(i == 0 || now == built);
        built = now;
    }
}

TEST(bad_calls_leave_the_output)
{
    sample *result = sample_new(t, WEFT_F32, WEFT_SHAPE(4, 6), LAYOUT_PACKED);
    weft_array in = sample_new(t, WEFT_F32, WEFT_SHAPE(4, 6), LAYOUT_PACKED)->array;
    weft_array w = sample_new(t, WEFT_F32, WEFT_SHAPE(3, 3), LAYOUT_HOST)->array;
    weft_array out = result->array, row = weft_index(in, 0, 0), turned = weft_transpose(in);
    weft_array unit = weft_complex(0, 1), freed;
    OK(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(4, 6), &freed));
    OK(weft_free(ctx, freed));

    REFUSED(weft_stencil(ctx, weft_real(1), in, out, NULL), "1 to 3 axes");
    REFUSED(weft_stencil(ctx, weft_reshape(w, WEFT_SHAPE(1, 1, 3, 3)), in, out, NULL),
            "1 to 3 axes");
    REFUSED(weft_stencil(ctx, weft_slice(w, 0, 0, 0, 1), in, out, NULL), "weights is 0x3");
    REFUSED(weft_stencil(ctx, w, row, out, NULL), "at least weights' axes");
    REFUSED(weft_stencil(ctx, w, turned, out, NULL), "in is 6x4 and out is 4x6");
    REFUSED(weft_stencil(ctx, w, weft_broadcast(in, WEFT_SHAPE(2, 4, 6)), out, NULL), "2x4x6");
    REFUSED(weft_stencil(ctx, w, freed, out, NULL), "freed");
    REFUSED(weft_stencil(ctx, w, in, weft_broadcast(row, WEFT_SHAPE(4, 6)), NULL), "out");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.boundary = {0, 6})), "boundary[1] is 6");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.boundary = {WEFT_BOUNDARY_PADDED})),
            "6 long, with its halo");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.boundary = {WEFT_BOUNDARY_PADDED}, .steps = 2)),
            "one step");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.origin = {2})), "from -1 to 1");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.steps = -1)), "steps is -1");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.reserved = {0, 1})), "reserved");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.scale = &turned)), "scale");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.source = &freed)), "source");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.self = &unit)), "out");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.per_point = &in)), "the 9 weights");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.penultimate = &out)), "overlaps out");
    REFUSED(weft_stencil(ctx, w, in, out, OPTIONS(.penultimate = &turned)), "penultimate");

    int64_t limit = counter(WEFT_SCRATCH_LIMIT);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, 8));
    FAILS(weft_stencil(ctx, w, in, out, OPTIONS(.steps = 3)), WEFT_ERROR_MEMORY, "temporaries");
    weft_array backwards = weft_slice(in, 0, -1, WEFT_END, -1);
    FAILS(weft_stencil(ctx, w, in, out, OPTIONS(.penultimate = &backwards)), WEFT_ERROR_MEMORY,
          "temporaries");
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, limit));
    expect_unchanged(t, result);
}

/* The textbook formulas: central, staggered and one-sided. */
TEST(differences_are_the_known_ones)
{
    static const struct {
        int derivative, points;
        double shift, weights[9];
    } table[] = {
        {1, 5, 0, {1.0 / 12, -2.0 / 3, 0, 2.0 / 3, -1.0 / 12}},
        {2,
         9,
         0,
         {-1.0 / 560, 8.0 / 315, -0.2, 1.6, -205.0 / 72, 1.6, -0.2, 8.0 / 315, -1.0 / 560}},
        {3, 5, 0, {-0.5, 1, 0, -1, 0.5}},
        {4, 5, 0, {1, -4, 6, -4, 1}},
        {0, 4, 0, {-1.0 / 16, 9.0 / 16, 9.0 / 16, -1.0 / 16}},
        {1, 4, 0, {1.0 / 24, -9.0 / 8, 9.0 / 8, -1.0 / 24}},
        {1, 4, -1.5, {-11.0 / 6, 3, -1.5, 1.0 / 3}},
        {2, 4, -1.5, {2, -5, 4, -1}}};
    for (int i = 0; i < COUNT(table); i++) {
        double found[9];
        OK(weft_derivative_weights(ctx, table[i].derivative, 0.5, table[i].shift,
                                   weft_host(found, WEFT_F64, WEFT_SHAPE(table[i].points))));
        for (int j = 0; j < table[i].points; j++) {
            found[j] = ldexp(found[j], -table[i].derivative);
            ck_assert((found[j] == 0) == (table[i].weights[j] == 0));
        }
        assert_values(found, table[i].weights, table[i].points, 1e-15);
    }
}

TEST(bad_differences_are_refused)
{
    double values[] = {7, 7, 7, 7};
    weft_array four = VECTOR(values), three = weft_slice(four, 0, 0, 3, 1);
    REFUSED(weft_derivative_weights(ctx, 4, 1, 0, four), "derivative is 4");
    REFUSED(weft_derivative_weights(ctx, -1, 1, 0, four), "derivative is -1");
    REFUSED(weft_derivative_weights(ctx, 1, 0, 0, four), "spacing is 0");
    REFUSED(weft_derivative_weights(ctx, 1, 1, NAN, four), "shift");
    REFUSED(weft_derivative_weights(ctx, 1, 1, 0, weft_reshape(four, WEFT_SHAPE(2, 2))),
            "one axis");
    REFUSED(weft_derivative_weights(ctx, 1, 1, 0, weft_reinterpret(four, WEFT_I64)), "fractions");
    REFUSED(weft_laplacian_weights(ctx, NULL, four), "odd");
    REFUSED(weft_laplacian_weights(ctx, (double[]){INFINITY}, three), "spacing");
    REFUSED(weft_derivative_weights(ctx, 2, 1e-200, 0, three), "overflows");
    REFUSED(weft_derivative_weights(ctx, 2, 1e200, 0, three), "underflows");
    weft_array halves = weft_host(values, WEFT_F16, WEFT_SHAPE(3, 3));
    REFUSED(weft_laplacian_weights(ctx, (double[]){1, 1e-3}, halves), "overflows");
    assert_values(values, (double[]){7, 7, 7, 7}, 4, 0);
}

/* The largest error in the Laplacian of a plane wave, on a periodic grid of uneven spacing. */
static double laplacian_error(int axes, int order, int64_t points)
{
    weft_shape shape = {axes, {points, points * 3 / 2, points * 2}};
    double spacing[3], star[9 * 9 * 9];
    int64_t count = 1;
    for (int axis = 0; axis < axes; axis++) {
        spacing[axis] = 2 * PI / (double)shape.dims[axis];
        count *= shape.dims[axis];
    }
    double *in = case_memory(t, 2 * (size_t)count * sizeof *in), *out = in + count;
    weft_array grid = weft_host(in, WEFT_F64, shape);
    for (int64_t i = 0; i < count; i++) {
        double phase = 0;
        for (int axis = 0; axis < axes; axis++)
            phase += (double)(i / grid.strides[axis] % shape.dims[axis]) * spacing[axis];
        in[i] = cos(phase);
    }
    weft_array weights =
        weft_host(star, WEFT_F64, (weft_shape){axes, {order + 1, order + 1, order + 1}});
    OK(weft_laplacian_weights(ctx, spacing, weights));
    OK(weft_stencil(
        ctx, weights, grid, weft_host(out, WEFT_F64, shape),
        OPTIONS(.boundary = {WEFT_BOUNDARY_WRAP, WEFT_BOUNDARY_WRAP, WEFT_BOUNDARY_WRAP})));
    double error = 0;
    for (int64_t i = 0; i < count; i++)
        if (!(fabs(out[i] + axes * in[i]) <= error))
            error = fabs(out[i] + axes * in[i]);
    return error;
}

TEST_EACH(laplacians_converge_at_their_order, 12)
{
    int axes = _i / 4 + 1, order = _i % 4 * 2 + 2;
    /* Each pattern would cost an unrolled kernel, so a device takes most of them as lists. */
    bool listed = !on_cpu() && order != 2 * axes + 2;
    OK(weft_prefer(ctx, listed ? "stencil:direct" : NULL));
    double measured = log2(laplacian_error(axes, order, 16) / laplacian_error(axes, order, 32));
    OK(weft_prefer(ctx, NULL));
    ck_assert_double_eq_tol(measured, order, 0.1);
}
