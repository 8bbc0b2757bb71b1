/* Expressions. They are written as they are read; their values say only what the translator needs.
 */
#include <string.h>

#include "lib/launch/parser.h"

static value unary(parser *p);

static value computed(flow *from)
{
    return (value){.type = &wf_opaque, .flow = from};
}

/* A variable whose address is taken may be changed by anything. */
static value address_of(parser *p, value v, const type *pointee)
{
    if (v.variable) {
        v.variable->escapes = true;
        wf_vary(p, v.variable->flow);
    }
    space *home = v.home ? v.home : wf_new_space(p, PRIVATE);
    return (value){.type = wf_pointer_to(p, pointee, home), .flow = v.flow};
}

value wf_decayed(parser *p, value v)
{
    return v.type->kind == ARRAY ? address_of(p, v, v.type->inner) : v;
}

/* Volatile shared memory is how old code has the lanes of a warp work in step. */
static value accessed(parser *p, const token *at, value v)
{
    if (v.type->is_volatile && v.home)
        wf_meet(p, at, v.home);
    return v;
}

static value element_of(parser *p, const token *at, value v, flow *index)
{
    if (!v.type->inner)
        wf_reject(p->r, at, "this is not a pointer or an array");
    value element = {v.type->inner, v.type->kind == POINTER ? v.type->space : v.home,
                     v.type->kind == POINTER ? NULL : v.variable,
                     .flow = wf_join(p, v.flow, index)};
    return accessed(p, at, element);
}

static value member_of(parser *p, value v)
{
    const token *name = wf_need_name(p);
    wf_say(p, wf_renamed(p, name->word));
    if (v.type->kind == OPAQUE)
        return computed(v.flow);
    for (const member *m = v.type->record ? v.type->record->members : NULL; m; m = m->next)
        if (m->name == name->word)
            return accessed(
                p, name,
                (value){wf_qualified(p, m->type, v.type), v.home, v.variable, .flow = v.flow});
    wf_reject(p->r, name, "there is no member %s", name->word->text);
}

/* A plain assignment that is sure to run gives a variable a new life, apart from its old one. */
static value assign(parser *p, value target, flow *from, bool replaces)
{
    symbol *variable = target.variable;
    if (variable && replaces && target.is_whole && variable->region == p->region &&
        !variable->escapes)
        variable->flow = wf_new_flow(p);
    else
        from = wf_join(p, from, target.flow);
    if (variable)
        wf_flows(p, wf_join(p, from, wf_control(p)), variable->flow);
    return (value){.type = target.type, .flow = from};
}

/* ---- Primary and postfix expressions */

/* OpenCL's long is CUDA's long long, in a literal and in a format. */
static void say_literal(parser *p)
{
    const token *t = p->at++;
    char *text = (char *)wf_read_text(p->r, "%s", t->word->text);
    bool in_format = false;
    for (char *c = text; *c; c++) {
        in_format = *c == '%' ? !in_format : in_format && strchr("0123456789.-+# l", *c);
        if ((t->kind == NUMBER || in_format) && (c[0] | 32) == 'l' && c[1] == c[0])
            memmove(c, c + 1, strlen(c));
    }
    wf_say(p, text);
}

static value literal(parser *p)
{
    const token *t = p->at;
    say_literal(p);
    if (t->word->text[0] != '"')
        return (value){.type = &wf_opaque, .constant = wf_literal(t)};
    while (p->at->kind == QUOTED)
        say_literal(p);
    return (value){.type = wf_pointer_to(p, wf_number_type(p, "char"), wf_new_space(p, CONSTANT))};
}

static value cast(parser *p, const token *at, const type *to, value v)
{
    v = wf_decayed(p, v);
    bool is_null = v.constant.known && v.constant.value == 0;
    if (to->kind == POINTER && !is_null &&
        (v.type->kind != POINTER ||
         (wf_holds_pointers(to->inner) && !wf_holds_pointers(v.type->inner))))
        wf_reject(p->r, at, "a pointer cannot be made from %s, as its address space is not known",
                  v.type->kind == POINTER ? "other data" : "an integer");
    wf_unify(p, at, to, v.type);
    value result = {.type = to, .flow = v.flow};
    int64_t bits = wf_min(8 * to->bytes - 1, 62);
    if (to->kind == INTEGER && strcmp(to->spelling, "bool") != 0 && v.constant.value >= 0 &&
        v.constant.value < INT64_C(1) << bits)
        result.constant = (integer){v.constant.known, to->is_unsigned, v.constant.value};
    return result;
}

