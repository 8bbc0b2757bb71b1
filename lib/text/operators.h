/* Operators on complex numbers in users' texts. */
#ifndef WF_TEXT_OPERATORS_H
#define WF_TEXT_OPERATORS_H

#include "lib/text/text.h"

typedef struct {
    const char *name;
    weft_dtype dtype;
} wf_typed_name;

typedef struct {
    const char *name;  /* for messages */
    const char **text; /* which may be NULL */
    wf_code storage;   /* the caller frees it, also after a failure */
} wf_rewritten;

/* Points each text that has such operators to a copy with calls in their place, line for line. The
 * first text is the preamble, and the others see its names and the arguments. */
weft_status wf_rewrite_operators(int arg_count, const wf_typed_name *args, int count,
                                 wf_rewritten *texts);

#endif
