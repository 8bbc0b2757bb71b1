/* Conversions: how well a value fits a type, and the nodes that make it one of that type. */
#include "lib/launch/cuda/parser.h"

static bool is_null(const node *n)
{
    return n->type->kind == NULL_POINTER || (n->kind == CONSTANT_NODE && n->type->kind == INTEGER &&
                                             n->integer == 0 && !n->type->enumerators);
}

static bool keeps_qualifiers(const type *from, const type *to)
{
    return from->is_const <= to->is_const && from->is_volatile <= to->is_volatile;
}

static int added_qualifiers(const type *from, const type *to)
{
    return (to->is_const > from->is_const) + (to->is_volatile > from->is_volatile);
}

/* Whether two types differ only by qualifiers that `to` adds, at any level. */
static bool only_adds_qualifiers(const type *from, const type *to)
{
    for (; from->kind == POINTER && to->kind == POINTER; from = from->inner, to = to->inner)
        if (!keeps_qualifiers(from, to))
            return false;
    return keeps_qualifiers(from, to) && wf_alike(from, to);
}

static int pointer_fit(parser *p, const type *from, const type *to)
{
    if (only_adds_qualifiers(from, to))
        return EXACT + STEP * (added_qualifiers(from, to) + !wf_alike(from, to));
    if (!keeps_qualifiers(from, to))
        return NO_FIT;
    if (from->record && to->record && wf_derives_from(p, from->record, to->record))
        return CONVERSION + STEP * added_qualifiers(from, to);
    return to->kind == VOID ? CONVERSION + STEP * (3 + added_qualifiers(from, to)) : NO_FIT;
}

static int standard_fit(parser *p, const node *value, const type *to)
{
    const type *from = value->type;
    bool points = from->kind == POINTER || from->kind == ARRAY;
    if (to->kind == POINTER)
        return points           ? pointer_fit(p, from->inner, to->inner)
               : is_null(value) ? CONVERSION
                                : NO_FIT;
    if (wf_alike(from, to) && to->kind != ARRAY)
        return EXACT;
    if (from->record && to->record)
        return wf_derives_from(p, from->record, to->record) ? CONVERSION : NO_FIT;
    if (to->number == BOOL && !to->enumerators && points)
        return CONVERSION + 7 * STEP;
    if (!wf_is_arithmetic(from) || !wf_is_arithmetic(to) || to->enumerators)
        return NO_FIT;
    if (from->kind == REAL)
        return to->number == DOUBLE ? PROMOTION : CONVERSION;
    if (from->number == to->number)
        return PROMOTION;
    return wf_promoted(from)->number == to->number ? PROMOTION + STEP : CONVERSION;
}

/* ---- Conversions that the user defines */

static symbols members_named(parser *p, record *r, const char *text)
{
    return r->head || r->template ? wf_look_in(p, wf_members_of(p, r), wf_word_of(p, text), NULL)
                                  : (symbols){0};
}

static function *conversion_for(parser *p, symbol *s, const type *to)
{
    if (!s->storage.is_device && !s->storage.is_constexpr && !s->name->file->is_built_in)
        return NULL;
    if (!s->header)
        return wf_signature_of(p, s, (arguments){0});
    const function *pattern = to ? wf_deducible_signature(p, s) : NULL;
    arguments deduced = {.count = pattern ? pattern->arguments.count : 0};
    deduced.at = wf_read_memory(p->r, (size_t)deduced.count * sizeof(argument));
    return pattern && wf_deduce(p, pattern->result, wf_unqualified(p, wf_referred(to)), &deduced)
               ? wf_signature_of(p, s, deduced)
               : NULL;
}

/* The best `operator T` of a value, for a type or else for any scalar; NULL if there is none. */
static function *choose_conversion(parser *p, const node *value, const type *to, bool is_explicit,
                                   int *fit)
{
    symbols all = members_named(p, value->type->record, CONVERSION_WORD);
    function *best = NULL;
    int best_score = 0;
    bool is_tied = false;
    for (int i = 0; i < all.count; i++) {
        function *f = conversion_for(p, all.at[i], to);
        if (!f || (value->type->is_const && !f->is_const))
            continue;
        node result = {CALL, .type = wf_referred(f->result),
                       .is_lvalue = f->result->kind == REFERENCE};
        int after = to ? wf_fit(p, &result, to, true) : result.type->record ? NO_FIT : EXACT;
        if (after == NO_FIT ||
            (f->symbol->storage.is_explicit && (!is_explicit || after >= PROMOTION)))
            continue;
        int score = (f->is_const > value->type->is_const) * NO_FIT + after;
        is_tied = best && score == best_score ? true : is_tied && score > best_score;
        if (!best || score < best_score) {
            best = f;
            best_score = score;
            *fit = after;
        }
    }
    return is_tied ? NULL : best;
}

