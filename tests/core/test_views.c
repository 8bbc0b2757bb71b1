/* Views, against NumPy's rules, and what is said of bad ones. */
#include "tests/harness.h"

static int32_t numbers[24];

/* numpy.arange(24).reshape(2, 3, 4) */
static weft_array cube(void)
{
    for (int i = 0; i < COUNT(numbers); i++)
        numbers[i] = i;
    weft_array a;
    OK(weft_alloc(ctx, WEFT_I32, WEFT_SHAPE(2, 3, 4), &a));
    case_owns(t, a);
    OK(weft_copy(ctx, weft_host(numbers, WEFT_I32, WEFT_SHAPE(2, 3, 4)), a));
    return a;
}

static void holds(weft_array a, weft_shape shape, const int32_t *expected)
{
    int32_t values[48];
    weft_shape actual = weft_shape_of(a);
    ck_assert_int_eq(actual.rank, shape.rank);
    ck_assert_mem_eq(actual.dims, shape.dims, (size_t)shape.rank * sizeof *shape.dims);
    OK(weft_copy(ctx, a, weft_host(values, WEFT_I32, shape)));
    for (int i = 0; i < weft_size(a); i++)
        ck_assert_int_eq(values[i], expected[i]);
}
#define HOLDS(a, shape, ...) holds(a, shape, (const int32_t[]){__VA_ARGS__})

TEST(slices_follow_python)
{
    weft_array flat = weft_reshape(cube(), WEFT_SHAPE(-1));
    HOLDS(weft_slice(flat, 0, 20, WEFT_END, 1), WEFT_SHAPE(4), 20, 21, 22, 23);
    HOLDS(weft_slice(flat, 0, -5, -1, 3), WEFT_SHAPE(2), 19, 22);
    HOLDS(weft_slice(flat, -1, 7, WEFT_END, -3), WEFT_SHAPE(3), 7, 4, 1);
    HOLDS(weft_slice(flat, 0, 100, 20, -1), WEFT_SHAPE(3), 23, 22, 21);
    HOLDS(weft_slice(flat, 0, -100, 2, 1), WEFT_SHAPE(2), 0, 1);
    HOLDS(weft_slice(flat, 0, 3, WEFT_END, INT64_MAX), WEFT_SHAPE(1), 3);
    HOLDS(weft_slice(flat, 0, 3, WEFT_END, INT64_MIN), WEFT_SHAPE(1), 3);
    HOLDS(weft_slice(flat, 0, 5, 2, 1), WEFT_SHAPE(0), 0);
}

TEST(axes_are_indexed_permuted_and_broadcast)
{
    weft_array a = cube();
    weft_array column = weft_index(a, -1, -2);
    HOLDS(column, WEFT_SHAPE(2, 3), 2, 6, 10, 14, 18, 22);
    HOLDS(weft_transpose(column), WEFT_SHAPE(3, 2), 2, 14, 6, 18, 10, 22);
    HOLDS(weft_index(weft_permute(a, WEFT_AXES(1, -1, 0)), 0, 1), WEFT_SHAPE(4, 2), 4, 16, 5, 17, 6,
          18, 7, 19);
    HOLDS(weft_diagonal(a, 1, 2), WEFT_SHAPE(2, 3), 0, 5, 10, 12, 17, 22);
    HOLDS(weft_reshape(column, WEFT_SHAPE(3, 1, 2)), WEFT_SHAPE(3, 1, 2), 2, 6, 10, 14, 18, 22);
    HOLDS(weft_broadcast(weft_slice(column, 1, 0, 1, 1), WEFT_SHAPE(1, 2, 2)), WEFT_SHAPE(1, 2, 2),
          2, 2, 14, 14);
}

TEST(complex_parts_and_bytes)
{
    float z[4] = {1, 2, 3, 4};
    weft_array a = weft_host(z, WEFT_C64, WEFT_SHAPE(2));
    HOLDS(weft_real_part(a), WEFT_SHAPE(2), 1, 3);
    HOLDS(weft_imag_part(a), WEFT_SHAPE(2), 2, 4);
    HOLDS(weft_reinterpret(a, WEFT_F32), WEFT_SHAPE(4), 1, 2, 3, 4);
    OK(weft_copy(ctx, weft_conj(a), a));
    HOLDS(weft_imag_part(a), WEFT_SHAPE(2), -2, -4);
    HOLDS(weft_index(weft_reinterpret(a, WEFT_I32), 0, 0), WEFT_SCALAR, 0x3f800000);
}

