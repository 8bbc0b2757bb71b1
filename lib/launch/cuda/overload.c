/* Overload resolution, and the calls that come of it. */
#include "lib/launch/cuda/parser.h"

typedef struct {
    int fit;
    bool is_reference;
} binding;

typedef struct {
    function *function;
    binding *fits; /* of the object, and then of each value; for an operator, of its values alone */
    int count;
} candidate;

static bool is_built_in(const function *f)
{
    return f->symbol->name->file->is_built_in;
}

static bool takes_object(const function *f)
{
    return f->has_self && !f->is_constructor;
}

/* The values that go to parameters. */
static nodes values_for(const function *f, const call_site *call)
{
    int skipped = call->is_operator && takes_object(f);
    return (nodes){call->values.at + skipped, call->values.count - skipped, 0};
}

/* Parameters whose arguments are given are not deduced, so their values may convert. */
static bool is_given(const type *t, const arguments *given)
{
    for (; t; t = t->inner) {
        if (t->placeholder > given->count)
            return false;
        for (int i = 0; t->record && i < t->record->arguments.count; i++) {
            const argument *a = &t->record->arguments.at[i];
            if (a->is_value ? a->placeholder > given->count : !is_given(a->type, given))
                return false;
        }
    }
    return true;
}

static function *instance_for(parser *p, symbol *s, const call_site *call)
{
    const arguments *given = &call->explicit_arguments;
    if (!s->header)
        return given->count > 0 || call->only_templates ? NULL
                                                        : wf_signature_of(p, s, (arguments){0});
    const function *pattern = wf_deducible_signature(p, s);
    if (!pattern || given->count > pattern->arguments.count)
        return NULL;
    arguments deduced = {.count = pattern->arguments.count};
    deduced.at = wf_read_memory(p->r, (size_t)deduced.count * sizeof(argument));
    for (int i = 0; i < given->count; i++)
        deduced.at[i] = given->at[i];
    nodes values = values_for(pattern, call);
    if (values.count > pattern->count)
        return NULL;
    for (int i = 0; i < values.count; i++)
        if (!is_given(pattern->parameters[i].type, given) &&
            !wf_deduce_from(p, pattern->parameters[i].type, values.at[i], &deduced))
            return NULL;
    return wf_signature_of(p, s, deduced);
}

/* Whether an operator takes one of its enums or structs as it is, or the struct could not be an
 * operand of the built-in one. If not, that is at least as good. */
static bool takes_an_operand(parser *p, const function *f, const call_site *call)
{
    for (int i = 0; i < call->values.count && i < f->count; i++) {
        node *value = call->values.at[i];
        const type *to = f->parameters[i].type;
        if (value->type && value->type->record
                ? wf_fit(p, value, to, true) != NO_FIT || wf_scalar(p, value)->type->record
                : value->type && value->type->enumerators && wf_alike(value->type, wf_referred(to)))
            return true;
    }
    return false;
}

static bool measure(parser *p, const call_site *call, candidate *c)
{
    const function *f = c->function;
    nodes values = values_for(f, call);
    for (int i = values.count; i < f->count; i++)
        if (!f->parameters[i].initial)
            return false;
    if ((values.count > f->count && !f->is_variadic) ||
        (call->only_implicit && f->symbol->storage.is_explicit))
        return false;
    c->fits = wf_read_memory(p->r, (size_t)(values.count + 1) * sizeof(binding));
    const node *object = call->is_operator ? call->values.at[0] : call->object;
    if (takes_object(f) && object && object->type->is_const && !f->is_const)
        return false;
    bool is_inherited =
        call->is_operator && takes_object(f) &&
        wf_declared_in(p, object->type->record->members, f->symbol->word).count == 0;
    if (takes_object(f) || !call->is_operator)
        c->fits[c->count++] = (binding){(is_inherited ? CONVERSION : EXACT) +
                                            (object && f->is_const && !object->type->is_const),
                                        takes_object(f)};
    for (int i = 0; i < values.count; i++) {
        int fit = i < f->count ? wf_fit(p, values.at[i], f->parameters[i].type, call->only_standard)
                               : ELLIPSIS;
        if (fit == NO_FIT)
            return false;
        c->fits[c->count++] =
            (binding){fit, i < f->count && f->parameters[i].type->kind == REFERENCE};
    }
    return !call->is_operator || f->has_self || takes_an_operand(p, f, call);
}

