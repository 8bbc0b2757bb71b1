/* Reports a fault about one number, unless the record is taken. */
#include "lib/core/fault_shared.h"

DEVICE void report_number(global ulong *record, const wf_fault_record *claim, long number)
{
    global wf_fault_record *r = (global wf_fault_record *)record;
    if (atomic_cmpxchg(&r->launch, 0u, claim->launch) == 0) {
        r->fault = claim->fault;
        r->call = claim->call;
        r->batch = claim->batch;
        r->first = number;
    }
}