TEST(a_bad_view_is_reported_by_the_next_call)
{
    weft_array a = cube();
    weft_array wild = a;
    wild.strides[0] = 13;
    const struct {
        weft_array view;
        const char *words;
    } cases[] = {
        {weft_slice(a, 3, 0, 1, 1), "axis 3 is out of range"},
        {weft_transpose(weft_slice(a, 0, 0, 1, 0)), "weft_slice"},
        {weft_index(a, 1, 3), "index 3 is out of range for size 3"},
        {weft_permute(a, WEFT_AXES(0, 1, 1)), "axis 1 is repeated"},
        {weft_reshape(a, WEFT_SHAPE(5, 5)), "24 elements"},
        {weft_reshape(weft_transpose(a), WEFT_SHAPE(24)), "copy the array first"},
        {weft_broadcast(a, WEFT_SHAPE(2, 3, 5)), "size 4 does not broadcast to size 5"},
        {weft_imag_part(a), "must be complex"},
        {weft_reinterpret(weft_transpose(a), WEFT_I64), "stride 1"},
        {weft_host(NULL, WEFT_F32, WEFT_SHAPE(1)), "data is NULL"},
        {weft_host(numbers, (weft_dtype)77, WEFT_SHAPE(1)), "77 is not a dtype"},
        {weft_host(numbers, WEFT_F32, WEFT_SHAPE(-1)), "negative size"},
        {weft_host(numbers, WEFT_F32, WEFT_SHAPE(INT64_C(1) << 32, INT64_C(1) << 32)), "overflows"},
        {weft_host((char *)numbers + 1, WEFT_F32, WEFT_SHAPE(1)), "not aligned"},
        {{0}, "never set"},
        {wild, "outside its buffer"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        REFUSED(weft_copy(ctx, cases[i].view, a), cases[i].words);
    holds(a, WEFT_SHAPE(2, 3, 4), numbers);
}

TEST(outputs_must_be_writable_and_distinct)
{
    weft_array a = cube();
    weft_array folded = a;
    folded.strides[1] = 3;
    REFUSED(weft_copy(ctx, a, folded), "overlaps itself");
    REFUSED(weft_copy(ctx, a, weft_broadcast(weft_index(a, 0, 0), weft_shape_of(a))), "itself");
    REFUSED(weft_copy(ctx, a, weft_host_const(numbers, WEFT_I32, weft_shape_of(a))), "read-only");
    REFUSED(weft_copy(ctx, weft_int(1), weft_int(2)), "a constant");
    REFUSED(weft_copy(ctx, weft_complex(1, 1), a), "complex to real");
    REFUSED(weft_copy(ctx, weft_transpose(a), a), "weft_copy: src is 2x4x3");
    holds(a, WEFT_SHAPE(2, 3, 4), numbers);
}

TEST(overlaps_read_first_and_disjoint_slices_are_not_copied)
{
    weft_array a = weft_slice(weft_reshape(cube(), WEFT_SHAPE(24)), 0, 0, 6, 1);
    OK(weft_copy(ctx, weft_slice(a, 0, 0, -1, 1), weft_slice(a, 0, 1, WEFT_END, 1)));
    HOLDS(a, WEFT_SHAPE(6), 0, 0, 1, 2, 3, 4);
    OK(weft_copy(ctx, weft_slice(a, 0, -1, WEFT_END, -1), a));
    HOLDS(a, WEFT_SHAPE(6), 4, 3, 2, 1, 0, 0);
    weft_array odd = weft_slice(a, 0, 1, WEFT_END, 2);
    OK(weft_scan(ctx, weft_slice(a, 0, 0, WEFT_END, 2), 0, odd, NULL));
    ck_assert_int_eq(counter(WEFT_SCRATCH_PEAK), 0);
    HOLDS(a, WEFT_SHAPE(6), 4, 4, 2, 6, 0, 6);
}

TEST(integer_constants_of_either_sign_keep_a_call_in_integers)
{
    uint64_t one = 1, odd = (UINT64_C(1) << 53) + 1, product = 0;
    weft_array a = weft_host(&odd, WEFT_U64, WEFT_SHAPE(1));
    OK(weft_gemm(ctx, weft_host(&one, WEFT_U64, WEFT_SCALAR), a,
                 weft_host(&one, WEFT_U64, WEFT_SHAPE(1)), weft_int(0),
                 weft_host(&product, WEFT_U64, WEFT_SCALAR), NULL));
    ck_assert_uint_eq(product, odd);
}

TEST(views_know_whether_they_meet)
{
    weft_array a = cube(), even = weft_slice(a, 2, 0, 4, 2);
    ck_assert_int_eq(weft_may_share_memory(even, weft_index(a, 0, 1)), 1);
    ck_assert_int_eq(weft_may_share_memory(even, weft_slice(a, 2, 1, 4, 2)), 0);
    ck_assert_int_eq(weft_may_share_memory(a, cube()), 0);
    ck_assert_int_eq(weft_may_share_memory(a, weft_index(a, 0, 2)), 0);
    ck_assert_int_eq(weft_may_share_memory(weft_int(1), weft_int(1)), 0);
}
