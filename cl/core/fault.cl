/* Reporting a fault in the data, unless the record is taken. */
#include "lib/core/fault_shared.h"

/* A fault about one number. */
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

/* A fault in an element of one of the launch's matrices. The first of them all remains. */
DEVICE void report_element(global ulong *record, const wf_fault_record *claim, long matrix,
                           uint element)
{
    global wf_fault_record *r = (global wf_fault_record *)record;
    uint holder = atomic_cmpxchg(&r->launch, 0u, claim->launch);
    if (holder == 0) {
        r->fault = claim->fault;
        r->length = claim->length;
        r->call = claim->call;
        r->batch = claim->batch;
    }
    long number = claim->first + matrix * claim->step;
    if (holder == 0 || holder == claim->launch)
        atomic_max(&r->place, ~(uint)min(number * claim->length + element, 0xffffffffL));
}
