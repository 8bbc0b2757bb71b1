/* The parts of a declaration that make up a type: specifiers, structs, enums and declarators. They
 * write nothing in place; a struct goes to file scope. */
#include <inttypes.h>
#include <string.h>

#include "lib/launch/parser.h"

static const char number_words[] =
    "void bool _Bool char short int long float double signed unsigned";
static const char qualifier_words[] = "const constexpr volatile __restrict__ __restrict restrict";
static const char other_words[] =
    "typedef static extern register inline __inline__ __forceinline__ __noinline__ __host__ "
    "__device__ __global__ __shared__ __constant__ __launch_bounds__ __align__ alignas "
    "__attribute__";

static bool names_type(const token *t)
{
    return t->kind == NAME && t->word->symbol && t->word->symbol->kind == TYPEDEF;
}

bool wf_at_type(const parser *p)
{
    return wf_at(p, number_words) || wf_at(p, qualifier_words) || wf_at(p, other_words) ||
           wf_at(p, "struct union enum") || names_type(p->at);
}

static bool read_qualifier(parser *p, type *qualifiers)
{
    qualifiers->is_const |= wf_at(p, "const constexpr");
    qualifiers->is_volatile |= wf_at(p, "volatile");
    qualifiers->is_restrict |= wf_at(p, "__restrict__ __restrict restrict");
    return wf_omit(p, qualifier_words);
}

static int64_t read_alignment(parser *p)
{
    wf_need(p, "(");
    int64_t alignment = wf_constant_expression(p);
    if (alignment < 1 || alignment > 1024 || (alignment & (alignment - 1)))
        wf_reject(p->r, p->at, "an alignment must be a power of two up to 1024");
    wf_need(p, ")");
    return alignment;
}

static void read_attributes(parser *p, int64_t *alignment)
{
    while (wf_at(p, "__align__ alignas __attribute__")) {
        if (!wf_spelled(p->at++, "__attribute__")) {
            *alignment = read_alignment(p);
            continue;
        }
        wf_need(p, "(");
        wf_need(p, "(");
        do {
            if (wf_omit(p, "aligned __aligned__"))
                *alignment = read_alignment(p);
            else if (!wf_omit(p, "unused always_inline noinline"))
                wf_reject(p->r, p->at, "this attribute is not supported");
        } while (wf_omit(p, ","));
        wf_need(p, ")");
        wf_need(p, ")");
    }
}

/* ---- Structs, unions and enums */

static void add_member(parser *p, record *layout, member ***last, const token *name, const type *t)
{
    if (wf_at(p, ": ( ="))
        wf_reject(p->r, p->at, "%s are not supported",
                  wf_at(p, ":") ? "bit-fields" : "C++'s methods and initial values of members");
    if (!name)
        wf_unexpected(p, "a member's name");
    member *m = **last = NEW(p->r, member);
    *m = (member){NULL, name->word, t};
    *last = &m->next;
    layout->holds_pointers |= wf_holds_pointers(t);
}

/* A pointer's size depends on its space on some devices, so a struct with one has no known size. */
static void lay_out(parser *p, record *layout, bool is_union)
{
    int64_t bytes = 0;
    for (const member *m = layout->members; m; m = m->next) {
        int64_t alignment = wf_alignment_of(m->type);
        int64_t start = is_union ? 0 : wf_round_up(bytes, alignment);
        bytes = wf_max(bytes, start + wf_bytes_of(m->type));
        layout->alignment = wf_max(layout->alignment, alignment);
    }
    if (bytes > INT32_MAX)
        wf_reject(p->r, p->at - 1, "this struct is too large");
    layout->bytes = layout->holds_pointers ? 0 : wf_round_up(bytes, wf_max(layout->alignment, 1));
}

static void say_record(parser *p, const type *t)
{
    pieces *out = p->out;
    p->out = &p->records;
    wf_say(p, wf_read_text(p->r, "%s {", t->spelling));
    for (const member *m = t->record->members; m; m = m->next) {
        wf_say_declaration(p, m->type, wf_renamed(p, m->name));
        wf_say(p, ";");
    }
    wf_say(p, wf_read_text(p->r, "} ALIGNED_TO(%" PRId64 ");", t->record->alignment));
    p->out = out;
}

