#include "cpu/program/job.h"

#define TAKE_BUFFER(k, qualifier) o.a##k = job->buffers[k];

static inline wf_operands operands_of(const wf_fused_job *job)
{
    wf_operands o;
    WF_BUFFERS(TAKE_BUFFER)
    __builtin_memcpy(&o.c, job->constants, sizeof o.c);
    return o;
}
