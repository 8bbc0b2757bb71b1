/* Arithmetic on integer constants. */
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

integer wf_literal(const token *t)
{
    const char *text = t->word->text;
    if (t->kind == QUOTED)
        return (integer){text[0] == '\'' && strlen(text) == 3, false, text[1]};
    bool binary = text[0] == '0' && (text[1] | 32) == 'b';
    char *suffix = NULL;
    errno = 0;
    int64_t value = strtoll(text + (binary ? 2 : 0), &suffix, binary ? 2 : 0);
    if (t->kind != NUMBER || errno || suffix[strspn(suffix, "uUlL")])
        return unknown;
    bool wraps = text[0] == '0' && value > INT32_MAX; /* hexadecimal and octal may be unsigned */
    return (integer){true, wraps || strpbrk(suffix, "uU"), value};
}

static integer checked(bool is_unsigned, int64_t value)
{
    return (integer){!is_unsigned || value >= 0, is_unsigned, value};
}

integer wf_fold_unary(const token *op, integer a)
{
    if (!a.known || a.value == INT64_MIN)
        return unknown;
    switch (op->word->text[0]) {
    case '!':
        return checked(false, !a.value);
    case '-':
        return checked(a.is_unsigned, -a.value);
    case '~':
        return checked(a.is_unsigned, ~a.value);
    default:
        return a;
    }
}

static bool compare(const char *op, int64_t a, int64_t b)
{
    if (op[0] == '!')
        return a != b;
    return (op[0] == '<' && a < b) || (op[0] == '>' && a > b) || (op[1] == '=' && a == b);
}

static bool calculate(const char *op, int64_t a, int64_t b, int64_t *result)
{
    switch (op[0]) {
    case '+':
        return !__builtin_add_overflow(a, b, result);
    case '-':
        return !__builtin_sub_overflow(a, b, result);
    case '*':
        return !__builtin_mul_overflow(a, b, result);
    case '<':
        return b >= 0 && b < 63 && !__builtin_mul_overflow(a, INT64_C(1) << b, result);
    case '>':
        *result = a >> (b & 63);
        return b >= 0 && b < 64;
    case '/':
    case '%':
        if (b == 0 || a == INT64_MIN)
            return false;
        *result = op[0] == '/' ? a / b : a % b;
        return true;
    default:
        *result = op[0] == '&' ? a & b : op[0] == '|' ? a | b : a ^ b;
        return true;
    }
}

integer wf_fold(const token *op, integer a, integer b)
{
    if (wf_spelled(op, "&& ||")) {
        integer decider = a.known && (a.value != 0) == wf_spelled(op, "&&") ? b : a;
        return (integer){decider.known, false, decider.value != 0};
    }
    bool is_unsigned = a.is_unsigned || (b.is_unsigned && !wf_spelled(op, "<< >>"));
    if (!a.known || !b.known || (is_unsigned && (a.value < 0 || b.value < 0)))
        return unknown;
    if (wf_spelled(op, "== != < > <= >="))
        return checked(false, compare(op->word->text, a.value, b.value));
    int64_t result = 0;
    return calculate(op->word->text, a.value, b.value, &result) ? checked(is_unsigned, result)
                                                                : unknown;
}
