/* The sums from which a step of Householder's QR is made, and what it then does to a column. The
 * active column is divided by a power of two, so that no square overflows or vanishes. */
#include "cl/linalg/stack.cl"

/* Over some rows under the diagonal, the sum of conj(active / scale) * column, or for the active
 * column of |active / scale|^2. */
typedef struct {
    T sum;
    real scale;
} partial;

DEVICE T rescaled(partial p, real scale, bool is_active)
{
    real ratio = ratio_of(p.scale, scale);
    return p.sum * (is_active ? ratio * ratio : ratio);
}

DEVICE partial merge(partial a, partial b, bool is_active)
{
    real scale = fmax(a.scale, b.scale);
    partial both = {rescaled(a, scale, is_active) + rescaled(b, scale, is_active), scale};
    return both;
}

/* Under the diagonal a column gains `factor` times the scaled active one, which itself becomes that
 * product. `head` is its new element in the diagonal's row. */
typedef struct {
    T factor, head, tau;
} reflection;

DEVICE reflection reflection_of(partial norm, T active_head, T sum, T head, bool is_active)
{
    T alpha = active_head * (1 / norm.scale);
    reflector h =
        reflector_of(alpha, sqrt(modulus_squared(alpha) + real_part(norm.sum)), !is_zero(norm.sum));
    T inverse = quotient(ONE, h.divisor);
    T w = multiply(conjugate(h.tau), multiply_add(conjugate(inverse), sum, head));
    reflection r = {is_active ? inverse : -multiply(inverse, w),
                    is_active ? h.beta * norm.scale : head - w, h.tau};
    return r;
}
