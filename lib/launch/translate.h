/* What the two languages share on the way from a source to a wf_program. */
#ifndef WF_LAUNCH_TRANSLATE_H
#define WF_LAUNCH_TRANSLATE_H

#include "lib/launch/program.h"
#include "lib/launch/tokens.h"

/* Writes words so that each stands, for the compiler, on the line of the source that it came from.
 */
typedef struct {
    wf_code *code;
    int line, open_parentheses;
} writer;

void wf_write_word(writer *w, int line, const char *text);

wf_parameter *wf_add_parameter(reader *r, const token *at, wf_program *program, const char *name);

_Noreturn void wf_no_such_kernel(reader *r, const char *kernel, const char *keyword);

/* The #define lines of what each language's compiler knows beforehand. */
const char *wf_macros_of_cuda(reader *r);
const char *wf_macros_of_opencl(reader *r, wf_target target, bool fast_math);

void wf_translate_cuda(reader *r, const char *kernel, wf_program *program);
void wf_translate_opencl(reader *r, const char *kernel, wf_target target, wf_program *program);

#endif
