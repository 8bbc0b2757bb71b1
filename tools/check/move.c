/* Test cases of weft/move.h, against plain loops and Philox's published vectors. */
#include <math.h>

#include "tools/check/families.h"
#include "tools/check/lines.h"

enum { VECTOR = 1, DISTINCT = 2, STRAYS = 4, REPEATABLE = 8 };
typedef enum { GATHER, SCATTER, SCATTER_ADD } call;

/* With DISTINCT, 7919 must not divide `limit`. */
static sample *new_indices(test_case *t, weft_dtype dtype, weft_shape shape, int axis,
                           int64_t limit, layout kind, int mode)
{
    sample *s = sample_new(t, dtype, shape, kind);
    lines l = lines_of(shape, axis);
    bool has_sign = dtype == WEFT_I32 || dtype == WEFT_I64;
    for (int64_t line = 0; line < l.count; line++)
        for (int64_t i = 0; i < l.length; i++) {
            int64_t index = mode & DISTINCT ? (i * 7919 + line) % limit : case_below(t, limit);
            index += mode & STRAYS && i % 17 == 3 ? limit : 0;
            s->values[place_in(l, line, i)] = has_sign && i % 2 && index >= limit ? -1 - index
                                              : has_sign && i % 2                 ? index - limit
                                                                                  : index;
        }
    sample_write(t, s);
    return s;
}

/* `shape` is the dense side's, and the table has `limit` elements along the axis. */
static void indexed(test_case *t, call which, weft_dtype dtype, weft_dtype index_dtype,
                    weft_shape shape, int axis, int64_t limit, layout kind, int mode)
{
    static const char *const names[] = {"gather", "scatter", "scatter-add"};
    lines l = lines_of(shape, axis);
    if (!case_begin(t, "%s %s by %s, %d of %d in %d, %s%s%s%s%s", names[which],
                    weft_dtype_name(dtype), weft_dtype_name(index_dtype), (int)l.count,
                    (int)l.length, (int)limit, layout_name(kind), mode & VECTOR ? " vector" : "",
                    mode & DISTINCT ? " distinct" : "", mode & STRAYS ? " strays" : "",
                    mode & REPEATABLE ? " repeatable" : ""))
        return;
    sample *dense = sample_new(t, dtype, shape, kind);
    sample *table = sample_new(t, dtype, with_length(shape, axis, limit), kind);
    sample *indices = new_indices(t, index_dtype, mode & VECTOR ? WEFT_SHAPE(l.length) : shape,
                                  mode & VECTOR ? 0 : axis, limit, kind, mode);
    sample *info = sample_new(t, WEFT_I32, WEFT_SHAPE(1), kind);
    sample *out = which == GATHER ? dense : table;
    number *expected = case_numbers(t, out->count);
    number *magnitudes = case_numbers(t, out->count);
    number *bounds = case_numbers(t, out->count);
    for (int64_t i = 0; which != GATHER && i < out->count; i++)
        magnitudes[i] = cabsl(expected[i] = out->values[i]);
    for (int64_t line = 0; line < l.count; line++)
        for (int64_t i = 0; i < l.length; i++) {
            int64_t at = place_in(l, line, i);
            int64_t index = (int64_t)creall(indices->values[mode & VECTOR ? i : at]);
            if (index < -limit || index >= limit)
                continue;
            int64_t far =
                place_in((lines){l.count, limit, l.stride}, line, (index + limit) % limit);
            if (which == GATHER) {
                expected[at] = table->values[far];
            } else if (which == SCATTER) {
                expected[far] = dense->values[at];
            } else {
                expected[far] += dense->values[at];
                expected[far] = epsilon(dtype) > 0 ? expected[far] : rounded(dtype, expected[far]);
                magnitudes[far] += cabsl(dense->values[at]);
                bounds[far] += 2 * magnitudes[far];
            }
        }

    const weft_array *report = mode & STRAYS ? &info->array : NULL;
    weft_scatter_options options = {mode & DISTINCT, .info = report};
    expect_ok(t, weft_set(t->ctx, WEFT_REPEATABLE, mode & REPEATABLE));
    expect_ok(t, which == GATHER
                     ? weft_gather(t->ctx, table->array, indices->array, axis, dense->array,
                                   &(weft_gather_options){.info = report})
                     : (which == SCATTER ? weft_scatter : weft_scatter_add)(
                           t->ctx, dense->array, indices->array, axis, table->array, &options));
    weft_set(t->ctx, WEFT_REPEATABLE, 0);
    expect_bounded(t, out, expected, bounds, epsilon(dtype));
    expect_unchanged(t, indices);
    if (report)
        expect_values(t, info, &(number){1}, 0);
    case_end(t);
}

