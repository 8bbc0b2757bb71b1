/* Sparse products and CG, against cuSPARSE. bench/sparse.py has the comparison with SciPy. */
#include "config.h"

#include "bench/sparse.h"

#include <stdio.h>

enum { ITERATIONS = 100 };

typedef struct {
    bench *b;
    weft_sparse a;
    csr_matrix rows;
    weft_array x, y;
    double *expected;
} job;

static void run_product(void *argument)
{
    const job *j = argument;
    must(weft_sparse_multiply(j->b->ctx, weft_int(1), j->a, j->x, weft_int(0), j->y, NULL));
}

static double error_of(void *argument)
{
    const job *j = argument;
    return relative_error(case_download(j->b, j->y), j->expected, WEFT_F64, j->a.rows);
}

static void measure_product(job *j)
{
    bench *b = j->b;
    const csr_matrix *a = &j->rows;
    const double *x = case_download(b, j->x);
#pragma omp parallel for
    for (int row = 0; row < a->rows; row++) {
        long double sum = 0;
        for (int i = a->starts[row]; i < a->starts[row + 1]; i++)
            sum += (long double)a->values[i] * x[a->indices[i]];
        j->expected[row] = (double)sum;
    }
    double seconds = time_weft(b, run_product, error_of, j);
#ifdef HAVE_CUDA
    if (b->nvidia)
        report(b, seconds, "cuSPARSE", time_cusparse(b, a, j->x));
#endif
    report_bandwidth(b, seconds, 8.0 * ((double)a->entries + 2.0 * a->rows));
    report_error(b, "against sums in long double", error_of(j), 1e-14);
}

/* A whole solve, so its start and its true residual count against Weft. */
static void run_cg(void *argument)
{
    const job *j = argument;
    weft_krylov_report report = {0};
    weft_krylov_options options = {
        .method = WEFT_KRYLOV_CG, .tolerance = 1e-300, .max_iterations = ITERATIONS};
    weft_status status = weft_krylov(j->b->ctx, &(weft_linear_operator){.sparse = &j->a}, j->x,
                                     j->y, &report, &options);
    must(report.iterations == ITERATIONS ? WEFT_OK : status);
}

static void measure_cg(job *j)
{
    bench *b = j->b;
    double seconds = time_weft(b, run_cg, NULL, j) / ITERATIONS;
#ifdef HAVE_CUDA
    if (b->nvidia) {
        report(b, seconds, "CUDA's CG",
               time_cuda_cg(b, &j->rows, j->x, ITERATIONS, &j->expected) / ITERATIONS);
        report_error(b, "CG against that one", error_of(j), 1e-9);
        return;
    }
#endif
    printf("    a CG iteration: %.3f ms\n", 1e3 * seconds);
}

static void measure(bench *b, weft_sparse a, bool solves)
{
    weft_shape shape = WEFT_SHAPE(a.rows);
    job j = {b,
             a,
             rows_of(b, a),
             case_random(b, WEFT_F64, shape),
             case_array(b, WEFT_F64, shape),
             case_memory(b, 8 * a.rows)};
    measure_product(&j);
    if (solves)
        measure_cg(&j);
    must(weft_sparse_free(b->ctx, a));
    case_end(b);
}

void run_benchmarks(bench *b)
{
    int side = b->small ? 64 : 256;
    int scale = b->small ? 16 : 22;
    if (case_begin(b, "spmv f64 7-point %d^3", side))
        measure(b, grid_matrix(b, side, 7), true);
    if (case_begin(b, "spmv f64 R-MAT scale %d", scale))
        measure(b, rmat_matrix(b, scale), false);
    if (case_begin(b, "spmv f64 27-point %d^3", side / 2))
        measure(b, grid_matrix(b, side / 2, 27), false);
}
