/* The system's C compiler: $WEFT_CC, else cc. It is started without a shell, and text reaches it
 * only as a file in a private directory. */
#ifndef WF_CPU_TEXT_COMPILER_H
#define WF_CPU_TEXT_COMPILER_H

#include "lib/backend.h"

/* Whether that program is there. */
bool wf_has_compiler(void);

/* A handle from dlopen for a whole text, through the disk cache. `code` is the part of it that
 * errors should point into. */
weft_status wf_compile_library(weft_context *ctx, const char *text, const wf_code *code,
                               void **library);

#endif
