/* Poisson's equation on the unit cube, -(u_xx + u_yy + u_zz) = f with u = 0 on its faces, by
 * conjugate gradients. No matrix is stored: the operator is a 7-point stencil.
 *
 * The program takes u = g(x) g(y) g(z) with g(x) = x (1 - x) exp(x), and fails unless halving the
 * spacing divides the error by about four. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <weft.h>

enum { FINEST = 31 };

/* Outside the grid a stencil reads 0, which is the boundary condition. */
static weft_status minus_laplacian(weft_context *ctx, void *weights, weft_array in, weft_array out)
{
    weft_array minus_one = weft_int(-1);
    return weft_stencil(ctx, weft_host(weights, WEFT_F64, WEFT_SHAPE(3, 3, 3)), in, out,
                        &(weft_stencil_options){.scale = &minus_one});
}

/* Returns the largest error with n points inside each edge, or NaN after a failure. */
static double solve(weft_context *ctx, int n)
{
    static double f[FINEST * FINEST * FINEST], u[FINEST * FINEST * FINEST];
    double h = 1.0 / (n + 1);
    double g[FINEST], bend[FINEST]; /* -g'' */
    for (int i = 0; i < n; i++) {
        double x = (i + 1) * h;
        g[i] = x * (1 - x) * exp(x);
        bend[i] = x * (3 + x) * exp(x);
    }
    for (int at = 0; at < n * n * n; at++) {
        int i = at / n / n, j = at / n % n, k = at % n;
        f[at] = bend[i] * g[j] * g[k] + g[i] * bend[j] * g[k] + g[i] * g[j] * bend[k];
    }

    double weights[3][3][3];
    weft_shape grid = WEFT_SHAPE(n, n, n);
    weft_linear_operator a = {.apply = minus_laplacian, .user = weights};
    weft_krylov_report report;
    if (weft_laplacian_weights(ctx, (double[]){h, h, h},
                               weft_host(weights, WEFT_F64, WEFT_SHAPE(3, 3, 3))) ||
        weft_krylov(ctx, &a, weft_host(f, WEFT_F64, grid), weft_host(u, WEFT_F64, grid), &report,
                    &(weft_krylov_options){.method = WEFT_KRYLOV_CG})) {
        fprintf(stderr, "%s\n", weft_last_error());
        return NAN;
    }

    double error = 0;
    for (int at = 0; at < n * n * n; at++)
        error = fmax(error, fabs(u[at] - g[at / n / n] * g[at / n % n] * g[at % n]));
    printf("%2d^3 points: %3d iterations, residual %.1e, error %.2e\n", n, (int)report.iterations,
           report.residual, error);
    return error;
}

int main(void)
{
    weft_context *ctx = NULL;
    if (weft_open(NULL, &ctx)) {
        fprintf(stderr, "%s\n", weft_last_error());
        return EXIT_FAILURE;
    }
    double coarse = solve(ctx, FINEST / 2);
    double fine = solve(ctx, FINEST);
    weft_close(ctx);
    return fabs(coarse / fine - 4) < 0.2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
