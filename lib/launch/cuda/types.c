/* Types: making, comparing and measuring them. Sizes are those of nvcc on 64-bit Linux. */
#include <inttypes.h>
#include <weft/launch.h>

#include "lib/launch/cuda/parser.h"

const type wf_void = {VOID, .name = "void"};
const type wf_null_pointer = {NULL_POINTER, .name = "nullptr_t", .bytes = 8};
const type wf_dependent = {DEPENDENT, .name = "a template's parameter"};

const type *wf_number(number_kind number)
{
    static const type numbers[] = {
        {INTEGER, BOOL, "bool", 1, WEFT_U8, .is_unsigned = true},
        {INTEGER, CHAR, "char", 1, WEFT_U8, .is_unsigned = false},
        {INTEGER, SIGNED_CHAR, "signed char", 1, WEFT_U8, .is_unsigned = false},
        {INTEGER, UNSIGNED_CHAR, "unsigned char", 1, WEFT_U8, .is_unsigned = true},
        {INTEGER, SHORT, "short", 2, 0, .is_unsigned = false},
        {INTEGER, UNSIGNED_SHORT, "unsigned short", 2, 0, .is_unsigned = true},
        {INTEGER, INT, "int", 4, WEFT_I32, .is_unsigned = false},
        {INTEGER, UNSIGNED, "unsigned int", 4, WEFT_U32, .is_unsigned = true},
        {INTEGER, LONG, "long", 8, WEFT_I64, .is_unsigned = false},
        {INTEGER, UNSIGNED_LONG, "unsigned long", 8, WEFT_U64, .is_unsigned = true},
        {INTEGER, LONG_LONG, "long long", 8, WEFT_I64, .is_unsigned = false},
        {INTEGER, UNSIGNED_LONG_LONG, "unsigned long long", 8, WEFT_U64, .is_unsigned = true},
        {REAL, FLOAT, "float", 4, WEFT_F32, .is_unsigned = false},
        {REAL, DOUBLE, "double", 8, WEFT_F64, .is_unsigned = false}};
    return &numbers[number - BOOL];
}

/* ---- Derived types */

type *wf_copy_type(parser *p, const type *t)
{
    type *copy = NEW(p->r, type);
    *copy = *t;
    if (copy->depth > WEFT_MAX_SOURCE_NESTING)
        wf_reject(p->r, p->at, "this type nests more than %d deep", WEFT_MAX_SOURCE_NESTING);
    return copy;
}

const type *wf_pointer_to(parser *p, const type *inner)
{
    if (inner->kind == REFERENCE)
        wf_mismatch(p->r, p->at, "there are no pointers to references");
    return wf_copy_type(p, &(type){POINTER, .bytes = 8, .inner = inner, .depth = inner->depth + 1});
}

const type *wf_reference_to(parser *p, const type *inner, bool is_rvalue)
{
    if (inner->kind == VOID)
        wf_mismatch(p->r, p->at, "there are no references to void");
    is_rvalue &= inner->kind != REFERENCE || inner->is_rvalue;
    return wf_copy_type(p, &(type){REFERENCE, .bytes = 8, .inner = wf_referred(inner),
                                   .is_rvalue = is_rvalue, .depth = inner->depth + 1});
}

const type *wf_array_of(parser *p, const type *inner, int64_t length)
{
    if (inner->kind == REFERENCE || inner->kind == VOID)
        wf_mismatch(p->r, p->at, "there are no arrays of %s", wf_type_text(p, inner));
    if (!wf_is_dependent(inner) && length > 0 &&
        length > INT32_MAX / wf_max(wf_bytes_of(p, inner), 1))
        wf_reject(p->r, p->at - 1, "this array is too large");
    return wf_copy_type(
        p, &(type){ARRAY, .inner = inner, .length = length, .depth = inner->depth + 1});
}

const type *wf_qualified(parser *p, const type *t, const type *qualifiers)
{
    if (t->kind == REFERENCE ||
        (!qualifiers->is_const && !qualifiers->is_volatile && !qualifiers->is_restrict))
        return t;
    type *copy = wf_copy_type(p, t);
    if (t->kind == ARRAY)
        copy->inner = wf_qualified(p, t->inner, qualifiers);
    copy->is_const |= qualifiers->is_const;
    copy->is_volatile |= qualifiers->is_volatile;
    copy->is_restrict |= qualifiers->is_restrict && t->kind == POINTER;
    return copy;
}

