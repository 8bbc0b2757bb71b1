/* weft check */
#include <stdio.h>
#include <stdlib.h>

#include "tools/check/families.h"
#include "tools/cli/commands.h"

int run_check(const command_line *line)
{
    trial t = {.family = line->family,
               .required = line->provider,
               .quiet = line->quiet,
               .part = line->part,
               .parts = line->parts};
    t.ctx = open_device(line, &t.device);
    if (!t.ctx)
        return EXIT_FAILURE;
    for (int i = 0; i < line->word_count || i == 0; i++) {
        t.filter = line->word_count > 0 ? line->words[i] : NULL;
        int seen = t.seen;
        check_families(&t);
        if (t.filter && t.seen == seen) {
            printf("FAIL  no case matches \"%s\"\n", t.filter);
            t.failed++;
        }
    }
    weft_close(t.ctx);

    if (t.passed + t.failed + t.skipped == 0) {
        printf("FAIL  no case matches\n");
        t.failed++;
    } else if (t.required && t.from_required == 0) {
        printf("FAIL  %s served no case\n", t.required);
        t.failed++;
    }
    if (t.skipped > 0)
        printf("%d skipped\n", t.skipped);
    printf("%d passed, %d failed\n", t.passed, t.failed);
    return t.failed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
