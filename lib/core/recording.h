/* What a context notes in place of running its calls. lib/program makes a program of it.
 *
 * A note is a copy of a canonical problem, whose arrays name cells in place of memory. A cell
 * stands for one buffer, and is given memory when the program runs. So a run can take other
 * buffers, and a temporary that nothing needs never gets any. */
#ifndef WF_CORE_RECORDING_H
#define WF_CORE_RECORDING_H

#include "lib/core/arena.h"
#include "lib/core/operation.h"

typedef enum {
    WF_GIVEN,     /* it was there before the recording */
    WF_TEMPORARY, /* it was allocated while recording, and what it holds ends with a step */
    WF_RESULT,    /* the same, but it was not freed */
    WF_FAULTS     /* the record of faults of whoever runs the program */
} wf_cell_kind;

typedef struct {
    void *memory; /* first, as wf_memory finds it there */
    wf_cell_kind kind;
    int number;
    weft_array identity; /* some view of the buffer, as the caller knows it */
    bool held, written;
    int64_t bytes;
    int64_t low, high; /* the bytes that the notes reach are from `low` up to `high` */
    int last_use,
        block; /* of a temporary: an action, and 1 + the number of the memory that it has */
} wf_cell;

typedef struct {
    weft_array *array;
    bool read, written;
} wf_use;

typedef struct {
    const wf_operation *operation;
    void *problem;
    const char *call; /* the public one */
    WF_LIST(wf_use) uses;
    const char *remark; /* on what it stands for, if it was optimised; or NULL */
} wf_note;

typedef WF_LIST(wf_note *) wf_notes;

typedef struct wf_recording {
    weft_context *ctx;
    wf_arena arena;
    wf_notes notes;
    WF_LIST(wf_cell *) cells;
    WF_LIST(wf_cell *) cell_of_slot;
    WF_LIST(void *) launches; /* as the backend captured them */
    wf_cell *faults;
    weft_array step_numbers[2]; /* this step's and the next one's; or absent */
    weft_status status;         /* of the first call that failed */
    char failure[WF_MESSAGE_BYTES];
} wf_recording;

static inline wf_cell *wf_cell_of(const weft_array *a)
{
    return (wf_cell *)(uintptr_t)a->opaque[WF_MEMORY];
}

/* Makes a view one of another cell. */
void wf_put_in_cell(weft_array *a, wf_cell *cell);

/* The bytes of its buffer that a view reaches. */
void wf_byte_extent(const weft_array *a, int64_t *low, int64_t *high);

weft_status wf_note_problem(weft_context *ctx, const wf_operation *operation, const void *problem);

/* Makes a view of a buffer one of its cell. */
weft_status wf_note_array(weft_context *ctx, weft_array *a);

/* Replaces an array in host memory by one of a cell, which holds the values that it has now. */
weft_status wf_freeze(weft_context *ctx, weft_array *a);

/* Replaces a view of the record of faults by one of its cell. */
weft_status wf_note_faults(weft_context *ctx, weft_array *record);

/* Takes a launch that the backend has captured, unless it fails. */
weft_status wf_note_launch(weft_context *ctx, void *launch);

/* Keeps the thread's last error, unless the recording has failed already. */
void wf_note_failure(weft_context *ctx, weft_status status);

/* Fails while a program is recorded. The deed is one such as "waits for the device". */
weft_status wf_check_not_recording(const weft_context *ctx, const char *deed);

/* ---- For a wf_keeper, and whoever else has guarded the arena */

wf_note *wf_add_note(wf_recording *recording, const wf_operation *operation, const void *problem);
wf_cell *wf_add_cell(wf_recording *recording, wf_cell_kind kind, int64_t bytes);

/* Notes one more array of the problem that is being copied. */
void wf_keep_array(wf_recording *recording, weft_array *a, bool read, bool written);

#endif
