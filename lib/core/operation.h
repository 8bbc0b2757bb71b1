/* An operation of the dispatch table with its type erased. lib/table.c makes these. */
#ifndef WF_CORE_OPERATION_H
#define WF_CORE_OPERATION_H

#include "lib/core/context.h"

/* Replaces what a copy of a problem points to by copies; see lib/core/recording.h. */
typedef void wf_keeper(struct wf_recording *recording, void *problem);

typedef struct {
    const char *name; /* NULL ends a list */
    size_t offset;    /* of the weft_array in the problem */
    bool read, written;
    bool minor;          /* the trace and the profile leave it out */
    size_t count_offset; /* of the int that counts a list of arrays; 0 for a single one */
    wf_keeper *keep;     /* in place of an array */
} wf_operand;

typedef struct {
    const char *name;
    int first_row; /* its rows follow each other in the table */
    size_t problem_bytes;
    const wf_operand *(*operands)(void);
} wf_operation;

static inline int wf_operand_count(const wf_operand *o, const void *problem)
{
    return o->count_offset ? *(const int *)((const char *)problem + o->count_offset) : !o->keep;
}

#endif
