#include "lib/core/repeat.h"

#include <stdlib.h>
#include <string.h>

#include "lib/core/buffer.h"
#include "lib/core/dispatch.h"
#include "lib/core/invalid.h"
#include "lib/core/operand.h"

enum { RECENT = 32, KEY_WORDS = 512, MOST_VALUE_BYTES = 8 << 10 };

/* A launch, and what the call that made it was given. */
typedef struct {
    const wf_row *provider;
    wf_relaunch *launch;
    void *description;
    size_t key_bytes, value_bytes;
    char given[]; /* the key, and then the values */
} record;

struct wf_repeats {
    uint64_t hashes[RECENT]; /* of the latest calls that differ */
    record *records[RECENT];
    bool hopeless[RECENT]; /* it took more than a launch */
    int oldest;

    /* Of the outermost call under way. */
    uint64_t key[KEY_WORDS];
    size_t key_bytes, value_bytes;
    int slot;
    record *draft;
    wf_counters before;
    uint64_t plan_uses;
};

weft_status wf_repeats_open(weft_context *ctx)
{
    ctx->repeats = calloc(1, sizeof *ctx->repeats);
    return ctx->repeats ? WEFT_OK : wf_no_host_memory();
}

static void destroy(record **r)
{
    if (*r)
        free((*r)->description);
    free(*r);
    *r = NULL;
}

static void vacate(struct wf_repeats *repeats, int slot)
{
    destroy(&repeats->records[slot]);
    repeats->hopeless[slot] = false;
}

void wf_forget_repeats(weft_context *ctx)
{
    for (int slot = 0; ctx->repeats && slot < RECENT; slot++)
        vacate(ctx->repeats, slot);
}

void wf_repeats_close(weft_context *ctx)
{
    wf_forget_repeats(ctx);
    free(ctx->repeats);
}

/* ---- Recognising a call */

/* Gives the end of the array's words, or NULL if it has none of the `places`. */
static uint64_t *spell_array(uint64_t *word, const weft_array *a, unsigned places)
{
    if (!a) {
        *word++ = 0;
        return word;
    }
    if (!wf_has(a, places) || a->rank < 0 || a->rank > WEFT_MAX_RANK)
        return NULL;
    *word++ = (uint64_t)(uint32_t)a->dtype << 32 | (uint64_t)(a->rank + 1);
    memcpy(word, a->opaque, sizeof a->opaque);
    word += WF_COUNT(a->opaque);
    for (int axis = 0; axis < a->rank; axis++) {
        *word++ = (uint64_t)a->shape[axis];
        *word++ = (uint64_t)a->strides[axis];
    }
    return word;
}

/* False for host values that are too many or too scattered to compare. */
static bool measure_values(const weft_array *values, size_t *bytes)
{
    *bytes = 0;
    if (!values || !wf_has(values, WF_ON_HOST))
        return true;
    weft_array seen = *values;
    if (wf_has(values, WF_PINNED) || !wf_sound(&seen) || !wf_is_packed(values))
        return false;
    *bytes = (size_t)(wf_size(values) * weft_dtype_size(values->dtype));
    return *bytes <= MOST_VALUE_BYTES;
}

static bool make_key(struct wf_repeats *repeats, const char *call, const wf_signature *s)
{
    enum { ARRAY_WORDS = sizeof(weft_array) / sizeof(uint64_t) };
    size_t option_words = s->options ? s->options_bytes / sizeof(uint64_t) : 0;
    if (3 + option_words + (size_t)(s->count + 1) * ARRAY_WORDS > KEY_WORDS)
        return false;
    uint64_t *word = repeats->key;
    *word++ = (uintptr_t)call;
    *word++ = (uint64_t)s->axis;
    *word++ = option_words;
    if (s->options)
        memcpy(word, s->options, s->options_bytes);
    word = spell_array(word + option_words, s->values, WF_IN_BUFFER | WF_ON_HOST);
    for (int i = 0; word && i < s->count; i++)
        word = spell_array(word, s->arrays[i], WF_IN_BUFFER | WF_CONSTANT);
    repeats->key_bytes = word ? (size_t)(word - repeats->key) * sizeof *word : 0;
    return word && measure_values(s->values, &repeats->value_bytes);
}

/* Options that were never zeroed may point anywhere. The body refuses them. */
static bool is_readable(const wf_signature *s)
{
    if (!s->options)
        return true;
    const char *reserved = (const char *)s->options + s->options_bytes - s->reserved_bytes;
    return wf_is_zero(reserved, s->reserved_bytes);
}

