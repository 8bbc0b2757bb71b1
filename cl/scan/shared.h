/* What reduce.cl shares with its launcher. */
#ifndef WF_CL_SCAN_SHARED_H
#define WF_CL_SCAN_SHARED_H

#include "cl/core/shared.h"

/* A group's work-items count in three digits. The lowest picks one of `side` neighbouring outputs,
 * the next one of the `members` that share each, and the highest one of `stacks` such sets. */
typedef struct {
    int64_t outputs, length, chunk_steps;
    int64_t in_offset, out_offset;
    wf_divisor side, members, groups_across;
    int32_t stacks;
} reduce_plan;

#endif
