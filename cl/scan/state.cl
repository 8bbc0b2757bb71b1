/* What a reduction has gathered: lift makes a state of one element, merge one of two states in
 * either order, and conclude the result. */
#include "cl/scan/operator.cl"

#if IS_INTEGER
#define magnitude(x) (x)
#else
#define magnitude(x) (fabs(real_part(x)) + fabs(imag_part(x)))
#endif

#if OP == OP_ARGMIN || OP == OP_ARGMAX || OP == OP_ABS_ARGMAX

typedef long result;
typedef struct {
    T value;
    long index;
} state;

DEVICE state lift(T x, long index)
{
    state s = {x, index};
#if OP == OP_ABS_ARGMAX
    /* Complex magnitudes that overflow are told apart by their halves. */
    s.value = make_T(magnitude(x), isinf(magnitude(x)) ? magnitude(x * (real)0.5f) : 0);
#endif
    return s;
}

DEVICE state no_elements(void)
{
    state s = {IDENTITY, 0x7fffffffffffffff};
    return s;
}

DEVICE state merge(state a, state b)
{
    return beats(b.value, a.value) || (!beats(a.value, b.value) && b.index < a.index) ? b : a;
}

#define conclude(s) (s).index

#elif OP == OP_NORM

/* Blue (1978): squares are summed in three ranges, the outer two scaled. */
#if IS_DOUBLE
#define TINY 0x1p-511
#define VAST 0x1p486
#define GROWTH 0x1p537
#define SHRINKAGE 0x1p-538
#else
#define TINY 0x1p-63f
#define VAST 0x1p52f
#define GROWTH 0x1p75f
#define SHRINKAGE 0x1p-76f
#endif

typedef real result;
typedef struct {
    real small, medium, large;
} state;

DEVICE state merge(state a, state b)
{
    state s = {a.small + b.small, a.medium + b.medium, a.large + b.large};
    return s;
}

DEVICE state square(real x)
{
    bool small = fabs(x) < TINY;
    bool large = fabs(x) > VAST;
    x *= small ? GROWTH : large ? SHRINKAGE : 1;
    state s = {small ? x * x : 0, small || large ? 0 : x * x, large ? x * x : 0};
    return s;
}

#define lift(x, index)                                                                             \
    (IS_COMPLEX ? merge(square(real_part(x)), square(imag_part(x))) : square(real_part(x)))
#define no_elements() square(0)

DEVICE real conclude(state s)
{
    if (s.large > 0)
        return sqrt(s.large + s.medium * SHRINKAGE * SHRINKAGE) / SHRINKAGE;
    return s.small > 0 ? hypot(sqrt(s.medium), sqrt(s.small) / GROWTH) : sqrt(s.medium);
}

#else

typedef T state;
#define no_elements() IDENTITY
#define merge combine

#if OP == OP_ANY || OP == OP_ALL
typedef uchar result;
#define lift(x, index) make_T(!is_zero(x), 0)
#define conclude(s) !is_zero(s)
#elif OP == OP_ABS_SUM
typedef real result;
#define lift(x, index) make_T(magnitude(x), 0)
#define conclude real_part
#else
typedef T result;
#define lift(x, index) (x)
#define conclude(s) (s)
#endif

#endif
