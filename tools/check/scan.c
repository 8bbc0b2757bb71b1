/* Test cases of weft_scan and weft_reduce. */
#include <math.h>

#include "tools/check/families.h"

static const char *const op_names[] = {"sum", "product", "min",  "max",      "argmin",   "argmax",
                                       "any", "all",     "mean", "variance", "deviation"};

static bool seeks_least(int op)
{
    return op == WEFT_OP_MIN || op == WEFT_OP_ARGMIN;
}

static bool is_extreme(int op)
{
    return op >= WEFT_OP_MIN && op <= WEFT_OP_ARGMAX;
}

static bool beats(int op, number a, number b)
{
    if (isnan(creall(a)) || isnan(creall(b)))
        return !isnan(creall(b));
    long double lead = creall(a) != creall(b) ? creall(a) - creall(b) : cimagl(a) - cimagl(b);
    return seeks_least(op) ? lead < 0 : lead > 0;
}

static number identity(int op, weft_dtype dtype)
{
    if (!is_extreme(op))
        return op == WEFT_OP_PRODUCT || op == WEFT_OP_ALL;
    if (epsilon(dtype) > 0) {
        number infinity = INFINITY;
        __imag__ infinity = is_complex(dtype) ? INFINITY : 0;
        return seeks_least(op) ? infinity : -infinity;
    }
    bool has_sign = dtype == WEFT_I32 || dtype == WEFT_I64;
    long double end = ldexpl(1, 8 * (int)weft_dtype_size(dtype) - has_sign);
    return seeks_least(op) ? end - 1 : has_sign ? -end : 0;
}

static number combine(int op, number a, number b)
{
    if (is_extreme(op))
        return beats(op, b, a) ? b : a;
    if (op == WEFT_OP_ANY || op == WEFT_OP_ALL)
        return op == WEFT_OP_ANY ? a != 0 || b != 0 : a != 0 && b != 0;
    return op == WEFT_OP_SUM ? a + b : a * b;
}

/* Products stay near 1, an extreme meets a NaN, and any and all have both answers. */
static sample *input_for(test_case *t, int op, weft_dtype dtype, weft_shape shape, layout kind)
{
    sample *in = sample_new(t, dtype, shape, kind);
    for (int64_t i = 0; i < in->count; i++)
        if (op == WEFT_OP_PRODUCT)
            in->values[i] = epsilon(dtype) > 0 ? 1 + in->values[i] / 64 : 2 * case_below(t, 2) - 1;
        else if (op == WEFT_OP_ANY || op == WEFT_OP_ALL)
            in->values[i] = (case_below(t, 50) == 0) == (op == WEFT_OP_ANY) ? 2 : 0;
    if (is_extreme(op) && epsilon(dtype) > 0 && shape.rank > 1)
        in->values[in->count / 3 * 2] = NAN;
    sample_write(t, in);
    return in;
}

/* A bound on the rounding error, in epsilons. That of a random sum grows with the root of its
 * length; a product's is relative, and grows with each factor. */
static long double error_bound(int op, number result, long double magnitudes, int64_t length)
{
    return op == WEFT_OP_SUM       ? 2 * magnitudes + 2 * sqrtl(length) * cabsl(result)
           : op == WEFT_OP_PRODUCT ? 2 * (long double)length * cabsl(result)
                                   : 0;
}

enum { EXCLUSIVE = 1, REVERSE = 2, SEGMENTED = 4, IN_PLACE = 8 };

static void expected_scan(const sample *in, const sample *flags, int axis,
                          const weft_scan_options *o, number *expected, number *bounds)
{
    weft_dtype dtype = in->array.dtype;
    int64_t length = in->array.shape[axis];
    int64_t stride = 1;
    for (int later = axis + 1; later < in->array.rank; later++)
        stride *= in->array.shape[later];
    for (int64_t line = 0; line < in->count / length; line++) {
        number running = 0;
        long double magnitudes = 0;
        for (int64_t i = 0; i < length; i++) {
            int64_t at = (line / stride * length + (o->reverse ? length - 1 - i : i)) * stride +
                         line % stride;
            if (i == 0 || (flags && flags->values[at + (o->reverse ? stride : 0)] != 0)) {
                running = identity(o->op, dtype);
                magnitudes = 0;
            }
            number before = running;
            running = combine(o->op, running, in->values[at]);
            magnitudes += cabsl(in->values[at]);
            expected[at] = o->exclusive ? before : running;
            bounds[at] = error_bound(o->op, expected[at], magnitudes, i + 1);
            expected[at] = epsilon(dtype) > 0 ? expected[at] : rounded(dtype, expected[at]);
        }
    }
}

