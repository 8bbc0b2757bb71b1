/* Sparse matrices: known values, files, and bad input. */
#include <math.h>
#include <stdio.h>

#include "tests/harness.h"

#define VECTOR(type, dtype, ...)                                                                   \
    weft_host((type[]){__VA_ARGS__}, dtype, WEFT_SHAPE(COUNT(((type[]){__VA_ARGS__}))))
#define INTS(...) VECTOR(int32_t, WEFT_I32, __VA_ARGS__)
#define FLOATS(...) VECTOR(float, WEFT_F32, __VA_ARGS__)

/* 1 0 5
 * 0 0 0
 * 0 3 0, from rows that are unsorted, repeated and counted from 1. */
static weft_sparse example(void)
{
    weft_sparse a;
    OK(weft_sparse_from_csr(ctx, WEFT_SHAPE(3, 3), INTS(1, 4, 4, 5), INTS(3, 1, 3, 2),
                            FLOATS(2, 1, 3, 3), &a, &(weft_sparse_options){.base = 1}));
    return a;
}

static weft_status times(weft_sparse a, weft_array x, weft_array y)
{
    return weft_sparse_multiply(ctx, weft_int(1), a, x, weft_int(0), y, NULL);
}

static void expect_three(const float *y, float first, float second, float third)
{
    ck_assert_msg(y[0] == first && y[1] == second && y[2] == third, "%g %g %g", y[0], y[1], y[2]);
}

TEST(a_product_may_be_in_place)
{
    weft_sparse a = example();
    ck_assert_int_eq(a.entries, 3);
    float x[] = {1, 10, 100};
    weft_array both = weft_host(x, WEFT_F32, WEFT_SHAPE(3));
    OK(times(a, both, both));
    expect_three(x, 501, 0, 30);
    OK(weft_sparse_free(ctx, a));
}

TEST(a_nan_reaches_only_its_own_rows)
{
    weft_sparse a = example();
    float y[] = {NAN, NAN, NAN};
    weft_array out = weft_host(y, WEFT_F32, WEFT_SHAPE(3));
    OK(times(a, FLOATS(NAN, 2, 3), out));
    ck_assert(isnan(y[0]) && y[1] == 0 && y[2] == 6);
    y[0] = 1;
    OK(weft_sparse_multiply(ctx, weft_int(0), a, FLOATS(NAN, NAN, NAN), weft_int(2), out, NULL));
    expect_three(y, 2, 0, 12);
    OK(weft_sparse_free(ctx, a));
}

TEST(batches_broadcast_and_dtypes_promote)
{
    weft_sparse a = example();
    double x[2][3] = {{1 + 0x1p-40, 0, 0}, {0, 1, 1}}, y[2][2][3];
    OK(times(a, weft_host(x, WEFT_F64, WEFT_SHAPE(2, 3, 1)),
             weft_host(y, WEFT_F64, WEFT_SHAPE(2, 2, 3, 1))));
    for (int i = 0; i < 2; i++)
        ck_assert(y[i][0][0] == 1 + 0x1p-40 && y[i][1][0] == 5 && y[i][1][2] == 3);
    OK(weft_sparse_free(ctx, a));
}

TEST(a_symmetric_matrix_is_its_own_transpose)
{
    weft_sparse a;
    float y[3];
    int64_t before = counter(WEFT_BYTES_IN_USE);
    OK(weft_sparse_from_triplets(ctx, WEFT_SHAPE(3, 3), INTS(0, 2, 1), INTS(2, 0, 1), weft_int(2),
                                 &a, &(weft_sparse_options){.dtype = WEFT_F32}));
    int64_t held = counter(WEFT_BYTES_IN_USE);
    OK(weft_sparse_multiply(ctx, weft_int(1), a, FLOATS(1, 2, 3), weft_int(0),
                            weft_host(y, WEFT_F32, WEFT_SHAPE(3)),
                            &(weft_sparse_options){.transpose = 1}));
    expect_three(y, 6, 4, 2);
    ck_assert_int_eq(counter(WEFT_BYTES_IN_USE), held);
    OK(weft_sparse_free(ctx, a));
    ck_assert_int_eq(counter(WEFT_BYTES_IN_USE), before);
}

TEST(a_bad_structure_is_refused)
{
    weft_sparse a = {.rows = 77};
    weft_shape shape = WEFT_SHAPE(2, 3);
    weft_array one = weft_int(1);
#define CSR(starts, indices) weft_sparse_from_csr(ctx, shape, starts, indices, one, &a, NULL)
#define TRIPLETS(rows, columns) weft_sparse_from_triplets(ctx, shape, rows, columns, one, &a, NULL)
    REFUSED(CSR(INTS(0, 1, 2), INTS(0, 3)), "indices[1] is 3");
    REFUSED(CSR(INTS(0, 1, 2), INTS(-1, 0)), "indices[0] is -1");
    REFUSED(CSR(INTS(0, 3, 2), INTS(0, 1)), "starts[2] is 2");
    REFUSED(CSR(INTS(0, 1, 3), INTS(0, 1)), "must go from 0 to 2");
    REFUSED(CSR(INTS(1, 2, 3), INTS(1, 1)), "must go from 0 to 2");
    REFUSED(CSR(INTS(0, 2), INTS(0, 1)), "one more than the rows");
    REFUSED(CSR(FLOATS(0, 1, 2), INTS(0, 1)), "integers");
    REFUSED(TRIPLETS(INTS(0, 2), INTS(0, 1)), "rows[1] is 2");
    REFUSED(TRIPLETS(INTS(0), VECTOR(int64_t, WEFT_I64, INT64_C(1) << 32)), "4294967296");
    REFUSED(TRIPLETS(INTS(0), INTS(0, 1)), "rows is 1");
    shape = WEFT_SHAPE(-1, 3);
    REFUSED(TRIPLETS(INTS(0), INTS(0)), "negative");
    shape = WEFT_SHAPE(INT64_C(1) << 40, 3);
    FAILS(TRIPLETS(INTS(0), INTS(0)), WEFT_ERROR_MEMORY, "too large");
    ck_assert_int_eq(a.rows, 77);
}

