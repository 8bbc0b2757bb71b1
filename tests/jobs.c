#include "tests/jobs.h"

#include <string.h>

enum { MAX_ARRAYS = 48, LARGEST_ARRAY = 1 << 19 };

struct workshop {
    weft_context *ctx;
    weft_status status;
    int n; /* a size of 11 or more */
    const char *path;
    int count;
    weft_array arrays[MAX_ARRAYS];
};

/* After a failure a job runs on, but makes no more calls. */
#define DO(name, ...) keep_first(w, w->status ? w->status : weft_##name(w->ctx, __VA_ARGS__))
#define NEW(dtype, ...) random_array(w, WEFT_##dtype, WEFT_SHAPE(__VA_ARGS__))
#define ONE weft_int(1)
#define ZERO weft_int(0)

static void keep_first(workshop *w, weft_status status)
{
    w->status = w->status ? w->status : status;
}

static weft_array *next_array(workshop *w)
{
    return memset(&w->arrays[w->count++], 0, sizeof(weft_array));
}

static weft_array random_array(workshop *w, weft_dtype dtype, weft_shape shape)
{
    weft_array *a = next_array(w);
    DO(alloc, dtype, shape, a);
    DO(random, w->count, *a, NULL);
    return *a;
}

static weft_array counting(workshop *w, int64_t length)
{
    weft_array a = NEW(I32, length);
    DO(arange, ZERO, ONE, a, NULL);
    return w->status ? (weft_array){0} : a;
}

/* Its lower triangle is that of a positive definite matrix. */
static weft_array dominant(workshop *w, int64_t order)
{
    weft_array a = NEW(F32, order, order);
    DO(copy, weft_int(2 * order), weft_diagonal(a, 0, 1));
    return a;
}

static void copies(workshop *w)
{
    weft_array a = NEW(F32, 40, 3 * w->n);
    DO(copy, weft_transpose(a), NEW(F32, 3 * w->n, 40));
    DO(copy, weft_slice(a, 0, -1, WEFT_END, -1), a);
    float host[2][40];
    DO(copy, weft_index(a, 1, 0), weft_host(host, WEFT_F32, WEFT_SHAPE(2, 40)));
}

static void files(workshop *w)
{
    DO(save, weft_transpose(NEW(F32, 5, w->n)), w->path);
    DO(load, w->path, next_array(w));
}

static void products(workshop *w)
{
    DO(gemm, ONE, NEW(F32, 40, w->n), NEW(F32, w->n, 70), ONE, NEW(F32, 40, 70), NULL);
    DO(gemm, ONE, NEW(F32, 40, 30 * w->n), NEW(F32, 30 * w->n), ZERO, NEW(F32, 40), NULL);
    DO(gemm, ONE, NEW(F32, 30 * w->n, 8, 8), NEW(F32, 30 * w->n, 8, 8), ZERO,
       NEW(F32, 30 * w->n, 8, 8), NULL);
}

static void tensor_cores(workshop *w)
{
    DO(gemm, ONE, NEW(F64, 20, w->n), NEW(F64, w->n, 24), ZERO, NEW(F64, 20, 24), NULL);
}

static void contractions(workshop *w)
{
    weft_array operands[] = {NEW(F32, 3, w->n), NEW(F32, w->n, 5), NEW(F32, 5, 4)};
    DO(einsum, "ij,jk,kl->li", ONE, 3, operands, ZERO, NEW(F32, 4, 3), NULL);
}

static void blas(workshop *w)
{
    weft_array x = NEW(F32, w->n);
    weft_array band = NEW(F32, 3, w->n);
    weft_blas_options banded = {WEFT_TRIANGULAR, .unit_diagonal = 1, .banded = 1};
    DO(nrm2, x, weft_index(x, 0, 0), NULL);
    DO(gemv, ONE, band, x, ZERO, x, &banded);
    DO(trsm, ONE, band, x, x, &banded);
    DO(gemv, ONE, dominant(w, w->n), x, ONE, x, &(weft_blas_options){WEFT_SYMMETRIC, .upper = 1});
}

static void factorizations(workshop *w)
{
    weft_array a = dominant(w, w->n + 26);
    weft_array x = NEW(F32, w->n + 26);
    DO(solve, a, x, x, NULL);
    DO(solve, a, x, x, &(weft_solve_options){.positive_definite = 1});
    DO(slogdet, a, weft_index(x, 0, 0), weft_index(x, 0, 1), NULL);
    DO(solve, weft_broadcast(dominant(w, 4), WEFT_SHAPE(w->n, 4, 4)), NEW(F32, 4),
       NEW(F32, w->n, 4), NULL);
    DO(lstsq, NEW(F32, w->n, 5), NEW(F32, w->n), NEW(F32, 5), NULL);
}

