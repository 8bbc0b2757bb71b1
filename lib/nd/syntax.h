/* An nd kernel as its source states it. Parsing depends on the text alone. */
#ifndef WF_ND_SYNTAX_H
#define WF_ND_SYNTAX_H

#include <weft/stencil.h>

#include "lib/nd/problem.h"
#include "lib/text/text.h"

enum { ND_MAX_AXES = 32, ND_MAX_STENCILS = 4, ND_NONE = -1 };

typedef struct {
    const wf_token *name; /* a number for an axis that has only a size */
    int64_t size;         /* as written, or ND_NONE */
    nd_order order;
    bool of_kernel, variable;
} nd_axis;

/* One axis of an array. */
typedef struct {
    int axis;
    int rule; /* a weft_boundary, or ND_NONE */
    /* Where padded: the halo at each end, or ND_NONE for that of `stencils`, a mask. */
    int halo;
    unsigned stencils;
} nd_extent;

typedef struct {
    const wf_token *name;
    int type; /* a type parameter, or ND_NONE for `dtype` */
    weft_dtype dtype;
    int rank;
    nd_extent extents[WEFT_MAX_RANK];
    bool output;
    const wf_token *copied; /* the input that an output starts as, or NULL */
    weft_array fill;        /* absent, or an output's first value, or an input's value outside */
    unsigned stencils;      /* a mask of those that loop over it */
    bool shared;            /* a point may reach elements that are not its alone */
} nd_array;

/* The body is rewritten to use these, which the generated code defines for array K, axis A and
 * stencil S:
 *
 *   wf_near_K(site, indices...)  an element whose indices lie close to the kernel's
 *   wf_far_K(site, indices...)   any other; a site is an offset into the source
 *   wf_shape_K[axis], wf_count_K, wf_size_A
 *   wf_taps_S, wf_offsets_S[tap][axis, from the last], wf_p->weights_S[tap] */
typedef struct {
    char *source;
    wf_tokens tokens;
    uint64_t key[2];
    int axis_count, rank, array_count, type_count, stencil_count;
    nd_axis axes[ND_MAX_AXES];
    int kernel_axes[WEFT_MAX_RANK];
    nd_array arrays[WEFT_MAX_TEXT_ARGS]; /* the outputs come first */
    const wf_token *types[WEFT_MAX_TEXT_ARGS];
    const wf_token *stencils[ND_MAX_STENCILS];
    wf_code body;
    int body_line, body_tokens;
    bool uses_atomics;
} nd_kernel;

/* Fills a zeroed kernel, which wf_nd_forget clears whether or not this succeeds. */
weft_status wf_nd_parse(const char *source, nd_kernel *kernel);
void wf_nd_forget(nd_kernel *kernel);

/* ---- For the parser's parts */

/* `open` is the body's opening brace. */
weft_status wf_nd_read_body(nd_kernel *kernel, const wf_token *open);

/* The number of what has this name, or ND_NONE. */
int wf_nd_axis(const nd_kernel *kernel, const wf_token *name);
int wf_nd_array(const nd_kernel *kernel, const wf_token *name);
int wf_nd_type(const nd_kernel *kernel, const wf_token *name);

/* The same for a stencil, which is added if it is new. */
weft_status wf_nd_stencil(nd_kernel *kernel, const wf_token *name, int *stencil);

/* Refuses a name that is reserved or taken. */
weft_status wf_nd_check_new_name(const nd_kernel *kernel, const wf_token *name);

/* The value of a plain decimal number of up to 18 digits, or ND_NONE. */
int64_t wf_nd_whole_number(const wf_token *token);

#endif
