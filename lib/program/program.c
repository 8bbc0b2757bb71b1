/* A program's life: recording, making, and freeing. */
#include "lib/program/program.h"

#include <stdlib.h>
#include <string.h>
#include <weft/blas.h>

#include "lib/program/fuse.h"

static void stop_recording(weft_context *ctx)
{
    ctx->recording = NULL;
    ctx->mode = WF_EXECUTES;
}

static void destroy(weft_context *ctx, void *object)
{
    weft_program *program = object;
    wf_recording *r = &program->recording;
    if (ctx->recording == r)
        stop_recording(ctx);
    wf_drop_graphs(program);
    wf_drop_actions(program);
    wf_cache_let_go(&ctx->plans, program->plans);
    for (int i = 0; i < 2; i++)
        if (wf_present(&r->step_numbers[i]) && wf_lives(ctx, &r->step_numbers[i]))
            wf_release(ctx, &r->step_numbers[i]);
    WF_EACH (port, program->ports)
        wf_release(ctx, &port->own);
    WF_EACH (cell, r->cells)
        if ((*cell)->held)
            wf_let_go(ctx, &(*cell)->identity);
    wf_arena_free(&r->arena);
    free(program->text);
    free(program);
}

static void forget(weft_context *ctx, const weft_program *program)
{
    wf_cache_forget(ctx, &ctx->objects, destroy, (const void *)&program, sizeof(weft_program *));
}

weft_status wf_check_program(weft_context *ctx, const weft_program *program)
{
    bool is_known =
        wf_cache_find(&ctx->objects, destroy, (const void *)&program, sizeof(weft_program *));
    return is_known && program->actions
               ? WEFT_OK
               : wf_refuse("program %s",
                           program ? "has been freed, or is another context's" : "is NULL");
}

static int compare_with_port(const void *cell, const void *port)
{
    return ((const wf_cell *)cell)->number - ((const wf_port *)port)->cell->number;
}

/* A port held its slot while the recording lasted, and the ports are in the order of their cells.
 */
wf_port *wf_port_of(const weft_program *program, const weft_array *recorded)
{
    const wf_recording *r = &program->recording;
    uint64_t slot = recorded->opaque[WF_SLOT];
    const wf_cell *cell = slot < (uint64_t)r->cell_of_slot.count ? r->cell_of_slot.at[slot] : NULL;
    if (!cell || program->ports.count == 0 ||
        cell->identity.opaque[WF_OWNER] != recorded->opaque[WF_OWNER] ||
        cell->identity.opaque[WF_GENERATION] != recorded->opaque[WF_GENERATION])
        return NULL;
    return bsearch(cell, program->ports.at, (size_t)program->ports.count, sizeof(wf_port),
                   compare_with_port);
}

/* ---- Recording */

static weft_status record(weft_context *ctx)
{
    if (ctx->recording || !wf_is_outermost(ctx))
        return wf_refuse("%s is under way", ctx->recording ? "a recording" : "another call");
    weft_program *program = calloc(1, sizeof *program);
    if (!program)
        return wf_no_host_memory();
    program->recording.ctx = ctx;
    program->plans_clock = ctx->plans.clock;
    TRY(wf_cache_store(ctx, &ctx->objects, destroy, (const void *)&program, sizeof(weft_program *),
                       program, 0));
    ctx->recording = &program->recording;
    ctx->mode = WF_RECORDS;
    return WEFT_OK;
}

weft_status weft_record(weft_context *ctx)
{
    return WF_CALL(ctx, record(ctx));
}

static weft_status start_counting(weft_context *ctx, weft_array *numbers)
{
    for (int i = 0; i < 2; i++)
        if (!wf_present(&numbers[i])) {
            TRY(wf_allocate(ctx, WEFT_I64, WEFT_SCALAR, &numbers[i]));
            TRY(weft_copy(ctx, weft_int(0), numbers[i]));
        }
    return WEFT_OK;
}