/* Whether the template `general` would take whatever `special` takes. */
static bool covers(parser *p, const function *general, const function *special)
{
    general = general->symbol->deducible;
    special = special->symbol->deducible;
    arguments deduced = {.count = general->arguments.count};
    deduced.at = wf_read_memory(p->r, (size_t)deduced.count * sizeof(argument));
    for (int i = 0; i < general->count && i < special->count; i++)
        if (!wf_deduce(p, wf_unqualified(p, wf_referred(general->parameters[i].type)),
                       wf_unqualified(p, wf_referred(special->parameters[i].type)), &deduced))
            return false;
    for (int i = 0; i < general->count && i < special->count; i++) {
        const type *x = general->parameters[i].type;
        const type *y = special->parameters[i].type;
        if (x->kind == REFERENCE && y->kind == REFERENCE && x->inner->kind == PLACEHOLDER &&
            y->inner->kind == PLACEHOLDER &&
            (x->inner->is_const > y->inner->is_const || x->is_rvalue < y->is_rvalue))
            return false;
    }
    return true;
}

/* Positive if a is the better, negative if b is, and 0 if neither. */
static int compare(parser *p, const candidate *a, const candidate *b)
{
    bool a_wins = false, b_wins = false;
    for (int i = 0; i < a->count; i++) {
        int unit = a->fits[i].is_reference && b->fits[i].is_reference ? 1 : STEP;
        a_wins |= a->fits[i].fit / unit < b->fits[i].fit / unit;
        b_wins |= b->fits[i].fit / unit < a->fits[i].fit / unit;
    }
    if (a_wins || b_wins)
        return a_wins - b_wins;
    const function *x = a->function;
    const function *y = b->function;
    if (is_built_in(x) != is_built_in(y) && wf_same_parameters(x, y) &&
        (is_built_in(x) ? x->symbol->header || !y->symbol->header
                        : y->symbol->header || !x->symbol->header))
        return is_built_in(y) - is_built_in(x);
    if (!x->symbol->header || !y->symbol->header)
        return !x->symbol->header - !y->symbol->header;
    return covers(p, y, x) - covers(p, x, y);
}

static bool are_one(const function *a, const function *b)
{
    return a->symbol->scope == b->symbol->scope && wf_same_parameters(a, b) &&
           !(a->symbol->body && b->symbol->body);
}

/* The host's functions are left out: nvcc would refuse a call that chose one. */
static bool is_callable(const symbol *s)
{
    return s->kind == FUNCTION && !(s->header && wf_spelled(s->header + 1, ">")) &&
           (s->storage.is_device || s->storage.is_constexpr || s->name->file->is_built_in ||
            wf_spelled(s->end - 2, "default"));
}

function *wf_choose(parser *p, const call_site *call)
{
    candidate *viable = wf_read_memory(p->r, (size_t)call->candidates.count * sizeof *viable);
    int count = 0, best = 0;
    wf_descend(p->r, call->at);
    for (int i = 0; i < call->candidates.count; i++) {
        symbol *s = call->candidates.at[i];
        candidate c = {.function = is_callable(s) ? instance_for(p, s, call) : NULL};
        if (!c.function || !measure(p, call, &c))
            continue;
        best = count > 0 && compare(p, &c, &viable[best]) > 0 ? count : best;
        viable[count++] = c;
    }
    wf_ascend(p->r);
    for (int i = 0; i < count; i++)
        if (i != best && compare(p, &viable[best], &viable[i]) <= 0 &&
            !are_one(viable[best].function, viable[i].function)) {
            if (call->only_standard)
                return NULL;
            wf_mismatch(p->r, call->at, "this call of %s is ambiguous",
                        viable[best].function->symbol->word->text);
        }
    return count > 0 ? viable[best].function : NULL;
}

static node *default_value(parser *p, const function *f, int i)
{
    position from = wf_detour(p, f->parameters[i].initial, f->scope);
    node *value = wf_read_operand(p);
    wf_resume(p, from);
    return value;
}

static node *object_for(parser *p, const function *f, const call_site *call)
{
    node *object = call->is_operator ? call->values.at[0] : call->object;
    object = object ? object : wf_self(p, call->at, f->owner);
    if (!object)
        wf_reject(p->r, call->at, "the method %s needs an object", f->symbol->word->text);
    return wf_address(p, wf_part_of(p, object, f->owner));
}

