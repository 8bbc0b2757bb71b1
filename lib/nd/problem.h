/* An nd kernel, ready to run.
 *
 * The generated code is portable C. It has the integer type wf_index, the struct wf_parameters, the
 * struct wf_results of a point's own outputs, WF_RANK, the lists WF_POINTERS of X(number, type) and
 * WF_SERIAL of X(axis), and
 *
 *   wf_size(&parameters, axis)                        1 for the axis after the last
 *   wf_visit(pointers..., &parameters, at, &results)  runs the body at a point
 *   wf_store(pointers..., &parameters, at, &results)  writes its results, any time later */
#ifndef WF_ND_PROBLEM_H
#define WF_ND_PROBLEM_H

#include <weft/nd.h>

#include "lib/core/code.h"
#include "lib/core/operation.h"

/* ND_FREE is parallel, with the launcher free to give a work-item several indices. */
typedef enum { ND_FREE, ND_PARALLEL, ND_HYBRID, ND_SERIAL } nd_order;

typedef struct {
    int number;
    int64_t size; /* at least 1 */
    nd_order order;
    bool variable; /* a launch should not compile anew for another size */
} nd_loop;

struct nd_binding;

typedef struct {
    const wf_code *code;
    int rank;
    nd_loop loops[WEFT_MAX_RANK]; /* the kernel's axes, the fastest in memory first */
    int pointer_count;
    uint64_t written;                                   /* a bit for each pointer */
    const weft_array *pointers[WEFT_MAX_TEXT_ARGS + 1]; /* of which only wf_memory counts */
    const void *parameters;
    int64_t parameter_bytes;
    int64_t cost; /* of a point, roughly: the tokens of the unrolled body */
    int reach;    /* how far the stencils go from a point */
    weft_array traffic;
    /* Gives the outputs their first values. A row calls it once the text has compiled. */
    weft_status (*start)(weft_context *ctx, const struct nd_binding *binding);
    const struct nd_binding *binding;
} nd_problem;

wf_keeper wf_keep_nd;

#endif
