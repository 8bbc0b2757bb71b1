/* LU, Cholesky and triangles. A routine that has a B as well as the factors is their driver. */
#include "bindings/lapack/work.h"

/* ---- getrf, gesv, getrs, getri */

static void describe_getrf(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    int64_t k = lapack_min(n[M], n[N]);
    plan->multiplications = lapack_product(k, k, 3 * lapack_max(n[M], n[N]) - k + 6 * n[NRHS]) / 6;
}

static void getrf(lapack_work *w, const lapack_call *c)
{
    const int64_t *n = c->numbers;
    weft_array a = lapack_matrix(c, A, n[M], n[N]), lu = lapack_fetch(w, a);
    weft_array pivots = lapack_new(w, WEFT_I32, WEFT_SHAPE(lapack_min(n[M], n[N])));
    DO(lu, lu, lu, pivots, &w->reports);
    w->info = w->found;
    if (n[NRHS] > 0 && w->info == 0) {
        weft_array b = lapack_matrix(c, B, n[N], n[NRHS]), x = lapack_fetch(w, b);
        DO(lu_solve, lu, pivots, x, x, &w->reports);
        lapack_store(w, x, b);
    }
    lapack_store(w, lu, a);
    lapack_store_pivots(w, pivots);
}

static void describe_solve(const lapack_call *c, lapack_plan *plan)
{
    plan->multiplications = lapack_product(c->numbers[N], c->numbers[N], c->numbers[NRHS]);
}

/* x = inverse(a) x, or the same for the adjoint. */
static void solve_with_lu(lapack_work *w, const lapack_call *c, bool adjoint, weft_array x)
{
    int64_t n = c->numbers[N], *pivots = lapack_block(w, n * (int64_t)sizeof *pivots);
    for (int64_t i = 0; pivots && i < n; i++)
        pivots[i] = lapack_min(lapack_max(lapack_integer(c, IPIV, i), 1), n) - 1;
    weft_solve_options options = {.adjoint = adjoint, .info = w->reports.info};
    weft_array lu = lapack_fetch(w, lapack_matrix(c, A, n, n));
    DO(lu_solve, lu, weft_host(pivots, WEFT_I64, WEFT_SHAPE(n)), x, x, &options);
}

/* The transposed system is the adjoint one, conjugated. */
static void getrs(lapack_work *w, const lapack_call *c)
{
    const int64_t *n = c->numbers;
    weft_array b = lapack_matrix(c, B, n[N], n[NRHS]);
    b = n[TRANS] == 'T' ? weft_conj(b) : b;
    weft_array x = lapack_fetch(w, b);
    solve_with_lu(w, c, n[TRANS] != 'N', x);
    lapack_store(w, x, b);
}

static void describe_inverse(const lapack_call *c, lapack_plan *plan)
{
    int64_t n = c->numbers[N];
    plan->least[LWORK] = n;
    plan->multiplications = lapack_product(n, n, c->at[IPIV] ? 2 * n : n) / 3;
}

/* By rows, since LAPACK's inverse is one that leaves a small residual on the left. */
static void getri(lapack_work *w, const lapack_call *c)
{
    weft_array x = lapack_identity(w, c->numbers[N]);
    solve_with_lu(w, c, true, x);
    w->info = w->found;
    if (w->info == 0)
        lapack_store(w, adjoint_of(x), lapack_matrix(c, A, c->numbers[N], c->numbers[N]));
}

/* ---- potrf, posv, potrs, potri */

static void describe_potrf(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    plan->multiplications = lapack_product(n[N], n[N], n[N] + 6 * n[NRHS]) / 6;
}

static void solve_with_cholesky(lapack_work *w, const lapack_call *c, weft_array l)
{
    weft_array b = lapack_matrix(c, B, c->numbers[N], c->numbers[NRHS]), x = lapack_fetch(w, b);
    DO(cholesky_solve, l, x, x, &w->reports);
    lapack_store(w, x, b);
}

static void potrf(lapack_work *w, const lapack_call *c)
{
    weft_array a = lapack_lower(c, A), l = lapack_fetch(w, a);
    DO(cholesky, l, l, &w->reports);
    if (lapack_gives_up(w, w->found)) { /* the rows before the bad pivot are sound */
        l = columns_of(rows_of(l, 0, w->info - 1), 0, w->info - 1);
        a = columns_of(rows_of(a, 0, w->info - 1), 0, w->info - 1);
    } else if (c->numbers[NRHS] > 0) {
        solve_with_cholesky(w, c, l);
    }
    lapack_store_lower(w, l, a);
}

static void potrs(lapack_work *w, const lapack_call *c)
{
    solve_with_cholesky(w, c, lapack_fetch(w, lapack_lower(c, A)));
}

static void potri(lapack_work *w, const lapack_call *c)
{
    weft_array a = lapack_lower(c, A), l = lapack_fetch(w, a);
    w->info = lapack_first_zero(w, l);
    if (w->info != 0)
        return;
    weft_array inverse = lapack_identity(w, c->numbers[N]);
    DO(trsm, weft_int(1), l, inverse, inverse, NULL);
    DO(syrk, weft_int(1), adjoint_of(inverse), weft_int(0), l,
       &(weft_blas_options){.structure = WEFT_STRUCTURE_HERMITIAN});
    lapack_store_lower(w, l, a);
}

/* ---- trtrs */

static void trtrs(lapack_work *w, const lapack_call *c)
{
    const int64_t *n = c->numbers;
    weft_array a = lapack_fetch(w, lapack_matrix(c, A, n[N], n[N]));
    w->info = n[DIAG] == 'U' ? 0 : lapack_first_zero(w, a);
    if (w->info != 0)
        return;
    weft_array b = lapack_matrix(c, B, n[N], n[NRHS]), x = lapack_fetch(w, b);
    a = n[TRANS] == 'N' ? a : n[TRANS] == 'T' ? weft_transpose(a) : adjoint_of(a);
    weft_blas_options options = {.upper = (n[UPLO] == 'U') == (n[TRANS] == 'N'),
                                 .unit_diagonal = n[DIAG] == 'U'};
    DO(trsm, weft_int(1), a, x, x, &options);
    lapack_store(w, x, b);
}

const lapack_routine lapack_getrf = {describe_getrf, getrf}, lapack_getrs = {describe_solve, getrs};
const lapack_routine lapack_getri = {describe_inverse, getri},
                     lapack_potrf = {describe_potrf, potrf};
const lapack_routine lapack_potrs = {describe_solve, potrs},
                     lapack_potri = {describe_inverse, potri};
const lapack_routine lapack_trtrs = {describe_solve, trtrs};
