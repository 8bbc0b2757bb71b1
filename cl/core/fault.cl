/* wf_fault_record of lib/core/fault.h. */
typedef struct {
    uint launch, place, fault, length;
    long first, step;
    ulong call;
    long batch;
} fault_record;
