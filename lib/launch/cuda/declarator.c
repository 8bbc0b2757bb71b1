/* The parts of a declaration that make up a type: specifiers and declarators. */
#include "lib/launch/cuda/parser.h"

static const char number_words[] =
    "void bool _Bool char short int long float double signed unsigned";
static const char qualifier_words[] = "const volatile __restrict__ __restrict";

static const type automatic = {PLACEHOLDER, .name = "auto", .placeholder = 1};

/* ---- Telling types from values */

/* What follows a word or a name that is a type, or NULL. */
static const token *after_simple_type(parser *p)
{
    if (wf_at(p, "decltype"))
        return wf_after(p->at + 1);
    if (wf_at(p, number_words))
        return p->at + 1;
    const token *first = p->at;
    bool is_said = wf_omit(p, "typename");
    const name *n = wf_is_name(p->at) || wf_at(p, "::") ? wf_read_name(p, NULL) : NULL;
    p->at = first;
    return n && (is_said || n->type) ? n->end : NULL;
}

static bool at_specifier_word(const parser *p)
{
    return wf_note_storage(p->at, &(storage){0}) || wf_at(p, qualifier_words) ||
           wf_at(p, "struct class union enum auto") || wf_after_attributes(p->at) > p->at;
}

bool wf_at_type(parser *p)
{
    if (at_specifier_word(p))
        return true;
    const token *t = after_simple_type(p);
    return t && !wf_spelled(t, "{") &&
           (!wf_spelled(t, "(") || (wf_spelled(t + 1, "* &") && wf_spelled(t + 2, ")")));
}

bool wf_at_declaration(parser *p)
{
    if (at_specifier_word(p))
        return true;
    const token *t = after_simple_type(p);
    if (t && wf_spelled(t, "("))
        return wf_spelled(t + 1, "* &") ? wf_spelled(wf_after(t), "[ ( = ;")
                                        : t->span == 2 && wf_spelled(wf_after(t), "[ =");
    if (t || !wf_is_name(p->at))
        return t && !wf_spelled(t, "{");
    const token *first = p->at;
    const name *n = wf_read_name(p, NULL);
    p->at = first;
    return n->found.count == 0 && wf_is_name(n->end); /* of an unknown type */
}

/* ---- Specifiers */

static bool read_qualifier(parser *p, type *qualifiers)
{
    qualifiers->is_const |= wf_at(p, "const");
    qualifiers->is_volatile |= wf_at(p, "volatile");
    qualifiers->is_restrict |= wf_at(p, "__restrict__ __restrict");
    return wf_omit(p, qualifier_words);
}

static void read_alignment(parser *p, int64_t *most)
{
    wf_need(p, "(");
    int64_t alignment =
        wf_at_type(p) ? wf_alignment_of(p, wf_read_type(p)) : wf_read_constant(p)->integer;
    if (alignment < 1 || alignment > 1024 || (alignment & (alignment - 1)))
        wf_reject(p->r, p->at, "an alignment must be a power of two up to 1024");
    wf_need(p, ")");
    *most = wf_max(*most, alignment);
}

void wf_read_attributes(parser *p, int64_t *alignment)
{
    while (wf_after_attributes(p->at) > p->at) {
        const token *end = wf_after(p->at + (p->at->kind == NAME));
        if (wf_omit(p, "__align__ alignas")) {
            read_alignment(p, alignment);
        } else if (wf_omit(p, "__attribute__")) {
            for (p->at += 2; p->at < end - 2; wf_omit(p, ","))
                if (wf_omit(p, "aligned __aligned__"))
                    read_alignment(p, alignment);
                else if (!wf_omit(p, "unused used always_inline __always_inline__ noinline const "
                                     "pure may_alias __may_alias__ fallthrough"))
                    wf_reject(p->r, p->at, "the attribute %s is not supported", p->at->word->text);
        }
        p->at = end;
    }
}

typedef struct {
    const token *main;
    bool is_given, is_signed, is_unsigned;
    int longs;
} number_spelling;

static void read_number_word(parser *p, number_spelling *n)
{
    n->is_given = true;
    n->is_signed |= wf_at(p, "signed");
    n->is_unsigned |= wf_at(p, "unsigned");
    n->longs += wf_at(p, "long");
    n->main = wf_at(p, "signed unsigned long int") ? n->main : p->at;
    p->at++;
}

/* A long double is a double on a device. */
static const type *number_type(const number_spelling *n)
{
    if (!n->main)
        return wf_number((n->longs > 1 ? LONG_LONG : n->longs ? LONG : INT) + n->is_unsigned);
    if (wf_spelled(n->main, "char"))
        return wf_number(n->is_unsigned ? UNSIGNED_CHAR : n->is_signed ? SIGNED_CHAR : CHAR);
    if (wf_spelled(n->main, "short"))
        return wf_number(SHORT + n->is_unsigned);
    if (wf_spelled(n->main, "float double"))
        return wf_number(wf_spelled(n->main, "float") ? FLOAT : DOUBLE);
    return wf_spelled(n->main, "void") ? &wf_void : wf_number(BOOL);
}

