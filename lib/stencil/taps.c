/* From an array of weights to the list of those that take part. */
#include <string.h>

#include "lib/core/recording.h"
#include "lib/stencil/stencil.h"

/* Makes the weights a packed host array of the dtype that no output overwrites, if need be in
 * `memory`. A device's outputs reach the host only once the weights are done with. */
static weft_status bring_to_host(weft_context *ctx, weft_array *weights, weft_dtype dtype,
                                 void *memory)
{
    bool ready = wf_has(weights, WF_ON_HOST) && !wf_has(weights, WF_PINNED | WF_CONJUGATED) &&
                 weights->dtype == (int32_t)dtype && wf_is_packed(weights);
    if (ready && !wf_on_cpu(ctx))
        return WEFT_OK;
    weft_array copy = weft_host(memory, dtype, weft_shape_of(*weights));
    if (ready)
        memcpy(memory, wf_data(weights), (size_t)(wf_size(weights) * weft_dtype_size(dtype)));
    else
        TRY(weft_copy(ctx, *weights, copy));
    *weights = copy;
    return WEFT_OK;
}

/* Weights that only a device knows, for which `values` is NULL, all take part. */
static inline bool takes_part(const void *values, weft_dtype dtype, int64_t k)
{
    const float *singles = values;
    const double *doubles = values;
    return !values             ? true
           : dtype == WEFT_F32 ? singles[k] != 0
           : dtype == WEFT_F64 ? doubles[k] != 0
           : dtype == WEFT_C64 ? singles[2 * k] != 0 || singles[2 * k + 1] != 0
                               : doubles[2 * k] != 0 || doubles[2 * k + 1] != 0;
}

/* Gives their number. */
static inline __attribute__((always_inline)) int
list_taps(const weft_array *weights, const void *values, weft_dtype dtype, stencil_tap *taps)
{
    int last = weights->rank - 1, length = (int)weights->shape[last], count = 0;
    stencil_tap row = {0};
    for (int64_t end = wf_size(weights); row.weight < end; row.weight += length) {
        for (int x = 0; x < length; x++)
            if (takes_part(values, dtype, row.weight + x)) {
                taps[count] = row;
                taps[count].at[last] = x;
                taps[count++].weight += x;
            }
        for (int axis = last - 1; axis >= 0 && ++row.at[axis] == weights->shape[axis]; axis--)
            row.at[axis] = 0;
    }
    return count;
}

weft_status wf_stencil_find_taps(weft_context *ctx, stencil_problem *problem, weft_dtype dtype,
                                 bool on_host, stencil_room *room)
{
    weft_array *weights = &problem->weights;
    int count = (int)wf_size(weights);
    int64_t bytes = count * ((int64_t)sizeof(stencil_tap) + weft_dtype_size(dtype));
    void *memory = room->bytes;
    if (bytes > (int64_t)sizeof *room)
        TRY(wf_host_scratch(ctx, bytes, &memory));
    stencil_tap *taps = memory;
    problem->taps = taps;
    on_host = on_host || !wf_has(weights, WF_IN_BUFFER);
    if (on_host)
        TRY(bring_to_host(ctx, weights, dtype, taps + count));
    const void *values = on_host ? wf_data(weights) : NULL;
    /* The commonest cases get loops of their own, which a small call notices. */
    problem->tap_count = values && dtype == WEFT_F32   ? list_taps(weights, values, WEFT_F32, taps)
                         : values && dtype == WEFT_F64 ? list_taps(weights, values, WEFT_F64, taps)
                                                       : list_taps(weights, values, dtype, taps);
    return WEFT_OK;
}

void wf_keep_stencil(wf_recording *recording, void *problem)
{
    stencil_problem *p = problem;
    p->taps = wf_arena_copy(&recording->arena, p->taps, (size_t)p->tap_count * sizeof *p->taps);
}
