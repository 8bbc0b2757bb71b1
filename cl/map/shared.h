/* What fold.c passes to fold.cl. */
#ifndef WF_CL_MAP_SHARED_H
#define WF_CL_MAP_SHARED_H

#include "lib/shared.h"

typedef struct {
    int64_t rows, length, piece_length, pieces, subgroup, exclusive;
    int64_t totals, carries; /* whether each is there */
} fold_extents;

#endif
