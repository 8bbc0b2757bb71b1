/* Program text that is made at run time around a user's own, and errors that point into theirs.
 *
 *     wf_code code = {0};
 *     wf_code_add(&code, "DEVICE float f(float %s)\n{\n", name);
 *     wf_code_quote(&code, "body", body, rewrite, &state);
 *     wf_code_add(&code, "}\n");
 *     TRY(wf_code_finish(&code));
 *
 * Make one once, and keep it in ctx->plans. */
#ifndef WF_CORE_CODE_H
#define WF_CORE_CODE_H

#include <stdbool.h>
#include <stddef.h>

#include "lib/core/status.h"

#define WF_MAX_ORIGINS 8
#define WF_MAX_NAME 63 /* characters in the name of a text's argument */

/* In front of the names in a user's text, for the compiler. Messages leave it out. */
#define WF_USER_PREFIX "wf_user_"

/* A text as the user wrote it. `name` is a string literal, such as that of the public argument. */
typedef struct {
    const char *name;
    char *text;
    /* For each byte, how many were put in front of it on its way to the compiler; NULL where the
     * compiler's columns tell nothing of the user's. */
    uint8_t *inserted;
} wf_origin;

typedef struct {
    char *text;
    size_t length, capacity;
    bool failed;    /* for want of memory, which wf_code_finish reports */
    bool fast_math; /* set it before wf_code_finish */
    bool portable;  /* it is in the C of docs/map.md, for which a backend puts a dialect in front */
    uint64_t key[2]; /* of the finished text and its options */
    int origin_count;
    wf_origin origins[WF_MAX_ORIGINS];
} wf_code;

void wf_code_add(wf_code *code, const char *format, ...) WF_PRINTF(2);
void wf_code_add_bytes(wf_code *code, const char *bytes, size_t length);

/* Adds `length` bytes of a user's text to the code, line for line. It may insert bytes, which it
 * counts in `inserted` unless that is NULL. */
typedef void wf_rewriter(void *self, const char *text, size_t length, uint8_t *inserted);

/* Adds a user's text on lines of its own. What follows counts as its last line. */
void wf_code_quote(wf_code *code, const char *name, const char *text, wf_rewriter *rewrite,
                   void *self);

/* For a text that is rewritten on its way: wf_code_cite keeps a copy for messages, and wf_code_line
 * has the compiler take the next line for that line of it, counted from 1. */
void wf_code_cite(wf_code *code, const char *name, const char *text);
void wf_code_line(wf_code *code, const char *name, int line);

weft_status wf_code_finish(wf_code *code);
void wf_code_free(wf_code *code);

/* Fails with WEFT_ERROR_COMPILE and a message that shows the line of `text` which holds `place`:
 *
 *     weft_map: code, line 2: expected ';'
 *         y = a * x
 *                  ^ */
weft_status wf_fail_at(const char *name, const char *text, const char *place, const char *format,
                       ...) WF_PRINTF(4);

/* The same for the first error in the log of gcc, clang or NVRTC that lies in a user's text, with
 * the log after it. The log may be the thread's last error. */
weft_status wf_explain_log(const wf_code *code, const char *log);

#endif
