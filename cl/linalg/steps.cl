/* What the panels that take a launch for each column share. No group waits for another, so they run
 * on any device and at any height.
 *
 * A group has one part of a panel's rows, and goes through it in rounds. In a round a work-item has
 * EACH rows of one column, and the work-items of those rows are a slab. The launch for `step` first
 * finishes the step before, from what all the parts left for it, and then leaves the same for its
 * own. Two sets of such records take turns. */
#include "cl/linalg/stack.cl"

typedef struct {
    long matrix;
    int part, top, end; /* its rows */
    int column, slab, slabs;
} seat;

DEVICE seat seat_in(const step_plan *plan)
{
    seat s;
    s.matrix = GROUP / plan->parts;
    s.part = GROUP % plan->parts;
    s.top = s.part * plan->part_rows;
    s.end = s.top + min(plan->part_rows, plan->rows - s.top);
    s.column = ITEM & ((1 << plan->width_bits) - 1);
    s.slab = ITEM >> plan->width_bits;
    s.slabs = ITEMS >> plan->width_bits;
    return s;
}

/* Of a matrix's first record at a step. It has one for each part, and then one for the head row. */
DEVICE long first_record(const step_plan *plan, const seat *s, int step)
{
    return (2 * s->matrix + (step & 1)) * (plan->parts + 1);
}
