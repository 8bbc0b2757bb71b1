/* What maps and nd kernels share: named arguments, their types, and the preamble. */
#ifndef WF_TEXT_TEXT_H
#define WF_TEXT_TEXT_H

#include "lib/core/operand.h"
#include "lib/text/tokens.h"

#define WF_MAX_NAME 63

/* Why a word cannot name a user's variable, or NULL. */
const char *wf_why_no_name(const wf_token *word);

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

/* Adds the preamble, which may be NULL. Its functions and tables get the qualifiers that devices
 * need, and its names are kept apart from Weft's own until wf_close_preamble. */
weft_status wf_open_preamble(wf_code *code, const char *preamble);
weft_status wf_close_preamble(wf_code *code, const char *preamble);

/* Between these two, the statements of a user's text may `return` and define macros. */
weft_status wf_open_statements(wf_code *code, const char *name, const char *text);
weft_status wf_close_statements(wf_code *code, const char *name, const char *text);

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
