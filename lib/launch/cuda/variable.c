/* Declarations of variables, and the kind of memory that each lives in. */
#include "lib/launch/cuda/parser.h"

static variable *new_variable(parser *p, const token *declared, const type *t, residence where)
{
    variable *v = NEW(p->r, variable);
    *v = (variable){.name = declared, .type = t, .residence = where};
    return v;
}

static void declare_here(parser *p, variable *v)
{
    symbol *s = wf_declare(p, p->scope, v->name->word, VARIABLE, v->name);
    s->variable = v;
    s->is_resolved = true;
    s->placeholder = wf_is_dependent(v->type) && !p->function ? -1 : 0;
}

variable *wf_new_local(parser *p, const token *declared, const type *t)
{
    variable *v = new_variable(p, declared, t, IN_THREAD);
    function *f = p->function;
    if (f) {
        f->variables = wf_read_grow(p->r, (void *)f->variables, f->variable_count,
                                    &f->variable_capacity, sizeof(variable *));
        v->owner = f;
        v->slot = f->variable_count;
        f->variables[f->variable_count++] = v;
    }
    if (declared)
        declare_here(p, v);
    return v;
}

static void require_size(parser *p, const variable *v)
{
    if (wf_is_dependent(v->type) || wf_bytes_of(p, v->type) == 0)
        wf_reject(p->r, v->name, "the size of %s is not known", v->name->word->text);
}

static void place_shared(parser *p, variable *v, const storage *s)
{
    const type *t = v->type;
    if (wf_at(p, "= ( {"))
        wf_reject(p->r, p->at, "a __shared__ variable cannot have an initial value");
    if (t->kind == ARRAY && t->length == 0 && !s->is_extern)
        wf_reject(p->r, v->name, "a __shared__ array needs a size, or to be extern");
    if (s->is_extern && t->kind != ARRAY)
        wf_reject(p->r, v->name, "an extern __shared__ variable must be an array");
    v->residence = s->is_extern ? IN_DYNAMIC : IN_SHARED;
    if (!s->is_extern)
        require_size(p, v);
}

static bool is_zero(const node *n)
{
    for (int i = 0; n->kind == LIST && i < n->items.count; i++)
        if (!is_zero(n->items.at[i]))
            return false;
    return n->kind == LIST || (n->kind == CONSTANT_NODE && n->integer == 0 && n->real == 0);
}

/* A variable that outlives a call. What cannot change becomes its value, or a table. A __device__
 * array whose initial value is not zero is taken for a table too, and the writer refuses a write to
 * it. */
static void place_lasting(parser *p, variable *v, const storage *s)
{
    const char *title = v->name->word->text;
    bool on_device = s->is_device || s->is_constant;
    if (s->is_shared) {
        place_shared(p, v, s);
        return;
    }
    if (!on_device && !v->type->is_const)
        wf_reject(p->r, p->r->blamed ? p->r->blamed : v->name,
                  "%s is a variable of the host, which a kernel cannot use", title);
    node *value = wf_read_initial(p, &v->type);
    if (!value && !on_device && v->type->record && v->type->record->head)
        value = wf_construct(p, v->name, v->type, (nodes){0}, false);
    require_size(p, v);
    v->is_constant_memory = s->is_constant;
    if (on_device && (!value || (!s->is_constant && !v->type->is_const &&
                                 (v->type->kind != ARRAY || is_zero(value))))) {
        v->residence = FROM_CALLER;
        return;
    }
    node *constant = value ? wf_evaluate(p, value) : NULL;
    if (!value || (!constant && (v->type->kind == ARRAY || !v->type->is_const || p->function)))
        wf_reject(p->r, v->name, "the value of %s is not a constant", title);
    v->initial = constant ? constant : value;
    v->residence =
        constant && (on_device || v->type->kind == ARRAY || v->type->record) ? IN_TABLE : INLINED;
}

static const type *with_constexpr(parser *p, const type *t, const storage *s)
{
    return wf_qualified(p, t, &(type){.is_const = s->is_constexpr});
}

/* A static member's value may stand outside its class. */
static const token *value_outside(parser *p, const symbol *s)
{
    if (s->body || !s->scope->record || !s->scope->name)
        return NULL;
    const word *key = wf_word_of(p, wf_read_text(p->r, "%s::%s", s->scope->name, s->word->text));
    symbols outside = wf_declared_in(p, wf_namespace_of(s->scope), key);
    return outside.count == 1 && !outside.at[0]->class_header ? outside.at[0]->body : NULL;
}

