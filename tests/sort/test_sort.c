/* Sorting: known values, faults and bad input. `weft check` has the random cases. */
#include <math.h>
#include <stdlib.h>

#include "tests/vectors.h"

static int64_t element(weft_array a, int64_t index)
{
    int64_t value = 0;
    OK(weft_copy(ctx, weft_index(a, 0, index), weft_host(&value, WEFT_I64, WEFT_SCALAR)));
    return value;
}

/* Each special value keeps its bits, in a short row and, repeated, in a long one. */
TEST_EACH(floats_are_ordered_stably, on_cpu() ? 6 : 8)
{
    enum { KINDS = 8 };
    const float kinds[KINDS] = {0.0F, -NAN, -1, -0.0F, INFINITY, NAN, -INFINITY, -1e-45F};
    const int ranks[KINDS] = {3, 5, 1, 3, 4, 5, 0, 2};
    int64_t size = _i / 2 ? 4000 * KINDS : KINDS;
    int descending = _i % 2;
    prefer(_i < 4 ? NULL : _i < 6 ? "sort:merge" : "sort:multi-pass");
    float *in = case_memory(t, 4 * (size_t)size);
    uint32_t *out = case_memory(t, 4 * (size_t)size);
    int64_t *order = case_memory(t, 8 * (size_t)size);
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

TEST(outputs_may_be_other_inputs)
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

TEST(scratch_is_one_copy)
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

TEST(a_merge_of_disorder_stays_in_bounds)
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

TEST_IF(constants_keep_their_value, on_cpu())
{
    uint32_t sorted[] = {0, 7, UINT32_MAX};
    int32_t place[1];
    weft_array keys = weft_host(sorted, WEFT_U32, WEFT_SHAPE(3));
    OK(weft_search(ctx, keys, weft_int(-1), I32(place), NULL));
    SAME(place, 0);
    OK(weft_search(ctx, keys, weft_int(INT64_C(1) << 32), I32(place), NULL));
    SAME(place, 3);
}

TEST_IF(wide_integers_are_not_rounded, on_cpu())
{
    const int64_t big = INT64_C(1) << 60;
    int64_t keys[] = {big + 3, big + 1, big + 2};
    uint64_t sorted[3];
    int32_t order[3];
    float rounded_keys[3];
    weft_array in = weft_host(keys, WEFT_I64, WEFT_SHAPE(3));
    weft_array out = weft_host(sorted, WEFT_U64, WEFT_SHAPE(3));
    weft_array indices = I32(order);
    OK(weft_sort(ctx, in, 0, F32(rounded_keys), &(weft_sort_options){.indices = &indices}));
    SAME(order, 1, 2, 0);
    OK(weft_sort(ctx, in, 0, out, NULL));
    ck_assert(sorted[0] - big == 1 && sorted[1] - big == 2 && sorted[2] - big == 3);
    memset(sorted, 0, sizeof sorted);
    OK(weft_merge(ctx, weft_slice(in, 0, 0, 1, 1), weft_slice(in, 0, 1, 3, 1), 0, out, NULL));
    ck_assert(sorted[0] - big == 1 && sorted[1] - big == 2 && sorted[2] - big == 3);
}

TEST(empty_arrays)
{
    int32_t some[2] = {7, 7};
    weft_array none = weft_slice(I32(some), 0, 0, 0, 1);
    OK(weft_sort(ctx, none, 0, none, NULL));
    OK(weft_sort_by_key(ctx, none, none, 0, none, none, NULL));
    OK(weft_merge(ctx, none, I32(some), 0, I32(some), NULL));
    SAME(some, 7, 7);
    OK(weft_search(ctx, none, weft_int(1), I32(some), NULL));
    SAME(some, 0, 0);
}

TEST(bad_input)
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
    expect_unchanged(t, s);
}

/* It is slow on PoCL and under sanitizers, so there it runs only if $WEFT_TEST_LARGE is set. */
TEST_IF(more_than_2_to_the_31,
        (!is_slow() && !getenv("WEFT_SANITIZED")) || getenv("WEFT_TEST_LARGE"))
{
    const int64_t size = (INT64_C(1) << 31) + 1000;
    if (t->device.max_buffer_bytes < size || t->device.memory_bytes < 3 * size) {
        case_skip(t, "the device is too small");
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
