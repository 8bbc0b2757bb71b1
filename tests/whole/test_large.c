/* Every family on arrays of more than 2^31 elements, checked at both ends. Only a GPU with 60 GiB
 * runs them, or a device that $WEFT_TEST_LARGE vouches for. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/harness.h"

#define ROWS ((INT64_C(1) << 25) + 3)
#define COLUMNS 64
#define LENGTH (ROWS * COLUMNS)
#define ONE weft_int(1)
#define ZERO weft_int(0)

const char *set_up_program(void)
{
    bool large = t->device.is_gpu && t->device.memory_bytes >= INT64_C(60) << 30;
    return large || getenv("WEFT_TEST_LARGE") ? NULL : "it needs a GPU with 60 GiB";
}

/* What earlier tests freed goes back to the driver first. */
static weft_array filled(weft_dtype dtype, weft_shape shape, int value)
{
    OK(weft_trim(ctx));
    return new_array(dtype, shape, weft_int(value));
}

static weft_array flat(weft_array a)
{
    return weft_reshape(a, WEFT_SHAPE(-1));
}

static weft_array element(weft_array a, int64_t index)
{
    return weft_index(flat(a), 0, index);
}

/* Ones, but for a first element of 2 and a last of 3. */
static weft_array marked(weft_dtype dtype)
{
    weft_array a = filled(dtype, WEFT_SHAPE(ROWS, COLUMNS), 1);
    OK(weft_copy(ctx, weft_int(2), element(a, 0)));
    OK(weft_copy(ctx, weft_int(3), element(a, -1)));
    return a;
}

/* The values are small integers, or the results of at most 64 roundings. */
static void expect_ends(weft_array a, double first, double last)
{
    double complex ends[2];
    for (int i = 0; i < 2; i++)
        OK(weft_copy(ctx, element(a, -i), weft_host(&ends[i], WEFT_C128, WEFT_SCALAR)));
    double tolerance = 64 * (double)epsilon(a.dtype);
    ck_assert_msg(cabs(ends[0] - first) <= tolerance * fabs(first) &&
                      cabs(ends[1] - last) <= tolerance * fabs(last),
                  "the ends are %g and %g, not %g and %g", creal(ends[0]), creal(ends[1]), first,
                  last);
}

TEST(copies)
{
    weft_array turned = filled(WEFT_U8, WEFT_SHAPE(COLUMNS, ROWS), 0);
    OK(weft_copy(ctx, weft_transpose(marked(WEFT_U8)), turned));
    expect_ends(turned, 2, 3);
    OK(weft_copy(ctx, weft_slice(flat(turned), 0, -1, WEFT_END, -1), flat(turned)));
    expect_ends(turned, 3, 2);
}

TEST(scans_and_reductions)
{
    weft_array a = flat(marked(WEFT_U32));
    weft_array result = filled(WEFT_I64, WEFT_SCALAR, 0);
    OK(weft_reduce(ctx, a, result, &(weft_reduce_options){.op = WEFT_OP_ARGMAX}));
    expect_ends(result, LENGTH - 1, LENGTH - 1);
    OK(weft_scan(ctx, a, 0, a, NULL));
    expect_ends(a, 2, LENGTH + 3);
}

TEST(products)
{
    weft_array a = marked(WEFT_F32);
    weft_array c = filled(WEFT_F32, WEFT_SHAPE(ROWS, COLUMNS), 0);
    weft_array ones = filled(WEFT_F32, WEFT_SHAPE(COLUMNS, COLUMNS), 1);
    OK(weft_gemm(ctx, ONE, a, ones, ZERO, c, NULL));
    expect_ends(c, COLUMNS + 1, COLUMNS + 2);
    OK(weft_einsum(ctx, "ij,ij->ij", ONE, 2, (weft_array[]){a, a}, ONE, c, NULL));
    expect_ends(c, COLUMNS + 5, COLUMNS + 11);
    OK(weft_axpy(ctx, weft_int(2), a, c, NULL));
    expect_ends(c, COLUMNS + 9, COLUMNS + 17);
    OK(weft_gemm(ctx, ONE, a, weft_index(ones, 0, 0), ZERO, weft_index(c, 1, 0), NULL));
    expect_ends(weft_index(c, 1, 0), COLUMNS + 1, COLUMNS + 2);
}

TEST(solvers)
{
    weft_array a = filled(WEFT_F32, WEFT_SHAPE(ROWS, 8, 8), 0);
    weft_array x = filled(WEFT_F32, WEFT_SHAPE(ROWS, 8), 8);
    OK(weft_copy(ctx, weft_int(2), weft_diagonal(a, 1, 2)));
    OK(weft_copy(ctx, weft_int(4), element(a, -1)));
    OK(weft_solve(ctx, a, x, x, NULL));
    expect_ends(x, 4, 2);
    weft_array b = marked(WEFT_F32);
    OK(weft_tridiagonal_solve(ctx, ZERO, weft_int(2), ZERO, b, b, NULL));
    expect_ends(b, 1, 1.5);
}

