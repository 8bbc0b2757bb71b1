/* Transforms of any length along one axis, composed of the short ones that backends run.
 *
 * A job is an fft_problem without its limits: it may be long, its batch need be neither merged nor
 * there at all, and it has no plan yet. */
#ifndef WF_FFT_AXIS_H
#define WF_FFT_AXIS_H

#include "lib/fft/tables.h"
#include "lib/table.h"

typedef fft_problem fft_job;
typedef weft_status fft_algorithm(weft_context *ctx, const fft_job *job);

/* Picks the algorithm and runs it. */
fft_algorithm wf_fft_axis;

/* Hands a job that is short enough to a backend. */
fft_algorithm wf_fft_whole;

/* The algorithms for long jobs, which take merged batches. */
fft_algorithm wf_fft_in_passes;    /* complex, where there is a first pass */
fft_algorithm wf_fft_long_prime;   /* of any length: complex, or on a device from real */
fft_algorithm wf_fft_long_real;    /* from or to real */
fft_algorithm wf_fft_between_taps; /* with `before` and `after` */

/* Transforms `out` in place with no scratch, for a long length with small factors. One side, the
 * input or else the result, has its elements in an order that depends only on the length. */
weft_status wf_fft_scrambled(weft_context *ctx, const fft_job *job, bool starts_scrambled);

/* On a device: those of the passes of `out` = F(filter * F(out)) that come between the first and
 * the last, both of which go along the most significant digit. The filter is scrambled. */
weft_status wf_fft_inner_passes(weft_context *ctx, const fft_job *job, const weft_array *filter);

/* The length of the first pass of a long transform; 0 if it does not split into passes. */
int64_t wf_fft_first_pass(const weft_context *ctx, weft_dtype dtype, int64_t length);

/* The longest core that a backend takes, and the longest of which it holds enough lines at once to
 * read across them at full speed. */
int64_t wf_fft_longest(const weft_context *ctx, weft_dtype dtype);
int64_t wf_fft_longest_across(const weft_context *ctx, weft_dtype dtype);

/* Runs an algorithm that needs `points` complex numbers of scratch a line, on parts of the batch
 * small enough for that to stay within the size of the data and the context's limits. */
weft_status wf_fft_in_parts(weft_context *ctx, const fft_job *job, int64_t points,
                            fft_algorithm *algorithm);

/* Scratch with the batch of `like` and lines of `length`, with its axes in the order of like's. */
weft_status wf_fft_scratch(weft_context *ctx, const weft_array *like, weft_dtype dtype,
                           int64_t length, weft_array *scratch);

/* Elements [start, stop) of every line. */
static inline weft_array wf_fft_part(const weft_array *a, int64_t start, int64_t stop)
{
    return weft_slice(*a, -1, start, stop, 1);
}

/* A view of no memory, with like's shape and zero strides, to carry an index through a merge. */
weft_array wf_fft_counter(const weft_array *like);

/* Runs a step that is given by whole lines along the last axis, with neither positions nor strides
 * filled in. Its factor may broadcast. A twist multiplies by root number row * column. */
weft_status wf_fft_step(weft_context *ctx, fft_step_problem step);

#endif
