/* Writing a file so that it appears whole or not at all. */
#ifndef WF_CORE_FILE_H
#define WF_CORE_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int descriptor;
    int error; /* the errno of the first step that failed; later steps then do nothing */
    char target[PATH_MAX], temporary[PATH_MAX + 32];
} wf_new_file;

/* Makes the directories above a file, for their owner alone. */
void wf_make_parents(char *path);

/* Starts a temporary beside the file that `path` leads to, which must be writable if it is there. A
 * device, a pipe or an open descriptor such as /dev/stdout cannot be replaced, so it is written to,
 * and `temporary` is empty. */
void wf_file_begin(wf_new_file *file, const char *path);
void wf_file_write(wf_new_file *file, const void *data, size_t bytes);
/* Puts the file in place, with the old one's owner and permissions, if `keep` is set and all went
 * well, and else removes it. `durable` first waits for the disk. Returns 0 or an errno. */
int wf_file_end(wf_new_file *file, bool keep, bool durable);

#endif
