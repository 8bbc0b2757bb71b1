/* The primitives: known values, faults and bad input. `weft check` has the random cases. */
#include "tests/vectors.h"

TEST_IF(constants_keep_their_value, on_cpu())
{
    int32_t runs[3], lengths[3], count[1];
    OK(weft_reduce_by_key(ctx, I32(((int32_t[]){5, 5, 2, 5, 5, 5})), weft_int(1), I32(runs),
                          I32(lengths), I32(count), NULL));
    SAME(runs, 5, 2, 5);
    SAME(lengths, 2, 1, 3);
}

TEST(empty_arrays)
{
    int32_t some[2] = {7, 7}, count[1] = {9};
    weft_array none = weft_slice(I32(some), 0, 0, 0, 1);
    OK(weft_split(ctx, none, none, 0, none, NULL));
    OK(weft_distribute(ctx, none, 0, none, NULL));
    OK(weft_enumerate(ctx, none, 0, none, NULL));
    OK(weft_summed_area(ctx, none, none, NULL));
    OK(weft_unique(ctx, none, I32(some), I32(count), NULL));
    SAME(count, 0);
    OK(weft_compact(ctx, I32(some), I32(some), none, I32(count), NULL));
    SAME(count, 2);
    SAME(some, 7, 7);
    OK(weft_histogram(ctx, none, I32(some), I32(count), NULL));
    SAME(count, 0);
}

TEST(edges_must_not_decrease)
{
    float in[] = {1, 2}, edges[] = {0, 3, 2, 4};
    int32_t counts[3];
    REFUSED(weft_histogram(ctx, F32(in), F32(edges), I32(counts), NULL), "at edge 2");
    edges[2] = 3;
    OK(weft_histogram(ctx, F32(in), F32(edges), I32(counts), NULL));
    SAME(counts, 2, 0, 0);
}

TEST(bad_input)
{
    sample *s = sample_new(t, WEFT_I32, WEFT_SHAPE(300), LAYOUT_PACKED);
    weft_array out = s->array;
    weft_array in = new_array(WEFT_I32, WEFT_SHAPE(300), weft_int(0));
    weft_array other = new_array(WEFT_I32, WEFT_SHAPE(300), weft_int(0));
    weft_array floats = weft_reinterpret(other, WEFT_F32);
    weft_array pairs = weft_reinterpret(in, WEFT_C64);
    weft_array matrix = weft_reshape(in, WEFT_SHAPE(3, 100));
    weft_array two = weft_slice(in, 0, 0, 2, 1);
    weft_array count = weft_index(other, 0, 0);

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
    expect_unchanged(t, s);
}
