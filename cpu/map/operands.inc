/* Moves elements between a map's operands and wf_values (lib/map/problem.h). STRIDED counts the
 * arrays and counters. Along the last axis, those with a bit in UNIT have stride 1, and those with
 * one in REPEATED stride 0. */
#include "cpu/map/job.h"

/* Consecutive elements along the last axis. */
#define DECLARE_ARRAY(k, type) type *array##k;
typedef struct {
    WF_ARRAYS(DECLARE_ARRAY)
    long offsets[STRIDED], steps[STRIDED];
    long length;
    wf_values fixed; /* the constants */
} line;

static inline void add_offsets(const wf_map_job *job, int first, int end, long index, long *offsets)
{
    for (int axis = end - 1; axis >= first && index > 0; axis--) {
        long above = axis > first ? index / job->shape[axis] : 0;
        for (int k = 0; k < STRIDED; k++)
            offsets[k] += (index - above * job->shape[axis]) * job->operands[k].strides[axis];
        index = above;
    }
}

#define SET_ARRAY(k, type) l.array##k = job->operands[k].data;
#define SET_CONSTANT(k, type) __builtin_memcpy(&l.fixed.v##k, job->operands[k].data, sizeof(type));

/* The line that starts at an element of a row, and stops at `end` if not before. */
static inline line line_at(const wf_map_job *job, long row, long at, long end)
{
    int last = job->rank - 1;
    line l = {.length = at < end ? min(job->shape[last] - at % job->shape[last], end - at) : 0};
    WF_ARRAYS(SET_ARRAY)
    WF_CONSTANTS(SET_CONSTANT)
    for (int k = 0; k < STRIDED; k++) {
        l.offsets[k] = job->operands[k].origin;
        l.steps[k] = job->operands[k].strides[last];
    }
    add_offsets(job, 0, job->kept, row, l.offsets);
    add_offsets(job, job->kept, job->rank, at, l.offsets);
    return l;
}

#define PLACE(k) (l->offsets[k] + (UNIT >> k & 1 ? j : REPEATED >> k & 1 ? 0 : j * l->steps[k]))
#define LOAD_ARRAY(k, type) values.v##k = l->array##k[PLACE(k)];
#define SET_COUNTER(k, type) values.v##k = PLACE(k);
#ifndef WF_POINTED
#define WF_POINTED(X)
#endif
#define SET_POINTER(k, type) values.v##k = l->array##k;
#define STORE_ARRAY(k, type) l->array##k[PLACE(k)] = values->v##k;

static inline wf_values load_element(const line *l, long j)
{
    wf_values values = l->fixed;
    WF_LOADED(LOAD_ARRAY)
    WF_POINTED(SET_POINTER)
    WF_COUNTERS(SET_COUNTER)
    return values;
}

static inline void store_element(const line *l, long j, const wf_values *values)
{
    WF_STORED(STORE_ARRAY)
}
