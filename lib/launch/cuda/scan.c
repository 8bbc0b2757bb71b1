/* The scan of a namespace or a class: it finds the name and the extent of each declaration by its
 * brackets and punctuation alone, so it passes over C++ that the parser does not know. */
#include <string.h>

#include "lib/launch/cuda/parser.h"

bool wf_note_storage(const token *t, storage *s)
{
    if (t->kind != NAME || !t->word->is_keyword ||
        !wf_spelled(t,
                    "typedef static extern constexpr explicit friend virtual mutable inline "
                    "register __host__ __device__ __managed__ __global__ __shared__ __constant__"))
        return false;
    s->is_typedef |= wf_spelled(t, "typedef");
    s->is_static |= wf_spelled(t, "static");
    s->is_extern |= wf_spelled(t, "extern") && t[1].kind != QUOTED;
    s->is_constexpr |= wf_spelled(t, "constexpr");
    s->is_explicit |= wf_spelled(t, "explicit");
    s->is_friend |= wf_spelled(t, "friend");
    s->is_virtual |= wf_spelled(t, "virtual");
    s->is_mutable |= wf_spelled(t, "mutable");
    s->is_device |= wf_spelled(t, "__device__ __managed__");
    s->is_kernel |= wf_spelled(t, "__global__");
    s->is_shared |= wf_spelled(t, "__shared__");
    s->is_constant |= wf_spelled(t, "__constant__");
    return true;
}

const token *wf_after_attributes(const token *t)
{
    for (;;) {
        if (t->kind == NAME && t->word->is_keyword && wf_spelled(t + 1, "(") &&
            wf_spelled(t, "__attribute__ __align__ alignas __declspec __launch_bounds__"))
            t = wf_after(t + 1);
        else if (wf_spelled(t, "[") && wf_spelled(t + 1, "["))
            t = wf_after(t);
        else
            return t;
    }
}

/* Whether the '<' at t opens a template's arguments, as far as can be told without parsing. */
static bool opens_arguments(parser *p, const token *t)
{
    if (t[-1].kind != NAME || !wf_after_angles(t))
        return false;
    if (t[-1].word->is_keyword || wf_spelled(t - 2, ":: template"))
        return true;
    symbols found = wf_look_up(p, t[-1].word, NULL);
    return found.count == 0 || found.at[0]->header;
}

const token *wf_end_of_initial(parser *p, const token *t)
{
    while (t->kind != END && !wf_spelled(t, ", ; ) ] }"))
        t = wf_spelled(t, "<") && opens_arguments(p, t) ? wf_after_angles(t) : wf_after(t);
    return t;
}

static const token *after_semicolon(const token *t)
{
    while (t->kind != END && !wf_spelled(t, "; }"))
        t = wf_after(t);
    return t + wf_spelled(t, ";");
}

const word *wf_operator_word(parser *p, const token **at)
{
    const token *t = *at + 1;
    if (t->kind != PUNCTUATION || wf_spelled(t, "::")) {
        while (t->kind != END && !wf_spelled(t, "( ; }"))
            t = wf_after(t);
        *at = t;
        return wf_word_of(p, CONVERSION_WORD);
    }
    bool is_pair = t->span == 1 || t->is_half;
    *at = t->span > 1 ? t : t + 1 + is_pair;
    return wf_word_of(
        p, wf_read_text(p->r, "operator%s%s", t->word->text, is_pair ? t[1].word->text : ""));
}

/* ---- Namespaces and using */

/* Reads no further than `end`, if that is given. */
static scope *namespace_at(parser *p, scope *s, const token *t, const token *end)
{
    scope *found = wf_spelled(t, "::") ? p->global : NULL;
    scope *outer = p->scope;
    p->scope = s;
    for (t += found != NULL; wf_is_name(t); t += 2) {
        symbols all = found ? wf_look_in(p, found, t->word, NULL) : wf_look_up(p, t->word, NULL);
        found = all.count > 0 && all.at[0]->kind == NAMESPACE ? all.at[0]->inner : NULL;
        if (!found || t + 1 == end || !wf_spelled(t + 1, "::"))
            break;
    }
    p->scope = outer;
    return found;
}

