/* Sorting, the primitives and moves by index: known values, faults and bad input. `weft check` has
 * the random trials. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/harness.h"

#define I32(values) weft_host(values, WEFT_I32, WEFT_SHAPE(COUNT(values)))
#define F32(values) weft_host(values, WEFT_F32, WEFT_SHAPE(COUNT(values)))
#define SAME(values, ...)                                                                          \
    ck_assert(memcmp(values, ((int32_t[COUNT(values)]){__VA_ARGS__}), sizeof(values)) == 0)

static weft_array new_array(weft_dtype dtype, weft_shape shape, weft_array filling)
{
    weft_array a;
    OK(weft_alloc(ctx, dtype, shape, &a));
    trial_owns(t, a);
    OK(weft_copy(ctx, filling, a));
    return a;
}

static int64_t element(weft_array a, int64_t index)
{
    int64_t value = 0;
    OK(weft_copy(ctx, weft_index(a, 0, index), weft_host(&value, WEFT_I64, WEFT_SCALAR)));
    return value;
}

/* Each special value keeps its bits, in a short row and, repeated, in a long one. */
START_TEST(floats_are_ordered_stably)
{
    enum { KINDS = 8 };
    const float kinds[KINDS] = {0.0F, -NAN, -1, -0.0F, INFINITY, NAN, -INFINITY, -1e-45F};
    const int ranks[KINDS] = {3, 5, 1, 3, 4, 5, 0, 2};
    int64_t size = _i / 2 ? 4000 * KINDS : KINDS;
    int descending = _i % 2;
    prefer(_i < 4 ? NULL : _i < 6 ? "sort:merge" : "sort:multi-pass");
    float *in = trial_memory(t, 4 * (size_t)size);
    uint32_t *out = trial_memory(t, 4 * (size_t)size);
    int64_t *order = trial_memory(t, 8 * (size_t)size);
    for (int64_t i = 0; i < size; i++)
        in[i] = kinds[i % KINDS];
    weft_array indices = weft_host(order, WEFT_I64, WEFT_SHAPE(size));
    OK(weft_sort(ctx, weft_host(in, WEFT_F32, WEFT_SHAPE(size)), 0,
                 weft_host(out, WEFT_F32, WEFT_SHAPE(size)),
                 &(weft_sort_options){descending, .indices = &indices}));
    ck_assert(preferred_served());
    int64_t right = 0;
    for (int64_t rank = 0, at = 0; rank <= 5; rank++)
        for (int64_t i = 0; i < size; i++)
            if (ranks[i % KINDS] == (descending ? 5 - rank : rank)) {
                uint32_t bits;
                memcpy(&bits, &in[i], sizeof bits);
                right += order[at] == i && out[at] == bits;
                at++;
            }
    ck_assert_int_eq(right, size);
}
END_TEST

START_TEST(outputs_may_be_other_inputs)
{
    weft_array a = new_array(WEFT_I32, WEFT_SHAPE(4), I32(((int32_t[]){3, 1, 2, 0})));
    weft_array b = new_array(WEFT_I32, WEFT_SHAPE(4), I32(((int32_t[]){10, 11, 12, 13})));
    int32_t got[4];
    OK(weft_sort_by_key(ctx, a, b, 0, b, a, NULL));
    OK(weft_copy(ctx, a, I32(got)));
    SAME(got, 13, 11, 12, 10);
    OK(weft_sort(ctx, a, 0, weft_slice(b, 0, -1, WEFT_END, -1),
                 &(weft_sort_options){.indices = &a}));
    OK(weft_copy(ctx, a, I32(got)));
    SAME(got, 3, 1, 2, 0);
    OK(weft_gather(ctx, b, a, 0, b, NULL));
    OK(weft_copy(ctx, b, I32(got)));
    SAME(got, 10, 12, 11, 13);
    OK(weft_merge(ctx, weft_slice(b, 0, 0, 2, 1), weft_slice(b, 0, 2, 4, 1), 0, b, NULL));
    OK(weft_scatter(ctx, b, a, 0, a, NULL));
    OK(weft_copy(ctx, a, I32(got)));
    SAME(got, 13, 11, 12, 10);
}
END_TEST

