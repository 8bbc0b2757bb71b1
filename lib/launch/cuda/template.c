/* Templates: their parameters and arguments, deduction, and the choice among specialisations. To
 * deduce, a declaration is read with placeholders for its parameters, and matched against types. */
#include <inttypes.h>
#include <string.h>
#include <weft/launch.h>

#include "lib/launch/cuda/parser.h"

static void append_argument(parser *p, arguments *list, argument next)
{
    list->at = wf_read_grow(p->r, list->at, list->count, &list->capacity, sizeof next);
    list->at[list->count++] = next;
}

/* The ',' or '>' that ends an item between angles. */
static const token *end_of_item(const token *t)
{
    while (t->kind != END && !wf_spelled(t, ", > ; ) ] }"))
        t = wf_spelled(t, "<") && t[-1].kind == NAME && wf_after_angles(t) ? wf_after_angles(t)
                                                                           : wf_after(t);
    return t;
}

static const token *name_of_parameter(const token *first, const token *end)
{
    for (const token *t = first; t < end; t = wf_after(t))
        if (wf_spelled(t, "(") && wf_spelled(t + 1, "* &") && wf_is_name(t + 2))
            return t + 2;
    return end - 1 > first && wf_is_name(end - 1) && !wf_spelled(end - 2, "::") ? end - 1 : NULL;
}

template_parameters wf_template_parameters(parser *p, const token *header)
{
    template_parameters list = {0};
    for (const token *t = header + 1; !wf_spelled(t, ">"); t += wf_spelled(t, ",")) {
        const token *end = end_of_item(t);
        const token *equals = t;
        for (; equals < end && !wf_spelled(equals, "="); equals = wf_after(equals))
            if (wf_spelled(equals, "... template") && (equals == t || equals->kind != NAME))
                wf_reject(p->r, equals, "%s are not supported",
                          equals->kind == NAME ? "templates as parameters" : "parameter packs");
        if (end == t || !wf_spelled(end, ", >"))
            wf_reject(p->r, t, "expected a template's parameter");
        bool is_type = wf_spelled(t, "typename class") && equals <= t + 2;
        list.at = wf_read_grow(p->r, list.at, list.count, &list.capacity, sizeof *list.at);
        list.at[list.count++] = (template_parameter){
            name_of_parameter(t, equals), is_type ? NULL : t, equals < end ? equals + 1 : NULL};
        t = end;
    }
    return list;
}

int wf_pass_placeholder(parser *p, const token *end)
{
    for (const token *t = p->at; t < end; t++) {
        symbols found = wf_is_name(t) ? wf_look_up(p, t->word, t) : (symbols){0};
        if (found.count > 0 && found.at[0]->placeholder) {
            int placeholder = end == p->at + 1 ? found.at[0]->placeholder : -1;
            p->at = end;
            return placeholder;
        }
    }
    return 0;
}

static argument read_argument(parser *p)
{
    const token *first = p->at;
    if (wf_at_type(p)) {
        /* A member of a placeholder is a value, unless `typename` says otherwise. */
        const name *n = wf_is_name(first) ? wf_read_name(p, NULL) : NULL;
        p->at = first;
        if (!n || n->type != &wf_dependent || n->symbol)
            return (argument){.type = wf_read_type(p)};
    }
    int placeholder = wf_pass_placeholder(p, end_of_item(first));
    if (placeholder)
        return (argument){&wf_dependent, true, 0, placeholder};
    bool in_angles = p->in_angles;
    p->in_angles = true;
    const node *constant = wf_read_constant(p);
    p->in_angles = in_angles;
    return (argument){constant->type, true, constant->integer, 0};
}

arguments wf_read_arguments(parser *p)
{
    arguments list = {0};
    wf_need(p, "<");
    while (!wf_omit(p, ">")) {
        if (list.count > 0)
            wf_need(p, ",");
        append_argument(p, &list, read_argument(p));
    }
    return list;
}

/* ---- Binding */

static bool depends(const argument *a)
{
    return a->is_value ? a->placeholder != 0 : wf_is_dependent(a->type);
}

