/* An nd kernel together with the arguments of one call. */
#ifndef WF_ND_BINDING_H
#define WF_ND_BINDING_H

#include "lib/nd/syntax.h"

enum { ND_MAX_WEIGHTS = 4096, ND_PARAMETER_BYTES = 3584, ND_SLOT_BYTES = 16 };

typedef struct {
    const weft_arg *arg;
    weft_array weights; /* all of them, packed on the host */
    int taps;           /* those that are not zero */
    uint64_t pattern[ND_MAX_WEIGHTS / 64];
} nd_stencil;

typedef struct {
    weft_arg *arg;
    const char *name;
    weft_array view; /* staged; absent for an output still to be allocated */
    weft_dtype dtype;
    int low[WEFT_MAX_RANK], high[WEFT_MAX_RANK]; /* halos */
    /* The layout that is compiled in. */
    bool by_value, packed;
    int unit_axis; /* one with stride 1, or ND_NONE */
} nd_operand;

typedef struct nd_binding {
    const nd_kernel *kernel;
    int64_t sizes[ND_MAX_AXES];
    weft_dtype types[WEFT_MAX_TEXT_ARGS];
    nd_operand operands[WEFT_MAX_TEXT_ARGS];
    nd_stencil stencils[ND_MAX_STENCILS];
    bool wide; /* offsets need 64 bits */
    bool checking;
} nd_binding;

/* Matches the arguments by name, checks them, and works out every type and size. It changes no
 * array, but may download a stencil. */
weft_status wf_nd_bind(weft_context *ctx, const nd_kernel *kernel, int count, weft_arg *args,
                       nd_binding *b);

/* The shape that an array has or must have. */
weft_shape wf_nd_shape(const nd_binding *b, int array);

static inline bool wf_nd_is_tap(const nd_stencil *s, int64_t weight)
{
    return s->pattern[weight / 64] >> weight % 64 & 1;
}

/* A point keeps such an output in a variable, and gives it a constant first value itself. */
static inline bool wf_nd_is_own(const nd_array *a)
{
    return a->output && !a->shared;
}

/* The code that lib/nd/problem.h describes. It lasts until the public call ends. */
weft_status wf_nd_code(weft_context *ctx, const nd_binding *b, const weft_map_options *options,
                       const wf_code **code);

/* Declares wf_parameters, and fills one in ND_PARAMETER_BYTES at most. */
void wf_nd_declare_parameters(wf_code *code, const nd_binding *b);
weft_status wf_nd_fill_parameters(const nd_binding *b, int64_t *words, int64_t *bytes);

/* wf_report of lib/nd/access.inc, which the checking mode fills. */
typedef struct {
    int64_t claims, site, array, axis, index, unused, sink[2];
} nd_report;

#endif
