/* Test cases of weft_map and of its reductions, scans and sorts. */
#include <math.h>
#include <stdlib.h>

#include "tools/check/families.h"

static void axpy(test_case *t, weft_dtype dtype, weft_shape shape, layout of_x, layout of_y)
{
    if (!case_begin(t, "map axpy %s, rank %d, %s to %s", weft_dtype_name(dtype), (int)shape.rank,
                    layout_name(of_x), layout_name(of_y)))
        return;
    sample *x = sample_new(t, dtype, shape, of_x);
    sample *y = sample_new(t, dtype, shape, of_y);
    number *expected = case_numbers(t, y->count);
    for (int64_t i = 0; i < y->count; i++)
        expected[i] = rounded(dtype, 3 * x->values[i] + y->values[i]);
    weft_arg args[] = {WEFT_IN("a", weft_int(3)), WEFT_IN("x", x->array), WEFT_OUT("y", y->array)};
    const char *code =
        is_complex(dtype) ? "y = weft_cadd(weft_cscale(x, a), y);" : "y = a * x + y;";
    expect_ok(t, weft_map(t->ctx, code, 3, args, NULL));
    expect_values(t, y, expected, 6 * epsilon(dtype));
    expect_unchanged(t, x);
    case_end(t);
}

/* Broadcasts, indices, mixed dtypes, a device scalar, and an output that is not always assigned. */
static void mixture(test_case *t, int64_t columns)
{
    if (!case_begin(t, "map with indices and broadcasts, %d columns", (int)columns))
        return;
    const int64_t rows = 37;
    sample *across = sample_new(t, WEFT_U8, WEFT_SHAPE(columns), LAYOUT_PACKED);
    sample *down = sample_new(t, WEFT_F32, WEFT_SHAPE(rows, 1), LAYOUT_PACKED);
    sample *limit = sample_new(t, WEFT_F32, WEFT_SCALAR, LAYOUT_PACKED);
    sample *place = sample_new(t, WEFT_I32, WEFT_SHAPE(rows, columns), LAYOUT_PACKED);
    sample *kept = sample_new(t, WEFT_F32, WEFT_SHAPE(rows, columns), LAYOUT_PADDED);
    sample_fill(t, limit, 0.25);
    number *places = case_numbers(t, place->count);
    number *keeps = case_numbers(t, place->count);
    for (int64_t i = 0; i < place->count; i++) {
        int64_t row = i / columns;
        places[i] = i + 1000 * row - 7 * (i % columns) + rows * columns - columns +
                    across->values[i % columns];
        keeps[i] = creall(down->values[row]) < 0.25 ? kept->values[i] : down->values[row] / 2;
    }
    weft_arg args[] = {WEFT_OUT("place", place->array), WEFT_IN("across", across->array),
                       WEFT_IN("down", down->array),    WEFT_IN("limit", limit->array),
                       WEFT_OUT("kept", kept->array),   WEFT_IN("factor", weft_real(0.5))};
    const char *code = "place = i + 1000 * i0 - 7 * i1 + n - n1 + across;\n"
                       "if (down < limit)\n    return;\n"
                       "kept = factor * down;";
    expect_ok(t, weft_map(t->ctx, code, COUNT(args), args, NULL));
    expect_values(t, place, places, 0);
    expect_values(t, kept, keeps, 0);
    case_end(t);
}

static void complex_functions(test_case *t, weft_dtype dtype)
{
    static const char *const names[] = {"product",   "quotient", "power",
                                        "logarithm", "root",     "polar"};
    enum { LENGTH = 300, RESULTS = COUNT(names) };
    if (!case_begin(t, "map complex functions %s", weft_dtype_name(dtype)))
        return;
    sample *z = sample_new(t, dtype, WEFT_SHAPE(LENGTH), LAYOUT_PACKED);
    sample *results[RESULTS];
    weft_arg args[RESULTS + 2] = {WEFT_IN("z", z->array), WEFT_IN("w", weft_complex(0.5, -0.75))};
    for (int k = 0; k < RESULTS; k++) {
        results[k] = sample_new(t, dtype, WEFT_SHAPE(LENGTH), LAYOUT_PACKED);
        args[2 + k] = (weft_arg)WEFT_OUT(names[k], results[k]->array);
    }
    const char *code = "product = weft_cmul(weft_csub(z, w), weft_cconj(z));\n"
                       "quotient = weft_cdiv(w, z); power = weft_cexp(z);\n"
                       "logarithm = weft_clog(z); root = weft_csqrt(z);\n"
                       "polar.re = weft_cabs(z); polar.im = weft_carg(z);";
    expect_ok(t, weft_map(t->ctx, code, COUNT(args), args, NULL));
    number *expected = case_numbers(t, LENGTH);
    number *bounds = case_numbers(t, LENGTH);
    for (int k = 0; k < RESULTS; k++) {
        for (int i = 0; i < LENGTH; i++) {
            const number v = z->values[i];
            const number w = 0.5 - 0.75 * I;
            const number all[] = {(v - w) * conjl(v), w / v,     cexpl(v),
                                  clogl(v),           csqrtl(v), cabsl(v) + I * cargl(v)};
            expected[i] = all[k];
            bounds[i] = 1 + cabsl(all[k]);
        }
        /* OpenCL allows its functions up to 6 ulp. */
        expect_bounded(t, results[k], expected, bounds, 12 * epsilon(dtype));
    }
    case_end(t);
}

