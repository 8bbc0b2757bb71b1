#include "bindings/blas/rotations.h"

#include <math.h>
#include <stdbool.h>

givens blas_givens(double a, double b)
{
    if (b == 0)
        return (givens){1, 0, a, 0};
    /* At a size near 1, where r has all its digits. */
    int exponent = 0;
    frexp(fmax(fabs(a), fabs(b)), &exponent);
    a = ldexp(a, -exponent);
    b = ldexp(b, -exponent);
    bool a_leads = fabs(a) > fabs(b);
    double r = copysign(hypot(a, b), a_leads ? a : b);
    double c = a / r;
    return (givens){c, b / r, ldexp(r, exponent), a_leads ? b / r : c != 0 ? 1 / c : 1};
}

/* Keeps a weight between 2^-24 and 2^24, at the cost of a full h. */
static void rescale(modified_givens *g, int row)
{
    while (g->d[row] != 0 && isfinite(g->d[row]) &&
           (fabs(g->d[row]) <= 0x1p-24 || fabs(g->d[row]) >= 0x1p24)) {
        double factor = fabs(g->d[row]) < 1 ? 0x1p-12 : 0x1p12;
        g->flag = -1;
        g->d[row] /= factor * factor;
        g->h[row][0] *= factor;
        g->h[row][1] *= factor;
        g->x *= row == 0 ? factor : 1;
    }
}

modified_givens blas_modified_givens(double d1, double d2, double x, double y)
{
    const modified_givens impossible = {.flag = -1};
    /* These products may leave the range of a double. */
    long double first = (long double)d1 * x, second = (long double)d2 * y;
    if (d1 < 0)
        return impossible;
    if (second == 0)
        return (modified_givens){{d1, d2}, x, .flag = -2};

    modified_givens g;
    if (fabsl(first * x) > fabsl(second * y)) {
        double growth = (double)(1 + second * y / (first * x));
        if (!(growth > 0))
            return impossible;
        g = (modified_givens){{d1 / growth, d2 / growth},
                              x * growth,
                              {{1, (double)(second / first)}, {-y / x, 1}},
                              0};
    } else {
        double growth = (double)(1 + first * x / (second * y));
        if (d2 < 0)
            return impossible;
        g = (modified_givens){{d2 / growth, d1 / growth},
                              y * growth,
                              {{(double)(first / second), 1}, {-1, x / y}},
                              1};
    }
    rescale(&g, 0);
    rescale(&g, 1);
    return g;
}