START_TEST(scratch_is_one_copy)
{
    enum { SIZE = 1 << 19 };
    weft_array a = new_array(WEFT_U32, WEFT_SHAPE(SIZE), weft_int(0));
    weft_array b = new_array(WEFT_U32, WEFT_SHAPE(SIZE), weft_int(0));
    weft_array columns = weft_reshape(a, WEFT_SHAPE(-1, 2));
    const weft_array cases[][2] = {
        {a, b}, {a, a}, {weft_slice(a, 0, -1, WEFT_END, -1), b}, {columns, columns}};
    for (int i = 0; i < COUNT(cases); i++) {
        OK(weft_sort(ctx, cases[i][0], 0, cases[i][1], NULL));
        ck_assert_int_le(counter(WEFT_SCRATCH_PEAK), 4 * SIZE * 5 / 4);
    }
}
END_TEST

START_TEST(a_merge_of_disorder_stays_in_bounds)
{
    sample *a = sample_new(t, WEFT_U32, WEFT_SHAPE(5000), LAYOUT_PACKED);
    sample *out = sample_new(t, WEFT_U32, WEFT_SHAPE(10000), LAYOUT_PACKED);
    OK(weft_merge(ctx, a->array, weft_slice(a->array, 0, -1, WEFT_END, -1), 0, out->array, NULL));
    const number *values = sample_read(t, out);
    for (int64_t i = 0; i < out->count; i += 7) {
        int64_t j = 0;
        while (j < a->count && a->values[j] != values[i])
            j++;
        ck_assert_int_lt(j, a->count);
    }
}
END_TEST

START_TEST(constants_keep_their_value)
{
    uint32_t sorted[] = {0, 7, UINT32_MAX};
    int32_t place[1];
    weft_array keys = weft_host(sorted, WEFT_U32, WEFT_SHAPE(3));
    OK(weft_search(ctx, keys, weft_int(-1), I32(place), NULL));
    SAME(place, 0);
    OK(weft_search(ctx, keys, weft_int(INT64_C(1) << 32), I32(place), NULL));
    SAME(place, 3);

    int32_t runs[3], lengths[3], count[1];
    OK(weft_reduce_by_key(ctx, I32(((int32_t[]){5, 5, 2, 5, 5, 5})), weft_int(1), I32(runs),
                          I32(lengths), I32(count), NULL));
    SAME(runs, 5, 2, 5);
    SAME(lengths, 2, 1, 3);
}
END_TEST

START_TEST(wide_integers_are_not_rounded)
{
    const int64_t big = INT64_C(1) << 60;
    int64_t keys[] = {big + 3, big + 1, big + 2};
    uint64_t sorted[3];
    int32_t order[3], info[1];
    float rounded_keys[3];
    weft_array in = weft_host(keys, WEFT_I64, WEFT_SHAPE(3));
    weft_array out = weft_host(sorted, WEFT_U64, WEFT_SHAPE(3));
    weft_array indices = I32(order), flag = I32(info);
    OK(weft_sort(ctx, in, 0, F32(rounded_keys), &(weft_sort_options){.indices = &indices}));
    SAME(order, 1, 2, 0);
    OK(weft_sort(ctx, in, 0, out, NULL));
    ck_assert(sorted[0] - big == 1 && sorted[1] - big == 2 && sorted[2] - big == 3);
    memset(sorted, 0, sizeof sorted);
    OK(weft_merge(ctx, weft_slice(in, 0, 0, 1, 1), weft_slice(in, 0, 1, 3, 1), 0, out, NULL));
    ck_assert(sorted[0] - big == 1 && sorted[1] - big == 2 && sorted[2] - big == 3);

    keys[1] = 7;
    OK(weft_scatter_add(ctx, weft_real(0.5), I32(((int32_t[]){1, 3, -2})), 0, in,
                        &(weft_scatter_options){.info = &flag}));
    ck_assert(keys[0] == big + 3 && keys[1] == 8 && keys[2] == big + 2 && info[0] == 1);
}
END_TEST