static scope *open_namespace(parser *p, scope *outer, const token *title)
{
    symbols known = wf_declared_in(p, outer, title->word);
    if (known.count > 0 && known.at[0]->kind == NAMESPACE)
        return known.at[0]->inner;
    symbol *s = wf_declare(p, outer, title->word, NAMESPACE, title);
    s->inner = wf_new_scope(p, NAMESPACE_SCOPE, outer);
    s->inner->name = title->word->text;
    return s->inner;
}

/* A namespace that is inline, or has no name, is taken for part of the one around it. */
static const token *scan_namespace(parser *p, scope *s, const token *keyword)
{
    const token *t = wf_after_attributes(keyword + 1);
    if (wf_is_name(t) && wf_spelled(t + 1, "=")) {
        scope *meant = namespace_at(p, s, t + 2, NULL);
        if (meant)
            wf_declare(p, s, t->word, NAMESPACE, t)->inner = meant;
        return after_semicolon(t);
    }
    for (; wf_is_name(t); t += 1 + wf_spelled(t + 1, "::"))
        if (keyword > p->first && wf_spelled(keyword - 1, "inline"))
            wf_declare(p, s, t->word, NAMESPACE, t)->inner = s;
        else
            s = open_namespace(p, s, t);
    t = wf_after_attributes(t);
    if (!wf_spelled(t, "{") || s->kind != NAMESPACE_SCOPE)
        return after_semicolon(t);
    wf_scan(p, s, t + 1, t + t->span);
    return wf_after(t);
}

static const token *scan_using(parser *p, scope *s, const token *keyword, const token *header)
{
    const token *t = keyword + 1;
    const token *end = after_semicolon(t);
    if (wf_spelled(t, "namespace")) {
        scope *used = namespace_at(p, s, t + 1, NULL);
        if (used && s->kind != CLASS_SCOPE)
            wf_use_scope(p, s, used, keyword);
    } else if (wf_is_name(t) && wf_spelled(t + 1, "=")) {
        symbol *alias = wf_declare(p, s, t->word, ALIAS, t);
        alias->first = t + 2;
        alias->header = header;
    } else {
        const token *last = t;
        while (last < end - 2 && !wf_spelled(last, "operator"))
            last++;
        const word *w = wf_spelled(last, "operator") ? wf_operator_word(p, &(const token *){last})
                        : wf_is_name(last)           ? last->word
                                                     : NULL;
        if (w && last > t)
            wf_declare(p, s, w, USING, last)->first = t + wf_spelled(t, "typename");
    }
    return end;
}

const token *wf_scan_directive(parser *p, scope *s, const token *first)
{
    return wf_spelled(first, "using") ? scan_using(p, s, first, NULL) : scan_namespace(p, s, first);
}

/* ---- Declarations. `d` gathers what is known of the next symbol. */

static symbol *add(parser *p, scope *s, const symbol *d, const word *w, symbol_kind kind)
{
    symbol *made = wf_declare(p, s, w, kind, d->name);
    symbol *next = made->next_in_bucket;
    *made = *d;
    made->next_in_bucket = next;
    made->kind = kind;
    made->word = w;
    made->scope = s;
    return made;
}

static void scan_enumerators(parser *p, scope *s, const token *keyword, const token *body)
{
    for (const token *t = body + 1; wf_is_name(t); t += wf_spelled(t, ",")) {
        wf_declare(p, s, t->word, ENUMERATOR, t)->first = keyword;
        t = wf_end_of_initial(p, t);
    }
}

/* The namespace of a struct that is defined under a qualified name. Within a class there is none,
 * and a specialisation is noted as "::name", so that its template does not stand in for it. */
static scope *home_of_tag(parser *p, scope *s, const symbol *d, const token *keyword,
                          const token *tag)
{
    scope *home = namespace_at(p, s, wf_after_attributes(keyword + 1), tag - 1);
    if (!home && d->header)
        wf_declare(p, p->global, wf_word_of(p, wf_read_text(p->r, "::%s", tag->word->text)), TAG,
                   tag);
    return home;
}