void wf_resolve_variable(parser *p, symbol *s)
{
    const token *use = p->r->blamed;
    specifiers spec = wf_read_specifiers(p);
    const token *declared = NULL;
    p->at = s->declarator ? s->declarator : p->at;
    const type *t = with_constexpr(p, wf_read_declarator(p, &spec, &declared), &spec.storage);
    if (s->pattern)
        p->at = wf_after_angles(s->pattern);
    p->at = value_outside(p, s) ? value_outside(p, s) : p->at;
    variable *v = new_variable(p, s->name, t, IN_TABLE);
    v->alignment = spec.alignment;
    p->r->blamed = use;
    place_lasting(p, v, &spec.storage);
    s->variable = v;
}

/* ---- In functions */

static variable *declare_local(parser *p, const token *declared, const type *t, node *block)
{
    variable *v = wf_new_local(p, declared, t);
    node *value = wf_read_initial(p, &v->type);
    require_size(p, v);
    if (!value && v->type->kind == REFERENCE)
        wf_reject(p->r, declared, "the reference %s needs a value", declared->word->text);
    const record *r = wf_element_of(v->type)->record;
    if (value && v->type->is_const && !v->type->is_volatile && !wf_holds_pointers(p, v->type) &&
        !(r && r->holds_mutable))
        v->initial = wf_evaluate(p, value);
    if (v->initial && v->type->number) {
        v->residence = INLINED;
        return v;
    }
    node *declaration =
        wf_node(p, DECLARE, declared, &wf_void, v->initial ? v->initial : value, NULL);
    declaration->variable = v;
    wf_append(p, &block->items, declaration);
    node *construction = value ? NULL : wf_initialise(p, wf_use(p, declared, v), NULL);
    if (construction)
        wf_append(p, &block->items, construction);
    return v;
}

static variable *declare_one(parser *p, specifiers spec, node *block)
{
    if (wf_spelled(p->at + wf_at(p, "& &&"), "["))
        wf_reject(p->r, p->at, "structured bindings are not supported");
    const token *declared = NULL;
    const type *t = with_constexpr(p, wf_read_declarator(p, &spec, &declared), &spec.storage);
    const storage *s = &spec.storage;
    if (!declared)
        wf_unexpected(p, "a name");
    if (s->is_typedef) {
        symbol *alias = wf_declare(p, p->scope, declared->word, TYPEDEF, declared);
        alias->type = t;
        alias->is_resolved = true;
        return NULL;
    }
    bool is_lasting = s->is_shared || s->is_static || s->is_extern;
    if (is_lasting && !s->is_shared && (s->is_extern || !t->is_const))
        wf_reject(p->r, declared, "static and extern variables are not supported in a function");
    variable *v =
        is_lasting ? new_variable(p, declared, t, IN_TABLE) : declare_local(p, declared, t, block);
    v->alignment = spec.alignment;
    if (is_lasting) {
        place_lasting(p, v, s);
        declare_here(p, v);
    }
    return v;
}

variable *wf_read_declaration(parser *p, node *block)
{
    const token *first = p->at;
    specifiers spec = wf_read_specifiers(p);
    if (wf_at(p, ";") && wf_spelled(first, "union") && wf_spelled(first + 1, "{"))
        wf_reject(p->r, first, "a union in a function needs a name");
    variable *last = NULL;
    for (bool more = !wf_at(p, ";"); more; more = wf_omit(p, ","))
        last = declare_one(p, spec, block);
    return last;
}

void wf_read_static_assert(parser *p)
{
    const token *keyword = p->at++;
    wf_need(p, "(");
    bool holds = wf_read_constant(p)->integer != 0;
    const char *reason = wf_omit(p, ",") && p->at->kind == QUOTED ? wf_read_literal(p)->text : NULL;
    if (!holds)
        wf_reject(p->r, keyword, "%s%s", keyword->file->is_built_in ? "" : "static_assert fails: ",
                  reason ? reason : wf_spell_tokens(p, keyword + 2, p->at));
    wf_need(p, ")");
    wf_need(p, ";");
}