static node *converted_by(parser *p, node *value, function *f)
{
    return wf_call_of(p, f, &(call_site){.at = value->at, .object = value});
}

static bool has_constructor_for(parser *p, node *value, record *r)
{
    call_site call = {
        .at = value->at, .values = {&value, 1, 1}, .only_implicit = true, .only_standard = true};
    if (r->head || r->template)
        call.candidates = wf_declared_in(p, wf_members_of(p, r), wf_word_of(p, CONSTRUCTOR_WORD));
    return wf_choose(p, &call) != NULL;
}

/* ---- Fits */

static bool binds_directly(parser *p, const node *value, const type *to)
{
    const type *from = value->type;
    return from && (wf_alike(from, to) ||
                    (from->record && to->record && wf_derives_from(p, from->record, to->record)));
}

static int reference_fit(parser *p, node *value, const type *reference, bool only_standard)
{
    const type *to = reference->inner;
    bool takes_rvalues = reference->is_rvalue || (to->is_const && !to->is_volatile);
    int preference = !value->is_lvalue && !reference->is_rvalue;
    if (binds_directly(p, value, to)) {
        if (!keeps_qualifiers(value->type, to) ||
            (value->is_lvalue ? reference->is_rvalue : !takes_rvalues))
            return NO_FIT;
        return (wf_alike(value->type, to) ? EXACT : CONVERSION) + preference +
               (value->is_lvalue ? added_qualifiers(value->type, to) : 0);
    }
    int fit = takes_rvalues ? wf_fit(p, value, to, only_standard) : NO_FIT;
    return fit == NO_FIT ? NO_FIT : fit + !reference->is_rvalue;
}

typedef struct {
    node *braces;
    const type *to;
} braces_trial;

static void try_braces(parser *p, void *state)
{
    const braces_trial *trial = state;
    wf_from_braces(p, trial->to, trial->braces);
}

int wf_fit(parser *p, node *value, const type *to, bool only_standard)
{
    if (to->kind == REFERENCE)
        return reference_fit(p, value, to, only_standard);
    if (!value->type && !to->record && to->kind != ARRAY)
        return value->items.count == 1 ? wf_fit(p, value->items.at[0], to, only_standard)
               : value->items.count    ? NO_FIT
                                       : EXACT;
    if (!value->type)
        return !only_standard && wf_attempt(p, try_braces, &(braces_trial){value, to}, false)
                   ? BY_USER
                   : NO_FIT;
    int fit = standard_fit(p, value, to);
    if (fit != NO_FIT || only_standard)
        return fit;
    if (to->record && has_constructor_for(p, value, to->record))
        return BY_USER;
    return value->type->record && choose_conversion(p, value, to, false, &fit) ? BY_USER + fit
                                                                               : NO_FIT;
}

/* ---- Making the nodes */

static node *cast_node(parser *p, node *value, const type *to, bool is_implicit)
{
    if (wf_alike(value->type, to) && is_implicit)
        return value;
    if (to->kind == POINTER && is_null(value))
        return wf_integer(p, value->at, wf_unqualified(p, to), 0);
    node *n = wf_node(p, CAST, value->at, wf_unqualified(p, to), value, NULL);
    n->is_implicit = is_implicit;
    return wf_folded(p, n);
}

node *wf_scalar(parser *p, node *value)
{
    if (!value->type)
        wf_reject(p->r, value->at, "braces cannot stand here");
    int fit = 0;
    function *f = value->type->record ? choose_conversion(p, value, NULL, false, &fit) : NULL;
    value = f ? converted_by(p, value, f) : value;
    if (value->type->kind == ARRAY)
        return wf_node(p, DECAY, value->at, wf_pointer_to(p, value->type->inner),
                       wf_addressable(p, value), NULL);
    if (value->kind == TEMPORARY && value->variable)
        return value->a;
    return value->kind == USE && value->type->number ? wf_folded(p, value) : value;
}

