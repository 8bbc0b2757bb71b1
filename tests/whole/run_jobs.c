/* Runs jobs of tests/whole/jobs.h, for Oclgrind or a driver that fails: those that are named, or
 * else all but the foreign and those named after --but. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "tests/whole/jobs.h"

int main(int argc, char **argv)
{
    weft_context *ctx = NULL;
    if (argc < 2 || weft_open(NULL, &ctx) != WEFT_OK) {
        printf("%s\n", argc < 2 ? "usage: run_jobs FILE [--but] [JOB]..." : weft_last_error());
        return 1;
    }
    int passed = 0;
    int failed = 0;
    bool takes_the_rest = argc == 2 || strcmp(argv[2], "--but") == 0;
    for (const job *j = jobs; j < jobs + job_count; j++) {
        bool named = false;
        for (int i = 2; i < argc; i++)
            named |= strcmp(argv[i], j->name) == 0;
        bool wanted = takes_the_rest ? !named && !j->is_foreign : named;
        weft_status status = wanted ? run_job(ctx, j, &(job_site){.path = argv[1]}) : WEFT_OK;
        if (status != WEFT_OK)
            printf("FAIL  %s: %s\n", j->name, weft_last_error());
        weft_trim(ctx); /* Oclgrind's every launch takes time in proportion to all buffers */
        passed += wanted && status == WEFT_OK;
        failed += status != WEFT_OK;
    }
    weft_close(ctx);
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0 || passed == 0;
}
