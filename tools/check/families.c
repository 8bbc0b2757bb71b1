#include "tools/check/families.h"

void check_families(trial *t)
{
    check_copy(t);
    check_gemm(t);
    check_blas(t);
    check_linalg(t);
    check_tensor(t);
    check_fft(t);
    check_scan(t);
    check_primitives(t);
    check_sort(t);
    check_move(t);
    check_sparse(t);
    check_solvers(t);
    check_interpolate(t);
    check_stencil(t);
    check_map(t);
    check_nd(t);
    check_launch(t);
}
