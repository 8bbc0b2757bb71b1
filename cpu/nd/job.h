/* What the CPU's row hands to a compiled nd kernel, which includes this file too. */
#ifndef WF_CPU_ND_JOB_H
#define WF_CPU_ND_JOB_H

#include <stdint.h>

/* A task is one piece of the inner axis, at one point of the other parallel axes. */
typedef struct {
    void *const *pointers;
    const void *parameters;
    int64_t pieces, piece_length;
    int outer_count;
    const int *outer_axes; /* the fastest first */
} wf_nd_job;

#endif