static void decompositions(workshop *w)
{
    weft_array a = NEW(F32, w->n, w->n);
    DO(svd, a, NULL, NEW(F32, w->n), NULL, NULL);
    DO(eigh, a, NEW(F32, w->n), &a, NULL);
}

static void large_eigenproblem(workshop *w)
{
    DO(eigh, NEW(F32, w->n + 23, w->n + 23), NEW(F32, w->n + 23), NULL, NULL);
}

static void transforms(workshop *w)
{
    weft_array lines = NEW(C64, 3 * w->n, 64);
    weft_array real = NEW(F32, w->n, 12);
    weft_fft_options rows = {.count = 1, .axes = {-1}};
    DO(fft, lines, lines, &rows);
    DO(fft, real, NEW(C64, w->n, 7), &rows);
    DO(convolve, lines, weft_slice(lines, 1, 0, 1, 1), lines,
       &(weft_convolve_options){.count = 1, .axes = {1}});
    DO(dct, 2, real, real, &rows);
}

static void scans(workshop *w)
{
    weft_array a = NEW(I32, 900 * w->n);
    weft_array columns = NEW(F32, w->n, 40);
    DO(scan, a, 0, a, NULL);
    DO(scan, columns, 0, columns, NULL);
    DO(reduce, a, weft_index(a, 0, 0), NULL);
}

static void stencils(workshop *w)
{
    static const float star[3][3] = {{0, 1, 0}, {1, -4, 1}, {0, 1, 0}};
    weft_array grid = NEW(F32, w->n + 22, 40);
    DO(stencil, weft_host_const(star, WEFT_F32, WEFT_SHAPE(3, 3)), grid, grid, NULL);
    DO(stencil, weft_host_const(star, WEFT_F32, WEFT_SHAPE(3, 3)), grid, grid,
       &(weft_stencil_options){.steps = 8});
    DO(stencil, NEW(F32, 9, 15), grid, grid, NULL);
}

static void sorts(workshop *w)
{
    weft_array keys = NEW(U8, 700 * w->n);
    weft_array rows = NEW(F32, 2, w->n);
    DO(sort, keys, 0, keys, NULL);
    DO(sort, rows, 1, rows, NULL);
    DO(kth, keys, 0, 5, weft_index(keys, 0, 0), NULL);
    DO(merge, rows, rows, 1, NEW(F32, 2, 2 * w->n), NULL);
    DO(search, keys, NEW(U8, w->n), NEW(I32, w->n), NULL);
}

static void primitives(workshop *w)
{
    weft_array a = NEW(F32, 50 * w->n);
    weft_array flags = NEW(U8, 50 * w->n);
    weft_array edges = NEW(F32, 9);
    DO(unique, flags, flags, weft_index(counting(w, 1), 0, 0), NULL);
    DO(split, a, flags, 0, a, NULL);
    DO(linspace, ZERO, ONE, edges, NULL);
    DO(histogram, a, edges, NEW(I32, 8), NULL);
    DO(gather, a, counting(w, 9), 0, edges, NULL);
    DO(scatter_add, edges, counting(w, 9), 0, a, NULL);
}

/* A heavy diagonal, and a full first row. */
static weft_sparse sparse_matrix(workshop *w, int order)
{
    weft_array rows = NEW(I32, 2, order);
    weft_array values = NEW(F32, 2, order);
    weft_sparse a = {0};
    weft_array columns = weft_broadcast(counting(w, order), WEFT_SHAPE(2, order));
    DO(copy, columns, rows);
    DO(copy, ZERO, weft_index(rows, 0, 1));
    DO(copy, weft_int(order), weft_index(values, 0, 0));
    weft_array packed = NEW(I32, 2, order);
    weft_shape flat = WEFT_SHAPE(2 * order);
    DO(copy, columns, packed);
    DO(sparse_from_triplets, WEFT_SHAPE(order, order), weft_reshape(rows, flat),
       weft_reshape(packed, flat), weft_reshape(values, flat), &a, NULL);
    return a;
}

