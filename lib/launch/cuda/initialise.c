/* Initial values: constructors, braces and defaults. */
#include "lib/launch/cuda/parser.h"

enum { MOST_CONSTRUCTED = 4096 };

static bool needs_construction(parser *p, const type *t)
{
    record *r = wf_element_of(t)->record;
    if (r)
        wf_complete(p, r);
    return r && r->needs_construction;
}

static node *empty_braces(parser *p, const token *at)
{
    return wf_node(p, BRACES, at, NULL, NULL, NULL);
}

/* ---- Constructors */

/* The default constructor that C++ writes for a struct whose members have initial values. */
static function *implicit_constructor(parser *p, record *r)
{
    const word *w = wf_word_of(p, "the implicit constructor");
    symbols known = wf_declared_in(p, r->members, w);
    if (known.count > 0)
        return known.at[0]->deducible;
    symbol *s = wf_declare(p, r->members, w, FUNCTION, r->keyword);
    s->storage.is_constexpr = true;
    s->deducible = NEW(p->r, function);
    *s->deducible = (function){s,
                               r->members,
                               .owner = r,
                               .result = &wf_void,
                               .has_self = true,
                               .is_constructor = true,
                               .is_defaulted = true,
                               .tail = r->keyword,
                               .serial = ++p->serial};
    return s->deducible;
}

static node *copy_of(parser *p, node *value, record *r)
{
    if (r->copies_by_members && value->is_lvalue)
        wf_reject(p->r, value->at,
                  "copying a struct whose member has its own copy constructor is not supported");
    return wf_part_of(p, value, r);
}

/* Whether a template such as T(U &&) fits a value better than the T(const T &) that C++ writes. */
static bool template_takes_copy(parser *p, record *r, node *value)
{
    if (!r->has_constructors || r->has_own_copy || !value->is_lvalue || value->type->is_const)
        return false;
    call_site call = {value->at, wf_declared_in(p, r->members, wf_word_of(p, CONSTRUCTOR_WORD)),
                      .values = {&value, 1, 1}, .only_implicit = true, .only_standard = true};
    const function *f = wf_choose(p, &call);
    const type *taken = f && f->symbol->header ? f->parameters[0].type : NULL;
    return taken && taken->kind == REFERENCE && wf_same_type(taken->inner, value->type);
}

/* With `is_default`, what C++ leaves undefined is NULL, and not zero. */
static node *construct(parser *p, const token *at, record *r, nodes values, bool is_implicit,
                       bool is_default)
{
    wf_complete(p, r);
    node *only = values.count == 1 ? values.at[0] : NULL;
    if (only && only->type && only->type->record && wf_derives_from(p, only->type->record, r) &&
        !(r->has_own_copy && wf_has_address(only)) && !template_takes_copy(p, r, only))
        return copy_of(p, only, r);
    call_site call = {at, wf_declared_in(p, r->members, wf_word_of(p, CONSTRUCTOR_WORD)),
                      .values = values, .only_implicit = is_implicit,
                      .only_standard = is_implicit && only};
    function *f = r->has_constructors ? wf_choose(p, &call) : NULL;
    if (f && !f->is_defaulted)
        return wf_call_of(p, f, &call);
    if (!f && (r->has_constructors || values.count > 0))
        return wf_call(p, &call, wf_read_text(p->r, "constructor of %s", r->type.name));
    if (only)
        return wf_converted(p, only, &r->type);
    bool has_work = false;
    for (const field *m = r->fields; m; m = m->next)
        has_work |= m->initial || (!r->is_union && needs_construction(p, m->type));
    if (!has_work)
        return is_default ? NULL : wf_node(p, LIST, at, &r->type, NULL, NULL);
    node *made = wf_call_of(p, implicit_constructor(p, r), &call);
    made->is_implicit = !is_default;
    return made;
}

node *wf_construct(parser *p, const token *at, const type *t, nodes values, bool is_implicit)
{
    if (t->record)
        return construct(p, at, t->record, values, is_implicit, false);
    if (values.count > 1)
        wf_mismatch(p->r, at, "%s is made from one value", wf_type_text(p, t));
    if (values.count == 0 && t->kind != VOID)
        return wf_from_braces(p, t, empty_braces(p, at));
    return wf_cast(p, values.count ? values.at[0] : wf_integer(p, at, wf_number(INT), 0), t, false);
}

/* ---- Braces */

typedef struct {
    const node *braces;
    int next;
} items;

static node *fill(parser *p, const type *t, items *from);

static bool is_aggregate(parser *p, const type *t)
{
    if (t->record)
        wf_complete(p, t->record);
    return t->kind == ARRAY || (t->record && !t->record->has_constructors);
}

static bool is_text_for(const type *t, const node *value)
{
    return value->kind == STRING && t->kind == ARRAY && t->inner->bytes == 1;
}

static node *from_text(parser *p, const type *t, const node *string)
{
    if (t->length && t->length < string->type->length)
        wf_reject(p->r, string->at, "this string is longer than its array");
    node *list =
        wf_node(p, LIST, string->at, t->length ? t : wf_array_of(p, t->inner, string->type->length),
                NULL, NULL);
    for (int64_t i = 0; i + 1 < string->type->length; i++)
        wf_append(p, &list->items, wf_integer(p, string->at, t->inner, string->text[i]));
    return list;
}

