/* Every job that need not wait gives the same values as a program, and again on a second run. */
#include <complex.h>
#include <string.h>

#include "tests/harness.h"
#include "tests/whole/jobs.h"

enum { MOST_ARRAYS = 64 };

static double complex *plain[MOST_ARRAYS];
static int seen;

static double complex *values_of(weft_array a)
{
    double complex *values = case_memory(t, (size_t)weft_size(a) * sizeof *values + 1);
    OK(weft_copy(ctx, a, weft_host(values, WEFT_C128, weft_shape_of(a))));
    return values;
}

static void remember(weft_array a)
{
    plain[seen++] = values_of(a);
}

/* Fusion may round otherwise, and the jobs solve systems in single precision. */
static void compare(weft_array a)
{
    const double complex *values = values_of(a), *expected = plain[seen++];
    for (int64_t i = 0; i < weft_size(a); i++)
        ck_assert_msg(!(cabs(values[i] - expected[i]) > 1e-3 * (1 + cabs(expected[i]))),
                      "array %d differs at %d", seen - 1, (int)i);
}

TEST_EACH(a_job_as_a_program, job_count)
{
    const job *j = &jobs[_i];
    if (strcmp(j->name, "program") == 0)
        return;
    job_site site = {temporary_path("job"), .inspect = remember};
    seen = 0;
    OK(run_job(ctx, j, &site));
    if (seen == 0) /* it is for the host alone */
        return;
    site = (job_site){temporary_path("job"), .inspect = compare, .records = true};
    seen = 0;
    weft_status status = run_job(ctx, j, &site);
    bool is_refused =
        status == WEFT_ERROR_ARGUMENT && strstr(weft_last_error(), "cannot be recorded");
    ck_assert_msg(j->waits ? is_refused : status == WEFT_OK, "%s: %s", j->name,
                  status ? weft_last_error() : "it was recorded");
    prefer(NULL);
}