START_TEST(empty_arrays)
{
    int32_t some[2] = {7, 7}, count[1] = {9};
    weft_array none = weft_slice(I32(some), 0, 0, 0, 1);
    OK(weft_sort(ctx, none, 0, none, NULL));
    OK(weft_sort_by_key(ctx, none, none, 0, none, none, NULL));
    OK(weft_split(ctx, none, none, 0, none, NULL));
    OK(weft_distribute(ctx, none, 0, none, NULL));
    OK(weft_enumerate(ctx, none, 0, none, NULL));
    OK(weft_summed_area(ctx, none, none, NULL));
    OK(weft_gather(ctx, none, none, 0, none, NULL));
    OK(weft_scatter_add(ctx, none, none, 0, I32(some), NULL));
    OK(weft_linspace(ctx, weft_int(0), weft_int(1), none, NULL));
    OK(weft_random(ctx, 1, none, NULL));
    OK(weft_unique(ctx, none, I32(some), I32(count), NULL));
    SAME(count, 0);
    OK(weft_compact(ctx, I32(some), I32(some), none, I32(count), NULL));
    SAME(count, 2);
    OK(weft_merge(ctx, none, I32(some), 0, I32(some), NULL));
    SAME(some, 7, 7);
    OK(weft_search(ctx, none, weft_int(1), I32(some), NULL));
    SAME(some, 0, 0);
    OK(weft_histogram(ctx, none, I32(some), I32(count), NULL));
    SAME(count, 0);
}
END_TEST

START_TEST(a_bad_index_is_reported_once)
{
    int32_t table[] = {10, 20, 30}, out[4], info[1] = {5};
    int32_t indices[] = {-3, 2, 3, 0};
    REFUSED(weft_gather(ctx, I32(table), I32(indices), 0, I32(out), NULL),
            "index 3, given to weft_gather, is out of range for an axis of 3");
    SAME(out, 10, 30, 0, 10);
    OK(weft_sync(ctx));

    /* On the device it comes with the next wait, and the neighbours of the view stay. */
    weft_array whole = new_array(WEFT_I32, WEFT_SHAPE(5), weft_int(0));
    weft_array inner = weft_slice(whole, 0, 1, 4, 1);
    const int32_t strays[] = {-4, 3, INT32_MIN, INT32_MAX};
    for (int i = 0; i < COUNT(strays); i++) {
        indices[2] = strays[i];
        OK((i % 2 ? weft_scatter_add : weft_scatter)(ctx, I32(out), I32(indices), 0, inner, NULL));
        REFUSED(weft_sync(ctx), "is out of range for an axis of 3");
        OK(weft_sync(ctx));
    }
    int32_t after[5];
    OK(weft_copy(ctx, whole, I32(after)));
    SAME(after, 0, 30, 0, 60, 0);

    weft_array flag = I32(info);
    indices[2] = 1;
    OK(weft_gather(ctx, I32(table), I32(indices), 0, I32(out),
                   &(weft_gather_options){.info = &flag}));
    SAME(info, 0);
    uint64_t vast[] = {0, 1, 2, UINT64_MAX};
    OK(weft_gather(ctx, I32(table), weft_host(vast, WEFT_U64, WEFT_SHAPE(4)), 0, I32(out),
                   &(weft_gather_options){.info = &flag}));
    SAME(info, 1);
}
END_TEST

START_TEST(edges_must_not_decrease)
{
    float in[] = {1, 2}, edges[] = {0, 3, 2, 4};
    int32_t counts[3];
    REFUSED(weft_histogram(ctx, F32(in), F32(edges), I32(counts), NULL), "at edge 2");
    edges[2] = 3;
    OK(weft_histogram(ctx, F32(in), F32(edges), I32(counts), NULL));
    SAME(counts, 2, 0, 0);
}
END_TEST