/* The preamble's names are those of Weft's own kernels, and of OpenCL's built-ins. */
static void preamble(test_case *t, bool fast_math)
{
    if (!case_begin(t, "map with a preamble%s", fast_math ? ", fast math" : ""))
        return;
    sample *x = sample_new(t, WEFT_F32, WEFT_SHAPE(500), LAYOUT_PACKED);
    sample *y = sample_new(t, WEFT_F32, WEFT_SHAPE(500), LAYOUT_PACKED);
    number *expected = case_numbers(t, x->count);
    for (int64_t i = 0; i < x->count; i++) {
        long double v = creall(x->values[i]);
        expected[i] = (i % 3 + 1) * sqrtl(fabsl(v) + 1) / 4 + fminl(fmaxl(v, 0), 0.5L);
    }
    weft_map_options options = {.fast_math = fast_math,
                                .preamble =
                                    "#define WIDTH 3\n"
                                    "typedef float operands;\n"
                                    "static const int layout[WIDTH] = {1, 2, 3};\n"
                                    "static inline operands divide(operands a) { return a / 4; }\n"
                                    "float step(float v, long k)\n"
                                    "{ return layout[k % WIDTH] * divide(sqrtf(abs(v) + 1)); }"};
    weft_arg args[] = {WEFT_IN("ITEMS", x->array), WEFT_OUT("T", y->array)};
    expect_ok(t,
              weft_map(t->ctx, "#define width 0.5f\nT = step(ITEMS, i) + clamp(ITEMS, 0, width);",
                       2, args, &options));
    expect_values(t, y, expected, (fast_math ? 8192 : 16) * epsilon(WEFT_F32));
    case_end(t);
}

/* ---- Folds. Maps v -> gain * v + shift modulo 2^32 compose exactly, and do not commute. */

static const weft_fold composition = {
    .combine = "left.shift = left.shift * right.gain + right.shift; left.gain *= right.gain;",
    .identity = "gain = 1;"};
static const char affine_map[] = "gain = 2 * x + 3; shift = x + i;";

typedef struct {
    uint32_t gain, shift;
} affine;

static affine followed_by(affine so_far, const sample *x, int64_t i)
{
    uint32_t value = (uint32_t)creall(x->values[i]);
    uint32_t gain = 2 * value + 3;
    return (affine){so_far.gain * gain, so_far.shift * gain + value + (uint32_t)i};
}

/* Over the axes of a rank-3 array that a mask names. */
static void ordered_reduction(test_case *t, weft_shape shape, unsigned axes, layout kind)
{
    const int64_t *n = shape.dims;
    if (!case_begin(t, "map-reduce in order, axes %#x of %dx%dx%d, %s", axes, (int)n[0], (int)n[1],
                    (int)n[2], layout_name(kind)))
        return;
    weft_map_reduce_options options = {.fold = composition};
    weft_shape kept = shape;
    for (int axis = 2; axis >= 0; axis--)
        if (axes >> axis & 1) {
            options.axes[options.count++] = axis;
            kept.dims[axis] = 1;
        }
    sample *x = sample_new(t, WEFT_U32, shape, kind);
    sample *gain = sample_new(t, WEFT_U32, kept, LAYOUT_PACKED);
    sample *shift = sample_new(t, WEFT_U32, kept, LAYOUT_STRIDED);
    number *gains = case_numbers(t, gain->count);
    number *shifts = case_numbers(t, gain->count);
    for (int64_t i = 0; i < gain->count; i++)
        gains[i] = 1;
    for (int64_t i = 0; i < x->count; i++) {
        const int64_t *k = kept.dims;
        int64_t at =
            (i / n[2] / n[1] % k[0] * k[1] + i / n[2] % n[1] % k[1]) * k[2] + i % n[2] % k[2];
        affine next =
            followed_by((affine){(uint32_t)creall(gains[at]), (uint32_t)creall(shifts[at])}, x, i);
        gains[at] = next.gain;
        shifts[at] = next.shift;
    }
    weft_arg args[] = {WEFT_IN("x", x->array), WEFT_OUT("gain", gain->array),
                       WEFT_OUT("shift", shift->array)};
    expect_ok(t, weft_map_reduce(t->ctx, affine_map, 3, args, &options));
    expect_values(t, gain, gains, 0);
    expect_values(t, shift, shifts, 0);
    case_end(t);
}

