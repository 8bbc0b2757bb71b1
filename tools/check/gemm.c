/* Test cases of weft_gemm. The shapes are chosen to reach every kernel and each of its ways to
 * load. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tools/check/contraction.h"
#include "tools/check/families.h"

typedef struct {
    const char *name, *subscripts, *sizes;
    layout layouts[3]; /* of c, a and b */
    bool every_dtype;  /* or else one, in turn */
} product;

#define MATRICES "mk,kn->mn"
#define BATCH "bmk,bkn->bmn"

/* clang-format off */
static const product products[] = {
    {"aligned", MATRICES, "m=72 n=40 k=24", {0}, true},
    {"one off a tile", MATRICES, "m=65 n=63 k=17", {LAYOUT_OFFSET, LAYOUT_OFFSET, LAYOUT_OFFSET}, true},
    {"one off two tiles", MATRICES, "m=127 n=129 k=33", {LAYOUT_PADDED, LAYOUT_PADDED, LAYOUT_PADDED}, false},
    {"a transposed", MATRICES, "m=48 n=80 k=40", {0, LAYOUT_FORTRAN, 0}, false},
    {"b transposed", MATRICES, "m=48 n=80 k=40", {0, 0, LAYOUT_FORTRAN}, false},
    {"c transposed", MATRICES, "m=48 n=80 k=40", {LAYOUT_FORTRAN, 0, 0}, false},
    {"strided", MATRICES, "m=37 n=45 k=29", {LAYOUT_STRIDED, LAYOUT_REVERSED, LAYOUT_STRIDED}, false},
    {"reversed", MATRICES, "m=37 n=45 k=29", {LAYOUT_REVERSED, LAYOUT_STRIDED, LAYOUT_REVERSED}, false},
    {"conjugated a", MATRICES, "m=33 n=31 k=19", {LAYOUT_CONJUGATED, LAYOUT_CONJUGATED, LAYOUT_OFFSET}, true},
    {"conjugated b", MATRICES, "m=33 n=31 k=19", {0, LAYOUT_OFFSET, LAYOUT_CONJUGATED}, true},
    {"on the host", MATRICES, "m=33 n=31 k=19", {LAYOUT_HOST_STRIDED, LAYOUT_HOST, LAYOUT_HOST}, false},
    {"long sum", MATRICES, "m=9 n=11 k=3001", {LAYOUT_STRIDED, 0, 0}, false},
    {"skinny", MATRICES, "m=1031 n=3 k=7", {0}, false},
    {"batch", BATCH, "b=3 m=35 n=41 k=21", {0}, false},
    {"shared b", "bmk,kn->bmn", "b=3 m=35 n=41 k=21", {0}, false},
    {"shared a", "mk,bkn->bmn", "b=3 m=35 n=41 k=21", {0}, false},
    {"small batch", BATCH, "b=301 m=8 n=8 k=8", {0}, true},
    {"odd small batch", BATCH, "b=301 m=5 n=7 k=3", {LAYOUT_PADDED, LAYOUT_CONJUGATED, LAYOUT_REVERSED}, true},
    {"small batch, long sums", BATCH, "b=31 m=8 n=7 k=171", {0}, false},
    {"batch innermost", BATCH, "b=301 m=5 n=4 k=6", {LAYOUT_FORTRAN, LAYOUT_FORTRAN, LAYOUT_FORTRAN}, false},
    {"one element", MATRICES, "m=1 n=1 k=1", {0}, false},
    {"outer", MATRICES, "m=301 n=203 k=1", {LAYOUT_PADDED, 0, LAYOUT_STRIDED}, false},
    {"dot", "k,k->", "k=70001", {0, LAYOUT_CONJUGATED, LAYOUT_OFFSET}, true},
    {"matrix vector", "mk,k->m", "m=131 k=515", {LAYOUT_STRIDED, 0, LAYOUT_REVERSED}, false},
    {"matrix vector in packs", "mk,k->m", "m=131 k=516", {LAYOUT_STRIDED, LAYOUT_CONJUGATED, 0}, true},
    {"vector matrix in packs", "k,kn->n", "n=20 k=4099", {LAYOUT_REVERSED, LAYOUT_CONJUGATED, 0}, true},
    {"vector matrix", "k,kn->n", "n=131 k=2515", {0, LAYOUT_STRIDED, LAYOUT_CONJUGATED}, false},
    {"no depth", MATRICES, "m=5 n=6 k=0", {0}, false},
    {"no rows", MATRICES, "m=0 n=6 k=4", {0}, false},
};
/* clang-format on */

