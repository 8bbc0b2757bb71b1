/* Types, their sizes, their address spaces and their spelling. */
#include <inttypes.h>
#include <string.h>
#include <weft/launch.h>

#include "lib/launch/parser.h"

const type wf_opaque = {.kind = OPAQUE, .spelling = "int"};

static const struct {
    const char *spelling, *vector, *typedefs;
    int bytes;
    weft_dtype dtype;
} numbers[] = {
    {"bool", NULL, "", 1, WEFT_U8},
    {"signed char", "char", "int8_t", 1, WEFT_U8},
    {"unsigned char", "uchar", "uint8_t uchar", 1, WEFT_U8},
    {"short", "short", "int16_t", 2, 0},
    {"unsigned short", "ushort", "uint16_t ushort", 2, 0},
    {"int", "int", "int32_t", 4, WEFT_I32},
    {"unsigned int", "uint", "uint32_t uint", 4, WEFT_U32},
    {"long", "long", "int64_t ptrdiff_t intptr_t ssize_t", 8, WEFT_I64},
    {"unsigned long", "ulong", "uint64_t size_t uintptr_t ulong", 8, WEFT_U64},
    {"LONG_LONG", "longlong", "", 8, WEFT_I64},
    {"unsigned LONG_LONG", "ulonglong", "", 8, WEFT_U64},
    {"float", "float", "", 4, WEFT_F32},
    {"double", "double", "", 8, WEFT_F64},
    {"char", NULL, "", 1, WEFT_U8},
};

static type *copy_of(parser *p, const type *t)
{
    type *copy = NEW(p->r, type);
    *copy = *t;
    if (copy->depth > WEFT_MAX_SOURCE_NESTING)
        wf_reject(p->r, p->at, "this type nests more than %d deep", WEFT_MAX_SOURCE_NESTING);
    return copy;
}

const type *wf_number_type(parser *p, const char *spelling)
{
    for (int i = 0; i < WF_COUNT(numbers); i++)
        if (strcmp(numbers[i].spelling, spelling) == 0)
            return copy_of(
                p, &(type){.kind = numbers[i].dtype == WEFT_F32 || numbers[i].dtype == WEFT_F64
                                       ? REAL
                                       : INTEGER,
                           .is_unsigned = spelling[0] == 'u' || spelling[0] == 'b',
                           .spelling = spelling,
                           .bytes = numbers[i].bytes,
                           .dtype = numbers[i].dtype});
    return copy_of(p, &(type){.kind = VOID, .spelling = "void"});
}

static void declare_type(parser *p, const char *name, size_t length, const type *t)
{
    wf_declare(p, &wf_word(p->r, name, length)->symbol, TYPEDEF, t);
}

/* As in CUDA, three elements take the room of three. */
static void declare_vector(parser *p, const char *name, const type *element, int count)
{
    record *layout = NEW(p->r, record);
    layout->bytes = count * element->bytes;
    layout->alignment = count == 3 ? element->bytes : wf_min(layout->bytes, 16);
    while (count-- > 0) {
        member *m = NEW(p->r, member);
        *m = (member){layout->members, wf_word(p->r, &"xyzw"[count], 1), element};
        layout->members = m;
    }
    declare_type(p, name, strlen(name),
                 copy_of(p, &(type){RECORD, .spelling = wf_read_text(p->r, "CUDA(%s)", name),
                                    .dtype = element->dtype, .record = layout}));
}

void wf_declare_builtin_types(parser *p)
{
    for (int i = 0; i < WF_COUNT(numbers); i++) {
        const type *t = wf_number_type(p, numbers[i].spelling);
        for (const char *name = numbers[i].typedefs; *name; name += strspn(name, " ")) {
            declare_type(p, name, strcspn(name, " "), t);
            name += strcspn(name, " ");
        }
        for (int count = 1; numbers[i].vector && count <= 4; count++)
            declare_vector(p, wf_read_text(p->r, "%s%d", numbers[i].vector, count), t, count);
    }
    declare_vector(p, "dim3", wf_number_type(p, "unsigned int"), 3);
}

/* ---- Derived types */

const type *wf_pointer_to(parser *p, const type *inner, space *s)
{
    return copy_of(p, &(type){POINTER, .inner = inner, .space = s, .depth = inner->depth + 1});
}

