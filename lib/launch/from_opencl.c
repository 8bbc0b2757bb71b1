/* An OpenCL C kernel's program. It goes through as it is, once preprocessed, but for its pointer
 * parameters: each gets an offset, as a view need not start where its buffer does. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/launch/translate.h"

typedef struct {
    reader *r;
    const token *first;
    const token *name, *close, *body; /* of the kernel, and the ')' and '{' that follow */
    const token *names[WEFT_MAX_SOURCE_ARGS];
} kernel_text;

/* The first of some spellings that is not inside brackets; or the END. */
static const token *next_outside(const token *at, const char *spellings)
{
    for (int depth = 0; at->kind != END && (depth > 0 || !wf_spelled(at, spellings)); at++)
        depth += wf_spelled(at, "( [ {") - wf_spelled(at, ") ] }");
    return at;
}

static bool find_kernel(kernel_text *k, const char *name)
{
    for (const token *at = k->first; (at = next_outside(at, "kernel __kernel"))->kind != END;
         at++) {
        k->body = next_outside(at, "{ ;");
        k->name = next_outside(at, name);
        if (k->name < k->body && wf_spelled(k->body, "{") && wf_spelled(k->name + 1, "(")) {
            k->close = next_outside(k->name + 2, ")");
            return k->close < k->body;
        }
        at = k->body - 1;
    }
    return false;
}

static bool read_number(const token *t, wf_parameter *parameter)
{
    static const struct {
        const char *name;
        int bytes;
        weft_dtype dtype;
    } numbers[] = {{"char", 1, WEFT_U8},   {"short", 2, 0},       {"int", 4, WEFT_I32},
                   {"long", 8, WEFT_I64},  {"half", 2, WEFT_F16}, {"float", 4, WEFT_F32},
                   {"double", 8, WEFT_F64}};
    bool is_unsigned = t->word->text[0] == 'u';
    const char *text = wf_spelled(t, "unsigned") ? "int" : t->word->text + is_unsigned;
    for (int i = 0; i < WF_COUNT(numbers); i++) {
        size_t length = strlen(numbers[i].name);
        if (strncmp(text, numbers[i].name, length) != 0 || strlen(text) > length + 2 ||
            text[length + strspn(text + length, "0123456789")])
            continue;
        long lanes = text[length] ? strtol(text + length, NULL, 10) : 1;
        parameter->is_unsigned |= is_unsigned;
        if (parameter->bytes && strcmp(text, "int") == 0) /* as in "long int" */
            return true;
        parameter->passing = lanes > 1 ? WF_BY_BYTES : i < 4 ? WF_BY_INTEGER : WF_BY_REAL;
        parameter->dtype = numbers[i].dtype;
        parameter->alignment = parameter->bytes =
            numbers[i].bytes * wf_power_of_two(wf_max(lanes, 1));
        return true;
    }
    return false;
}

/* Reads the words of a type, and those of the typedefs before them that they name. */
static void read_type(const kernel_text *k, const token *first, const token *end,
                      wf_parameter *parameter, const token **pointer)
{
    wf_descend(k->r, first);
    for (const token *at = first; at < end; at++) {
        if (wf_spelled(at, "image1d_t image2d_t image3d_t sampler_t"))
            wf_reject(k->r, at, "images and samplers are not supported");
        if (wf_spelled(at, "struct union {"))
            end = wf_spelled(at, "{") ? at : end;
        parameter->is_const |= !*pointer && wf_spelled(at, "const constant __constant");
        *pointer =
            wf_spelled(at, "local __local") || (!*pointer && wf_spelled(at, "* [")) ? at : *pointer;
        if (at->kind != NAME || read_number(at, parameter))
            continue;
        for (const token *t = k->first; (t = next_outside(t, "typedef")) < first; t++) {
            const token *name = next_outside(t, ";") - 1;
            if (name < first && name->word == at->word)
                read_type(k, t + 1, name, parameter, pointer);
        }
    }
    wf_ascend(k->r);
}