static const weft_gemm_options strict = {0};

static void multiply(test_case *t, const contraction *c, const weft_gemm_options *options)
{
    weft_dtype dtype = (weft_dtype)c->out->array.dtype;
    expect_ok(t, weft_gemm(t->ctx, constant_for(dtype, c->alpha), c->factors[0]->array,
                           c->factors[1]->array, constant_for(dtype, c->beta), c->out->array,
                           options));
}

/* Once with beta = 0 over NaN, and once onto old values. */
static void check_product(test_case *t, const product *p, weft_dtype dtype)
{
    if (!case_begin(t, "gemm %s %s", p->name, weft_dtype_name(dtype)))
        return;
    contraction c = contraction_new(t, p->subscripts, p->sizes, dtype, p->layouts);
    c.alpha = is_complex(dtype) ? 2 - 0.5 * I : 2;
    c.beta = is_complex(dtype) ? 3 + 0.25 * I : 3;
    multiply(t, &c, &strict);
    expect_contraction(t, &c, epsilon(dtype), 0);
    if (epsilon(dtype) != 0) {
        c.beta = 0;
        sample_fill(t, c.out, NAN);
        multiply(t, &c, NULL);
        expect_contraction(t, &c, epsilon(dtype), 0);
    }
    case_end(t);
}

/* alpha = 0 reads no operand and beta = 0 no output, also where only the device knows it. */
static void check_device_scalars(test_case *t, const product *p, weft_dtype dtype)
{
    if (!case_begin(t, "gemm scalars on the device, %s %s", p->name, weft_dtype_name(dtype)))
        return;
    contraction c = contraction_new(t, p->subscripts, p->sizes, dtype, p->layouts);
    sample *alpha = sample_new(t, dtype, WEFT_SCALAR, LAYOUT_OFFSET);
    sample *beta = sample_new(t, dtype, WEFT_SHAPE(1), LAYOUT_PACKED);
    for (int pass = 0; pass < 2; pass++) {
        sample_fill(t, alpha, c.alpha = pass == 0 ? -1.5 : 0);
        sample_fill(t, beta, c.beta = pass == 0 ? 0 : 0.5);
        sample_fill(t, c.out, pass == 0 ? NAN : 3);
        if (pass == 1)
            sample_fill(t, c.factors[0], NAN);
        expect_ok(t, weft_gemm(t->ctx, alpha->array, c.factors[0]->array, c.factors[1]->array,
                               beta->array, c.out->array, NULL));
        expect_contraction(t, &c, epsilon(dtype), 0);
    }
    case_end(t);
}

/* A TF32 input is off by 2^-11 at most. A split one loses the product of the tails and the tails'
 * own last bits, which are under 2^-20 of it each. */
static void check_precision(test_case *t, const product *p, weft_dtype dtype,
                            weft_precision precision)
{
    if (!case_begin(t, "gemm %s, %s %s", precision == WEFT_PRECISION_TF32 ? "TF32" : "3 x TF32",
                    p->name, weft_dtype_name(dtype)))
        return;
    contraction c = contraction_new(t, p->subscripts, p->sizes, dtype, p->layouts);
    multiply(t, &c, &(weft_gemm_options){.precision = precision});
    expect_contraction(t, &c, epsilon(dtype), precision == WEFT_PRECISION_TF32 ? 0x1p-9 : 0x3p-20);
    case_end(t);
}

