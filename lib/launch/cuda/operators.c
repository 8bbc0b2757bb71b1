/* Making nodes: the types and the meanings of C++'s operators. */
#include <string.h>
#include <weft/launch.h>

#include "lib/launch/cuda/parser.h"

enum { MOST_DEPTH = 10 * WEFT_MAX_SOURCE_NESTING };

node *wf_node(parser *p, node_kind kind, const token *at, const type *t, node *a, node *b)
{
    node *n = NEW(p->r, node);
    *n = (node){kind, .at = at, .type = t, .a = a, .b = b};
    n->depth = (int)wf_max(a ? a->depth : 0, b ? b->depth : 0) + 1;
    if (n->depth > MOST_DEPTH)
        wf_reject(p->r, at, "this expression has more than %d operations in a row", MOST_DEPTH);
    return n;
}

void wf_append(parser *p, nodes *list, node *n)
{
    list->at = wf_read_grow(p->r, (void *)list->at, list->count, &list->capacity, sizeof(node *));
    list->at[list->count++] = n;
}

node *wf_integer(parser *p, const token *at, const type *t, int64_t value)
{
    node *n = wf_node(p, CONSTANT_NODE, at, t, NULL, NULL);
    n->integer = wf_wrapped(t, value);
    return n;
}

static node *operation(parser *p, node_kind kind, const token *at, const char *op, const type *t,
                       node *a, node *b)
{
    node *n = wf_node(p, kind, at, t, a, b);
    n->text = op;
    return n;
}

/* ---- Addresses. A reference is a pointer, which each use follows. */

bool wf_has_address(const node *n)
{
    return n->is_lvalue || (n->kind >= STRING && n->kind <= TEMPORARY);
}

node *wf_addressable(parser *p, node *n)
{
    return wf_has_address(n) ? n : wf_node(p, TEMPORARY, n->at, n->type, n, NULL);
}

node *wf_address(parser *p, node *n)
{
    if (n->kind == DEREFERENCE)
        return n->a;
    return wf_node(p, ADDRESS, n->at, wf_pointer_to(p, n->type), wf_addressable(p, n), NULL);
}

node *wf_dereference(parser *p, node *pointer)
{
    const type *t = pointer->type->inner;
    if (t->kind == VOID)
        wf_mismatch(p->r, pointer->at, "a pointer to void cannot be followed");
    if (t->record && t->record->state == NAMED && (t->record->head || t->record->template))
        wf_complete(p, t->record);
    node *n = wf_node(p, DEREFERENCE, pointer->at, t, pointer, NULL);
    n->is_lvalue = true;
    return n;
}

node *wf_followed(parser *p, node *n)
{
    const type *t = n->type;
    if (t->kind != REFERENCE)
        return n;
    n->type = wf_pointer_to(p, t->inner);
    node *referred = wf_dereference(p, n);
    referred->is_lvalue = !t->is_rvalue || n->kind != CALL;
    return referred;
}

node *wf_use(parser *p, const token *at, variable *v)
{
    if (v->residence == INLINED) {
        node *copy = NEW(p->r, node);
        *copy = *v->initial;
        copy->at = at;
        copy->variable = copy->kind == USE ? copy->variable : v;
        if (!v->type->number)
            return copy;
        /* A named number is its value, so that it need not be in any one kind of memory. */
        node *n = wf_node(p, TEMPORARY, at, v->type, copy, NULL);
        n->variable = v;
        n->is_lvalue = true;
        return n;
    }
    node *n = wf_node(p, USE, at, v->type, NULL, NULL);
    n->variable = v;
    n->is_lvalue = true;
    return wf_followed(p, n);
}

/* ---- Overloaded operators */

static bool may_overload(const node *n)
{
    return n && n->type && (n->type->record || n->type->enumerators);
}

node *wf_overloaded(parser *p, const token *at, const char *op, node *a, node *b)
{
    if (!may_overload(a) && !may_overload(b))
        return NULL;
    const word *w = wf_word_of(p, wf_read_text(p->r, "operator%s", op));
    node *values[] = {a, b};
    call_site call = {at, .values = {values, b ? 2 : 1, 2}, .is_operator = true};
    scope *members = a->type && a->type->record ? wf_members_of(p, a->type->record) : NULL;
    /* The assignment that C++ writes for a struct hides those of its bases. */
    if (members && (strcmp(op, "=") != 0 || wf_declared_in(p, members, w).count > 0))
        call.candidates = wf_look_in(p, members, w, NULL);
    symbols free_ones = wf_look_up_free(p, w, at);
    for (int i = 0; i < free_ones.count; i++)
        wf_append_symbol(p, &call.candidates, free_ones.at[i]);
    wf_add_associated(p, &call, w);
    function *f = wf_choose(p, &call);
    return f && !f->is_defaulted ? wf_call_of(p, f, &call) : NULL;
}

/* ---- Built-in operators */

