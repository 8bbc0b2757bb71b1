/* Functions: their signatures, the search for their definitions, and the reading of those. */
#include "lib/launch/cuda/parser.h"

/* ---- Signatures */

static void read_parameters(parser *p, function *f)
{
    wf_need(p, "(");
    p->at += wf_at(p, "void") && wf_spelled(p->at + 1, ")");
    while (!wf_omit(p, ")")) {
        if (f->count > 0)
            wf_need(p, ",");
        if (p->at->file->is_built_in && wf_omit(p, "...")) {
            f->is_variadic = true;
            continue;
        }
        specifiers s = wf_read_specifiers(p);
        parameter next = {0};
        next.type = wf_read_declarator(p, &s, &next.name);
        if (next.type->kind == ARRAY)
            next.type = wf_decayed_type(p, next.type);
        if (wf_omit(p, "=")) {
            next.initial = p->at;
            p->at = wf_end_of_initial(p, p->at);
        }
        f->parameters = wf_read_grow(p->r, f->parameters, f->count, &f->capacity, sizeof next);
        f->parameters[f->count++] = next;
    }
}

/* The parameters can be named in a trailing decltype. */
static void read_trailing_result(parser *p, function *f)
{
    scope *outer = p->scope;
    p->scope = wf_new_scope(p, BLOCK_SCOPE, outer);
    for (int i = 0; i < f->count; i++)
        wf_new_local(p, f->parameters[i].name, f->parameters[i].type);
    f->result = wf_read_pointers(p, wf_read_specifiers(p).type);
    p->scope = outer;
}

void wf_read_signature_tail(parser *p, function *f)
{
    read_parameters(p, f);
    for (;; p->at = wf_after_attributes(p->at)) {
        f->is_const |= wf_at(p, "const");
        if (wf_omit(p, "noexcept throw"))
            p->at = wf_at(p, "(") ? wf_after(p->at) : p->at;
        else if (!wf_omit(p, "const volatile mutable constexpr __restrict__ __device__") &&
                 wf_after_attributes(p->at) == p->at)
            break;
    }
    if (wf_omit(p, "->") && f->result)
        read_trailing_result(p, f);
    if (wf_omit(p, "=")) {
        f->is_defaulted = wf_at(p, "default");
        f->is_deleted = wf_at(p, "delete");
        f->opencl_name = p->at->file->is_built_in && wf_is_name(p->at) ? p->at->word->text : NULL;
    }
    f->tail = p->at;
}

typedef struct {
    symbol *symbol;
    scope *context;
    arguments given;
    bool with_placeholders;
    function *made;
} request;

static bool is_constructor(parser *p, const symbol *s, const record *owner)
{
    return owner && (s->word == wf_word_of(p, CONSTRUCTOR_WORD) ||
                     (s->qualifier && s->name->word->text == owner->members->name));
}

static void read_signature(parser *p, void *state)
{
    request *q = state;
    symbol *s = q->symbol;
    function *f = NEW(p->r, function);
    *f = (function){.symbol = s, .scope = q->context, .arguments = q->given, .serial = ++p->serial};
    if (s->header)
        f->scope = q->with_placeholders
                       ? wf_bind_placeholders(p, s->header, f->scope, &f->arguments)
                       : wf_bind(p, s->header, f->scope, &f->arguments);
    const scope *home = q->context;
    while (home->kind == TEMPLATE_SCOPE)
        home = home->parent;
    f->owner = s->storage.is_friend ? NULL : home->record;
    f->has_self = f->owner && !s->storage.is_static;
    f->is_constructor = is_constructor(p, s, f->owner);
    bool converts = wf_spelled(s->name, "operator") && s->name[1].kind == NAME;
    position from = wf_detour(p, converts ? s->name + 1 : s->first, f->scope);
    f->result = f->is_constructor ? &wf_void : wf_read_pointers(p, wf_read_specifiers(p).type);
    if (q->with_placeholders && !converts)
        f->result = NULL;
    p->at = s->parameters;
    wf_read_signature_tail(p, f);
    wf_resume(p, from);
    q->made = f;
}

