/* Runs the named jobs of tests/whole/jobs.h, or all but the foreign: for Oclgrind, or a driver that
 * fails.
 */
#include <stdio.h>
#include <string.h>

#include "tests/whole/jobs.h"

int main(int argc, char **argv)
{
    weft_context *ctx = NULL;
    if (argc < 2 || weft_open(NULL, &ctx) != WEFT_OK) {
        printf("%s\n", argc < 2 ? "usage: run_jobs FILE [JOB]..." : weft_last_error());
        return 1;
    }
    int passed = 0;
    int failed = 0;
    for (const job *j = jobs; j < jobs + job_count; j++) {
        int wanted = argc == 2 && !j->is_foreign;
        for (int i = 2; i < argc; i++)
            wanted |= strcmp(argv[i], j->name) == 0;
        weft_status status = wanted ? run_job(ctx, j, &(job_site){.path = argv[1]}) : WEFT_OK;
        if (status != WEFT_OK)
            printf("FAIL  %s: %s\n", j->name, weft_last_error());
        passed += wanted && status == WEFT_OK;
        failed += status != WEFT_OK;
    }
    weft_close(ctx);
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0 || passed == 0;
}
