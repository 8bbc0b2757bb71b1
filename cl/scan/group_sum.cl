/* A scan of one int from each of a group's ITEMS work-items. */
#include "cl/shim/lanes.cl"

/* The sum over the work-items before this one. The whole group calls it, with room for an int a
 * warp, which must not be used again before the next barrier. */
DEVICE int sum_before(lane_scratch lanes, local int *of_warp, int mine)
{
    int sum = mine;
    for (int step = 1; step < LANES; step *= 2) {
        int earlier = shuffle_int(lanes, sum, LANE - step);
        sum += LANE >= step ? earlier : 0;
    }
    if (LANE == LANES - 1)
        of_warp[WARP] = sum;
    sync_group();
    for (int w = 0; w < ITEMS / LANES; w++)
        sum += w < WARP ? of_warp[w] : 0;
    return sum - mine;
}
