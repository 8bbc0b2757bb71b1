/* The notes that can fuse, all in one form: a function of one element, as lib/map/problem.h
 * describes its code, and the views that it is applied to. */
#ifndef WF_PROGRAM_ELEMENT_H
#define WF_PROGRAM_ELEMENT_H

#include "lib/core/recording.h"
#include "lib/map/problem.h"

typedef enum {
    ELEMENT_NONE, /* the note does not fuse */
    ELEMENT_MAP,
    ELEMENT_REDUCTION, /* whose terms may be joined in any order */
    ELEMENT_ORDERED    /* a scan, or a reduction that keeps the order */
} element_kind;

/* The operands that are no constants have one shape. They come in any order, and a counter is known
 * by being in host memory. A reduction folds the axes from `kept` on; for a map, `kept` is the
 * rank.
 */
typedef struct {
    element_kind kind;
    operand_list operands;
    const int64_t *shape;
    int rank, kept;
    int64_t rows, length;
    int64_t state_bytes;
    bool is_copy; /* operand 0 is set to operand 1, of the same dtype */
    bool scans, exclusive, along;
} element;

/* The recording's arena must be guarded. The codes last as long as the context's plans. */
void wf_element_of_note(wf_recording *recording, const wf_note *note, element *e);

/* A view of no memory, whose offsets number the elements along the axes from `first` up to `end`.
 */
weft_array wf_counter_along(int rank, const int64_t *shape, int first, int end);

/* The element of a copy. */
void wf_element_of_copy(wf_recording *recording, const weft_array *src, const weft_array *dst,
                        element *e);

#endif