static void read_parameters(kernel_text *k, wf_program *program)
{
    const token *at = k->name + 2;
    at += wf_spelled(at, "void") && at + 1 == k->close;
    for (const token *end; at < k->close; at = end + 1) {
        end = next_outside(at, ", )");
        const token *name = next_outside(at, "[ , )") - 1;
        if (name <= at || name->kind != NAME)
            wf_reject(k->r, at, "expected a parameter's type and then its name");
        k->names[wf_min(program->count, WEFT_MAX_SOURCE_ARGS - 1)] = name;
        wf_parameter *parameter = wf_add_parameter(k->r, name, program, name->word->text);
        const token *pointer = NULL;
        parameter->passing = WF_BY_BYTES;
        read_type(k, at, name, parameter, &pointer);
        if (pointer || name + 1 < end) {
            parameter->passing =
                pointer && wf_spelled(pointer, "local __local") ? WF_BY_LOCAL : WF_BY_POINTER;
            parameter->bytes = 0;
        }
    }
    program->own_count = program->count;
}

static void write_token(output *w, reader *r, const token *t)
{
    if (t->kind == PRAGMA) {
        wf_code_add(&w->program->code, "\n#pragma %s", t->word->text);
        *w = (output){r, w->program, .line = 0};
    } else if (wf_spelled(t, "# \\ %") && !(wf_spelled(t, "%") && !wf_spelled(t + 1, ":"))) {
        wf_reject(r, t, "stray '%s'", t->word->text);
    } else {
        wf_write_word(w, t, t->word->text);
    }
}

/* The ';' of a prototype of the kernel that starts at `t`, or NULL. Its parameters would no longer
 * be those of the definition. */
static const token *end_of_prototype(const kernel_text *k, const token *t)
{
    bool starts = t == k->first || wf_spelled(t - 1, "; }") || t[-1].kind == PRAGMA;
    const token *end = starts && t->kind != PRAGMA ? next_outside(t, "{ ;") : t;
    for (; t < end && wf_spelled(end, ";"); t++)
        if (t->word == k->name->word && wf_spelled(t + 1, "("))
            return end;
    return NULL;
}

static bool declares_size(const kernel_text *k)
{
    const token *t = k->body;
    while (t > k->first && !wf_spelled(t, "; } reqd_work_group_size"))
        t--;
    return wf_spelled(t, "reqd_work_group_size");
}

static void write_program(const kernel_text *k, const wf_program *program, output *w)
{
    int next = 0, depth = 0;
    for (const token *t = k->first; t->kind != END; t++) {
        const token *skipped = depth == 0 ? end_of_prototype(k, t) : NULL;
        if (skipped) {
            t = skipped;
            continue;
        }
        depth += wf_spelled(t, "{") - wf_spelled(t, "}");
        if (t == k->name && !declares_size(k))
            wf_write_word(w, t, "WEFT_BLOCK_SIZE");
        bool is_name = next < program->count && t == k->names[next];
        if (is_name && program->parameters[next].passing == WF_BY_POINTER) {
            wf_write_word(w, t, wf_read_text(k->r, "%s" WF_SUFFIX, t->word->text));
            for (const token *end = next_outside(t, ", )"); t + 1 < end;)
                write_token(w, k->r, ++t);
            wf_code_add(&w->program->code, ", long weft_offset_%d", next);
        } else {
            write_token(w, k->r, t);
        }
        next += is_name;
        if (t == k->body)
            wf_code_add(&w->program->code, " weft_enter_kernel();");
        for (int i = 0; t == k->body && i < next; i++)
            if (program->parameters[i].passing == WF_BY_POINTER)
                wf_code_add(&w->program->code, " WEFT_VIEW(%s, %s" WF_SUFFIX ", weft_offset_%d);",
                            k->names[i]->word->text, k->names[i]->word->text, i);
    }
}

void wf_translate_opencl(reader *r, const char *kernel, wf_target target, wf_program *program)
{
    const char *macros = wf_macros_of_opencl(r, target, program->code.fast_math);
    kernel_text k = {r, .first = wf_preprocess(r, macros).at};
    if (strchr(kernel, ' ') || strlen(kernel) >= sizeof program->entry || !find_kernel(&k, kernel))
        wf_no_such_kernel(r, kernel, "kernel");
    read_parameters(&k, program);
    snprintf(program->entry, sizeof program->entry, "%s", kernel);
    const token *t = k.first;
    while (t->kind != END && strncmp(t->word->text, "weft_group_", strlen("weft_group_")) != 0)
        t++;
    if (t->kind != END)
        wf_code_add(&program->code, "#include \"cl/shim/group.cl\"\n");
    wf_code_add(&program->code, "#include \"cl/shim/from_opencl.cl\"\n");
    write_program(&k, program, &(output){r, program, .line = 0});
}
