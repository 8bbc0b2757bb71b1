/* What spmv.c passes to every product kernel. */
#ifndef WF_CL_SPARSE_SHARED_H
#define WF_CL_SPARSE_SHARED_H

#include "cl/core/shared.h"
#include "lib/sparse/shared.h"

typedef struct {
    int64_t rows, width, x_down, x_across, y_down, y_across;
    wf_divisor panels; /* of WIDTH columns */
    int32_t conjugate;
} spmv_sizes;

#endif
