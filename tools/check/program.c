/* Recorded programs, against the same steps in long double. */
#include <string.h>

#include "tools/check/families.h"

static weft_array temporary(test_case *t, weft_dtype dtype, weft_shape shape)
{
    weft_array a = {0};
    expect_ok(t, weft_alloc(t->ctx, dtype, shape, &a));
    return a;
}

static void combine(test_case *t, const char *code, weft_array a, weft_array b, weft_array y)
{
    weft_arg args[] = {{"a", a, 0, 0}, {"b", b, 0, 0}, {"y", y, 1, 0}};
    expect_ok(t, weft_map(t->ctx, code, COUNT(args), args, NULL));
}

static void end_and_run(test_case *t, int64_t steps)
{
    weft_program *program = NULL;
    const char *text = "";
    if (expect_ok(t, weft_record_end(t->ctx, &program))) {
        expect_ok(t, weft_run(t->ctx, program, steps, NULL));
        weft_program_text(t->ctx, program, &text);
        expect(t, !strstr(text, "unfused"), "%s", text);
    }
    weft_program_free(t->ctx, program);
}

/* u <- (u + u rolled along its rows) / 2 + n, where n is the step's number. */
static void check_steps(test_case *t, weft_dtype dtype, int64_t rows, int64_t columns, int steps)
{
    if (!case_begin(t, "program of %d steps %s, %dx%d", steps, weft_dtype_name(dtype), (int)rows,
                    (int)columns))
        return;
    weft_shape shape = WEFT_SHAPE(rows, columns);
    sample *u = sample_new(t, dtype, shape, LAYOUT_STRIDED);
    number *expected = case_numbers(t, u->count);
    memcpy(expected, u->values, (size_t)u->count * sizeof *expected);
    for (int n = 0; n < steps; n++)
        for (number *row = expected; row < expected + u->count; row += columns) {
            number first = row[0];
            for (int64_t j = 0; j < columns; j++)
                row[j] = (row[j] + (j + 1 < columns ? row[j + 1] : first)) / 2 + n;
        }
    weft_array step = {0};
    expect_ok(t, weft_record(t->ctx));
    expect_ok(t, weft_step_number(t->ctx, &step));
    weft_array rolled = temporary(t, dtype, shape);
    expect_ok(t, weft_copy(t->ctx, weft_slice(u->array, 1, 1, columns, 1),
                           weft_slice(rolled, 1, 0, columns - 1, 1)));
    expect_ok(t, weft_copy(t->ctx, weft_index(u->array, 1, 0), weft_index(rolled, 1, columns - 1)));
    combine(t, "y = (a + b) / 2;", u->array, rolled, rolled);
    combine(t, "y = a + b;", rolled, step, u->array);
    weft_free(t->ctx, rolled);
    end_and_run(t, steps);
    expect_values(t, u, expected, 4 * epsilon(dtype) * steps * steps * steps);
    case_end(t);
}

/* Sums of a b along an axis, or their running sums. */
static void check_sums(test_case *t, int64_t rows, int64_t columns, int axis, bool scans)
{
    if (!case_begin(t, "program with a fused %s f32, axis %d of %dx%d", scans ? "scan" : "sum",
                    axis, (int)rows, (int)columns))
        return;
    weft_shape shape = WEFT_SHAPE(rows, columns);
    sample *a = sample_new(t, WEFT_F32, shape, LAYOUT_OFFSET);
    sample *b = sample_new(t, WEFT_F32, WEFT_SHAPE(columns), LAYOUT_REVERSED);
    int64_t lines = shape.dims[1 - axis];
    sample *out = sample_new(t, WEFT_F32, scans ? shape : WEFT_SHAPE(lines), LAYOUT_PADDED);
    number *sums = case_numbers(t, lines), *expected = case_numbers(t, a->count);
    for (int64_t i = 0; i < a->count; i++)
        expected[i] = sums[axis ? i / columns : i % columns] +=
            a->values[i] * b->values[i % columns];
    expect_ok(t, weft_record(t->ctx));
    weft_array products = temporary(t, WEFT_F32, shape);
    combine(t, "y = a * b;", a->array, b->array, products);
    weft_reduce_options options = {.count = 1, .axes = {axis}};
    expect_ok(t, scans ? weft_scan(t->ctx, products, axis, out->array, NULL)
                       : weft_reduce(t->ctx, products, out->array, &options));
    weft_free(t->ctx, products);
    end_and_run(t, 2);
    expect_values(t, out, scans ? expected : sums, epsilon(WEFT_F32) * shape.dims[axis]);
    case_end(t);
}

void check_program(test_case *t)
{
    check_steps(t, WEFT_F32, 37, 101, 3);
    check_steps(t, WEFT_F64, 5, 7, 300);
    check_steps(t, WEFT_F32, t->device.is_gpu ? 1201 : 121, 1001, 2);
    check_sums(t, 3, 70001, 1, false);
    check_sums(t, 1001, 67, 1, false);
    check_sums(t, 5003, 37, 0, false);
    check_sums(t, 3, 5001, 1, true);
}
