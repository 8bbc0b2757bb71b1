#include "lib/text/scanner.h"

#include <string.h>

/* The bytes of a backslash that ends its line, with that end. */
static int splice_at(const char *at)
{
    return *at != '\\' ? 0 : at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

const char *wf_after_word(const char *at)
{
    while (wf_starts_name(at) || (*at >= '0' && *at <= '9'))
        at++;
    return at;
}

static const char *after_number(const char *at)
{
    do
        at = wf_after_word(at + 1);
    while (*at == '.' || ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])));
    return at;
}

static const char *after_quote(const char *at)
{
    for (const char *end = at + 1; *end && *end != '\n'; end += 1 + (*end == '\\' && end[1]))
        if (*end == *at)
            return end + 1;
    return NULL;
}

const char *wf_after_token(const char *at)
{
    static const char *const operators[] = {
        "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
        "||",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "##", "::", NULL};
    if (wf_starts_name(at))
        return wf_after_word(at);
    if (wf_starts_number(at))
        return after_number(at);
    if (*at == '"' || *at == '\'')
        return after_quote(at);
    for (const char *const *op = operators; *op; op++)
        if (strncmp(at, *op, strlen(*op)) == 0)
            return at + strlen(*op);
    return at + 1;
}

const char *wf_after_gap(const char *at)
{
    if (at[0] == '/' && at[1] == '*') {
        const char *close = strstr(at + 2, "*/");
        return close ? close + 2 : NULL;
    }
    if (at[0] == '/' && at[1] == '/') {
        while (*at && *at != '\n')
            at += splice_at(at) ? splice_at(at) : 1;
        return at;
    }
    return at + (*at && strchr(" \t\r\n\f\v", *at) ? 1 : splice_at(at));
}