static void bind_one(parser *p, scope *s, const template_parameter *formal, const argument *a)
{
    if (!formal->name)
        return;
    symbol *made =
        wf_declare(p, s, formal->name->word, a->is_value ? ENUMERATOR : ALIAS, formal->name);
    made->is_resolved = true;
    made->type = a->type;
    made->placeholder = !depends(a) ? 0 : a->is_value ? a->placeholder : -1;
    if (a->is_value && !a->placeholder)
        made->constant = wf_integer(p, formal->name, a->type, a->value);
}

static void fit_value(parser *p, const template_parameter *formal, argument *a, const token *use)
{
    if (a->type->record) /* a function */
        return;
    p->at = formal->type;
    const type *t = wf_read_pointers(p, wf_read_specifiers(p).type);
    if (a->placeholder || wf_is_dependent(t))
        return;
    if (t->kind != INTEGER && a->value != 0)
        wf_reject(p->r, formal->type, "a template's value must be an integer, a bool or an enum");
    if (t->kind == INTEGER && t->number != BOOL && wf_wrapped(t, a->value) != a->value)
        wf_mismatch(p->r, use, "%" PRId64 " does not fit %s", a->value, t->name);
    a->type = t->kind == INTEGER ? wf_unqualified(p, t) : wf_number(INT);
    a->value = wf_wrapped(a->type, a->value);
}

scope *wf_bind(parser *p, const token *header, scope *outer, arguments *given)
{
    const token *use = p->at - (p->at > p->first);
    template_parameters formals = wf_template_parameters(p, header);
    if (given->count > formals.count)
        wf_mismatch(p->r, use, "this template takes %d arguments, not %d", formals.count,
                    given->count);
    arguments all = {0};
    scope *s = wf_new_scope(p, TEMPLATE_SCOPE, outer);
    position from = wf_detour(p, header, s);
    for (int i = 0; i < formals.count; i++) {
        const template_parameter *formal = &formals.at[i];
        argument a = i < given->count ? given->at[i] : (argument){0};
        if (!a.type && !formal->initial)
            wf_mismatch(p->r, use, "the template's argument %s is not given",
                        formal->name ? formal->name->word->text : "");
        p->at = a.type ? p->at : formal->initial;
        a = a.type ? a : read_argument(p);
        if (a.is_value != (formal->type != NULL))
            wf_mismatch(p->r, use, "the template's argument %d must be a %s", i + 1,
                        a.is_value ? "type" : "value");
        if (a.is_value)
            fit_value(p, formal, &a, use);
        bind_one(p, s, formal, &a);
        append_argument(p, &all, a);
    }
    wf_resume(p, from);
    *given = s->arguments = all;
    return s;
}

scope *wf_bind_placeholders(parser *p, const token *header, scope *outer, arguments *unknown)
{
    template_parameters formals = wf_template_parameters(p, header);
    scope *s = wf_new_scope(p, TEMPLATE_SCOPE, outer);
    for (int i = 0; i < formals.count; i++) {
        const type *t = wf_copy_type(p, &(type){PLACEHOLDER, .name = "T", .placeholder = i + 1});
        bind_one(p, s, &formals.at[i], &(argument){t, formals.at[i].type != NULL, 0, i + 1});
        append_argument(p, unknown, (argument){0});
    }
    return s;
}

/* ---- Deduction */

static bool settle(arguments *deduced, int placeholder, argument a)
{
    if (placeholder < 1 || placeholder > deduced->count)
        return true;
    argument *slot = &deduced->at[placeholder - 1];
    *slot = slot->type ? *slot : a;
    return wf_same_arguments(&(arguments){slot, 1, 1}, &(arguments){&a, 1, 1});
}

static bool deduce_arguments(parser *p, const arguments *patterns, const arguments *actual,
                             arguments *deduced)
{
    for (int i = 0; i < patterns->count && i < actual->count; i++) {
        const argument *x = &patterns->at[i];
        const argument *y = &actual->at[i];
        if (x->is_value != y->is_value ||
            !(!x->is_value     ? wf_deduce(p, x->type, y->type, deduced)
              : x->placeholder ? settle(deduced, x->placeholder, *y)
                               : x->value == y->value && !y->placeholder))
            return false;
    }
    return true;
}

