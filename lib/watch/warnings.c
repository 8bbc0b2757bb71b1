#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/watch/watch.h"

enum { MAX_SUBJECTS = 512, MANY_COMPILATIONS = 16 };

typedef struct {
    uint64_t key;
    int64_t times;
    uint64_t last_call;
} tally;

struct wf_warnings {
    int count;
    tally tallies[MAX_SUBJECTS];
};

/* NULL where there is no room, which silences the warning. */
static tally *tally_of(weft_context *ctx, uint64_t kind, const char *subject)
{
    if (!ctx->warnings)
        ctx->warnings = calloc(1, sizeof *ctx->warnings);
    struct wf_warnings *w = ctx->warnings;
    uint64_t key = wf_hash(kind, subject, strlen(subject));
    for (int i = 0; w && i < w->count; i++)
        if (w->tallies[i].key == key)
            return &w->tallies[i];
    if (!w || w->count == MAX_SUBJECTS)
        return NULL;
    w->tallies[w->count].key = key;
    return &w->tallies[w->count++];
}

void wf_warn(weft_context *ctx, wf_cause cause, const char *subject, const char *format, ...)
{
    tally *given = tally_of(ctx, cause, subject);
    if (!given || given->times++ > 0)
        return;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "weft: warning: %s: %s\n", wf_call_name(), text);
}

/* One call may well need many kernels, so it is the calls that are counted. */
void wf_note_compilation(weft_context *ctx)
{
    tally *compiling = tally_of(ctx, UINT64_MAX, wf_call_name());
    if (!compiling || compiling->last_call == (uint64_t)ctx->counters.calls)
        return;
    compiling->last_call = (uint64_t)ctx->counters.calls;
    if (++compiling->times == MANY_COMPILATIONS)
        wf_warn(ctx, WF_RECOMPILING, wf_call_name(),
                "%d calls have each needed a new kernel. Pass changing values as arguments, not in "
                "the text, and mark changing axes as variable",
                MANY_COMPILATIONS);
}