static void sequences(test_case *t, weft_dtype dtype, weft_shape shape, layout kind)
{
    if (!case_begin(t, "arange and linspace %s, %s", weft_dtype_name(dtype), layout_name(kind)))
        return;
    sample *out = sample_new(t, dtype, shape, kind);
    sample *start = sample_new(t, WEFT_I64, WEFT_SHAPE(1), kind);
    sample_fill(t, start, -7);
    number *expected = case_numbers(t, out->count);
    for (int64_t i = 0; i < out->count; i++)
        expected[i] = rounded(dtype, -7 + 3 * i);
    expect_ok(t, weft_arange(t->ctx, start->array, weft_int(3), out->array, NULL));
    expect_values(t, out, expected, 0);

    for (int exclusive = 0; exclusive < 2; exclusive++) {
        double stop = -7 + 0.25 * (double)(out->count - !exclusive);
        for (int64_t i = 0; i < out->count; i++)
            expected[i] = epsilon(dtype) > 0 ? -7 + i / 4.0L : floorl(-7 + i / 4.0L);
        expect_ok(t, weft_linspace(t->ctx, start->array, weft_real(stop), out->array,
                                   &(weft_linspace_options){.no_endpoint = exclusive}));
        expect_values(t, out, expected, 0);
    }
    case_end(t);
}

