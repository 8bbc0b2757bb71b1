/* A user's kernel, made ready for a device's compiler. */
#ifndef WF_LAUNCH_PROGRAM_H
#define WF_LAUNCH_PROGRAM_H

#include <weft/launch.h>

#include "lib/core/code.h"

/* What the translator puts after the user's names, and takes out of messages again. */
#define WF_SUFFIX "_wf"

typedef enum {
    WF_BY_POINTER, /* the kernel takes a buffer, and an offset in bytes as a long */
    WF_BY_LOCAL,   /* OpenCL's local pointer, for which the caller gives a size */
    WF_BY_INTEGER,
    WF_BY_REAL,
    WF_BY_BYTES /* a struct or a vector */
} wf_passing;

typedef struct {
    char name[64];
    wf_passing passing;
    weft_dtype dtype; /* of the number, or of the elements; 0: any */
    /* Of a value, or of the whole of a variable that the caller supplies; 0 where unknown. */
    int64_t bytes;
    int64_t alignment; /* of what a pointer points to */
    bool is_const, is_unsigned, is_bool;
} wf_parameter;

/* What tells one version of a file from another. The inode is 0 if there is no such file. */
typedef struct {
    int64_t device, inode, bytes, changed;
} wf_stamp;

wf_stamp wf_stamp_of(const char *path);

typedef struct wf_dependency {
    struct wf_dependency *next;
    wf_stamp stamp;
    char path[];
} wf_dependency;

#define WF_ORIGIN_NAME_BYTES 256

typedef struct {
    wf_code code;
    char origin_names[WF_MAX_ORIGINS][WF_ORIGIN_NAME_BYTES];
    wf_dependency *dependencies; /* the files that were read */
    char entry[80];              /* the kernel's name in that code */
    /* The kernel's own come first, then the variables of file scope that it uses. */
    int count, own_count;
    wf_parameter parameters[WEFT_MAX_SOURCE_ARGS];
    bool is_cuda, uses_dynamic, uses_assertions;
    int64_t launch_bounds;
    int64_t private_bytes; /* of one thread's variables, with each call's apart; 0 where unknown */
    /* The offset in the source of what needs warps, or -1: a barrier or a lane operation that only
     * some threads of a block may reach, or else (is_lockstep) volatile shared memory. */
    int64_t divergence;
    int divergence_origin; /* of the code, which holds that offset */
    bool is_lockstep;
} wf_program;

/* What an OpenCL C text can ask of its device. `extensions` has spaces between, and may be NULL. */
typedef struct {
    bool has_fp64;
    const char *extensions;
} wf_target;

/* Fills a zeroed program from `source`, or else options->path. Free it also after a failure. */
weft_status wf_translate(const char *source, const char *kernel, wf_target target,
                         const weft_launch_options *options, wf_program *program);
/* Whether its files are still as they were read. */
bool wf_program_is_current(const wf_program *program);
void wf_program_free(wf_program *program);

weft_status wf_list_kernels(const char *source, const weft_launch_options *options,
                            weft_kernel_info *kernels, int capacity, int *count);

#endif
