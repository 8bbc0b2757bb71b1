/* LU of a tall panel, as steps.cl lays it out. A part's record is its best candidate for the pivot,
 * with a copy of that row, as the rows in the panel change under the other groups. */
#include "cl/linalg/pivot.cl"
#include "cl/linalg/steps.cl"

#define LEADERS 16

/* For all the work-items. Its first barrier also orders the group's stores. */
DEVICE candidate best_of_group(candidate best, local candidate *of_item, local candidate *of_leader)
{
    of_item[ITEM] = best;
    sync_group_global();
    if (ITEM < LEADERS) {
        for (int i = LEADERS; i < ITEMS; i += LEADERS)
            best = better(best, of_item[ITEM + i]);
        of_leader[ITEM] = best;
    }
    sync_group();
    for (int i = 0; i < LEADERS; i++)
        best = better(best, of_leader[i]);
    return best;
}

KERNEL(ITEMS)
void panel_step(STACK(T, a), STACK(int, pivots), global T *copies, global candidate *candidates,
                step_plan plan, int step)
{
    SHARED candidate of_item[ITEMS], of_leader[LEADERS];
    const seat s = seat_in(&plan);
    const candidate nobody = candidate_of(ZERO, INT_MAX, false);
    int done = step - 1, column = min(s.column, plan.columns - 1);
    long earlier = first_record(&plan, &s, done), own = first_record(&plan, &s, step);

    candidate best = nobody;
    for (int part = ITEM; step > 0 && part < plan.parts; part += ITEMS)
        best = better(best, candidates[earlier + part]);
    int pivot = best_of_group(best, of_item, of_leader).position;
    T of_pivot[2] = {ZERO, ZERO}, of_head[2] = {ZERO, ZERO}; /* in this column, and in `done` */
    UNROLL
    for (int i = 0; i < 2; i++)
        if (step > 0) {
            of_pivot[i] = copies[(earlier + pivot / plan.part_rows) * WIDTH + (i ? done : column)];
            of_head[i] = copies[(earlier + plan.parts) * WIDTH + (i ? done : column)];
        }
    if (step > 0 && s.part == 0 && ITEM == 0)
        AT(pivots, s.matrix, done, 0) = plan.first + pivot;

    best = nobody;
    NO_UNROLL
    for (long top = s.top; top < s.end; top += s.slabs * EACH) {
        T values[EACH], actives[EACH];
        UNROLL
        for (int j = 0; j < EACH; j++) {
            long i = min(top + s.slab * EACH + j, s.end - 1L);
            values[j] = AT(a, s.matrix, i, max(column, done));
            actives[j] = AT(a, s.matrix, i, max(done, 0));
        }
        sync_group_global(); /* the multipliers replace the active column */
        UNROLL
        for (int j = 0; j < EACH; j++) {
            long i = top + s.slab * EACH + j;
            bool exists = i < s.end && i >= done && s.column < plan.columns;
            T value = i == pivot ? of_head[0] : values[j];
            T factor = multiplier_of(i == pivot ? of_head[1] : actives[j], of_pivot[1]);
            if (step > 0 && column >= done)
                value = column == done ? factor : multiply_add(-factor, of_pivot[0], value);
            if (step > 0 && exists && (column >= done || i == pivot || i == done))
                AT(a, s.matrix, i, column) = i == done ? of_pivot[0] : value;
            if (exists && i >= step && column == step)
                best = better(best, candidate_of(value, (int)i, true));
        }
    }

    best = best_of_group(best, of_item, of_leader);
    if (step == plan.columns || ITEM >= plan.columns)
        return;
    copies[(own + s.part) * WIDTH + ITEM] = AT(a, s.matrix, best.position, ITEM);
    if (s.part == 0)
        copies[(own + plan.parts) * WIDTH + ITEM] = AT(a, s.matrix, step, ITEM);
    if (ITEM == 0)
        candidates[own + s.part] = best;
}
