/* Reading a name, and parsing the declaration behind it at its first use. */
#include <string.h>

#include "lib/launch/cuda/parser.h"

void wf_undeclared(parser *p, const name *n, const char *what)
{
    static const struct {
        const char *prefix, *construct;
    } known[] = {{"tex", "textures"},
                 {"cudaTexture", "textures"},
                 {"surf", "surfaces"},
                 {"cudaSurface", "surfaces"},
                 {"curand", "cuRAND's states"},
                 {"nvcuda", "nvcuda's matrices and pipelines"},
                 {"wmma", "wmma's matrices"},
                 {"cub::", "CUB's classes"},
                 {"thrust::", "Thrust's classes"}};
    const char *text = wf_spell_tokens(p, n->at, n->end);
    for (int i = 0; i < WF_COUNT(known); i++)
        if (strncmp(text, known[i].prefix, strlen(known[i].prefix)) == 0)
            wf_mismatch(p->r, n->at, "%.100s is not %s: %s are not supported", text, what,
                        known[i].construct);
    wf_mismatch(p->r, n->at, "%.100s is not %s", text, what);
}

static void resolve_declarator(parser *p, symbol *s)
{
    specifiers spec = wf_read_specifiers(p);
    const token *declared = NULL;
    p->at = s->declarator ? s->declarator : p->at;
    s->type = wf_read_declarator(p, &spec, &declared);
    if (spec.alignment > wf_max(s->type->bytes, 0) && spec.alignment != wf_alignment_of(p, s->type))
        wf_reject(p->r, s->name, "put the alignment on the struct, not on its typedef");
}

static void resolve(parser *p, void *state)
{
    symbol *s = state;
    position from = wf_detour(p, s->first, s->context);
    if (s->kind == VARIABLE) {
        wf_resolve_variable(p, s);
    } else if (s->kind == TYPEDEF) {
        resolve_declarator(p, s);
    } else if (s->kind == ALIAS) {
        s->type = wf_read_type(p);
    } else if (s->kind == TAG) {
        s->type = wf_read_tagged(p);
    } else {
        symbols found = wf_declared_in(p, wf_read_tagged(p)->enumerators, s->word);
        if (found.count == 0)
            wf_reject(p->r, s->name, "%s is used before it has a value", s->word->text);
        s->constant = found.at[0]->constant;
    }
    wf_resume(p, from);
}

void wf_resolve(parser *p, symbol *s)
{
    if (s->kind == FIELD)
        wf_complete(p, s->scope->record);
    if (s->is_resolved || s->kind == FIELD || s->kind == NAMESPACE || s->kind == FUNCTION)
        return;
    if (s->is_resolving)
        wf_reject(p->r, s->name, "%s is defined by itself", s->word->text);
    s->is_resolving = true;
    s->is_resolved = wf_attempt(p, resolve, s, false);
    s->is_resolving = false;
    if (!s->is_resolved)
        longjmp(*p->r->escape, 1);
}

/* A tag gives way to any other name, and a declaration to its definition, even a later one. */
static symbol *meant_by(parser *p, const symbols *found, bool wants_scope)
{
    symbol *s = found->at[0];
    for (int i = 1; i < found->count; i++) {
        bool is_scope = s->kind <= ALIAS;
        if (wants_scope
                ? !is_scope
                : s->kind == TAG && found->at[i]->kind != TAG && found->at[i]->scope == s->scope &&
                      !found->at[i]->name->file->is_built_in)
            s = found->at[i];
    }
    if ((s->kind != TAG || s->body) && (s->kind != VARIABLE || !s->storage.is_extern))
        return s;
    symbols all = wf_declared_in(p, s->scope, s->word);
    for (int i = 0; i < all.count; i++)
        if (all.at[i]->kind == s->kind && (all.at[i]->body || !all.at[i]->storage.is_extern) &&
            (all.at[i]->body || s->kind == VARIABLE))
            return all.at[i];
    return all.at[0]->kind == s->kind ? all.at[0] : s;
}

static void read_function_arguments(parser *p, name *n)
{
    for (int i = 0; i < n->found.count && wf_at(p, "<") && !n->has_arguments; i++)
        if (n->found.at[i]->header) {
            n->arguments = wf_read_arguments(p);
            n->has_arguments = true;
        }
}

static void interpret(parser *p, name *n)
{
    symbol *s = meant_by(p, &n->found, wf_at(p, "::"));
    if (s->kind == FUNCTION) {
        read_function_arguments(p, n);
        return;
    }
    /* Inside a template, its own name is the instance, unless arguments follow. */
    if (s->scope->record && s->type == &s->scope->record->type && s->scope->record->template &&
        wf_at(p, "<")) {
        s = s->scope->record->template;
        n->found = wf_declared_in(p, s->scope, s->word);
    }
    if (s->header) {
        if (!wf_at(p, "<"))
            wf_reject(p->r, n->at, "the template %s needs its arguments", s->word->text);
        s = wf_instantiate(p, &n->found, wf_read_arguments(p));
    }
    wf_resolve(p, s);
    n->symbol = s;
    n->type = s->kind == TAG || s->kind == TYPEDEF || s->kind == ALIAS ? s->type : NULL;
}

/* Passes the rest of a name of which nothing can be known. */
static void pass_members(parser *p)
{
    while (wf_omit(p, "::")) {
        wf_omit(p, "template");
        wf_need_name(p);
        if (wf_at(p, "<") && wf_after_angles(p->at))
            p->at = wf_after_angles(p->at);
    }
}

static scope *scope_named(parser *p, const name *n)
{
    if (n->symbol && n->symbol->kind == NAMESPACE)
        return n->symbol->inner;
    if (n->type && n->type->record)
        return wf_members_of(p, n->type->record);
    return n->type ? n->type->enumerators : NULL;
}

static void read_parts(parser *p, name *n, record *object)
{
    scope *in = wf_omit(p, "::") ? p->global : NULL;
    for (;;) {
        const token *at = p->at;
        n->is_qualified = in != NULL;
        n->word = wf_at(p, "operator") ? wf_operator_word(p, &p->at) : wf_need_name(p)->word;
        n->found = in       ? wf_look_in(p, in, n->word, at)
                   : object ? wf_look_in(p, wf_members_of(p, object), n->word, NULL)
                            : wf_look_up(p, n->word, at);
        n->symbol = NULL;
        n->type = NULL;
        if (n->found.count > 0)
            interpret(p, n);
        if (!wf_at(p, "::"))
            return;
        bool depends = n->type && wf_is_dependent(n->type);
        in = depends ? NULL : scope_named(p, n);
        if (!in) {
            pass_members(p);
            *n = (name){.at = n->at,
                        .word = n->word,
                        .is_qualified = true,
                        .type = depends ? &wf_dependent : NULL};
            return;
        }
        p->at++;
        wf_omit(p, "template");
    }
}

/* Telling a type from a value reads a name twice, which would double at each level of templates. */
const name *wf_read_name(parser *p, record *object)
{
    name **last = &p->names[p->at - p->first];
    if (*last && (*last)->read_in == p->scope && !object) {
        p->at = (*last)->end;
        return *last;
    }
    name *n = NEW(p->r, name);
    n->at = p->at;
    wf_descend(p->r, p->at);
    read_parts(p, n, object);
    wf_ascend(p->r);
    n->end = p->at;
    n->read_in = object ? NULL : p->scope;
    return *last = n;
}