TEST(a_bad_product_is_refused)
{
    weft_sparse a = example();
    float y[] = {7, 7, 7};
    weft_array out = weft_host(y, WEFT_F32, WEFT_SHAPE(3));
    weft_array x = FLOATS(1, 2, 3);
    REFUSED(times(a, FLOATS(1, 2), out), "x is 2");
    REFUSED(weft_sparse_multiply(ctx, weft_complex(0, 1), a, x, weft_int(0), out, NULL), "complex");
    REFUSED(weft_sparse_multiply(ctx, weft_int(1), a, x, weft_int(0), out,
                                 &(weft_sparse_options){.base = 1}),
            "options->base");
    REFUSED(times((weft_sparse){0}, x, out), "not a sparse matrix");
    weft_sparse altered = a;
    altered.columns = 2;
    REFUSED(times(altered, FLOATS(1, 2), out), "changed");

    weft_context *other = NULL;
    weft_sparse foreign;
    OK(weft_open("cpu", &other));
    OK(weft_sparse_from_triplets(other, WEFT_SHAPE(3, 3), INTS(0), INTS(0), FLOATS(1), &foreign,
                                 NULL));
    REFUSED(times(foreign, x, out), "another context");
    weft_close(other); /* frees its matrix, or the leak check says so */

    OK(weft_sparse_free(ctx, a));
    REFUSED(times(a, x, out), "freed");
    REFUSED(weft_sparse_free(ctx, a), "freed");
    expect_three(y, 7, 7, 7);
}

static weft_status load_text(const char *text, weft_sparse *a)
{
    const char *path = temporary_path("a.mtx");
    FILE *file = fopen(path, "wb");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
    return weft_sparse_load(ctx, path, a, &(weft_sparse_options){.dtype = WEFT_F32});
}

TEST(an_untidy_file_reads_as_the_clean_one)
{
    weft_sparse a;
    float y[3];
    OK(load_text("\xef\xbb\xbf%%MATRIXMARKET Matrix COORDINATE Real SYMMETRIC\r\n% a note\r\n\r\n"
                 " 3\t3  3\r\n1\t1\t+1.0D+00\r\n\r\n3 1 .5e1\r\n+2 2 -3.",
                 &a));
    OK(times(a, FLOATS(1, 10, 100), weft_host(y, WEFT_F32, WEFT_SHAPE(3))));
    expect_three(y, 501, -30, 5);
    OK(weft_sparse_free(ctx, a));
}

TEST(a_damaged_file_names_its_line)
{
#define BANNER "%%MatrixMarket matrix coordinate real general\n"
    weft_sparse a = {.rows = 77};
    int64_t allocations = counter(WEFT_ALLOCATIONS);
    FAILS(load_text(BANNER "2 2 2\n1 1 1\n3 1 1\n", &a), WEFT_ERROR_FORMAT, "line 4: the row, 3");
    FAILS(load_text(BANNER "2 2 2\n1 1 1,5\n2 1 1\n", &a), WEFT_ERROR_FORMAT, "line 3: the value");
    FAILS(load_text(BANNER "2 2 2\n1 1 1\n", &a), WEFT_ERROR_FORMAT, "truncated");
    FAILS(load_text(BANNER "2 2 999999999999\n1 1 1\n", &a), WEFT_ERROR_FORMAT, "line 2");
    FAILS(load_text(BANNER "999999999999 2 1\n1 1 1\n", &a), WEFT_ERROR_MEMORY, "too large");
    FAILS(load_text("", &a), WEFT_ERROR_FORMAT, "empty");
    FAILS(weft_sparse_load(ctx, temporary_path("absent"), &a, NULL), WEFT_ERROR_FILE, "absent");
    REFUSED(load_text("%%MatrixMarket matrix array complex general\n1 1\n1 1\n", &a), "complex");

    int64_t limit = counter(WEFT_MEMORY_LIMIT);
    OK(weft_set(ctx, WEFT_MEMORY_LIMIT, 1 << 28));
    FAILS(load_text(BANNER "2000000000 2 1\n1 1 1\n", &a), WEFT_ERROR_MEMORY, "too large");
    ck_assert_int_eq(a.rows, 77);
    ck_assert_int_eq(counter(WEFT_ALLOCATIONS), allocations);
    /* Columns cost nothing. */
    OK(load_text(BANNER "2 2147483647 1\n2 2147483647 4\n", &a));
    OK(weft_set(ctx, WEFT_MEMORY_LIMIT, limit));
    float y[2];
    OK(times(a, weft_broadcast(FLOATS(3), WEFT_SHAPE(INT32_MAX)),
             weft_host(y, WEFT_F32, WEFT_SHAPE(2))));
    ck_assert(y[0] == 0 && y[1] == 12);
    FAILS(weft_sparse_save(ctx, a, temporary_path("absent/a.mtx")), WEFT_ERROR_FILE, "absent");
    OK(weft_sparse_free(ctx, a));
}