const type *wf_array_of(parser *p, const type *inner, int64_t length)
{
    if (length > INT32_MAX / wf_max(wf_bytes_of(inner), 1))
        wf_reject(p->r, p->at - 1, "this array is too large");
    return copy_of(p, &(type){ARRAY, .inner = inner, .length = length, .depth = inner->depth + 1});
}

const type *wf_qualified(parser *p, const type *t, const type *qualifiers)
{
    if (!qualifiers->is_const && !qualifiers->is_volatile && !qualifiers->is_restrict)
        return t;
    if (t->kind == ARRAY)
        return wf_array_of(p, wf_qualified(p, t->inner, qualifiers), t->length);
    type *copy = copy_of(p, t);
    copy->is_const |= qualifiers->is_const;
    copy->is_volatile |= qualifiers->is_volatile;
    copy->is_restrict |= qualifiers->is_restrict && t->kind == POINTER;
    return copy;
}

const type *wf_fresh(parser *p, const type *t)
{
    if (!t->inner)
        return t;
    type *copy = copy_of(p, t);
    copy->inner = wf_fresh(p, t->inner);
    copy->space = t->space ? wf_new_space(p, UNKNOWN) : NULL;
    return copy;
}

const type *wf_element_of(const type *t)
{
    while (t->kind == ARRAY)
        t = t->inner;
    return t;
}

int64_t wf_bytes_of(const type *t)
{
    if (t->kind == ARRAY)
        return t->length * wf_bytes_of(t->inner);
    return t->kind == RECORD ? t->record->bytes : t->bytes;
}

int64_t wf_alignment_of(const type *t)
{
    t = wf_element_of(t);
    return wf_max(t->kind == RECORD ? t->record->alignment : t->bytes, 1);
}

bool wf_holds_pointers(const type *t)
{
    t = wf_element_of(t);
    return t->kind == POINTER || (t->kind == RECORD && t->record->holds_pointers);
}

/* ---- Address spaces */

space *wf_new_space(parser *p, address_space known)
{
    space *s = NEW(p->r, space);
    s->known = known;
    return s;
}

static space *root_of(const space *s)
{
    space *root = (space *)s;
    for (; root->same; root = root->same)
        root->same = root->same->same ? root->same->same : root->same;
    return root;
}

address_space wf_space_of(const space *s)
{
    return root_of(s)->known;
}

void wf_unify(parser *p, const token *at, const type *a, const type *b)
{
    static const char *const names[] = {"", "a thread's own", "global", "__shared__",
                                        "__constant__"};
    for (; a->inner && a->kind == b->kind; a = a->inner, b = b->inner) {
        space *ours = a->space ? root_of(a->space) : NULL;
        space *theirs = b->space ? root_of(b->space) : NULL;
        if (!ours || !theirs || ours == theirs)
            continue;
        if (ours->known && theirs->known && ours->known != theirs->known)
            wf_reject(p->r, at,
                      "one pointer is used for %s and for %s memory, which OpenCL keeps apart: use "
                      "two pointers",
                      names[ours->known], names[theirs->known]);
        theirs->known = theirs->known ? theirs->known : ours->known;
        ours->same = theirs;
    }
}

/* ---- Spelling. An address space stands after the type that it qualifies. */

static void say_before_name(parser *p, const type *t)
{
    if (t->inner)
        say_before_name(p, t->inner);
    else
        wf_say(p, t->spelling);
    if (t->inner && t->kind == POINTER) {
        wf_say_piece(p, (piece){.space = t->space});
        wf_say(p, t->inner->kind == ARRAY ? "(*" : "*");
    }
    if (t->is_const)
        wf_say(p, "const");
    if (t->is_volatile)
        wf_say(p, "volatile");
    if (t->is_restrict)
        wf_say(p, "__restrict");
}

void wf_say_declaration(parser *p, const type *t, const char *name)
{
    say_before_name(p, t);
    wf_say(p, name);
    for (; t->inner; t = t->inner)
        if (t->kind == ARRAY)
            wf_say(p, t->length ? wf_read_text(p->r, "[%" PRId64 "]", t->length) : "[]");
        else if (t->inner->kind == ARRAY)
            wf_say(p, ")");
}