static void read_members(parser *p, const type *t, bool is_union, int64_t alignment)
{
    const token *opening = p->at++;
    record *layout = t->record;
    member **last = &layout->members;
    if (layout->members || wf_at(p, "}"))
        wf_reject(p->r, opening, "this struct is %s", layout->members ? "defined twice" : "empty");
    while (!wf_omit(p, "}")) {
        specifiers s = wf_read_specifiers(p);
        do {
            const token *name = NULL;
            const type *declared = wf_read_declarator(p, &s, &name);
            add_member(p, layout, &last, name, declared);
        } while (wf_omit(p, ","));
        if (s.alignment || s.is_static)
            wf_reject(p->r, p->at, "a member cannot be static or have an alignment of its own");
        wf_need(p, ";");
    }
    read_attributes(p, &alignment);
    layout->alignment = alignment;
    lay_out(p, layout, is_union);
    if (!p->hoisted[opening - p->first])
        say_record(p, t);
    p->hoisted[opening - p->first] = true;
}

static void read_enumerators(parser *p)
{
    p->at++;
    for (int64_t next = 0; !wf_omit(p, "}"); next++) {
        const token *name = wf_need_name(p);
        next = wf_omit(p, "=") ? wf_constant_expression(p) : next;
        if (next < -INT32_MAX || next > INT32_MAX)
            wf_reject(p->r, name, "%s does not fit an int", name->word->text);
        symbol *s = wf_declare(p, &name->word->symbol, ENUMERATOR, wf_number_type(p, "int"));
        s->constant = (integer){true, false, next};
        s->text = wf_read_text(p->r, "(%" PRId64 ")", next);
        if (!wf_at(p, "}"))
            wf_need(p, ",");
    }
}

/* As in C++, a tag is a type's name too. */
static const type *read_tagged(parser *p)
{
    const token *keyword = p->at++;
    int64_t alignment = 0;
    read_attributes(p, &alignment);
    word *tag = wf_at(p, "{") ? NULL : wf_need_name(p)->word;
    const type *t = tag && tag->tag ? tag->tag->type : NULL;
    bool is_enum = wf_spelled(keyword, "enum");
    if (!t || (wf_at(p, "{") && (is_enum || !t->record || t->record->members))) {
        type *made = NEW(p->r, type);
        *made = (type){RECORD, .record = NEW(p->r, record),
                       .spelling = wf_read_text(p->r, "%s %s" WF_SUFFIX "%d", keyword->word->text,
                                                tag ? tag->text : "", (int)(keyword - p->first))};
        t = is_enum ? wf_number_type(p, "int") : made;
        if (tag) {
            wf_declare(p, &tag->tag, TYPEDEF, t);
            wf_declare(p, &tag->symbol, TYPEDEF, t);
        }
    }
    wf_descend(p->r, keyword);
    if (wf_at(p, "{") && is_enum)
        read_enumerators(p);
    else if (wf_at(p, "{"))
        read_members(p, t, wf_spelled(keyword, "union"), alignment);
    wf_ascend(p->r);
    return t;
}

/* ---- Specifiers */

typedef struct {
    const char *main, *sign;
    int longs;
} number_spelling;

static void read_number_word(parser *p, number_spelling *n)
{
    const char *text = wf_at(p, "_Bool") ? "bool" : p->at->word->text;
    if (wf_at(p, "signed unsigned"))
        n->sign = text;
    else if (wf_at(p, "long"))
        n->longs++;
    else if (!n->main || !wf_at(p, "int"))
        n->main = text;
    p->at++;
}

/* A long double is a double on a device. */
static const type *number_type(parser *p, const number_spelling *n)
{
    const char *main = n->main ? n->main : "int";
    if (n->longs && strcmp(main, "int") == 0)
        main = n->longs > 1 ? "LONG_LONG" : "long";
    bool spelled = n->sign && (n->sign[0] == 'u' || strcmp(main, "char") == 0);
    return wf_number_type(p, spelled ? wf_read_text(p->r, "%s %s", n->sign, main) : main);
}