const type *wf_unqualified(parser *p, const type *t)
{
    if (!t->is_const && !t->is_volatile && !t->is_restrict)
        return t;
    type *copy = wf_copy_type(p, t);
    if (t->kind == ARRAY)
        copy->inner = wf_unqualified(p, t->inner);
    copy->is_const = copy->is_volatile = copy->is_restrict = false;
    return copy;
}

const type *wf_decayed_type(parser *p, const type *t)
{
    return t->kind == ARRAY ? wf_pointer_to(p, t->inner) : wf_unqualified(p, t);
}

const type *wf_element_of(const type *t)
{
    while (t->kind == ARRAY)
        t = t->inner;
    return t;
}

const type *wf_referred(const type *t)
{
    return t->kind == REFERENCE ? t->inner : t;
}

/* ---- Comparing */

bool wf_alike(const type *a, const type *b)
{
    if (a->kind != b->kind || a->number != b->number || a->record != b->record ||
        a->enumerators != b->enumerators || a->length != b->length ||
        a->is_rvalue != b->is_rvalue || a->placeholder != b->placeholder)
        return false;
    return !a->inner || (a->kind == ARRAY ? wf_alike : wf_same_type)(a->inner, b->inner);
}

bool wf_same_type(const type *a, const type *b)
{
    return wf_element_of(a)->is_const == wf_element_of(b)->is_const &&
           wf_element_of(a)->is_volatile == wf_element_of(b)->is_volatile && wf_alike(a, b);
}

bool wf_same_arguments(const arguments *a, const arguments *b)
{
    for (int i = 0; i < a->count && a->count == b->count; i++) {
        const argument *x = &a->at[i];
        const argument *y = &b->at[i];
        if (!x->type || !y->type         ? x->type != y->type
            : x->is_value != y->is_value ? true
            : x->is_value ? x->value != y->value || x->placeholder != y->placeholder ||
                                x->type->record != y->type->record
                          : !wf_same_type(x->type, y->type))
            return false;
    }
    return a->count == b->count;
}

bool wf_is_dependent(const type *t)
{
    for (; t; t = t->inner)
        if (t->placeholder || t->kind == DEPENDENT || (t->record && t->record->is_dependent))
            return true;
    return false;
}

/* ---- Arithmetic */

bool wf_is_arithmetic(const type *t)
{
    return t->number != NO_NUMBER && !t->is_scoped;
}

const type *wf_promoted(const type *t)
{
    return wf_number(t->number < INT ? INT : t->number);
}

const type *wf_common_type(const type *a, const type *b)
{
    const type *high = wf_promoted(a->number > b->number ? a : b);
    const type *low = wf_promoted(a->number > b->number ? b : a);
    bool loses_range = high->kind == INTEGER && !high->is_unsigned && low->is_unsigned &&
                       low->bytes == high->bytes;
    return loses_range ? wf_number(high->number + 1) : high;
}

/* ---- Measuring */

int64_t wf_bytes_of(parser *p, const type *t)
{
    if (t->kind == ARRAY)
        return t->length * wf_bytes_of(p, t->inner);
    if (t->record)
        wf_complete(p, t->record);
    return t->record ? t->record->bytes : t->bytes;
}

int64_t wf_alignment_of(parser *p, const type *t)
{
    t = wf_element_of(t);
    if (t->record)
        wf_complete(p, t->record);
    return wf_max(t->record ? t->record->alignment : t->bytes, 1);
}

bool wf_holds_pointers(parser *p, const type *t)
{
    t = wf_element_of(t);
    if (t->record)
        wf_complete(p, t->record);
    return t->inner || (t->record && t->record->holds_pointers);
}

const char *wf_type_text(parser *p, const type *t)
{
    if (!t)
        return "{...}";
    if (t->kind == ARRAY)
        return wf_read_text(p->r, "%s[%" PRId64 "]", wf_type_text(p, t->inner), t->length);
    if (t->inner)
        return wf_read_text(p->r, "%s %s", wf_type_text(p, t->inner),
                            t->kind == POINTER ? "*" : "&");
    return wf_read_text(p->r, "%s%s%s", t->is_const ? "const " : "",
                        t->is_volatile ? "volatile " : "", t->name);
}
