/* The arguments that the public calls of this family share, checked. */
#ifndef WF_FFT_REQUEST_H
#define WF_FFT_REQUEST_H

#include <weft/fft.h>

#include "lib/core/operand.h"
#include "lib/core/workspace.h"
#include "lib/fft/axis.h"

typedef struct {
    bool inverse;
    weft_norm norm;
    int count, axes[WEFT_MAX_RANK];
} fft_request;

/* Checks both views and the options, and gives `in` the rank of `out`. */
weft_status wf_fft_read_request(weft_context *ctx, weft_array *in, const weft_array *out,
                                const weft_fft_options *options, fft_request *request);

/* Whether `in` has this shape, or broadcasts to it along axes that are not listed. */
bool wf_fft_matches(const fft_request *request, const weft_array *in, const weft_shape *shape);

/* Broadcasts `in` to the shape of `out` in that way, or refuses. */
weft_status wf_fft_match_out(const fft_request *request, weft_array *in, const weft_array *out);

/* Refuses an integer output, into which rounding errors would be truncated. */
weft_status wf_fft_check_float(const weft_array *out);

/* The factor that the norm puts on a transform of so many points. */
double wf_fft_scale(const fft_request *request, double points);

/* A job along one axis of two views, with the direction, kind and length still to be set. */
void wf_fft_job_along(const weft_array *in, const weft_array *out, int axis, fft_job *job);

/* Whether a transform into `out` might run out of memory, so that it is worth a query. */
bool wf_fft_is_short_of_room(const weft_context *ctx, const weft_array *out);

#endif