function *wf_signature_of(parser *p, symbol *s, arguments given)
{
    bool is_new = false;
    specialisation *known = wf_specialisation(p, s, given, &is_new);
    request q = {.symbol = s, .context = s->context, .given = given};
    if (known->made || !wf_attempt(p, read_signature, &q, false))
        return known->made;
    /* With its defaults filled in, it may be an instance that exists. */
    specialisation *whole = wf_specialisation(p, s, q.made->arguments, &is_new);
    whole->made = whole->made ? whole->made : q.made;
    return known->made = whole->made;
}

function *wf_deducible_signature(parser *p, symbol *s)
{
    request q = {.symbol = s, .context = s->context, .with_placeholders = true};
    if (!s->deducible && wf_attempt(p, read_signature, &q, false))
        s->deducible = q.made;
    return s->deducible;
}

bool wf_same_parameters(const function *a, const function *b)
{
    for (int i = 0; i < a->count && a->count == b->count; i++)
        if (!wf_alike(a->parameters[i].type, b->parameters[i].type))
            return false;
    return a->count == b->count && a->is_const == b->is_const;
}

/* ---- Finding the definition */

typedef struct {
    const function *declared;
    symbol *candidate;
    function *found;
} search;

/* The scope of a member's definition outside its class; NULL if that is another instance's. */
static scope *context_outside(parser *p, const symbol *s, record *owner)
{
    if (!s->class_header && !owner->template) {
        position from = wf_detour(p, s->qualifier, s->context);
        symbols found = wf_read_name(p, NULL)->found;
        wf_resume(p, from);
        return found.count > 0 && found.at[0]->scope == owner->members ? owner->members : NULL;
    }
    scope *bound = owner->members;
    if (s->class_header && !wf_spelled(s->class_header + 1, ">")) {
        arguments given = owner->outer->arguments;
        if (wf_template_parameters(p, s->class_header).count != given.count)
            return NULL;
        bound = wf_bind(p, s->class_header, owner->members, &given);
    }
    const token *angle = s->qualifier;
    while (angle < s->name && !wf_spelled(angle, "<"))
        angle++;
    position from = wf_detour(p, angle, bound);
    arguments named = wf_read_arguments(p);
    wf_resume(p, from);
    arguments own = owner->arguments;
    own.count = (int)wf_min(own.count, named.count);
    return wf_same_arguments(&named, &own) ? bound : NULL;
}

static bool is_explicit_specialisation(const symbol *s)
{
    return s->header && wf_spelled(s->header + 1, ">");
}

static bool names_same_arguments(parser *p, const function *special, const function *f)
{
    if (!special->symbol->pattern)
        return wf_same_type(special->result, f->result);
    position from = wf_detour(p, special->symbol->pattern, special->scope);
    arguments named = wf_read_arguments(p);
    wf_resume(p, from);
    arguments own = f->arguments;
    own.count = (int)wf_min(own.count, named.count);
    return wf_same_arguments(&named, &own);
}

/* A specialisation belongs to a template that is declared before it, and not to a later overload.
 */
static bool is_declared_before(parser *p, const function *f, const symbol *special)
{
    const function *ours = wf_deducible_signature(p, f->symbol);
    symbols all = wf_declared_in(p, f->symbol->scope, f->symbol->word);
    for (int i = 0; ours && i < all.count; i++) {
        symbol *s = all.at[i];
        bool is_earlier = s->kind == FUNCTION && s->header && !is_explicit_specialisation(s) &&
                          s->name < special->name;
        const function *theirs = is_earlier ? wf_deducible_signature(p, s) : NULL;
        if (theirs && (theirs == ours || wf_same_parameters(ours, theirs)))
            return true;
    }
    return !ours;
}

