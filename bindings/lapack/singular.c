/* The SVD, and least squares by it. */
#include <float.h>

#include "bindings/lapack/work.h"

static double multiplications_of_svd(const int64_t *n, bool vectors)
{
    int64_t k = lapack_min(n[M], n[N]);
    return lapack_product(k, k, lapack_max(n[M], n[N]) + k) * (vectors ? 4 : 1);
}

/* ---- gesvd, and with one letter for both sides gesdd */

/* For gesdd's 'O', the factor that has a's shape takes its place. */
static int64_t job_of(const lapack_call *c, field side)
{
    const int64_t *n = c->numbers;
    if (c->at[JOBV])
        return n[side];
    return n[JOBU] == 'O' && (side == JOBU) != (n[M] >= n[N]) ? 'S' : n[JOBU];
}

static void describe_gesvd(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    int64_t left = job_of(c, JOBU), right = job_of(c, JOBV);
    plan->letters[JOBU] = plan->letters[JOBV] = "ASON";
    plan->refused = left == 'O' && right == 'O' ? JOBV : FIELDS;
    plan->least[LDU] = left == 'A' || left == 'S' ? n[M] : 1;
    plan->least[LDV] = right == 'A' ? n[N] : right == 'S' ? lapack_min(n[M], n[N]) : 1;
    plan->multiplications = multiplications_of_svd(n, left != 'N' || right != 'N');
}

static void gesvd(lapack_work *w, const lapack_call *c)
{
    const int64_t *n = c->numbers;
    int64_t k = lapack_min(n[M], n[N]), left = job_of(c, JOBU), right = job_of(c, JOBV);
    if (k == 0)
        return;
    int64_t columns = left == 'A' ? n[M] : left == 'N' ? 0 : k;
    int64_t rows = right == 'A' ? n[N] : right == 'N' ? 0 : k;
    weft_array a = lapack_fetch(w, lapack_matrix(c, A, n[M], n[N])),
               s = lapack_new(w, c->real, WEFT_SHAPE(k));
    weft_array u = lapack_new(w, c->dtype, WEFT_SHAPE(n[M], columns));
    weft_array vh = lapack_new(w, c->dtype, WEFT_SHAPE(rows, n[N]));
    DO(svd, a, columns ? &u : NULL, s, rows ? &vh : NULL, &w->reports);
    lapack_gives_up(w, c->at[JOBV] ? 1 : -4); /* gesdd blames its matrix for a NaN */
    lapack_store(w, s, lapack_vector(c, W, c->real, k));
    if (columns)
        lapack_store(w, u, lapack_matrix(c, left == 'O' ? A : U, n[M], columns));
    if (rows)
        lapack_store(w, vh, lapack_matrix(c, right == 'O' ? A : V, rows, n[N]));
}

/* ---- gelsd */

static void describe_gelsd(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    plan->least[LDB] = lapack_max(n[M], n[N]);
    plan->least[LWORK] = 2 * lapack_min(n[M], n[N]) + (n[M] > 0 && n[N] > 0 ? n[NRHS] : 0);
    plan->multiplications =
        multiplications_of_svd(n, true) / 2 + 2 * lapack_product(n[M], n[N], n[NRHS]);
}

/* As in LAPACK, an rcond that is not between 0 and 1 stands for the unit roundoff. */
static int64_t rank_of(lapack_work *w, const lapack_call *c, weft_array s)
{
    double rcond = lapack_real(c, RCOND, 0),
           *values = lapack_block(w, s.shape[0] * (int64_t)sizeof *values);
    rcond = rcond > 0 && rcond < 1 ? rcond : (c->real == WEFT_F64 ? DBL_EPSILON : FLT_EPSILON) / 2;
    DO(copy, s, weft_host(values, WEFT_F64, weft_shape_of(s)));
    int64_t rank = 0;
    while (values && rank < s.shape[0] && values[rank] > rcond * values[0])
        rank++;
    return rank;
}

/* Replaces a tall matrix by its R. The rows of x under that then have the norm of the residual. */
static weft_array make_square(lapack_work *w, weft_array a, weft_array x)
{
    weft_array tau = lapack_new(w, w->call->dtype, WEFT_SHAPE(a.shape[1]));
    weft_array r = lapack_new(w, w->call->dtype, WEFT_SHAPE(a.shape[1], a.shape[1]));
    DO(qr, a, a, tau, NULL);
    DO(qr_multiply, a, tau, x, x, &(weft_solve_options){.adjoint = true});
    DO(qr_unpack, a, tau, NULL, &r, NULL);
    return r;
}

static void gelsd(lapack_work *w, const lapack_call *c)
{
    const int64_t *n = c->numbers;
    int64_t k = lapack_min(n[M], n[N]), rank = 0;
    if (k > 0) {
        weft_array b = lapack_matrix(c, B, lapack_max(n[M], n[N]), n[NRHS]), x = lapack_fetch(w, b);
        weft_array a = lapack_fetch(w, lapack_matrix(c, A, n[M], n[N]));
        a = n[M] > n[N] ? make_square(w, a, x) : a;
        weft_array u = lapack_new(w, c->dtype, WEFT_SHAPE(k, k)),
                   s = lapack_new(w, c->real, WEFT_SHAPE(k));
        DO(svd, a, &u, s, &a, &w->reports);
        if (lapack_gives_up(w, 1))
            return;
        rank = rank_of(w, c, s);
        weft_array y = lapack_new(w, c->dtype, WEFT_SHAPE(rank, n[NRHS]));
        DO(gemm, weft_int(1), adjoint_of(columns_of(u, 0, rank)), rows_of(x, 0, k), weft_int(0), y,
           NULL);
        DO(trsm, weft_int(1), weft_reshape(rows_of(s, 0, rank), WEFT_SHAPE(1, rank)), y, y,
           &(weft_blas_options){.banded = true});
        DO(gemm, weft_int(1), adjoint_of(rows_of(a, 0, rank)), y, weft_int(0), rows_of(x, 0, n[N]),
           NULL);
        lapack_store(w, x, b);
        lapack_store(w, s, lapack_vector(c, W, c->real, k));
    }
    lapack_set_integer(c, COUNT, 0, rank);
}

const lapack_routine lapack_gesvd = {describe_gesvd, gesvd}, lapack_gelsd = {describe_gelsd, gelsd};
