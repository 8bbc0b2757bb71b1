/* A user's C as tokens. It depends on the text alone. */
#ifndef WF_TEXT_TOKENS_H
#define WF_TEXT_TOKENS_H

#include <string.h>
#include <weft/map.h>

#include "lib/core/code.h"

typedef enum { WF_END, WF_NAME, WF_NUMBER, WF_QUOTE, WF_MARK, WF_DIRECTIVE } wf_token_kind;

/* A directive is one token, to the end of its line. */
typedef struct {
    wf_token_kind kind;
    int length;
    const char *text;
    int partner; /* of an opening bracket: how many tokens on the closing one is; else 0 */
} wf_token;

typedef struct {
    const char *name, *text;
    wf_token *list; /* up to one of kind WF_END; the caller frees it, also after a failure */
} wf_tokens;

/* Refuses a text that is NULL or too long, whose brackets, comments, quotes or #ifs are not closed,
 * or that includes a file. `name` is a string literal for messages. */
weft_status wf_lex_snippet(const char *name, const char *text, wf_tokens *tokens);

weft_status wf_check_text(const char *name, const char *text);

#define wf_fail_on(tokens, token, ...)                                                             \
    (wf_fail_at((tokens)->name, (tokens)->text, (token)->text, __VA_ARGS__), WEFT_ERROR_COMPILE)

/* For "%.*s". */
#define SPELLING(token) (token)->length, (token)->text

static inline bool wf_is(const wf_token *token, const char *word)
{
    return strncmp(token->text, word, (size_t)token->length) == 0 && !word[token->length];
}

static inline bool wf_same_word(const wf_token *a, const wf_token *b)
{
    return a->length == b->length && memcmp(a->text, b->text, (size_t)a->length) == 0;
}

/* Whether a token is one of a list of words between spaces: " if else ". */
bool wf_is_among(const wf_token *token, const char *words);

/* The next token, or the one after the closing bracket. */
static inline const wf_token *wf_skip(const wf_token *token)
{
    return token + token->partner + 1;
}

/* The name that follows some blanks in a directive; perhaps of length 0. */
wf_token wf_word_at(const char *text);

/* Whether a name or a directive holds this word. */
bool wf_mentions(const wf_token *token, const char *word);

#endif
