/* From notes to actions, and memory for the temporaries that are left. */
#include <stdlib.h>
#include <string.h>

#include "lib/program/program.h"

/* A device's row runs now, and its launches are kept. The CPU's runs at each step; here it only
 * compiles, if it has a text. */
static weft_status capture(weft_program *program, const wf_note *note, wf_action *action)
{
    wf_recording *r = &program->recording;
    weft_context *ctx = r->ctx;
    *action = (wf_action){note, .first_launch = r->launches.count};
    TRY(wf_choose_row(ctx, note->operation, ctx->backend->rows, note->problem, &action->row));
    if (!wf_on_cpu(ctx) || strcmp(action->row->provider, "cc") == 0)
        TRY(WF_CALL(ctx, action->row->run(ctx, note->problem)));
    action->launch_count = r->launches.count - action->first_launch;
    return WEFT_OK;
}

/* ---- Temporaries. Those that are never in use together take turns in a block. */

typedef struct {
    int64_t bytes;
    int busy_until; /* an action */
} block;

typedef WF_LIST(block) blocks;

/* The smallest idle block that is large enough; or else the largest, which grows; or a new one. */
static int take_block(wf_arena *arena, blocks *all, const wf_cell *cell, int action)
{
    block *best = NULL;
    WF_EACH (b, *all)
        if (b->busy_until < action &&
            (!best ||
             (best->bytes < cell->bytes ? b->bytes > best->bytes
                                        : b->bytes >= cell->bytes && b->bytes < best->bytes)))
            best = b;
    int number = best ? (int)(best - all->at) : WF_APPEND(arena, *all, (block){0});
    all->at[number] = (block){wf_max(all->at[number].bytes, cell->bytes), cell->last_use};
    return number;
}

static void plan_blocks(weft_program *program, const int *first_scratch)
{
    wf_recording *r = &program->recording;
    blocks all = {0};
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < program->action_count; i++) {
            const wf_note *note = program->actions[i].note;
            int scratch = first_scratch[i + 1] - first_scratch[i];
            for (int k = 0; k < note->uses.count + scratch; k++) {
                wf_cell *cell = k < scratch ? r->cells.at[first_scratch[i] + k]
                                            : wf_cell_of(note->uses.at[k - scratch].array);
                if (pass == 0)
                    cell->last_use = i;
                else if (cell->kind == WF_TEMPORARY && !cell->block)
                    cell->block = 1 + take_block(&r->arena, &all, cell, i);
            }
        }
    WF_EACH (b, all)
        WF_APPEND(&r->arena, program->blocks, (weft_array){.shape = {b->bytes}});
}

static weft_status share_blocks(weft_program *program, const int *first_scratch)
{
    wf_recording *r = &program->recording;
    WF_GUARD(&r->arena);
    plan_blocks(program, first_scratch);
    return WEFT_OK;
}

static weft_status give_memory(weft_program *program)
{
    wf_recording *r = &program->recording;
    WF_EACH (b, program->blocks)
        TRY(WF_AT_ONCE(r->ctx, wf_allocate(r->ctx, WEFT_U8, WEFT_SHAPE(b->shape[0]), b)));
    WF_EACH (cell, r->cells)
        if ((*cell)->block)
            (*cell)->memory = wf_memory(&program->blocks.at[(*cell)->block - 1]);
        else if ((*cell)->held) /* which rows' own tables keep for good */
            (*cell)->memory = wf_memory(&(*cell)->identity);
    return WEFT_OK;
}

weft_status wf_lower_program(weft_program *program)
{
    wf_recording *r = &program->recording;
    int count = r->notes.count, total = count + program->exchanges.count;
    void *memory = NULL;
    TRY(wf_host_scratch(r->ctx, (total + 1) * (int64_t)sizeof(int), &memory));
    int *first_scratch =
        memory; /* the cells that an action's row took as scratch follow each other */
    program->actions = calloc((size_t)total + 1, sizeof *program->actions);
    if (!program->actions)
        return wf_no_host_memory();
    program->action_count = count;
    first_scratch[0] = r->cells.count;
    for (int i = 0; i < total; i++) {
        wf_action *action = &program->actions[i];
        TRY(capture(program, i < count ? r->notes.at[i] : program->exchanges.at[i - count],
                    action));
        program->launch_count += i < count ? action->launch_count : 0;
        first_scratch[i + 1] = r->cells.count;
    }
    TRY(share_blocks(program, first_scratch));
    return give_memory(program);
}

void wf_drop_actions(weft_program *program)
{
    wf_recording *r = &program->recording;
    WF_EACH (launch, r->launches)
        r->ctx->backend->release_launch(*launch);
    WF_EACH (b, program->blocks)
        wf_release(r->ctx, b);
    WF_EACH (cell, r->cells)
        (*cell)->block = 0;
    free(program->actions);
    program->actions = NULL;
    r->launches.count = program->blocks.count = program->action_count = program->launch_count = 0;
}
