/* A sparse matrix whose rows are divided among the ranks.
 *
 * A rank's entries fall in two matrices. `own` has the columns that its part of x covers. `border`
 * has the others, the ghosts, numbered in ascending order, and only the rows that use any. */
#ifndef WM_SPARSE_H
#define WM_SPARSE_H

#include "bindings/mpi/exchange.h"

struct weft_mpi_sparse {
    weft_mpi_sparse *next; /* of the team's */
    int64_t serial;        /* the same on all ranks */
    weft_shape shape;
    const int64_t *row_bounds, *column_bounds; /* as in a weft_mpi_array */
    weft_sparse own, border;
    weft_array border_rows; /* their numbers in the block */
    weft_array wanted;      /* the elements of x that other ranks need, by rank */
    /* For each rank in turn: how many elements it is sent, and then how many it sends. */
    int counts[];
};

/* Refuses what is not a live matrix of the team, and adds it to the terms. */
weft_status wm_check_sparse(weft_mpi_team *team, const char *name, const weft_mpi_sparse *a);

#endif
