/* What the backends compute for the FFT family. W(n) stands for exp(-2 pi i / n). */
#ifndef WF_FFT_PROBLEM_H
#define WF_FFT_PROBLEM_H

#include "lib/core/cache.h"
#include "lib/core/view.h"
#include "lib/fft/shared.h"

/* Backends have a butterfly for every prime up to this one. */
#define WF_FFT_LARGEST_RADIX 31

/* How to transform `points` complex numbers. A real transform of an even length n is `halved`: its
 * samples pair up as n / 2 points, and the spectra Z of the pairs and X of the samples obey
 *
 *   2 X[k] = untangle(Z[k], Z[n/2 - k], k)       from real
 *     Z[k] = untangle(X[k], X[n/2 - k], k)       to real, giving the conjugates of the pairs
 *   untangle(a, b, k) = (a + conj b) - i W(n)^k (a - conj b) */
typedef struct {
    fft_method method;
    bool halved;
    int64_t points, core;
    weft_array filter, chirp, powers;
    weft_array untangling; /* W(n)^k for k from 0 to n / 2 */
} fft_plan;

/* Every power of W(order) from two short tables: with c = table[2^shift + (k >> shift)] and
 * f = table[k mod 2^shift], W^k = c + c * f. Leaving the 1 out of f keeps its low bits. */
typedef struct {
    int shift;
    weft_array table;
} fft_roots;

/* A sparse matrix: result[k] = sum over t < count of weight[t][k] * source[index[t][k]], or its
 * real part where the result is real. Weights are complex and indices I32. */
typedef struct {
    int count;
    weft_array index, weight;
} fft_taps;

/* Forward transforms along the last axis, each short enough to stay in a backend's fast memory:
 *
 *   out = scale * after(twist(F(before(in))))
 *
 * The other axes, one at least, are a merged batch, sorted by in's strides. No array is empty or
 * flagged as conjugated. A line of `out` may overlap the same line of `in`, and no other. */
typedef struct {
    weft_array in, out;
    weft_dtype dtype; /* C64 or C128; a real array has the dtype of its parts */
    fft_kind kind;
    int64_t length;
    bool conjugate_in, conjugate_out; /* both together make the transform an inverse one */
    double scale;
    const fft_plan *plan;

    /* Both or neither. With them `in` and `out` are real, and `after` has one tap. */
    const fft_taps *before, *after;

    /* For a direct complex transform that is one pass of a longer one: result k of a line is
     * multiplied by root number k * p, where p is the offset of that line in `phase`. */
    const fft_roots *twist;
    weft_array phase;    /* strides over no memory */
    int64_t first_phase; /* added to that offset */

    /* On a device, such a pass may also multiply its terms or its results by a view of a table,
     * with the shape of that side. That side may be shorter than `length`: terms past its end are
     * zero, and results are dropped. Such terms may be real. */
    fft_side factor_side;
    weft_array factor;

    /* A hint to take the lines last to first, as the previous pass left the last ones in cache. */
    bool descending;

    /* For lib/ alone: `in` is a temporary, which may be overwritten and fills the call's share of
     * scratch. */
    bool in_is_scratch;
} fft_problem;

/* The steps between the transforms of a composed algorithm, scaled and conjugated as in
 * fft_problem. The arrays have one shape, merged, of rank 1 or more, with one task an element.
 *
 * A task's k is its offset in `position`. A gather or an untangling works along a line: `in` and
 * `out` then give the start of the task's line. It writes out[k], and an untangling also
 * out[points - k]. Only a gather may have a real `in` or `out`. `factor` is a table. */
typedef struct {
    weft_array in, factor, out;
    weft_array position; /* strides over no memory */
    weft_dtype dtype;
    fft_step_kind kind;
    bool conjugate_in, conjugate_out;
    double scale;
    int64_t in_stride, out_stride, points;
    const fft_taps *taps;
    const fft_roots *roots; /* for an untangling, of order 2 * points */
} fft_step_problem;

/* Whether neighbouring lines lie closer together than the elements of one line. */
static inline bool wf_fft_runs_across(const weft_array *a)
{
    int axis = a->rank - 1;
    return a->shape[axis - 1] > 1 && wf_abs(a->strides[axis - 1]) < wf_abs(a->strides[axis]);
}

static inline int64_t wf_fft_lines(const weft_array *a)
{
    return wf_size(a) / a->shape[a->rank - 1];
}

/* The problem's scale, with the half that untangling leaves out. */
static inline double wf_fft_final_scale(const fft_problem *problem)
{
    bool doubled = problem->kind == WF_FFT_FROM_REAL && problem->plan->halved;
    return doubled ? problem->scale / 2 : problem->scale;
}

/* What remains of `length` without its prime factors up to `largest`. */
int64_t wf_fft_rough_part(int64_t length, int largest);

/* ---- Tables. What these functions hand out stays valid until the outermost public call ends. */

/* A kind of object in the context's cache of plans. `fill` gets it zeroed and reports the memory
 * that it holds. `destroy` also gets those that were filled half way. */
typedef struct {
    size_t key_bytes, object_bytes;
    weft_status (*fill)(weft_context *ctx, const void *key, void *object, int64_t *bytes);
    wf_destructor *destroy;
} fft_cached;

weft_status wf_fft_find(weft_context *ctx, const fft_cached *kind, const void *key,
                        const void **object);

/* The plan of a transform that a backend runs whole. */
weft_status wf_fft_plan(weft_context *ctx, weft_dtype dtype, int64_t points, bool halved,
                        const fft_plan **plan);

static inline int64_t wf_fft_bytes(const weft_array *a)
{
    return wf_present(a) ? wf_size(a) * weft_dtype_size((weft_dtype)a->dtype) : 0;
}

/* W(order)^power, for any power that is not negative. */
long double _Complex wf_fft_root(int64_t power, int64_t order);

/* A vector for such an object to own, with `values` rounded to the complex `dtype`. */
weft_status wf_fft_table(weft_context *ctx, weft_dtype dtype, int64_t count,
                         const double _Complex *values, weft_array *table);

#endif
