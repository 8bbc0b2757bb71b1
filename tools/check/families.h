/* The cases of `weft check`, one function for each family. */
#ifndef WEFT_CHECK_FAMILIES_H
#define WEFT_CHECK_FAMILIES_H

#include "tools/check/test_case.h"

void check_copy(test_case *t);
void check_scan(test_case *t);
void check_primitives(test_case *t);
void check_sort(test_case *t);
void check_move(test_case *t);
void check_gemm(test_case *t);
void check_blas(test_case *t);
void check_launch(test_case *t);
void check_eig(test_case *t);
void check_linalg(test_case *t);
void check_range(test_case *t);
void check_fft(test_case *t);
void check_stencil(test_case *t);
void check_sparse(test_case *t);
void check_solvers(test_case *t);
void check_interpolate(test_case *t);
void check_map(test_case *t);
void check_program(test_case *t);
void check_nd(test_case *t);
void check_tensor(test_case *t);

/* Runs those of t->family, or all. */
void check_families(test_case *t);

#endif
