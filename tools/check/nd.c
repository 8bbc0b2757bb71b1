/* Test cases of weft_nd. */
#include <math.h>
#include <stdio.h>

#include "tools/check/families.h"

static const char *const rule_names[] = {
    [WEFT_BOUNDARY_CONSTANT] = "fixed(1.5)", [WEFT_BOUNDARY_WRAP] = "wrapped",
    [WEFT_BOUNDARY_CLAMP] = "clamped",       [WEFT_BOUNDARY_REFLECT] = "reflected",
    [WEFT_BOUNDARY_MIRROR] = "mirrored",     [WEFT_BOUNDARY_PADDED] = "padded"};

/* Where an index lands, by applying the rule again and again; -1 for the fixed value. */
static int64_t landing(int rule, int64_t i, int64_t size, int64_t span)
{
    if (rule == WEFT_BOUNDARY_PADDED)
        return i + span / 2;
    while (i < 0 || i >= size)
        if (rule == WEFT_BOUNDARY_CONSTANT)
            return -1;
        else if (rule == WEFT_BOUNDARY_WRAP)
            i += i < 0 ? size : -size;
        else if (rule == WEFT_BOUNDARY_CLAMP || size == 1)
            i = i < 0 ? 0 : size - 1;
        else if (rule == WEFT_BOUNDARY_REFLECT)
            i = i < 0 ? -1 - i : 2 * size - 1 - i;
        else
            i = i < 0 ? -i : 2 * size - 2 - i;
    return i;
}

typedef struct {
    int rules[2];
    int64_t sizes[3], spans[2]; /* b, y, x; and y, x */
    const char *axes;           /* annotations */
    layout kind;
} smoothing;

static number smoothed(const smoothing *c, const sample *image, const sample *weights, int64_t i)
{
    const int64_t *n = c->sizes;
    const int64_t *shape = image->array.shape;
    number sum = 0;
    for (int64_t w = 0; w < weights->count; w++) {
        int64_t y = landing(c->rules[0], i / n[2] % n[1] + w / c->spans[1] - c->spans[0] / 2, n[1],
                            c->spans[0]);
        int64_t x =
            landing(c->rules[1], i % n[2] + w % c->spans[1] - c->spans[1] / 2, n[2], c->spans[1]);
        sum +=
            weights->values[w] *
            (y < 0 || x < 0 ? 1.5 : image->values[(i / n[2] / n[1] * shape[1] + y) * shape[2] + x]);
    }
    return sum;
}

static void smooth(test_case *t, weft_dtype dtype, smoothing c)
{
    const int64_t *n = c.sizes;
    if (!case_begin(t, "nd stencil %s %dx%dx%d, %s and %s, %s; %s", weft_dtype_name(dtype),
                    (int)n[0], (int)n[1], (int)n[2], rule_names[c.rules[0]], rule_names[c.rules[1]],
                    layout_name(c.kind), c.axes))
        return;
    weft_shape shape = WEFT_SHAPE(n[0], n[1], n[2]);
    sample *out = sample_new(t, dtype, shape, c.kind);
    for (int axis = 0; axis < 2; axis++)
        shape.dims[1 + axis] += c.rules[axis] == WEFT_BOUNDARY_PADDED ? c.spans[axis] - 1 : 0;
    sample *image = sample_new(t, dtype, shape, c.kind);
    sample *weights = sample_new(t, dtype, WEFT_SHAPE(c.spans[0], c.spans[1]), c.kind);
    weights->values[1] = 0;
    sample_write(t, weights);
    number *expected = case_numbers(t, out->count);
    for (int64_t i = 0; i < out->count; i++)
        expected[i] = smoothed(&c, image, weights, i);
    char source[512];
    snprintf(source, sizeof source,
             "(<real>[b,y,x] smooth = 0) << [b,y,x] << (<real>[b,y,x] image):\n"
             "    %s\n    image[y]: %s\n    image[x]: %s\n"
             "{\n    for (tap in stencil(image))\n"
             "        smooth(b,y,x) += tap.weight * image(tap.b, tap.y, tap.x);\n}",
             c.axes, rule_names[c.rules[0]], rule_names[c.rules[1]]);
    weft_arg args[] = {WEFT_IN("image", image->array), WEFT_IN("stencil", weights->array),
                       WEFT_OUT("smooth", out->array)};
    expect_ok(t, weft_nd(t->ctx, source, 3, args, NULL));
    expect_values(t, out, expected, 1.5L * weights->count * weights->count * epsilon(dtype));
    expect_unchanged(t, image);
    case_end(t);
}