static void scan(test_case *t, int op, weft_dtype dtype, weft_shape shape, int axis, layout kind,
                 int mode)
{
    if (!case_begin(t, "scan %s %s, %d along axis %d of %d, %s%s%s%s%s", op_names[op],
                    weft_dtype_name(dtype), (int)shape.dims[axis], axis, (int)shape.rank,
                    layout_name(kind), mode & EXCLUSIVE ? " exclusive" : "",
                    mode & REVERSE ? " reverse" : "", mode & SEGMENTED ? " segmented" : "",
                    mode & IN_PLACE ? " in place" : ""))
        return;
    sample *in = input_for(t, op, dtype, shape, kind);
    sample *out = mode & IN_PLACE ? in : sample_new(t, dtype, shape, kind);
    sample *flags = mode & SEGMENTED ? sample_new(t, WEFT_U8, shape, kind) : NULL;
    /* Short segments in the first half, and long ones in the second. */
    for (int64_t i = 0; flags && i < flags->count; i++)
        flags->values[i] = case_below(t, 2 * i < flags->count ? 7 : 1 + shape.dims[axis] / 5) == 0;
    if (flags)
        sample_write(t, flags);
    weft_scan_options options = {op, mode & EXCLUSIVE, mode & REVERSE,
                                 .segments = flags ? &flags->array : NULL};
    number *expected = case_numbers(t, in->count);
    number *bounds = case_numbers(t, in->count);
    expected_scan(in, flags, axis, &options, expected, bounds);
    expect_ok(t, weft_scan(t->ctx, in->array, axis, out->array, &options));
    expect_bounded(t, out, expected, bounds, epsilon(dtype));
    if (out != in)
        expect_unchanged(t, in);
    case_end(t);
}

/* `axes` has a bit for each reduced axis. */
static void reduce(test_case *t, int op, weft_dtype dtype, weft_dtype result, weft_shape shape,
                   int axes, layout kind)
{
    if (!case_begin(t, "reduce %s %s to %s, axes %#x of %d (last %d), %s", op_names[op],
                    weft_dtype_name(dtype), weft_dtype_name(result), axes, (int)shape.rank,
                    (int)shape.dims[shape.rank - 1], layout_name(kind)))
        return;
    weft_reduce_options options = {.op = op};
    weft_shape kept = {0};
    for (int axis = 0; axis < shape.rank; axis++)
        if (axes >> axis & 1)
            options.axes[options.count++] = axis;
        else
            kept.dims[kept.rank++] = shape.dims[axis];
    sample *in = input_for(t, op, dtype, shape, kind);
    sample *out = sample_new(t, result, kept, kind);
    number *expected = case_numbers(t, out->count);
    number *bounds = case_numbers(t, out->count);
    number *places = case_numbers(t, out->count);
    int64_t *seen = case_memory(t, (size_t)out->count * sizeof *seen);
    for (int64_t i = 0; i < in->count; i++) {
        int64_t at = 0;
        for (int64_t axis = shape.rank - 1, rest = i, stride = 1; axis >= 0; axis--) {
            at += axes >> axis & 1 ? 0 : rest % shape.dims[axis] * stride;
            stride *= axes >> axis & 1 ? 1 : shape.dims[axis];
            rest /= shape.dims[axis];
        }
        expected[at] = seen[at] ? expected[at] : identity(op, dtype);
        places[at] = beats(op, in->values[i], expected[at]) ? seen[at] : places[at];
        expected[at] = combine(op, expected[at], in->values[i]);
        bounds[at] += cabsl(in->values[i]);
        seen[at]++;
    }
    for (int64_t at = 0; at < out->count; at++) {
        bounds[at] = error_bound(op, expected[at], creall(bounds[at]), seen[at]);
        expected[at] = op == WEFT_OP_ARGMIN || op == WEFT_OP_ARGMAX ? places[at] : expected[at];
        expected[at] = epsilon(result) > 0 ? expected[at] : rounded(result, expected[at]);
    }
    expect_ok(t, weft_reduce(t->ctx, in->array, out->array, &options));
    expect_bounded(t, out, expected, bounds, epsilon(result));
    expect_unchanged(t, in);
    case_end(t);
}

