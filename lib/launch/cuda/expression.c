/* The grammar of expressions. */
#include "lib/launch/cuda/parser.h"

static node *unary(parser *p);
static node *assignment(parser *p);

/* Reads an expression in brackets, where a '>' compares again. */
static node *enclosed(parser *p, const char *opening, const char *closing)
{
    bool in_angles = p->in_angles;
    p->in_angles = false;
    wf_need(p, opening);
    node *n = wf_expression(p);
    wf_need(p, closing);
    p->in_angles = in_angles;
    return n;
}

static nodes read_list(parser *p, const char *closing)
{
    nodes list = {0};
    bool in_angles = p->in_angles;
    p->in_angles = false;
    wf_descend(p->r, p->at++);
    while (!wf_omit(p, closing)) {
        const token *designator = *closing == '}' && wf_omit(p, ".") ? wf_need_name(p) : NULL;
        if (designator)
            wf_omit(p, "=");
        node *item = wf_read_operand(p);
        if (designator) {
            node *copy = NEW(p->r, node);
            *copy = *item;
            (item = copy)->designator = designator;
        }
        wf_append(p, &list, item);
        if (!wf_at(p, closing))
            wf_need(p, ",");
    }
    wf_ascend(p->r);
    p->in_angles = in_angles;
    return list;
}

nodes wf_read_values(parser *p)
{
    return read_list(p, ")");
}

node *wf_read_operand(parser *p)
{
    if (!wf_at(p, "{"))
        return assignment(p);
    node *braces = wf_node(p, BRACES, p->at, NULL, NULL, NULL);
    braces->items = read_list(p, "}");
    return braces;
}

/* ---- Names */

node *wf_self(parser *p, const token *at, const record *part)
{
    if (!p->function || !p->function->has_self)
        return NULL;
    node *object = wf_dereference(p, wf_use(p, at, p->function->variables[0]));
    /* A lambda holds a reference to the object around it, under the name `this`. */
    for (;;) {
        record *r = object->type->record;
        symbols outer = wf_declared_in(p, r->members, wf_word_of(p, "this"));
        if (part ? wf_derives_from(p, r, part) : outer.count == 0)
            return object;
        if (outer.count == 0)
            return NULL;
        object = wf_followed(p, wf_field_of(p, object, outer.at[0]->field));
    }
}

static node *member_named(parser *p, node *object, const symbol *s)
{
    /* threadIdx.x need not compute threadIdx.y. */
    if (object->kind == LIST && object->variable && object->type->record == s->scope->record &&
        s->field->index < object->items.count) {
        node *item = NEW(p->r, node);
        *item = *object->items.at[s->field->index];
        item->at = object->at;
        item->variable = item->kind == USE ? item->variable : object->variable;
        return item;
    }
    return wf_followed(p, wf_field_of(p, wf_part_of(p, object, s->scope->record), s->field));
}

static node *call_named(parser *p, const name *n, node *object)
{
    if (!wf_at(p, "("))
        return wf_function_as_value(p, n);
    call_site call = {n->at,  n->found,          n->arguments,
                      object, wf_read_values(p), .only_templates = n->has_arguments};
    const scope *home = n->found.count > 0 ? n->found.at[0]->scope : NULL;
    if (home && home->record && !object)
        call.object = wf_self(p, n->at, home->record);
    else if (!object && !n->is_qualified)
        wf_add_associated(p, &call, n->word);
    if (call.candidates.count == 0)
        wf_undeclared(p, n, "declared");
    return wf_call(p, &call, n->word->text);
}

static node *value_named(parser *p, const name *n, node *object)
{
    const symbol *s = n->symbol;
    if (!s)
        return call_named(p, n, object);
    if (s->kind == FIELD) {
        object = object ? object : wf_self(p, n->at, s->scope->record);
        if (!object) /* as in sizeof(member); the writer refuses any other use */
            object =
                wf_dereference(p, wf_node(p, BRACES, n->at,
                                          wf_pointer_to(p, &s->scope->record->type), NULL, NULL));
        return member_named(p, object, s);
    }
    if (s->variable)
        return wf_use(p, n->at, s->variable);
    if (!s->constant)
        wf_mismatch(p->r, n->at, "%s is not a value", n->word->text);
    if (s->constant->type->record)
        return wf_node(p, LIST, n->at, s->constant->type, NULL, NULL);
    return wf_integer(p, n->at, s->constant->type, s->constant->integer);
}

