/* A CUDA kernel's program: the parser's pieces in order, and an entry point that calls the kernel.
 */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "lib/launch/parser.h"
#include "lib/launch/translate.h"

static void write_pieces(writer *w, const pieces *list)
{
    static const char *const qualifiers[] = {"", "", "IN_GLOBAL", "IN_LOCAL", "IN_CONSTANT"};
    for (const piece *p = list->at; p && p < list->at + list->count; p++)
        wf_write_word(w, p->line,
                      p->space    ? qualifiers[wf_space_of(p->space)]
                      : p->callee ? p->callee->name
                                  : p->text);
}

static const char *with_spaces(reader *r, const char *name, const type *t)
{
    for (; t; t = t->inner)
        if (t->space)
            name = wf_read_text(r, "%s%d", name, (int)wf_max(wf_space_of(t->space), PRIVATE));
    return name;
}

/* Callees follow their caller in the list, so its reverse has each function before its uses. Calls
 * that agree in their address spaces share a name, and so one copy. */
static void write_functions(parser *p, writer *w)
{
    instance *reversed = NULL;
    for (instance *i = p->instances, *next; i; i = next) {
        next = i->next;
        i->next = reversed;
        reversed = i;
        i->name = with_spaces(p->r, wf_read_text(p->r, "%s" WF_SUFFIX, i->call->word->text),
                              i->result.type);
        for (int k = 0; k < i->count; k++)
            i->name = with_spaces(p->r, i->name, i->arguments[k].type);
    }
    for (const instance *i = reversed; i; i = i->next) {
        const char *key = wf_read_text(p->r, "%s()", i->name); /* which no token can be */
        word *written = wf_word(p->r, key, strlen(key));
        if (!written->symbol)
            write_pieces(w, &i->text);
        written->symbol = (symbol *)i->function;
    }
}

static void describe(parser *p, const token *at, const type *t, wf_parameter *parameter)
{
    const type *data = wf_element_of(t->kind == POINTER ? t->inner : t);
    if (wf_holds_pointers(data))
        wf_reject(p->r, at, "%s holds pointers, which a kernel cannot be given", parameter->name);
    if (t->kind != POINTER && wf_bytes_of(t) == 0)
        wf_reject(p->r, at, "the type of %s is incomplete", parameter->name);
    parameter->passing = t->kind == POINTER   ? WF_BY_POINTER
                         : t->kind == INTEGER ? WF_BY_INTEGER
                         : t->kind == REAL    ? WF_BY_REAL
                                              : WF_BY_BYTES;
    parameter->dtype = data->dtype;
    parameter->bytes = wf_bytes_of(t);
    parameter->alignment = wf_alignment_of(data);
    parameter->is_const = data->is_const;
    parameter->is_unsigned = data->is_unsigned;
    parameter->is_bool = strcmp(data->spelling, "bool") == 0;
}

static void list_parameters(parser *p, const instance *kernel, wf_program *program, pieces *frame)
{
    for (const value *v = kernel->arguments; v && v < kernel->arguments + kernel->count; v++) {
        const char *name = v->variable ? v->variable->text : "a parameter";
        size_t length = strlen(name) - (strlen(name) > 1 && v->variable ? strlen(WF_SUFFIX) : 0);
        describe(p, kernel->call, v->type,
                 wf_add_parameter(p->r, kernel->call, program,
                                  wf_read_text(p->r, "%.*s", (int)length, name)));
    }
    program->own_count = program->count;
    p->out = frame;
    for (const outside *o = p->outsides; o; o = o->next) {
        if (!o->used)
            continue;
        const type *t = wf_pointer_to(p, o->type, wf_new_space(p, GLOBAL));
        wf_parameter *parameter = wf_add_parameter(p->r, o->name, program, o->name->word->text);
        describe(p, o->name, t, parameter);
        parameter->bytes = wf_bytes_of(o->type);
        parameter->is_const |= o->is_constant;
        wf_say_declaration(p, t, wf_read_text(p->r, "%s" WF_SUFFIX, o->name->word->text));
        wf_say(p, ";");
    }
}