node *wf_call_of(parser *p, function *f, const call_site *call)
{
    if (f->is_deleted)
        wf_mismatch(p->r, call->at, "%s is deleted", f->symbol->word->text);
    if (wf_is_dependent(f->result)) {
        const function *defined = wf_defined(p, f, call->at);
        if (!defined || wf_is_dependent(defined->result))
            wf_reject(p->r, call->at, "the result of %s is not known yet", f->symbol->word->text);
        f->result = defined->result;
    }
    node *n = f->is_constructor
                  ? wf_node(p, CONSTRUCT, call->at, &f->owner->type, NULL, NULL)
                  : wf_node(p, CALL, call->at, wf_unqualified(p, f->result), NULL, NULL);
    n->function = f;
    if (takes_object(f))
        wf_append(p, &n->items, object_for(p, f, call));
    nodes values = values_for(f, call);
    for (int i = 0; i < values.count || i < f->count; i++) {
        node *value = i < values.count ? values.at[i] : default_value(p, f, i);
        value = i < f->count ? wf_converted(p, value, f->parameters[i].type) : wf_scalar(p, value);
        wf_append(p, &n->items, value);
    }
    for (int i = 0; i < n->items.count; i++)
        n->depth = (int)wf_max(n->depth, n->items.at[i]->depth + 1);
    if (n->type->record)
        wf_complete(p, n->type->record);
    n = wf_followed(p, n);
    /* A static method ignores its object, which is still evaluated. */
    if (call->object && !f->has_self && call->object->kind != USE && !n->is_lvalue)
        n = wf_node(p, COMMA, call->at, n->type, call->object, n);
    return n;
}

node *wf_call(parser *p, const call_site *call, const char *title)
{
    p->r->fault.at.word = NULL;
    function *f = wf_choose(p, call);
    if (f)
        return wf_call_of(p, f, call);
    const symbol *only = NULL;
    int count = 0;
    for (int i = 0; i < call->candidates.count; i++) {
        if (call->candidates.at[i]->storage.is_kernel)
            wf_reject(p->r, call->at, "%s is a kernel, which another cannot launch", title);
        only = is_callable(call->candidates.at[i]) && ++count ? call->candidates.at[i] : only;
    }
    if (!only)
        wf_mismatch(p->r, call->at, "%s is not defined as a __device__ function", title);
    if (count == 1 && p->r->fault.at.word) /* which says why its signature could not be read */
        longjmp(*p->r->escape, 1);
    f = count == 1 && only->specialisations ? only->specialisations->made : NULL;
    if (f && f->count != call->values.count)
        wf_mismatch(p->r, call->at, "%s takes %d arguments, not %d", title, f->count,
                    call->values.count);
    const char *types = "";
    for (int i = 0; i < call->values.count && i < 16; i++)
        types = wf_read_text(p->r, "%s%s%s", types, i ? ", " : "",
                             wf_type_text(p, call->values.at[i]->type));
    wf_mismatch(p->r, call->at, "no %s takes (%s)", title, types);
}

static bool is_in_template(const scope *s)
{
    while (s && s->kind != TEMPLATE_SCOPE)
        s = s->parent;
    return s != NULL;
}

static void add_for_type(parser *p, call_site *call, const word *w, const type *t)
{
    while (t->inner)
        t = t->inner;
    record *r = t->record;
    if (!r && !t->enumerators)
        return;
    if (r && (r->head || r->template))
        wf_members_of(p, r); /* which declares its friends */
    symbols found = wf_declared_in(p, wf_namespace_of(r ? r->outer : t->enumerators), w);
    for (int i = 0; i < found.count; i++)
        if (found.at[i]->kind == FUNCTION &&
            (found.at[i]->name < call->at || found.at[i]->storage.is_friend ||
             is_in_template(p->scope)))
            wf_append_symbol(p, &call->candidates, found.at[i]);
    for (const field *f = r ? r->fields : NULL; f && f->is_base; f = f->next)
        add_for_type(p, call, w, f->type);
}

void wf_add_associated(parser *p, call_site *call, const word *w)
{
    symbols own = call->candidates;
    call->candidates = (symbols){0};
    for (int i = 0; i < own.count; i++)
        wf_append_symbol(p, &call->candidates, own.at[i]);
    for (int i = 0; i < call->values.count; i++)
        if (call->values.at[i]->type)
            add_for_type(p, call, w, call->values.at[i]->type);
}