bool wf_deduce(parser *p, const type *pattern, const type *actual, arguments *deduced)
{
    if (pattern->kind == DEPENDENT)
        return true;
    if (!wf_is_dependent(pattern))
        return wf_same_type(pattern, actual);
    if (pattern->is_const > actual->is_const || pattern->is_volatile > actual->is_volatile)
        return false;
    if (pattern->kind == PLACEHOLDER) {
        type rest = {.is_const = actual->is_const && !pattern->is_const,
                     .is_volatile = actual->is_volatile && !pattern->is_volatile};
        return settle(deduced, pattern->placeholder,
                      (argument){.type = wf_qualified(p, wf_unqualified(p, actual), &rest)});
    }
    if (pattern->kind != actual->kind || pattern->is_rvalue != actual->is_rvalue)
        return false;
    if (pattern->record)
        return pattern->record->template == actual->record->template &&
               deduce_arguments(p, &pattern->record->arguments, &actual->record->arguments,
                                deduced);
    argument length = {wf_number(UNSIGNED_LONG), true, actual->length, actual->placeholder};
    return (pattern->placeholder ? settle(deduced, pattern->placeholder, length)
                                 : pattern->length == actual->length) &&
           wf_deduce(p, pattern->inner, actual->inner, deduced);
}

/* A call may add qualifiers to what is pointed or referred to, and go from a class to its base. */
static bool deduce_loosely(parser *p, const type *pattern, const type *actual, arguments *deduced)
{
    if (pattern->record && actual->record &&
        pattern->record->template != actual->record->template &&
        (actual->record->head || actual->record->template)) {
        wf_members_of(p, actual->record);
        for (const field *f = actual->record->fields; f; f = f->next)
            if (f->is_base && deduce_loosely(p, pattern, f->type, deduced))
                return true;
    }
    return wf_deduce(p, pattern, wf_qualified(p, actual, pattern), deduced);
}

bool wf_deduce_from(parser *p, const type *pattern, const node *value, arguments *deduced)
{
    if (!value->type || !wf_is_dependent(pattern))
        return true;
    const type *actual = value->type;
    if (pattern->kind != REFERENCE) {
        pattern = wf_unqualified(p, pattern);
        actual = wf_decayed_type(p, actual);
    } else if (pattern->is_rvalue && pattern->inner->kind == PLACEHOLDER && value->is_lvalue) {
        return wf_deduce(p, pattern->inner, wf_reference_to(p, actual, false), deduced);
    } else {
        pattern = pattern->inner;
    }
    if (pattern->kind == POINTER && actual->kind == POINTER)
        return deduce_loosely(p, pattern->inner, actual->inner, deduced);
    return deduce_loosely(p, pattern, actual, deduced);
}

static const type *substituted(parser *p, const type *pattern, const type *t)
{
    if (pattern->kind == REFERENCE)
        return wf_reference_to(p, substituted(p, pattern->inner, t), pattern->is_rvalue);
    return wf_qualified(p, pattern->inner ? wf_pointer_to(p, substituted(p, pattern->inner, t)) : t,
                        pattern);
}

const type *wf_deduce_auto(parser *p, const type *pattern, const node *value)
{
    argument a = {0};
    if (!wf_deduce_from(p, pattern, value, &(arguments){&a, 1, 1}) || !a.type)
        wf_reject(p->r, value->at, "auto cannot be deduced from %s", wf_type_text(p, value->type));
    return substituted(p, pattern, a.type);
}

/* ---- Instances */

/* An `auto` parameter tells 1 from 1L. */
static bool name_one_instance(const arguments *a, const arguments *b)
{
    if (!wf_same_arguments(a, b))
        return false;
    for (int i = 0; b->at && i < a->count; i++) {
        const type *x = a->at[i].type;
        const type *y = b->at[i].type;
        if (a->at[i].is_value && x && x->number && y->number && !wf_alike(x, y))
            return false;
    }
    return true;
}

specialisation *wf_specialisation(parser *p, symbol *template, arguments given, bool *is_new)
{
    specialisation *s = template->specialisations;
    while (s && !name_one_instance(&s->arguments, &given))
        s = s->next;
    *is_new = !s;
    if (s)
        return s;
    if (++template->specialisation_count > WEFT_MAX_SOURCE_INSTANCES)
        wf_reject(p->r, template->name, "the template %s has more than %d instances",
                  template->word->text, WEFT_MAX_SOURCE_INSTANCES);
    s = NEW(p->r, specialisation);
    *s = (specialisation){template->specialisations, given, NULL};
    return template->specialisations = s;
}