/* A product of matrices with a core dimension, added to a copy, into an output that is allocated.
 */
static void core_dimension(test_case *t)
{
    if (!case_begin(t, "nd core dimension, allocated output"))
        return;
    enum { ROWS = 70, INNER = 13, COLUMNS = 3 };
    sample *a = sample_new(t, WEFT_I32, WEFT_SHAPE(ROWS, INNER), LAYOUT_FORTRAN);
    sample *b = sample_new(t, WEFT_I32, WEFT_SHAPE(INNER, COLUMNS), LAYOUT_HOST);
    sample *bias = sample_new(t, WEFT_I32, WEFT_SHAPE(COLUMNS), LAYOUT_REVERSED);
    sample *scale = sample_new(t, WEFT_I32, WEFT_SCALAR, LAYOUT_OFFSET);
    sample *copy = sample_new(t, WEFT_I32, WEFT_SHAPE(ROWS, COLUMNS), LAYOUT_PACKED);
    number *expected = case_numbers(t, copy->count);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        for (int k = 0; k < INNER; k++)
            expected[i] +=
                a->values[i / COLUMNS * INNER + k] * b->values[k * COLUMNS + i % COLUMNS];
        expected[i] = bias->values[i % COLUMNS] + scale->values[0] * expected[i] + 5 * ROWS * INNER;
    }
    const char *source = "(<T>[i,j] c = bias) << [i] << (<T>[i,k] a, <T>[k,j=3] b, <T>[j] bias,\n"
                         "                                i32 scale, <T> extra):\n"
                         "{\n    for (int j = 0; j < b.shape[1]; j++) {\n"
                         "        <T> sum = 0;\n"
                         "        for (int k = 0; k < k.size; k++)\n"
                         "            sum += a(i, k) * b(k, j);\n"
                         "        c(i, j) += scale * sum + extra * (T)a.size;\n    }\n}";
    weft_arg args[] = {{.name = "c"},
                       WEFT_IN("a", a->array),
                       WEFT_IN("b", b->array),
                       WEFT_IN("bias", bias->array),
                       WEFT_IN("scale", scale->array),
                       WEFT_IN("extra", weft_int(5))};
    if (expect_ok(t, weft_nd(t->ctx, source, COUNT(args), args, NULL))) {
        case_owns(t, args[0].array);
        expect(t, args[0].array.dtype == WEFT_I32 && weft_size(args[0].array) == copy->count,
               "c is not 70x3 i32");
        expect_ok(t, weft_copy(t->ctx, args[0].array, copy->array));
        expect_values(t, copy, expected, 0);
    }
    case_end(t);
}

/* Serial axes keep their order: a table of summed areas, for each of a batch. */
static void summed_areas(test_case *t, layout kind)
{
    if (!case_begin(t, "nd serial axes, %s", layout_name(kind)))
        return;
    enum { BATCH = 67, ROWS = 5, COLUMNS = 6 };
    sample *in = sample_new(t, WEFT_I64, WEFT_SHAPE(BATCH, ROWS, COLUMNS), kind);
    sample *out = sample_new(t, WEFT_I64, WEFT_SHAPE(BATCH, ROWS, COLUMNS), kind);
    number *expected = case_numbers(t, in->count);
    for (int i = 0; i < in->count; i++)
        for (int j = i - i % (ROWS * COLUMNS); j <= i; j++)
            expected[i] += j % COLUMNS <= i % COLUMNS ? in->values[j] : 0;
    const char *source = "(i64[b,y,x] sums = in) << [b,y,x] << (i64[b,y,x] in): y, x: serial\n{\n"
                         "    if (x > 0) sums(b,y,x) += sums(b,y,x-1);\n"
                         "    if (y == 0) return;\n"
                         "    sums(b,y,x) += sums(b,y-1,x) - (x > 0 ? sums(b,y-1,x-1) : 0);\n}";
    expect_ok(t,
              weft_nd(t->ctx, source, 2,
                      (weft_arg[]){WEFT_IN("in", in->array), WEFT_OUT("sums", out->array)}, NULL));
    expect_values(t, out, expected, 0);
    case_end(t);
}

