#include "lib/core/recording.h"

#include <stdio.h>

#include "lib/core/buffer.h"

void wf_put_in_cell(weft_array *a, wf_cell *cell)
{
    a->opaque[WF_KIND] |= WF_INDIRECT | WF_IN_PROGRAM;
    a->opaque[WF_MEMORY] = (uintptr_t)cell;
}

void wf_byte_extent(const weft_array *a, int64_t *low, int64_t *high)
{
    wf_extent(a, low, high);
    *low = (wf_offset(a) + *low) * weft_dtype_size(a->dtype);
    *high = (wf_offset(a) + *high + 1) * weft_dtype_size(a->dtype);
}

wf_cell *wf_add_cell(wf_recording *r, wf_cell_kind kind, int64_t bytes)
{
    wf_cell *cell = WF_NEW(&r->arena, wf_cell);
    *cell = (wf_cell){.kind = kind, .number = r->cells.count, .bytes = bytes, .low = bytes};
    WF_APPEND(&r->arena, r->cells, cell);
    return cell;
}

static wf_cell *cell_for(wf_recording *r, const weft_array *a)
{
    if (wf_has(a, WF_IN_PROGRAM))
        return wf_cell_of(a);
    int slot = (int)a->opaque[WF_SLOT];
    while (r->cell_of_slot.count <= slot)
        WF_APPEND(&r->arena, r->cell_of_slot, NULL);
    wf_cell *cell = r->cell_of_slot.at[slot];
    if (cell && cell->identity.opaque[WF_GENERATION] == a->opaque[WF_GENERATION])
        return cell;
    bool is_new = wf_is_deferred(r->ctx, a);
    cell = wf_add_cell(r, is_new ? WF_TEMPORARY : WF_GIVEN, wf_buffer_bytes(r->ctx, a));
    cell->identity = *a;
    cell->held = !is_new;
    if (cell->held)
        wf_hold(r->ctx, a);
    return r->cell_of_slot.at[slot] = cell;
}

/* Host memory in a problem is a dense table of weights, or a view of no memory at all. */
void wf_keep_array(wf_recording *r, weft_array *a, bool read, bool written)
{
    if (!wf_has(a, WF_IN_BUFFER | WF_ON_HOST))
        return;
    int64_t low = 0, high = 0;
    if (wf_size(a) > 0)
        wf_byte_extent(a, &low, &high);
    if (wf_has(a, WF_ON_HOST)) {
        if (wf_memory(a))
            a->opaque[WF_MEMORY] = (uintptr_t)wf_arena_copy(&r->arena, (char *)wf_memory(a) + low,
                                                            (size_t)(high - low)) -
                                   (uint64_t)low;
        return;
    }
    wf_cell *cell = cell_for(r, a);
    wf_put_in_cell(a, cell);
    cell->written |= written;
    cell->low = high > low ? wf_min(cell->low, wf_max(low, 0)) : cell->low;
    cell->high = wf_max(cell->high, wf_min(high, cell->bytes));
    wf_note *note = r->notes.at[r->notes.count - 1];
    WF_EACH (use, note->uses)
        if (use->array == a) {
            *use = (wf_use){a, use->read || read, use->written || written};
            return;
        }
    WF_APPEND(&r->arena, note->uses, (wf_use){a, read, written});
}

wf_note *wf_add_note(wf_recording *r, const wf_operation *operation, const void *problem)
{
    wf_note *note = WF_NEW(&r->arena, wf_note);
    char *copy = wf_arena_copy(&r->arena, problem, operation->problem_bytes);
    *note = (wf_note){operation, copy, .call = wf_call_name()};
    WF_APPEND(&r->arena, r->notes, note);
    for (const wf_operand *o = operation->operands(); o->name; o++) {
        if (o->keep)
            o->keep(r, copy);
        for (int i = 0; i < wf_operand_count(o, copy); i++)
            wf_keep_array(r, (weft_array *)(copy + o->offset) + i, o->read, o->written);
    }
    return note;
}

weft_status wf_note_problem(weft_context *ctx, const wf_operation *operation, const void *problem)
{
    WF_GUARD(&ctx->recording->arena);
    wf_add_note(ctx->recording, operation, problem);
    return WEFT_OK;
}

weft_status wf_note_array(weft_context *ctx, weft_array *a)
{
    WF_GUARD(&ctx->recording->arena);
    wf_put_in_cell(a, cell_for(ctx->recording, a));
    return WEFT_OK;
}

weft_status wf_freeze(weft_context *ctx, weft_array *a)
{
    weft_array distinct = wf_unbroadcast(a), frozen;
    TRY(WF_AT_ONCE(ctx, wf_allocate(ctx, a->dtype, WEFT_SHAPE(wf_size(&distinct)), &frozen)));
    wf_lay_out_like(&frozen, a);
    weft_status status = WF_AT_ONCE(ctx, weft_copy(ctx, distinct, wf_unbroadcast(&frozen)));
    *a = frozen;
    if (status == WEFT_OK)
        status = wf_note_array(ctx, a);
    wf_release(ctx, &frozen);
    return status;
}

weft_status wf_note_faults(weft_context *ctx, weft_array *record)
{
    wf_recording *r = ctx->recording;
    WF_GUARD(&r->arena);
    if (!r->faults)
        r->faults = wf_add_cell(r, WF_FAULTS, wf_buffer_bytes(ctx, record));
    wf_put_in_cell(record, r->faults);
    return WEFT_OK;
}

weft_status wf_note_launch(weft_context *ctx, void *launch)
{
    WF_GUARD(&ctx->recording->arena);
    WF_APPEND(&ctx->recording->arena, ctx->recording->launches, launch);
    return WEFT_OK;
}

void wf_note_failure(weft_context *ctx, weft_status status)
{
    wf_recording *r = ctx->recording;
    if (r->status == WEFT_OK) {
        r->status = status;
        snprintf(r->failure, sizeof r->failure, "%s", weft_last_error());
    }
}

weft_status wf_check_not_recording(const weft_context *ctx, const char *deed)
{
    return wf_mode_of(ctx) == WF_EXECUTES
               ? WEFT_OK
               : wf_refuse("this call %s, so it cannot be recorded in a program", deed);
}
