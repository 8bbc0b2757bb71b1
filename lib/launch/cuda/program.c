/* A CUDA kernel's program: finding the kernel, and putting the writer's pieces in order. */
#include <stdio.h>
#include <string.h>

#include "lib/launch/cuda/writer.h"
#include "lib/launch/translate.h"

/* ---- The kernel */

static bool has_parameters_of(const function *f, const function *wanted)
{
    return !wanted || wf_same_parameters(f, wanted);
}

/* The request is a name, such as ns::reduce<float, 256>, and for an overloaded one its types. */
static function *find_kernel(parser *p, const char *request)
{
    p->at = p->request;
    p->r->blamed = NULL;
    const name *n = wf_is_name(p->at) || wf_at(p, "::") ? wf_read_name(p, NULL) : NULL;
    function *wanted = n && wf_at(p, "(") ? NEW(p->r, function) : NULL;
    if (wanted)
        wf_read_signature_tail(p, wanted);
    function *found = NULL;
    const symbol *tried = NULL;
    for (int i = 0; n && p->at->kind == END && i < n->found.count; i++) {
        symbol *s = n->found.at[i];
        if (!s->storage.is_kernel || (s->header && wf_spelled(s->header + 1, ">")) ||
            (n->has_arguments && !s->header))
            continue;
        tried = s;
        function *f = wf_signature_of(p, s, n->arguments);
        if (!f || !has_parameters_of(f, wanted) ||
            (found && (wf_same_parameters(f, found) ? found->symbol->body && !found->symbol->header
                                                    : s->header && !found->symbol->header)))
            continue;
        if (found && !wf_same_parameters(f, found) && !s->header == !found->symbol->header)
            wf_reject(p->r, s->name,
                      "%s is overloaded: add its parameters' types, as in %s(float *, int)",
                      request, request);
        found = f;
    }
    if (!found && tried && tried->header && !n->has_arguments)
        wf_reject(p->r, tried->name, "%s is a template: name an instance, as in %s<float>", request,
                  request);
    if (!found && tried && p->r->fault.at.word && !wanted)
        longjmp(*p->r->escape, 1);
    if (!found)
        wf_no_such_kernel(p->r, request, "__global__");
    return found;
}

static int64_t launch_bounds_of(parser *p, const function *f)
{
    if (!f->symbol->bounds)
        return 0;
    position from = wf_detour(p, f->symbol->bounds + 1, f->scope);
    int64_t bounds = wf_read_constant(p)->integer;
    wf_resume(p, from);
    return bounds;
}

/* ---- The text */

static void write_pieces(output *o, const pieces *list)
{
    static const char *const qualifiers[] = {"", "", "IN_GLOBAL", "IN_LOCAL", "IN_CONSTANT"};
    for (const piece *p = list->at; p && p < list->at + list->count; p++)
        wf_write_word(o, p->at,
                      p->cell     ? qualifiers[wf_space_of(p->cell)->known]
                      : p->callee ? p->callee->name
                                  : p->text);
}

static const char *name_of(writer *w, const instance *i)
{
    const token *own = i->function->symbol->name;
    const char *text =
        wf_read_text(w->r, "%s" WF_SUFFIX "%d_", own->kind == NAME ? own->word->text : "lambda",
                     i->function->serial);
    for (const piece *p = i->head.at; p < i->head.at + i->head.count; p++)
        if (p->cell)
            text =
                wf_read_text(w->r, "%s%d", text, (int)wf_max(wf_space_of(p->cell)->known, PRIVATE));
    return text;
}

/* Callees follow their caller in the list, so its reverse has each function before its uses. Calls
 * that agree in their address spaces share a name, and so one copy. */
static void write_functions(writer *w, output *o)
{
    instance *reversed = NULL;
    for (instance *i = w->instances, *next; i; i = next) {
        next = i->next;
        i->next = reversed;
        reversed = i;
        i->name = name_of(w, i);
    }
    scope *written = wf_new_scope(w->p, BLOCK_SCOPE, NULL);
    for (const instance *i = reversed; i; i = i->next) {
        const word *key = wf_word_of(w->p, i->name);
        if (wf_declared_in(w->p, written, key).count > 0)
            continue;
        wf_declare(w->p, written, key, FUNCTION, i->call);
        write_pieces(o, &i->head);
        write_pieces(o, &i->temporaries);
        write_pieces(o, &i->body);
    }
}

static void note_divergence(writer *w, wf_program *program)
{
    const event *e = wf_judge_events(w);
    if (!e)
        return;
    int origin = wf_cite_file(w->r, program, e->at->file);
    program->divergence = origin < 0 ? 0 : e->at->place - e->at->file->text;
    program->divergence_origin = (int)wf_max(origin, 0);
    program->is_lockstep = e->kind == VOLATILE_ACCESS;
}

static void write_program(writer *w, wf_program *program)
{
    pieces names = {0}, records = {0}, frame = {0}, entry = {0};
    wf_code *code = &program->code;
    wf_write_entry(w, w->instances, program, &frame, &entry);
    wf_say_records(w, &names, &records);
    note_divergence(w, program);
    wf_code_add(code, "#define USES_LANES %d\n#define USES_ASSERTIONS %d\n", w->uses_lanes,
                w->uses_assertions);
    if (w->uses_groups)
        wf_code_add(code, "#include \"cl/shim/group.cl\"\n");
    wf_code_add(code, "#include \"cl/shim/from_cuda.cl\"\n");
    output o = {w->r, program, .line = 0};
    write_pieces(&o, &names);
    write_pieces(&o, &records);
    write_pieces(&o, &w->tables);
    wf_code_add(code, " typedef struct {");
    write_pieces(&o, &w->shared);
    wf_code_add(code, " LANE_WORDS; } kernel_shared; typedef struct { FRAME_PARTS;");
    write_pieces(&o, &frame);
    wf_code_add(code, " } kernel_frame;");
    write_functions(w, &o);
    write_pieces(&o, &entry);
}

void wf_translate_cuda(reader *r, const char *kernel, wf_program *program)
{
    parser p;
    wf_open_parser(&p, r, kernel);
    function *declared = find_kernel(&p, kernel);
    r->blamed = declared->symbol->name;
    const function *f = wf_defined(&p, declared, r->blamed);
    if (f->result->kind != VOID || f->has_self)
        wf_reject(r, f->symbol->name, "a kernel returns nothing, and is no method");
    program->launch_bounds = wf_max(launch_bounds_of(&p, f), launch_bounds_of(&p, declared));
    snprintf(program->entry, sizeof program->entry, "%.64s_kernel", f->symbol->name->word->text);

    writer w = {&p, r, .at = f->symbol->name};
    w.last_event = &w.events;
    w.last_supplied = &w.supplied;
    w.instances = wf_new_instance(&w, f);
    for (int i = 0; i < f->count; i++)
        if (f->parameters[i].type->inner)
            wf_unify(&w, wf_pointee(&w, w.instances->locals[i].cell), wf_new_cell(&w, GLOBAL));
    for (instance *i = w.instances; i; i = i->next)
        wf_write_instance(&w, i);
    program->uses_dynamic = w.uses_dynamic;
    program->uses_assertions = w.uses_assertions;
    program->private_bytes = w.private_bytes;
    write_program(&w, program);
}