/* The three known answers in Random123's kat_vectors. */
static void known_answer(test_case *t)
{
    static const struct {
        uint64_t seed, block, stream;
        number words[4];
    } vectors[] = {
        {0, 0, 0, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
        {UINT64_MAX, UINT64_MAX, UINT64_MAX, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
        {0x299f31d0a4093822,
         0x85a308d3243f6a88,
         0x0370734413198a2e,
         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
    };
    if (!case_begin(t, "random: Philox's published vectors"))
        return;
    sample *out = sample_new(t, WEFT_U32, WEFT_SHAPE(4), LAYOUT_PACKED);
    for (int i = 0; i < COUNT(vectors); i++) {
        weft_random_options options = {.stream = vectors[i].stream, .counter = vectors[i].block};
        expect_ok(t, weft_random(t->ctx, vectors[i].seed, out->array, &options));
        expect_values(t, out, vectors[i].words, 0);
    }
    case_end(t);
}

/* Against the formulas, on integers of the same size that are drawn from offset 0. */
static void floats(test_case *t, weft_dtype dtype, bool normal, int64_t offset, layout kind)
{
    enum { SIZE = 3001 };
    if (!case_begin(t, "random %s %s from %d, %s", normal ? "normal" : "uniform",
                    weft_dtype_name(dtype), (int)offset, layout_name(kind)))
        return;
    int parts = is_complex(dtype) ? 2 : 1;
    int width = weft_dtype_size(dtype) / parts == 8 ? 64 : 32;
    int bits = 1 - ilogbl(epsilon(dtype));
    weft_dtype word_dtype = width == 64 ? WEFT_U64 : WEFT_U32;
    sample *drawn =
        sample_new(t, word_dtype, WEFT_SHAPE(parts * (offset + SIZE) + 1), LAYOUT_PACKED);
    sample *out = sample_new(t, dtype, WEFT_SHAPE(SIZE), kind);
    weft_random_options options = {.stream = 0x123456789};
    expect_ok(t, weft_random(t->ctx, 0xfedcba987, drawn->array, &options));
    const number *words = sample_read(t, drawn);
    number *expected = case_numbers(t, SIZE);
    weft_dtype computed = width == 64 ? WEFT_F64 : WEFT_F32;
    for (int64_t i = 0; i < parts * (int64_t)SIZE; i++) {
        int64_t at = parts * offset + i;
        long double x = ldexpl(floorl(ldexpl(creall(words[at]), bits - width)), -bits);
        if (normal) {
            number size = rounded(computed, rounded(computed, words[at & ~1]) + 0.5L);
            long double angle = acosl(-1) * ldexpl(creall(words[at | 1]), 1 - width);
            x = sqrtl(-2 * logl(ldexpl(creall(size), -width))) * (at & 1 ? sinl : cosl)(angle);
        }
        expected[i / parts] += i % parts ? x * I : x;
    }
    options.distribution = normal ? WEFT_DISTRIBUTION_NORMAL : WEFT_DISTRIBUTION_UNIFORM;
    options.offset = offset;
    expect_ok(t, weft_random(t->ctx, 0xfedcba987, out->array, &options));
    /* A radius of 5 at most here, times an angle that is good to 4 epsilons and as many roundings.
     */
    expect_values(t, out, expected, normal ? 5 * 8 * epsilon(dtype) : 0);
    case_end(t);
}

void check_move(test_case *t)
{
    weft_shape vector = WEFT_SHAPE(100003);
    weft_shape matrix = WEFT_SHAPE(65, 33);
    indexed(t, GATHER, WEFT_F32, WEFT_I32, vector, 0, 5000, LAYOUT_PACKED, 0);
    indexed(t, GATHER, WEFT_C128, WEFT_I64, matrix, 0, 9, LAYOUT_CONJUGATED, VECTOR | STRAYS);
    indexed(t, GATHER, WEFT_F16, WEFT_U8, WEFT_SHAPE(3, 70, 5), 1, 100, LAYOUT_REVERSED, STRAYS);
    indexed(t, SCATTER, WEFT_F32, WEFT_I32, vector, 0, 200000, LAYOUT_OFFSET, DISTINCT | STRAYS);
    indexed(t, SCATTER, WEFT_I32, WEFT_I32, vector, 0, 30000, LAYOUT_PACKED, STRAYS);
    indexed(t, SCATTER, WEFT_F32, WEFT_I32, matrix, 0, 20, LAYOUT_HOST, VECTOR);
    indexed(t, SCATTER_ADD, WEFT_F32, WEFT_I32, vector, 0, 999, LAYOUT_PACKED, STRAYS);
    indexed(t, SCATTER_ADD, WEFT_F32, WEFT_I32, vector, 0, 999, LAYOUT_PACKED, REPEATABLE);
    indexed(t, SCATTER_ADD, WEFT_F32, WEFT_I32, WEFT_SHAPE(70001), 0, 13, LAYOUT_PACKED, STRAYS);
    indexed(t, SCATTER_ADD, WEFT_I64, WEFT_I32, WEFT_SHAPE(9001, 3), 0, 7, LAYOUT_PADDED, VECTOR);
    indexed(t, SCATTER_ADD, WEFT_F64, WEFT_I32, vector, 0, 999, LAYOUT_HOST, 0);
    indexed(t, SCATTER_ADD, WEFT_I64, WEFT_U64, matrix, 1, 7, LAYOUT_STRIDED, STRAYS);
    indexed(t, SCATTER_ADD, WEFT_C64, WEFT_U32, matrix, 0, 5, LAYOUT_FORTRAN, VECTOR);

    sequences(t, WEFT_I32, WEFT_SHAPE(5001), LAYOUT_OFFSET);
    sequences(t, WEFT_F32, matrix, LAYOUT_FORTRAN);
    known_answer(t);
    floats(t, WEFT_F32, false, 0, LAYOUT_PACKED);
    floats(t, WEFT_F16, false, 7, LAYOUT_HOST);
    floats(t, WEFT_C128, false, 3, LAYOUT_CONJUGATED);
    floats(t, WEFT_F32, true, 5, LAYOUT_OFFSET);
    floats(t, WEFT_F64, true, 1, LAYOUT_STRIDED);
}
