#include "lib/text/tokens.h"

#include <stdlib.h>

#include "lib/text/scanner.h"

bool wf_is_among(const wf_token *token, const char *words)
{
    for (const char *space = words; space[1]; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, token->text, (size_t)token->length) == 0 &&
            space[1 + token->length] == ' ' && token->kind != WF_END)
            return true;
    return false;
}

wf_token wf_word_at(const char *text)
{
    text += strspn(text, " \t");
    return (wf_token){WF_NAME, (int)(wf_after_word(text) - text), text, 0};
}

bool wf_mentions(const wf_token *token, const char *word)
{
    if (token->kind != WF_DIRECTIVE)
        return wf_is(token, word);
    for (const char *at = token->text; at < token->text + token->length; at++) {
        wf_token name = {.text = at, .length = (int)(wf_after_word(at) - at)};
        if (wf_is(&name, word))
            return true;
        at += name.length;
    }
    return false;
}

/* NULL where a comment in it is not closed. */
static const char *after_directive(const char *at)
{
    while (at && *at && *at != '\n')
        at = wf_after_gap(at) != at ? wf_after_gap(at) : at + 1;
    return at;
}

static weft_status read_token(const wf_tokens *tokens, const char *at, wf_token *token)
{
    *token = (wf_token){.text = at};
    if (!*at)
        return WEFT_OK;
    token->kind = wf_starts_name(at)     ? WF_NAME
                  : wf_starts_number(at) ? WF_NUMBER
                  : strchr("\"'", *at)   ? WF_QUOTE
                  : *at == '#'           ? WF_DIRECTIVE
                                         : WF_MARK;
    const char *end = *at == '#' ? after_directive(at) : wf_after_token(at);
    if (token->kind == WF_MARK && !strchr("()[]{}<>=!+-*/%&|^~?:;,.", *at))
        return wf_fail_on(tokens, token, "C has no use for this character (byte 0x%02x)",
                          (unsigned char)*at);
    if (!end)
        return wf_fail_on(tokens, token, "a %s is not closed", *at == '#' ? "comment" : "quote");
    token->length = (int)(end - at);
    return WEFT_OK;
}

typedef struct {
    wf_token *open[WEFT_MAX_TEXT_NESTING];
    int depth;
} nest;

static weft_status push(const wf_tokens *tokens, nest *n, wf_token *token)
{
    if (n->depth == WEFT_MAX_TEXT_NESTING)
        return wf_fail_on(tokens, token, "this nests more than %d deep", WEFT_MAX_TEXT_NESTING);
    n->open[n->depth++] = token;
    return WEFT_OK;
}

static weft_status match_bracket(const wf_tokens *tokens, nest *n, wf_token *token)
{
    static const char pairs[] = "()[]{}";
    const char *bracket = strchr(pairs, *token->text);
    if (!bracket)
        return WEFT_OK;
    if ((bracket - pairs) % 2 == 0)
        return push(tokens, n, token);
    if (n->depth == 0)
        return wf_fail_on(tokens, token, "this '%c' closes nothing", *bracket);
    wf_token *opening = n->open[--n->depth];
    if (*opening->text != bracket[-1])
        return wf_fail_on(tokens, token, "this '%c' closes a '%c'", *bracket, *opening->text);
    opening->partner = (int)(token - opening);
    return WEFT_OK;
}

static weft_status match_directive(const wf_tokens *tokens, nest *n, wf_token *token)
{
    wf_token word = wf_word_at(token->text + 1);
    if (wf_is_among(&word, " if ifdef ifndef "))
        return push(tokens, n, token);
    if (wf_is_among(&word, " define undef pragma error "))
        return WEFT_OK;
    if (!wf_is_among(&word, " elif else endif "))
        return wf_fail_on(tokens, token, "#%.*s is not supported%s", SPELLING(&word),
                          wf_is(&word, "include") ? "; the math functions need none" : "");
    if (n->depth == 0)
        return wf_fail_on(tokens, token, "this #%.*s has no #if", SPELLING(&word));
    n->depth -= wf_is(&word, "endif");
    return WEFT_OK;
}

weft_status wf_check_text(const char *name, const char *text)
{
    if (!text)
        return wf_refuse("%s is NULL", name);
    if (strnlen(text, WEFT_MAX_TEXT_BYTES + 1) > WEFT_MAX_TEXT_BYTES)
        return wf_refuse("%s is longer than %d bytes", name, WEFT_MAX_TEXT_BYTES);
    return WEFT_OK;
}

weft_status wf_lex_snippet(const char *name, const char *text, wf_tokens *tokens)
{
    *tokens = (wf_tokens){name, text, NULL};
    TRY(wf_check_text(name, text));
    tokens->list = calloc(strlen(text) + 1, sizeof *tokens->list);
    if (!tokens->list)
        return wf_no_host_memory();
    nest brackets = {0};
    nest conditions = {0};
    for (wf_token *token = tokens->list;; token++) {
        for (const char *before = NULL; text != before;) {
            before = text;
            text = wf_after_gap(before);
            if (!text)
                return wf_fail_on(tokens, &(wf_token){.text = before}, "a comment is not closed");
        }
        TRY(read_token(tokens, text, token));
        text += token->length;
        if (token->kind == WF_MARK)
            TRY(match_bracket(tokens, &brackets, token));
        else if (token->kind == WF_DIRECTIVE)
            TRY(match_directive(tokens, &conditions, token));
        else if (token->kind == WF_END)
            break;
    }
    if (brackets.depth > 0)
        return wf_fail_on(tokens, brackets.open[brackets.depth - 1], "this bracket is not closed");
    if (conditions.depth > 0)
        return wf_fail_on(tokens, conditions.open[conditions.depth - 1], "this #if has no #endif");
    return WEFT_OK;
}