static void read_other_word(parser *p, specifiers *s)
{
    s->is_typedef |= wf_at(p, "typedef");
    s->is_static |= wf_at(p, "static");
    s->is_extern |= wf_at(p, "extern") && p->at[1].kind != QUOTED;
    s->is_device |= wf_at(p, "__device__");
    s->is_kernel |= wf_at(p, "__global__");
    s->is_shared |= wf_at(p, "__shared__");
    s->is_constant |= wf_at(p, "__constant__");
    if (wf_at(p, "__align__ alignas __attribute__")) {
        read_attributes(p, &s->alignment);
    } else if (wf_omit(p, "__launch_bounds__")) {
        wf_need(p, "(");
        s->launch_bounds = wf_constant_expression(p);
        while (wf_omit(p, ","))
            wf_constant_expression(p);
        wf_need(p, ")");
    } else {
        p->at += 1 + (wf_at(p, "extern") && p->at[1].kind == QUOTED);
    }
}

specifiers wf_read_specifiers(parser *p)
{
    specifiers s = {0};
    type qualifiers = {0};
    number_spelling number = {0};
    bool is_number = false;
    for (;;) {
        if (read_qualifier(p, &qualifiers))
            continue;
        if (wf_at(p, other_words)) {
            read_other_word(p, &s);
        } else if (!s.type && wf_at(p, number_words)) {
            read_number_word(p, &number);
            is_number = true;
        } else if (!s.type && !is_number && wf_at(p, "struct union enum")) {
            s.type = read_tagged(p);
        } else if (!s.type && !is_number && names_type(p->at)) {
            s.type = p->at++->word->symbol->type;
        } else {
            break;
        }
    }
    if (!s.type && !is_number) {
        const token *name = p->at->kind == NAME ? wf_need_name(p) : NULL;
        if (name && !wf_at(p, "::"))
            wf_reject(p->r, name, "%s is not a known type", name->word->text);
        wf_unexpected(p, "a type");
    }
    s.type = wf_qualified(p, is_number ? number_type(p, &number) : s.type, &qualifiers);
    return s;
}

/* ---- Declarators */

static const type *read_dimensions(parser *p, const type *element)
{
    const token *opening = p->at;
    if (!wf_omit(p, "["))
        return element;
    int64_t length = wf_at(p, "]") ? 0 : wf_constant_expression(p);
    if (length <= 0 && p->at > opening + 1)
        wf_reject(p->r, opening, "an array's size must be positive");
    wf_need(p, "]");
    wf_descend(p->r, opening);
    element = read_dimensions(p, element);
    wf_ascend(p->r);
    return wf_array_of(p, element, length);
}

static const type *read_derived(parser *p, const type *t, const token **name)
{
    while (wf_omit(p, "*")) {
        type qualifiers = {0};
        while (read_qualifier(p, &qualifiers))
            ;
        t = wf_qualified(p, wf_pointer_to(p, t, wf_new_space(p, UNKNOWN)), &qualifiers);
    }
    if (wf_at(p, "& &&"))
        wf_reject(p->r, p->at, "references are C++, and only CUDA C is supported: use a pointer");
    if (!wf_at(p, "(") || !wf_spelled(p->at + 1, "* &")) {
        *name = p->at->kind == NAME && !wf_at(p, other_words) ? wf_need_name(p) : NULL;
        return read_dimensions(p, t);
    }
    /* What follows the parentheses applies first. */
    const token *inside = p->at + 1;
    wf_descend(p->r, inside);
    wf_omit_brackets(p);
    if (wf_at(p, "("))
        wf_reject(p->r, inside, "pointers to functions are not supported");
    t = read_dimensions(p, t);
    const token *after = p->at;
    p->at = inside;
    t = read_derived(p, t, name);
    wf_need(p, ")");
    p->at = after;
    wf_ascend(p->r);
    return t;
}

const type *wf_read_declarator(parser *p, specifiers *s, const token **name)
{
    const type *t = read_derived(p, wf_fresh(p, s->type), name);
    read_attributes(p, &s->alignment);
    return t;
}

const type *wf_read_type_name(parser *p)
{
    specifiers s = wf_read_specifiers(p);
    const token *name = NULL;
    const type *t = wf_read_declarator(p, &s, &name);
    if (name)
        wf_reject(p->r, name, "expected the end of a type before '%s'", name->word->text);
    return t;
}
