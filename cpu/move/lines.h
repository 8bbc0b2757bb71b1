/* A walk in C order over arrays of one shape, a piece of a line at a time. */
#ifndef WF_CPU_MOVE_LINES_H
#define WF_CPU_MOVE_LINES_H

#include "cpu/move/element.h"

enum { LONGEST_PIECE = 512 };

/* An array's elements in a piece. */
typedef struct {
    char *data;
    int64_t stride;
} line;

/* The length of the piece that starts at element `first`, and stops before `end`. */
static inline int64_t piece_at(const weft_array *a, int64_t first, int64_t end)
{
    int64_t length = a->rank > 0 ? a->shape[a->rank - 1] : 1;
    return wf_min(wf_min(length - first % length, end - first), LONGEST_PIECE);
}

static inline line line_at(const weft_array *a, int64_t first)
{
    return (line){bytes_of(a) + wf_offset_at(a, 0, a->rank, first) * weft_dtype_size(a->dtype),
                  a->rank > 0 ? a->strides[a->rank - 1] : 0};
}

/* Reports a fault about one number, unless the record is taken. */
static inline void report_number(const wf_fault_report *report, int64_t number)
{
    wf_fault_record *record = wf_memory(&report->record);
    if (record->launch == 0) {
        *record = report->claim;
        record->first = number;
    }
}

#endif
