/* The record of a fault in the data, as kernels write it. lib/core/fault.h has its life. */
#ifndef WF_CORE_FAULT_SHARED_H
#define WF_CORE_FAULT_SHARED_H

#include "lib/shared.h"

typedef enum {
    WF_ZERO_PIVOT,
    WF_NOT_POSITIVE,
    WF_NOT_FINITE, /* in element 0, of the matrix; in element 1, as its iteration failed */
    WF_DEPENDENT,
    WF_BAD_PIVOT,
    WF_BAD_INDEX,
    WF_BAD_EDGE,
    WF_FAILED_ASSERTION
} wf_fault;

typedef struct {
    uint32_t launch; /* 0 while there is no fault; shared by the launches of one batch */
    /* The complement of number * length + element, so that a maximum finds the first. */
    uint32_t place;
    uint32_t fault, length;
    /* The number of a launch's matrix in the call's batch is first + matrix * step. Of
     * WF_BAD_INDEX, `first` is the index and `batch` the length of the axis; of
     * WF_BAD_EDGE, `first` is the edge's number; of WF_FAILED_ASSERTION, its line. */
    int64_t first, step;
    uint64_t call; /* the address of its name */
    int64_t batch; /* the size of the call's batch */
} wf_fault_record;

#endif