/* An inner array or struct may go without braces of its own. */
static node *next_item(parser *p, const type *t, items *from)
{
    node *item = from->braces->items.at[from->next];
    if (is_text_for(t, item) && ++from->next)
        return from_text(p, t, item);
    if (item->kind != BRACES && is_aggregate(p, t) && wf_fit(p, item, t, false) == NO_FIT &&
        !(t->record && t->record->is_empty))
        return fill(p, t, from);
    from->next++;
    return wf_converted(p, item, t);
}

static node *default_of_field(parser *p, const record *r, const field *f, function *in)
{
    position from = wf_detour(p, f->initial, r->members);
    p->function = in;
    const type *t = f->type;
    node *value = wf_read_initial(p, &t);
    wf_resume(p, from);
    return value;
}

/* There is no object yet, through which to reach the other members. */
static node *default_under_braces(parser *p, const record *r, const field *f)
{
    for (const token *t = f->initial, *end = wf_end_of_initial(p, t); t < end; t++) {
        symbols named =
            wf_is_name(t) && !wf_spelled(t - 1, ". -> ::") && !wf_spelled(t - 2, "sizeof")
                ? wf_declared_in(p, r->members, t->word)
                : (symbols){0};
        if (named.count > 0 && named.at[0]->kind == FIELD)
            wf_reject(p->r, t,
                      "under braces, a default value that uses another member is not supported");
    }
    return default_of_field(p, r, f, NULL);
}

static void fill_record(parser *p, node *list, items *from)
{
    const record *r = list->type->record;
    const nodes *given = &from->braces->items;
    for (const field *f = r->fields; f; f = r->is_union ? NULL : f->next) {
        const token *designator =
            from->next < given->count ? given->at[from->next]->designator : NULL;
        if (from->next < given->count && (!designator || designator->word == f->name->word))
            wf_append(p, &list->items, next_item(p, f->type, from));
        else if (f->initial)
            wf_append(p, &list->items, default_under_braces(p, r, f));
        else
            wf_append(p, &list->items, wf_converted(p, empty_braces(p, list->at), f->type));
    }
}

static void fill_array(parser *p, node *list, items *from)
{
    const type *t = list->type;
    while (from->next < from->braces->items.count && (!t->length || list->items.count < t->length))
        wf_append(p, &list->items, next_item(p, t->inner, from));
    if (!t->length && list->items.count == 0)
        wf_reject(p->r, list->at, "an array's size must be positive");
    if (!t->length)
        list->type = wf_qualified(p, wf_array_of(p, t->inner, list->items.count), t);
    if (!needs_construction(p, t))
        return;
    if (t->length - list->items.count > MOST_CONSTRUCTED)
        wf_reject(p->r, list->at, "braces can construct %d elements at most", MOST_CONSTRUCTED);
    while (list->items.count < t->length)
        wf_append(p, &list->items, wf_from_braces(p, t->inner, empty_braces(p, list->at)));
}

static node *fill(parser *p, const type *t, items *from)
{
    node *list = wf_node(p, LIST, from->braces->at, wf_unqualified(p, t), NULL, NULL);
    wf_descend(p->r, list->at);
    (t->record ? fill_record : fill_array)(p, list, from);
    wf_ascend(p->r);
    return list;
}

node *wf_from_braces(parser *p, const type *t, node *braces)
{
    node *only = braces->items.count == 1 ? braces->items.at[0] : NULL;
    if (only && is_text_for(t, only))
        return from_text(p, t, only);
    if (t->record &&
        (!is_aggregate(p, t) || (only && only->type && only->type->record == t->record)))
        return wf_construct(p, braces->at, t, braces->items, false);
    /* A list holds only the first member of a union. */
    if (t->record && t->record->is_union && t->record->needs_construction && !braces->items.count)
        return wf_construct(p, braces->at, t, braces->items, false);
    if (is_aggregate(p, t)) {
        items from = {braces, 0};
        node *list = fill(p, t, &from);
        if (from.next < braces->items.count)
            wf_mismatch(p->r, braces->items.at[from.next]->at, "%s has no place for this value",
                        wf_type_text(p, t));
        return list;
    }
    if (braces->items.count > 1 || (!t->number && t->kind != POINTER && !only))
        wf_mismatch(p->r, braces->at, "%s is made from one value", wf_type_text(p, t));
    if (only && t->enumerators)
        return wf_cast(p, only, t, false);
    return only ? wf_converted(p, only, t) : wf_integer(p, braces->at, wf_unqualified(p, t), 0);
}

