/* Where the pieces of a C text end, for all that read one. */
#ifndef WF_TEXT_SCANNER_H
#define WF_TEXT_SCANNER_H

#include <stdbool.h>

static inline bool wf_starts_name(const char *at)
{
    return *at == '_' || ((*at | 32) >= 'a' && (*at | 32) <= 'z');
}

static inline bool wf_starts_number(const char *at)
{
    at += *at == '.';
    return *at >= '0' && *at <= '9';
}

/* Passes a run of letters, digits and underscores, which may be empty. */
const char *wf_after_word(const char *at);

/* Passes a name, a number, a quote, an operator, or else one byte; `at` is not the text's end.
 * NULL for a quote that its line does not close. */
const char *wf_after_token(const char *at);

/* Passes one blank, comment, or backslash with the line's end; `at` where there is none. NULL for a
 * comment that is not closed. */
const char *wf_after_gap(const char *at);

#endif
