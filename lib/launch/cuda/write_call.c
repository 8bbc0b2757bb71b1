/* Calls: of the user's functions, each of which becomes an instance, and of CUDA's built-in ones.
 */
#include <string.h>

#include "lib/launch/cuda/writer.h"

enum { VARIES = 1, MEETS = 2, LANES = 4, GROUPS = 8, UNIFORM = 16, ASSERTS = 32, WRITES = 64 };

/* The first prefix that fits says how a built-in behaves. Any other is a pure function. */
static const struct {
    const char *prefix;
    unsigned traits;
} built_ins[] = {
    {"__thread_index", VARIES},
    {"atomic", VARIES},
    {"clock", VARIES},
    {"__lane", VARIES},
    {"__syncthreads_", MEETS | LANES | UNIFORM},
    {"__syncthreads", MEETS},
    {"__syncwarp", MEETS},
    {"__activemask", VARIES | MEETS},
    {"__shfl", VARIES | MEETS | LANES},
    {"__ballot", VARIES | MEETS | LANES},
    {"__any", VARIES | MEETS | LANES},
    {"__all", VARIES | MEETS | LANES},
    {"__fail_at", ASSERTS},
    {"mem", WRITES},
    {"weft_group_reduce", MEETS | GROUPS | UNIFORM},
    {"weft_group_", VARIES | MEETS | GROUPS},
};

static unsigned traits_of(const char *text)
{
    for (int i = 0; i < WF_COUNT(built_ins); i++)
        if (strncmp(text, built_ins[i].prefix, strlen(built_ins[i].prefix)) == 0)
            return built_ins[i].traits;
    return 0;
}

/* A compiler knows more of a pointer that has kept its type, and printf needs a bare literal. */
static value write_built_in_argument(writer *w, const node *n, bool is_format)
{
    while (n->kind == CAST && n->type->kind == POINTER && n->is_implicit)
        n = n->a;
    if (n->kind != DECAY || n->a->kind != STRING)
        return wf_write_value(w, n);
    wf_say_string(w, n->a, is_format);
    return (value){0};
}

/* memcpy and memset: what `to` points at may now hold anything that the call was given. */
static flow *note_copy(writer *w, cell *to, cell *from, flow *given)
{
    flow *copied = wf_new_flow(w);
    wf_flows(w, wf_join(w, given, wf_control(w)), copied);
    if (from) {
        wf_note_event(w, LOAD, from, copied);
        wf_unify(w, wf_pointee(w, to), wf_pointee(w, from));
    }
    wf_note_event(w, STORE, to, copied);
    return copied;
}

static value write_built_in(writer *w, const node *n)
{
    const function *f = n->function;
    const char *text = f->symbol->word->text;
    unsigned traits = traits_of(text);
    bool is_cast = f->result->kind == INTEGER; /* OpenCL's abs is unsigned, and its isnan an int */
    wf_say(w, is_cast ? "((" : "(");
    if (is_cast)
        wf_say_declaration(w, f->result, NULL, ")");
    wf_say(w, f->opencl_name    ? wf_read_text(w->r, "EITHER(%s, %s)(", text, f->opencl_name)
              : traits & GROUPS ? wf_read_text(w->r, "%s(", text)
                                : wf_read_text(w->r, "CUDA(%s)(", text));
    value result = {0};
    cell *pointees[2] = {0};
    for (int i = 0; i < n->items.count; i++) {
        wf_say(w, i ? "," : "");
        value v = write_built_in_argument(w, n->items.at[i], i == 0 && f->is_variadic);
        result.flow = wf_join(w, result.flow, v.flow);
        if (i < WF_COUNT(pointees))
            pointees[i] = v.cell;
    }
    wf_say(w, "))");
    if (traits & WRITES && pointees[0])
        result.flow = note_copy(w, pointees[0], pointees[1], result.flow);
    if (traits & (VARIES | UNIFORM))
        result.flow = wf_new_flow(w);
    if (traits & VARIES)
        wf_vary(w, result.flow);
    if (traits & MEETS)
        wf_note_event(w, MEETING, NULL, wf_control(w));
    w->uses_lanes |= (traits & LANES) != 0;
    w->uses_groups |= (traits & GROUPS) != 0;
    w->uses_assertions |= (traits & ASSERTS) != 0;
    return result;
}

instance *wf_new_instance(writer *w, const function *f)
{
    instance *i = NEW(w->r, instance);
    *i = (instance){.caller = w->current,
                    .call = w->at,
                    .function = f,
                    .result = wf_new_cell(w, PRIVATE),
                    .result_flow = wf_new_flow(w),
                    .control = wf_new_flow(w)};
    i->locals = wf_read_memory(w->r, (size_t)f->variable_count * sizeof(local));
    for (int k = 0; k < f->has_self + f->count; k++)
        i->locals[k] = (local){wf_new_cell(w, PRIVATE), wf_new_flow(w), 0, false};
    return i;
}

static void pass(writer *w, local *to, value v, const token *call)
{
    w->at = call;
    if (v.cell)
        wf_unify(w, v.cell, wf_pointee(w, to->cell));
    wf_flows(w, v.flow, to->flow);
}

static bool has_constant_arguments(const node *n)
{
    for (int i = 0; i < n->items.count; i++)
        if (n->items.at[i]->kind != CONSTANT_NODE)
            return false;
    return true;
}

value wf_write_call(writer *w, const node *n, const node *object)
{
    const token *call = w->r->blamed = w->at;
    const function *f = wf_defined(w->p, n->function, call);
    if (!f)
        return write_built_in(w, n);
    const node *constant =
        n->type->number && has_constant_arguments(n) ? wf_evaluate(w->p, (node *)n) : NULL;
    if (constant)
        return wf_write_value(w, constant);
    if (!f->body)
        wf_reject(w->r, call, "%s could not be read", f->symbol->word->text);
    for (const instance *caller = w->current; caller; caller = caller->caller)
        if (caller->function == f)
            wf_reject(w->r, call, "%s calls itself, and recursion is not supported",
                      f->symbol->word->text);
    instance *i = wf_new_instance(w, f);
    local *next = i->locals;
    wf_say_piece(w, (piece){.callee = i});
    wf_say(w, "(frame");
    if (object) {
        wf_say(w, ",");
        pass(w, next++, wf_write_address(w, object), call);
    }
    for (int k = 0; k < n->items.count; k++) {
        wf_say(w, ",");
        pass(w, next++, wf_write_value(w, n->items.at[k]), call);
    }
    wf_say(w, ")");
    wf_flows(w, wf_control(w), i->control);
    i->next = w->current->next;
    w->current->next = i;
    return (value){f->result->inner ? wf_pointee(w, i->result) : NULL, .flow = i->result_flow};
}
