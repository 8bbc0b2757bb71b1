#include "lib/launch/translate.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 63, FEW_LINES = 8 };

/* Parentheses may hold a macro's arguments, where no directive can stand. */
void wf_write_word(writer *w, int line, const char *text)
{
    if (w->line > 0 && line > w->line && (line < w->line + FEW_LINES || w->open_parentheses > 0)) {
        for (; w->line < line; w->line++)
            wf_code_add_bytes(w->code, "\n", 1);
    } else if (line != w->line && w->open_parentheses <= 0) {
        wf_code_line(w->code, "source", w->line = line);
    }
    for (const char *c = text; *c && text[0] != '"' && text[0] != '\''; c++)
        w->open_parentheses += (*c == '(') - (*c == ')');
    /* The blank comes first, so that no line of the user's can start a directive. */
    wf_code_add_bytes(w->code, " ", 1);
    wf_code_add_bytes(w->code, text, strlen(text));
}

wf_parameter *wf_add_parameter(reader *r, const token *at, wf_program *program, const char *name)
{
    if (program->count == WEFT_MAX_SOURCE_ARGS)
        wf_reject(r, at, "a kernel can have %d parameters and variables at most",
                  WEFT_MAX_SOURCE_ARGS);
    wf_parameter *parameter = &program->parameters[program->count++];
    snprintf(parameter->name, sizeof parameter->name, "%s", name);
    parameter->alignment = 1;
    return parameter;
}

void wf_no_such_kernel(reader *r, const char *kernel, const char *keyword)
{
    r->status = wf_refuse("source defines no %s function \"%s\"", keyword, kernel);
    longjmp(r->escape, 1);
}

static weft_status read_source(reader *r, const char *kernel, wf_target target, wf_program *program)
{
    if (setjmp(r->escape))
        return r->status;
    if (program->is_cuda)
        wf_translate_cuda(r, kernel, program);
    else
        wf_translate_opencl(r, kernel, target, program);
    return wf_code_finish(&program->code);
}

weft_status wf_translate(const char *source, const char *kernel, wf_target target,
                         const weft_launch_options *options, wf_program *program)
{
    if (strlen(source) > WEFT_MAX_SOURCE_BYTES)
        return wf_refuse("source is longer than %d bytes", WEFT_MAX_SOURCE_BYTES);
    if (strlen(kernel) > LONGEST_NAME)
        return wf_refuse("the kernel's name is longer than %d bytes", LONGEST_NAME);
    program->is_cuda = options->language == WEFT_LANGUAGE_CUDA;
    program->divergence = -1;
    program->code.fast_math = options->fast_math;
    wf_code_cite(&program->code, "source", source);
    reader r = {.source = source};
    weft_status status = read_source(&r, kernel, target, program);
    wf_close_reader(&r);
    return status;
}