static weft_status step_number(weft_context *ctx, weft_array *number)
{
    if (!ctx->recording || !number)
        return wf_refuse("%s", number ? "no recording is under way" : "number is NULL");
    TRY(WF_AT_ONCE(ctx, start_counting(ctx, ctx->recording->step_numbers)));
    *number = ctx->recording->step_numbers[0];
    return WEFT_OK;
}

weft_status weft_step_number(weft_context *ctx, weft_array *number)
{
    return WF_CALL(ctx, step_number(ctx, number));
}

/* ---- Making */

/* The next number goes to another buffer, so it can be found in a kernel that reads this one. */
static weft_status count_step(weft_context *ctx, const weft_array *numbers)
{
    if (!wf_present(&numbers[0]))
        return WEFT_OK;
    TRY(weft_copy(ctx, weft_int(1), numbers[1]));
    TRY(weft_axpy(ctx, weft_int(1), numbers[0], numbers[1], NULL));
    return weft_swap(ctx, numbers[0], numbers[1], NULL);
}

static weft_status give_up_fusing(weft_program *program)
{
    wf_recording *r = &program->recording;
    const char *reason = weft_last_error();
    WF_GUARD(&r->arena);
    program->why_unfused = wf_arena_copy(&r->arena, reason, strlen(reason) + 1);
    WF_EACH (note, r->notes)
        (*note)->remark = NULL;
    wf_drop_actions(program);
    return WEFT_OK;
}

/* Where a fused kernel does not compile, the notes as they were recorded show whose text is at
 * fault; or else they run, as they do on a host with no compiler. */
static weft_status compile(weft_program *program)
{
    wf_recording *r = &program->recording;
    wf_notes recorded = r->notes;
    TRY(wf_fuse(r));
    r->ctx->mode = WF_CAPTURES;
    weft_status status = wf_lower_program(program);
    if (status != WEFT_ERROR_COMPILE && status != WEFT_ERROR_UNSUPPORTED)
        return status;
    r->notes = recorded;
    TRY(give_up_fusing(program));
    return wf_lower_program(program);
}

static weft_status make(weft_context *ctx, weft_program *program)
{
    wf_recording *r = &program->recording;
    if (r->status != WEFT_OK)
        return wf_fail(r->status, "the recording failed in %s", r->failure);
    program->note_count = r->notes.count;
    TRY(count_step(ctx, r->step_numbers));
    TRY(wf_find_ports(program));
    TRY(compile(program));
    program->plans = wf_cache_hold(&ctx->plans, program->plans_clock);
    return program->plans ? WEFT_OK : wf_no_host_memory();
}

static weft_status record_end(weft_context *ctx, weft_program **out)
{
    if (!ctx->recording)
        return wf_refuse("no recording is under way");
    weft_program *program = (weft_program *)ctx->recording;
    weft_status status = out ? make(ctx, program) : WEFT_OK;
    stop_recording(ctx);
    bool is_made = out && status == WEFT_OK;
    weft_status settled = wf_settle_deferred(ctx, is_made);
    if (is_made && settled == WEFT_OK)
        *out = program;
    else
        forget(ctx, program);
    return status == WEFT_OK ? settled : status;
}

weft_status weft_record_end(weft_context *ctx, weft_program **program)
{
    return WF_CALL(ctx, record_end(ctx, program));
}

/* ---- Letting go */

static weft_status unbind(weft_context *ctx, weft_program *program, const weft_array *recorded)
{
    TRY(wf_check_program(ctx, program));
    wf_port *port = wf_port_of(program, recorded);
    if (port && port->cell->held) {
        port->cell->held = false;
        wf_let_go(ctx, &port->cell->identity);
    }
    return WEFT_OK;
}

weft_status weft_program_unbind(weft_context *ctx, weft_program *program, weft_array recorded)
{
    return WF_CALL(ctx, unbind(ctx, program, &recorded));
}

static weft_status free_program(weft_context *ctx, weft_program *program)
{
    if (program) {
        TRY(wf_check_program(ctx, program));
        forget(ctx, program);
    }
    return WEFT_OK;
}

weft_status weft_program_free(weft_context *ctx, weft_program *program)
{
    return WF_CALL(ctx, free_program(ctx, program));
}