TEST(transforms)
{
    weft_array a = marked(WEFT_C64);
    OK(weft_fft(ctx, a, a, &(weft_fft_options){.count = 1, .axes = {1}}));
    expect_ends(weft_index(a, 1, 0), COLUMNS + 1, COLUMNS + 2);
}

TEST(stencils_and_interpolation)
{
    static const float weights[3][3] = {{0, 1, 0}, {1, 10, 1}, {0, 1, 0}};
    weft_array a = marked(WEFT_F32);
    weft_array out = filled(WEFT_F32, WEFT_SHAPE(ROWS, COLUMNS), 0);
    OK(weft_stencil(ctx, weft_host_const(weights, WEFT_F32, WEFT_SHAPE(3, 3)), a, out, NULL));
    expect_ends(out, 22, 32);
    OK(weft_stencil(ctx, weft_host_const(weights[1], WEFT_F32, WEFT_SHAPE(3)), flat(a), flat(out),
                    NULL));
    expect_ends(out, 21, 31);
    weft_array value = filled(WEFT_F64, WEFT_SCALAR, 0);
    weft_array point = weft_host((double[]){ROWS - 1, COLUMNS - 1.5}, WEFT_F64, WEFT_SHAPE(2));
    OK(weft_interpolate(ctx, a, point, value, NULL));
    expect_ends(value, 2, 2);
}

TEST(sorts_and_primitives)
{
    weft_array a = flat(marked(WEFT_U8));
    weft_array out = filled(WEFT_U8, WEFT_SHAPE(LENGTH), 0);
    weft_array count = filled(WEFT_I64, WEFT_SCALAR, 0);
    OK(weft_compact(ctx, a, a, out, count, NULL));
    expect_ends(count, LENGTH, LENGTH);
    expect_ends(out, 2, 3);
    OK(weft_sort(ctx, a, 0, out, NULL));
    expect_ends(weft_slice(out, 0, -3, -1, 1), 1, 2);
    weft_array last = weft_host((int64_t[]){LENGTH - 1}, WEFT_I64, WEFT_SHAPE(1));
    OK(weft_gather(ctx, a, last, 0, weft_slice(out, 0, 0, 1, 1), NULL));
    expect_ends(out, 3, 3);
    weft_array numbers = filled(WEFT_U32, WEFT_SHAPE(LENGTH), 0);
    OK(weft_arange(ctx, ONE, ONE, numbers, NULL));
    expect_ends(numbers, 1, LENGTH);
}

TEST(sparse_products)
{
    weft_sparse a;
    weft_array corners = weft_host((int64_t[]){0, ROWS - 1}, WEFT_I64, WEFT_SHAPE(2));
    weft_array y = filled(WEFT_F32, WEFT_SHAPE(ROWS, COLUMNS), 1);
    OK(weft_sparse_from_triplets(ctx, WEFT_SHAPE(ROWS, ROWS), corners, corners, weft_int(5), &a,
                                 &(weft_sparse_options){.dtype = WEFT_F32}));
    OK(weft_sparse_multiply(ctx, ONE, a, marked(WEFT_F32), ONE, y, NULL));
    OK(weft_sparse_free(ctx, a));
    expect_ends(y, 11, 16);
}

TEST(users_kernels)
{
    weft_arg args[] = {{"x", flat(marked(WEFT_U8)), 0, 0},
                       {"y", filled(WEFT_U32, WEFT_SHAPE(LENGTH), 0), 1, 0}};
    OK(weft_map(ctx, "y = x + i;", 2, args, NULL));
    expect_ends(args[1].array, 2, LENGTH + 2);
    OK(weft_map_scan(ctx, "y = x;", 2, args, 0, NULL));
    expect_ends(args[1].array, 2, LENGTH + 3);
    OK(weft_nd(ctx, "(<U>[k] y) << [k] << (<T>[k] x):\n x: wrapped\n{ y(k) = x(k - 1); }", 2, args,
               NULL));
    expect_ends(args[1].array, 3, 1);
    if (!t->device.is_gpu)
        return;
    OK(weft_launch(ctx,
                   "__global__ void k(const char *x, unsigned *y) { size_t i = (size_t)blockIdx.x "
                   "* 64 + threadIdx.x; y[i] = x[i]; }",
                   "k", WEFT_SHAPE(ROWS), WEFT_SHAPE(COLUMNS), 2,
                   (weft_array[]){args[0].array, args[1].array}, NULL));
    expect_ends(args[1].array, 2, 3);
}
