/* Test cases of the sorts, weft_merge, weft_kth and weft_search, against qsort. */
#include <math.h>
#include <stdlib.h>

#include "tools/check/families.h"
#include "tools/check/lines.h"

enum { DESCENDING = 1, INDICES = 2, IN_PLACE = 4, FEW_KEYS = 8 };

typedef struct {
    long double key;
    int64_t index;
    int direction;
} entry;

static int compare_keys(long double a, long double b)
{
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a > b) - (a < b);
}

static int compare_entries(const void *first, const void *second)
{
    const entry *a = first;
    const entry *b = second;
    int order = a->direction * compare_keys(a->key, b->key);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* Keys over the dtype's whole range, with repeats, and for floats every special value. */
static sample *new_keys(test_case *t, weft_dtype dtype, weft_shape shape, layout kind, int mode)
{
    static const long double specials[] = {NAN, -NAN, INFINITY, -INFINITY, 0.0L, -0.0L};
    sample *s = sample_new(t, dtype, shape, kind);
    int bits = 8 * (int)weft_dtype_size(dtype);
    for (int64_t i = 0; i < s->count; i++) {
        long double x = case_uniform(t) + ldexpl(case_uniform(t), -40);
        if (mode & FEW_KEYS)
            s->values[i] = case_below(t, 3);
        else if (i > 0 && case_below(t, 8) == 0)
            s->values[i] = s->values[case_below(t, i)];
        else if (epsilon(dtype) == 0)
            s->values[i] = floorl(ldexpl(x, bits - 1));
        else if (case_below(t, 16) == 0)
            s->values[i] = specials[case_below(t, COUNT(specials))];
        else
            s->values[i] = ldexpl(x, (int)case_below(t, 40) - 25);
    }
    sample_write(t, s);
    return s;
}

static number *expected_order(test_case *t, const number *keys, lines l, int mode)
{
    number *order = case_numbers(t, l.count * l.length);
    entry *entries = case_memory(t, (size_t)l.length * sizeof *entries);
    for (int64_t line = 0; line < l.count; line++) {
        for (int64_t i = 0; i < l.length; i++)
            entries[i] = (entry){creall(keys[place_in(l, line, i)]), i, mode & DESCENDING ? -1 : 1};
        qsort(entries, (size_t)l.length, sizeof *entries, compare_entries);
        for (int64_t i = 0; i < l.length; i++)
            order[place_in(l, line, i)] = entries[i].index;
    }
    return order;
}

static number *permuted(test_case *t, const number *values, const number *order, lines l)
{
    number *result = case_numbers(t, l.count * l.length);
    for (int64_t line = 0; line < l.count; line++)
        for (int64_t i = 0; i < l.length; i++) {
            int64_t at = place_in(l, line, i);
            result[at] = values[place_in(l, line, (int64_t)creall(order[at]))];
        }
    return result;
}

static sample *new_sorted(test_case *t, weft_dtype dtype, weft_shape shape, int axis, layout kind,
                          int mode)
{
    sample *s = new_keys(t, dtype, shape, kind, mode);
    lines l = lines_of(shape, axis);
    s->values = permuted(t, s->values, expected_order(t, s->values, l, mode), l);
    sample_write(t, s);
    return s;
}

static bool begin(test_case *t, const char *call, weft_dtype dtype, lines l, layout kind, int mode,
                  weft_dtype values)
{
    return case_begin(t, "%s %s%s%s, %d of %d, %s%s%s%s%s", call, weft_dtype_name(dtype),
                      values ? " with " : "", values ? weft_dtype_name(values) : "", (int)l.count,
                      (int)l.length, layout_name(kind), mode & DESCENDING ? " descending" : "",
                      mode & INDICES ? " indices" : "", mode & IN_PLACE ? " in place" : "",
                      mode & FEW_KEYS ? " few keys" : "");
}

static void sort(test_case *t, weft_dtype dtype, weft_dtype value_dtype, weft_shape shape, int axis,
                 layout kind, int mode)
{
    lines l = lines_of(shape, axis);
    if (!begin(t, "sort", dtype, l, kind, mode, value_dtype))
        return;
    sample *in = new_keys(t, dtype, shape, kind, mode);
    sample *out = mode & IN_PLACE ? in : sample_new(t, dtype, shape, kind);
    sample *indices = mode & INDICES ? sample_new(t, WEFT_I64, shape, kind) : NULL;
    weft_sort_options options = {mode & DESCENDING, .indices = indices ? &indices->array : NULL};
    number *order = expected_order(t, in->values, l, mode);
    if (value_dtype) {
        sample *values = sample_new(t, value_dtype, shape, kind);
        sample *moved = mode & IN_PLACE ? values : sample_new(t, value_dtype, shape, kind);
        expect_ok(t, weft_sort_by_key(t->ctx, in->array, values->array, axis, out->array,
                                      moved->array, &options));
        expect_values(t, moved, permuted(t, values->values, order, l), 0);
    } else {
        expect_ok(t, weft_sort(t->ctx, in->array, axis, out->array, &options));
    }
    expect_values(t, out, permuted(t, in->values, order, l), 0);
    if (indices)
        expect_values(t, indices, order, 0);
    if (out != in)
        expect_unchanged(t, in);
    case_end(t);
}

static void merge(test_case *t, weft_dtype dtype, weft_shape shape, int axis, int64_t a_length,
                  layout kind, int mode)
{
    lines l = lines_of(shape, axis);
    if (!begin(t, "merge", dtype, l, kind, mode, 0))
        return;
    weft_shape shapes[] = {with_length(shape, axis, a_length),
                           with_length(shape, axis, l.length - a_length)};
    sample *parts[2];
    number *joined = case_numbers(t, l.count * l.length);
    for (int part = 0; part < 2; part++) {
        parts[part] = new_sorted(t, dtype, shapes[part], axis, kind, mode);
        lines own = lines_of(shapes[part], axis);
        for (int64_t line = 0; line < l.count; line++)
            for (int64_t i = 0; i < own.length; i++)
                joined[place_in(l, line, part * a_length + i)] =
                    parts[part]->values[place_in(own, line, i)];
    }
    sample *out = sample_new(t, dtype, shape, kind);
    sample *indices = mode & INDICES ? sample_new(t, WEFT_I64, shape, kind) : NULL;
    weft_sort_options options = {mode & DESCENDING, .indices = indices ? &indices->array : NULL};
    expect_ok(t, weft_merge(t->ctx, parts[0]->array, parts[1]->array, axis, out->array, &options));
    number *order = expected_order(t, joined, l, mode);
    expect_values(t, out, permuted(t, joined, order, l), 0);
    if (indices)
        expect_values(t, indices, order, 0);
    case_end(t);
}

static void kth(test_case *t, weft_dtype dtype, int64_t rows, int64_t length, int64_t k,
                layout kind, int mode)
{
    lines l = {rows, length, 1};
    if (!begin(t, "kth", dtype, l, kind, mode, 0))
        return;
    sample *in = new_keys(t, dtype, WEFT_SHAPE(rows, length), kind, mode);
    sample *out = sample_new(t, dtype, WEFT_SHAPE(rows), kind);
    sample *indices = mode & INDICES ? sample_new(t, WEFT_I64, WEFT_SHAPE(rows), kind) : NULL;
    weft_sort_options options = {mode & DESCENDING, .indices = indices ? &indices->array : NULL};
    expect_ok(t, weft_kth(t->ctx, in->array, 1, k, out->array, &options));
    number *order = expected_order(t, in->values, l, mode);
    number *keys = permuted(t, in->values, order, l);
    for (int64_t row = 0; row < rows; row++) {
        keys[row] = keys[row * length + (k + length) % length];
        order[row] = order[row * length + (k + length) % length];
    }
    expect_values(t, out, keys, 0);
    if (indices)
        expect_values(t, indices, order, 0);
    expect_unchanged(t, in);
    case_end(t);
}

static void search(test_case *t, weft_dtype dtype, int64_t rows, int64_t length, layout kind,
                   int mode)
{
    enum { SOUGHT = 301 };
    if (!begin(t, "search", dtype, (lines){rows, length, 1}, kind, mode, 0))
        return;
    sample *sorted = new_sorted(t, dtype, WEFT_SHAPE(rows, length), 1, kind, mode);
    sample *values = new_keys(t, dtype, WEFT_SHAPE(rows, SOUGHT), kind, mode);
    for (int64_t i = 0; i < values->count; i += 2)
        values->values[i] = sorted->values[i / SOUGHT * length + case_below(t, length)];
    sample_write(t, values);
    for (int upper = 0; upper < 2; upper++) {
        sample *out = sample_new(t, upper ? WEFT_I32 : WEFT_I64, WEFT_SHAPE(rows, SOUGHT), kind);
        number *expected = case_numbers(t, out->count);
        for (int64_t i = 0; i < out->count; i++)
            for (int64_t j = 0; j < length; j++) {
                int order = compare_keys(creall(sorted->values[i / SOUGHT * length + j]),
                                         creall(values->values[i]));
                expected[i] += (mode & DESCENDING ? -order : order) < upper;
            }
        weft_search_options options = {.descending = mode & DESCENDING, .right = upper};
        expect_ok(t, weft_search(t->ctx, sorted->array, values->array, out->array, &options));
        expect_values(t, out, expected, 0);
    }
    case_end(t);
}

void check_sort(test_case *t)
{
    /* Long enough for a GPU's full tiles, and on PoCL for two portions of them. */
    int64_t long_row = t->device.is_gpu ? 1500007 : 200003;
    sort(t, WEFT_U32, 0, WEFT_SHAPE(long_row), 0, LAYOUT_PACKED, 0);
    sort(t, WEFT_I32, 0, WEFT_SHAPE(3, 20001), 1, LAYOUT_OFFSET, DESCENDING | IN_PLACE);
    sort(t, WEFT_I32, WEFT_F32, WEFT_SHAPE(3, long_row / 3), 1, LAYOUT_PACKED, IN_PLACE);
    sort(t, WEFT_U32, WEFT_I32, WEFT_SHAPE(30011, 2), 0, LAYOUT_PACKED, FEW_KEYS | DESCENDING);
    sort(t, WEFT_F32, 0, WEFT_SHAPE(40009), 0, LAYOUT_HOST, DESCENDING | INDICES);
    sort(t, WEFT_F64, WEFT_C128, WEFT_SHAPE(20011), 0, LAYOUT_REVERSED, 0);
    sort(t, WEFT_U8, 0, WEFT_SHAPE(2, 20011), 1, LAYOUT_PACKED, IN_PLACE);

    sort(t, WEFT_U32, 0, WEFT_SHAPE(1), 0, LAYOUT_PACKED, 0);
    sort(t, WEFT_I32, 0, WEFT_SHAPE(1001, 3), 1, LAYOUT_PACKED, IN_PLACE);
    sort(t, WEFT_U32, 0, WEFT_SHAPE(3, 4099), 1, LAYOUT_PADDED, DESCENDING);
    sort(t, WEFT_F32, 0, WEFT_SHAPE(5, 63, 7), 1, LAYOUT_STRIDED, INDICES);
    sort(t, WEFT_F32, WEFT_C64, WEFT_SHAPE(2, 2500), 1, LAYOUT_PACKED, IN_PLACE | DESCENDING);
    sort(t, WEFT_F32, WEFT_U32, WEFT_SHAPE(129, 9), 0, LAYOUT_HOST_STRIDED, INDICES | IN_PLACE);
    sort(t, WEFT_I64, WEFT_U8, WEFT_SHAPE(65, 127), 1, LAYOUT_FORTRAN, 0);
    sort(t, WEFT_U64, WEFT_U8, WEFT_SHAPE(7001), 0, LAYOUT_OFFSET, DESCENDING);
    sort(t, WEFT_I16, WEFT_I8, WEFT_SHAPE(3, 2500), 1, LAYOUT_PACKED, DESCENDING);
    sort(t, WEFT_F16, WEFT_F16, WEFT_SHAPE(9, 1025), 1, LAYOUT_PACKED, 0);

    merge(t, WEFT_U32, WEFT_SHAPE(long_row / 2), 0, 33333, LAYOUT_PACKED, 0);
    merge(t, WEFT_F32, WEFT_SHAPE(5000, 3), 0, 4990, LAYOUT_STRIDED, DESCENDING | INDICES);
    merge(t, WEFT_F32, WEFT_SHAPE(2, 7001), 1, 3000, LAYOUT_HOST, FEW_KEYS | INDICES);
    kth(t, WEFT_I32, 1, long_row, long_row / 2, LAYOUT_PACKED, FEW_KEYS | INDICES);
    kth(t, WEFT_F32, 3, 70001, -7000, LAYOUT_OFFSET, DESCENDING | INDICES);
    kth(t, WEFT_I32, 33, 100, -1, LAYOUT_FORTRAN, FEW_KEYS | INDICES);
    search(t, WEFT_F32, 3, 1000, LAYOUT_STRIDED, DESCENDING);
    search(t, WEFT_I64, 1, 777, LAYOUT_HOST, 0);
    search(t, WEFT_I64, 1, 3071, LAYOUT_HOST, 0);
}
