#include "lib/core/buffer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lib/core/invalid.h"
#include "lib/core/pool.h"

typedef enum { VACANT, POOLED, PINNED, ADOPTED, DEFERRED, LOST } slot_use;

typedef struct {
    slot_use use;
    wf_block block;
    void *pinned_handle;
    int64_t bytes;
    uint64_t generation;
    int64_t next_vacant;
    void **indirect; /* where the views of an array that was deferred find its memory */
    int64_t holders;
    bool freed, outdated; /* but held */
} buffer_slot;

struct wf_buffers {
    buffer_slot *slots;
    int64_t count;
    int64_t first_vacant; /* the head of a list that ends at `count` */
    wf_pool pool;
};

weft_status wf_buffers_open(weft_context *ctx)
{
    ctx->buffers = calloc(1, sizeof *ctx->buffers);
    return ctx->buffers ? WEFT_OK : wf_no_host_memory();
}

void wf_buffers_trim(weft_context *ctx)
{
    wf_pool_shrink(ctx, &ctx->buffers->pool, 0);
    ctx->buffers->pool.peak = ctx->counters.bytes_in_use;
}

void wf_buffers_close(weft_context *ctx)
{
    if (!ctx->buffers)
        return;
    for (int64_t i = 0; i < ctx->buffers->count; i++)
        if (ctx->buffers->slots[i].use != VACANT)
            wf_release_slot(ctx, i);
    wf_buffers_trim(ctx);
    free(ctx->buffers->slots);
    free(ctx->buffers);
}

static weft_status ensure_vacancy(struct wf_buffers *buffers)
{
    if (buffers->first_vacant < buffers->count)
        return WEFT_OK;
    int64_t count = wf_max(2 * buffers->count, 64);
    buffer_slot *slots = realloc(buffers->slots, (size_t)count * sizeof *slots);
    if (!slots)
        return wf_no_host_memory();
    for (int64_t i = buffers->count; i < count; i++)
        slots[i] = (buffer_slot){.use = VACANT, .next_vacant = i + 1};
    buffers->slots = slots;
    buffers->count = count;
    return WEFT_OK;
}

/* Describes a new array, and makes sure that occupy cannot fail for it. */
static weft_status describe(weft_context *ctx, uint64_t kind, weft_dtype dtype,
                            const weft_shape *shape, weft_array *a, int64_t *bytes)
{
    *a = wf_unplaced(WF_BY_CALLER, kind, dtype, shape);
    TRY(wf_check_sound("the new array", a));
    if (kind == WF_IN_BUFFER && wf_needs_fp64(dtype) && !ctx->device.has_fp64)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "%s has no fp64, which %s needs", ctx->device.name,
                       weft_dtype_name(dtype));
    *bytes = wf_size(a) * weft_dtype_size(dtype);
    return ensure_vacancy(ctx->buffers);
}

static uint64_t handle_of(const buffer_slot *slot)
{
    return slot->indirect ? (uintptr_t)slot->indirect : (uintptr_t)slot->block.memory;
}

static void occupy(weft_context *ctx, buffer_slot contents, weft_array *a)
{
    int64_t index = ctx->buffers->first_vacant;
    buffer_slot *slot = &ctx->buffers->slots[index];
    ctx->buffers->first_vacant = slot->next_vacant;
    contents.generation = slot->generation + 1;
    *slot = contents;
    a->opaque[WF_OWNER] = ctx->id;
    a->opaque[WF_SLOT] = (uint64_t)index;
    a->opaque[WF_GENERATION] = slot->generation;
    a->opaque[WF_MEMORY] = handle_of(slot);
}

/* Ones in every bit are a NaN in each float dtype, and far out of range as an index. */
static weft_status spoil(weft_context *ctx, weft_array a, int64_t bytes)
{
    a.dtype = WEFT_U8;
    wf_set_shape(&a, &WEFT_SHAPE(bytes));
    weft_status status = weft_copy(ctx, weft_int(UINT8_MAX), a);
    if (status != WEFT_OK)
        wf_release(ctx, &a);
    return status;
}