static void ordered_scan(test_case *t, int64_t rows, int64_t columns, int axis, bool exclusive,
                         bool reverse)
{
    if (!case_begin(t, "map-scan in order, axis %d of %dx%d%s%s", axis, (int)rows, (int)columns,
                    exclusive ? ", exclusive" : "", reverse ? ", reverse, in place" : ""))
        return;
    sample *x = sample_new(t, WEFT_U32, WEFT_SHAPE(rows, columns), LAYOUT_PACKED);
    sample *shift = reverse ? x : sample_new(t, WEFT_U32, WEFT_SHAPE(rows, columns), LAYOUT_PADDED);
    sample *gain = sample_new(t, WEFT_U32, WEFT_SHAPE(rows, columns), LAYOUT_PACKED);
    number *shifts = case_numbers(t, x->count);
    int64_t length = axis ? columns : rows;
    for (int64_t line = 0; line < x->count / length; line++) {
        affine so_far = {1, 0};
        for (int64_t step = 0; step < length; step++) {
            int64_t along = reverse ? length - 1 - step : step;
            int64_t i = axis ? line * columns + along : along * columns + line;
            affine next = followed_by(so_far, x, i);
            shifts[i] = exclusive ? so_far.shift : next.shift;
            so_far = next;
        }
    }
    weft_arg args[] = {WEFT_IN("x", x->array),
                       WEFT_OUT("gain", exclusive ? weft_int(0) : gain->array),
                       WEFT_OUT("shift", shift->array)};
    weft_map_scan_options options = {composition, .exclusive = exclusive, .reverse = reverse};
    expect_ok(t, weft_map_scan(t->ctx, affine_map, 3, args, axis, &options));
    expect_values(t, shift, shifts, 0);
    case_end(t);
}

static void dot(test_case *t, weft_dtype dtype, int64_t length)
{
    if (!case_begin(t, "map-reduce dot %s, %d", weft_dtype_name(dtype), (int)length))
        return;
    sample *x = sample_new(t, dtype, WEFT_SHAPE(length), LAYOUT_PACKED);
    sample *y = sample_new(t, dtype, WEFT_SHAPE(length), LAYOUT_PACKED);
    sample *s = sample_new(t, dtype, WEFT_SCALAR, LAYOUT_HOST);
    number expected = 0;
    long double size = 0;
    for (int64_t i = 0; i < length; i++) {
        expected += x->values[i] * y->values[i];
        size += cabsl(x->values[i] * y->values[i]);
    }
    weft_arg args[] = {WEFT_IN("x", x->array), WEFT_IN("y", y->array), WEFT_OUT("s", s->array)};
    expect_ok(t, weft_map_reduce(t->ctx, is_complex(dtype) ? "s = weft_cmul(x, y);" : "s = x * y;",
                                 3, args, NULL));
    expect_values(t, s, &expected, 2 * log2l((long double)length) * epsilon(dtype) * size);
    case_end(t);
}

/* ---- Sorts */

typedef struct {
    long double major, minor;
    int64_t place;
} record;

