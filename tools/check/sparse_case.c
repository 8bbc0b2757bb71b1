#include "tools/check/sparse_case.h"

#include <math.h>

enum { PER_ROW = 12 };

static number random_value(test_case *t, weft_dtype dtype)
{
    number value = roundl(1024 * case_uniform(t)) / 1024;
    return is_complex(dtype) ? value + I * roundl(1024 * case_uniform(t)) / 1024 : value;
}

static void add(sparse_case *a, int64_t row, int64_t column, number value)
{
    if (row < 0 || row >= a->rows || column < 0 || column >= a->columns)
        return;
    a->row_of[a->count] = row;
    a->column_of[a->count] = column;
    a->values[a->count++] = value;
}

static void add_band(test_case *t, sparse_case *a, weft_dtype dtype)
{
    static const int offsets[] = {40, -1, 0, 1, -7, 7, 2, -2, 3, -40, 9};
    for (int i = 0; i < COUNT(offsets); i++)
        for (int64_t row = 0; row < a->rows; row++)
            if (case_below(t, 30) > 0)
                add(a, row, row + offsets[i], random_value(t, dtype));
}

static void add_scattered(test_case *t, sparse_case *a, weft_dtype dtype, pattern kind)
{
    for (int64_t i = 0; i < PER_ROW * a->rows && a->columns > 0; i++) {
        int64_t row = case_below(t, a->rows);
        if (kind == PATTERN_UNEVEN)
            row = i % 2 ? a->rows / 3 : row >> case_below(t, 10);
        int64_t column = case_below(t, a->columns);
        column -= kind == PATTERN_POPULAR && i % 4 ? column % 101 : 0;
        if (row % 5 != 2 || row == a->rows / 3)
            add(a, row, column, random_value(t, dtype));
    }
}

static void add_dominant(test_case *t, sparse_case *a, weft_dtype dtype, bool hermitian)
{
    for (int64_t row = 0; row < a->rows; row++) {
        add(a, row, row, (number)(1 + row % 7));
        for (int i = 0; i < 3; i++) {
            int64_t column = i == 0 ? (row + 1) % a->rows : case_below(t, a->rows);
            number value = random_value(t, dtype);
            add(a, row, column, value);
            add(a, column, row, hermitian ? conjl(value) : random_value(t, dtype));
            add(a, column, column, 1.5L);
        }
        a->values[a->count - 10] += 4.5L;
    }
}

sparse_case sparse_case_new(test_case *t, weft_dtype dtype, int64_t rows, int64_t columns,
                            pattern kind)
{
    size_t most = (size_t)(PER_ROW * rows);
    sparse_case a = {.rows = rows,
                     .columns = columns,
                     .row_of = case_memory(t, 8 * most),
                     .column_of = case_memory(t, 8 * most),
                     .values = case_numbers(t, (int64_t)most)};
    if (kind == PATTERN_BANDED)
        add_band(t, &a, dtype);
    else if (kind <= PATTERN_POPULAR)
        add_scattered(t, &a, dtype, kind);
    else
        add_dominant(t, &a, dtype, kind == PATTERN_DEFINITE);
    weft_shape length = WEFT_SHAPE(a.count);
    sample *values = sample_new(t, dtype, length, LAYOUT_PACKED);
    for (int64_t i = 0; i < a.count; i++)
        values->values[i] = a.values[i];
    sample_write(t, values);
    expect_ok(t, weft_sparse_from_triplets(
                     t->ctx, WEFT_SHAPE(rows, columns), weft_host(a.row_of, WEFT_I64, length),
                     weft_host(a.column_of, WEFT_I64, length), values->array, &a.handle, NULL));
    return a;
}

void sparse_case_end(test_case *t, const sparse_case *a)
{
    expect_ok(t, weft_sparse_free(t->ctx, a->handle));
    case_end(t);
}

void sparse_case_multiply(const sparse_case *a, const weft_sparse_options *options, int64_t width,
                          const number *x, number *y, number *bounds)
{
    for (int64_t i = 0; i < a->count; i++) {
        int64_t to = options->transpose ? a->column_of[i] : a->row_of[i];
        int64_t from = options->transpose ? a->row_of[i] : a->column_of[i];
        number entry = options->conjugate ? conjl(a->values[i]) : a->values[i];
        for (int64_t j = 0; j < width; j++) {
            y[to * width + j] += entry * x[from * width + j];
            bounds[to * width + j] += cabsl(entry) * cabsl(x[from * width + j]);
        }
    }
}
