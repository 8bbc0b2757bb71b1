/* Stacks of matrices as kernel parameters, subgroups, and reflectors. */
#include "cl/linalg/arithmetic.cl"
#include "cl/linalg/shared.h"
#include "cl/shim/lanes.cl"

typedef struct {
    long matrix, row, column;
} stack_strides;

#define STACK(type, name) ARRAY(type, name), stack_strides name##_strides
#define PASS_STACK(name) name##_buffer, name##_offset, name##_strides
#define AT(name, m, i, j)                                                                          \
    START(name)[(m)*name##_strides.matrix + (i)*name##_strides.row + (j)*name##_strides.column]

/* Here a subgroup has SUBGROUP members, which are neighbours. sync_subgroup may be a barrier of the
 * whole group, so all its subgroups must reach it together. */
#ifdef SUBGROUP
#define SUBGROUPS (ITEMS / SUBGROUP)
#define MEMBER (ITEM % SUBGROUP)
#define SUBGROUP_NUMBER (ITEM / SUBGROUP)
#if SUBGROUP <= LANES
#define sync_subgroup sync_lanes
#else
#define sync_subgroup sync_group
#endif
#endif

#if !IS_INTEGER

/* With NaN last. */
DEVICE bool is_less(real a, real b)
{
    return a < b || (isnan(b) && !isnan(a));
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
