/* The C text of types, structs and constants. The parser has checked const, so it is left out. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "lib/launch/cuda/writer.h"
#include "lib/text/scanner.h"

void wf_say_piece(writer *w, piece next)
{
    pieces *out = w->out;
    next.at = w->at;
    out->at = wf_read_grow(w->r, out->at, out->count, &out->capacity, sizeof next);
    out->at[out->count++] = next;
}

void wf_say(writer *w, const char *text)
{
    wf_say_piece(w, (piece){.text = text});
}

static const char *title_of(const token *t)
{
    return t && t->kind == NAME ? t->word->text : "unnamed";
}

const char *wf_field_name(writer *w, const field *f)
{
    return wf_read_text(w->r, "%s" WF_SUFFIX "%d", title_of(f->name), f->index);
}

const char *wf_local_name(writer *w, const variable *v)
{
    return wf_read_text(w->r, "%s" WF_SUFFIX "%d", title_of(v->name), v->slot);
}

/* ---- Types. An address space stands after the type that it qualifies. */

static const char *spelling_of(writer *w, const type *t)
{
    record *r = t->record;
    if (r && !r->spelling) {
        r->spelling =
            wf_read_text(w->r, "%.*s" WF_SUFFIX "%d_t", (int)(wf_after_word(t->name) - t->name),
                         t->name, ++w->p->serial);
        r->next_mentioned = w->mentioned;
        w->mentioned = r;
    }
    /* CUDA's own functions compute in float where the device has no doubles. */
    if (t->number == DOUBLE && w->current && w->current->function->symbol->name->file->is_built_in)
        return "WIDEST";
    if (t->number == LONG_LONG || t->number == UNSIGNED_LONG_LONG)
        return t->is_unsigned ? "unsigned LONG_LONG" : "LONG_LONG";
    return r                 ? r->spelling
           : t->number       ? wf_number(t->number)->name
           : t->kind == VOID ? "void"
                             : "long";
}

static void say_before_name(writer *w, const type *t, cell *home)
{
    if (t->kind == ARRAY) {
        say_before_name(w, t->inner, home);
        return;
    }
    if (t->inner) {
        say_before_name(w, t->inner, wf_pointee(w, home));
        wf_say_piece(w, (piece){.cell = wf_pointee(w, home)});
    }
    wf_say(w, !t->inner ? spelling_of(w, t) : t->inner->kind == ARRAY ? "(*" : "*");
    if (t->is_volatile)
        wf_say(w, "volatile");
    if (t->is_restrict)
        wf_say(w, "__restrict");
}

void wf_say_declaration(writer *w, const type *t, cell *home, const char *title)
{
    say_before_name(w, t, home);
    wf_say(w, title);
    for (; t->inner; t = t->inner)
        if (t->kind == ARRAY)
            wf_say(w, t->length ? wf_read_text(w->r, "[%" PRId64 "]", t->length) : "[]");
        else if (t->inner->kind == ARRAY)
            wf_say(w, ")");
}

void wf_say_alignment(writer *w, int64_t alignment)
{
    if (alignment > 0)
        wf_say(w, wf_read_text(w->r, "ALIGNED_TO(%" PRId64 ")", alignment));
}

/* ---- Structs */

static const char *keyword_of(const record *r)
{
    return r->is_union ? "union" : "struct";
}

static void say_record(writer *w, record *r)
{
    if (r->is_written || r->state != COMPLETE)
        return;
    r->is_written = true;
    for (const field *f = r->fields; f; f = f->next)
        if (wf_element_of(f->type)->record)
            say_record(w, wf_element_of(f->type)->record);
    wf_say(w, wf_read_text(w->r, "%s %s {", keyword_of(r), spelling_of(w, &r->type)));
    bool follows_pointer = false; /* which is narrower on some devices than in CUDA */
    for (field *f = r->fields; f; f = f->next) {
        if (f->is_absent)
            continue;
        wf_say_declaration(w, f->type, wf_cell_of_field(w, wf_new_cell(w, UNKNOWN), f),
                           wf_field_name(w, f));
        if (follows_pointer || f->alignment > wf_alignment_of(w->p, f->type))
            wf_say_alignment(w, wf_max(f->alignment, follows_pointer ? 8 : 0));
        follows_pointer = wf_element_of(f->type)->inner != NULL;
        wf_say(w, ";");
    }
    wf_say(w, r->is_empty ? "char unused; }" : "}");
    wf_say_alignment(w, r->alignment);
    wf_say(w, ";");
}

/* Writing one struct may mention others. */
void wf_say_records(writer *w, pieces *names, pieces *definitions)
{
    while (w->mentioned) {
        record *r = w->mentioned;
        w->mentioned = r->next_mentioned;
        w->out = names;
        wf_say(w, wf_read_text(w->r, "typedef %s %s %s;", keyword_of(r), r->spelling, r->spelling));
        w->out = definitions;
        say_record(w, r);
    }
}

/* ---- Constants */

/* In hexadecimal, which is exact, and has no decimal point for a locale to change. */
static const char *real_text(writer *w, double x, bool is_float)
{
    if (!isfinite(x))
        return wf_read_text(w->r, "((%s)%s)", is_float ? "float" : "WIDEST",
                            isnan(x) ? "NAN"
                            : x < 0  ? "-INFINITY"
                                     : "INFINITY");
    int exponent = 0;
    uint64_t mantissa = (uint64_t)ldexp(frexp(fabs(x), &exponent), 53);
    int zeros = mantissa ? __builtin_ctzll(mantissa) : 53;
    return wf_read_text(w->r, "(%s0x%" PRIx64 "p%d%s)", signbit(x) ? "-" : "", mantissa >> zeros,
                        exponent - 53 + zeros, is_float ? "f" : "");
}

void wf_say_constant(writer *w, const node *n)
{
    const type *t = n->type;
    if (t->kind == REAL)
        wf_say(w, real_text(w, n->real, t->number == FLOAT));
    else if (n->integer >= 0 && (t->number == INT || t->number == UNSIGNED))
        wf_say(w, wf_read_text(w->r, "%" PRId64 "%s", n->integer, t->is_unsigned ? "U" : ""));
    else if (n->integer < 0 && !t->is_unsigned)
        wf_say(w, wf_read_text(w->r, "((%s)(-%" PRId64 "L - 1))", spelling_of(w, t), ~n->integer));
    else
        wf_say(w,
               wf_read_text(w->r, "((%s)%" PRIu64 "UL)", spelling_of(w, t), (uint64_t)n->integer));
}

/* In a format, OpenCL's l is CUDA's ll and z. */
void wf_say_string(writer *w, const node *n, bool is_format)
{
    char *text = wf_read_memory(w->r, 4 * (size_t)n->type->length + 2);
    char *end = stpcpy(text, "\"");
    bool in_conversion = false;
    for (const char *c = n->text; c < n->text + n->type->length - 1; c++) {
        in_conversion = *c == '%' ? is_format && !in_conversion
                                  : in_conversion && strchr("0123456789.-+# lz", *c);
        if (in_conversion && c[0] == 'l' && c[1] == 'l')
            continue;
        if (*c >= ' ' && *c <= '~' && !strchr("\"\\?", *c)) {
            *end++ = (char)(in_conversion && *c == 'z' ? 'l' : *c);
            continue;
        }
        *end++ = '\\';
        if (*c == '\n') {
            *end++ = 'n';
            continue;
        }
        for (int shift = 6; shift >= 0; shift -= 3)
            *end++ = (char)('0' + ((unsigned char)*c >> shift & 7));
    }
    *end = '"';
    wf_say(w, text);
}
