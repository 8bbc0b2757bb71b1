/* Test cases of weft_copy. */
#include <math.h>

#include "tools/check/families.h"

static void between_layouts(test_case *t, weft_dtype dtype, weft_shape shape, layout from,
                            layout to)
{
    if (!case_begin(t, "copy %s rank %d, %s to %s", weft_dtype_name(dtype), (int)shape.rank,
                    layout_name(from), layout_name(to)))
        return;
    sample *src = sample_new(t, dtype, shape, from);
    sample *dst = sample_new(t, dtype, shape, to);
    expect_ok(t, weft_copy(t->ctx, src->array, dst->array));
    expect_values(t, dst, src->values, 0);
    expect_unchanged(t, src);
    case_end(t);
}

static number expected_cast(number x, weft_dtype from, weft_dtype to)
{
    if (epsilon(to) > 0 || epsilon(from) == 0 || to == WEFT_BOOL)
        return rounded(to, x);
    bool has_sign = to == WEFT_I8 || to == WEFT_I16 || to == WEFT_I32 || to == WEFT_I64;
    long double end = ldexpl(1, 8 * (int)weft_dtype_size(to) - has_sign);
    return isnan(creall(x)) ? 0 : fminl(fmaxl(truncl(creall(x)), has_sign ? -end : 0), end - 1);
}

static void cast(test_case *t, weft_dtype from, weft_dtype to)
{
    static const long double edges[] = {
        0,        -1,    255,           256,    -2.75L,   2.75L,     65519,   65520,
        0x1p-25L, 2049,  2049.0000001L, 3e9L,   -3e9L,    5e9L,      0x1p31L, 0x1p63L - 1,
        -0x1p63L, 1e30L, -1e30L,        1e300L, INFINITY, -INFINITY, NAN};
    enum { INTEGER_EDGES = COUNT(edges) - 6 };
    if (!case_begin(t, "copy cast %s to %s", weft_dtype_name(from), weft_dtype_name(to)))
        return;
    sample *src = sample_new(t, from, WEFT_SHAPE(64), LAYOUT_PACKED);
    sample *dst = sample_new(t, to, WEFT_SHAPE(64), LAYOUT_PACKED);
    for (int i = 0; i < (epsilon(from) > 0 ? COUNT(edges) : INTEGER_EDGES); i++)
        src->values[i] = edges[i];
    sample_write(t, src);
    number *expected = case_numbers(t, src->count);
    for (int i = 0; i < src->count; i++)
        expected[i] = expected_cast(src->values[i], from, to);
    expect_ok(t, weft_copy(t->ctx, src->array, dst->array));
    expect_values(t, dst, expected, 0);
    case_end(t);
}

static void permutation(test_case *t, weft_dtype from, weft_dtype to, weft_shape shape,
                        weft_shape axes)
{
    int code = 0;
    for (int i = 0; i < axes.rank; i++)
        code = 10 * code + (int)axes.dims[i] + 1;
    if (!case_begin(t, "copy permutation %d, %s to %s", code, weft_dtype_name(from),
                    weft_dtype_name(to)))
        return;
    sample *src = sample_new(t, from, shape, LAYOUT_CONJUGATED);
    weft_array permuted = weft_permute(src->array, axes);
    sample *dst = sample_new(t, to, weft_shape_of(permuted), LAYOUT_PACKED);
    number *expected = case_numbers(t, src->count);
    for (int64_t i = 0; i < src->count; i++) {
        int64_t at = 0;
        for (int64_t axis = axes.rank - 1, rest = i; axis >= 0; rest /= permuted.shape[axis--]) {
            int64_t stride = 1;
            for (int64_t later = axes.dims[axis] + 1; later < shape.rank; later++)
                stride *= shape.dims[later];
            at += rest % permuted.shape[axis] * stride;
        }
        expected[i] = rounded(to, src->values[at]);
    }
    expect_ok(t, weft_copy(t->ctx, permuted, dst->array));
    expect_values(t, dst, expected, 0);
    case_end(t);
}

