/* Test cases of weft/primitives.h, against plain loops. */
#include <math.h>

#include "tools/check/families.h"
#include "tools/check/lines.h"

enum { REVERSE = 1, SEGMENTED = 2, IN_PLACE = 4, INDICES = 8, SHORT_OUT = 16 };

/* About one in `rarity` is set, to a value that is not always 1. */
static sample *new_flags(test_case *t, weft_dtype dtype, weft_shape shape, layout kind, int rarity)
{
    sample *s = sample_new(t, dtype, shape, kind);
    for (int64_t i = 0; i < s->count; i++)
        s->values[i] = case_below(t, rarity) ? 0 : 1 << case_below(t, dtype == WEFT_U8 ? 8 : 12);
    sample_write(t, s);
    return s;
}

static bool begin(test_case *t, const char *call, weft_dtype dtype, lines l, layout kind, int mode)
{
    return case_begin(t, "%s %s, %d of %d, %s%s%s%s%s%s", call, weft_dtype_name(dtype),
                      (int)l.count, (int)l.length, layout_name(kind),
                      mode & REVERSE ? " reverse" : "", mode & SEGMENTED ? " segmented" : "",
                      mode & IN_PLACE ? " in place" : "", mode & INDICES ? " indices" : "",
                      mode & SHORT_OUT ? " short out" : "");
}

/* ---- Along an axis */

typedef enum { ENUMERATE, DISTRIBUTE, SPLIT } segment_call;

/* Of the segment whose `length` elements lie `stride` apart. */
static void expected_segment(segment_call call, bool reverse, const number *in, const number *flags,
                             number *out, int64_t length, int64_t stride)
{
    int64_t done = 0;
    for (int group = 0; call == SPLIT && group < 2; group++)
        for (int64_t i = 0; i < length; i++)
            if ((flags[i * stride] != 0) == (group != reverse))
                out[done++ * stride] = in[i * stride];
    for (int64_t i = 0; call != SPLIT && i < length; i++) {
        int64_t at = (reverse ? length - 1 - i : i) * stride;
        out[at] = call == ENUMERATE ? done : in[reverse ? (length - 1) * stride : 0];
        done += flags[at] != 0;
    }
}

static void along(test_case *t, segment_call call, weft_dtype dtype, weft_shape shape, int axis,
                  layout kind, int mode)
{
    static const char *const names[] = {"enumerate", "distribute", "split"};
    lines l = lines_of(shape, axis);
    if (!begin(t, names[call], dtype, l, kind, mode))
        return;
    sample *in = sample_new(t, dtype, shape, kind);
    sample *out = mode & IN_PLACE ? in : sample_new(t, dtype, shape, kind);
    sample *flags = new_flags(t, call == SPLIT ? WEFT_U8 : WEFT_I32, shape, kind, 3);
    sample *heads = mode & SEGMENTED ? new_flags(t, WEFT_U8, shape, kind, 40) : NULL;
    number *expected = case_numbers(t, in->count);
    for (int64_t line = 0; line < l.count; line++)
        for (int64_t start = 0, end = 1; end <= l.length; end++)
            if (end == l.length || (heads && heads->values[place_in(l, line, end)] != 0)) {
                int64_t at = place_in(l, line, start);
                expected_segment(call, mode & REVERSE, in->values + at, flags->values + at,
                                 expected + at, end - start, l.stride);
                start = end;
            }
    weft_segment_options o = {mode & REVERSE, .segments = heads ? &heads->array : NULL};
    expect_ok(t, call == ENUMERATE ? weft_enumerate(t->ctx, flags->array, axis, out->array, &o)
                 : call == SPLIT ? weft_split(t->ctx, in->array, flags->array, axis, out->array, &o)
                                 : weft_distribute(t->ctx, in->array, axis, out->array, &o));
    expect_values(t, out, expected, 0);
    expect_unchanged(t, flags);
    case_end(t);
}

/* ---- Results of variable length */

typedef enum { COMPACT, PARTITION, UNIQUE } compact_call;

/* Runs of equal elements, of which a float's are sometimes NaN. Sets `firsts` at their starts. */
static sample *new_runs(test_case *t, weft_dtype dtype, weft_shape shape, layout kind,
                        number *firsts)
{
    sample *s = sample_new(t, dtype, shape, kind);
    for (int64_t i = 0, run = 0; i < s->count; i++) {
        firsts[i] = i == 0 || case_below(t, 2 * i < s->count ? 3 : 3000) == 0;
        run += firsts[i] != 0;
        s->values[i] = epsilon(dtype) > 0 && run % 7 == 0 ? NAN : (long double)(run % 100);
    }
    sample_write(t, s);
    return s;
}