/* static_cast<T>(x) and T(x), which are C++ but mean no more than (T)(x). */
static value cast_by_name(parser *p, const token *at, const type *to)
{
    if (to->kind == RECORD)
        wf_reject(p->r, at, "constructors are C++, and only CUDA C is supported");
    wf_say(p, "((");
    wf_say_declaration(p, to, ")");
    wf_need_copy(p, "(");
    value v = wf_expression(p);
    wf_need_copy(p, ")");
    wf_say(p, ")");
    return cast(p, at, to, v);
}

static value named(parser *p)
{
    const token *name = wf_need_name(p);
    symbol *s = name->word->symbol;
    if (!s)
        return wf_builtin(p, name);
    if (s->kind == FUNCTION)
        return wf_call(p, name, s);
    wf_say(p, s->text);
    if (s->outside)
        s->outside->used = true;
    p->uses_dynamic |= s->is_dynamic;
    return accessed(p, name,
                    (value){s->type, s->home, s->flow ? s : NULL, true, s->flow, s->constant});
}

static value primary(parser *p)
{
    const token *first = p->at;
    if (first->kind == NUMBER || first->kind == QUOTED)
        return literal(p);
    if (wf_omit(p, "NULL nullptr false true")) {
        bool is_true = wf_spelled(first, "true");
        wf_say(p, is_true ? "1" : "0");
        return (value){.type = &wf_opaque, .constant = {true, false, is_true}};
    }
    if (wf_pass(p, "(")) {
        value v = wf_expression(p);
        wf_need_copy(p, ")");
        return v;
    }
    if (wf_omit(p, "static_cast reinterpret_cast const_cast")) {
        wf_need(p, "<");
        const type *to = wf_read_type_name(p);
        wf_need(p, ">");
        return cast_by_name(p, first, to);
    }
    if (wf_at_type(p))
        return cast_by_name(p, first, wf_read_specifiers(p).type);
    if (first->kind != NAME)
        wf_unexpected(p, "a value");
    return named(p);
}

static value postfix(parser *p, value v)
{
    for (const token *op = p->at; wf_pass(p, "[ . -> ++ --"); op = p->at) {
        if (wf_spelled(op, "[")) {
            value index = wf_expression(p);
            wf_need_copy(p, "]");
            v = element_of(p, op, v, index.flow);
        } else if (wf_spelled(op, ". ->")) {
            v = member_of(p, wf_spelled(op, ".") ? v : element_of(p, op, v, NULL));
        } else {
            v = assign(p, v, NULL, false);
        }
    }
    return v;
}

/* ---- Prefix expressions */

static bool at_parenthesised_type(parser *p)
{
    if (!wf_omit(p, "("))
        return false;
    /* (float(x) + 1) is no cast. */
    bool found = wf_at_type(p) && (!wf_spelled(p->at + 1, "(") || wf_spelled(p->at + 2, "*"));
    p->at--;
    return found;
}

static const type *parenthesised_type(parser *p)
{
    wf_need_copy(p, "(");
    const type *t = wf_read_type_name(p);
    wf_say_declaration(p, t, "");
    wf_need_copy(p, ")");
    return t;
}

static value prefixed(parser *p)
{
    const token *op = p->at;
    if (wf_pass(p, "sizeof")) {
        int64_t bytes =
            wf_bytes_of(at_parenthesised_type(p) ? parenthesised_type(p) : unary(p).type);
        return (value){.type = &wf_opaque, .constant = {bytes > 0, true, bytes}};
    }
    if (at_parenthesised_type(p)) {
        const type *to = parenthesised_type(p);
        if (!wf_at(p, "{"))
            return cast(p, op, to, unary(p));
        return postfix(p, (value){.type = to, .flow = wf_initializer(p, to, &(int64_t){0}).flow});
    }
    if (!wf_pass(p, "* & ++ -- + - ! ~"))
        return postfix(p, primary(p));
    value v = unary(p);
    if (wf_spelled(op, "* &"))
        return wf_spelled(op, "*") ? element_of(p, op, v, NULL) : address_of(p, v, v.type);
    if (wf_spelled(op, "++ --"))
        return assign(p, v, NULL, false);
    return (value){.type = &wf_opaque, .flow = v.flow, .constant = wf_fold_unary(op, v.constant)};
}

