/* The sides of the tiles in which both backends permute an array. */
#include "lib/copy/problem.h"

#include "lib/core/view.h"

/* A side wants more axes while its tiles would be partly empty. */
static bool wants_more(const wf_side *s, int tile)
{
    return s->size % tile != 0 && s->size < 32 * (int64_t)tile;
}

/* Moves the fastest of `by`'s first `free` axes to the front of the side that starts at `start`. */
static void take_axis(copy_problem *p, const weft_array *by, int free, int start, wf_side *s)
{
    weft_array rest = *by;
    rest.rank = free;
    int axis = wf_fastest_axis(&rest);
    s->size *= rest.shape[axis];
    s->rank++;
    wf_move_axis(&p->src, axis, start - 1);
    wf_move_axis(&p->dst, axis, start - 1);
}

void wf_split_axes(copy_problem *p, int tile, wf_side *rows, wf_side *columns)
{
    *rows = *columns = (wf_side){0, 1};
    for (int free = p->dst.rank; free > 0; free--) {
        bool more_rows = wants_more(rows, tile);
        bool more_columns = wants_more(columns, tile);
        if (more_columns && (!more_rows || columns->size <= rows->size))
            take_axis(p, &p->dst, free, free + rows->rank, columns);
        else if (more_rows)
            take_axis(p, &p->src, free, free, rows);
        else
            return;
    }
}
