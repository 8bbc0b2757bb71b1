/* wf_fault_record of lib/core/fault.h. */
typedef struct {
    uint launch, place, fault, length;
    long first, step;
    ulong call;
    long batch;
} fault_record;

/* Reports a fault about one number, unless the record is taken. */
DEVICE void report_number(global ulong *record, const fault_record *claim, long number)
{
    global fault_record *r = (global fault_record *)record;
    if (atomic_cmpxchg(&r->launch, 0u, claim->launch) == 0) {
        r->fault = claim->fault;
        r->call = claim->call;
        r->batch = claim->batch;
        r->first = number;
    }
}
