/* Test cases of sparse matrices. */
#include <math.h>

#include "tools/check/families.h"
#include "tools/check/sparse_case.h"

static const char *const pattern_names[] = {"banded", "scattered", "uneven", "popular"};

typedef struct {
    weft_dtype dtype;
    pattern kind;
    int64_t rows, columns, width; /* a width of 0: vectors */
    layout vectors;
    weft_sparse_options options;
    bool accumulates;
} product;

static void try_product(test_case *t, product p)
{
    if (!case_begin(t, "sparse product %s, %s %ldx%ld%s%s, width %ld, %s%s",
                    weft_dtype_name(p.dtype), pattern_names[p.kind], (long)p.rows, (long)p.columns,
                    p.options.transpose ? " transposed" : "",
                    p.options.conjugate ? " conjugated" : "", (long)p.width, layout_name(p.vectors),
                    p.accumulates ? ", added" : ""))
        return;
    sparse_case a = sparse_case_new(t, p.dtype, p.rows, p.columns, p.kind);
    weft_shape in = {p.width ? 2 : 1, {p.options.transpose ? p.rows : p.columns, p.width}};
    weft_shape out = {p.width ? 2 : 1, {p.options.transpose ? p.columns : p.rows, p.width}};
    sample *x = sample_new(t, p.dtype, in, p.vectors);
    sample *y = sample_new(t, p.dtype, out, p.vectors);
    sample *alpha = sample_new(t, p.dtype, WEFT_SCALAR, LAYOUT_OFFSET);
    number beta = p.accumulates ? -0.5 : 0;
    if (!p.accumulates)
        sample_fill(t, y, NAN);

    number *expected = case_numbers(t, y->count);
    number *bounds = case_numbers(t, y->count);
    sparse_case_multiply(&a, &p.options, p.width ? p.width : 1, x->values, expected, bounds);
    for (int64_t i = 0; i < y->count; i++) {
        number old = p.accumulates ? y->values[i] : 0;
        expected[i] = alpha->values[0] * expected[i] + beta * old;
        bounds[i] = cabsl(alpha->values[0]) * bounds[i] + cabsl(old);
    }
    expect_ok(t, weft_sparse_multiply(t->ctx, alpha->array, a.handle, x->array,
                                      weft_real((double)creall(beta)), y->array, &p.options));
    /* Short rows have under 32 terms; a long one's errors, of either sign, grow more slowly. */
    expect_bounded(t, y, expected, bounds, 16 * epsilon(p.dtype));
    expect_unchanged(t, x);
    sparse_case_end(t, &a);
}

static void try_rows(test_case *t, weft_dtype dtype, pattern kind, int transpose)
{
    enum { ROWS = 301, COLUMNS = 277 };
    if (!case_begin(t, "sparse to_csr %s, %s%s", weft_dtype_name(dtype), pattern_names[kind],
                    transpose ? " transposed" : ""))
        return;
    sparse_case a = sparse_case_new(t, dtype, ROWS, COLUMNS, kind);
    int64_t rows = transpose ? COLUMNS : ROWS;
    number(*dense)[ROWS] = case_memory(t, ROWS * sizeof *dense);
    bool(*stored)[ROWS] = case_memory(t, ROWS * sizeof *stored);
    for (int64_t i = 0; i < a.count; i++) {
        int64_t row = transpose ? a.column_of[i] : a.row_of[i];
        int64_t column = transpose ? a.row_of[i] : a.column_of[i];
        dense[row][column] += a.values[i];
        stored[row][column] = true;
    }
    number *starts = case_numbers(t, rows + 1);
    number *indices = case_numbers(t, a.count);
    number *values = case_numbers(t, a.count);
    int64_t count = 0;
    for (int64_t row = 0; row <= rows; row++) {
        starts[row] = (number)(count + 1);
        for (int column = 0; row < rows && column < ROWS; column++)
            if (stored[row][column]) {
                indices[count] = column + 1;
                values[count++] = dense[row][column];
            }
    }
    sample *got[] = {sample_new(t, WEFT_I64, WEFT_SHAPE(rows + 1), LAYOUT_HOST),
                     sample_new(t, WEFT_I32, WEFT_SHAPE(count), LAYOUT_OFFSET),
                     sample_new(t, dtype, WEFT_SHAPE(count), LAYOUT_HOST_STRIDED)};
    expect_ok(t, weft_sparse_to_csr(t->ctx, a.handle, got[0]->array, got[1]->array, got[2]->array,
                                    &(weft_sparse_options){.base = 1, .transpose = transpose}));
    expect_values(t, got[0], starts, 0);
    expect_values(t, got[1], indices, 0);
    expect_values(t, got[2], values, 0);
    sparse_case_end(t, &a);
}