/* ---- Primary and postfix expressions */

static node *made_of_type(parser *p, const token *at, const type *t)
{
    if (wf_is_dependent(t))
        wf_mismatch(p->r, at, "this type is not known yet");
    if (wf_at(p, "{"))
        return wf_from_braces(p, t, wf_read_operand(p));
    if (!wf_at(p, "("))
        wf_unexpected(p, "'('");
    nodes values = wf_read_values(p);
    return values.count == 1 && values.at[0]->type ? wf_cast(p, values.at[0], t, false)
                                                   : wf_construct(p, at, t, values, false);
}

static node *named_cast(parser *p)
{
    const token *keyword = p->at++;
    wf_need(p, "<");
    const type *to = wf_read_type(p);
    wf_need(p, ">");
    return wf_cast(p, enclosed(p, "(", ")"), to, !wf_spelled(keyword, "static_cast"));
}

static node *primary(parser *p)
{
    const token *first = p->at;
    if (first->kind == NUMBER || first->kind == QUOTED)
        return wf_read_literal(p);
    if (wf_is_name(first) || wf_at(p, ":: operator")) {
        const name *n = wf_read_name(p, NULL);
        return n->type ? made_of_type(p, first, n->type) : value_named(p, n, NULL);
    }
    if (wf_at(p, "(") && wf_spelled(first + 1, "{"))
        wf_reject(p->r, first, "statements in expressions are not supported");
    if (wf_at(p, "("))
        return enclosed(p, "(", ")");
    if (wf_at(p, "["))
        return wf_read_lambda(p);
    if (wf_omit(p, "true false"))
        return wf_integer(p, first, wf_number(BOOL), wf_spelled(first, "true"));
    if (wf_omit(p, "nullptr"))
        return wf_integer(p, first, &wf_null_pointer, 0);
    if (wf_at(p, "static_cast reinterpret_cast const_cast"))
        return named_cast(p);
    node *object = wf_at(p, "this") ? wf_self(p, p->at++, NULL) : NULL;
    if (object)
        return wf_address(p, object);
    if (!wf_at(p, "void bool char short int long float double signed unsigned typename decltype"))
        wf_unexpected(p, "a value");
    return made_of_type(p, first, wf_read_specifiers(p).type);
}

static node *member_access(parser *p, const token *op, node *object)
{
    if (wf_spelled(op, "->")) {
        node *call = wf_overloaded(p, op, "->", object, NULL);
        object = wf_scalar(p, call ? call : object);
        if (object->type->kind != POINTER)
            wf_mismatch(p->r, op, "this is not a pointer or an array");
        object = wf_dereference(p, object);
    }
    if (!object->type->record)
        wf_mismatch(p->r, op, "%s has no members", wf_type_text(p, object->type));
    wf_omit(p, "template");
    const name *n = wf_read_name(p, object->type->record);
    if (n->found.count == 0)
        wf_mismatch(p->r, n->at, "there is no member %s in %s", n->word->text, object->type->name);
    return value_named(p, n, object);
}

static node *call_object(parser *p, node *object)
{
    if (!object->type->record)
        wf_mismatch(p->r, p->at, "%s cannot be called", wf_type_text(p, object->type));
    const name *callee = object->type->record->callee;
    const token *at = p->at;
    if (callee)
        return wf_call(
            p, &(call_site){at, callee->found, callee->arguments, .values = wf_read_values(p)},
            callee->word->text);
    call_site call = {.at = at, .object = object};
    call.candidates =
        wf_look_in(p, wf_members_of(p, object->type->record), wf_word_of(p, "operator()"), NULL);
    call.values = wf_read_values(p);
    return wf_call(p, &call, "operator()");
}

