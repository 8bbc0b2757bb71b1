/* Scopes, and C++'s rules for finding a name in them. One table holds the symbols of them all. */
#include <string.h>

#include "lib/launch/cuda/parser.h"

enum { BUCKETS = 1 << 14, MOST_SEARCHED = 64, MOST_OVERLOADS = 1024 };

scope *wf_new_scope(parser *p, scope_kind kind, scope *parent)
{
    scope *s = NEW(p->r, scope);
    *s = (scope){.kind = kind, .parent = parent};
    return s;
}

scope *wf_namespace_of(scope *s)
{
    while (s->kind != NAMESPACE_SCOPE)
        s = s->parent;
    return s;
}

void wf_use_scope(parser *p, scope *user, scope *used, const token *from)
{
    for (const scope_link *link = user->used; link; link = link->next)
        if (link->scope == used)
            return;
    scope_link *link = NEW(p->r, scope_link);
    *link = (scope_link){user->used, used, from, false};
    user->used = link;
}

static symbol **bucket_of(parser *p, const scope *s, const word *w)
{
    if (!p->buckets)
        p->buckets = wf_read_memory(p->r, BUCKETS * sizeof(symbol *));
    uint64_t mixed = ((uintptr_t)s * 31 + (uintptr_t)w) * UINT64_C(0x9E3779B97F4A7C15);
    return &p->buckets[(mixed >> 40) % BUCKETS];
}

symbol *wf_declare(parser *p, scope *s, const word *w, symbol_kind kind, const token *declared)
{
    symbol **bucket = bucket_of(p, s, w);
    symbol *made = NEW(p->r, symbol);
    *made = (symbol){*bucket, .kind = kind, .word = w, .scope = s, .context = s, .name = declared};
    *(s->last ? &s->last->next_in_scope : &s->first) = made;
    return *bucket = s->last = made;
}

void wf_append_symbol(parser *p, symbols *list, symbol *s)
{
    for (int i = 0; i < list->count; i++)
        if (list->at[i] == s)
            return;
    if (list->count == MOST_OVERLOADS)
        wf_reject(p->r, s->name, "%s is declared more than %d times", s->word->text,
                  MOST_OVERLOADS);
    list->at = wf_read_grow(p->r, (void *)list->at, list->count, &list->capacity, sizeof(symbol *));
    list->at[list->count++] = s;
}

symbols wf_declared_in(parser *p, const scope *s, const word *w)
{
    symbols found = {0};
    for (symbol *at = *bucket_of(p, s, w); at; at = at->next_in_bucket)
        if (at->scope == s && at->word == w)
            wf_append_symbol(p, &found, at);
    return found;
}

static void add_visible(parser *p, scope *s, const word *w, const token *from, symbols *found)
{
    for (symbol *at = *bucket_of(p, s, w); at; at = at->next_in_bucket) {
        if (at->scope != s || at->word != w ||
            (from && s->kind != CLASS_SCOPE && s->kind != TEMPLATE_SCOPE && at->name > from))
            continue;
        if (at->kind != USING) {
            wf_append_symbol(p, found, at);
        } else if (!at->is_resolving) {
            at->is_resolving = true;
            position here = wf_detour(p, at->first, at->context);
            symbols meant = wf_read_name(p, NULL)->found;
            wf_resume(p, here);
            at->is_resolving = false;
            for (int i = 0; i < meant.count; i++)
                wf_append_symbol(p, found, meant.at[i]);
        }
    }
}

typedef struct {
    scope *at[MOST_SEARCHED];
    int count;
} searched;

/* Adds the scopes that `s` uses, and those that they use. */
static void add_used(parser *p, searched *list, const scope *s, const token *from)
{
    for (const scope_link *link = s->used; link; link = link->next) {
        if (from && link->from && link->from > from)
            continue;
        int i = 0;
        while (i < list->count && list->at[i] != link->scope)
            i++;
        if (i == MOST_SEARCHED)
            wf_reject(p->r, p->at, "more than %d namespaces or bases are in use", MOST_SEARCHED);
        if (i == list->count) {
            list->at[list->count++] = link->scope;
            add_used(p, list, link->scope, from);
        }
    }
}

symbols wf_look_in(parser *p, scope *s, const word *w, const token *from)
{
    symbols found = {0};
    add_visible(p, s, w, from, &found);
    if (found.count > 0)
        return found;
    searched used;
    used.count = 0;
    add_used(p, &used, s, from);
    for (int i = 0; i < used.count && (found.count == 0 || s->kind != CLASS_SCOPE); i++)
        add_visible(p, used.at[i], w, from, &found);
    /* The standard library's C functions and types are those of the global namespace. */
    if (found.count == 0 && s->name && strcmp(s->name, "std") == 0) {
        symbols global = wf_declared_in(p, p->global, w);
        for (int i = 0; i < global.count; i++)
            if (global.at[i]->name->file->is_built_in)
                wf_append_symbol(p, &found, global.at[i]);
    }
    return found;
}

static bool encloses(const scope *outer, const scope *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

/* What a using-directive brings counts as part of the nearest namespace that holds both. */
static symbols look_up(parser *p, const word *w, const token *from, bool with_members)
{
    symbols found = {0};
    searched used;
    used.count = 0;
    for (scope *s = p->scope; s && found.count == 0; s = s->parent) {
        if (s->kind == CLASS_SCOPE && !with_members)
            continue;
        if (s->kind == CLASS_SCOPE) {
            add_visible(p, s, w, from, &found);
            for (const scope_link *base = s->used; base && found.count == 0; base = base->next)
                found = base->is_dependent ? found : wf_look_in(p, base->scope, w, from);
            continue;
        }
        add_visible(p, s, w, from, &found);
        add_used(p, &used, s, from);
        for (int i = 0; s->kind == NAMESPACE_SCOPE && i < used.count; i++)
            if (encloses(s, used.at[i]))
                add_visible(p, used.at[i], w, from, &found);
    }
    return found;
}

symbols wf_look_up(parser *p, const word *w, const token *from)
{
    return look_up(p, w, from, true);
}

symbols wf_look_up_free(parser *p, const word *w, const token *from)
{
    return look_up(p, w, from, false);
}
