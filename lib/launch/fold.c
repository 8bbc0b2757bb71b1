/* The arithmetic of #if, where every integer has 64 bits. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/launch/tokens.h"

static const integer unknown;

int wf_precedence_of(const char *op)
{
    static const char *const levels[] = {"||",    "&&",        "|",     "^",   "&",
                                         "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    for (int i = 0; *op && i < WF_COUNT(levels); i++)
        if (wf_is_one_of(op, levels[i]))
            return i + 1;
    return 0;
}

static integer character(const char *text)
{
    static const char letters[] = "0abfnrtv\\'\"";
    const char *letter = text[1] == '\\' && strlen(text) == 4 ? strchr(letters, text[2]) : NULL;
    if (text[0] != '\'' || (!letter && strlen(text) != 3))
        return unknown;
    return (integer){true, false, letter ? "\0\a\b\f\n\r\t\v\\'\""[letter - letters] : text[1]};
}

integer wf_literal(const token *t)
{
    const char *text = t->word->text;
    if (t->kind == QUOTED)
        return character(text);
    bool binary = text[0] == '0' && (text[1] | 32) == 'b';
    char *suffix = NULL;
    errno = 0;
    uint64_t value = strtoull(text + (binary ? 2 : 0), &suffix, binary ? 2 : 0);
    if (errno || suffix[strspn(suffix, "uUlL")])
        return unknown;
    return (integer){true, value > INT64_MAX || strpbrk(suffix, "uU"), (int64_t)value};
}

integer wf_fold_unary(const token *op, integer a)
{
    if (wf_spelled(op, "!"))
        return (integer){a.known, false, !a.value};
    a.value = wf_spelled(op, "-")   ? (int64_t)(0 - (uint64_t)a.value)
              : wf_spelled(op, "~") ? ~a.value
                                    : a.value;
    return a;
}

bool wf_compare(const char *op, bool less, bool equal, bool greater)
{
    return *op == '!' ? !equal
                      : (*op == '<' && less) || (*op == '>' && greater) || (op[1] == '=' && equal);
}

bool wf_calculate(const char *op, bool is_unsigned, int64_t a, int64_t b, int64_t *result)
{
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    switch (*op) {
    case '/':
    case '%':
        if (b == 0 || (!is_unsigned && a == INT64_MIN && b == -1))
            return false;
        x = is_unsigned ? (*op == '/' ? x / y : x % y) : (uint64_t)(*op == '/' ? a / b : a % b);
        break;
    case '<':
    case '>':
        if (y >= 64)
            return false;
        x = *op == '<' ? x << y : is_unsigned ? x >> y : (uint64_t)(a >> y);
        break;
    default:
        x = *op == '+'   ? x + y
            : *op == '-' ? x - y
            : *op == '*' ? x * y
            : *op == '&' ? x & y
            : *op == '|' ? x | y
                         : x ^ y;
    }
    *result = (int64_t)x;
    return true;
}

integer wf_fold(const token *op, integer a, integer b)
{
    if (wf_spelled(op, "&& ||")) {
        integer decider = a.known && (a.value != 0) == wf_spelled(op, "&&") ? b : a;
        return (integer){decider.known, false, decider.value != 0};
    }
    const char *text = op->word->text;
    integer result = {a.known && b.known,
                      a.is_unsigned || (b.is_unsigned && !wf_spelled(op, "<< >>")), 0};
    bool less = result.is_unsigned ? (uint64_t)a.value < (uint64_t)b.value : a.value < b.value;
    bool equal = a.value == b.value;
    if (wf_spelled(op, "== != < > <= >="))
        return (integer){result.known, false, wf_compare(text, less, equal, !less && !equal)};
    result.known &= wf_calculate(text, result.is_unsigned, a.value, b.value, &result.value);
    return result;
}
