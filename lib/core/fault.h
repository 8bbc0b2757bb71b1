/* Faults in the data, which a kernel finds after its call has returned. The context has one record
 * of them on the device for each caller. The first launch to find a fault claims it, and the next
 * call that waits reports and clears it. */
#ifndef WF_CORE_FAULT_H
#define WF_CORE_FAULT_H

#include "lib/core/fault_shared.h"
#include "lib/core/view.h"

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