/* Forms c = 2 a a' - a a' with new values, and compares c x with a (a' x). */
static void try_algebra(test_case *t, weft_dtype dtype, pattern kind, int64_t rows, int64_t columns)
{
    if (!case_begin(t, "sparse algebra %s, %s %ldx%ld", weft_dtype_name(dtype), pattern_names[kind],
                    (long)rows, (long)columns))
        return;
    sparse_case a = sparse_case_new(t, dtype, rows, columns, kind);
    sample *values = sample_new(t, dtype, WEFT_SHAPE(a.count), LAYOUT_OFFSET);
    for (int64_t i = 0; i < a.count; i++)
        values->values[i] = a.values[i] = -2 * a.values[i];
    sample_write(t, values);
    weft_sparse made[4] = {{0}};
    const weft_sparse_options adjoint = {.transpose = 1, .conjugate = 1};
    expect_ok(t, weft_sparse_update(t->ctx, a.handle, values->array, NULL));
    expect_ok(t, weft_sparse_transpose(t->ctx, a.handle, &made[0],
                                       &(weft_sparse_options){.conjugate = 1}));
    expect_ok(t, weft_sparse_product(t->ctx, a.handle, made[0], &made[1], NULL));
    expect_ok(t, weft_sparse_scale(t->ctx, weft_int(2), made[1], weft_int(1), &made[2], NULL));
    expect_ok(t,
              weft_sparse_add(t->ctx, weft_int(1), made[2], weft_int(-1), made[1], &made[3], NULL));

    sample *x = sample_new(t, dtype, WEFT_SHAPE(rows), LAYOUT_PACKED);
    sample *y = sample_new(t, dtype, WEFT_SHAPE(rows), LAYOUT_PACKED);
    number *inner = case_numbers(t, columns), *inner_bounds = case_numbers(t, columns);
    number *expected = case_numbers(t, rows), *bounds = case_numbers(t, rows);
    number *unused = case_numbers(t, rows);
    sparse_case_multiply(&a, &adjoint, 1, x->values, inner, inner_bounds);
    sparse_case_multiply(&a, &(weft_sparse_options){0}, 1, inner, expected, unused);
    sparse_case_multiply(&a, &(weft_sparse_options){0}, 1, inner_bounds, unused, bounds);
    expect_ok(t, weft_sparse_multiply(t->ctx, weft_int(1), made[3], x->array, weft_int(0), y->array,
                                      NULL));
    expect_bounded(t, y, expected, bounds, 32 * epsilon(dtype));
    for (int i = 0; i < COUNT(made); i++)
        weft_sparse_free(t->ctx, made[i]);
    sparse_case_end(t, &a);
}

void check_sparse(test_case *t)
{
    static const weft_sparse_options plain, transposed = {.transpose = 1},
                                            adjoint = {.transpose = 1, .conjugate = 1};
    for (pattern kind = PATTERN_BANDED; kind <= PATTERN_UNEVEN; kind++) {
        for (int i = 0; i < COUNT(float_dtypes); i++) {
            weft_dtype dtype = float_dtypes[i];
            try_product(t, (product){dtype, kind, 1023, 1100, 0, LAYOUT_OFFSET, plain, false});
            try_product(t, (product){dtype, kind, 513, 490, 0, LAYOUT_PACKED, adjoint, true});
            try_rows(t, dtype, kind, i % 2);
        }
        for (layout each = LAYOUT_PACKED; each < LAYOUT_COUNT; each++)
            try_product(t, (product){WEFT_F32, kind, 257, 255, each % 3 * 5, each,
                                     each % 2 ? plain : transposed, each % 4 < 2});
        try_product(t, (product){WEFT_C128, kind, 300, 310, 9, LAYOUT_CONJUGATED, adjoint, true});
        try_product(t, (product){WEFT_F32, kind, 1, 1, 0, LAYOUT_PACKED, plain, false});
        try_product(t, (product){WEFT_F32, kind, 33, 0, 0, LAYOUT_PACKED, plain, true});
    }
    try_algebra(t, WEFT_F32, PATTERN_BANDED, 1023, 1100);
    try_algebra(t, WEFT_F32, PATTERN_UNEVEN, 2500, 2400);
    try_algebra(t, WEFT_C128, PATTERN_UNEVEN, 700, 650);
    for (int64_t width = 0; width <= 2; width += 2)
        try_product(t, (product){WEFT_F32, PATTERN_POPULAR, 16000, 33000, width, LAYOUT_REVERSED,
                                 plain, true});
    /* A row that crosses more tiles than one work-item sums. */
    try_product(t, (product){WEFT_F32, PATTERN_UNEVEN, 4000, 90000, 0, LAYOUT_PACKED, plain, true});
    try_product(t,
                (product){WEFT_F32, PATTERN_UNEVEN, 4000, 90000, 2, LAYOUT_PACKED, plain, false});
}