static number *copy_of(test_case *t, const sample *s)
{
    number *values = case_numbers(t, s->count);
    for (int64_t i = 0; i < s->count; i++)
        values[i] = s->values[i];
    return values;
}

static void compact(test_case *t, compact_call call, weft_dtype dtype, weft_shape shape,
                    layout kind, int mode)
{
    static const char *const names[] = {"compact", "partition", "unique"};
    if (!begin(t, names[call], dtype, lines_of(shape, 0), kind, mode))
        return;
    sample *flags = new_flags(t, shape.rank > 1 ? WEFT_I32 : WEFT_U8, shape, kind, 2);
    sample *in = call == UNIQUE ? new_runs(t, dtype, shape, kind, flags->values)
                                : sample_new(t, dtype, shape, kind);
    int64_t room = mode & SHORT_OUT ? in->count * (call == PARTITION ? 7 : 1) / 10 : in->count;
    sample *out = mode & IN_PLACE ? in : sample_new(t, dtype, WEFT_SHAPE(room), kind);
    sample *indices = sample_new(t, WEFT_I32, WEFT_SHAPE(room), kind);
    sample *count = sample_new(t, WEFT_I64, WEFT_SHAPE(1), kind);
    number *expected = copy_of(t, out);
    number *numbers = copy_of(t, indices);
    number kept = 0;
    int64_t done = 0;
    for (int rest = 0; rest <= (call == PARTITION); rest++)
        for (int64_t i = 0; i < in->count; i++) {
            kept += !rest && flags->values[i] != 0;
            if ((flags->values[i] == 0) == rest && done < room) {
                expected[done] = in->values[i];
                numbers[done++] = i;
            }
        }
    weft_compact_options o = {.indices = mode & INDICES ? &indices->array : NULL};
    expect_ok(t, call == UNIQUE
                     ? weft_unique(t->ctx, in->array, out->array, count->array, &o)
                     : (call == COMPACT ? weft_compact : weft_partition)(
                           t->ctx, in->array, flags->array, out->array, count->array, &o));
    expect_values(t, count, &kept, 0);
    expect_values(t, out, expected, 0);
    if (mode & INDICES)
        expect_values(t, indices, numbers, 0);
    case_end(t);
}

static void reduce_by_key(test_case *t, int op, weft_dtype key_dtype, int64_t size, layout kind)
{
    if (!begin(t, op == WEFT_OP_SUM ? "sum by key" : "max by key", key_dtype, (lines){1, size, 1},
               kind, 0))
        return;
    number *firsts = case_numbers(t, size);
    sample *keys = new_runs(t, key_dtype, WEFT_SHAPE(size), kind, firsts);
    sample *values = sample_new(t, WEFT_I32, WEFT_SHAPE(size), kind);
    sample *keys_out = sample_new(t, key_dtype, WEFT_SHAPE(size), kind);
    sample *count = sample_new(t, WEFT_I32, WEFT_SHAPE(1), kind);
    number *expected_keys = copy_of(t, keys_out);
    number *expected = copy_of(t, values);
    int64_t run = -1;
    for (int64_t i = 0; i < size; i++) {
        number x = values->values[i];
        if (firsts[i] != 0) {
            expected_keys[++run] = keys->values[i];
            expected[run] = x;
        } else {
            expected[run] =
                op == WEFT_OP_SUM ? expected[run] + x : fmaxl(creall(expected[run]), creall(x));
        }
    }
    expect_ok(t,
              weft_reduce_by_key(t->ctx, keys->array, values->array, keys_out->array, values->array,
                                 count->array, &(weft_reduce_by_key_options){.op = op}));
    expect_values(t, count, &(number){run + 1}, 0);
    expect_values(t, keys_out, expected_keys, 0);
    expect_values(t, values, expected, 0);
    case_end(t);
}

/* ---- Tables */

static void summed_area(test_case *t, int64_t rows, int64_t columns, layout kind)
{
    if (!begin(t, "summed area", WEFT_U8, (lines){rows, columns, 1}, kind, 0))
        return;
    sample *in = sample_new(t, WEFT_U8, WEFT_SHAPE(rows, columns), kind);
    sample *out = sample_new(t, WEFT_I32, WEFT_SHAPE(rows, columns), kind);
    number *sums = case_numbers(t, in->count);
    for (int64_t i = 0; i < in->count; i++) {
        bool above = i >= columns;
        bool left = i % columns > 0;
        sums[i] = in->values[i] + (above ? sums[i - columns] : 0) + (left ? sums[i - 1] : 0) -
                  (above && left ? sums[i - columns - 1] : 0);
    }
    expect_ok(t, weft_summed_area(t->ctx, in->array, out->array, NULL));
    expect_values(t, out, sums, 0);
    case_end(t);
}

