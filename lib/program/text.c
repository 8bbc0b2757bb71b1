/* weft_program_text. */
#include <inttypes.h>
#include <stdio.h>

#include "lib/program/program.h"

static void describe(const weft_program *program, FILE *out)
{
    int64_t bytes = 0;
    WF_EACH (block, program->blocks)
        bytes += block->shape[0];
    fprintf(out, "%d operations recorded, %d in a step, with %" PRId64 " bytes of temporaries\n",
            program->note_count, program->action_count, bytes);
    if (program->why_unfused)
        fprintf(out, "It runs unfused, as %s\n", program->why_unfused);
    for (int i = 0; i < program->action_count; i++) {
        const wf_action *action = &program->actions[i];
        const wf_note *note = action->note;
        fprintf(out, "%3d. %s:%s, %" PRId64 " bytes", i + 1, note->operation->name,
                action->row->provider, wf_bytes_moved(note->operation, note->problem));
        if (action->launch_count > 1)
            fprintf(out, " in %d launches", action->launch_count);
        fprintf(out, ": %s\n", note->remark ? note->remark : note->call);
    }
}

static weft_status text_of(weft_context *ctx, weft_program *program, const char **text)
{
    TRY(wf_check_program(ctx, program));
    if (!text)
        return wf_refuse("text is NULL");
    if (!program->text) {
        size_t length = 0;
        FILE *out = open_memstream(&program->text, &length);
        if (out)
            describe(program, out);
        if (!out || fclose(out) != 0 || !program->text)
            return wf_no_host_memory();
    }
    *text = program->text;
    return WEFT_OK;
}

weft_status weft_program_text(weft_context *ctx, weft_program *program, const char **text)
{
    return WF_CALL(ctx, text_of(ctx, program, text));
}
