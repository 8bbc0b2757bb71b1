/* A lambda is a struct whose members are what it captures, and whose operator() is its body. A
 * function that is passed to a template is an empty struct of a type of its own. */
#include "lib/launch/cuda/parser.h"

static void capture(parser *p, node *closure, const token *at, const word *w, node *value,
                    bool by_reference)
{
    record *r = closure->type->record;
    if (wf_declared_in(p, r->members, w).count > 0)
        return;
    if (!by_reference && value->type->kind == ARRAY)
        wf_reject(p->r, at, "an array can be captured only by reference");
    const type *t =
        by_reference ? wf_reference_to(p, value->type, false) : wf_unqualified(p, value->type);
    symbol *s = wf_declare(p, r->members, w, FIELD, at);
    s->field = wf_add_field(p, r, at, t);
    wf_append(p, &closure->items, wf_converted(p, value, t));
}

/* Captures what a name stands for here, if that belongs to one thread. */
static void capture_named(parser *p, node *closure, const token *at, bool by_reference)
{
    symbols found = wf_is_name(at) ? wf_look_up(p, at->word, closure->at) : (symbols){0};
    const symbol *s = found.count > 0 ? found.at[0] : NULL;
    const record *owner = s ? s->scope->record : NULL;
    node *value = NULL;
    if (s && s->variable && s->variable->residence == IN_THREAD) {
        value = wf_use(p, at, s->variable);
    } else if (owner && s->field && wf_spelled(owner->keyword, "[") && wf_self(p, at, owner)) {
        value = wf_followed(p, wf_field_of(p, wf_self(p, at, owner), s->field));
    } else if ((owner || wf_spelled(at, "this")) && wf_self(p, at, NULL)) {
        capture(p, closure, at, wf_word_of(p, "this"), wf_self(p, at, NULL), true);
    }
    if (value)
        capture(p, closure, at, at->word, value, by_reference);
}

/* Returns the '=' or '&' that says how the rest is captured, or NULL. */
static const token *read_captures(parser *p, node *closure)
{
    const token *mode = NULL;
    for (p->at++; !wf_omit(p, "]"); wf_omit(p, ",")) {
        if (wf_at(p, "= &") && wf_spelled(p->at + 1, ", ]")) {
            mode = p->at++;
            continue;
        }
        if (wf_at(p, "*"))
            wf_reject(p->r, p->at, "capturing *this is not supported");
        bool by_reference = wf_omit(p, "&");
        const token *at = wf_at(p, "this") ? p->at++ : wf_need_name(p);
        node *value = wf_omit(p, "=") ? wf_read_operand(p) : NULL;
        if (value && value->type)
            capture(p, closure, at, at->word, value, by_reference);
        else
            capture_named(p, closure, at, by_reference);
    }
    return mode;
}

node *wf_read_lambda(parser *p)
{
    static const type automatic = {PLACEHOLDER, .name = "auto", .placeholder = 1};
    const token *opening = p->at;
    record *r = wf_new_record(p, opening, "lambda", p->scope);
    r->head = opening;
    r->members = wf_new_scope(p, CLASS_SCOPE, p->scope);
    r->members->record = r;
    node *closure = wf_node(p, LIST, opening, &r->type, NULL, NULL);
    const token *mode = read_captures(p, closure);

    symbol *s = wf_declare(p, r->members, wf_word_of(p, "operator()"), FUNCTION, opening);
    function *f = NEW(p->r, function);
    *f = (function){s,
                    r->members,
                    .owner = r,
                    .result = &automatic,
                    .has_self = true,
                    .is_const = true,
                    .serial = ++p->serial};
    while (wf_omit(p, "__device__ __host__"))
        ;
    if (wf_at(p, "("))
        wf_read_signature_tail(p, f);
    for (int i = 0; i < f->count; i++)
        if (wf_is_dependent(f->parameters[i].type))
            wf_reject(p->r, opening, "a lambda's parameters cannot be auto");
    if (!wf_at(p, "{"))
        wf_unexpected(p, "'{'");
    s->storage.is_device = true;
    s->body = f->tail = p->at;
    s->end = p->at = wf_after(p->at);
    for (const token *t = opening; t < s->body; t = wf_after(t))
        f->is_const &= !wf_spelled(t, "mutable");
    wf_specialisation(p, s, (arguments){0}, &(bool){false})->made = f;

    for (const token *t = s->body; mode && t < s->end; t++)
        if (!wf_spelled(t - 1, ". -> ::"))
            capture_named(p, closure, t, wf_spelled(mode, "&"));
    wf_lay_out(p, r);
    r->state = COMPLETE;
    return closure;
}

node *wf_function_as_value(parser *p, const name *n)
{
    function *only = NULL;
    for (int i = 0; i < n->found.count; i++) {
        symbol *s = n->found.at[i];
        if (s->storage.is_kernel)
            wf_reject(p->r, n->at, "%s is a kernel, which another cannot launch", n->word->text);
        function *f = s->kind == FUNCTION ? wf_signature_of(p, s, n->arguments) : NULL;
        if (!f || f->has_self || (only && !wf_same_parameters(only, f)))
            wf_reject(p->r, n->at, "%s is not called, and pointers to functions are not supported",
                      n->word->text);
        only = f;
    }
    if (!only)
        wf_undeclared(p, n, "declared");
    if (!only->as_value) {
        record *r = only->as_value = wf_new_record(p, n->at, n->word->text, p->global);
        r->head = n->at;
        r->callee = n;
        r->members = wf_new_scope(p, CLASS_SCOPE, p->global);
        wf_lay_out(p, r);
        r->state = COMPLETE;
    }
    return wf_node(p, LIST, n->at, &only->as_value->type, NULL, NULL);
}
