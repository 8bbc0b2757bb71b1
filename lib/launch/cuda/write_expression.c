/* Expressions in C. Each is written in parentheses, unless it binds as tightly as a name. */
#include <string.h>

#include "lib/launch/cuda/writer.h"

static value write_place(writer *w, const node *n);

static void move_to(writer *w, const node *n)
{
    w->at = n->at->file && !n->at->file->is_built_in ? n->at : w->at;
}

/* ---- Variables */

static void place_lasting(writer *w, variable *v)
{
    static const address_space spaces[] = {
        [IN_SHARED] = LOCAL, [IN_DYNAMIC] = LOCAL, [IN_TABLE] = CONSTANT, [FROM_CALLER] = GLOBAL};
    const char *title =
        wf_read_text(w->r, "%s" WF_SUFFIX "%d_v", v->name->word->text, ++w->p->serial);
    pieces *out = w->out;
    instance *current = w->current;
    w->current = NULL;
    v->cell = wf_new_cell(w, spaces[v->residence]);
    v->spelling = title;
    if (v->residence == IN_SHARED) {
        w->out = &w->shared;
        wf_say_declaration(w, v->type, v->cell, title);
        if (v->alignment || v->type->kind == ARRAY)
            wf_say_alignment(w, wf_max(wf_max(v->alignment, 16), wf_alignment_of(w->p, v->type)));
        wf_say(w, ";");
    } else if (v->residence == IN_TABLE) {
        if (wf_holds_pointers(w->p, v->type))
            wf_reject(w->r, v->name, "a constant cannot hold pointers");
        w->out = &w->tables;
        wf_say(w, "TABLE");
        wf_say_declaration(w, v->type, v->cell, title);
        wf_say_alignment(w, v->alignment);
        wf_say(w, "=");
        wf_write_initial(w, v->initial, v->cell);
        wf_say(w, ";");
    } else if (v->residence == FROM_CALLER) {
        *w->last_supplied = v;
        w->last_supplied = &v->next_supplied;
    }
    w->out = out;
    w->current = current;
}

static value write_variable(writer *w, variable *v)
{
    if (v->residence == IN_THREAD) {
        local *l = v->owner == w->current->function ? &w->current->locals[v->slot] : NULL;
        if (!l || !l->cell)
            wf_reject(w->r, w->at, "%s is not captured, or belongs to another function",
                      v->name ? v->name->word->text : "this");
        wf_say(w, wf_local_name(w, v));
        return (value){l->cell, l->flow, l, true};
    }
    if (!v->cell)
        place_lasting(w, v);
    if (v->residence == IN_DYNAMIC) {
        cell *pointer = wf_new_cell(w, PRIVATE);
        wf_unify(w, wf_pointee(w, pointer), v->cell);
        wf_say(w, "((");
        wf_say_declaration(w, wf_pointer_to(w->p, v->type->inner), pointer, "");
        wf_say(w, ")frame.dynamic)");
        w->uses_dynamic = true;
    } else {
        wf_say(w, v->residence == IN_TABLE    ? v->spelling
                  : v->residence == IN_SHARED ? wf_read_text(w->r, "frame.shared->%s", v->spelling)
                                              : wf_read_text(w->r, "(*frame.%s)", v->spelling));
    }
    return (value){.cell = v->cell};
}

/* A variable of the writer's own, which is declared at the top of the function. */
static node *new_temporary(writer *w, const type *t, const token *at)
{
    node *n = wf_node(w->p, SCRATCH, at, wf_unqualified(w->p, t), NULL, NULL);
    pieces *out = w->out;
    n->text = wf_read_text(w->r, "temporary_%d", w->current->temporary_count++);
    n->cell = wf_new_cell(w, PRIVATE);
    w->out = &w->current->temporaries;
    wf_say_declaration(w, n->type, n->cell, n->text);
    wf_say(w, ";");
    w->out = out;
    w->private_bytes += wf_bytes_of(w->p, t);
    return n;
}

/* ---- Places */

static value loaded(writer *w, const type *t, value place)
{
    value v = {t->kind == POINTER ? wf_pointee(w, place.cell) : NULL, .flow = place.flow};
    if (t->is_volatile)
        wf_note_event(w, VOLATILE_ACCESS, place.cell, NULL);
    if (!place.variable && wf_space_of(place.cell)->known <= PRIVATE) {
        v.flow = wf_new_flow(w);
        wf_flows(w, place.flow, v.flow);
        wf_note_event(w, LOAD, place.cell, v.flow);
    }
    return v;
}