weft_status wf_allocate(weft_context *ctx, weft_dtype dtype, weft_shape shape, weft_array *out)
{
    weft_array a;
    buffer_slot slot = {.use = POOLED};
    if (wf_mode_of(ctx) != WF_EXECUTES)
        return wf_refuse("this call makes something that lasts, so it cannot be recorded in a "
                         "program");
    TRY(describe(ctx, WF_IN_BUFFER, dtype, &shape, &a, &slot.bytes));
    TRY(wf_pool_take(ctx, &ctx->buffers->pool, slot.bytes, &slot.block));
    occupy(ctx, slot, &a);
    if (ctx->settings.checking)
        TRY(spoil(ctx, a, slot.bytes));
    *out = a;
    return WEFT_OK;
}

weft_status wf_allocate_or_defer(weft_context *ctx, weft_dtype dtype, weft_shape shape,
                                 weft_array *out)
{
    if (wf_mode_of(ctx) == WF_EXECUTES)
        return wf_allocate(ctx, dtype, shape, out);
    weft_array a;
    buffer_slot slot = {.use = DEFERRED};
    TRY(describe(ctx, WF_IN_BUFFER, dtype, &shape, &a, &slot.bytes));
    slot.indirect = calloc(1, sizeof *slot.indirect);
    if (!slot.indirect)
        return wf_no_host_memory();
    occupy(ctx, slot, &a);
    a.opaque[WF_KIND] |= WF_INDIRECT;
    *out = a;
    return WEFT_OK;
}

weft_status wf_settle_deferred(weft_context *ctx, bool gives)
{
    weft_status status = WEFT_OK;
    for (int64_t i = 0; i < ctx->buffers->count; i++) {
        buffer_slot *slot = &ctx->buffers->slots[i];
        if (slot->use != DEFERRED)
            continue;
        if (gives && status == WEFT_OK)
            status = wf_pool_take(ctx, &ctx->buffers->pool, slot->bytes, &slot->block);
        slot->use = gives && status == WEFT_OK ? POOLED : LOST;
        *slot->indirect = slot->block.memory;
    }
    return status;
}

static buffer_slot *slot_of(const weft_context *ctx, const weft_array *a)
{
    return &ctx->buffers->slots[a->opaque[WF_SLOT]];
}

bool wf_lives(const weft_context *ctx, const weft_array *a)
{
    const buffer_slot *slot = slot_of(ctx, a);
    return slot->use != VACANT && !slot->freed && slot->generation == a->opaque[WF_GENERATION] &&
           handle_of(slot) == a->opaque[WF_MEMORY];
}

bool wf_is_deferred(const weft_context *ctx, const weft_array *a)
{
    return slot_of(ctx, a)->use == DEFERRED;
}

int64_t wf_buffer_bytes(const weft_context *ctx, const weft_array *a)
{
    return slot_of(ctx, a)->bytes;
}

bool wf_is_outdated(const weft_context *ctx, const weft_array *a)
{
    return slot_of(ctx, a)->outdated;
}

void wf_hold(weft_context *ctx, const weft_array *a)
{
    slot_of(ctx, a)->holders++;
}

void wf_let_go(weft_context *ctx, const weft_array *a)
{
    if (--slot_of(ctx, a)->holders == 0 && slot_of(ctx, a)->freed)
        wf_release(ctx, a);
}

static weft_status check_range(const char *name, const weft_array *a, int64_t bytes)
{
    int64_t low, high;
    if (wf_size(a) == 0)
        return WEFT_OK;
    wf_extent(a, &low, &high);
    int64_t count = bytes >> __builtin_ctzll((uint64_t)weft_dtype_size(a->dtype));
    if (wf_offset(a) >= -low && wf_offset(a) < count - high)
        return WEFT_OK;
    return wf_refuse("%s (%s at offset %" PRId64 ") reaches outside its buffer of %" PRId64
                     " elements",
                     name, SHAPE_TEXT(a), wf_offset(a), count);
}

weft_status wf_adopt_memory(weft_context *ctx, void *memory, int64_t bytes, int64_t offset,
                            weft_dtype dtype, weft_shape shape, weft_array *out)
{
    weft_array a;
    int64_t needed = 0;
    TRY(describe(ctx, WF_IN_BUFFER, dtype, &shape, &a, &needed));
    wf_shift(&a, offset);
    TRY(check_range("the new array", &a, bytes));
    occupy(ctx, (buffer_slot){.use = ADOPTED, .block.memory = memory, .bytes = bytes}, &a);
    *out = a;
    return WEFT_OK;
}