static value unary(parser *p)
{
    wf_descend(p->r, p->at);
    value v = prefixed(p);
    wf_ascend(p->r);
    return v;
}

/* ---- Infix expressions */

static value operators_above(parser *p, int level)
{
    value a = unary(p);
    while (wf_precedence(p->at) > level) {
        const token *op = p->at++;
        wf_say(p, op->word->text);
        bool is_lazy = wf_spelled(op, "&& ||");
        fork_point from = wf_fork(p, is_lazy ? a.flow : NULL);
        value b = wf_decayed(p, operators_above(p, wf_precedence(op)));
        wf_rejoin(p, from);
        a = wf_decayed(p, a);
        value result = computed(wf_join(p, a.flow, b.flow));
        result.constant = wf_fold(op, a.constant, b.constant);
        if (a.type->kind == POINTER && b.type->kind == POINTER && !is_lazy)
            wf_unify(p, op, a.type, b.type);
        else if (wf_spelled(op, "+ -") && (a.type->kind == POINTER || b.type->kind == POINTER))
            result.type = a.type->kind == POINTER ? a.type : b.type;
        a = result;
    }
    return a;
}

static value conditional(parser *p)
{
    value test = operators_above(p, 0);
    const token *op = p->at;
    if (!wf_pass(p, "?"))
        return test;
    wf_descend(p->r, op);
    fork_point from = wf_fork(p, test.flow);
    value yes = wf_decayed(p, wf_expression(p));
    wf_need_copy(p, ":");
    value no = wf_decayed(p, conditional(p));
    wf_rejoin(p, from);
    wf_ascend(p->r);
    wf_unify(p, op, yes.type, no.type);
    value result = computed(wf_join(p, test.flow, wf_join(p, yes.flow, no.flow)));
    if (yes.type->kind >= POINTER || no.type->kind >= POINTER)
        result.type = yes.type->kind >= POINTER ? yes.type : no.type;
    if (test.constant.known)
        result.constant = test.constant.value ? yes.constant : no.constant;
    return result;
}

value wf_assignment(parser *p)
{
    value target = conditional(p);
    const token *op = p->at;
    if (!wf_pass(p, "= += -= *= /= %= &= |= ^= <<= >>="))
        return target;
    wf_descend(p->r, op);
    value v = wf_decayed(p, wf_assignment(p));
    wf_ascend(p->r);
    wf_unify(p, op, target.type, v.type);
    return assign(p, target, v.flow, wf_spelled(op, "="));
}

value wf_expression(parser *p)
{
    value v = wf_assignment(p);
    while (wf_pass(p, ","))
        v = wf_assignment(p);
    return v;
}

int64_t wf_constant_expression(parser *p)
{
    const token *first = p->at;
    pieces unused = {0};
    pieces *out = p->out;
    p->out = &unused;
    integer constant = conditional(p).constant;
    p->out = out;
    if (!constant.known)
        wf_reject(p->r, first, "expected an integer constant");
    return constant.value;
}

value wf_initializer(parser *p, const type *t, int64_t *count)
{
    const token *first = p->at;
    if (!wf_pass(p, "{")) {
        value v = wf_decayed(p, wf_assignment(p));
        wf_unify(p, first, wf_element_of(t), v.type);
        return v;
    }
    wf_descend(p->r, first);
    value whole = computed(NULL);
    const member *next = t->record ? t->record->members : NULL;
    for (*count = 0; !wf_at(p, "}"); ++*count) {
        const type *part = t->kind == ARRAY ? t->inner : next ? next->type : t;
        if (wf_pass(p, ".")) {
            part = member_of(p, (value){.type = t}).type;
            wf_need_copy(p, "=");
        }
        whole.flow = wf_join(p, whole.flow, wf_initializer(p, part, &(int64_t){0}).flow);
        next = next ? next->next : NULL;
        if (!wf_at(p, "}"))
            wf_need_copy(p, ",");
    }
    wf_need_copy(p, "}");
    wf_ascend(p->r);
    return whole;
}
