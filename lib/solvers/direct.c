/* The exact inverse of a sparse matrix: by SuperLU on the host, or else by the dense LU. */
#include <inttypes.h>
#include <math.h>
#include <weft/blas.h>
#include <weft/linalg.h>

#include "lib/linalg/gemm.h"
#include "lib/solvers/operator.h"
#include "lib/solvers/superlu.h"

enum { MOST_DENSE_ROWS = 1 << 14, MOST_REFINEMENTS = 5 };

typedef struct {
    wf_operator base;
    wf_superlu sparse;
    weft_array dense, pivots;
} factors;

static weft_status apply(weft_context *ctx, const wf_operator *self, weft_array in, weft_array out)
{
    const factors *f = (const factors *)self;
    if (wf_present(&f->dense))
        return weft_lu_solve(ctx, f->dense, f->pivots, in, out, NULL);
    void *vector = NULL;
    TRY(wf_fetch(ctx, &in, self->dtype, (void *)&vector));
    wf_superlu_solve(&f->sparse, vector);
    return weft_copy(ctx, weft_host(vector, self->dtype, weft_shape_of(out)), out);
}

static void release(weft_context *ctx, wf_operator *self)
{
    factors *f = (factors *)self;
    wf_superlu_free(&f->sparse);
    wf_release(ctx, &f->dense);
    wf_release(ctx, &f->pivots);
}

static weft_status factor_densely(weft_context *ctx, const wf_csr *a, factors *f)
{
    int64_t n = a->rows;
    if (n > MOST_DENSE_ROWS || n * n * weft_dtype_size(f->base.dtype) >
                                   wf_min(wf_scratch_room(ctx) / 2, ctx->device.max_buffer_bytes))
        return wf_fail(WEFT_ERROR_UNSUPPORTED,
                       "a direct solve of %" PRId64 " unknowns needs SuperLU, which was not found: "
                       "install libsuperlu-dev (Debian, Ubuntu) or SuperLU-devel (Fedora)",
                       n);
    int32_t pivot = 0;
    weft_array info = weft_host(&pivot, WEFT_I32, WEFT_SCALAR);
    TRY(wf_allocate(ctx, f->base.dtype, WEFT_SHAPE(n, n), &f->dense));
    TRY(wf_allocate(ctx, WEFT_I32, WEFT_SHAPE(n), &f->pivots));
    TRY(wf_csr_blocks(ctx, a, n, n, f->dense));
    weft_solve_options options = {.info = &info,
                                  .precision = wf_without_tf32(ctx->settings.precision)};
    TRY(weft_lu(ctx, f->dense, f->dense, f->pivots, &options));
    if (pivot == 0)
        return WEFT_OK;
    return wf_fail(WEFT_ERROR_SINGULAR, "the matrix is singular: pivot %d of %" PRId64 " is zero",
                   pivot, n);
}

static weft_status factor_on_host(weft_context *ctx, const wf_csr *a, factors *f)
{
    if (a->entries > INT32_MAX)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "SuperLU takes fewer than 2^31 entries");
    int *starts = NULL, *indices = NULL;
    void *values = NULL;
    TRY(wf_fetch(ctx, &a->starts, WEFT_I32, (void *)&starts));
    TRY(wf_fetch(ctx, &a->indices, WEFT_I32, (void *)&indices));
    TRY(wf_fetch(ctx, &a->values, f->base.dtype, (void *)&values));
    int64_t parts = a->entries * (wf_is_complex(f->base.dtype) ? 2 : 1);
    for (int64_t i = 0; i < parts; i++)
        if (!isfinite(wf_needs_fp64(f->base.dtype) ? ((double *)values)[i] : ((float *)values)[i]))
            return wf_refuse("the matrix holds a NaN or an infinity");
    return wf_superlu_factor(f->base.dtype, (int)a->rows, starts, indices, values, &f->sparse);
}

weft_status wf_make_direct(weft_context *ctx, const wf_csr *a, wf_operator **out)
{
    factors model = {.base = {apply, release, a->values.dtype, .is_costly = true}};
    TRY(wf_new_operator(&model, sizeof model, out));
    if (!wf_has_superlu())
        return factor_densely(ctx, a, (factors *)*out);
    /* SuperLU reads out of bounds where the pattern alone is singular, as this one cannot be. */
    wf_csr whole = {0};
    weft_status status = wf_csr_store_diagonal(ctx, a, &whole);
    if (status == WEFT_OK)
        status = WF_CALL(ctx, factor_on_host(ctx, &whole, (factors *)*out));
    wf_csr_release(ctx, &whole);
    return status;
}

