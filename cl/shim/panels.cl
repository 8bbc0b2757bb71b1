/* A group's product of packed panels (panel_shared.h): a tile of TILE_ROWS x TILE_COLUMNS sums.
 *
 *     SHARED panel_memory memory ALIGNED;
 *     panel_ring ring = open_ring(&memory);
 *     if (FEEDS)  map_operands(...);  for each tile: feed_tile(&ring, panels);
 *     else        for each tile: multiply_tile(&ring, panels, sums);
 *
 * The group has GROUP_ITEMS work-items, of which the first SUM_ITEMS hold SUMS sums each, and the
 * others, if any, feed them. Sum s is at (sum_row(s), sum_column(s)), and an even one has the next
 * on its right. The variant defines MMA_KIND and STAGES. With TAILS, slices alternate between the
 * heads of some elements and their tails, a tile has an even number of steps, and all products but
 * that of two tails are taken. */
#include "cl/shim/mma.cl"
#include "cl/shim/panel_shared.h"

/* The tile's first line in its first panels. The next step's panels follow those. An operand that
 * is not packed is found by the indices. */
typedef struct {
    global const uint *a, *b;
    int steps;
    long pitch; /* in words, from a panel to that of the next lines */
    int matrix, row, column, first_step;
} tile_panels;

#if WARPGROUP_MMA
#include "cl/shim/panels_wgmma.cl"
#else
#include "cl/shim/panels_mma.cl"
#endif
