/* SuperLU 5 to 7, built with 32-bit indices, opened at run time. Its types are declared here, so
 * that building needs none of its headers. */
#ifndef WF_SOLVERS_SUPERLU_H
#define WF_SOLVERS_SUPERLU_H

#include "lib/core/status.h"

/* SuperMatrix */
typedef struct {
    int storage, dtype, shape, rows, columns;
    void *store;
} wf_super_matrix;

typedef struct {
    weft_dtype dtype;
    int order;
    wf_super_matrix l, u;
    int *permutations; /* of the columns, and then of the rows */
} wf_superlu;

/* $WEFT_SUPERLU may name the library. */
bool wf_has_superlu(void);

/* Factors compressed rows in the host's memory. The caller frees `lu`, which starts zeroed, also
 * after a failure. */
weft_status wf_superlu_factor(weft_dtype dtype, int order, int *starts, int *indices, void *values,
                              wf_superlu *lu);
/* In place, for one vector. */
void wf_superlu_solve(const wf_superlu *lu, void *vector);
void wf_superlu_free(wf_superlu *lu);

#endif