static const token *scan_tag(parser *p, scope *s, const symbol *d, const token *keyword)
{
    const token *tag = NULL;
    const token *head = wf_head_of(keyword, &tag);
    const token *body = head;
    while (body && !wf_spelled(body, "{"))
        body = wf_after(body);
    scope *home = tag && head && wf_spelled(tag - 1, "::") ? home_of_tag(p, s, d, keyword, tag)
                  : tag && !wf_spelled(tag - 1, "::")      ? s
                                                           : NULL;
    if (home && !d->storage.is_friend && (head || wf_spelled(tag + 1, ";"))) {
        symbol *made = wf_declare(p, home, tag->word, TAG, tag);
        made->first = keyword;
        made->header = d->header;
        made->pattern = wf_spelled(tag + 1, "<") ? tag + 1 : NULL;
        made->body = body;
    }
    if (!body)
        return tag && wf_spelled(tag + 1, ";") ? tag + 1 : keyword + 1;
    if (wf_spelled(keyword, "enum")) {
        if (!wf_spelled(keyword + 1, "class struct"))
            scan_enumerators(p, s, keyword, body);
    } else if (!tag && s->kind == CLASS_SCOPE && wf_spelled(wf_after(body), ";")) {
        wf_declare(p, s, keyword->word, FIELD, keyword)->first = keyword;
    }
    return wf_after(body);
}

/* Finds the body, or the ';'. A word that starts a declaration ends what was an unknown macro. */
static const token *end_of_function(symbol *d)
{
    bool in_list = false;
    const token *t = wf_after(d->parameters);
    for (; t->kind != END && !wf_spelled(t, "; }"); t = wf_after(t)) {
        if (wf_spelled(t, "__global__ __device__ __constant__ template typedef namespace struct "
                          "static using extern"))
            return t;
        in_list |= wf_spelled(t, ":");
        if (wf_spelled(t, "{") && !(in_list && (t[-1].kind == NAME || wf_spelled(t - 1, ">")))) {
            d->body = t;
            return wf_after(t);
        }
    }
    return t + wf_spelled(t, ";");
}

/* A member that is defined outside its class goes under "class::member", beside the class. */
static const word *place_qualified(parser *p, scope **s, symbol *d, const word *w,
                                   const token *owner)
{
    scope *space = namespace_at(p, *s, d->qualifier, d->name - 1);
    const token *t = d->qualifier;
    if (!space) {
        for (; t < owner && wf_is_name(t); t += 2) {
            symbols found = wf_look_in(p, *s, t->word, NULL);
            *s = found.count > 0 && found.at[0]->kind == NAMESPACE ? found.at[0]->inner : *s;
        }
        if (wf_spelled(owner + 1, "<") && !d->class_header) {
            d->class_header = d->header;
            d->header = NULL;
        }
        return wf_word_of(p, wf_read_text(p->r, "%s::%s", owner->word->text,
                                          w == owner->word ? CONSTRUCTOR_WORD : w->text));
    }
    d->qualifier = NULL;
    d->context = *s = space;
    return w;
}

static const token *scan_function(parser *p, scope *s, symbol *d, const word *w, const token *owner)
{
    d->end = end_of_function(d);
    if (d->storage.is_typedef)
        return d->end;
    if (d->name > d->first && wf_spelled(d->name - 1, "~"))
        w = wf_word_of(p, "~");
    else if (d->qualifier)
        w = place_qualified(p, &s, d, w, owner);
    else if (s->record && s->name == w->text)
        w = wf_word_of(p, CONSTRUCTOR_WORD);
    if (!d->storage.is_friend)
        add(p, s, d, w, FUNCTION);
    else if (d->body)
        add(p, wf_namespace_of(s), d, w, FUNCTION);
    return d->end;
}

static void add_variable(parser *p, scope *s, symbol *d, const token *owner)
{
    const word *w = d->name->word;
    if (d->qualifier)
        w = place_qualified(p, &s, d, w, owner);
    bool is_field = s->kind == CLASS_SCOPE && !d->storage.is_static;
    if (!d->storage.is_friend)
        add(p, s, d, w, d->storage.is_typedef ? TYPEDEF : is_field ? FIELD : VARIABLE);
}

/* Passes a name with its qualifiers and arguments. *owner is the last of the qualifiers. */
static const token *scan_name(parser *p, symbol *d, const token *t, const word **w,
                              const token **owner)
{
    const token *start = t;
    d->qualifier = NULL;
    for (;;) {
        d->name = t;
        d->pattern = NULL;
        *w = wf_spelled(t, "operator") ? wf_operator_word(p, &t) : t++->word;
        if (wf_spelled(t, "<") && wf_after_angles(t))
            t = wf_after_angles(d->pattern = t);
        const token *next = t + 1;
        if (!wf_spelled(t, "::") || (next += wf_spelled(next, "template ~"))->kind != NAME)
            return t;
        *owner = d->name;
        d->qualifier = start;
        t = next;
    }
}

