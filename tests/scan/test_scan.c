/* Scans and reductions: known values, faults and bad input. `weft check` has the random cases. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/harness.h"

static double element(weft_array a, int64_t index)
{
    double value = 0;
    OK(weft_copy(ctx, weft_index(a, 0, index), weft_host(&value, WEFT_F64, WEFT_SCALAR)));
    return value;
}

static void scans_to(weft_scan_options options, const int32_t *expected)
{
    int32_t values[] = {3, 1, 7, 0, 4, 1, 6, 3};
    weft_array a = weft_host(values, WEFT_I32, WEFT_SHAPE(8));
    OK(weft_scan(ctx, a, -1, a, &options));
    for (int i = 0; i < COUNT(values); i++)
        ck_assert_int_eq(values[i], expected[i]);
}

TEST(known_values)
{
    /* A cast to U8 would lose both. */
    weft_array flags = weft_host((float[]){0, 0, 0, 256, 0, 0, 0.5F, 0}, WEFT_F32, WEFT_SHAPE(8));
    scans_to((weft_scan_options){.exclusive = 1}, (int32_t[]){0, 3, 4, 11, 11, 15, 16, 22});
    scans_to((weft_scan_options){.reverse = 1}, (int32_t[]){25, 22, 21, 14, 14, 10, 9, 3});
    scans_to((weft_scan_options){.segments = &flags}, (int32_t[]){3, 4, 11, 0, 4, 5, 6, 9});
    scans_to((weft_scan_options){.reverse = 1, .segments = &flags},
             (int32_t[]){11, 8, 7, 5, 5, 1, 9, 3});
    scans_to((weft_scan_options){.op = WEFT_OP_MAX, .exclusive = 1},
             (int32_t[]){INT32_MIN, 3, 3, 7, 7, 7, 7, 7});
}

TEST_EACH(small_terms_are_not_lost, on_cpu() ? 1 : 2)
{
    enum { N = 1 << 25 };
    prefer(_i ? "scan:multi-pass" : NULL);
    weft_array ones = new_array(WEFT_F32, WEFT_SHAPE(N), weft_real(1));
    weft_array sums = new_array(WEFT_F32, WEFT_SHAPE(1), weft_real(0));
    OK(weft_reduce(ctx, ones, sums, NULL));
    ck_assert(element(sums, 0) == 33554432);
    OK(weft_scan(ctx, ones, 0, ones, NULL));
    ck_assert(preferred_served());
    ck_assert(element(ones, -1) == 33554432);
}

TEST_EACH(a_second_shorter_scan_sees_nothing_of_the_first, on_cpu() ? 1 : 2)
{
    prefer(_i ? "scan:multi-pass" : NULL);
    weft_array a = new_array(WEFT_I32, WEFT_SHAPE(200000), weft_int(5));
    OK(weft_scan(ctx, a, 0, a, NULL));
    weft_array b = new_array(WEFT_I32, WEFT_SHAPE(70001), weft_int(1));
    OK(weft_scan(ctx, b, 0, b, NULL));
    ck_assert(preferred_served());
    ck_assert(element(a, -1) == 1000000 && element(b, -1) == 70001 && element(b, 30000) == 30001);
}

TEST(repeatable_sums_give_the_same_bits_with_any_threads)
{
    sample *in = sample_new(t, WEFT_F32, WEFT_SHAPE(600001), LAYOUT_PACKED);
    sample *out = sample_new(t, WEFT_F32, WEFT_SHAPE(600002), LAYOUT_PACKED);
    OK(weft_set(ctx, WEFT_REPEATABLE, 1));
    const number *first = NULL;
    for (int threads = 3; threads >= 0; threads--) {
        OK(weft_set(ctx, WEFT_THREADS, threads));
        OK(weft_scan(ctx, in->array, 0, weft_slice(out->array, 0, 0, -1, 1), NULL));
        ck_assert_ptr_null(strstr(weft_last_providers(ctx), "look-back"));
        OK(weft_reduce(ctx, in->array, weft_index(out->array, 0, -1), NULL));
        first = first ? first : sample_read(t, out);
        expect_values(t, out, first, 0);
    }
    OK(weft_set(ctx, WEFT_REPEATABLE, 0));
}

