/* Reading a kernel's source: its tokens, and C's preprocessor over them. All memory lasts as long
 * as the reader, and a failure jumps straight back to whoever set `escape`. */
#ifndef WF_LAUNCH_TOKENS_H
#define WF_LAUNCH_TOKENS_H

#include <setjmp.h>

#include "lib/core/code.h"
#include "lib/core/dtype.h"

enum { WF_WORD_BUCKETS = 1024 };

/* A spelling. There is one of each, so it can carry what the spelling means at present. */
typedef struct word {
    struct word *next;
    struct macro *macro;
    struct symbol *symbol, *tag;
    char text[];
} word;

typedef enum { END, NAME, NUMBER, QUOTED, PUNCTUATION, PRAGMA } token_kind;

typedef struct {
    token_kind kind;
    word *word;        /* of a PRAGMA, what follows "#pragma" */
    const char *place; /* in the source; for a macro's tokens, of its use */
    int line;
    bool starts_line, spaced;
    bool spent; /* the name of a macro inside its own expansion */
} token;

typedef struct {
    token *at;
    int count, capacity;
} token_list;

typedef struct {
    const char *source;
    jmp_buf escape;
    weft_status status;
    struct reader_block *blocks;
    int64_t held;
    int depth;
    word *words[WF_WORD_BUCKETS];
} reader;

/* Zeroed memory. */
void *wf_read_memory(reader *r, size_t bytes);
#define NEW(r, type) ((type *)wf_read_memory(r, sizeof(type)))
const char *wf_read_text(reader *r, const char *format, ...) WF_PRINTF(2);
/* Makes room in an array for one more than `count` elements. */
void *wf_read_grow(reader *r, void *array, int count, int *capacity, size_t element_bytes);
void wf_close_reader(reader *r);

_Noreturn void wf_reject(reader *r, const token *at, const char *format, ...) WF_PRINTF(3);

/* Around each recursion, which they keep within WEFT_MAX_SOURCE_NESTING. */
void wf_descend(reader *r, const token *at);
static inline void wf_ascend(reader *r)
{
    r->depth--;
}

word *wf_word(reader *r, const char *text, size_t length);
void wf_append_token(reader *r, token_list *list, token next);

/* Whether a token is spelled so, or as one of some spellings with a space between each two. */
bool wf_spelled(const token *t, const char *spellings);

/* Both lists end with an END. `predefined` is a text of #define lines. */
token_list wf_lex_kernel_file(reader *r, const char *text);
token_list wf_preprocess(reader *r, const char *predefined);

/* ---- macros.c */

void wf_define_macro(reader *r, const token *name, const token *end);
/* Appends the expansion of [first, end) to `out`. */
void wf_expand_macros(reader *r, const token *first, const token *end, token_list *out);

/* ---- fold.c: integer constants, for #if and for the sizes of arrays */

typedef struct {
    bool known, is_unsigned;
    int64_t value;
} integer;

/* From 1 for || up to 10 for *; 0 unless it is a binary operator. */
int wf_precedence(const token *op);
integer wf_literal(const token *t);
/* The results are unknown where C's would depend on the width of a type. */
integer wf_fold_unary(const token *op, integer a);
integer wf_fold(const token *op, integer a, integer b);

#endif