static _Noreturn void invalid_operands(parser *p, const token *at, const char *op, const node *a,
                                       const node *b)
{
    wf_mismatch(p->r, at, "invalid operands for '%s': %s%s%s", op, wf_type_text(p, a->type),
                b ? " and " : "", b ? wf_type_text(p, b->type) : "");
}

static void require_assignable(parser *p, const token *at, const node *target)
{
    bool is_mutable = target->kind == MEMBER && target->field->is_mutable;
    if (!target->type || (!target->is_lvalue && !target->type->record) ||
        (target->type->is_const && !is_mutable) || target->type->kind == ARRAY)
        wf_mismatch(p->r, at, "this %s cannot be assigned to", wf_type_text(p, target->type));
}

static void require_sized_target(parser *p, const token *at, const type *pointer)
{
    if (wf_bytes_of(p, pointer->inner) == 0)
        wf_mismatch(p->r, at, "%s points to something without a size", wf_type_text(p, pointer));
}

static node *step(parser *p, const token *op, node *a, bool is_postfix)
{
    require_assignable(p, op, a);
    if (a->type->kind == POINTER)
        require_sized_target(p, op, a->type);
    else if (!wf_is_arithmetic(a->type))
        invalid_operands(p, op, op->word->text, a, NULL);
    node *n = operation(p, is_postfix ? POSTFIX : ASSIGN, op, op->word->text + 1,
                        wf_unqualified(p, a->type), a, wf_integer(p, op, wf_number(INT), 1));
    n->is_lvalue = !is_postfix;
    return n;
}

node *wf_unary(parser *p, const token *op, node *a, bool is_postfix)
{
    const char *text = op->word->text;
    node *call =
        wf_overloaded(p, op, text, a, is_postfix ? wf_integer(p, op, wf_number(INT), 0) : NULL);
    if (call)
        return call;
    if (wf_spelled(op, "++ --"))
        return step(p, op, a, is_postfix);
    if (*text == '!')
        return wf_folded(p,
                         operation(p, UNARY, op, text, wf_number(BOOL), wf_condition(p, a), NULL));
    if ((*text == '&' || *text == '*') && a->type->record && a->type->record->callee)
        return a;
    if (*text == '&') {
        if (!a->is_lvalue && !a->variable)
            wf_mismatch(p->r, op, "this has no address");
        node *address = NEW(p->r, node);
        *address = *wf_address(p, a);
        return wf_cast(p, address, wf_pointer_to(p, a->type), true);
    }
    a = wf_scalar(p, a);
    if (a->type->kind == POINTER && (*text == '*' || *text == '+'))
        return *text == '*' ? wf_dereference(p, a) : a;
    if (*text == '*')
        wf_mismatch(p->r, op, "this is not a pointer or an array");
    if (!wf_is_arithmetic(a->type) || (*text == '~' && a->type->kind == REAL))
        invalid_operands(p, op, text, a, NULL);
    const type *t = wf_promoted(a->type);
    return wf_folded(p, operation(p, UNARY, op, text, t, wf_converted(p, a, t), NULL));
}

/* The type that two pointers, or a pointer and a null, can both become; or NULL. */
static const type *common_pointer(parser *p, node *a, node *b)
{
    if (a->type->kind == POINTER && wf_fit(p, b, a->type, true) != NO_FIT)
        return wf_unqualified(p, a->type);
    if (b->type->kind == POINTER && wf_fit(p, a, b->type, true) != NO_FIT)
        return wf_unqualified(p, b->type);
    if (a->type->kind != POINTER || b->type->kind != POINTER ||
        !wf_alike(a->type->inner, b->type->inner))
        return NULL;
    return wf_pointer_to(p, wf_qualified(p, a->type->inner, b->type->inner));
}

static node *pointer_operation(parser *p, const token *at, const char *op, node *a, node *b)
{
    if (strcmp(op, "+") == 0 && b->type->kind == POINTER && a->type->kind != POINTER)
        return pointer_operation(p, at, op, b, a);
    if (wf_is_one_of(op, "+ -") && b->type->kind == INTEGER && !b->type->is_scoped) {
        require_sized_target(p, at, a->type);
        return operation(p, BINARY, at, op, wf_unqualified(p, a->type), a, b);
    }
    const type *t = common_pointer(p, a, b);
    if (!t || !wf_is_one_of(op, "- == != < > <= >="))
        invalid_operands(p, at, op, a, b);
    if (*op == '-')
        require_sized_target(p, at, t);
    return operation(p, BINARY, at, op, wf_number(*op == '-' ? LONG : BOOL), wf_converted(p, a, t),
                     wf_converted(p, b, t));
}