TEST(a_nan_wins_and_ties_go_to_the_first)
{
    float values[] = {2, 5, 5, -1, NAN, 9, NAN};
    weft_array all = weft_host(values, WEFT_F32, WEFT_SHAPE(7));
    float result = 0;
    weft_array out = weft_host(&result, WEFT_F32, WEFT_SCALAR);
    for (int op = WEFT_OP_MIN; op <= WEFT_OP_ARGMAX; op++) {
        weft_reduce_options options = {.op = op};
        OK(weft_reduce(ctx, all, out, &options));
        ck_assert(op <= WEFT_OP_MAX ? isnan(result) : result == 4);
        OK(weft_reduce(ctx, weft_slice(all, 0, 0, 4, 1), out, &options));
        ck_assert(result == ((float[]){-1, 5, 3, 1})[op - WEFT_OP_MIN]);
    }
}

TEST_EACH(a_nan_wins_across_tiles_and_threads, 2)
{
    enum { N = 300007, PLACE = 100001 };
    weft_array a = new_array(WEFT_F32, WEFT_SHAPE(N), weft_real(2));
    weft_array extreme = new_array(WEFT_F32, WEFT_SHAPE(1), weft_real(0));
    OK(weft_copy(ctx, weft_real(NAN), weft_index(a, 0, PLACE)));
    OK(weft_reduce(ctx, a, extreme, &(weft_reduce_options){.op = WEFT_OP_MIN + _i}));
    OK(weft_scan(ctx, a, 0, a, &(weft_scan_options){.op = WEFT_OP_MIN + _i}));
    ck_assert(isnan(element(extreme, 0)) && element(a, PLACE - 1) == 2);
    ck_assert(isnan(element(a, PLACE)) && isnan(element(a, -1)));
}

TEST(empty_arrays)
{
    sample *none = sample_new(t, WEFT_F32, WEFT_SHAPE(2, 0), LAYOUT_PACKED);
    sample *out = sample_new(t, WEFT_F32, WEFT_SHAPE(2, 1), LAYOUT_PACKED);
    weft_reduce_options options = {.op = WEFT_OP_MAX, .count = 1, .axes = {-1}};
    OK(weft_scan(ctx, none->array, 1, none->array, NULL));
    REFUSED(weft_reduce(ctx, none->array, out->array, &options), "no minimum or maximum");
    expect_unchanged(t, out);
    options.op = WEFT_OP_PRODUCT;
    OK(weft_reduce(ctx, none->array, out->array, &options));
    expect_values(t, out, (number[]){1, 1}, 0);
}

TEST(bad_input_leaves_the_output_alone)
{
    sample *s = sample_new(t, WEFT_F32, WEFT_SHAPE(4, 6), LAYOUT_PACKED);
    weft_array a = s->array;
    weft_array z = sample_new(t, WEFT_C64, WEFT_SHAPE(4, 6), LAYOUT_PACKED)->array;
    weft_array column = weft_index(a, 1, 0);
    REFUSED(weft_scan(ctx, weft_transpose(a), 0, a, NULL), "in is 6x4 and out is 4x6");
    REFUSED(weft_scan(ctx, a, -3, a, NULL), "axis -3 is out of range");
    REFUSED(weft_scan(ctx, z, 0, a, NULL), "complex to real");
    REFUSED(weft_scan(ctx, a, 0, a, &(weft_scan_options){.op = WEFT_OP_ANY}), "options->op");
    REFUSED(weft_scan(ctx, a, 0, a, &(weft_scan_options){.reserved[7] = 1}), "must be zero");
    REFUSED(weft_scan(ctx, a, 0, a, &(weft_scan_options){.segments = &column}), "segments is 4");
    REFUSED(weft_reduce(ctx, a, column, NULL), "must be a scalar or 1x1");
    REFUSED(weft_reduce(ctx, a, column, &(weft_reduce_options){.count = 2, .axes = {1, -1}}),
            "repeated");
    REFUSED(weft_reduce(ctx, a, column, &(weft_reduce_options){.op = 99}), "no weft_operator");
    expect_unchanged(t, s);
}

static bool device_holds(int64_t bytes)
{
    if (t->device.max_buffer_bytes < bytes || t->device.memory_bytes < 2 * bytes)
        case_skip(t, "the device is too small");
    return !t->skipped_for;
}

