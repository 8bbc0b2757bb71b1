/* What the CPU's rows hand to compiled text, which includes this file too. */
#ifndef WF_CPU_MAP_JOB_H
#define WF_CPU_MAP_JOB_H

#include <stdbool.h>
#include <stdint.h>

enum { WF_JOB_OPERANDS = 32 };

typedef struct {
    void *data;     /* an array's first element, or a constant's value */
    int64_t origin; /* a counter's first value */
    const int64_t *strides;
} wf_job_operand;

/* The fields are those of fold_problem and fold_pass. A map is one row. */
typedef struct {
    wf_job_operand operands[WF_JOB_OPERANDS];
    const int64_t *shape;
    int rank, kept;
    int64_t rows, length, piece_length, pieces;
    bool along, exclusive;
    void *states, *totals, *carries;
    int64_t *runs, *merged; /* of a sort's pass, whose runs are pieces */
} wf_map_job;

#endif
