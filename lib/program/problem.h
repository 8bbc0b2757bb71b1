/* The kernels that fusion writes.
 *
 * The code is portable C, as a map's is. It has the struct wf_operands, with a pointer aK for each
 * X(K, qualifier) of WF_BUFFERS and the struct wf_constants as `c`. A *section* S is a loop over
 * WF_ROWS_S rows of WF_LENGTH_S places.
 *
 *   A map has sections that do not depend on each other. wf_compute(o, S, row, at, inside,
 * &results) does all the loads of one place, and wf_store(o, S, &results) its stores. `inside` may
 * be set where `at` is from WF_INSIDE_FROM_S up to WF_INSIDE_TO_S, and then no index needs a test.
 *
 *   A reduction has section 0 alone, and a wf_total of the members X(K, type) of WF_TOTALS.
 *   wf_start(o, &total) gives the identity, wf_term(o, row, at, &total) one place's term,
 *   wf_join(o, &left, &right) adds the right to the left, and wf_finish(o, row, &total) stores. The
 *   terms may be joined in any order. */
#ifndef WF_PROGRAM_PROBLEM_H
#define WF_PROGRAM_PROBLEM_H

#include "lib/core/code.h"
#include "lib/core/operation.h"

enum {
    WF_FUSED_BUFFERS = 56,
    WF_FUSED_ARGUMENT_BYTES = 960, /* within the 1024 that OpenCL promises */
    WF_FUSED_SECTIONS = 16,
    WF_FUSED_TOTAL_BYTES = 112 /* so that 256 fit 32 KiB of local memory */
};

typedef struct {
    int64_t rows, length;
    int64_t cost; /* of a place, roughly, in additions */
    int stores;   /* of a place */
} fused_section;

typedef struct {
    const wf_code *code;
    int buffer_count, section_count;
    weft_array *buffers; /* of which only the memory counts */
    uint64_t written;    /* a bit for each */
    const void *constants;
    int64_t constant_bytes;
    fused_section sections[WF_FUSED_SECTIONS];
    int64_t total_bytes; /* at least sizeof(wf_total); 0 for a map */
    bool along;          /* a reduction's loads run along its rows, and not across them */
    weft_array traffic;
} fused_problem;

wf_keeper wf_keep_fused;

#endif
