/* Listing a source's kernels. A template is listed as an instance that the host's code names. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "lib/launch/cuda/parser.h"
#include "lib/launch/translate.h"

enum { MOST_CALLERS = 4, MOST_USES = 2000 };

typedef struct {
    parser *p;
    symbols functions; /* of all namespaces */
    int uses;          /* that have been tried for one kernel */
} listing;

static void gather(listing *l, const scope *s)
{
    symbols *all = &l->functions;
    for (symbol *at = s->first; at; at = at->next_in_scope) {
        if (at->kind == NAMESPACE && at->inner->parent == s && at->inner->name == at->word->text)
            gather(l, at->inner);
        if (at->kind != FUNCTION || !at->body || at->name->file->is_built_in)
            continue;
        all->at =
            wf_read_grow(l->p->r, (void *)all->at, all->count, &all->capacity, sizeof(symbol *));
        all->at[all->count++] = at;
    }
}

/* ---- Finding an instance */

typedef struct {
    const token *at;
    scope *in;
    const symbol *template;
    arguments given;
    scope *bound;
} use;

static void read_use(parser *p, void *state)
{
    use *u = state;
    position from = wf_detour(p, u->at, u->in);
    u->given = wf_read_arguments(p);
    u->bound = wf_bind(p, u->template->header, u->template->context, &u->given);
    wf_resume(p, from);
}

static const symbol *function_around(const listing *l, const token *t)
{
    for (int i = 0; i < l->functions.count; i++)
        if (t > l->functions.at[i]->body && t < l->functions.at[i]->end)
            return l->functions.at[i];
    return NULL;
}

/* A use inside another template is read with an instance of that. */
static bool find_use(listing *l, const symbol *template, int depth, use *found)
{
    parser *p = l->p;
    for (const token *t = p->first; t < p->request && l->uses < MOST_USES; t++) {
        if (t->word != template->name->word || t == template->name || !wf_spelled(t + 1, "<"))
            continue;
        const symbol *around = function_around(l, t);
        use outer = {.bound = around ? around->context : template->context};
        l->uses++;
        if (around && around->header && around != template && depth < MOST_CALLERS &&
            !find_use(l, around, depth + 1, &outer))
            outer.bound = around->context;
        *found = (use){t + 1, outer.bound, template, .bound = NULL};
        if (wf_attempt(p, read_use, found, true))
            return true;
    }
    return false;
}

/* Without a use to go by, a type is float, and a value is 1 or true. */
static void guess_use(parser *p, void *state)
{
    use *u = state;
    template_parameters formals = wf_template_parameters(p, u->template->header);
    u->given = (arguments){wf_read_memory(p->r, (size_t)formals.count * sizeof(argument)), 0, 0};
    for (int i = 0; i < formals.count && !formals.at[i].initial; i++)
        u->given.at[u->given.count++] = formals.at[i].type ? (argument){wf_number(INT), true, 1, 0}
                                                           : (argument){.type = wf_number(FLOAT)};
}

static const char *qualified(parser *p, const scope *s, const char *text)
{
    for (; s; s = s->parent)
        text = s->name ? wf_read_text(p->r, "%s::%s", s->name, text) : text;
    return text;
}

static const char *argument_text(parser *p, const argument *a)
{
    const record *r = a->type->record;
    if (!a->is_value || r)
        return r && !a->type->is_const ? qualified(p, r->outer, a->type->name)
                                       : wf_type_text(p, a->type);
    return a->type->number == BOOL ? (a->value ? "true" : "false")
                                   : wf_read_text(p->r, "%" PRId64, a->value);
}

static const char *instance_name(listing *l, const symbol *s)
{
    parser *p = l->p;
    const char *text = qualified(p, s->scope, s->word->text);
    use u = {0};
    l->uses = 0;
    if (!s->header)
        return text;
    if (!find_use(l, s, 0, &u)) {
        u = (use){.template = s};
        wf_attempt(p, guess_use, &u, true);
    }
    for (int i = 0; i < u.given.count; i++)
        text = wf_read_text(p->r, "%s%s%s", text, i ? ", " : "<", argument_text(p, &u.given.at[i]));
    return wf_read_text(p->r, "%s%s>", text, u.given.count ? "" : "<");
}

/* ---- The list */

static bool is_listed(const symbol *s)
{
    return s->kind == FUNCTION && s->storage.is_kernel && s->body &&
           !(s->header && wf_spelled(s->header + 1, ">"));
}

static bool is_overloaded(parser *p, const symbol *s)
{
    symbols all = wf_declared_in(p, s->scope, s->word);
    for (int i = 0; i < all.count; i++)
        if (all.at[i] != s && is_listed(all.at[i]))
            return true;
    return false;
}

int wf_list_cuda(reader *r, weft_kernel_info *kernels, int capacity)
{
    parser p;
    listing l = {.p = &p};
    int count = 0;
    wf_open_parser(&p, r, "");
    gather(&l, p.global);
    for (int i = 0; i < l.functions.count; i++) {
        const symbol *s = l.functions.at[i];
        if (!is_listed(s) || count++ >= capacity)
            continue;
        weft_kernel_info *info = &kernels[count - 1];
        const char *parameters = wf_spell_tokens(&p, s->parameters, wf_after(s->parameters));
        *info = (weft_kernel_info){.line = s->name->line, .is_template = s->header != NULL};
        snprintf(info->name, sizeof info->name, "%s%s", instance_name(&l, s),
                 !s->header && is_overloaded(&p, s) ? parameters : "");
        snprintf(info->parameters, sizeof info->parameters, "%.*s", (int)strlen(parameters) - 2,
                 parameters + 1);
        snprintf(info->file, sizeof info->file, "%s", s->name->file->name);
    }
    return count;
}