static void try_definition(parser *p, void *state)
{
    search *look = state;
    const function *f = look->declared;
    symbol *s = look->candidate;
    bool is_special = is_explicit_specialisation(s);
    request q = {.symbol = s, .given = is_special ? (arguments){0} : f->arguments};
    q.context = s->qualifier ? context_outside(p, s, f->owner) : s->context;
    if (!q.context)
        return;
    read_signature(p, &q);
    if (!wf_same_parameters(q.made, f) || (is_special && !names_same_arguments(p, q.made, f)))
        return;
    if (is_special && !is_declared_before(p, f, s))
        return;
    if (s->header && !is_special && !s->qualifier) {
        const function *ours = wf_deducible_signature(p, f->symbol);
        const function *theirs = wf_deducible_signature(p, s);
        if (!ours || !theirs || !wf_same_parameters(ours, theirs))
            return;
    }
    q.made->has_self = f->has_self;
    /* All declarations of one function share its definition, and so its __shared__ variables. */
    look->found = s->qualifier || is_special ? NULL : wf_signature_of(p, s, f->arguments);
    look->found = look->found ? look->found : q.made;
}

static symbols declarations_like(parser *p, const function *f)
{
    symbols all = wf_declared_in(p, f->symbol->scope, f->symbol->word);
    if (!f->owner || !f->owner->members->name)
        return all;
    const char *key = wf_read_text(p->r, "%s::%s", f->owner->members->name, f->symbol->word->text);
    symbols outside = wf_declared_in(p, wf_namespace_of(f->owner->members), wf_word_of(p, key));
    for (int i = 0; i < outside.count; i++)
        wf_append_symbol(p, &all, outside.at[i]);
    return all;
}

/* An explicit specialisation comes before the template's own body. */
static function *find_definition(parser *p, function *f)
{
    symbols all = declarations_like(p, f);
    for (int wants_special = 1; wants_special >= 0; wants_special--) {
        if (!wants_special && f->symbol->body)
            return f;
        for (int i = 0; i < all.count; i++) {
            symbol *s = all.at[i];
            bool is_special = is_explicit_specialisation(s) ||
                              (s->class_header && wf_spelled(s->class_header + 1, ">"));
            search look = {f, s, NULL};
            if (s->kind == FUNCTION && s->body && is_special == wants_special &&
                !s->header == !f->symbol->header &&
                s->name->file->is_built_in <= f->symbol->name->file->is_built_in &&
                (is_special || s->name->file->is_built_in == f->symbol->name->file->is_built_in) &&
                wf_attempt(p, try_definition, &look, false) && look.found)
                return look.found;
        }
    }
    return NULL;
}

/* ---- Bodies */

static void read_body(parser *p, function *f)
{
    position from = wf_detour(p, f->tail, wf_new_scope(p, BLOCK_SCOPE, f->scope));
    p->function = f;
    f->is_being_read = true;
    f->variable_count = 0;
    if (f->has_self) {
        wf_complete(p, f->owner);
        const type *object = wf_qualified(p, &f->owner->type, &(type){.is_const = f->is_const});
        wf_new_local(p, NULL, wf_pointer_to(p, object));
    }
    for (int i = 0; i < f->count; i++)
        wf_new_local(p, f->parameters[i].name, f->parameters[i].type);
    node *body = wf_node(p, BLOCK, f->symbol->name, &wf_void, NULL, NULL);
    if (f->is_constructor)
        wf_initialise_fields(p, wf_self(p, f->symbol->name, f->owner), body);
    if (f->symbol->body)
        wf_append(p, &body->items, wf_read_block(p));
    if (wf_is_dependent(f->result))
        f->result = &wf_void;
    f->body = body;
    f->is_being_read = false;
    wf_resume(p, from);
}

function *wf_defined(parser *p, function *f, const token *use)
{
    if (!f->definition)
        f->definition = f->is_defaulted ? f : find_definition(p, f);
    if (!f->definition && f->symbol->name->file->is_built_in)
        return NULL;
    if (!f->definition)
        wf_reject(p->r, use, "%s is not defined as a __device__ function", f->symbol->word->text);
    if (!f->definition->body && !f->definition->is_being_read)
        read_body(p, f->definition);
    return f->definition;
}
