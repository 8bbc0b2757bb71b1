/* weft_gemm: bad input, aliasing, dtypes, and the faults that other libraries have had. The values
 * of ordinary products are the cases of tools/check/gemm.c. */
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "tests/harness.h"
#include "tools/check/contraction.h"

static const layout packed[3] = {0};

static contraction matrices(const char *sizes, weft_dtype dtype)
{
    return contraction_new(t, "mk,kn->mn", sizes, dtype, packed);
}

static weft_status product(weft_array a, weft_array b, weft_array c)
{
    return weft_gemm(ctx, weft_int(1), a, b, weft_int(0), c, NULL);
}

static void multiply(const contraction *c)
{
    weft_dtype dtype = (weft_dtype)c->out->array.dtype;
    OK(weft_gemm(ctx, constant_for(dtype, c->alpha), c->factors[0]->array, c->factors[1]->array,
                 constant_for(dtype, c->beta), c->out->array, NULL));
}

static weft_array any(weft_dtype dtype, weft_shape shape)
{
    return sample_new(t, dtype, shape, LAYOUT_PACKED)->array;
}

TEST(wrong_shapes_are_named)
{
    sample *out = sample_new(t, WEFT_F32, WEFT_SHAPE(2, 8, 5), LAYOUT_PACKED);
    weft_array a = any(WEFT_F32, WEFT_SHAPE(8, 4)), b = any(WEFT_F32, WEFT_SHAPE(4, 5));
    weft_array c = out->array;
    REFUSED(product(a, a, c), "a is 8x4 and b is 8x4: a's columns (4) must equal b's rows (8)");
    REFUSED(product(a, b, weft_transpose(c)), "c must end in 8x5, but it is 2x5x8");
    REFUSED(product(any(WEFT_F32, WEFT_SHAPE(3, 8, 4)), b, c), "a's leading axes must broadcast");
    REFUSED(product(a, any(WEFT_F32, WEFT_SHAPE(1, 2, 4, 5)), c), "b's leading axes");
    REFUSED(product(weft_real(2), b, c), "a matrix or a vector");
    REFUSED(weft_gemm(ctx, a, a, b, weft_real(0), c, NULL), "alpha is 8x4");
    REFUSED(product(a, b, weft_broadcast(weft_index(c, 0, 0), weft_shape_of(c))),
            "overlaps itself");
    expect_unchanged(t, out);
}

TEST(wrong_dtypes_options_and_buffers_are_refused)
{
    contraction c = matrices("m=3 n=4 k=5", WEFT_F32);
    weft_array a = c.factors[0]->array, b = c.factors[1]->array, out = c.out->array;
    weft_array one = weft_real(1), freed;
    REFUSED(product(any(WEFT_C64, WEFT_SHAPE(3, 5)), b, out), "complex to real");
    REFUSED(weft_gemm(ctx, weft_complex(0, 1), a, b, one, out, NULL), "complex to real");
    REFUSED(weft_gemm(ctx, one, a, b, one, out, &(weft_gemm_options){.precision = 5}), "precision");
    REFUSED(weft_gemm(ctx, one, a, b, one, out, &(weft_gemm_options){.reserved = {1}}), "reserved");
    REFUSED(weft_gemm(NULL, one, a, b, one, out, NULL), "ctx is NULL");
    OK(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(3, 5), &freed));
    OK(weft_free(ctx, freed));
    REFUSED(product(freed, b, out), "freed");
    expect_unchanged(t, c.out);
}

TEST(zero_scalars_hide_nan)
{
    contraction c = matrices("m=72 n=40 k=24", WEFT_F32);
    sample_fill(t, c.out, NAN);
    multiply(&c);
    expect_contraction(t, &c, epsilon(WEFT_F32), 0);

    sample_fill(t, c.out, 3);
    sample_fill(t, c.factors[1], NAN);
    c.alpha = 0;
    c.beta = 2;
    multiply(&c);
    expect_contraction(t, &c, 0, 0);
}

/* Tiles pad the edges, and no padding may carry a NaN to other rows. */
TEST(a_nan_stays_in_its_row)
{
    const layout offset[3] = {LAYOUT_OFFSET, LAYOUT_OFFSET, LAYOUT_OFFSET};
    contraction c = contraction_new(t, "mk,kn->mn", "m=65 n=63 k=17", WEFT_F32, offset);
    c.factors[0]->values[0] = NAN;
    sample_write(t, c.factors[0]);
    multiply(&c);
    const number *got = sample_read(t, c.out);
    for (int64_t i = 0; i < c.out->count; i++)
        ck_assert_int_eq(isnan(creall(got[i])) != 0, i < 63);
}

/* A context keeps its latest launch, which must not outlive the arrays or their alignment. */
TEST(one_shape_runs_on_other_arrays)
{
    static const layout layouts[] = {LAYOUT_PACKED, LAYOUT_PACKED, LAYOUT_OFFSET, LAYOUT_PACKED};
    for (int i = 0; i < COUNT(layouts); i++) {
        const layout all[3] = {layouts[i], layouts[i], layouts[i]};
        contraction c = contraction_new(t, "mk,kn->mn", "m=72 n=40 k=24", WEFT_F32, all);
        c.beta = i;
        multiply(&c);
        expect_contraction(t, &c, epsilon(WEFT_F32), 0);
    }
}