static void write_entry(const instance *kernel, wf_program *program)
{
    wf_code *code = &program->code;
    wf_code_add(code, "\nENTRY void %s(", program->entry);
    for (int i = 0; i < program->count; i++) {
        const wf_parameter *parameter = &program->parameters[i];
        const type *t = i < kernel->count ? kernel->arguments[i].type : NULL;
        if (parameter->passing == WF_BY_POINTER)
            wf_code_add(code, "%s char IN_GLOBAL *%s buffer_%d, long offset_%d, ",
                        parameter->is_const ? "const" : "",
                        (t ? t->is_restrict : parameter->is_const) ? "__restrict" : "", i, i);
        else if (t)
            wf_code_add(code, "%s value_%d, ", parameter->is_bool ? "unsigned char" : t->spelling,
                        i);
    }
    wf_code_add(code, "DYNAMIC_PARAMETER)\n{\nweft_enter_kernel();\nDECLARE_SHARED;\n"
                      "kernel_frame frame = {SHARED_PARTS");
    for (int i = program->own_count; i < program->count; i++)
        wf_code_add(code, ", POINTER(buffer_%d + offset_%d)", i, i);
    wf_code_add(code, "};\n%s(frame", kernel->name);
    for (int i = 0; i < program->own_count; i++)
        if (program->parameters[i].passing == WF_BY_POINTER)
            wf_code_add(code, ", POINTER(buffer_%d + offset_%d)", i, i);
        else
            wf_code_add(code, ", value_%d", i);
    wf_code_add(code, ");\n}");
}

static void write_program(parser *p, wf_program *program)
{
    const instance *kernel = p->instances;
    wf_code *code = &program->code;
    pieces frame = {0};
    list_parameters(p, kernel, program, &frame);
    p->out = NULL;
    wf_code_add(code, "#define USES_LANES %d\n", p->uses_lanes);
    if (p->uses_groups)
        wf_code_add(code, "#include \"cl/shim/group.cl\"\n");
    wf_code_add(code, "#include \"cl/shim/from_cuda.cl\"\n");
    writer w = {.code = code};
    write_pieces(&w, &p->records);
    write_pieces(&w, &p->tables);
    wf_write_word(&w, w.line, "typedef struct {");
    write_pieces(&w, &p->shared);
    wf_write_word(&w, w.line, "LANE_WORDS; } kernel_shared; typedef struct { FRAME_PARTS;");
    write_pieces(&w, &frame);
    wf_write_word(&w, w.line, "} kernel_frame;");
    write_functions(p, &w);
    wf_code_line(code, "source", kernel->call->line);
    write_entry(kernel, program);
}

void wf_translate_cuda(reader *r, const char *kernel, wf_program *program)
{
    token_list tokens = wf_preprocess(r, wf_macros_of_cuda(r));
    parser p = {r, tokens.at, tokens.at, .hoisted = wf_read_memory(r, (size_t)tokens.count)};
    p.last_meeting = &p.meetings;
    wf_declare_builtin_types(&p);
    wf_read_file_scope(&p);

    const word *name = wf_word(r, kernel, strlen(kernel));
    const symbol *function = name->symbol;
    if (!function || !function->is_kernel)
        wf_no_such_kernel(r, kernel, "__global__");
    instance root = {.call = function->definition,
                     .function = function,
                     .result = {.type = function->type, .flow = wf_new_flow(&p)}};
    while (root.call->word != name)
        root.call++;
    for (instance *i = p.instances = &root; i; i = i->next)
        wf_read_instance(&p, i);

    for (const meeting *m = p.meetings; m && program->divergence < 0; m = m->next)
        if (m->only_in ? wf_space_of(m->only_in) == LOCAL : m->control && m->control->varies) {
            program->divergence = m->at->place - r->source;
            program->is_lockstep = m->only_in != NULL;
        }
    program->uses_dynamic = p.uses_dynamic;
    program->private_bytes = p.private_bytes;
    program->launch_bounds = p.launch_bounds;
    snprintf(program->entry, sizeof program->entry, "%s_kernel", kernel);
    write_program(&p, program);
}
