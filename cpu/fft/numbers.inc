/* Complex numbers one at a time and a slot at a time, for the `real` and LANES of the including
 * file. */
#ifndef WF_CPU_FFT_NUMBERS_INC
#define WF_CPU_FFT_NUMBERS_INC

#include <string.h>

#include "cpu/fft/fft.h"
#include "cpu/vectorize.h"

#define UNROLL _Pragma("GCC unroll 16")

/* Rounds of a transposition, each within the reach of one instruction. */
#if LANES == 8
#define LOW_ONES 0, 8, 1, 9, 4, 12, 5, 13
#define HIGH_ONES 2, 10, 3, 11, 6, 14, 7, 15
#define LOW_TWOS 0, 1, 8, 9, 4, 5, 12, 13
#define HIGH_TWOS 2, 3, 10, 11, 6, 7, 14, 15
#define LOW_HALVES 0, 1, 2, 3, 8, 9, 10, 11
#define HIGH_HALVES 4, 5, 6, 7, 12, 13, 14, 15
#define BACKWARDS 7, 6, 5, 4, 3, 2, 1, 0
#define EVENS 0, 2, 8, 10, 4, 6, 12, 14
#define ODDS 1, 3, 9, 11, 5, 7, 13, 15
#else
#define LOW_ONES 0, 4, 2, 6
#define HIGH_ONES 1, 5, 3, 7
#define LOW_HALVES 0, 1, 4, 5
#define HIGH_HALVES 2, 3, 6, 7
#define BACKWARDS 3, 2, 1, 0
#define EVENS LOW_ONES
#define ODDS HIGH_ONES
#endif

typedef struct {
    real re, im;
} number;

typedef real vector __attribute__((vector_size(FFT_VECTOR_BYTES)));

typedef struct {
    vector re, im;
} slot;

_Static_assert(sizeof(slot) == FFT_SLOT_BYTES && sizeof(vector) == LANES * sizeof(real),
               "a vector has LANES reals");

WF_INLINE number product(number a, number b)
{
    return (number){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

WF_INLINE number root_of(const number *table, int shift, int64_t power)
{
    int64_t fine = INT64_C(1) << shift;
    number coarse = table[fine + (power >> shift)];
    number change = product(coarse, table[power & (fine - 1)]);
    return (number){coarse.re + change.re, coarse.im + change.im};
}

WF_INLINE slot plus(slot a, slot b)
{
    return (slot){a.re + b.re, a.im + b.im};
}

WF_INLINE slot minus(slot a, slot b)
{
    return (slot){a.re - b.re, a.im - b.im};
}

WF_INLINE slot scaled(slot a, real factor)
{
    return (slot){a.re * factor, a.im * factor};
}

WF_INLINE slot conjugate(slot a)
{
    return (slot){a.re, -a.im};
}

WF_INLINE slot times_minus_i(slot a)
{
    return (slot){a.im, -a.re};
}

WF_INLINE slot times(slot a, number b)
{
    return (slot){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

WF_INLINE slot times_each(slot a, slot b)
{
    return (slot){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* Whole slots are copied part by part, or gcc would move them through memory in halves. */
WF_INLINE slot get(const slot *from)
{
    return (slot){from->re, from->im};
}

WF_INLINE void put(slot *to, slot value)
{
    to->re = value.re;
    to->im = value.im;
}

WF_INLINE vector load(const real *from)
{
    vector value;
    memcpy(&value, from, sizeof value);
    return value;
}

WF_INLINE void store(real *to, vector value)
{
    memcpy(to, &value, sizeof value);
}

/* LANES complex numbers that lie side by side. */
WF_INLINE slot load_numbers(const real *from)
{
    vector first = load(from), second = load(from + LANES);
    vector low = SHUFFLE(first, second, LOW_HALVES), high = SHUFFLE(first, second, HIGH_HALVES);
    return (slot){SHUFFLE(low, high, EVENS), SHUFFLE(low, high, ODDS)};
}

WF_INLINE void store_numbers(real *to, slot value)
{
    vector low = SHUFFLE(value.re, value.im, LOW_ONES),
           high = SHUFFLE(value.re, value.im, HIGH_ONES);
    store(to, SHUFFLE(low, high, LOW_HALVES));
    store(to + LANES, SHUFFLE(low, high, HIGH_HALVES));
}

WF_INLINE slot backwards(slot a)
{
    return (slot){SHUFFLE(a.re, a.re, BACKWARDS), SHUFFLE(a.im, a.im, BACKWARDS)};
}

/* Each part times the same part of `factors`. */
WF_INLINE slot stretched(slot a, number factors)
{
    return (slot){a.re * factors.re, a.im * factors.im};
}

WF_INLINE slot in_all_lanes(number a)
{
    return (slot){a.re - (vector){0}, a.im - (vector){0}};
}

/* untangle(a, b, k) and untangle(b, a, points - k) together. */
WF_INLINE void untangle_ends(slot a, slot b, slot root, slot *low, slot *high)
{
    slot sum = plus(a, conjugate(b)),
         turned = times_minus_i(times_each(minus(a, conjugate(b)), root));
    put(high, conjugate(minus(sum, turned)));
    put(low, plus(sum, turned));
}

/* The same for LANES numbers of a line from k on, and their mirror images. */
WF_INLINE void untangle_mirrored(const real *from, number before, real *to, number after,
                                 int64_t points, int64_t k, slot roots)
{
    int64_t mirror = points - k - (LANES - 1);
    slot low, high;
    untangle_ends(stretched(load_numbers(from + 2 * k), before),
                  stretched(backwards(load_numbers(from + 2 * mirror)), before), roots, &low,
                  &high);
    store_numbers(to + 2 * k, stretched(low, after));
    store_numbers(to + 2 * mirror, stretched(backwards(high), after));
}

#endif
