/* Faults in the data, which a kernel finds after its call has returned. The context has one record
 * of them on the device for each caller. The first launch to find a fault claims it, and the next
 * call that waits reports and clears it. */
#ifndef WF_CORE_FAULT_H
#define WF_CORE_FAULT_H

#include "lib/core/view.h"

/* cl/linalg/inspect.cl repeats the numbers, and cl/core/fault.cl the record. */
typedef enum {
    WF_ZERO_PIVOT,
    WF_NOT_POSITIVE,
    WF_NOT_FINITE,
    WF_DEPENDENT,
    WF_BAD_PIVOT,
    WF_BAD_INDEX,
    WF_BAD_EDGE
} wf_fault;

typedef struct {
    uint32_t launch; /* 0 while there is no fault; shared by the launches of one batch */
    /* The complement of number * length + element, so that a maximum finds the first. */
    uint32_t place;
    uint32_t fault, length;
    /* The number of a launch's matrix in the call's batch is first + matrix * step. Of
     * WF_BAD_INDEX, `first` is the index and `batch` the length of the axis; of
     * WF_BAD_EDGE, `first` is the edge's number. */
    int64_t first, step;
    uint64_t call; /* the address of its name */
    int64_t batch; /* the size of the call's batch */
} wf_fault_record;

/* What a launch writes to `record`, with its own place, if it is the first. */
typedef struct {
    weft_array record;
    wf_fault_record claim;
} wf_fault_report;

/* Sets the record, and the claim's launch and call. */
weft_status wf_expect_fault(weft_context *ctx, wf_fault_report *report);

/* Waits, and fails if there has been a fault since the last report. */
weft_status wf_report_fault(weft_context *ctx);

/* Makes the context's record that of `caller`. */
weft_status wf_switch_caller(weft_context *ctx, uint64_t caller);

/* Frees what is kept for other callers, as the context closes. */
void wf_faults_close(weft_context *ctx);

#endif