/* The edges lie as i^power. Some elements lie on them, outside them, or are NaN. */
static void histogram(test_case *t, weft_dtype dtype, weft_shape shape, int64_t bins, int power,
                      layout kind)
{
    if (!case_begin(t, "histogram %s, %d bins of power %d, %s", weft_dtype_name(dtype), (int)bins,
                    power, layout_name(kind)))
        return;
    sample *in = sample_new(t, dtype, shape, kind);
    sample *edges = sample_new(t, WEFT_F32, WEFT_SHAPE(bins + 1), kind);
    sample *counts = sample_new(t, WEFT_I64, WEFT_SHAPE(bins), kind);
    for (int64_t i = 0; i <= bins; i++)
        edges->values[i] = 10 + 200 * powl((long double)i / (long double)bins, power);
    sample_write(t, edges);
    for (int64_t i = 0; i < in->count; i++)
        in->values[i] = i % 5 == 0                          ? edges->values[case_below(t, bins + 1)]
                        : i % 99 == 1 && epsilon(dtype) > 0 ? NAN
                                                            : 120 + 120 * case_uniform(t);
    sample_write(t, in);
    number *expected = case_numbers(t, bins);
    for (int64_t i = 0; i < in->count; i++) {
        long double x = creall(in->values[i]);
        int64_t bin = 0;
        for (int64_t step = 1 << 20; step > 0; step /= 2)
            bin += bin + step < bins && creall(edges->values[bin + step]) <= x ? step : 0;
        expected[bin] += x >= creall(edges->values[0]) && x <= creall(edges->values[bins]);
    }
    expect_ok(t, weft_histogram(t->ctx, in->array, edges->array, counts->array, NULL));
    expect_values(t, counts, expected, 0);
    case_end(t);
}

void check_primitives(test_case *t)
{
    int64_t long_row = t->device.is_gpu ? 2000003 : 150001;
    along(t, ENUMERATE, WEFT_I32, WEFT_SHAPE(long_row), 0, LAYOUT_PACKED, SEGMENTED);
    along(t, ENUMERATE, WEFT_I32, WEFT_SHAPE(20001), 0, LAYOUT_HOST, REVERSE);
    along(t, DISTRIBUTE, WEFT_F32, WEFT_SHAPE(9, 65), 0, LAYOUT_STRIDED, REVERSE | IN_PLACE);
    along(t, DISTRIBUTE, WEFT_F32, WEFT_SHAPE(30001), 0, LAYOUT_PACKED, SEGMENTED | IN_PLACE);
    along(t, DISTRIBUTE, WEFT_I32, WEFT_SHAPE(300, 33), 0, LAYOUT_PACKED, SEGMENTED | REVERSE);
    along(t, SPLIT, WEFT_F32, WEFT_SHAPE(30001), 0, LAYOUT_PACKED, SEGMENTED | IN_PLACE);
    along(t, SPLIT, WEFT_U32, WEFT_SHAPE(300, 33), 0, LAYOUT_PACKED, REVERSE);

    compact(t, COMPACT, WEFT_F32, WEFT_SHAPE(long_row), LAYOUT_PACKED, 0);
    compact(t, COMPACT, WEFT_I32, WEFT_SHAPE(1), LAYOUT_HOST, INDICES);
    compact(t, COMPACT, WEFT_U8, WEFT_SHAPE(40001), LAYOUT_OFFSET, IN_PLACE | INDICES);
    compact(t, COMPACT, WEFT_C128, WEFT_SHAPE(127, 129), LAYOUT_FORTRAN, SHORT_OUT);
    compact(t, PARTITION, WEFT_U32, WEFT_SHAPE(long_row), LAYOUT_PACKED, INDICES);
    compact(t, PARTITION, WEFT_F32, WEFT_SHAPE(20001), LAYOUT_REVERSED, SHORT_OUT);
    compact(t, UNIQUE, WEFT_F32, WEFT_SHAPE(50001), LAYOUT_PACKED, INDICES | IN_PLACE);
    compact(t, UNIQUE, WEFT_C64, WEFT_SHAPE(33, 65), LAYOUT_HOST_STRIDED, 0);
    reduce_by_key(t, WEFT_OP_SUM, WEFT_I32, long_row, LAYOUT_PACKED);
    reduce_by_key(t, WEFT_OP_MAX, WEFT_F32, 999, LAYOUT_HOST);

    summed_area(t, 65, 127, LAYOUT_PACKED);
    histogram(t, WEFT_F32, WEFT_SHAPE(long_row), 100, 1, LAYOUT_PACKED);
    histogram(t, WEFT_F32, WEFT_SHAPE(30001), 9001, 3, LAYOUT_REVERSED);
    histogram(t, WEFT_U8, WEFT_SHAPE(65, 300), 7, 2, LAYOUT_PADDED);
}
