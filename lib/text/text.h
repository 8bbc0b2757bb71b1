/* What maps and nd kernels share: named arguments, their types, and the preamble. */
#ifndef WF_TEXT_TEXT_H
#define WF_TEXT_TEXT_H

#include "lib/core/operand.h"
#include "lib/text/tokens.h"

/* Why a word cannot name a user's variable, or NULL. */
const char *wf_why_no_name(const wf_token *word);

/* Whether a name starts as Weft's own do. */
bool wf_has_own_prefix(const wf_token *word);

/* Checks the count, and that each argument has a name; not what the names are. */
weft_status wf_check_arg_list(int count, const weft_arg *args);

/* Refuses a dtype that the device lacks. */
weft_status wf_check_supported(const weft_context *ctx, const char *name, weft_dtype dtype);

/* What a text computes with for an array: F32 for F16. */
static inline weft_dtype wf_text_dtype(weft_dtype dtype)
{
    return dtype == WEFT_F16 ? WEFT_F32 : dtype;
}

/* The type's name in a text. */
const char *wf_c_type(weft_dtype dtype);

/* The texts of one call, on their way into generated code. Start it with the code and the preamble,
 * which may be NULL, and then tell it the shared names and the other texts. */
typedef struct {
    wf_code *code;
    const char *preamble;
    bool pastes; /* a text has the operator ## */
    int name_count;
    wf_token names[4 * WEFT_MAX_TEXT_ARGS];
} wf_scope;

/* ---- portable.c */

/* A name that means the same in the texts and in the generated code. It must outlive the scope. */
void wf_share_name(wf_scope *scope, const char *name, size_t length);
/* Each text, which may be NULL, before any is added. */
void wf_expect_text(wf_scope *scope, const char *text);

/* What the compiler sees in front of a name: WF_USER_PREFIX, or nothing. */
const char *wf_prefix_of(const wf_scope *scope, const wf_token *name);
/* Adds whole tokens of a user's text, in a form that every backend reads alike. */
wf_rewriter wf_add_portably;

/* ---- restrictions.c. These refuse what some backend cannot compile. */

weft_status wf_check_constructs(const wf_tokens *tokens, bool at_file_scope);

/* A declaration of the preamble. */
typedef struct {
    enum { WF_OF_NOTHING, WF_OF_TYPE, WF_OF_FUNCTION, WF_OF_TABLE } kind;
    const wf_token *name; /* the first that it declares, or NULL */
    const wf_token *end;
} wf_declaration;
wf_declaration wf_declaration_at(const wf_token *first);

weft_status wf_refuse_recursion(const wf_tokens *preamble);
/* A table's memory is not the kind that a pointer can point to. */
weft_status wf_refuse_table_pointers(const wf_tokens *preamble, const wf_tokens *tokens);

/* ---- cplusplus.c */

/* The name of the construct at `t` that only C++ has, or NULL. At a text's start, `previous` is t.
 */
const char *wf_cplusplus_at(const wf_token *t, const wf_token *previous, bool in_function);
/* C++ takes a struct's tag for a type's name. */
weft_status wf_refuse_bare_tags(const wf_tokens *preamble, const wf_tokens *tokens);

/* ---- scope.c */

/* Adds the preamble. Its functions and tables get the qualifiers that devices need, and its names
 * are kept apart from Weft's own until wf_close_preamble. */
weft_status wf_open_preamble(wf_scope *scope);
weft_status wf_close_preamble(wf_scope *scope);

/* Checks a text that is not the preamble. */
weft_status wf_check_in_scope(const wf_scope *scope, const char *name, const char *text);

/* Between these two, the statements of a user's text may `return` and define macros. */
weft_status wf_open_statements(wf_scope *scope, const char *name, const char *text);
weft_status wf_close_statements(wf_scope *scope, const char *name, const char *text);

/* Between these two, a name is free to be a macro, whatever it was and will be. */
void wf_hide_macro(wf_code *code, const wf_token *name);
void wf_restore_macro(wf_code *code, const wf_token *name);

/* Ends the lines that count as the user's. */
void wf_resume_generated(wf_code *code);

/* The key of a plan: some bytes and then some texts, any of which may be NULL. It lasts until the
 * frame ends, and lies in `room` if it fits. */
typedef struct {
    char *bytes;
    size_t length;
    char room[1024];
} wf_text_key;
weft_status wf_make_key(weft_context *ctx, const void *head, size_t head_bytes, int count,
                        const char *const *texts, wf_text_key *key);

/* An operand with nothing in it but a size in bytes, for a problem with any number of arrays to
 * show to the trace and the profile. */
weft_array wf_traffic(int64_t bytes);

/* The bytes of a view's distinct elements; 0 for a constant. */
int64_t wf_distinct_bytes(const weft_array *a);

#endif
