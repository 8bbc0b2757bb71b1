/* What the CPU's row hands to a fused kernel's compiled text, which includes this file too. */
#ifndef WF_CPU_PROGRAM_JOB_H
#define WF_CPU_PROGRAM_JOB_H

#include <stdbool.h>

/* A reduction works on so many rows, or places of one row, side by side. */
enum { WF_FUSED_LANES = 64 };

typedef struct {
    void *const *buffers;
    const void *constants;
    void *partials; /* of a reduction: a total for each piece of each row */
    bool joins;     /* a task is a row, whose pieces' totals are joined */
} wf_fused_job;

#endif
