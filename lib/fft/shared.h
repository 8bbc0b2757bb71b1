/* The numbers of lib/fft/problem.h that kernels read too. */
#ifndef WF_FFT_SHARED_H
#define WF_FFT_SHARED_H

/* A real transform of n points has the n / 2 + 1 first terms of a Hermitian sequence on its other
 * side. Imaginary parts that such a sequence cannot have are ignored. */
typedef int fft_kind;
#define WF_FFT_COMPLEX 0
#define WF_FFT_FROM_REAL 1
#define WF_FFT_TO_REAL 2

/* Rader's and Bluestein's methods turn a transform of an awkward length into the product with a
 * Hankel matrix, c[k] = sum of h[j + k] a[j]. That is F(filter * F(a)) for two forward transforms
 * F of the length `core`, where `filter` is the inverse transform of h.
 *
 *   Rader       a[j] = x[powers[j]],     X[powers[k]] = x[0] + c[k],   X[0] = x[0] + F(a)[0]
 *   Bluestein   a[j] = x[j] * chirp[j],  X[k] = c[k] * chirp[k],       a padded with zeros */
typedef int fft_method;
#define WF_FFT_DIRECT 0
#define WF_FFT_RADER 1
#define WF_FFT_BLUESTEIN 2

typedef int fft_side;
#define WF_FFT_NEITHER 0
#define WF_FFT_TERMS 1
#define WF_FFT_RESULTS 2

typedef int fft_step_kind;
#define WF_STEP_PRODUCT 0        /* out = in * factor */
#define WF_STEP_TWIST 1          /* out = in * root number (k / points) * (k % points) */
#define WF_STEP_GATHER 2         /* out = taps(in) */
#define WF_STEP_UNTANGLE_PAIRS 3 /* Z to 2 X, in the terms of fft_plan; in place or not */
#define WF_STEP_UNTANGLE_BINS 4  /* X to Z */

#endif