START_TEST(bad_input)
{
    sample *s = sample_new(t, WEFT_I32, WEFT_SHAPE(300), LAYOUT_PACKED);
    weft_array out = s->array;
    weft_array in = new_array(WEFT_I32, WEFT_SHAPE(300), weft_int(0));
    weft_array other = new_array(WEFT_I32, WEFT_SHAPE(300), weft_int(0));
    weft_array floats = weft_reinterpret(other, WEFT_F32);
    weft_array pairs = weft_reinterpret(in, WEFT_C64);
    weft_array bytes = weft_slice(weft_reinterpret(other, WEFT_U8), 0, 0, 300, 1);
    weft_array matrix = weft_reshape(in, WEFT_SHAPE(3, 100));
    weft_array two = weft_slice(in, 0, 0, 2, 1);
    weft_array count = weft_index(other, 0, 0);

    REFUSED(weft_sort(ctx, pairs, 0, pairs, NULL), "in is c64: it must have a real dtype");
    REFUSED(weft_sort(ctx, in, 1, out, NULL), "axis 1 is out of range");
    REFUSED(weft_sort(ctx, two, 0, out, NULL), "in is 2 and out is 300");
    REFUSED(weft_sort(ctx, in, 0, out, &(weft_sort_options){.reserved[7] = 1}), "reserved");
    REFUSED(weft_sort(ctx, in, 0, out, &(weft_sort_options){.indices = &bytes}), "holds 299");
    REFUSED(weft_sort(ctx, in, 0, out, &(weft_sort_options){.indices = &floats}), "integer");
    REFUSED(weft_sort(ctx, in, 0, out, &(weft_sort_options){.indices = &out}), "overlap");
    REFUSED(weft_sort_by_key(ctx, in, two, 0, out, other, NULL), "values is 2");
    REFUSED(weft_sort_by_key(ctx, in, in, 0, out, out, NULL), "keys_out and values_out overlap");
    REFUSED(weft_merge(ctx, in, two, 0, out, NULL), "as long as both");
    REFUSED(weft_kth(ctx, in, 0, 300, weft_index(out, 0, 0), NULL), "k is 300");
    REFUSED(weft_kth(ctx, in, 0, 0, out, NULL), "out is 300");
    REFUSED(weft_search(ctx, matrix, in, out, NULL), "sorted");
    REFUSED(weft_search(ctx, in, in, bytes, NULL), "holds 300");

    REFUSED(weft_enumerate(ctx, in, 0, floats, NULL), "integer");
    REFUSED(weft_distribute(ctx, in, 0, out, &(weft_segment_options){.segments = &two}),
            "segments");
    REFUSED(weft_split(ctx, in, two, 0, out, NULL), "flags is 2");
    REFUSED(weft_compact(ctx, in, in, matrix, count, NULL), "must be a vector");
    REFUSED(weft_compact(ctx, in, in, out, two, NULL), "must have one element");
    REFUSED(weft_partition(ctx, in, in, out, weft_index(out, 0, 5), NULL), "overlap");
    REFUSED(weft_unique(ctx, pairs, out, count, NULL), "complex to real");
    REFUSED(weft_reduce_by_key(ctx, in, in, out, in, count,
                               &(weft_reduce_by_key_options){.op = WEFT_OP_ANY}),
            "options->op");
    REFUSED(weft_summed_area(ctx, in, out, &(weft_summed_area_options){.count = 1, .axes = {1}}),
            "out of range");
    REFUSED(weft_histogram(ctx, in, in, out, NULL), "one more edge");

    REFUSED(weft_gather(ctx, in, floats, 0, out, NULL), "indices is f32");
    REFUSED(weft_gather(ctx, matrix, in, 0, out, NULL), "ranks must be equal");
    REFUSED(weft_gather(ctx, weft_slice(in, 0, 0, 0, 1), in, 0, out, NULL), "every index");
    REFUSED(weft_scatter(ctx, two, in, 0, out, NULL), "in is 2");
    REFUSED(weft_scatter_add(ctx, weft_complex(0, 1), in, 0, out, NULL), "complex to real");
    REFUSED(weft_arange(ctx, two, weft_int(1), out, NULL), "start is 2");
    REFUSED(weft_linspace(ctx, weft_int(0), weft_complex(0, 1), out, NULL), "real dtype");
    REFUSED(
        weft_random(ctx, 0, out, &(weft_random_options){.distribution = WEFT_DISTRIBUTION_NORMAL}),
        "float");
    REFUSED(weft_random(ctx, 0, out, &(weft_random_options){.offset = -1}), "offset");
    expect_unchanged(t, s);
}
END_TEST

