/* The geometry of a distributed stencil.
 *
 * Blocks store no halo. A rank's interior, the points that need only its own block, is computed
 * from the block as it is. The rest falls into shells, up to two for each divided axis. A shell's
 * input is put together in an array of its own, from whichever ranks hold the parts. */
#ifndef WM_HALO_H
#define WM_HALO_H

#include "bindings/mpi/exchange.h"

enum { WM_STENCIL_AXES = 3, WM_SHELLS = 2 * WM_STENCIL_AXES };

/* Point i of `out` reads `in` from i - before to i + after; both are 0 along an axis that is whole.
 */
typedef struct {
    const weft_mpi_array *in, *out;
    int64_t before[WEFT_MAX_RANK], after[WEFT_MAX_RANK];
    int boundary[WEFT_MAX_RANK];
    weft_array outside;
} wm_halo;

/* Boxes of `out`; some may be empty. */
typedef struct {
    wm_box interior, shells[WM_SHELLS];
    int count;
} wm_regions;

wm_regions wm_regions_of(const wm_halo *h, int rank);

/* The box of `in` that a box of `out` reads, which may reach beyond the array. */
wm_box wm_reach_of(const wm_halo *h, const wm_box *box);

/* Makes an array for each of this rank's shells, queues the copies from its own block, and lists
 * all other pieces, sent and received, in the exchange. */
weft_status wm_plan_halos(const wm_halo *h, const wm_regions *own, wm_exchange *e,
                          weft_array inputs[WM_SHELLS]);

/* All the checks of weft_mpi_stencil, for a linear operator on arrays like x. */
weft_status wm_check_operator_stencil(weft_mpi_team *team, weft_array weights,
                                      const weft_mpi_array *x, const weft_stencil_options *options);

#endif