void wf_release_slot(weft_context *ctx, int64_t index)
{
    buffer_slot *slot = &ctx->buffers->slots[index];
    slot->freed = true;
    slot->outdated = ctx->replaces;
    if (slot->holders > 0)
        return;
    free((void *)slot->indirect);
    if (slot->use == POOLED)
        wf_pool_give(ctx, &ctx->buffers->pool, slot->block);
    else if (slot->use == PINNED)
        ctx->backend->release_pinned(ctx, slot->pinned_handle, slot->block.memory);
    else if (slot->use == ADOPTED && ctx->backend->disown)
        ctx->backend->disown(ctx, slot->block.memory);
    slot->use = VACANT;
    slot->next_vacant = ctx->buffers->first_vacant;
    ctx->buffers->first_vacant = index;
}

void wf_release(weft_context *ctx, const weft_array *a)
{
    if (wf_present(a))
        wf_release_slot(ctx, (int64_t)a->opaque[WF_SLOT]);
}

static weft_status find_slot(weft_context *ctx, const char *name, const weft_array *a,
                             const buffer_slot **slot)
{
    if (a->opaque[WF_OWNER] != ctx->id || a->opaque[WF_SLOT] >= (uint64_t)ctx->buffers->count)
        return wf_refuse("%s belongs to another context", name);
    *slot = slot_of(ctx, a);
    return wf_lives(ctx, a) ? WEFT_OK : wf_refuse("%s has been freed", name);
}

weft_status wf_check_buffer(weft_context *ctx, const char *name, const weft_array *a)
{
    const buffer_slot *slot = NULL;
    if (wf_has(a, WF_IN_PROGRAM)) /* it was checked as it was recorded */
        return WEFT_OK;
    TRY(find_slot(ctx, name, a, &slot));
    if (slot->use == LOST)
        return wf_refuse("%s has no memory: it was allocated in a recording that made no program",
                         name);
    return check_range(name, a, slot->bytes);
}

weft_status wf_check_exposable(weft_context *ctx, const char *name, const weft_array *a)
{
    TRY(wf_check_sound(name, a));
    if (!wf_has(a, WF_IN_BUFFER))
        return wf_refuse("%s is not on the device", name);
    if (wf_mode_of(ctx) != WF_EXECUTES)
        return wf_refuse("what is done with the memory of %s cannot be recorded in a program",
                         name);
    if (wf_is_conjugated(a))
        return wf_refuse("%s is a conjugated view, whose bytes are not its values: copy it first",
                         name);
    return wf_check_buffer(ctx, name, a);
}

weft_status wf_allocate_pinned(weft_context *ctx, weft_dtype dtype, const weft_shape *shape,
                               weft_array *out, void **data)
{
    if (!out || !data)
        return wf_refuse("%s is NULL", out ? "data" : "out");
    weft_array a;
    buffer_slot slot = {.use = PINNED};
    TRY(describe(ctx, WF_ON_HOST | WF_PINNED, dtype, shape, &a, &slot.bytes));
    TRY(ctx->backend->allocate_pinned(ctx, wf_max(slot.bytes, 1), &slot.pinned_handle,
                                      &slot.block.memory));
    occupy(ctx, slot, &a);
    *out = a;
    *data = slot.block.memory;
    return WEFT_OK;
}

weft_status wf_free(weft_context *ctx, const weft_array *a)
{
    static const weft_array zeroed;
    if (memcmp(a->opaque, zeroed.opaque, sizeof a->opaque) == 0)
        return WEFT_OK;
    TRY(wf_check_sound("a", a));
    if (!wf_has(a, WF_IN_BUFFER | WF_PINNED))
        return wf_refuse("a is %s, which Weft did not allocate",
                         wf_is_constant(a) ? "a constant" : "the caller's memory");
    const buffer_slot *slot = NULL;
    TRY(find_slot(ctx, "a", a, &slot));
    wf_release(ctx, a);
    return WEFT_OK;
}
