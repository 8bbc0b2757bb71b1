/* A user's nd kernel (lib/nd/problem.h). A work-item owns a small tile of the parallel axes, and
 * goes through the serial ones. It visits the whole tile before it stores the results, so that the
 * compiler can start all loads together, and merge those that neighbouring points share.
 *
 * PARALLEL(X) lists X(axis, items, items_before, steps, steps_before), the fastest axis first: the
 * work-items of a group along it, the points of a work-item, and their products so far. Along the
 * fastest a work-item's points lie `items` apart; along the others they are neighbours. */

#define PLACE_TILE(axis, items, items_before, steps, steps_before)                                 \
    {                                                                                              \
        uint tiles = (wf_size(&p, axis) + (items) * (steps)-1) / ((items) * (steps));              \
        int item = (uint)ITEM / (items_before) % (items);                                          \
        first[axis] = (wf_index)(group % tiles) * ((items) * (steps)) +                            \
                      item * ((axis) == FASTEST ? 1 : (steps));                                    \
        group /= tiles;                                                                            \
    }

#define PLACE_POINT(axis, items, items_before, steps, steps_before)                                \
    at[axis] = first[axis] + point / (steps_before) % (steps) * ((axis) == FASTEST ? (items) : 1); \
    inside &= at[axis] < wf_size(p, axis);

/* Sets the parallel indices of a point of the tile, and tells whether the kernel has it. */
DEVICE bool locate(const wf_parameters *p, const wf_index *first, int point, wf_index *at)
{
    bool inside = true;
    PARALLEL(PLACE_POINT)
    return inside;
}

#define LOOP(axis) for (at[axis] = 0; at[axis] < wf_size(&p, axis); at[axis]++)
#define ARGUMENTS WF_POINTERS(WF_PASS) & p, at

KERNEL(ITEMS)
void nd_points(WF_POINTERS(WF_APART) wf_parameters p)
{
    wf_index first[WF_RANK + 1];
    wf_index at[WF_RANK + 1];
    wf_results results[POINTS];
    uint group = GROUP;
    PARALLEL(PLACE_TILE)
    if (locate(&p, first, POINTS - 1, at)) {
        WF_SERIAL(LOOP)
        {
            UNROLL
            for (int point = 0; point < POINTS; point++) {
                locate(&p, first, point, at);
                wf_visit(ARGUMENTS, &results[point]);
            }
            UNROLL
            for (int point = 0; point < POINTS; point++) {
                locate(&p, first, point, at);
                wf_store(ARGUMENTS, &results[point]);
            }
        }
    } else if (POINTS > 1 && locate(&p, first, 0, at)) {
        NO_UNROLL
        for (int point = 0; point < POINTS; point++) {
            if (!locate(&p, first, point, at))
                continue;
            WF_SERIAL(LOOP)
            {
                wf_visit(ARGUMENTS, results);
                wf_store(ARGUMENTS, results);
            }
        }
    }
}