static node *standard_conversion(parser *p, node *value, const type *to)
{
    value = wf_scalar(p, value);
    const type *from = value->type;
    if (from->kind == POINTER && to->kind == POINTER && from->inner->record && to->inner->record &&
        from->inner->record != to->inner->record)
        value = wf_address(p, wf_part_of(p, wf_dereference(p, value), to->inner->record));
    return cast_node(p, value, to, true);
}

node *wf_converted(parser *p, node *value, const type *to)
{
    if (to->kind == REFERENCE) {
        if (wf_fit(p, value, to, false) == NO_FIT)
            wf_mismatch(p->r, value->at, "%s cannot refer to this %s", wf_type_text(p, to),
                        wf_type_text(p, value->type));
        if (!binds_directly(p, value, to->inner))
            value = wf_node(p, TEMPORARY, value->at, wf_unqualified(p, to->inner),
                            wf_converted(p, value, to->inner), NULL);
        return wf_address(p, to->inner->record ? wf_part_of(p, value, to->inner->record) : value);
    }
    if (!value->type)
        return wf_from_braces(p, to, value);
    int fit = standard_fit(p, value, to);
    if (to->record && (fit != NO_FIT || has_constructor_for(p, value, to->record)))
        return wf_construct(p, value->at, to, (nodes){&value, 1, 1}, true);
    /* Old code passes string literals as char *. */
    if (fit != NO_FIT ||
        (value->kind == STRING && to->kind == POINTER && to->inner->number == CHAR))
        return standard_conversion(p, value, to);
    function *f = value->type->record ? choose_conversion(p, value, to, false, &fit) : NULL;
    if (!f)
        wf_mismatch(p->r, value->at, "%s cannot be converted to %s", wf_type_text(p, value->type),
                    wf_type_text(p, to));
    return wf_converted(p, converted_by(p, value, f), to);
}

static node *cast_to_reference(parser *p, node *value, const type *to, bool reinterprets)
{
    bool is_same = binds_directly(p, value, to->inner) ||
                   (value->is_lvalue && (reinterprets || (!to->inner->is_const && !to->is_rvalue)));
    node *pointer = is_same ? wf_address(p, value) : wf_converted(p, value, to);
    node *result =
        wf_dereference(p, wf_cast(p, pointer, wf_pointer_to(p, to->inner), reinterprets));
    result->is_lvalue = !to->is_rvalue;
    return result;
}

static node *cast_pointer(parser *p, node *value, const type *to, bool reinterprets)
{
    record *from = value->type->inner->record;
    record *target = to->inner->record;
    if (from && target && from != target && !reinterprets) {
        if (wf_derives_from(p, from, target))
            return cast_node(p, standard_conversion(p, value, to), to, false);
        if (wf_derives_from(p, target, from) && target->fields->type->record != from)
            wf_reject(p->r, value->at, "a cast from a base is supported only for the first base");
    }
    return cast_node(p, value, to, false);
}

node *wf_cast(parser *p, node *value, const type *to, bool reinterprets)
{
    if (!value->type || wf_is_dependent(to))
        wf_reject(p->r, value->at, "this cannot be cast to %s", wf_type_text(p, to));
    if (to->kind == VOID)
        return wf_node(p, CAST, value->at, to, value, NULL);
    if (to->kind == REFERENCE)
        return cast_to_reference(p, value, to, reinterprets);
    int fit = 0;
    function *f = value->type->record && value->type->record != to->record
                      ? choose_conversion(p, value, to, true, &fit)
                      : NULL;
    value = f ? converted_by(p, value, f) : value;
    if (to->record)
        return wf_construct(p, value->at, to, (nodes){&value, 1, 1}, false);
    value = wf_scalar(p, value);
    const type *from = value->type;
    if (from->kind == POINTER && to->kind == POINTER)
        return cast_pointer(p, value, to, reinterprets);
    bool is_address = from->kind == POINTER || from->kind == NULL_POINTER;
    if (!(to->number && from->number) && !(to->kind == INTEGER && is_address) &&
        !(to->kind == POINTER && (from->kind == INTEGER || is_address)))
        wf_mismatch(p->r, value->at, "%s cannot be cast to %s", wf_type_text(p, from),
                    wf_type_text(p, to));
    return cast_node(p, value, to, false);
}

node *wf_condition(parser *p, node *value)
{
    return value->type && (value->type->record || value->type->kind == NULL_POINTER)
               ? wf_cast(p, value, wf_number(BOOL), false)
               : wf_converted(p, value, wf_number(BOOL));
}