static void sparse_products(workshop *w)
{
    int order = 40 * w->n;
    weft_sparse a = sparse_matrix(w, order);
    weft_sparse read = {0};
    DO(sparse_multiply, ONE, a, NEW(F32, order), ZERO, NEW(F32, order), NULL);
    DO(sparse_save, a, w->path);
    DO(sparse_load, w->path, &read, &(weft_sparse_options){.dtype = WEFT_F32});
    DO(sparse_multiply, ONE, read, NEW(F32, order, 3), ONE, NEW(F32, order, 3),
       &(weft_sparse_options){.transpose = 1});
    weft_sparse_free(w->ctx, a);
    weft_sparse_free(w->ctx, read);

    weft_sparse diagonal = {0};
    weft_array places = counting(w, order);
    DO(sparse_from_triplets, WEFT_SHAPE(order, order), places, places, NEW(F32, order), &diagonal,
       NULL);
    DO(sparse_multiply, ONE, diagonal, NEW(F32, order), ZERO, NEW(F32, order), NULL);
    weft_sparse_free(w->ctx, diagonal);
}

static void solvers(workshop *w)
{
    weft_sparse a = sparse_matrix(w, w->n);
    weft_array b = NEW(F32, w->n);
    weft_array x = NEW(F32, w->n);
    for (int method = WEFT_GMRES; method <= WEFT_BICGSTAB; method++)
        DO(krylov, &(weft_linear_operator){.sparse = &a}, b, x, NULL,
           &(weft_krylov_options){method, method == WEFT_GMRES ? WEFT_BLOCK_JACOBI : WEFT_JACOBI,
                                  .tolerance = 0.2});
    weft_sparse_free(w->ctx, a);
    DO(tridiagonal_solve, ONE, weft_int(4), ONE, b, x, NULL);
    DO(interpolate, b, NEW(F32, 9, 1), NEW(F32, 9),
       &(weft_interpolate_options){.method = WEFT_SPLINE});
}

static void cuda_kernel(workshop *w)
{
    static const char source[] =
        "__global__ void k(float *x) { __shared__ float s[64];"
        "x[threadIdx.x] = weft_group_scan(WEFT_OP_SUM, __shfl_sync(~0u, x[threadIdx.x], 1), s); }";
    weft_device_info device;
    weft_array x = NEW(F32, w->n + 64);
    if (weft_device_of(w->ctx, &device) == WEFT_OK && strcmp(device.id, "cpu") != 0)
        DO(launch, source, "k", WEFT_SHAPE(1), WEFT_SHAPE(64), 1, &x, NULL);
}

const job jobs[] = {
    {"copies", copies, NULL},
    {"files", files, NULL},
    {"products", products, NULL},
    {"tensor cores", tensor_cores, "gemm:tensor-core"},
    {"contractions", contractions, NULL},
    {"blas", blas, NULL},
    {"factorizations", factorizations, NULL},
    {"decompositions", decompositions, NULL},
    {"large eigenproblem", large_eigenproblem, NULL},
    {"transforms", transforms, NULL},
    {"scans", scans, NULL},
    {"scans, multi-pass", scans, "scan:multi-pass"},
    {"stencils", stencils, NULL},
    {"stencils, direct", stencils, "stencil:direct"},
    {"sorts", sorts, NULL},
    {"primitives", primitives, NULL},
    {"sparse products", sparse_products, NULL},
    {"solvers", solvers, NULL},
    {"cuda kernel", cuda_kernel, NULL},
};
const int job_count = sizeof jobs / sizeof *jobs;

/* FNV-1a. */
static void digest_array(workshop *w, weft_array a, uint64_t *digest)
{
    static _Thread_local unsigned char bytes[LARGEST_ARRAY];
    int64_t size = weft_size(a) * weft_dtype_size(a.dtype);
    if (size > LARGEST_ARRAY)
        w->status = WEFT_ERROR_UNSUPPORTED;
    DO(copy, a, weft_host(bytes, a.dtype, weft_shape_of(a)));
    for (int64_t i = 0; i < size && !w->status; i++)
        *digest = (*digest ^ bytes[i]) * UINT64_C(0x100000001b3);
}

weft_status run_job(weft_context *ctx, const job *j, int size, const char *path, uint64_t *digest)
{
    workshop *w = &(workshop){ctx, weft_prefer(ctx, j->providers), 11 + size, path, 0, {{0}}};
    j->run(w);
    *digest = 0;
    for (int i = 0; i < w->count; i++)
        digest_array(w, w->arrays[i], digest);
    while (w->count > 0)
        weft_free(ctx, w->arrays[--w->count]);
    return w->status;
}