typedef struct {
    symbol *symbol;
    const arguments *given;
    arguments pattern, unknown;
    scope *bound;
} match;

static arguments read_pattern(parser *p, const symbol *s, scope *in)
{
    position from = wf_detour(p, s->pattern, in);
    arguments pattern = wf_read_arguments(p);
    wf_resume(p, from);
    return pattern;
}

/* What deduction cannot see is checked by reading the pattern again. */
static void try_pattern(parser *p, void *state)
{
    match *m = state;
    const symbol *s = m->symbol;
    m->pattern = read_pattern(p, s, wf_bind_placeholders(p, s->header, s->context, &m->unknown));
    if (!deduce_arguments(p, &m->pattern, m->given, &m->unknown))
        return;
    scope *bound = wf_bind(p, s->header, s->context, &m->unknown);
    arguments again = read_pattern(p, s, bound);
    arguments given = *m->given;
    given.count = (int)wf_min(given.count, again.count);
    m->bound = wf_same_arguments(&again, &given) ? bound : NULL;
}

static bool covers(parser *p, const match *general, const match *special)
{
    arguments deduced = {.count = general->unknown.count};
    deduced.at = wf_read_memory(p->r, (size_t)deduced.count * sizeof(argument));
    return deduce_arguments(p, &general->pattern, &special->pattern, &deduced);
}

symbol *wf_choose_pattern(parser *p, symbol *template, const arguments *given, scope **bound)
{
    symbols all = wf_declared_in(p, template->scope, template->word);
    match best = {.symbol = template};
    for (int i = 0; i < all.count; i++) {
        match m = {.symbol = all.at[i], .given = given};
        if (m.symbol->kind != template->kind || !m.symbol->header)
            continue;
        if (!m.symbol->pattern && m.symbol->body && !best.bound)
            best.symbol = m.symbol;
        if (m.symbol->pattern && wf_attempt(p, try_pattern, &m, false) && m.bound &&
            (!best.bound || (covers(p, &best, &m) && !covers(p, &m, &best))))
            best = m;
    }
    arguments copy = *given;
    *bound = best.bound ? best.bound : wf_bind(p, best.symbol->header, best.symbol->context, &copy);
    return best.symbol;
}

static const char *title_of(parser *p, const symbol *template, const arguments *given)
{
    const char *text = template->word->text;
    for (int i = 0; i < given->count; i++) {
        const argument *a = &given->at[i];
        text = wf_read_text(p->r, "%.100s%s%.60s", text, i ? ", " : "<",
                            a->is_value ? wf_read_text(p->r, "%" PRId64, a->value)
                                        : wf_type_text(p, a->type));
    }
    return wf_read_text(p->r, "%s>", text);
}

/* The first declaration stands for the template, and has its defaults. */
symbol *wf_instantiate(parser *p, const symbols *found, arguments given)
{
    symbol *template = NULL;
    for (int i = 0; i < found->count; i++)
        if (found->at[i]->header && !found->at[i]->pattern && found->at[i]->kind != FUNCTION &&
            (!template || found->at[i]->scope == template->scope))
            template = found->at[i];
    if (!template)
        wf_reject(p->r, found->at[0]->name, "this specialises no template");
    scope *bound = wf_bind(p, template->header, template->context, &given);
    bool is_new = false;
    specialisation *s = wf_specialisation(p, template, given, &is_new);
    if (s->made)
        return s->made;
    bool is_dependent = false;
    int depth = 0;
    for (int i = 0; i < given.count; i++) {
        is_dependent |= depends(&given.at[i]);
        depth = (int)wf_max(depth, given.at[i].type->depth + 1);
    }
    symbol *made = NEW(p->r, symbol);
    *made =
        template->kind == VARIABLE ? *wf_choose_pattern(p, template, &given, &bound) : *template;
    made->header = NULL;
    made->context = bound;
    if (template->kind == TAG) {
        record *r = wf_new_record(p, template->first, title_of(p, template, &given), bound);
        r->template = template;
        r->arguments = given;
        r->is_dependent = is_dependent;
        r->type.depth = depth;
        made->type = wf_copy_type(p, &r->type);
    }
    made->is_resolved = template->kind == TAG || (template->kind == VARIABLE && is_dependent);
    return s->made = made;
}