/* A plain assignment that is sure to run gives a variable a new life, apart from its old one. */
static void store(writer *w, const type *t, value place, value v, bool replaces)
{
    local *l = place.variable;
    if (t->is_volatile)
        wf_note_event(w, VOLATILE_ACCESS, place.cell, NULL);
    if (v.cell)
        wf_unify(w, v.cell, wf_pointee(w, place.cell));
    flow *from = wf_join(w, v.flow, wf_control(w));
    if (l && replaces && place.is_whole && l->region == w->region && !l->escapes)
        l->flow = wf_new_flow(w);
    else
        from = wf_join(w, from, place.flow);
    if (l)
        wf_flows(w, from, l->flow);
    else
        wf_note_event(w, STORE, place.cell, from);
}

static value write_place(writer *w, const node *n)
{
    value v = {0};
    move_to(w, n);
    switch (n->kind) {
    case USE:
        return write_variable(w, n->variable);
    case SCRATCH:
        wf_say(w, n->text);
        return (value){.cell = n->cell};
    case STRING:
        wf_say_string(w, n, false);
        return (value){.cell = wf_new_cell(w, CONSTANT)};
    case MEMBER:
        v = write_place(w, n->a);
        wf_say(w, wf_read_text(w->r, ".%s", wf_field_name(w, n->field)));
        return (value){wf_cell_of_field(w, v.cell, n->field), v.flow, v.variable, false};
    default:
        wf_say(w, "(*");
        v = n->kind == DEREFERENCE ? wf_write_value(w, n->a) : wf_write_address(w, n);
        wf_say(w, ")");
        return v;
    }
}

/* From here on the variable is also reached through pointers. */
static value pointer_to(writer *w, value place)
{
    local *l = place.variable;
    if (l && !l->escapes) {
        l->escapes = true;
        wf_note_event(w, LOAD, l->cell, l->flow);
        wf_note_event(w, STORE, l->cell, l->flow);
    }
    return (value){place.cell, .flow = place.is_whole ? NULL : place.flow};
}

static value write_choice(writer *w, const node *n, value (*write)(writer *, const node *))
{
    wf_say(w, "(");
    flow *test = wf_write_value(w, n->a).flow;
    fork_point from = wf_fork(w, test);
    wf_say(w, "?");
    value yes = write(w, n->b);
    wf_say(w, ":");
    value no = write(w, n->c);
    wf_say(w, ")");
    wf_rejoin(w, from);
    wf_unify(w, yes.cell, no.cell);
    return (value){yes.cell, .flow = wf_join(w, test, wf_join(w, yes.flow, no.flow))};
}

static value write_comma(writer *w, const node *n, value (*write)(writer *, const node *))
{
    wf_say(w, "(");
    wf_write_value(w, n->a);
    wf_say(w, ",");
    value v = write(w, n->b);
    wf_say(w, ")");
    return v;
}

/* In C an assignment is no lvalue, so its target's address is kept. */
static value write_address_of_assignment(writer *w, const node *n)
{
    node *pointer = new_temporary(w, wf_pointer_to(w->p, n->a->type), n->at);
    node assignment = *n;
    assignment.a = wf_dereference(w->p, pointer);
    wf_say(w, "(");
    wf_write_initialisation(w, pointer, wf_address(w->p, n->a));
    wf_say(w, ",");
    wf_write_value(w, &assignment);
    wf_say(w, ",");
    value v = wf_write_value(w, pointer);
    wf_say(w, ")");
    return v;
}

value wf_write_address(writer *w, const node *n)
{
    if (n->kind == DEREFERENCE)
        return wf_write_value(w, n->a);
    if (n->kind == ASSIGN)
        return write_address_of_assignment(w, n);
    if (n->kind == CHOICE || n->kind == COMMA)
        return (n->kind == CHOICE ? write_choice : write_comma)(w, n, wf_write_address);
    if (n->kind == USE && n->variable->residence == IN_DYNAMIC)
        return write_place(w, n);
    wf_say(w, "(");
    if (n->kind != USE && n->kind != MEMBER && n->kind != STRING && n->kind != SCRATCH) {
        if (n->type->kind == ARRAY || n->type->kind == VOID)
            wf_reject(w->r, w->at, "this %s needs a variable", wf_type_text(w->p, n->type));
        const node *temporary = new_temporary(w, n->type, n->at);
        wf_write_initialisation(w, temporary, n->kind == TEMPORARY ? n->a : n);
        wf_say(w, ",");
        n = temporary;
    }
    wf_say(w, "&");
    value v = pointer_to(w, write_place(w, n));
    wf_say(w, ")");
    return v;
}

