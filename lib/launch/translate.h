/* What the two languages share on the way from a source to a wf_program. */
#ifndef WF_LAUNCH_TRANSLATE_H
#define WF_LAUNCH_TRANSLATE_H

#include "lib/launch/program.h"
#include "lib/launch/tokens.h"

/* Writes words so that each stands, for the compiler, on the line that it came from. */
typedef struct {
    reader *r;
    wf_program *program;
    const source_file *file;
    int line, open_parentheses;
} output;

void wf_write_word(output *o, const token *from, const char *text);

/* Keeps a file's text for messages. Returns its place among the code's origins, or -1. */
int wf_cite_file(reader *r, wf_program *program, source_file *file);

wf_parameter *wf_add_parameter(reader *r, const token *at, wf_program *program, const char *name);

_Noreturn void wf_no_such_kernel(reader *r, const char *kernel, const char *keyword);

/* The #define lines of what OpenCL's compiler knows beforehand. */
const char *wf_macros_of_opencl(reader *r, wf_target target, bool fast_math);

void wf_translate_cuda(reader *r, const char *kernel, wf_program *program);
void wf_translate_opencl(reader *r, const char *kernel, wf_target target, wf_program *program);

/* Returns how many kernels there are, which may be more than `capacity`. */
int wf_list_cuda(reader *r, weft_kernel_info *kernels, int capacity);

#endif
