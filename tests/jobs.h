/* Small jobs that between them use every family and launch every kernel. They check no values: they
 * are the work that the tests of faults, races, threads and memory watch being done. */
#ifndef WEFT_TESTS_JOBS_H
#define WEFT_TESTS_JOBS_H

#include <weft.h>

typedef struct workshop workshop;

typedef struct {
    const char *name;
    void (*run)(workshop *w);
    const char *providers; /* to prefer; or NULL */
} job;

extern const job jobs[];
extern const int job_count;

/* Runs a job up to its first failure, and frees its arrays. `size` is 0 or more, and changes every
 * shape. *digest gets a hash of all the arrays' bytes, the same on each run under WEFT_REPEATABLE.
 * `path` is a file that it may write. */
weft_status run_job(weft_context *ctx, const job *j, int size, const char *path, uint64_t *digest);

#endif