/* ---- weft_sparse_solve */

static weft_status length_of(weft_context *ctx, weft_array vector, double *length)
{
    weft_array stored;
    TRY(wf_scratch(ctx, wf_real_dtype(vector.dtype), WEFT_SCALAR, &stored));
    TRY(weft_nrm2(ctx, vector, stored, NULL));
    return wf_read_real(ctx, stored, length);
}

/* x += A^-1 (b - A x), while that halves the residual. A pivot that rounding kept from zero shows
 * in a residual that stays large. */
static weft_status refine(weft_context *ctx, const weft_sparse *a, const wf_operator *inverse,
                          weft_array b, weft_array x)
{
    weft_array residual, change;
    double b_length = 0, length = 0, before = INFINITY, epsilon = wf_epsilon_of(inverse->dtype);
    TRY(wf_scratch(ctx, x.dtype, weft_shape_of(x), &residual));
    TRY(wf_scratch(ctx, x.dtype, weft_shape_of(x), &change));
    TRY(length_of(ctx, b, &b_length));
    TRY(wf_operate(ctx, inverse, b, x));
    for (int step = 0;; step++, before = length) {
        TRY(weft_copy(ctx, b, residual));
        TRY(weft_sparse_multiply(ctx, weft_int(-1), *a, x, weft_int(1), residual, NULL));
        TRY(length_of(ctx, residual, &length));
        if (step == MOST_REFINEMENTS || !(length < before / 2) ||
            length <= wf_epsilon_of(x.dtype) * b_length)
            break;
        TRY(wf_operate(ctx, inverse, residual, change));
        TRY(weft_axpy(ctx, weft_int(1), change, x, NULL));
    }
    if (length <= pow(epsilon, 0.25) * b_length || !isfinite(b_length))
        return WEFT_OK;
    return wf_fail(WEFT_ERROR_SINGULAR,
                   "the matrix is singular to working precision: the relative residual is %.2g",
                   length / b_length);
}

static weft_status solve(weft_context *ctx, const weft_sparse *a, weft_array b, weft_array x,
                         const weft_sparse_options *given, wf_operator **inverse)
{
    weft_sparse_options options;
    wf_matrix *matrix = NULL;
    TRY(wf_read_sparse_options(given, 0, &options));
    TRY(wf_matrix_find(ctx, "a", a, &matrix));
    if (a->rows != a->columns)
        return wf_refuse("a is %" PRId64 "x%" PRId64 ": it must be square", a->rows, a->columns);
    TRY(wf_read_columns(ctx, a->dtype, a->rows, &b, &x));
    if (wf_size(&x) == 0)
        return WEFT_OK;
    /* In the precision of the result, but real where the matrix is. */
    weft_dtype dtype = WF_PROMOTE(&matrix->csr.values, &b, &x);
    wf_csr staged = matrix->csr;
    TRY(wf_csr_stage(ctx, &staged, wf_is_complex(a->dtype) ? dtype : wf_real_dtype(dtype)));
    TRY(wf_make_direct(ctx, &staged, inverse));
    weft_array found;
    TRY(wf_scratch(ctx, dtype, weft_shape_of(x), &found));
    TRY(wf_stage_input(ctx, &b, dtype, NULL, WF_NEEDS_PACKED));
    for (int64_t i = 0; i < x.shape[0]; i++)
        TRY(WF_CALL(ctx, refine(ctx, a, *inverse, weft_index(b, 0, i), weft_index(found, 0, i))));
    return weft_copy(ctx, found, x);
}

weft_status weft_sparse_solve(weft_context *ctx, weft_sparse a, weft_array b, weft_array x,
                              const weft_sparse_options *options)
{
    wf_operator *inverse = NULL;
    weft_status status = WF_CALL(ctx, solve(ctx, &a, b, x, options, &inverse));
    wf_drop_operator(ctx, inverse);
    return status;
}