static void atomics(test_case *t, weft_dtype dtype)
{
    if (!case_begin(t, "nd atomics %s", weft_dtype_name(dtype)))
        return;
    enum { LENGTH = 9001, BINS = 7 };
    sample *x = sample_new(t, WEFT_I32, WEFT_SHAPE(LENGTH), LAYOUT_PACKED);
    sample *bins = sample_new(t, dtype, WEFT_SHAPE(4, BINS), LAYOUT_PACKED);
    sample *firsts = sample_new(t, WEFT_I32, WEFT_SCALAR, LAYOUT_HOST);
    number *expected = case_numbers(t, bins->count);
    for (int i = 0; i < bins->count; i++)
        expected[i] = 500;
    for (int i = 0; i < LENGTH; i++) {
        long double value = (long double)case_below(t, 1000);
        number *bin = expected + i % BINS;
        x->values[i] = value;
        bin[0] += value;
        bin[BINS] = fminl(creall(bin[BINS]), value);
        bin[2L * BINS] = fmaxl(creall(bin[2L * BINS]), value);
        bin[3L * BINS] = 1;
    }
    sample_write(t, x);
    const char *source =
        "(<T>[4,bin] bins = 500, i32 firsts = 0) << [i] << (i32[i] x): bins[bin]: wrapped\n{\n"
        "    T value = x(i);\n"
        "    atomic_add(&bins(0, i), value);\n"
        "    atomic_min(&bins(1, i), value);\n"
        "    atomic_max(&bins(2, i), x(i));\n"
        "    T old = i & 1 ? atomic_xchg(&bins(3, i), 1) : atomic_cmpxchg(&bins(3, i), 500, 1);\n"
        "    atomic_add(&firsts, old == 500);\n}";
    weft_arg args[] = {WEFT_IN("x", x->array), WEFT_OUT("bins", bins->array),
                       WEFT_OUT("firsts", firsts->array)};
    expect_ok(t, weft_nd(t->ctx, source, 3, args, NULL));
    expect_values(t, bins, expected, 0);
    expect_values(t, firsts, &(number){BINS}, 0);
    case_end(t);
}

void check_nd(test_case *t)
{
    enum { FIXED, WRAP, CLAMP, REFLECT, MIRROR, PADDED };
    static const smoothing cases[] = {
        {{WRAP, WRAP}, {3, 21, 70}, {3, 3}, "x: serial  b: variable", LAYOUT_PACKED},
        {{CLAMP, FIXED}, {2, 33, 71}, {3, 4}, "y: hybrid", LAYOUT_HOST},
        {{REFLECT, MIRROR}, {2, 2, 3}, {7, 8}, "", LAYOUT_REVERSED},
        {{MIRROR, WRAP}, {5, 1, 2}, {3, 7}, "b, y, x: variable", LAYOUT_STRIDED},
        {{PADDED, REFLECT}, {9, 19, 35}, {4, 3}, "b, x: hybrid, variable", LAYOUT_FORTRAN},
        {{FIXED, PADDED}, {1, 8, 9}, {2, 5}, "b, y, x: serial", LAYOUT_PADDED},
        {{WRAP, CLAMP}, {9, 255, 259}, {3, 3}, "", LAYOUT_PACKED},
    };
    for (int i = 0; i < COUNT(cases); i++)
        smooth(t, i == 1 ? WEFT_F64 : WEFT_F32, cases[i]);
    core_dimension(t);
    summed_areas(t, LAYOUT_PACKED);
    summed_areas(t, LAYOUT_FORTRAN);
    static const weft_dtype dtypes[] = {WEFT_I32, WEFT_F32, WEFT_U64, WEFT_F64};
    for (int i = 0; i < COUNT(dtypes); i++)
        atomics(t, dtypes[i]);
}
