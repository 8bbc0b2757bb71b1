/* The mailbox in which the groups of one launch post values for each other. */
#include <stdlib.h>

#include "cl/kernel.h"

enum { FEWEST_WORDS = 1 << 15, LAUNCH_LIMIT = INT32_MAX / MAILBOX_TOPICS };

typedef struct {
    weft_array words;
    int32_t launches; /* since it was cleared */
} mailbox;

static void destroy_mailbox(weft_context *ctx, void *object)
{
    wf_release(ctx, &((mailbox *)object)->words);
    free(object);
}

/* A program's launch has the same stamp at every step, so its mailbox is cleared each time. */
static weft_status pass_own(wf_launch *launch, int64_t words)
{
    weft_array own;
    TRY(wf_scratch(launch->ctx, WEFT_U64, WEFT_SHAPE(words), &own));
    TRY(wf_clear(launch->ctx, own));
    wf_pass_array(launch, &own);
    wf_pass_int(launch, MAILBOX_TOPICS);
    return WEFT_OK;
}

weft_status wf_pass_mailbox(wf_launch *launch, int64_t slots)
{
    weft_context *ctx = launch->ctx;
    if (wf_mode_of(ctx) == WF_CAPTURES)
        return pass_own(launch, MAILBOX_COUNTER_WORDS + slots);
    int64_t words = wf_power_of_two(wf_max(MAILBOX_COUNTER_WORDS + slots, FEWEST_WORDS));
    mailbox *b = wf_cache_find(&ctx->plans, destroy_mailbox, &words, sizeof words);
    if (!b) {
        b = calloc(1, sizeof *b);
        if (!b)
            return wf_no_host_memory();
        TRY(wf_cache_store(ctx, &ctx->plans, destroy_mailbox, &words, sizeof words, b, 8 * words));
    }
    if (!wf_present(&b->words))
        TRY(wf_allocate(ctx, WEFT_U64, WEFT_SHAPE(words), &b->words));
    if (b->launches == 0)
        TRY(wf_clear(ctx, b->words));
    wf_pass_array(launch, &b->words);
    wf_pass_int(launch, MAILBOX_TOPICS * ++b->launches);
    b->launches %= LAUNCH_LIMIT;
    return WEFT_OK;
}
