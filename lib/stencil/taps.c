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

/* The first weight from `index` on that is not zero, or `count`. */
static int next_nonzero(const void *weights, weft_dtype dtype, int index, int count)
{
    int parts = wf_is_complex(dtype) ? 2 : 1;
    int part = index * parts, end = count * parts;
    if (wf_needs_fp64(dtype))
        while (part < end && ((const double *)weights)[part] == 0)
            part++;
    else
        while (part < end && ((const float *)weights)[part] == 0)
            part++;
    return part / parts;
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

    for (int index = 0; index < count; index++) {
        if (on_host)
            index = next_nonzero(values, dtype, index, count);
        if (index == count)
            break;
        stencil_tap *tap = &taps[problem->tap_count++];
        *tap = (stencil_tap){.at = {index}, .weight = index};
        for (int axis = weights->rank - 1; axis > 0; axis--) {
            tap->at[axis] = tap->at[0] % problem->span[axis];
            tap->at[0] /= problem->span[axis];
        }
    }
    return WEFT_OK;
}

void wf_keep_stencil(wf_recording *recording, void *problem)
{
    stencil_problem *p = problem;
    p->taps = wf_arena_copy(&recording->arena, p->taps, (size_t)p->tap_count * sizeof *p->taps);
}
