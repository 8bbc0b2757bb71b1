/* The tiles of the kernels that turn an array in local memory. */
#ifndef WF_CL_COPY_TILE_H
#define WF_CL_COPY_TILE_H

#include <stdint.h>

/* Elements, from which a thin array is worth a variant of its own. */
#define WF_WORTH_A_TILE (1 << 18)

typedef struct {
    int high, wide;
} wf_tile;

/* As large as a square of `side`, but thinner where the plane is, and no longer than `items`. */
static inline wf_tile wf_fit_tile(int side, int items, int64_t rows, int64_t columns)
{
    wf_tile tile = {side, side};
    while (2 * rows <= tile.high && tile.wide < columns && tile.wide < items)
        tile = (wf_tile){tile.high / 2, tile.wide * 2};
    while (2 * columns <= tile.wide && tile.high < rows && tile.high < items)
        tile = (wf_tile){tile.high * 2, tile.wide / 2};
    return tile;
}

#endif
