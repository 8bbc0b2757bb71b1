/* FFT, reduce, scan and GEMM against the plain calls. */
#include <math.h>

#include "tests/mpi/harness.h"

/* From `shape` to its spectrum, and back. */
static void try_fft(const char *name, weft_dtype dtype, weft_shape shape, weft_shape grid,
                    weft_shape spectrum_grid, weft_fft_options options)
{
    if (!case_begin(t, "fft %s %s", weft_dtype_name(dtype), name))
        return;
    weft_shape half = shape;
    int last = options.count ? options.axes[options.count - 1] : (int)shape.rank - 1;
    half.dims[last] = is_complex(dtype) ? shape.dims[last] : shape.dims[last] / 2 + 1;
    sample *signal = whole_new(dtype, shape);
    sample *spectrum = whole_new(epsilon(dtype) == epsilon(WEFT_F32) ? WEFT_C64 : WEFT_C128, half);
    weft_mpi_array in = spread(signal, grid), out = spread(spectrum, spectrum_grid);
    OK(weft_mpi_fft(team, in, out, &options));
    OK(weft_fft(t->ctx, signal->array, spectrum->array, &options));
    expect_like(&out, spectrum, 32 * epsilon(dtype));
    expect_like(&in, signal, 0);
    options.inverse = 1;
    in = spread(whole_new(dtype, shape), grid);
    OK(weft_mpi_fft(team, out, in, &options));
    expect_like(&in, signal, 32 * epsilon(dtype));
    finish();
}

/* Small integers make ties, and sums that are exact. */
static sample *coarse_new(weft_dtype dtype, weft_shape shape, int op)
{
    sample *s = whole_new(dtype, shape);
    for (int64_t i = 0; i < s->count; i++)
        s->values[i] = op == WEFT_OP_PRODUCT ? (number)(2 * case_below(t, 2) - 1)
                       : op >= WEFT_OP_ANY   ? (case_below(t, 20) == 0) == (op == WEFT_OP_ANY)
                                             : (number)case_below(t, 9);
    if ((op == WEFT_OP_MIN || op == WEFT_OP_ARGMIN) && epsilon(dtype) > 0)
        s->values[s->count * 2 / 3] = NAN;
    sample_write(t, s);
    return s;
}

static void try_reduce(int op, weft_dtype dtype, weft_shape shape, int mask)
{
    if (!case_begin(t, "reduce op %d %s, axes %#x of %ld", op, weft_dtype_name(dtype), mask,
                    (long)shape.dims[0]))
        return;
    weft_reduce_options options = {.op = op};
    weft_shape kept = {0};
    for (int axis = (int)shape.rank - 1; axis >= 0; axis--)
        if (mask >> axis & 1)
            options.axes[options.count++] = axis - (int)shape.rank;
    for (int axis = 0; axis < shape.rank; axis++)
        if (!(mask >> axis & 1))
            kept.dims[kept.rank++] = shape.dims[axis];
    weft_dtype result = op >= WEFT_OP_ARGMIN || dtype == WEFT_U8 ? WEFT_I64 : dtype;
    sample *in = coarse_new(dtype, shape, op);
    sample *expected = whole_new(result, kept), *out = whole_new(result, kept);
    OK(weft_mpi_reduce(team, spread(in, WEFT_SHAPE(0, 1, 0)), out->array, &options));
    OK(weft_reduce(t->ctx, in->array, expected->array, &options));
    expect_values(t, out, sample_read(t, expected), 0);
    finish();
}

/* The bits of `variant` choose exclusive, reverse and segments. */
static void try_scan(int op, weft_dtype dtype, weft_shape shape, int axis, int variant)
{
    if (!case_begin(t, "scan op %d %s, variant %d, axis %d of %ld", op, weft_dtype_name(dtype),
                    variant, axis, (long)shape.dims[0]))
        return;
    sample *in = coarse_new(dtype, shape, op), *flags = whole_new(WEFT_U8, shape);
    for (int64_t i = 0; i < flags->count; i++)
        flags->values[i] = case_below(t, 6) == 0;
    sample_write(t, flags);
    weft_mpi_array a = spread(in, axis ? WEFT_SHAPE(0, 0) : WEFT_SCALAR);
    weft_array own_flags = part_of(flags->array, &a);
    weft_scan_options options = {op, variant & 1, variant & 2,
                                 .segments = variant & 4 ? &own_flags : NULL};
    OK(weft_mpi_scan(team, a, axis, a, &options));
    options.segments = variant & 4 ? &flags->array : NULL;
    OK(weft_scan(t->ctx, in->array, axis, in->array, &options));
    expect_like(&a, in, 0);
    finish();
}