/* Down the columns of a matrix, or along its rows. The elements are `scale` times numbers near
 * `centre`. */
static void moment(test_case *t, int op, weft_dtype dtype, weft_shape shape, int axis,
                   long double centre, long double scale)
{
    if (!case_begin(t, "reduce %s %s, axis %d of %dx%d, near %Lg", op_names[op],
                    weft_dtype_name(dtype), axis, (int)shape.dims[0], (int)shape.dims[1],
                    centre * scale))
        return;
    int64_t length = shape.dims[axis], step = axis ? 1 : shape.dims[1];
    sample *in = sample_new(t, dtype, shape, LAYOUT_PACKED);
    for (int64_t i = 0; i < in->count; i++)
        in->values[i] = (in->values[i] + centre) * scale;
    sample_write(t, in);
    weft_dtype real = dtype == WEFT_C64 ? WEFT_F32 : dtype == WEFT_C128 ? WEFT_F64 : dtype;
    sample *out = sample_new(t, op == WEFT_OP_MEAN ? dtype : real, WEFT_SHAPE(shape.dims[!axis]),
                             LAYOUT_PACKED);
    number *expected = case_numbers(t, out->count);
    number *bounds = case_numbers(t, out->count);
    for (int64_t line = 0; line < out->count; line++) {
        const number *x = in->values + line * (axis ? length : 1);
        number mean = 0;
        long double variance = 0;
        for (int64_t i = 0; i < length; i++)
            mean += x[i * step] / (long double)length;
        for (int64_t i = 0; i < length; i++)
            variance += powl(cabsl(x[i * step] - mean), 2) / (long double)(length - 1);
        expected[line] = op == WEFT_OP_MEAN       ? mean
                         : op == WEFT_OP_VARIANCE ? variance
                                                  : sqrtl(variance);
        bounds[line] = 4 * log2l(length) * cabsl(expected[line]);
    }
    weft_reduce_options options = {op, 1, {axis}, .correction = op != WEFT_OP_MEAN};
    expect_ok(t, weft_reduce(t->ctx, in->array, out->array, &options));
    expect_bounded(t, out, expected, bounds, epsilon(dtype));
    case_end(t);
}

static void check_scans(test_case *t)
{
    /* Long enough for a GPU's full tiles, and for many more of them than run at once on a CPU. */
    int64_t long_row = t->device.is_gpu ? 3000017 : 300007;
    for (weft_dtype dtype = WEFT_F32; dtype <= WEFT_U64; dtype++)
        scan(t, WEFT_OP_SUM, dtype, WEFT_SHAPE(dtype % 3 == 1 ? long_row : 40001), 0, LAYOUT_PACKED,
             dtype % 2 ? 0 : EXCLUSIVE);
    scan(t, WEFT_OP_SUM, WEFT_F16, WEFT_SHAPE(100), 0, LAYOUT_HOST, 0);
    scan(t, WEFT_OP_SUM, WEFT_F32, WEFT_SHAPE(1), 0, LAYOUT_PACKED, EXCLUSIVE);
    scan(t, WEFT_OP_SUM, WEFT_I32, WEFT_SHAPE(long_row), 0, LAYOUT_OFFSET, SEGMENTED | IN_PLACE);
    scan(t, WEFT_OP_SUM, WEFT_I32, WEFT_SHAPE(20001), 0, LAYOUT_PACKED,
         SEGMENTED | REVERSE | EXCLUSIVE);
    scan(t, WEFT_OP_SUM, WEFT_I64, WEFT_SHAPE(1501, 13), 1, LAYOUT_PACKED, 0);
    scan(t, WEFT_OP_SUM, WEFT_F32, WEFT_SHAPE(5, 9000), 1, LAYOUT_PADDED, EXCLUSIVE);
    scan(t, WEFT_OP_PRODUCT, WEFT_C64, WEFT_SHAPE(3, 2, 2500), 2, LAYOUT_STRIDED, REVERSE);
    scan(t, WEFT_OP_PRODUCT, WEFT_I32, WEFT_SHAPE(7000, 3), 0, LAYOUT_PACKED, EXCLUSIVE);
    scan(t, WEFT_OP_MIN, WEFT_F64, WEFT_SHAPE(2, 6000), 1, LAYOUT_REVERSED, EXCLUSIVE | SEGMENTED);
    scan(t, WEFT_OP_MAX, WEFT_I64, WEFT_SHAPE(129), 0, LAYOUT_HOST_STRIDED, EXCLUSIVE);
    scan(t, WEFT_OP_MAX, WEFT_C128, WEFT_SHAPE(3, 900), 1, LAYOUT_CONJUGATED, 0);

    scan(t, WEFT_OP_SUM, WEFT_F32, WEFT_SHAPE(2, 40009), 0, LAYOUT_PACKED, 0);
    scan(t, WEFT_OP_SUM, WEFT_F32, WEFT_SHAPE(65, 300), 0, LAYOUT_PACKED, IN_PLACE);
    scan(t, WEFT_OP_SUM, WEFT_I32, WEFT_SHAPE(140001, 9), 0, LAYOUT_PACKED, SEGMENTED | REVERSE);
    scan(t, WEFT_OP_MAX, WEFT_F32, WEFT_SHAPE(3, 700, 17), 1, LAYOUT_STRIDED, EXCLUSIVE);
    scan(t, WEFT_OP_SUM, WEFT_C128, WEFT_SHAPE(33, 127), 1, LAYOUT_FORTRAN, SEGMENTED);
}