/* Whether parentheses after a name hold its initial value, as in `const int n(4)`. */
static bool holds_value(const token *t)
{
    return t[1].kind == NUMBER || t[1].kind == QUOTED || wf_spelled(t + 1, "- ( true false sizeof");
}

static const token *scan_declaration(parser *p, scope *s, symbol *d, const token *t)
{
    const token *owner = NULL;
    const word *w = NULL;
    for (d->first = t; t->kind != END && !wf_spelled(t, "}");) {
        if (wf_after_attributes(t) > t) {
            d->bounds = wf_spelled(t, "__launch_bounds__") ? t + 1 : d->bounds;
            t = wf_after(t + (t->kind == NAME));
        } else if (wf_is_name(t) || wf_spelled(t, "operator")) {
            t = scan_name(p, d, t, &w, &owner);
        } else if (wf_spelled(t, "struct class union enum")) {
            t = scan_tag(p, s, d, t);
        } else if (t->kind != PUNCTUATION) {
            wf_note_storage(t, &d->storage);
            t = wf_spelled(t, "decltype") ? wf_after(t + 1) : t + 1;
        } else if (wf_spelled(t, "(") && wf_spelled(t + 1, "* &")) {
            d->name = wf_is_name(t + t->span - 1) ? t + t->span - 1
                      : wf_is_name(t + 2)         ? t + 2
                                                  : NULL;
            d->qualifier = NULL;
            t = wf_after(t);
            t = wf_spelled(t, "(") ? wf_after(t) : t;
        } else if (wf_spelled(t, "(") && d->name && !holds_value(t)) {
            d->parameters = t;
            return scan_function(p, s, d, w, owner);
        } else if (wf_spelled(t, "( [ { = , ; :")) {
            if (!d->name && wf_spelled(t, "{"))
                return wf_after(t);
            d->end = wf_end_of_initial(p, t);
            for (; t < d->end && !d->body; t = wf_after(t))
                d->body = wf_spelled(t, "= { (") ? t : NULL;
            if (d->name)
                add_variable(p, s, d, owner);
            if (!wf_spelled(d->end, ","))
                return d->end + wf_spelled(d->end, ";");
            d->declarator = t = d->end + 1;
            d->name = d->body = NULL;
        } else {
            t++;
        }
    }
    return t;
}

static const token *scan_one(parser *p, scope *s, const token *t)
{
    symbol d = {.context = s};
    if (wf_spelled(t, "public private protected") && wf_spelled(t + 1, ":"))
        return t + 2;
    if (wf_spelled(t, "extern") && t[1].kind == QUOTED && wf_spelled(t + 2, "{")) {
        wf_scan(p, s, t + 3, t + 2 + t[2].span);
        return wf_after(t + 2);
    }
    t += wf_spelled(t, "inline") && wf_spelled(t + 1, "namespace");
    t += wf_spelled(t, "extern") && wf_spelled(t + 1, "template");
    if (wf_spelled(t, "namespace"))
        return scan_namespace(p, s, t);
    while (wf_spelled(t, "template") && wf_spelled(t + 1, "<") && wf_after_angles(t + 1)) {
        d.class_header = d.header;
        d.header = t + 1;
        t = wf_after_angles(t + 1);
    }
    if (wf_spelled(t, "using"))
        return scan_using(p, s, t, d.header);
    if (wf_spelled(t, "static_assert") && s->kind == CLASS_SCOPE)
        wf_declare(p, s, t->word, USING, t);
    if (wf_spelled(t, "template static_assert ;"))
        return after_semicolon(t);
    return scan_declaration(p, s, &d, t);
}

void wf_scan(parser *p, scope *s, const token *first, const token *end)
{
    scope *outer = p->scope;
    wf_descend(p->r, first);
    p->scope = s;
    for (const token *t = first; t < end;) {
        const token *next = scan_one(p, s, t);
        t = next > t ? next : wf_after(t);
    }
    p->scope = outer;
    wf_ascend(p->r);
}
