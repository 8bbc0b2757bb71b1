/* Numbers, characters and strings. */
#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "lib/launch/cuda/parser.h"

static node *real_literal(parser *p, const token *t, const char *text)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        wf_abandon(p->r, wf_no_host_memory());
    char *suffix = NULL;
    double value = strtod_l(text, &suffix, plain);
    bool is_float = (*suffix | 32) == 'f';
    value = is_float ? strtof_l(text, NULL, plain) : value;
    freelocale(plain);
    if (*suffix && (suffix[1] || !strchr("fFlL", *suffix)))
        wf_reject(p->r, t, "%.40s is not a number", text);
    node *n = wf_integer(p, t, wf_number(is_float ? FLOAT : DOUBLE), 0);
    n->real = value;
    return n;
}

/* Its type is the first that holds it, of those that its base and suffix allow. */
static node *integer_literal(parser *p, const token *t, const char *text)
{
    bool is_binary = text[0] == '0' && (text[1] | 32) == 'b';
    char *suffix = NULL;
    errno = 0;
    uint64_t value = strtoull(text + (is_binary ? 2 : 0), &suffix, is_binary ? 2 : 0);
    if (errno || suffix[strspn(suffix, "uUlL")])
        wf_reject(p->r, t, "%.40s is not a number that fits 64 bits", text);
    bool is_unsigned = strpbrk(suffix, "uU");
    size_t longs = strlen(suffix) - is_unsigned;
    number_kind kind = longs > 1 ? LONG_LONG : longs ? LONG : INT;
    for (; kind < UNSIGNED_LONG_LONG; kind++) {
        const type *candidate = wf_number(kind);
        bool is_allowed = candidate->is_unsigned ? is_unsigned || text[0] == '0' : !is_unsigned;
        if (is_allowed &&
            value <= UINT64_MAX >> (64 - 8 * candidate->bytes + !candidate->is_unsigned))
            break;
    }
    return wf_integer(p, t, wf_number(kind), (int64_t)value);
}

static node *number_literal(parser *p, const token *t)
{
    char *text = wf_read_memory(p->r, strlen(t->word->text) + 1);
    char *end = text;
    for (const char *c = t->word->text; *c; c++)
        if (*c != '\'')
            *end++ = *c;
    bool is_hexadecimal = text[0] == '0' && (text[1] | 32) == 'x';
    return (strpbrk(text, is_hexadecimal ? ".pP" : ".eE") ? real_literal : integer_literal)(p, t,
                                                                                            text);
}

/* Appends the bytes between a token's quotes. */
static char *unquote(parser *p, const token *t, char *out)
{
    static const char letters[] = "abefnrtv";
    const char *end = t->word->text + strlen(t->word->text) - 1;
    for (const char *c = t->word->text + 1; c < end;) {
        if (*c++ != '\\') {
            *out++ = c[-1];
        } else if (*c == 'x' || (*c >= '0' && *c <= '7')) {
            unsigned base = *c == 'x' ? 16 : 8, value = 0;
            c += base == 16;
            for (int n = 0;
                 base == 16 ? isxdigit((unsigned char)*c) : n < 3 && *c >= '0' && *c <= '7';
                 n++, c++)
                value = value * base + (unsigned)(*c <= '9' ? *c - '0' : (*c | 32) - 'a' + 10);
            *out++ = (char)value;
        } else if (*c == 'u' || *c == 'U') {
            wf_reject(p->r, t, "the escape \\%c is not supported", *c);
        } else if (*c == '\n' || *c == '\r') {
            c += 1 + (*c == '\r');
        } else {
            const char *letter = strchr(letters, *c++);
            *out++ = (char)(letter ? "\a\b\033\f\n\r\t\v"[letter - letters] : c[-1]);
        }
    }
    return out;
}

node *wf_read_literal(parser *p)
{
    const token *first = p->at++;
    if (first->kind == NUMBER)
        return number_literal(p, first);
    bool is_string = first->word->text[0] == '"';
    if (first->word->text[0] == 'R')
        wf_reject(p->r, first, "raw strings are not supported");
    size_t bytes = strlen(first->word->text);
    for (; is_string && p->at->kind == QUOTED && p->at->word->text[0] == '"'; p->at++)
        bytes += strlen(p->at->word->text);
    char *text = wf_read_memory(p->r, bytes);
    char *end = text;
    for (const token *t = first; t < p->at; t++)
        end = unquote(p, t, end);
    if (!is_string && end != text + 1)
        wf_reject(p->r, first, "a character must be one byte");
    if (!is_string)
        return wf_integer(p, first, wf_number(CHAR), *text);
    const type *t = wf_array_of(p, wf_number(CHAR), end - text + 1);
    node *n = wf_node(p, STRING, first, wf_qualified(p, t, &(type){.is_const = true}), NULL, NULL);
    n->text = text;
    n->is_lvalue = true;
    return n;
}
