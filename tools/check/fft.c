/* Fourier transforms: each method, each way through memory, and each composed algorithm. The long
 * cases are longer than any device takes whole. */
#include "tools/check/families.h"
#include "tools/check/fft_case.h"
#include "tools/check/fft_oracle.h"

#define ROWS .count = 1, .axes = {-1}
#define COLUMNS .count = 1, .axes = {0}
#define INVERSE .inverse = 1
#define ORTHO .norm = WEFT_NORM_ORTHO
#define CASE(name, kind, precision, ...)                                                           \
    {                                                                                              \
        name,                                                                                      \
        {                                                                                          \
            .form = kind, .dtype = WEFT_##precision, __VA_ARGS__                                   \
        }                                                                                          \
    }
#define OF(rows, columns, ...) .shape = {2, {rows, columns}}, .options = {__VA_ARGS__}

typedef struct {
    const char *name;
    fft_case transform;
} named_case;

static const named_case cases[] = {
    CASE("smooth 256", C2C, C64, OF(19, 256, ROWS)),
    CASE("smooth 1000 inverse", C2C, C64, OF(5, 1000, ROWS, INVERSE), .in = LAYOUT_OFFSET,
         .out = LAYOUT_PADDED),
    CASE("smooth 1024 in place", C2C, C64, OF(5, 1024, ROWS, ORTHO), .in_place = true),
    CASE("smooth 4096", C2C, C64, OF(3, 4096, ROWS), .in = LAYOUT_CONJUGATED),
    CASE("smooth 630 transposing", C2C, C128, OF(11, 630, ROWS, INVERSE), .out = LAYOUT_FORTRAN),
    CASE("smooth 48 across", C2C, C128, OF(48, 37, COLUMNS), .in = LAYOUT_REVERSED,
         .out = LAYOUT_STRIDED),
    CASE("length 1", C2C, C64, OF(70, 1, ROWS)),
    CASE("length 17", C2C, C64, OF(300, 17, ROWS), .in = LAYOUT_HOST, .out = LAYOUT_HOST),
    CASE("radices 11 13", C2C, C128, OF(7, 143, ROWS)),
    CASE("radix 31", C2C, C64, OF(62, 21, COLUMNS), .in_place = true),
    CASE("Rader 1009", C2C, C64, OF(5, 1009, ROWS), .in_place = true),
    CASE("Rader 37 across", C2C, C128, OF(37, 21, COLUMNS, INVERSE)),
    CASE("Bluestein 134", C2C, C64, OF(9, 134, ROWS, INVERSE)),
    CASE("passes 20480", C2C, C64, OF(2, 20480, ROWS, INVERSE), .in_place = true),
    CASE("passes with a prime 19328", C2C, C128, OF(1, 19328, ROWS)),
    CASE("long Bluestein 8209", C2C, C64, OF(1, 8209, ROWS, INVERSE)),
    CASE("passes along a middle axis", C2C, C64, .shape = {3, {2, 8192, 3}},
         .options = {.count = 1, .axes = {1}}),
    CASE("three axes", C2C, C128, .shape = {3, {16, 16, 16}}, .options = {INVERSE}),

    CASE("from real 512", R2C, C64, OF(9, 512, ROWS)),
    CASE("to real 512", C2R, C64, OF(9, 512, ROWS)),
    CASE("from real 74 across", R2C, C128, OF(74, 19, COLUMNS, INVERSE)),
    CASE("to real 94 misaligned", C2R, C128, OF(9, 94, ROWS, ORTHO), .out = LAYOUT_OFFSET),
    CASE("from real 105", R2C, C64, OF(9, 105, ROWS)),
    CASE("to real 105", C2R, C64, OF(9, 105, ROWS), .in = LAYOUT_CONJUGATED),
    CASE("to real two axes", C2R, C128, OF(48, 7, .norm = WEFT_NORM_FORWARD)),
    CASE("long from real 40960", R2C, C64, OF(2, 40960, ROWS)),
    CASE("long to real 40960", C2R, C64, OF(2, 40960, ROWS)),
    CASE("long from real 18225", R2C, C64, OF(1, 18225, ROWS)),
    CASE("long from real 8209 across", R2C, C64, OF(8209, 3, COLUMNS)),
    CASE("long to real 18225", C2R, C64, OF(1, 18225, ROWS)),

    CASE("DCT 1", DCT, F64, .type = 1, OF(9, 33, ROWS, ORTHO)),
    CASE("DST 1 across", DST, F32, .type = 1, OF(23, 19, COLUMNS, INVERSE), .in_place = true),
    CASE("DCT 2", DCT, F32, .type = 2, OF(9, 45, ROWS, ORTHO)),
    CASE("DST 3", DST, F64, .type = 3, OF(9, 40, ROWS, ORTHO), .in_place = true),
    CASE("DCT 4", DCT, C64, .type = 4, OF(9, 48, ROWS)),
    CASE("long DST 1", DST, F32, .type = 1, OF(1, 8208, ROWS)),
};

/* On a GPU each group of this one fills a compute unit, and prefetches for others. */
static const named_case filling_case = CASE("smooth 4096 across", C2C, C64, OF(4096, 256, COLUMNS));

static void check_case(test_case *t, const named_case *c)
{
    if (case_begin(t, "fft %s %s", c->name, weft_dtype_name(c->transform.dtype))) {
        expect_transform(t, &c->transform);
        case_end(t);
    }
}

static void check_convolution(test_case *t, weft_dtype dtype, bool correlates)
{
    if (!case_begin(t, "fft %s %s", correlates ? "correlation" : "convolution",
                    weft_dtype_name(dtype)))
        return;
    weft_shape shape = WEFT_SHAPE(14, 13);
    sample *a = sample_new(t, dtype, shape, LAYOUT_PACKED);
    sample *b = sample_new(t, dtype, WEFT_SHAPE(4, 6), LAYOUT_PACKED);
    sample *out = sample_new(t, dtype, shape, LAYOUT_PACKED);
    const weft_convolve_options same = {.mode = WEFT_CONVOLVE_SAME};
    expect_ok(t, (correlates ? weft_correlate : weft_convolve)(t->ctx, a->array, b->array,
                                                               out->array, &same));
    expect_norm(t, out, convolution_oracle(t, a, b, shape, correlates),
                3 * fft_tolerance(dtype, a->count));
    case_end(t);
}

void check_fft(test_case *t)
{
    for (int i = 0; i < COUNT(cases); i++)
        check_case(t, &cases[i]);
    if (t->device.architecture[0])
        check_case(t, &filling_case);
    check_convolution(t, WEFT_F32, false);
    check_convolution(t, WEFT_C128, true);
}
