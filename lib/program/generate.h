/* From kernels to the code and the problem of one launch. */
#ifndef WF_PROGRAM_GENERATE_H
#define WF_PROGRAM_GENERATE_H

#include "lib/program/graph.h"

typedef struct {
    kernel *kernel;
    value_list live;
} section;

/* Adds a note: a fused_problem, or for an ordered kernel a fold_problem. Only maps come several at
 * a time. */
wf_note *wf_generate_kernel(graph *g, int count, const section *sections);

#endif