/* It is slow on PoCL and under sanitizers, so there it runs only if $WEFT_TEST_LARGE is set. */
START_TEST(more_than_2_to_the_31)
{
    const int64_t size = (INT64_C(1) << 31) + 1000;
    if (t->device.max_buffer_bytes < size || t->device.memory_bytes < 3 * size) {
        trial_skip(t, "the device is too small");
        return;
    }
    weft_array a = new_array(WEFT_U8, WEFT_SHAPE(size), weft_int(7));
    weft_array b = new_array(WEFT_U8, WEFT_SHAPE(size), weft_int(0));
    int64_t places[] = {0, size - 2, -1}, found[3];
    weft_array at = weft_host(places, WEFT_I64, WEFT_SHAPE(3));
    weft_array results = weft_host(found, WEFT_I64, WEFT_SHAPE(3));
    weft_array count = weft_index(results, 0, 0);
    uint8_t marks[] = {9, 0, 8}, got[3];
    weft_array few = weft_host(got, WEFT_U8, WEFT_SHAPE(3));
    OK(weft_scatter(ctx, weft_host(marks, WEFT_U8, WEFT_SHAPE(3)), at, 0, a, NULL));
    OK(weft_gather(ctx, a, at, 0, few, NULL));
    ck_assert(memcmp(got, marks, 3) == 0);

    OK(weft_kth(ctx, a, 0, -2, weft_index(few, 0, 0), &(weft_sort_options){.indices = &count}));
    ck_assert(got[0] == 8 && found[0] == size - 1);
    OK(weft_compact(ctx, a, a, b, count, NULL));
    ck_assert(found[0] == size - 1 && element(b, 0) == 9 && element(b, -2) == 8);
    OK(weft_sort(ctx, a, 0, b, NULL));
    ck_assert(element(b, 0) == 0 && element(b, 1) == 7 && element(b, -3) == 7);
    ck_assert(element(b, -2) == 8 && element(b, -1) == 9);
    OK(weft_search(ctx, b, weft_host(marks, WEFT_U8, WEFT_SHAPE(3)), results, NULL));
    ck_assert(found[0] == size - 1 && found[1] == 0 && found[2] == size - 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, floats_are_ordered_stably, 0, on_cpu() ? 6 : 8);
    tcase_add_test(tests, outputs_may_be_other_inputs);
    tcase_add_test(tests, scratch_is_one_copy);
    tcase_add_test(tests, a_merge_of_disorder_stays_in_bounds);
    tcase_add_test(tests, empty_arrays);
    tcase_add_test(tests, a_bad_index_is_reported_once);
    tcase_add_test(tests, edges_must_not_decrease);
    tcase_add_test(tests, bad_input);
    if (on_cpu()) { /* these test what both backends share */
        tcase_add_test(tests, constants_keep_their_value);
        tcase_add_test(tests, wide_integers_are_not_rounded);
    }
    bool fast = on_cpu() || t->device.is_gpu;
    if ((fast && !getenv("WEFT_SANITIZED")) || getenv("WEFT_TEST_LARGE"))
        tcase_add_test(tests, more_than_2_to_the_31);
}