static void try_gemm(weft_dtype dtype, int64_t m, int64_t n, int64_t k, weft_shape grid_of_a,
                     bool in_place)
{
    if (!case_begin(t, "gemm %s %ldx%ldx%ld", weft_dtype_name(dtype), (long)m, (long)n, (long)k))
        return;
    sample *a = whole_new(dtype, WEFT_SHAPE(m, k)), *b = whole_new(dtype, WEFT_SHAPE(k, n));
    sample *c = in_place ? a : whole_new(dtype, WEFT_SHAPE(m, n));
    weft_mpi_array left = spread(a, grid_of_a);
    weft_mpi_array sum = in_place ? left : spread(c, WEFT_SHAPE(0, 0));
    OK(weft_mpi_gemm(team, weft_int(2), left, spread(b, WEFT_SHAPE(0, 0)), weft_real(-0.5), sum,
                     NULL));
    OK(weft_gemm(t->ctx, weft_int(2), a->array, b->array, weft_real(-0.5), c->array, NULL));
    expect_like(&sum, c, 4 * sqrtl((long double)k + 1) * epsilon(dtype));
    finish();
}

/* Halves are exact, so truncating before the end would show. */
static void try_integer_gemm(void)
{
    if (!case_begin(t, "gemm of integers, halved"))
        return;
    sample *a = coarse_new(WEFT_I32, WEFT_SHAPE(9, 9), WEFT_OP_SUM),
           *c = whole_new(WEFT_I32, WEFT_SHAPE(9, 9));
    weft_mpi_array in = spread(a, WEFT_SCALAR), out = spread(c, WEFT_SCALAR);
    OK(weft_mpi_gemm(team, weft_real(0.5), in, in, weft_int(0), out, NULL));
    OK(weft_gemm(t->ctx, weft_real(0.5), a->array, a->array, weft_int(0), c->array, NULL));
    expect_like(&out, c, 0);
    finish();
}

/* The square of 2^600 overflows, but not after alpha. */
static void try_gemm_with_a_tiny_alpha(void)
{
    enum { N = 70 };
    if (!case_begin(t, "gemm, alpha scales first"))
        return;
    sample *a = whole_new(WEFT_F64, WEFT_SHAPE(N, N)), *c = whole_new(WEFT_F64, WEFT_SHAPE(N, N));
    sample_fill(t, a, 0x1p600L);
    weft_mpi_array in = spread(a, WEFT_SCALAR), out = spread(c, WEFT_SCALAR);
    OK(weft_mpi_gemm(team, weft_real(0x1p-600), in, in, weft_int(0), out, NULL));
    sample_fill(t, c, N * 0x1p600L);
    expect_like(&out, c, 0);
    finish();
}

void test_operations(void)
{
    static const weft_fft_options all,
        listed = {.norm = WEFT_NORM_ORTHO, .count = 2, .axes = {2, 0}};
    weft_shape slabs = WEFT_SCALAR, pencils = WEFT_SHAPE(0, 0, 1);
    for (int i = 0; i < COUNT(float_dtypes); i++) {
        weft_dtype dtype = float_dtypes[i];
        try_fft("2-D", dtype, WEFT_SHAPE(10, 9), slabs, slabs, all);
        try_fft("2-D in blocks", dtype, WEFT_SHAPE(3, 14), WEFT_SHAPE(0, 0), WEFT_SHAPE(1, 0), all);
        try_fft("slabs", dtype, WEFT_SHAPE(7, 10, 9), slabs, WEFT_SHAPE(1, 0, 1), all);
        try_fft("pencils", dtype, WEFT_SHAPE(10, 9, 10), pencils, WEFT_SHAPE(1, 0, 0), all);
        try_fft("listed axes", dtype, WEFT_SHAPE(9, 2, 5), pencils, WEFT_SHAPE(0, 0, 0), listed);
    }
    for (int op = WEFT_OP_SUM; op <= WEFT_OP_ALL; op++)
        for (int mask = 1; mask < 8; mask++) {
            try_reduce(op, WEFT_F32, WEFT_SHAPE(7, 3, 5), mask);
            try_reduce(op, WEFT_U8, WEFT_SHAPE(1, 9, 31), mask);
        }
    try_reduce(WEFT_OP_SUM, WEFT_F32, WEFT_SHAPE(0, 3, 5), 5);
    for (int op = WEFT_OP_SUM; op <= WEFT_OP_MAX; op++)
        for (int variant = 0; variant < 8; variant++) {
            try_scan(op, WEFT_F32, WEFT_SHAPE(11, 37), op % 2, variant);
            try_scan(op, WEFT_I64, WEFT_SHAPE(3, 20), 0, variant);
        }
    try_integer_gemm();
    try_gemm_with_a_tiny_alpha();
    try_gemm(WEFT_F32, 67, 45, 51, WEFT_SHAPE(0, 0), false);
    try_gemm(WEFT_F64, 5, 7, 4200, WEFT_SHAPE(1, 0), false);
    try_gemm(WEFT_C64, 21, 21, 21, WEFT_SHAPE(0, 0), true);
    try_gemm(WEFT_F64, 1, 3, 2, WEFT_SCALAR, false);
    try_gemm(WEFT_F64, 5, 3, 0, WEFT_SCALAR, false);
}
