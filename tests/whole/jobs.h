/* Small jobs that between them use every family and launch every kernel. They check no values: they
 * are the work that the tests of faults, races, threads and memory watch being done. */
#ifndef WEFT_TESTS_JOBS_H
#define WEFT_TESTS_JOBS_H

#include <stdbool.h>
#include <weft.h>

typedef struct workshop workshop;

typedef struct {
    const char *name;
    void (*run)(workshop *w);
    const char *providers; /* to prefer; or NULL */
    bool is_foreign;       /* it is another library's work, or has groups wait for each other */
    bool waits;            /* so it cannot be recorded */
} job;

extern const job jobs[];
extern const int job_count;

/* NULL if there is none. */
const job *job_named(const char *name);

typedef struct {
    const char *path; /* a file that a job may write */
    /* Unless NULL, supplies the arrays, and keeps them. It may widen a float dtype. */
    weft_array (*supply)(weft_dtype dtype, weft_shape shape);
    void (*inspect)(weft_array a); /* unless NULL, gets each of the job's own arrays at its end */
    bool records;                  /* the job as a program, and runs that twice from step 0 */
    /* Gets a hash of the job's own arrays, the same on each run under WEFT_REPEATABLE. */
    uint64_t digest;
    char served[4096]; /* collects the providers, with a space on either side of each */
} job_site;

/* Runs a job up to its first failure, and frees its arrays. */
weft_status run_job(weft_context *ctx, const job *j, job_site *site);

#endif
