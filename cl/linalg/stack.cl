/* Stacks of matrices as kernel parameters, teams, and the arithmetic that factorizations need. */
#include "cl/shim/lanes.cl"

typedef struct {
    long matrix, row, column;
} stack_strides;

#define STACK(type, name) ARRAY(type, name), stack_strides name##_strides
#define PASS_STACK(name) name##_buffer, name##_offset, name##_strides
#define AT(name, m, i, j)                                                                          \
    START(name)[(m)*name##_strides.matrix + (i)*name##_strides.row + (j)*name##_strides.column]

/* A team is TEAM neighbouring work-items, a power of two, that work on one matrix. All the teams of
 * a group must reach sync_team together. */
#ifdef TEAM
#define TEAMS (ITEMS / TEAM)
#define MEMBER (ITEM % TEAM)
#define TEAM_NUMBER (ITEM / TEAM)
#if TEAM <= LANES
#define sync_team sync_lanes
#else
#define sync_team sync_group
#endif
#endif

#if !IS_INTEGER

#if IS_DOUBLE
#define SMALLEST_NORMAL DBL_MIN
#else
#define SMALLEST_NORMAL FLT_MIN
#endif

DEVICE real magnitude(T a)
{
    return fabs(real_part(a)) + fabs(imag_part(a));
}

DEVICE real modulus(T a)
{
    return IS_COMPLEX ? hypot(real_part(a), imag_part(a)) : fabs(real_part(a));
}

DEVICE real modulus_squared(T a)
{
    return real_part(a) * real_part(a) + imag_part(a) * imag_part(a);
}

/* With NaN last. */
DEVICE bool is_less(real a, real b)
{
    return a < b || (isnan(b) && !isnan(a));
}

/* The largest power of two up to |x|, but not under the smallest normal number. */
DEVICE real power_under(real x)
{
#if IS_DOUBLE
    return fmax(as_double(as_long(x) & 0x7ff0000000000000), SMALLEST_NORMAL);
#else
    return fmax(as_float(as_int(x) & 0x7f800000), SMALLEST_NORMAL);
#endif
}

/* Complex divisors are scaled first, so that their squares neither overflow nor vanish. */
DEVICE T quotient(T a, T b)
{
#if IS_COMPLEX
    real shrinkage = 1 / power_under(fmax(fabs(b.x), fabs(b.y)));
    b = b * shrinkage;
    return multiply(a * shrinkage, conjugate(b)) / modulus_squared(b);
#else
    return a / b;
#endif
}

/* LAPACK's larfg: the reflector I - tau v v', with v = (1, tail / divisor), takes (head, tail) to
 * (beta, 0). */
typedef struct {
    T beta, tau, divisor;
} reflector;

DEVICE reflector reflector_of(T head, real length, bool has_tail)
{
    reflector r = {head, ZERO, ONE};
    if (has_tail || imag_part(head) != 0) {
        real beta = -copysign(length, real_part(head));
        r.beta = make_T(beta, 0);
        r.divisor = head - r.beta;
        r.tau = -r.divisor / beta;
    }
    return r;
}

#endif