/* A name or a member has the type that it was declared with; any other lvalue, a reference. */
static const type *read_decltype(parser *p)
{
    const token *opening = ++p->at;
    wf_need(p, "(");
    if (wf_at(p, "auto"))
        wf_reject(p->r, p->at, "decltype(auto) is not supported");
    if (wf_pass_placeholder(p, opening + opening->span)) {
        wf_need(p, ")");
        return &wf_dependent;
    }
    bool in_angles = p->in_angles;
    p->in_angles = false;
    node *n = wf_expression(p);
    p->in_angles = in_angles;
    wf_need(p, ")");
    const token *last = p->at - 2;
    if (wf_is_name(last) && (last == opening + 1 || wf_spelled(last - 1, ". -> ::"))) {
        const node *named = n->kind == DEREFERENCE ? n->a : n;
        if (named->kind == USE || named->kind == MEMBER ||
            (named->kind == TEMPORARY && named->variable))
            return named->kind == MEMBER ? named->field->type : named->variable->type;
    }
    return n->is_lvalue ? wf_reference_to(p, n->type, false) : n->type;
}

static const type *read_named_type(parser *p)
{
    wf_omit(p, "typename");
    const name *n = wf_read_name(p, NULL);
    if (!n->type)
        wf_undeclared(p, n, "a known type");
    return n->type;
}

specifiers wf_read_specifiers(parser *p)
{
    specifiers s = {0};
    type qualifiers = {0};
    number_spelling number = {0};
    for (;;) {
        wf_read_attributes(p, &s.alignment);
        bool has_type = s.type || number.is_given;
        if (read_qualifier(p, &qualifiers))
            continue;
        if (wf_note_storage(p->at, &s.storage))
            p->at += 1 + (p->at[1].kind == QUOTED);
        else if (!s.type && wf_at(p, number_words))
            read_number_word(p, &number);
        else if (!has_type && wf_at(p, "struct class union enum"))
            s.type = wf_read_tagged(p);
        else if (!has_type && wf_omit(p, "auto"))
            s.type = &automatic;
        else if (!has_type && wf_at(p, "decltype"))
            s.type = read_decltype(p);
        else if (!has_type && (wf_is_name(p->at) || wf_at(p, ":: typename")))
            s.type = read_named_type(p);
        else
            break;
    }
    if (!s.type && !number.is_given)
        wf_unexpected(p, "a type");
    s.type = wf_qualified(p, s.type ? s.type : number_type(&number), &qualifiers);
    return s;
}

/* ---- Declarators */

static const type *read_dimensions(parser *p, const type *element)
{
    const token *opening = p->at;
    if (wf_after_attributes(opening) > opening || !wf_omit(p, "["))
        return element;
    int placeholder = wf_pass_placeholder(p, opening + opening->span);
    int64_t length = wf_at(p, "]") ? 0 : wf_read_constant(p)->integer;
    if (length <= 0 && p->at > opening + 1 && !placeholder)
        wf_mismatch(p->r, opening, "an array's size must be positive");
    wf_need(p, "]");
    wf_descend(p->r, opening);
    type *array = wf_copy_type(p, wf_array_of(p, read_dimensions(p, element), length));
    wf_ascend(p->r);
    array->placeholder = placeholder;
    array->is_const = array->inner->is_const;
    array->is_volatile = array->inner->is_volatile;
    return array;
}

const type *wf_read_pointers(parser *p, const type *t)
{
    while (wf_at(p, "* & &&")) {
        const token *op = p->at++;
        type qualifiers = {0};
        while (read_qualifier(p, &qualifiers) ||
               (wf_at(p, "restrict") && wf_is_name(p->at + 1) && p->at++))
            ;
        t = wf_spelled(op, "*") ? wf_qualified(p, wf_pointer_to(p, t), &qualifiers)
                                : wf_reference_to(p, t, wf_spelled(op, "&&"));
    }
    return t;
}

static const type *read_derived(parser *p, const type *t, const token **declared)
{
    t = wf_read_pointers(p, t);
    bool is_nested = wf_at(p, "(") &&
                     (wf_spelled(p->at + 1, "* &") || (p->at->span == 2 && wf_is_name(p->at + 1)));
    if (!is_nested) {
        *declared = wf_is_name(p->at) ? p->at++ : NULL;
        return read_dimensions(p, t);
    }
    /* What follows the parentheses applies first. */
    const token *inside = p->at + 1;
    wf_descend(p->r, inside);
    p->at = wf_after(p->at);
    if (wf_at(p, "("))
        wf_mismatch(p->r, inside, "pointers to functions are not supported");
    t = read_dimensions(p, t);
    const token *after = p->at;
    p->at = inside;
    t = read_derived(p, t, declared);
    wf_need(p, ")");
    p->at = after;
    wf_ascend(p->r);
    return t;
}

const type *wf_read_declarator(parser *p, specifiers *s, const token **declared)
{
    const type *t = read_derived(p, s->type, declared);
    wf_read_attributes(p, &s->alignment);
    return t;
}

const type *wf_read_type(parser *p)
{
    wf_descend(p->r, p->at);
    specifiers s = wf_read_specifiers(p);
    const token *declared = NULL;
    const type *t = wf_read_declarator(p, &s, &declared);
    if (declared)
        wf_reject(p->r, declared, "expected the end of a type before '%s'", declared->word->text);
    wf_ascend(p->r);
    return t;
}
