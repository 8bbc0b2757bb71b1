/* What a reduction has gathered: lift makes a state of one element, merge one of two states in
 * either order, and conclude the result.
 *
 * lift_batch makes one of the first `count` of BATCH elements; the others repeat earlier ones. They
 * are runs of WIDTH, whose indices start at `first` and lie `gap` apart. */
#include "cl/scan/operator.cl"

#if IS_INTEGER
#define size_of(x) (x)
#else
#define size_of(x) (fabs(real_part(x)) + fabs(imag_part(x)))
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
    s.value = make_T(size_of(x), isinf(size_of(x)) ? size_of(x * (real)0.5f) : 0);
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
    return beats(b.value, a.value) | (!beats(a.value, b.value) & (b.index < a.index)) ? b : a;
}

DEVICE state first_extreme(const T *x, long first, long gap)
{
    T best = lift(x[0], 0).value;
    int place = 0;
    UNROLL
    for (int i = 1; i < BATCH; i++) {
        T value = lift(x[i], 0).value;
        place = beats(value, best) ? i : place;
        best = beats(value, best) ? value : best;
    }
    state s = {best, first + place / WIDTH * gap + place % WIDTH};
    return s;
}

#define lift_batch(x, count, first, gap) first_extreme(x, first, gap)
#define conclude(s, divisor) (s).index

#elif OP == OP_VARIANCE || OP == OP_DEVIATION

#include "cl/scan/spread.cl"

#elif OP == OP_MEAN

/* The scaled sum serves where the plain one overflows. */
typedef T result;
typedef struct {
    T plain, scaled;
} state;

DEVICE state lift(T x, long index)
{
    state s = {x, x * (real)0x1p-64f};
    return s;
}

#define no_elements() lift(ZERO, 0)

DEVICE state merge(state a, state b)
{
    state s = {a.plain + b.plain, a.scaled + b.scaled};
    return s;
}

DEVICE T conclude(state s, real divisor)
{
    T plain = s.plain / divisor, scaled = s.scaled / divisor * (real)0x1p64f;
    return make_T(real_part(isfinite(real_part(plain)) ? plain : scaled),
                  imag_part(isfinite(imag_part(plain)) ? plain : scaled));
}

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

DEVICE real conclude(state s, real divisor)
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
#define conclude(s, divisor) !is_zero(s)
#elif OP == OP_ABS_SUM
typedef real result;
#define lift(x, index) make_T(size_of(x), 0)
#define conclude(s, divisor) real_part(s)
#else
typedef T result;
#define lift(x, index) (x)
#define conclude(s, divisor) (s)
#endif

#endif

#ifndef lift_batch
/* A batch is summed apart from what came before it, which would swallow small terms one by one. */
DEVICE state lift_batch(const T *x, int count, long first, long gap)
{
    state batch = no_elements();
    UNROLL
    for (int run = 0; run < BATCH; run += WIDTH) {
        state s = lift(x[run], 0);
        UNROLL
        for (int i = 1; i < WIDTH; i++)
            s = merge(s, lift(x[run + i], 0));
        if (run < count)
            batch = run == 0 ? s : merge(batch, s);
    }
    return batch;
}
#endif
