/* The vectorised loops of the fast stencils. Each works on a line: a run of points along X. */
#ifndef WF_CPU_STENCIL_LINES_H
#define WF_CPU_STENCIL_LINES_H

#include "lib/backend.h"

typedef struct {
    int64_t at[STENCIL_RANK], length;
} stencil_line;

typedef struct {
    /* Copies `count` lines of `in`, from `line` on along Y, to lines of `cells` that lie `pitch`
     * elements apart. Applies the boundaries where they leave the grid. */
    void (*load)(const stencil_problem *problem, const stencil_line *line, int64_t count,
                 void *cells, int64_t pitch);
    /* Sets the cells of a line that lie beyond a CONSTANT boundary. */
    void (*reset)(const stencil_problem *problem, const stencil_line *line, void *cells);
    /* The sums with per-point weights; tap k of point i is cells[offsets[k] + i]. */
    void (*sum_varying)(const stencil_problem *problem, const stencil_line *line, const void *cells,
                        const int64_t *offsets, void *sums);
    /* Writes a line of `out` by the fused update; `centres` is the same line of `in`. */
    void (*update)(const stencil_problem *problem, const stencil_line *line, const void *centres,
                   const void *sums);
    void (*store)(const stencil_problem *problem, const stencil_line *line, const void *sums);
} stencil_line_functions;

const stencil_line_functions *wf_cpu_stencil_lines(weft_dtype dtype);

/* From an array's first element to the start of a line, in elements. */
static inline int64_t wf_cpu_stencil_offset(const weft_array *a, const int64_t *at)
{
    int64_t offset = 0;
    for (int axis = 0; axis < STENCIL_RANK; axis++)
        offset += at[axis] * a->strides[axis];
    return offset;
}

#endif