TEST(threads_do_not_change_the_rounding)
{
    enum { LENGTH = 1000003 };
    weft_array in = new_array(WEFT_F32, WEFT_SHAPE(LENGTH), weft_int(0));
    weft_array heads = new_array(WEFT_U8, WEFT_SHAPE(LENGTH), weft_int(0));
    OK(weft_random(ctx, 1, in, NULL));
    OK(weft_copy(ctx, weft_int(1), weft_slice(heads, 0, 5, WEFT_END, 400000)));
    const int threads[] = {1, 5};
    void *results[2];
    OK(weft_set(ctx, WEFT_REPEATABLE, 1));
    for (int i = 0; i < 2; i++) {
        results[i] = case_memory(t, LENGTH * sizeof(float));
        OK(weft_set(ctx, WEFT_THREADS, threads[i]));
        OK(weft_scan(ctx, in, 0, weft_host(results[i], WEFT_F32, WEFT_SHAPE(LENGTH)),
                     &(weft_scan_options){.segments = &heads}));
    }
    OK(weft_set(ctx, WEFT_THREADS, 0));
    OK(weft_set(ctx, WEFT_REPEATABLE, 0));
    ck_assert(memcmp(results[0], results[1], LENGTH * sizeof(float)) == 0);
}

TEST(more_than_2_to_the_31_elements)
{
    const int64_t length = (INT64_C(1) << 31) + 1000;
    if (!device_holds(length))
        return;
    weft_array a = new_array(WEFT_U8, WEFT_SHAPE(length), weft_int(1));
    weft_array result = new_array(WEFT_I64, WEFT_SHAPE(1), weft_int(0));
    OK(weft_copy(ctx, weft_int(3), weft_index(a, 0, -2)));
    OK(weft_reduce(ctx, a, result, NULL));
    ck_assert(element(result, 0) == (double)(length + 2));
    OK(weft_scan(ctx, a, 0, a, NULL));
    ck_assert(element(a, 0) == 1 && element(a, (INT64_C(1) << 31) + 9) == 10);
    ck_assert(element(a, -1) == (double)((length + 2) % 256));
}

TEST(offsets_past_2_to_the_32_bytes)
{
    const int64_t row = (INT64_C(1) << 30) + 8;
    if (!device_holds(4 * (row + 100)))
        return;
    weft_array a;
    OK(weft_alloc(ctx, WEFT_I32, WEFT_SHAPE(row + 100), &a));
    case_owns(t, a);
    weft_array ends = weft_reshape(weft_slice(a, 0, 0, WEFT_END, row), WEFT_SHAPE(2, 1));
    ends.shape[1] = 100;
    ends.strides[1] = 1;
    OK(weft_copy(ctx, weft_host((int32_t[]){1, 2}, WEFT_I32, WEFT_SHAPE(2, 1)), ends));
    OK(weft_scan(ctx, ends, 1, ends, NULL));
    OK(weft_reduce(ctx, ends, weft_index(a, 0, row - 1), NULL));
    ck_assert(element(a, 99) == 100 && element(a, -1) == 200 && element(a, row - 1) == 3 * 5050);
}

/* Every other axis of the flags runs backwards, so that none of the 16 merge. */
TEST(flags_of_the_highest_rank)
{
    weft_shape shape = {.rank = WEFT_MAX_RANK};
    for (int axis = 0; axis < WEFT_MAX_RANK; axis++)
        shape.dims[axis] = 2;
    sample *s = sample_new(t, WEFT_I32, shape, LAYOUT_PACKED);
    int32_t *values = case_memory(t, s->count * (int64_t)sizeof *values);
    number *expected = case_memory(t, s->count * (int64_t)sizeof *expected);
    for (int i = 0; i < s->count; i++) {
        values[i ^ 0x5555] = i % 3 ? 0 : 256;
        expected[i] = i % 2 && i % 3 ? 2 : 1;
    }
    weft_array flags = weft_host(values, WEFT_I32, shape);
    for (int axis = 1; axis < WEFT_MAX_RANK; axis += 2)
        flags = weft_slice(flags, axis, -1, WEFT_END, -1);
    OK(weft_scan(ctx, weft_broadcast(weft_int(1), shape), -1, s->array,
                 &(weft_scan_options){.segments = &flags}));
    expect_values(t, s, expected, 0);
}