static void check_halves(test_case *t, const product *p)
{
    if (!case_begin(t, "gemm f16 into f32, %s", p->name))
        return;
    contraction c = contraction_new(t, p->subscripts, p->sizes, WEFT_F16, p->layouts);
    c.out = sample_new(t, WEFT_F32, weft_shape_of(c.out->array), p->layouts[0]);
    multiply(t, &c, NULL);
    expect_contraction(t, &c, epsilon(WEFT_F32), 0);
    case_end(t);
}

/* These providers would leave such small products to others, unless they were preferred. */
static void check_packed(test_case *t, const product *p, weft_dtype dtype)
{
    bool emulates = dtype == WEFT_F64 || dtype == WEFT_C128;
    if (!case_begin(t, "gemm %s, %s %s", emulates ? "emulated" : "packed TF32", p->name,
                    weft_dtype_name(dtype)))
        return;
    contraction c = contraction_new(t, p->subscripts, p->sizes, dtype, p->layouts);
    c.alpha = is_complex(dtype) ? 2 - 0.5 * I : 2;
    c.beta = is_complex(dtype) ? 3 + 0.25 * I : 3;
    expect_ok(t, weft_prefer(t->ctx, emulates ? "gemm:emulated" : "gemm:wgmma,gemm:packed"));
    multiply(t, &c, &(weft_gemm_options){.precision = WEFT_PRECISION_TF32});
    (void)weft_prefer(t->ctx, t->preferred ? t->preferred : getenv("WEFT_PROVIDER"));
    expect_contraction(t, &c, epsilon(dtype), emulates ? 0 : 0x1p-9);
    case_end(t);
}

static void check_bytes(test_case *t, const product *p)
{
    if (!case_begin(t, "gemm i8 into i32, %s", p->name))
        return;
    contraction c = contraction_new(t, p->subscripts, p->sizes, WEFT_I8, p->layouts);
    c.out = sample_new(t, WEFT_I32, weft_shape_of(c.out->array), p->layouts[0]);
    c.alpha = 2;
    c.beta = 3;
    multiply(t, &c, NULL);
    expect_contraction(t, &c, 0, 0);
    case_end(t);
}

static const product *named(const char *name)
{
    const product *p = products;
    while (strcmp(p->name, name) != 0)
        p++;
    return p;
}

void check_gemm(test_case *t)
{
    for (int i = 0; i < COUNT(products); i++)
        for (int d = 0; d < COUNT(float_dtypes); d++)
            if (products[i].every_dtype || d == i % COUNT(float_dtypes))
                check_product(t, &products[i], float_dtypes[d]);
    check_product(t, named("one off a tile"), WEFT_I32);
    check_product(t, named("matrix vector"), WEFT_I64);

    check_device_scalars(t, named("aligned"), WEFT_F32);
    check_device_scalars(t, named("long sum"), WEFT_F32);
    check_device_scalars(t, named("small batch"), WEFT_C64);
    check_device_scalars(t, named("dot"), WEFT_F32);

    check_precision(t, named("aligned"), WEFT_F32, WEFT_PRECISION_SPLIT);
    check_precision(t, named("one off a tile"), WEFT_C64, WEFT_PRECISION_SPLIT);
    check_precision(t, named("one off a tile"), WEFT_F32, WEFT_PRECISION_TF32);
    check_halves(t, named("aligned"));
    check_halves(t, named("one off a tile"));
    check_halves(t, named("matrix vector"));
    check_packed(t, named("aligned"), WEFT_F64);
    check_packed(t, named("conjugated a"), WEFT_C128);
    check_packed(t, named("b transposed"), WEFT_F32);
    check_bytes(t, named("b transposed"));
    check_bytes(t, named("dot"));
}