node *wf_read_initial(parser *p, const type **t)
{
    const token *at = p->at;
    if (!wf_at(p, "= ( {"))
        return NULL;
    nodes values = wf_at(p, "(") ? wf_read_values(p) : (nodes){0};
    bool is_direct = wf_spelled(at, "(");
    if (!is_direct) {
        wf_omit(p, "=");
        wf_append(p, &values, wf_read_operand(p));
    }
    if (wf_is_dependent(*t) && values.count == 1) {
        if (wf_spelled(at, "{") && values.at[0]->items.count == 1)
            values.at[0] = values.at[0]->items.at[0];
        *t = wf_deduce_auto(p, *t, values.at[0]);
    }
    node *value = NULL;
    if (values.count == 1 && is_text_for(*t, values.at[0]))
        value = from_text(p, *t, values.at[0]);
    else if (is_direct && (values.count != 1 || (*t)->kind != REFERENCE))
        value = wf_construct(p, at, *t, values, false);
    else
        value = wf_converted(p, values.at[0], *t);
    if ((*t)->kind == ARRAY && !(*t)->length)
        *t = wf_qualified(p, value->type, *t);
    return value;
}

/* ---- Statements that initialise */

static node *element_at(parser *p, node *array, node *index)
{
    return wf_dereference(p, wf_binary(p, array->at, "+", array, index));
}

/* for (int i = first; i < length; i++) gives array[i] its default, or zero. */
static node *initialise_rest(parser *p, node *array, int first, bool with_zero)
{
    const token *at = array->at;
    const type *index_type = wf_number(INT);
    node *declaration =
        wf_node(p, DECLARE, at, &wf_void, wf_integer(p, at, index_type, first), NULL);
    declaration->variable = wf_new_local(p, NULL, index_type);
    node *i = wf_use(p, at, declaration->variable);
    node *each = wf_initialise(
        p, element_at(p, array, i),
        with_zero ? wf_from_braces(p, array->type->inner, empty_braces(p, at)) : NULL);
    if (!each)
        return NULL;
    node *step = wf_node(p, ASSIGN, at, index_type, i, wf_integer(p, at, index_type, 1));
    step->text = "+";
    node *more = wf_binary(p, at, "<", i, wf_integer(p, at, index_type, array->type->length));
    node *loop = wf_node(p, LOOP, at, &wf_void, more, step);
    loop->c = each;
    loop->text = "";
    node *block = wf_node(p, BLOCK, at, &wf_void, NULL, NULL);
    wf_append(p, &block->items, declaration);
    wf_append(p, &block->items, loop);
    return block;
}

node *wf_initialise(parser *p, node *target, node *value)
{
    const type *t = target->type;
    if (!value && !needs_construction(p, t))
        return NULL;
    if (t->kind != ARRAY) {
        value = value ? value : construct(p, target->at, t->record, (nodes){0}, false, true);
        return value ? wf_node(p, INITIALISE, target->at, &wf_void, target, value) : NULL;
    }
    if (!value)
        return initialise_rest(p, target, 0, false);
    node *block = wf_node(p, BLOCK, target->at, &wf_void, NULL, NULL);
    for (int i = 0; i < value->items.count; i++) {
        node *element = element_at(p, target, wf_integer(p, target->at, wf_number(INT), i));
        wf_append(p, &block->items, wf_initialise(p, element, value->items.at[i]));
    }
    if (value->items.count < t->length)
        wf_append(p, &block->items, initialise_rest(p, target, value->items.count, true));
    return block;
}

/* Reads one item of a constructor's list. Returns false if it hands over to another constructor. */
static bool read_field_value(parser *p, node *object, node **values, node *block)
{
    record *r = object->type->record;
    const token *at = p->at;
    symbols own = wf_declared_in(p, r->members, at->word);
    const field *f = own.count > 0 ? own.at[0]->field : NULL;
    const name *n = f ? NULL : wf_read_name(p, NULL);
    p->at += f != NULL;
    for (const field *base = r->fields; base && !f; base = base->next)
        f = base->is_base && n->type && n->type->record == base->type->record ? base : NULL;
    field *inner = !f && n->symbol ? n->symbol->field : NULL; /* of an anonymous union */
    const type *t = f ? f->type : inner ? inner->type : n->type;
    if (!t || (!f && !inner && t->record != r) || !wf_at(p, "( {"))
        wf_reject(p->r, at, "expected a member or a base, and its value");
    node *value = wf_read_initial(p, &t);
    if (f) {
        values[f->index] = value;
        return true;
    }
    node *target =
        inner ? wf_field_of(p, wf_part_of(p, object, n->symbol->scope->record), inner) : object;
    wf_append(p, &block->items, wf_initialise(p, target, value));
    return inner != NULL;
}

void wf_initialise_fields(parser *p, node *object, node *block)
{
    record *r = object->type->record;
    node **values = wf_read_memory(p->r, (size_t)r->field_count * sizeof(node *));
    while (wf_omit(p, ": ,"))
        if (!read_field_value(p, object, values, block))
            return;
    for (field *f = r->fields; f; f = f->next) {
        node *value = values[f->index];
        value = !value && f->initial ? default_of_field(p, r, f, p->function) : value;
        if (f->is_absent && value && value->kind != CONSTRUCT)
            continue;
        node *step =
            value || !r->is_union ? wf_initialise(p, wf_field_of(p, object, f), value) : NULL;
        if (step)
            wf_append(p, &block->items, step);
    }
}