TEST(the_output_may_be_an_operand)
{
    contraction c = matrices("m=40 n=40 k=40", WEFT_F64);
    memcpy(c.out->values, c.factors[0]->values, (size_t)c.out->count * sizeof(number));
    sample_write(t, c.out);
    c.beta = 1;
    OK(weft_gemm(ctx, weft_real(1), c.out->array, c.factors[1]->array, weft_real(1), c.out->array,
                 NULL));
    expect_contraction(t, &c, epsilon(WEFT_F64), 0);
}

TEST(a_trailing_update_copies_and_allocates_nothing)
{
    weft_array whole = any(WEFT_F64, WEFT_SHAPE(80, 80));
    weft_array top = weft_slice(whole, 0, 0, 16, 1), rest = weft_slice(whole, 0, 16, 80, 1);
    int64_t allocations = counter(WEFT_ALLOCATIONS);
    OK(weft_gemm(ctx, weft_real(-1), weft_slice(rest, 1, 0, 16, 1), weft_slice(top, 1, 16, 80, 1),
                 weft_real(1), weft_slice(rest, 1, 16, 80, 1), NULL));
    ck_assert_int_eq(counter(WEFT_SCRATCH_PEAK), 0);
    ck_assert_int_eq(counter(WEFT_ALLOCATIONS), allocations);
}

TEST(mixed_dtypes_are_promoted)
{
    /* 2^24 + 1 is no f32, so this is right only if it is computed in f64. */
    int32_t a[] = {16777217, 1};
    float b[] = {1, -16777216}, c = 0;
    OK(product(weft_host(a, WEFT_I32, WEFT_SHAPE(2)), weft_host(b, WEFT_F32, WEFT_SHAPE(2)),
               weft_host(&c, WEFT_F32, WEFT_SCALAR)));
    ck_assert_float_eq(c, 1);

    uint8_t bytes[] = {200, 3}, wrapped = 0;
    weft_array vector = weft_host(bytes, WEFT_U8, WEFT_SHAPE(2));
    OK(product(vector, vector, weft_host(&wrapped, WEFT_U8, WEFT_SCALAR)));
    ck_assert_int_eq(wrapped, (200 * 200 + 9) % 256);
}

TEST(a_long_dot_of_ones_is_exact)
{
    weft_array one = any(WEFT_F32, WEFT_SCALAR), ones = weft_broadcast(one, WEFT_SHAPE(1 << 25));
    float sum = 0;
    OK(weft_copy(ctx, weft_real(1), one));
    OK(product(ones, ones, weft_host(&sum, WEFT_F32, WEFT_SCALAR)));
    ck_assert_float_eq(sum, 33554432);
}

TEST(a_split_sum_repeats_and_heeds_the_scratch_limit)
{
    contraction c = matrices("m=9 n=11 k=3001", WEFT_F32);
    multiply(&c);
    const number *first = sample_read(t, c.out);
    multiply(&c);
    expect_values(t, c.out, first, 0);

    int64_t limit = counter(WEFT_SCRATCH_LIMIT);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, 0));
    multiply(&c);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, limit));
    expect_contraction(t, &c, epsilon(WEFT_F32), 0);
}

/* The rows of a and c lie 2^31 elements apart in all. Only their own pages are touched. */
TEST(offsets_pass_31_bits)
{
    enum { N = 32 };
    weft_array far;
    if (weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(N, 70000000), &far) != WEFT_OK) {
        case_skip(t, "the device is too small");
        return;
    }
    case_owns(t, far);
    contraction c = matrices("m=32 n=32 k=32", WEFT_F32);
    weft_array a = weft_slice(far, 1, 0, N, 1), out = weft_slice(far, 1, -N, WEFT_END, 1);
    OK(weft_copy(ctx, c.factors[0]->array, a));
    OK(product(a, c.factors[1]->array, out));
    OK(weft_copy(ctx, out, c.out->array));
    expect_contraction(t, &c, epsilon(WEFT_F32), 0);
}

static void *multiply_in_own_context(void *right)
{
    enum { N = 40 };
    float ones[N * N], c[N * N] = {0};
    for (int i = 0; i < N * N; i++)
        ones[i] = 1;
    weft_array a = weft_host(ones, WEFT_F32, WEFT_SHAPE(N, N));
    weft_context *own = NULL;
    *(bool *)right = weft_open(NULL, &own) == WEFT_OK &&
                     weft_gemm(own, weft_real(1), a, a, weft_real(0),
                               weft_host(c, WEFT_F32, WEFT_SHAPE(N, N)), NULL) == WEFT_OK;
    for (int i = 0; i < N * N; i++)
        *(bool *)right &= c[i] == N;
    weft_close(own);
    return NULL;
}

TEST(threads_multiply_at_once)
{
    pthread_t threads[3];
    bool right[3] = {false};
    for (int i = 0; i < COUNT(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, multiply_in_own_context, &right[i]), 0);
    for (int i = 0; i < COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    ck_assert(right[0] && right[1] && right[2]);
}