/* Of the few words by which a loop's calls differ, as most calls are never repeated. */
static uint64_t rough_hash(const char *call, const wf_signature *s)
{
    uint64_t hash =
        (uintptr_t)call + (uint64_t)s->axis + (s->values ? s->values->opaque[WF_MEMORY] : 0);
    for (int i = 0; i < s->count; i++) {
        const weft_array *a = s->arrays[i];
        if (a)
            hash = (hash + a->opaque[WF_MEMORY]) * UINT64_C(0x9e3779b97f4a7c15) +
                   a->opaque[WF_OFFSET] + (a->rank > 0 ? (uint64_t)a->shape[0] << 32 : 0);
    }
    return hash;
}

/* Sets repeats->slot, and says whether it held that hash already. */
static bool find_slot(struct wf_repeats *repeats, uint64_t hash)
{
    for (int slot = 0; slot < RECENT; slot++)
        if (repeats->hashes[slot] == hash) {
            repeats->slot = slot;
            return true;
        }
    repeats->slot = repeats->oldest;
    repeats->oldest = (repeats->oldest + 1) % RECENT;
    repeats->hashes[repeats->slot] = hash;
    vacate(repeats, repeats->slot);
    return false;
}

static bool lives(weft_context *ctx, const weft_array *a)
{
    return !a || !wf_has(a, WF_IN_BUFFER) || wf_check_buffer(ctx, "", a) == WEFT_OK;
}

static bool still_holds(weft_context *ctx, const record *r, const wf_signature *s)
{
    const struct wf_repeats *repeats = ctx->repeats;
    if (r->key_bytes != repeats->key_bytes || memcmp(r->given, repeats->key, r->key_bytes) != 0)
        return false;
    if (r->value_bytes && memcmp(r->given + r->key_bytes, wf_data(s->values), r->value_bytes) != 0)
        return false;
    for (int i = 0; i < s->count; i++)
        if (!lives(ctx, s->arrays[i]))
            return false;
    return lives(ctx, s->values);
}

/* Without the memory for it, the call is merely not kept. */
static void begin_draft(weft_context *ctx, const wf_signature *s)
{
    struct wf_repeats *repeats = ctx->repeats;
    record *r = malloc(sizeof *r + repeats->key_bytes + repeats->value_bytes);
    if (!r)
        return;
    *r = (record){.key_bytes = repeats->key_bytes, .value_bytes = repeats->value_bytes};
    memcpy(r->given, repeats->key, r->key_bytes);
    if (r->value_bytes)
        memcpy(r->given + r->key_bytes, wf_data(s->values), r->value_bytes);
    repeats->draft = r;
    repeats->before = ctx->counters;
    repeats->plan_uses = ctx->plans.memory_uses;
}

bool wf_is_repeat(weft_context *ctx, const char *call, const wf_signature *signature)
{
    struct wf_repeats *repeats = ctx->repeats;
    bool watched = ctx->settings.trace || ctx->settings.profile || ctx->settings.warnings;
    if (wf_on_cpu(ctx) || watched || !wf_is_outermost(ctx) || !is_readable(signature) ||
        !find_slot(repeats, rough_hash(call, signature)) || repeats->hopeless[repeats->slot] ||
        !make_key(repeats, call, signature))
        return false;
    const record *r = repeats->records[repeats->slot];
    if (r && still_holds(ctx, r, signature))
        return true;
    if (r)
        vacate(repeats, repeats->slot);
    else
        begin_draft(ctx, signature);
    return false;
}

weft_status wf_repeat(weft_context *ctx)
{
    const record *r = ctx->repeats->records[ctx->repeats->slot];
    wf_note_provider(ctx, r->provider);
    return r->launch(r->description);
}

/* ---- Keeping a launch */

void *wf_keep_launch(weft_context *ctx, wf_relaunch *launch, size_t bytes)
{
    record *r = ctx->repeats->draft;
    if (!r || r->launch)
        return NULL;
    r->launch = launch;
    r->description = malloc(bytes);
    return r->description;
}

/* Whether the call did nothing but one launch, which used no scratch and no plan's memory. */
static bool was_one_launch(weft_context *ctx)
{
    const wf_counters *before = &ctx->repeats->before, *now = &ctx->counters;
    return now->launches == before->launches + 1 && now->scratch_peak == 0 &&
           now->waits == before->waits && now->bytes_uploaded == before->bytes_uploaded &&
           now->bytes_downloaded == before->bytes_downloaded &&
           ctx->plans.memory_uses == ctx->repeats->plan_uses;
}

weft_status wf_note_outcome(weft_context *ctx, weft_status status)
{
    struct wf_repeats *repeats = ctx->repeats;
    record *r = repeats->draft;
    if (!r || !wf_is_outermost(ctx))
        return status;
    r->provider = wf_sole_provider(ctx);
    repeats->draft = NULL;
    if (status == WEFT_OK && r->description && r->provider && was_one_launch(ctx)) {
        repeats->records[repeats->slot] = r;
    } else {
        repeats->hopeless[repeats->slot] = true;
        destroy(&r);
    }
    return status;
}
