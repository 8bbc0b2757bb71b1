/* What gtsv_tree.cl shares with its launcher. */
#ifndef WF_CL_SOLVERS_SHARED_H
#define WF_CL_SOLVERS_SHARED_H

#include "lib/shared.h"

/* The room for a link, and for the pivot rows of a join without the one zero that they have. */
enum { LINK_ELEMENTS = 11, PIVOT_ELEMENTS = 13 };

/* One level of the tree, in each system. */
typedef struct {
    int64_t links;
    int32_t groups, fan; /* the links of a work-item */
} gtsv_level;

#endif
