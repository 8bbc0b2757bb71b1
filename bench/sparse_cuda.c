/* cuSPARSE with 32-bit indices, and CG made of it and cuBLAS. */
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusparse.h>

#include "bench/sparse.h"

static const double one = 1, zero = 0;

typedef struct {
    cusparseHandle_t sparse;
    cublasHandle_t blas;
    cusparseSpMatDescr_t a;
    cusparseDnVecDescr_t in, out;
    cusparseSpMVAlg_t algorithm;
    void *workspace;
    int n, iterations;
    double *b, *x, *r, *p, *q; /* the product is q = a p */
} job;

#define PRODUCT(j)                                                                                 \
    (j)->sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, (j)->a, (j)->in, &zero, (j)->out,         \
        CUDA_R_64F, (j)->algorithm

static void *upload(bench *b, const void *data, int64_t bytes)
{
    void *memory = cuda_memory(b, bytes);
    cuda_must(cudaMemcpy(memory, data, (size_t)bytes, cudaMemcpyHostToDevice), "cudaMemcpy");
    return memory;
}

static void run_product(void *argument)
{
    const job *j = argument;
    cuda_must(cusparseSpMV(PRODUCT(j), j->workspace), "cusparseSpMV");
}

/* Leaves the job with the faster algorithm, and returns its seconds. */
static double open_job(bench *b, const csr_matrix *a, weft_array x, job *j)
{
    *j = (job){.n = a->rows, .p = cuda_copy_of(b, x), .q = cuda_memory(b, 8 * (int64_t)a->rows)};
    void *starts = upload(b, a->starts, 4 * (a->rows + INT64_C(1)));
    void *indices = upload(b, a->indices, 4 * (int64_t)a->entries);
    void *values = upload(b, a->values, 8 * (int64_t)a->entries);
    cuda_must(cusparseCreate(&j->sparse), "cusparseCreate");
    cuda_must(cusparseCreateDnVec(&j->in, j->n, j->p, CUDA_R_64F), "cusparseCreateDnVec");
    cuda_must(cusparseCreateDnVec(&j->out, j->n, j->q, CUDA_R_64F), "cusparseCreateDnVec");
    job tried[2] = {*j, *j};
    double seconds[2];
    for (int i = 0; i < 2; i++) {
        job *t = &tried[i];
        size_t bytes = 0;
        t->algorithm = i == 0 ? CUSPARSE_SPMV_CSR_ALG1 : CUSPARSE_SPMV_CSR_ALG2;
        cuda_must(cusparseCreateCsr(&t->a, j->n, j->n, a->entries, starts, indices, values,
                                    CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                    CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F),
                  "cusparseCreateCsr");
        cuda_must(cusparseSpMV_bufferSize(PRODUCT(t), &bytes), "cusparseSpMV_bufferSize");
        t->workspace = cuda_memory(b, (int64_t)bytes + 1);
        cuda_must(cusparseSpMV_preprocess(PRODUCT(t), t->workspace), "cusparseSpMV_preprocess");
        seconds[i] = time_cuda(run_product, t);
    }
    int best = seconds[1] < seconds[0];
    cusparseDestroySpMat(tried[!best].a);
    *j = tried[best];
    return seconds[best];
}

static void close_job(const job *j)
{
    cusparseDestroySpMat(j->a);
    cusparseDestroyDnVec(j->in);
    cusparseDestroyDnVec(j->out);
    cusparseDestroy(j->sparse);
}

double time_cusparse(bench *b, const csr_matrix *a, weft_array x)
{
    job j;
    double seconds = open_job(b, a, x, &j);
    close_job(&j);
    return seconds;
}

static void run_cg(void *argument)
{
    job *j = argument;
    int n = j->n;
    double rr = 0, pq = 0;
    cuda_must(cudaMemsetAsync(j->x, 0, 8 * (size_t)n, 0), "cudaMemset");
    cuda_must(cublasDcopy(j->blas, n, j->b, 1, j->r, 1), "cublasDcopy");
    cuda_must(cublasDcopy(j->blas, n, j->b, 1, j->p, 1), "cublasDcopy");
    cuda_must(cublasDdot(j->blas, n, j->r, 1, j->r, 1, &rr), "cublasDdot");
    for (int i = 0; i < j->iterations; i++) {
        run_product(j);
        cuda_must(cublasDdot(j->blas, n, j->p, 1, j->q, 1, &pq), "cublasDdot");
        double alpha = rr / pq, minus_alpha = -alpha, before = rr;
        cuda_must(cublasDaxpy(j->blas, n, &alpha, j->p, 1, j->x, 1), "cublasDaxpy");
        cuda_must(cublasDaxpy(j->blas, n, &minus_alpha, j->q, 1, j->r, 1), "cublasDaxpy");
        cuda_must(cublasDdot(j->blas, n, j->r, 1, j->r, 1, &rr), "cublasDdot");
        double beta = rr / before;
        cuda_must(cublasDscal(j->blas, n, &beta, j->p, 1), "cublasDscal");
        cuda_must(cublasDaxpy(j->blas, n, &one, j->r, 1, j->p, 1), "cublasDaxpy");
    }
}

double time_cuda_cg(bench *b, const csr_matrix *a, weft_array right, int iterations, double **x)
{
    job j;
    open_job(b, a, right, &j);
    j.iterations = iterations;
    j.b = cuda_copy_of(b, right);
    j.x = cuda_memory(b, 8 * (int64_t)j.n);
    j.r = cuda_memory(b, 8 * (int64_t)j.n);
    cuda_must(cublasCreate(&j.blas), "cublasCreate");
    double seconds = time_cuda(run_cg, &j);
    *x = cuda_download(b, j.x, 8 * (int64_t)j.n);
    cublasDestroy(j.blas);
    close_job(&j);
    return seconds;
}
