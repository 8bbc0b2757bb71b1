/* The trials of `weft check`, one function for each family. */
#ifndef WEFT_CHECK_FAMILIES_H
#define WEFT_CHECK_FAMILIES_H

#include "tools/check/trial.h"

void check_copy(trial *t);
void check_scan(trial *t);
void check_primitives(trial *t);
void check_sort(trial *t);
void check_move(trial *t);
void check_gemm(trial *t);
void check_blas(trial *t);
void check_launch(trial *t);
void check_linalg(trial *t);
void check_range(trial *t);
void check_fft(trial *t);
void check_stencil(trial *t);
void check_sparse(trial *t);
void check_solvers(trial *t);
void check_interpolate(trial *t);
void check_map(trial *t);
void check_nd(trial *t);
void check_tensor(trial *t);

/* Runs those of t->family, or all. */
void check_families(trial *t);

#endif