node *wf_binary(parser *p, const token *at, const char *op, node *a, node *b)
{
    node *call = wf_overloaded(p, at, op, a, b);
    if (call)
        return call;
    if (wf_is_one_of(op, "&& ||")) {
        a = wf_condition(p, a);
        return wf_folded(p, operation(p, BINARY, at, op, wf_number(BOOL), a, wf_condition(p, b)));
    }
    a = wf_scalar(p, a);
    b = wf_scalar(p, b);
    if (a->type->kind == POINTER || b->type->kind == POINTER)
        return pointer_operation(p, at, op, a, b);
    bool compares = wf_is_one_of(op, "== != < > <= >=");
    if (compares && a->type->is_scoped && wf_alike(a->type, b->type))
        return wf_folded(p, operation(p, BINARY, at, op, wf_number(BOOL), a, b));
    if (!wf_is_arithmetic(a->type) || !wf_is_arithmetic(b->type) ||
        ((a->type->kind == REAL || b->type->kind == REAL) && wf_is_one_of(op, "% & | ^ << >>")))
        invalid_operands(p, at, op, a, b);
    bool shifts = wf_is_one_of(op, "<< >>");
    const type *t = shifts ? wf_promoted(a->type) : wf_common_type(a->type, b->type);
    a = wf_converted(p, a, t);
    b = wf_converted(p, b, shifts ? wf_promoted(b->type) : t);
    return wf_folded(p, operation(p, BINARY, at, op, compares ? wf_number(BOOL) : t, a, b));
}

node *wf_assign(parser *p, const token *op, node *a, node *b)
{
    const char *text = op->word->text;
    bool is_plain = *text == '=';
    const record *r = a->type ? a->type->record : NULL;
    bool is_copy = is_plain && r && b->type && b->type->record == r && !r->has_own_assignment;
    node *call = is_copy ? NULL : wf_overloaded(p, op, text, a, b);
    if (call)
        return call;
    require_assignable(p, op, a);
    const char *inner = wf_read_text(p->r, "%.*s", (int)strlen(text) - 1, text);
    if (is_plain && r && r->copies_by_members)
        wf_reject(p->r, op,
                  "assigning a struct whose member has its own operator= is not supported");
    if (!is_plain && r)
        invalid_operands(p, op, text, a, b);
    if (!is_plain)
        wf_binary(p, op, inner, a, b = wf_scalar(p, b)); /* which checks the types */
    else if (!is_copy)
        b = wf_converted(p, b, a->type);
    node *n = operation(p, ASSIGN, op, inner, a->type, wf_addressable(p, a), b);
    n->is_lvalue = true;
    return n;
}

node *wf_subscript(parser *p, const token *at, node *a, node *b)
{
    node *call = a->type->record ? wf_overloaded(p, at, "[]", a, b) : NULL;
    if (call)
        return call;
    a = wf_scalar(p, a);
    b = wf_scalar(p, b);
    if (a->type->kind != POINTER && b->type->kind != POINTER)
        wf_mismatch(p->r, at, "this is not a pointer or an array");
    return wf_dereference(p, pointer_operation(p, at, "+", a, b));
}

static const type *common_result(parser *p, const token *at, node **yes, node **no)
{
    const type *x = (*yes)->type;
    const type *y = (*no)->type;
    if (wf_alike(x, y) && x->kind != ARRAY)
        return wf_unqualified(p, x);
    if (x->record || y->record) {
        bool to_y = wf_fit(p, *yes, y, false) != NO_FIT;
        if (to_y != (wf_fit(p, *no, x, false) != NO_FIT))
            return wf_unqualified(p, to_y ? y : x);
    }
    *yes = wf_scalar(p, *yes);
    *no = wf_scalar(p, *no);
    if (wf_is_arithmetic((*yes)->type) && wf_is_arithmetic((*no)->type))
        return wf_common_type((*yes)->type, (*no)->type);
    const type *t = common_pointer(p, *yes, *no);
    if (!t)
        invalid_operands(p, at, "?:", *yes, *no);
    return t;
}

node *wf_choice(parser *p, const token *at, node *test, node *yes, node *no)
{
    if (!yes->type || !no->type)
        wf_reject(p->r, at, "braces cannot stand here");
    test = wf_condition(p, test);
    bool is_lvalue = yes->is_lvalue && no->is_lvalue && wf_alike(yes->type, no->type) &&
                     yes->type->kind != ARRAY;
    const type *t =
        is_lvalue ? wf_qualified(p, yes->type, no->type) : common_result(p, at, &yes, &no);
    if (!is_lvalue && t->kind != VOID) {
        yes = wf_converted(p, yes, t);
        no = wf_converted(p, no, t);
    }
    node *chosen = test->integer ? yes : no;
    if (test->kind == CONSTANT_NODE && (is_lvalue || chosen->kind == CONSTANT_NODE))
        return chosen;
    node *n = wf_node(p, CHOICE, at, t, test, yes);
    n->c = no;
    n->depth = (int)wf_max(n->depth, no->depth + 1);
    n->is_lvalue = is_lvalue;
    return n;
}
