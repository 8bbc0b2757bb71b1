#ifndef WEFT_BENCH_SPARSE_H
#define WEFT_BENCH_SPARSE_H

#include "bench/harness.h"

/* Square, in host memory that lasts until case_end. Columns ascend and do not repeat. */
typedef struct {
    int32_t rows, entries;
    int32_t *starts, *indices;
    double *values;
} csr_matrix;

/* A diffusion operator on a cube, with 7 or 27 points and random coefficients. It is symmetric and
 * positive definite. */
weft_sparse grid_matrix(bench *b, int side, int points);
/* Graph500's generator: 16 edges a vertex, quadrants 0.57, 0.19, 0.19 and 0.05, labels shuffled. */
weft_sparse rmat_matrix(bench *b, int scale);
csr_matrix rows_of(bench *b, weft_sparse a);

/* The seconds of the faster of cuSPARSE's two CSR algorithms, after its preprocessing. */
double time_cusparse(bench *b, const csr_matrix *a, weft_array x);
/* The seconds of `iterations` of CG, whose result is left in *x, in host memory. */
double time_cuda_cg(bench *b, const csr_matrix *a, weft_array right, int iterations, double **x);

#endif
