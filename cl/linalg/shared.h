/* What the kernels on stacks share with their launchers. */
#ifndef WF_CL_LINALG_SHARED_H
#define WF_CL_LINALG_SHARED_H

#include "lib/linalg/shared.h"
#include "lib/shared.h"

/* A wf_band, and whether the view is conjugated. */
typedef struct {
    int64_t below, above;
    int32_t mirror, unit, conjugated, unused;
} band_shape;

/* How balance.cl lays subgroups of `members` work-items over the rows of a stack. */
typedef struct {
    int64_t batch, rows, columns;
    int32_t members, members_adjoin;
} subgroup_plan;

/* How steps.cl cuts a panel. A slab has 2^width_bits work-items. */
typedef struct {
    int32_t rows, columns, width_bits, part_rows, parts;
    int32_t first; /* as in lu_panel_problem */
} step_plan;

/* While warps or groups compete for an LU pivot, the low digit of a position says whose it is. */
enum { MOST_PARTS = 1024 };

#endif
