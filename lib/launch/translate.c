#include "lib/launch/translate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1023, FEW_LINES = 8 };

/* ---- Output */

int wf_cite_file(reader *r, wf_program *program, source_file *file)
{
    wf_code *code = &program->code;
    if (!file->origin && code->origin_count < WF_MAX_ORIGINS) {
        char *name = program->origin_names[code->origin_count];
        const char *tail =
            file->name + wf_max((int64_t)strlen(file->name) - WF_ORIGIN_NAME_BYTES + 1, 0);
        snprintf(name, WF_ORIGIN_NAME_BYTES, "%s", tail);
        for (char *odd = name; (odd = strpbrk(odd, "\"\\\r\n<>"));)
            *odd = '_';
        int before = code->origin_count;
        wf_code_cite(code, name, file->text);
        if (code->failed)
            wf_abandon(r, wf_no_host_memory());
        file->origin = code->origin_count > before ? code->origin_count : -1;
    }
    return file->origin > 0 ? file->origin - 1 : -1;
}

/* Parentheses may hold a macro's arguments, where no directive can stand. */
void wf_write_word(output *o, const token *from, const char *text)
{
    wf_code *code = &o->program->code;
    int line = from->line;
    if (from->file == o->file && line > o->line &&
        (line < o->line + FEW_LINES || o->open_parentheses > 0)) {
        for (; o->line < line; o->line++)
            wf_code_add_bytes(code, "\n", 1);
    } else if ((line != o->line || from->file != o->file) && o->open_parentheses <= 0) {
        int origin = wf_cite_file(o->r, o->program, from->file);
        wf_code_line(code, origin < 0 ? "header" : code->origins[origin].name, o->line = line);
        o->file = from->file;
    }
    for (const char *c = text; *c && text[0] != '"' && text[0] != '\''; c++)
        o->open_parentheses += (*c == '(') - (*c == ')');
    /* The blank comes first, so that no line of the user's can start a directive. */
    wf_code_add_bytes(code, " ", *text != '\0');
    wf_code_add_bytes(code, text, strlen(text));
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
    wf_abandon(r, wf_refuse("%s defines no %s function \"%s\"", r->main->name, keyword, kernel));
}

/* ---- Running a reader */

typedef void reading(reader *r, void *state);

static weft_status guarded(reader *r, const char *source, reading *action, void *state)
{
    jmp_buf escape;
    r->escape = &escape;
    if (setjmp(escape))
        return wf_reader_failure(r);
    r->main = wf_main_file(r, source);
    action(r, state);
    return WEFT_OK;
}

static weft_status read_source(const char *source, const weft_launch_options *options,
                               reading *action, void *state)
{
    if (source && strlen(source) > WEFT_MAX_SOURCE_BYTES)
        return wf_refuse("source is longer than %d bytes", WEFT_MAX_SOURCE_BYTES);
    reader *r = calloc(1, sizeof *r);
    if (!r)
        return wf_no_host_memory();
    r->options = options;
    weft_status status = guarded(r, source, action, state);
    wf_close_reader(r);
    free(r);
    return status;
}

/* ---- Programs */

typedef struct {
    const char *kernel;
    wf_target target;
    wf_program *program;
} translation;

static void keep_stamps(reader *r, wf_program *program)
{
    for (const source_file *file = r->files; file; file = file->next) {
        if (!file->stamp.inode)
            continue;
        size_t bytes = strlen(file->name) + 1;
        wf_dependency *kept = malloc(sizeof *kept + bytes);
        if (!kept)
            wf_abandon(r, wf_no_host_memory());
        kept->next = program->dependencies;
        kept->stamp = file->stamp;
        memcpy(kept->path, file->name, bytes);
        program->dependencies = kept;
    }
}

static void translate(reader *r, void *state)
{
    const translation *t = state;
    wf_cite_file(r, t->program, r->main);
    if (t->program->is_cuda)
        wf_translate_cuda(r, t->kernel, t->program);
    else
        wf_translate_opencl(r, t->kernel, t->target, t->program);
    keep_stamps(r, t->program);
}

weft_status wf_translate(const char *source, const char *kernel, wf_target target,
                         const weft_launch_options *options, wf_program *program)
{
    if (strlen(kernel) > LONGEST_NAME)
        return wf_refuse("the kernel's name is longer than %d bytes", LONGEST_NAME);
    program->is_cuda = options->language == WEFT_LANGUAGE_CUDA;
    program->divergence = -1;
    program->code.fast_math = options->fast_math;
    TRY(read_source(source, options, translate, &(translation){kernel, target, program}));
    return wf_code_finish(&program->code);
}

bool wf_program_is_current(const wf_program *program)
{
    for (const wf_dependency *d = program->dependencies; d; d = d->next) {
        wf_stamp now = wf_stamp_of(d->path);
        if (memcmp(&now, &d->stamp, sizeof now) != 0)
            return false;
    }
    return true;
}

void wf_program_free(wf_program *program)
{
    wf_code_free(&program->code);
    for (wf_dependency *d; (d = program->dependencies); free(d))
        program->dependencies = d->next;
}

/* ---- Lists */

typedef struct {
    weft_kernel_info *kernels;
    int capacity, count;
} list;

static void list_kernels(reader *r, void *state)
{
    list *l = state;
    l->count = wf_list_cuda(r, l->kernels, l->capacity);
}

weft_status wf_list_kernels(const char *source, const weft_launch_options *options,
                            weft_kernel_info *kernels, int capacity, int *count)
{
    list l = {kernels, capacity, 0};
    TRY(read_source(source, options, list_kernels, &l));
    *count = l.count;
    return WEFT_OK;
}
