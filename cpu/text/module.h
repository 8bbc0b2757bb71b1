/* Users' texts on the host: the system's C compiler makes a shared object of each. */
#ifndef WF_CPU_TEXT_MODULE_H
#define WF_CPU_TEXT_MODULE_H

#include "lib/backend.h"

#define WF_MODULE_DEFINES 6

/* The text is cpu/text/dialect.inc, the code, the defines, and the embedded file `path`. The path
 * and the names are string literals; the first NULL name ends the defines. */
typedef struct {
    const wf_code *code;
    const char *path;
    struct {
        const char *name;
        int64_t value;
    } defines[WF_MODULE_DEFINES];
} wf_module_variant;

/* What the file defines as wf_tasks: it does tasks [first, end) of a job. */
typedef void wf_tasks_function(const void *job, int64_t first, int64_t end);

/* Finds the function in memory or on disk, or compiles it. It lasts until the public call ends. */
weft_status wf_find_module(weft_context *ctx, const wf_module_variant *variant,
                           wf_tasks_function **function);

/* Shares tasks [0, count) among the threads that `work` is worth. While a program is being made,
 * its rows only compile, and this does nothing. */
void wf_run_tasks(weft_context *ctx, wf_tasks_function *function, const void *job, int64_t count,
                  int64_t work);

#endif
