/* Moves by index, and fills: known values, faults and bad input. `weft check` has the random cases.
 */
#include "tests/vectors.h"

TEST_IF(wide_integers_are_not_rounded, on_cpu())
{
    const int64_t big = INT64_C(1) << 60;
    int64_t keys[] = {big + 3, 7, big + 2};
    int32_t info[1];
    weft_array in = weft_host(keys, WEFT_I64, WEFT_SHAPE(3));
    weft_array flag = I32(info);
    OK(weft_scatter_add(ctx, weft_real(0.5), I32(((int32_t[]){1, 3, -2})), 0, in,
                        &(weft_scatter_options){.info = &flag}));
    ck_assert(keys[0] == big + 3 && keys[1] == 8 && keys[2] == big + 2 && info[0] == 1);
}

TEST(empty_arrays)
{
    int32_t some[2] = {7, 7};
    weft_array none = weft_slice(I32(some), 0, 0, 0, 1);
    OK(weft_gather(ctx, none, none, 0, none, NULL));
    OK(weft_scatter_add(ctx, none, none, 0, I32(some), NULL));
    OK(weft_linspace(ctx, weft_int(0), weft_int(1), none, NULL));
    OK(weft_random(ctx, 1, none, NULL));
    SAME(some, 7, 7);
}

TEST(a_bad_index_is_reported_once)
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

TEST(bad_input)
{
    sample *s = sample_new(t, WEFT_I32, WEFT_SHAPE(300), LAYOUT_PACKED);
    weft_array out = s->array;
    weft_array in = new_array(WEFT_I32, WEFT_SHAPE(300), weft_int(0));
    weft_array other = new_array(WEFT_I32, WEFT_SHAPE(300), weft_int(0));
    weft_array floats = weft_reinterpret(other, WEFT_F32);
    weft_array matrix = weft_reshape(in, WEFT_SHAPE(3, 100));
    weft_array two = weft_slice(in, 0, 0, 2, 1);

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