static int compare_records(const void *first, const void *second)
{
    const record *a = first;
    const record *b = second;
    if (a->major != b->major)
        return a->major < b->major ? -1 : 1;
    if (a->minor != b->minor)
        return a->minor > b->minor ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

static void sort_by_two_keys(test_case *t, int64_t rows, int64_t columns, int axis, layout kind)
{
    if (!case_begin(t, "map-sort by two keys, axis %d of %dx%d, %s", axis, (int)rows, (int)columns,
                    layout_name(kind)))
        return;
    weft_shape shape = WEFT_SHAPE(rows, columns);
    sample *major = sample_new(t, WEFT_I32, shape, kind);
    sample *minor = sample_new(t, WEFT_U8, shape, LAYOUT_PACKED);
    sample *cargo = sample_new(t, WEFT_C64, shape, kind);
    sample *indices = sample_new(t, WEFT_I64, shape, LAYOUT_PACKED);
    int64_t length = shape.dims[axis];
    int64_t step = axis ? 1 : columns;
    record *records = case_memory(t, (size_t)length * sizeof *records);
    number *expected = case_numbers(t, 3 * major->count);
    for (int64_t line = 0; line < major->count / length; line++) {
        int64_t first = axis ? line * columns : line;
        for (int64_t i = 0; i < length; i++)
            records[i] = (record){fabsl(creall(major->values[first + i * step]) - 2),
                                  creall(minor->values[first + i * step]), i};
        qsort(records, (size_t)length, sizeof *records, compare_records);
        for (int64_t i = 0; i < length; i++) {
            expected[first + i * step] = major->values[first + records[i].place * step];
            expected[major->count + first + i * step] =
                cargo->values[first + records[i].place * step];
            expected[2 * major->count + first + i * step] = records[i].place;
        }
    }
    weft_arg args[] = {WEFT_OUT("major", major->array), WEFT_IN("minor", minor->array),
                       WEFT_OUT("cargo", cargo->array), WEFT_IN("centre", weft_int(2))};
    const char *precedes = "abs(left.major - centre) != abs(right.major - centre)\n"
                           "    ? abs(left.major - centre) < abs(right.major - centre)\n"
                           "    : left.minor > right.minor";
    expect_ok(t, weft_map_sort(t->ctx, precedes, 4, args, axis,
                               &(weft_map_sort_options){.indices = &indices->array}));
    expect_values(t, major, expected, 0);
    expect_values(t, cargo, expected + major->count, 0);
    expect_values(t, indices, expected + 2 * major->count, 0);
    expect_unchanged(t, minor);
    case_end(t);
}

void check_map(test_case *t)
{
    static const weft_dtype dtypes[] = {WEFT_F32, WEFT_F64, WEFT_C64, WEFT_C128, WEFT_U8, WEFT_F16};
    for (int i = 0; i < COUNT(dtypes); i++)
        axpy(t, dtypes[i], WEFT_SHAPE(5003), LAYOUT_PACKED, LAYOUT_PACKED);
    axpy(t, WEFT_F32, WEFT_SCALAR, LAYOUT_HOST, LAYOUT_PACKED);
    axpy(t, WEFT_F32, WEFT_SHAPE(45, 67), LAYOUT_FORTRAN, LAYOUT_OFFSET);
    axpy(t, WEFT_F32, WEFT_SHAPE(211, 3, 419), LAYOUT_FORTRAN, LAYOUT_OFFSET);
    axpy(t, WEFT_C64, WEFT_SHAPE(5, 52501), LAYOUT_FORTRAN, LAYOUT_PACKED);
    axpy(t, WEFT_I64, WEFT_SHAPE(7, 9, 31), LAYOUT_REVERSED, LAYOUT_STRIDED);
    axpy(t, WEFT_C64, WEFT_SHAPE(45, 68), LAYOUT_CONJUGATED, LAYOUT_HOST_STRIDED);
    mixture(t, 64);
    mixture(t, 65);
    complex_functions(t, WEFT_C64);
    complex_functions(t, WEFT_C128);
    preamble(t, false);
    preamble(t, true);

    dot(t, WEFT_F32, 300007);
    dot(t, WEFT_C128, 1001);
    ordered_reduction(t, WEFT_SHAPE(1, 1, 1100003), 0x7, LAYOUT_PACKED);
    ordered_reduction(t, WEFT_SHAPE(5, 7, 12), 0x4, LAYOUT_PACKED);
    ordered_reduction(t, WEFT_SHAPE(700, 3, 11), 0x1, LAYOUT_PACKED);
    ordered_reduction(t, WEFT_SHAPE(30, 4, 44), 0x5, LAYOUT_PADDED);
    ordered_reduction(t, WEFT_SHAPE(20, 21, 22), 0x7, LAYOUT_FORTRAN);
    ordered_scan(t, 1, 1100003, 1, false, false);
    ordered_scan(t, 50, 9, 1, true, false);
    ordered_scan(t, 3, 5001, 1, false, true);
    ordered_scan(t, 4500, 9, 0, true, false);

    sort_by_two_keys(t, 3, 7001, 1, LAYOUT_PACKED);
    sort_by_two_keys(t, 13, 100, 0, LAYOUT_HOST_STRIDED);
    sort_by_two_keys(t, 5, 1, 1, LAYOUT_REVERSED);
}