static void check_reductions(test_case *t)
{
    for (weft_dtype dtype = WEFT_F32; dtype <= WEFT_F16; dtype++)
        reduce(t, WEFT_OP_SUM, dtype, dtype, WEFT_SHAPE(dtype % 3 == 1 ? 300007 : 4097), 1,
               LAYOUT_PACKED);
    reduce(t, WEFT_OP_SUM, WEFT_U8, WEFT_I64, WEFT_SHAPE(70001), 1, LAYOUT_PACKED);
    for (int axes = 1; axes < 8; axes++)
        reduce(t, WEFT_OP_SUM, WEFT_F32, WEFT_F32, WEFT_SHAPE(33, 65, 36), axes, LAYOUT_PADDED);
    reduce(t, WEFT_OP_SUM, WEFT_F32, WEFT_F64, WEFT_SHAPE(100003, 3), 1, LAYOUT_OFFSET);
    reduce(t, WEFT_OP_PRODUCT, WEFT_C128, WEFT_C128, WEFT_SHAPE(500, 3), 2, LAYOUT_CONJUGATED);
    reduce(t, WEFT_OP_MIN, WEFT_F32, WEFT_F32, WEFT_SHAPE(3, 9001), 2, LAYOUT_REVERSED);
    reduce(t, WEFT_OP_MAX, WEFT_I32, WEFT_I32, WEFT_SHAPE(301, 200), 1, LAYOUT_HOST);
    reduce(t, WEFT_OP_ARGMAX, WEFT_I32, WEFT_I64, WEFT_SHAPE(40, 9, 70), 5, LAYOUT_FORTRAN);
    reduce(t, WEFT_OP_ARGMIN, WEFT_F64, WEFT_I32, WEFT_SHAPE(4, 20001), 2, LAYOUT_PACKED);
    reduce(t, WEFT_OP_ANY, WEFT_C64, WEFT_U8, WEFT_SHAPE(100, 30), 2, LAYOUT_STRIDED);
    reduce(t, WEFT_OP_ALL, WEFT_U8, WEFT_U8, WEFT_SHAPE(30, 100), 1, LAYOUT_PACKED);
    reduce(t, WEFT_OP_SUM, WEFT_F32, WEFT_F32, WEFT_SHAPE(50, 301, 3), 2, LAYOUT_PACKED);

    /* Far from zero, and where plain sums would overflow or plain squares vanish. */
    moment(t, WEFT_OP_MEAN, WEFT_C64, WEFT_SHAPE(3, 1001), 1, 2, 1e37L);
    moment(t, WEFT_OP_VARIANCE, WEFT_F32, WEFT_SHAPE(2, 70002), 1, 10000, 1);
    moment(t, WEFT_OP_DEVIATION, WEFT_C128, WEFT_SHAPE(900, 37), 0, 0, 1e300L);
    moment(t, WEFT_OP_DEVIATION, WEFT_C128, WEFT_SHAPE(7, 301), 0, 3, 1e-300L);
}

void check_scan(test_case *t)
{
    check_scans(t);
    check_reductions(t);
}
