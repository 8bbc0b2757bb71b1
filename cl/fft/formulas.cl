/* The formulas of lib/fft/problem.h that both FFT kernels use. */
#include "cl/shim/types.cl"
#include "lib/fft/shared.h"

/* A table parameter, which is a whole buffer. Nothing writes to it, so its loads may move past
 * stores. */
#define LOOKUP(type, name) global const type *restrict name

DEVICE T times_minus_i(T a)
{
    return make_T(a.y, -a.x);
}

DEVICE T untangle(T a, T b, T root)
{
    return multiply_add(times_minus_i(root), a - conjugate(b), a + conjugate(b));
}

/* fft_roots. */
typedef struct {
    global const T *table;
    int shift;
} roots;

DEVICE T root_of(roots of, long power)
{
    int fine = 1 << of.shift;
    T coarse = of.table[fine + (int)(power >> of.shift)];
    return multiply_add(coarse, of.table[(int)power & (fine - 1)], coarse);
}

/* fft_taps. */
typedef struct {
    global const int *index;
    global const T *weight;
} taps;
