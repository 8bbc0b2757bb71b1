/* From the arguments of a call on batches of matrices to stacks.
 *
 *     wf_part parts[] = {{"a", a, "nn"}, {"b", b, "nr", .in_place = true}, {"x", x, "nr",
 * WF_WRITES}}; return wf_run_batches(ctx, WF_COUNT(parts), parts, solve_stacks, NULL);
 *
 * Each letter names a size, which all parts must agree on; k is the smaller of m and n. The axes in
 * front of those are the batch: the outputs', to which the inputs broadcast. */
#ifndef WF_LINALG_BATCH_H
#define WF_LINALG_BATCH_H

#include "lib/linalg/stack.h"

enum { WF_MAX_PARTS = 6 };

typedef enum { WF_READS, WF_WRITES, WF_UPDATES } wf_role;
/* The call's dtype, its real or its complex dtype, or integers, which are not promoted. Those are
 * I32, or I64 for an input that may hold more. */
typedef enum { WF_NUMBERS, WF_REALS, WF_COMPLEXES, WF_INTEGERS } wf_contents;

typedef struct {
    const char *name;
    weft_array array;
    const char *sizes; /* NULL for an optional part that was left out */
    wf_role role;
    wf_contents contents;
    bool in_place;   /* an input that may be the very same view as an output */
    bool conjugated; /* an input that may stay a conjugated view */
    bool scalar;     /* one value for the whole call, which becomes a constant or stays of rank 0 */
} wf_part;

static inline wf_part wf_optional_output(const char *name, const weft_array *a, const char *sizes,
                                         wf_contents contents)
{
    return (wf_part){name, a ? *a : WF_ABSENT, a ? sizes : NULL, WF_WRITES, .contents = contents};
}

/* One stack of each part, in order; it may have no rows or columns. Matrix i of the stacks is
 * number first + i * step of the call's `batch`. */
typedef struct {
    weft_array at[WF_MAX_PARTS];
    int64_t first, step, batch;
    const void *options;
    uint32_t *claims; /* by wf_fault: the launch that all stacks of the call report under, or 0 */
} wf_stacks;

typedef weft_status wf_stack_function(weft_context *ctx, const wf_stacks *stacks);

/* Checks and stages the parts, and runs the function in a frame of its own: once if the batch axes
 * merge into one, and else for each index of all but the longest. */
weft_status wf_run_batches(weft_context *ctx, int count, wf_part *parts,
                           wf_stack_function *function, const void *options);

/* Whether right-hand sides and solutions are vectors. */
static inline bool wf_holds_vectors(const weft_array *a, const weft_array *b, const weft_array *x)
{
    return b->rank == 1 || x->rank < a->rank;
}

/* Reports the first element of each vector that shows the fault: to `info`, or else to the context.
 */
weft_status wf_inspect(weft_context *ctx, const wf_stacks *stacks, wf_fault fault,
                       weft_array values, const weft_array *info);

#endif
