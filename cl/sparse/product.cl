/* What the kernels of y = alpha a x + beta y share. lib/sparse/problem.h describes the formats.
 *
 * A work-item computes WIDTH columns of y. Groups that differ only in their columns are neighbours,
 * so that they find the matrix in the cache. */
#include "cl/shim/index.cl"
#include "cl/shim/stream.cl"
#include "cl/sparse/shared.h"

#define OPERANDS SCALAR(T, alpha), SCALAR(T, beta), ARRAY(const T, x), ARRAY(T, y), spmv_sizes n

typedef struct {
    T alpha, beta;
    global const T *x;
    global T *y;
    long x_down, x_across, y_down, y_across;
    long left; /* the group's first column */
    int width, group;
    bool conjugate;
} panel;

DEVICE panel panel_of(T alpha, T beta, global const T *x, global T *y, spmv_sizes n)
{
    panel p;
    p.group = WIDTH == 1 ? GROUP : divide(GROUP, n.panels);
    p.left = WIDTH == 1 ? 0 : (long)(GROUP - p.group * n.panels.value) * WIDTH;
    p.width = WIDTH == 1 ? 1 : (int)min((long)WIDTH, n.width - p.left);
    p.alpha = alpha;
    p.beta = beta;
    p.x = x + p.left * n.x_across;
    p.y = y + p.left * n.y_across;
    p.x_down = n.x_down;
    p.x_across = n.x_across;
    p.y_down = n.y_down;
    p.y_across = n.y_across;
    p.conjugate = n.conjugate;
    return p;
}
#define THIS_PANEL panel_of(VALUE(alpha), VALUE(beta), START(x), START(y), n)

/* Zeros unless it is wanted, so that a NaN in x reaches only the rows that have an entry there. */
DEVICE void load_row(const panel *p, uint row, bool wanted, T *values)
{
    UNROLL
    for (int j = 0; j < WIDTH; j++)
        values[j] = wanted && j < p->width ? p->x[row * p->x_down + j * p->x_across] : ZERO;
}

DEVICE void accumulate(const panel *p, T entry, const T *values, T *sums)
{
    UNROLL
    for (int j = 0; j < WIDTH; j++)
        sums[j] = multiply_add(p->conjugate ? conjugate(entry) : entry, values[j], sums[j]);
}

DEVICE void store_row(const panel *p, long row, const T *sums)
{
    UNROLL
    for (int j = 0; j < WIDTH; j++)
        if (j < p->width) {
            global T *y = p->y + row * p->y_down + j * p->y_across;
            T product = is_zero(p->alpha) ? ZERO : multiply(p->alpha, sums[j]);
            *y = is_zero(p->beta) ? product : multiply_add(p->beta, *y, product);
        }
}

DEVICE void clear(T *sums)
{
    UNROLL
    for (int j = 0; j < WIDTH; j++)
        sums[j] = ZERO;
}