/* ---- Initial values */

flow *wf_write_initial(writer *w, const node *n, cell *home)
{
    if (n->kind != LIST) {
        value v = wf_write_value(w, n);
        if (v.cell)
            wf_unify(w, v.cell, wf_pointee(w, home));
        return v.flow;
    }
    flow *all = NULL;
    field *f = n->type->record ? n->type->record->fields : NULL;
    int written = 0;
    wf_say(w, "{");
    for (int i = 0; i < n->items.count; i++, f = f ? f->next : NULL) {
        if (f && f->is_absent)
            continue;
        wf_say(w, written++ ? "," : "");
        all = wf_join(w, all,
                      wf_write_initial(w, n->items.at[i], f ? wf_cell_of_field(w, home, f) : home));
    }
    wf_say(w, written ? "}" : "0}");
    return all;
}

void wf_write_initialisation(writer *w, const node *target, const node *n)
{
    if (n->kind == CONSTRUCT && n->is_implicit) { /* it is zeroed first */
        wf_write_initialisation(w, target, wf_node(w->p, LIST, n->at, n->type, NULL, NULL));
        wf_say(w, ",");
    }
    if (n->kind == CONSTRUCT) {
        wf_write_call(w, n, target);
        return;
    }
    value place = write_place(w, target);
    wf_say(w, "=");
    store(w, target->type, place, wf_write_value(w, n), false);
}

/* ---- Values */

/* Returns where a pointer of that type points. */
static cell *say_cast(writer *w, const type *t)
{
    cell *holder = wf_new_cell(w, PRIVATE);
    wf_say(w, "((");
    wf_say_declaration(w, t, holder, "");
    wf_say(w, ")");
    return t->kind == POINTER ? wf_pointee(w, holder) : NULL;
}

static value write_cast(writer *w, const node *n)
{
    const type *from = n->a->type;
    const type *to = n->type;
    if (to->kind == POINTER && (from->kind != POINTER || (wf_element_of(to->inner)->inner &&
                                                          !wf_element_of(from->inner)->inner)))
        wf_reject(w->r, w->at,
                  "a pointer cannot be made from %s, as its address space is not known",
                  from->kind == POINTER ? "other data" : "an integer");
    cell *pointee = NULL;
    if (n->is_implicit && to->number == DOUBLE)
        wf_say(w, "((WIDEST)");
    else
        pointee = say_cast(w, to);
    /* C++ makes no narrow integer of a pointer at once. */
    wf_say(w, from->kind == POINTER && to->kind == INTEGER && to->number != BOOL ? "(unsigned long)"
                                                                                 : "");
    value v = wf_write_value(w, n->a);
    wf_say(w, ")");
    wf_unify(w, v.cell, pointee);
    return (value){pointee, .flow = v.flow};
}

/* A run of operators of one precedence shares its parentheses, which compilers nest only so far. */
static value write_operation(writer *w, const node *n)
{
    bool continues =
        n->a->kind == BINARY && wf_precedence_of(n->a->text) == wf_precedence_of(n->text);
    value a = continues ? write_operation(w, n->a) : wf_write_value(w, n->a);
    wf_say(w, n->text);
    fork_point from = wf_fork(w, wf_is_one_of(n->text, "&& ||") ? a.flow : NULL);
    value b = wf_write_value(w, n->b);
    wf_rejoin(w, from);
    move_to(w, n);
    wf_unify(w, a.cell, b.cell);
    return (value){n->type->kind == POINTER ? a.cell : NULL, .flow = wf_join(w, a.flow, b.flow)};
}

static value write_assignment(writer *w, const node *n)
{
    value place = write_place(w, n->a);
    value v = {0};
    bool is_plain = !*n->text;
    wf_say(w, wf_read_text(w->r, "%s%s", n->text, n->kind == POSTFIX ? n->text : "="));
    if (n->kind == ASSIGN)
        v = wf_write_value(w, n->b);
    if (!is_plain) {
        value old = loaded(w, n->a->type, place);
        v = (value){old.cell, .flow = wf_join(w, old.flow, v.flow)};
    }
    move_to(w, n);
    store(w, n->a->type, place, v, is_plain);
    return v;
}