static void fill_and_broadcast(test_case *t, weft_dtype dtype, layout kind)
{
    if (!case_begin(t, "copy fill and broadcast %s, %s", weft_dtype_name(dtype), layout_name(kind)))
        return;
    sample *row = sample_new(t, dtype, WEFT_SHAPE(48), kind);
    sample *dst = sample_new(t, dtype, WEFT_SHAPE(9, 48), kind);
    number *expected = case_numbers(t, dst->count);
    for (int64_t i = 0; i < dst->count; i++)
        expected[i] = i / 48 % 2 ? 7 : row->values[i % 48];
    expect_ok(t, weft_copy(t->ctx, row->array, dst->array));
    expect_ok(t, weft_copy(t->ctx, weft_int(7), weft_slice(dst->array, 0, 1, WEFT_END, 2)));
    expect_values(t, dst, expected, 0);
    case_end(t);
}

static void onto_itself(test_case *t, layout kind)
{
    enum { N = 67 };
    if (!case_begin(t, "copy transpose in place, %s", layout_name(kind)))
        return;
    sample *a = sample_new(t, WEFT_F32, WEFT_SHAPE(N, N), kind);
    number *expected = case_numbers(t, a->count);
    for (int64_t i = 0; i < a->count; i++)
        expected[i] = a->values[i % N * N + i / N];
    expect_ok(t, weft_copy(t->ctx, weft_transpose(a->array), a->array));
    expect_values(t, a, expected, 0);
    case_end(t);
}

void check_copy(test_case *t)
{
    for (layout from = 0; from < LAYOUT_COUNT; from++)
        for (layout to = 0; to < LAYOUT_COUNT; to++)
            between_layouts(t, WEFT_C64, WEFT_SHAPE(65, 33), from, to);
    between_layouts(t, WEFT_U8, WEFT_SHAPE((1 << 20) + 3), LAYOUT_PACKED, LAYOUT_PACKED);
    between_layouts(t, WEFT_F16, WEFT_SHAPE(3, 70, 5), LAYOUT_FORTRAN, LAYOUT_STRIDED);
    between_layouts(t, WEFT_F64, WEFT_SCALAR, LAYOUT_HOST, LAYOUT_OFFSET);
    between_layouts(t, WEFT_I32, WEFT_SHAPE(4, 0, 2, 2), LAYOUT_PACKED, LAYOUT_HOST);

    static const weft_dtype casts[][2] = {
        {WEFT_F32, WEFT_F64}, {WEFT_F64, WEFT_F32},  {WEFT_F32, WEFT_C128}, {WEFT_C128, WEFT_C64},
        {WEFT_F32, WEFT_I32}, {WEFT_F64, WEFT_I64},  {WEFT_F32, WEFT_U8},   {WEFT_F64, WEFT_U32},
        {WEFT_F32, WEFT_U64}, {WEFT_I64, WEFT_U8},   {WEFT_I32, WEFT_U64},  {WEFT_U64, WEFT_F32},
        {WEFT_F64, WEFT_F16}, {WEFT_F32, WEFT_F16},  {WEFT_I32, WEFT_F16},  {WEFT_F16, WEFT_I32},
        {WEFT_F16, WEFT_C64}, {WEFT_F32, WEFT_BOOL}, {WEFT_I16, WEFT_BOOL}, {WEFT_F32, WEFT_I8},
        {WEFT_I8, WEFT_U16},  {WEFT_F64, WEFT_I16}};
    for (int i = 0; i < COUNT(casts); i++)
        cast(t, casts[i][0], casts[i][1]);

    permutation(t, WEFT_F32, WEFT_F32, WEFT_SHAPE(3, 128, 64), WEFT_AXES(0, 2, 1));
    permutation(t, WEFT_F32, WEFT_F32, WEFT_SHAPE(12, 20, 8, 28), WEFT_AXES(3, 1, 0, 2));
    permutation(t, WEFT_F32, WEFT_F32, WEFT_SHAPE(9, 10, 11, 12), WEFT_AXES(2, 1, 0, 3));
    permutation(t, WEFT_F64, WEFT_F32, WEFT_SHAPE(5, 4, 3, 6, 7, 2), WEFT_AXES(5, 4, 3, 2, 1, 0));
    permutation(t, WEFT_C128, WEFT_C128, WEFT_SHAPE(1000, 3), WEFT_AXES(1, 0));
    permutation(t, WEFT_F32, WEFT_F32, WEFT_SHAPE(52501, 5), WEFT_AXES(1, 0));
    permutation(t, WEFT_F32, WEFT_F64, WEFT_SHAPE(5, 52501), WEFT_AXES(1, 0));
    for (layout kind = 0; kind < LAYOUT_COUNT; kind += 4) {
        fill_and_broadcast(t, kind ? WEFT_C64 : WEFT_U8, kind);
        onto_itself(t, kind);
    }
}
