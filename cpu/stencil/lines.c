#include "cpu/stencil/lines.h"

#include <string.h>

#include "cpu/vectorize.h"

#define CHUNK_BYTES 256
#define GROUP 4 /* lines that are loaded together, so that their edges are located once */

/* The start of the row of `in` that stands for a line's; false beyond a CONSTANT boundary. */
static bool locate_row(const stencil_problem *problem, const stencil_line *line, int64_t *row)
{
    row[STENCIL_X] = 0;
    row[STENCIL_BATCH] = line->at[STENCIL_BATCH];
    for (int axis = STENCIL_Z; axis <= STENCIL_Y; axis++)
        row[axis] =
            wf_stencil_locate(line->at[axis], problem->out.shape[axis], problem->boundary[axis]);
    return row[STENCIL_Z] != STENCIL_OUTSIDE && row[STENCIL_Y] != STENCIL_OUTSIDE;
}

/* The cells [*first, *end) of a line are those within the grid along X. */
static void find_interior(const stencil_problem *problem, const stencil_line *line, int64_t *first,
                          int64_t *end)
{
    int64_t left = line->at[STENCIL_X];
    *first = wf_min(wf_max(-left, 0), line->length);
    *end = wf_max(wf_min(problem->out.shape[STENCIL_X] - left, line->length), *first);
}

#define TEMPLATE "cpu/stencil/lines.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

const stencil_line_functions *wf_cpu_stencil_lines(weft_dtype dtype)
{
    static const stencil_line_functions *const functions[WF_DTYPE_LIMIT] = {FOR_REAL(&lines),
                                                                            FOR_COMPLEX(&lines)};
    return functions[dtype];
}
