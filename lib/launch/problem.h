#ifndef WF_LAUNCH_PROBLEM_H
#define WF_LAUNCH_PROBLEM_H

#include "lib/core/fault.h"
#include "lib/launch/program.h"

/* One argument for each of the program's parameters. A pointer's is a packed device array, or
 * absent for NULL. Any other is a constant or a packed host array with the very bytes to pass. */
typedef struct {
    const wf_program *program;
    int64_t grid[3], block[3], shared_bytes;
    bool only_builds;       /* there are no arguments, and nothing runs */
    wf_fault_report report; /* if the program uses assertions */
    int count;
    weft_array arguments[WEFT_MAX_SOURCE_ARGS];
} launch_problem;

#endif