static node *postfix(parser *p, node *n)
{
    for (const token *op = p->at; wf_at(p, "[ ( . -> ++ --"); op = p->at) {
        if (wf_at(p, "["))
            n = wf_subscript(p, op, n, enclosed(p, "[", "]"));
        else if (wf_at(p, "("))
            n = call_object(p, n);
        else if (wf_omit(p, ". ->"))
            n = member_access(p, op, n);
        else
            n = wf_unary(p, p->at++, n, true);
    }
    return n;
}

/* ---- Prefix expressions */

/* NULL, having read nothing, unless a type follows in parentheses. */
static const type *parenthesised_type(parser *p)
{
    if (!wf_omit(p, "("))
        return NULL;
    if (!wf_at_type(p)) {
        p->at--;
        return NULL;
    }
    const type *t = wf_read_type(p);
    wf_need(p, ")");
    return t;
}

static node *size_of(parser *p)
{
    const token *op = p->at++;
    const type *t = parenthesised_type(p);
    t = wf_referred(t ? t : unary(p)->type);
    int64_t bytes = wf_spelled(op, "sizeof") ? wf_bytes_of(p, t) : wf_alignment_of(p, t);
    if (bytes == 0)
        wf_mismatch(p->r, op, "%s has no size", wf_type_text(p, t));
    return wf_integer(p, op, wf_number(UNSIGNED_LONG), bytes);
}

static node *prefixed(parser *p)
{
    const token *op = p->at;
    if (wf_at(p, "sizeof alignof"))
        return size_of(p);
    if (wf_omit(p, "* & ++ -- + - ! ~"))
        return wf_unary(p, op, unary(p), false);
    const type *to = parenthesised_type(p);
    if (to && !wf_at(p, "{"))
        return wf_cast(p, unary(p), to, false);
    return postfix(p, to ? wf_from_braces(p, to, wf_read_operand(p)) : primary(p));
}

static node *unary(parser *p)
{
    wf_descend(p->r, p->at);
    node *n = prefixed(p);
    wf_ascend(p->r);
    return n;
}

/* ---- Infix expressions */

static int precedence_here(const parser *p)
{
    if (p->in_angles && wf_at(p, ">"))
        return 0;
    return wf_precedence_of(p->at->is_half               ? ">>"
                            : p->at->kind == PUNCTUATION ? p->at->word->text
                                                         : "");
}

static node *operators_above(parser *p, int level)
{
    node *a = unary(p);
    for (int own; (own = precedence_here(p)) > level;) {
        const token *op = p->at;
        p->at += 1 + op->is_half;
        a = wf_binary(p, op, op->is_half ? ">>" : op->word->text, a, operators_above(p, own));
    }
    return a;
}

static node *assignment(parser *p)
{
    node *a = operators_above(p, 0);
    const token *op = p->at;
    if (!wf_omit(p, "? = += -= *= /= %= &= |= ^= <<= >>="))
        return a;
    wf_descend(p->r, op);
    if (wf_spelled(op, "?")) {
        node *yes = wf_expression(p);
        wf_need(p, ":");
        a = wf_choice(p, op, a, yes, assignment(p));
    } else {
        a = wf_assign(p, op, a, wf_read_operand(p));
    }
    wf_ascend(p->r);
    return a;
}

node *wf_expression(parser *p)
{
    node *a = assignment(p);
    for (const token *op = p->at; wf_omit(p, ","); op = p->at) {
        node *b = assignment(p);
        node *call = wf_overloaded(p, op, ",", a, b);
        a = call ? call : wf_node(p, COMMA, op, b->type, a, b);
        a->is_lvalue = call ? a->is_lvalue : b->is_lvalue;
    }
    return a;
}

node *wf_read_constant(parser *p)
{
    const token *first = p->at;
    node *constant = wf_evaluate(p, wf_scalar(p, assignment(p)));
    bool is_function =
        constant && p->in_angles && constant->type->record && constant->type->record->callee;
    if (!constant ||
        (constant->type->kind != INTEGER && constant->type->kind != NULL_POINTER && !is_function))
        wf_reject(p->r, first, "expected an integer constant");
    return constant;
}