static value write_in_parentheses(writer *w, const node *n)
{
    value v = {0};
    const node *temporary = NULL;
    switch (n->kind) {
    case UNARY:
        wf_say(w, n->text);
        return wf_write_value(w, n->a);
    case BINARY:
        return write_operation(w, n);
    case ASSIGN:
    case POSTFIX:
        return write_assignment(w, n);
    case LIST:
        if (!n->type->record)
            wf_reject(w->r, w->at, "this array needs a variable");
        v.cell = wf_new_cell(w, PRIVATE);
        wf_say(w, "LITERAL(");
        wf_say_declaration(w, n->type, v.cell, "");
        wf_say(w, ")");
        return (value){.flow = wf_write_initial(w, n, v.cell)};
    case CONSTRUCT:
        temporary = new_temporary(w, n->type, n->at);
        wf_write_initialisation(w, temporary, n);
        wf_say(w, ",");
        return wf_write_value(w, temporary);
    default:
        wf_reject(w->r, w->at, "a member needs an object, and braces a type");
    }
}

/* ---- The order of an assignment's sides */

static bool may_change_variables(const node *n)
{
    if (!n)
        return false;
    for (int i = 0; i < n->items.count; i++) {
        const node *item = n->items.at[i];
        if (may_change_variables(item) || (item->type && item->type->kind == POINTER &&
                                           !item->type->inner->is_const && n->kind != LIST))
            return true;
    }
    return n->kind == ASSIGN || n->kind == POSTFIX || may_change_variables(n->a) ||
           may_change_variables(n->b) || may_change_variables(n->c);
}

static bool is_fixed_place(const node *n)
{
    while (n->kind == MEMBER || n->kind == ADDRESS)
        n = n->a;
    return n->kind == USE || n->kind == SCRATCH;
}

/* C++17 evaluates the right side first, as in v[n++] = f(n). Compilers of C do so for numbers, but
 * not for structs or for the arguments of an operator's function. */
static bool needs_right_side_first(const node *n)
{
    bool is_operator =
        n->kind == CALL && n->items.count == 2 &&
        wf_is_one_of(n->function->symbol->word->text,
                     "operator= operator+= operator-= operator*= operator/= operator%= operator&= "
                     "operator|= operator^= operator<<= operator>>=");
    if (!is_operator && !(n->kind == ASSIGN && n->type->record))
        return false;
    const node *left = is_operator ? n->items.at[0] : n->a;
    const node *right = is_operator ? n->items.at[1] : n->b;
    return right->kind != SCRATCH && !is_fixed_place(left) &&
           (may_change_variables(left) || may_change_variables(right));
}

static value write_right_side_first(writer *w, const node *n)
{
    const node *right = n->kind == CALL ? n->items.at[1] : n->b;
    node *temporary = new_temporary(w, right->type, n->at);
    node rest = *n;
    node *sides[] = {n->kind == CALL ? n->items.at[0] : NULL, temporary};
    if (n->kind == CALL)
        rest.items.at = sides;
    else
        rest.b = temporary;
    wf_say(w, "(");
    wf_write_initialisation(w, temporary, right);
    wf_say(w, ",");
    value v = wf_write_value(w, &rest);
    wf_say(w, ")");
    return v;
}

value wf_write_value(writer *w, const node *n)
{
    value v = {0};
    move_to(w, n);
    if (needs_right_side_first(n))
        return write_right_side_first(w, n);
    switch (n->kind) {
    case CONSTANT_NODE:
        if (n->type->kind != POINTER) {
            wf_say_constant(w, n);
            return v;
        }
        v.cell = say_cast(w, n->type);
        wf_say(w, "0)");
        return v;
    case STRING:
    case USE:
    case MEMBER:
    case DEREFERENCE:
    case SCRATCH:
        return loaded(w, n->type, write_place(w, n));
    case TEMPORARY:
        return wf_write_value(w, n->a);
    case ADDRESS:
        return wf_write_address(w, n->a);
    case DECAY:
        return pointer_to(w, write_place(w, n->a));
    case CAST:
        return write_cast(w, n);
    case CHOICE:
        return write_choice(w, n, wf_write_value);
    case COMMA:
        return write_comma(w, n, wf_write_value);
    case CALL:
        return wf_write_call(w, n, NULL);
    default:
        wf_say(w, "(");
        v = write_in_parentheses(w, n);
        wf_say(w, ")");
        return v;
    }
}
