/* From a caller's arguments to operands that a backend can take. A public call first checks
 * everything, then stages its output, then its inputs, and then dispatches. `name` is the
 * argument's name in the public header. */
#ifndef WF_CORE_OPERAND_H
#define WF_CORE_OPERAND_H

#include "lib/core/call.h"

/* ---- Checks */

/* A valid view: a constant, host memory, or within a live buffer of this context. */
weft_status wf_check_input(weft_context *ctx, const char *name, const weft_array *a);

/* A valid view that can be written and does not overlap itself. */
weft_status wf_check_output(weft_context *ctx, const char *name, const weft_array *a);

/* A valid view of one element. It becomes rank 0, and a constant if it was on the host. */
weft_status wf_read_scalar(weft_context *ctx, const char *name, weft_array *a);

weft_status wf_check_same_shape(const char *name_a, const weft_array *a, const char *name_b,
                                const weft_array *b);

/* Makes a negative axis positive, or refuses one that `a` lacks. */
weft_status wf_read_axis(const char *name, const weft_array *a, int *axis);

/* The same for an options struct's list of axes, with no repeats; a count of 0 means all, in order.
 * `axes` has room for WEFT_MAX_RANK. */
weft_status wf_read_axes(const char *name, const weft_array *a, int listed_count,
                         const int32_t *listed, int *count, int *axes);

/* Broadcasts `a` to `shape`, or refuses and names both; `target` says whose shape that is. */
weft_status wf_broadcast(const char *name, weft_array *a, const char *target, weft_shape shape);

/* The same to the shape of a valid array. */
weft_status wf_broadcast_like(const char *name, weft_array *a, const char *target,
                              const weft_array *model);

/* NumPy's promotion of the arrays' dtypes, in which a constant gives its kind (integer, real,
 * complex) but not its precision. NULL and absent arrays are passed over. */
weft_dtype wf_promote(int count, const weft_array *const *arrays);
#define WF_PROMOTE(...)                                                                            \
    wf_promote(WF_COUNT(((const weft_array *[]){__VA_ARGS__})), (const weft_array *[]){__VA_ARGS__})

/* Refuses to compute in `dtype` where the device cannot, or where it is complex and `out` real. */
weft_status wf_check_result(weft_context *ctx, weft_dtype dtype, const char *name,
                            const weft_array *out);

/* ---- Staging. Each replaces the view by a temporary only where it must. */

enum {
    WF_TAKES_CONSTANT = 1,  /* the operation reads a constant as it is, converted to the dtype */
    WF_TAKES_CONJUGATE = 2, /* the operation honours wf_is_conjugated */
    WF_TAKES_IN_PLACE = 4,  /* the operation allows the input to be the very same view as `out` */
    WF_NEEDS_PACKED = 8,    /* the view must be in C order without gaps */
    WF_READS_OUTPUT = 16    /* the output's old values are read, or not all of them are written */
};

/* Makes `out` a device array of `dtype` that is not conjugated. A temporary is written back when
 * the frame ends. An output on the host makes the call one that waits, and so reports faults. */
weft_status wf_stage_output(weft_context *ctx, weft_array *out, weft_dtype dtype, unsigned flags);

/* A copy of any array on the device, in C order and aligned, whether or not it needs one. */
weft_status wf_stage_copy(weft_context *ctx, const weft_array *a, weft_array *copy);

/* Makes `in` a device array of `dtype` that does not overlap `out`, the staged output, which may be
 * NULL. Broadcast axes stay broadcast. Call it once for each output; an absent input stays so. */
weft_status wf_stage_input(weft_context *ctx, weft_array *in, weft_dtype dtype,
                           const weft_array *out, unsigned flags);

#endif
