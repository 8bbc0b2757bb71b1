/* A kernel's entry point, which takes buffers and offsets, and its list of parameters. */
#include <inttypes.h>

#include "lib/launch/cuda/writer.h"
#include "lib/launch/translate.h"

typedef struct {
    writer *w;
    wf_program *program;
    pieces *parameters;
    pieces body;
} entry_point;

/* That of a number, of a half, or of the elements of one of CUDA's vectors. */
static weft_dtype dtype_of(const type *t)
{
    const record *r = t->record;
    if (!r || !r->keyword->file->is_built_in || !r->fields)
        return t->dtype;
    return wf_spelled(r->fields->name, "__half_bits") ? WEFT_F16 : dtype_of(r->fields->type);
}

static bool holds_bool(const type *t)
{
    t = wf_element_of(t);
    for (const field *f = t->record ? t->record->fields : NULL; f; f = f->next)
        if (holds_bool(f->type))
            return true;
    return t->number == BOOL;
}

static wf_parameter *describe(entry_point *e, const char *title, const type *t)
{
    parser *p = e->w->p;
    wf_parameter *made = wf_add_parameter(p->r, e->w->at, e->program, title);
    const type *data = wf_element_of(t->inner ? t->inner : t);
    bool is_defined = !data->record || data->record->head || data->record->template;
    if (is_defined && wf_holds_pointers(p, data))
        wf_reject(p->r, e->w->at, "%s holds pointers, which a kernel cannot be given", title);
    made->passing = t->inner             ? WF_BY_POINTER
                    : t->kind == INTEGER ? WF_BY_INTEGER
                    : t->kind == REAL    ? WF_BY_REAL
                                         : WF_BY_BYTES;
    made->dtype = dtype_of(data);
    made->bytes = t->inner ? 0 : wf_bytes_of(p, t);
    made->alignment = is_defined ? wf_alignment_of(p, data) : 1;
    made->is_const = data->is_const;
    made->is_unsigned = data->is_unsigned;
    made->is_bool = data->number == BOOL;
    return made;
}

static void take_pointer(entry_point *e, const char *target, bool is_const, bool is_restrict)
{
    writer *w = e->w;
    int i = e->program->count - 1;
    w->out = e->parameters;
    wf_say(w, wf_read_text(w->r, "%s char IN_GLOBAL *%s buffer_%d, long offset_%d,",
                           is_const ? "const" : "", is_restrict ? "__restrict" : "", i, i));
    w->out = &e->body;
    wf_say(w, wf_read_text(w->r, "%s = POINTER(buffer_%d + offset_%d);", target, i, i));
}

/* OpenCL takes no bool, even in a struct. */
static void take_value(entry_point *e, const char *target, const type *t)
{
    writer *w = e->w;
    const char *own = wf_read_text(w->r, "value_%d", e->program->count - 1);
    bool as_bytes = t->record && holds_bool(t);
    w->out = e->parameters;
    if (as_bytes) {
        w->out = &w->tables;
        wf_say(w,
               wf_read_text(w->r, "typedef struct { char bytes[%" PRId64 "]; }", t->record->bytes));
        wf_say_alignment(w, t->record->alignment);
        wf_say(w, wf_read_text(w->r, "%s_t;", own));
        w->out = e->parameters;
        wf_say(w, wf_read_text(w->r, "%s_t %s", own, own));
    } else {
        wf_say_declaration(
            w, t->number == BOOL ? wf_number(UNSIGNED_CHAR) : wf_unqualified(w->p, t), NULL, own);
    }
    wf_say(w, ",");
    w->out = &e->body;
    wf_say(w, as_bytes ? wf_read_text(w->r, "CUDA(memcpy)(&%s, &%s, sizeof %s);", target, own, own)
                       : wf_read_text(w->r, "%s = %s;", target, own));
}

/* A struct that holds pointers is passed member by member. */
static void take(entry_point *e, const char *title, const char *target, const type *t, cell *home)
{
    writer *w = e->w;
    if (t->kind == ARRAY) {
        for (int i = 0; i < t->length; i++)
            take(e, wf_read_text(w->r, "%s[%d]", title, i), wf_read_text(w->r, "%s[%d]", target, i),
                 t->inner, home);
    } else if (t->record && wf_holds_pointers(w->p, t) && !t->record->is_union) {
        for (field *f = t->record->fields; f; f = f->next)
            if (!f->is_absent)
                take(e, wf_read_text(w->r, "%s.%s", title, f->name->word->text),
                     wf_read_text(w->r, "%s.%s", target, wf_field_name(w, f)), f->type,
                     wf_cell_of_field(w, home, f));
    } else if (t->inner) {
        take_pointer(e, target, describe(e, title, t)->is_const, t->is_restrict);
        wf_unify(w, wf_pointee(w, home), wf_new_cell(w, GLOBAL));
    } else {
        describe(e, title, t);
        take_value(e, target, t);
    }
}

static void take_variable(entry_point *e, const variable *v, pieces *frame)
{
    writer *w = e->w;
    const type *t = wf_pointer_to(w->p, v->type);
    w->at = v->name;
    wf_parameter *made = describe(e, v->name->word->text, t);
    made->bytes = wf_bytes_of(w->p, v->type);
    made->is_const |= v->is_constant_memory;
    take_pointer(e, wf_read_text(w->r, "frame.%s", v->spelling), made->is_const, made->is_const);
    cell *holder = wf_new_cell(w, PRIVATE);
    wf_unify(w, wf_pointee(w, holder), v->cell);
    w->out = frame;
    wf_say_declaration(w, t, holder, v->spelling);
    wf_say(w, ";");
}

void wf_write_entry(writer *w, const instance *kernel, wf_program *program, pieces *frame,
                    pieces *entry)
{
    const function *f = kernel->function;
    entry_point e = {w, program, entry, {0}};
    w->current = NULL;
    w->at = f->symbol->name;
    w->out = entry;
    wf_say(w, wf_read_text(w->r, "ENTRY void %s(", program->entry));
    const char *passed = "";
    for (int i = 0; i < f->count; i++) {
        const parameter *own = &f->parameters[i];
        const char *target = wf_read_text(w->r, "argument_%d", i);
        w->at = own->name ? own->name : f->symbol->name;
        w->out = &e.body;
        wf_say_declaration(w, wf_unqualified(w->p, own->type), kernel->locals[i].cell, target);
        wf_say(w, ";");
        take(&e, own->name ? own->name->word->text : "a parameter", target, own->type,
             kernel->locals[i].cell);
        passed = wf_read_text(w->r, "%s, %s", passed, target);
    }
    program->own_count = program->count;
    for (const variable *v = w->supplied; v; v = v->next_supplied)
        take_variable(&e, v, frame);
    w->at = f->symbol->name;
    w->out = entry;
    wf_say(w, "LAST_PARAMETERS) { weft_enter_kernel(); DECLARE_SHARED; kernel_frame frame = "
              "{FRAME_VALUES};");
    for (int i = 0; i < e.body.count; i++)
        wf_say_piece(w, e.body.at[i]);
    wf_say_piece(w, (piece){.callee = kernel});
    wf_say(w, wf_read_text(w->r, "(frame%s); }", passed));
}
