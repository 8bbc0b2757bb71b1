/* Reading a kernel's source: its tokens, and C's preprocessor over them. All memory lasts as long
 * as the reader, and a failure jumps straight back to whoever set `escape`. */
#ifndef WF_LAUNCH_TOKENS_H
#define WF_LAUNCH_TOKENS_H

#include <setjmp.h>

#include "lib/core/dtype.h"
#include "lib/launch/program.h"

enum { WF_WORD_BUCKETS = 8192 };

/* A spelling. There is one of each, so it can carry what the spelling means at present. */
typedef struct word {
    struct word *next;
    struct macro *macro;
    bool is_keyword;
    char text[];
} word;

typedef enum { END, NAME, NUMBER, QUOTED, PUNCTUATION, PRAGMA } token_kind;

typedef struct source_file source_file;

typedef struct {
    word *word;        /* of a PRAGMA, what follows "#pragma" */
    const char *place; /* in the file's text; for a macro's tokens, of its use */
    source_file *file;
    int line;
    token_kind kind;
    bool starts_line, spaced;
    bool spent; /* the name of a macro inside its own expansion */
    /* For the parser of CUDA. */
    bool is_half;   /* the first '>' of a >> */
    bool is_packed; /* under #pragma pack */
    int span;       /* from an opening bracket to its partner */
} token;

typedef struct {
    token *at;
    int count, capacity;
} token_list;

struct source_file {
    source_file *next;
    const char *name, *text;
    wf_stamp stamp; /* zero unless it was read from disk */
    token_list tokens;
    bool is_built_in, is_once;
    int origin; /* from 1, once a program cites it */
};

typedef struct {
    const weft_launch_options *options;
    source_file *main, *files;
    jmp_buf *escape;
    weft_status status;
    struct {
        token at; /* without a word if the failure is `status` */
        char reason[400];
        bool is_mismatch;
    } fault;
    const token *blamed; /* for a fault in a built-in header: the user's token that led there */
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
/* A fault that only rules out an overload or a specialisation, where one is being tried. */
_Noreturn void wf_mismatch(reader *r, const token *at, const char *format, ...) WF_PRINTF(3);
_Noreturn void wf_abandon(reader *r, weft_status status);
/* After the jump: sets the thread's error. */
weft_status wf_reader_failure(const reader *r);

/* Around each recursion, which they keep within WEFT_MAX_SOURCE_NESTING. */
void wf_descend(reader *r, const token *at);
static inline void wf_ascend(reader *r)
{
    r->depth--;
}

word *wf_word(reader *r, const char *text, size_t length);
void wf_append_token(reader *r, token_list *list, token next);

/* Whether a text, or a token, is one of some spellings with a space between each two. */
bool wf_is_one_of(const char *text, const char *spellings);
static inline bool wf_spelled(const token *t, const char *spellings)
{
    return (t->kind == NAME || t->kind == PUNCTUATION) && wf_is_one_of(t->word->text, spellings);
}

/* These lists end with an END. `predefined` is a text of directives, to read first. */
token_list wf_lex_kernel_file(reader *r, const char *text, source_file *file);
token_list wf_preprocess(reader *r, const char *predefined);
token_list wf_expanded(reader *r, token_list tokens);

/* ---- files.c */

/* The text `source`, or else the file of options->path. */
source_file *wf_main_file(reader *r, const char *source);
/* NULL where there is nothing to read, which may be so of a header that exists. */
source_file *wf_find_header(reader *r, const token *directive, const char *header, bool is_quoted,
                            bool *exists);

/* ---- macros.c */

void wf_define_macro(reader *r, const token *name, const token *end);
/* Appends the expansion of [first, end) to `out`. */
void wf_expand_macros(reader *r, const token *first, const token *end, token_list *out);

/* ---- fold.c: integer constants, for #if */

typedef struct {
    bool known, is_unsigned;
    int64_t value;
} integer;

/* From 1 for || up to 10 for *; 0 unless it is a binary operator. */
int wf_precedence_of(const char *op);
integer wf_literal(const token *t);
bool wf_compare(const char *op, bool less, bool equal, bool greater);
/* a op b in 64 bits; false for a division by zero, or a shift out of range. */
bool wf_calculate(const char *op, bool is_unsigned, int64_t a, int64_t b, int64_t *result);
integer wf_fold_unary(const token *op, integer a);
integer wf_fold(const token *op, integer a, integer b);

#endif
