/* QR, its Q, and least squares for full rank. */
#include "bindings/lapack/work.h"

static double multiplications_of_qr(int64_t m, int64_t n)
{
    int64_t k = lapack_min(m, n);
    return lapack_product(k, k, 3 * lapack_max(m, n) - k) / 3;
}

/* ---- geqrf, and with pivots geqp3 */

static void describe_geqrf(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    plan->least[LWORK] = n[M] > 0 ? n[N] : 0;
    plan->multiplications = multiplications_of_qr(n[M], n[N]);
}

static void describe_geqp3(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    plan->least[LWORK] = n[M] > 0 && n[N] > 0 ? (c->is_complex ? 1 : 3) * n[N] + 1 : 0;
    plan->multiplications = multiplications_of_qr(n[M], n[N]);
    bool is_sound = n[M] >= 0 && n[LDA] >= n[M] && n[LWORK] >= lapack_max(plan->least[LWORK], 1);
    for (int64_t j = 0; is_sound && j < n[N]; j++) /* columns that must come first */
        plan->is_lacking |= lapack_integer(c, IPIV, j) != 0;
}

static void geqrf(lapack_work *w, const lapack_call *c)
{
    const int64_t *n = c->numbers;
    int64_t k = lapack_min(n[M], n[N]);
    weft_array a = lapack_matrix(c, A, n[M], n[N]), qr = lapack_fetch(w, a);
    weft_array tau = lapack_new(w, c->dtype, WEFT_SHAPE(k)),
               order = lapack_new(w, WEFT_I32, WEFT_SHAPE(n[N]));
    if (c->at[IPIV])
        DO(pivoted_qr, qr, qr, tau, order, NULL);
    else
        DO(qr, qr, qr, tau, NULL);
    lapack_store(w, qr, a);
    lapack_store(w, tau, lapack_vector(c, TAU, c->dtype, k));
    if (c->at[IPIV])
        lapack_store_pivots(w, order);
}

/* ---- orgqr and ormqr */

static void describe_orgqr(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    plan->refused = n[N] > n[M] ? N : n[K] > n[N] ? K : FIELDS;
    plan->least[LWORK] = n[N];
    plan->multiplications = lapack_product(n[M], n[N], n[K]);
}

static void orgqr(lapack_work *w, const lapack_call *c)
{
    const int64_t *n = c->numbers;
    weft_array qr = lapack_fetch(w, lapack_matrix(c, A, n[M], n[K]));
    weft_array q = lapack_new(w, c->dtype, WEFT_SHAPE(n[M], n[N]));
    DO(qr_unpack, qr, lapack_vector(c, TAU, c->dtype, n[K]), &q, NULL, NULL);
    lapack_store(w, q, lapack_matrix(c, A, n[M], n[N]));
}

static void describe_ormqr(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    plan->letters[TRANS] = c->is_complex ? "NC" : "NT";
    plan->least[LDA] = n[n[SIDE] == 'L' ? M : N];
    plan->least[LWORK] = n[n[SIDE] == 'L' ? N : M];
    plan->refused = n[K] > plan->least[LDA] ? K : FIELDS;
    plan->multiplications = lapack_product(n[M], n[N], n[K]);
}

/* b Q is the adjoint of Q' b'. */
static void ormqr(lapack_work *w, const lapack_call *c)
{
    const int64_t *n = c->numbers;
    weft_array b = lapack_matrix(c, B, n[M], n[N]);
    b = n[SIDE] == 'L' ? b : adjoint_of(b);
    weft_array qr = lapack_fetch(w, lapack_matrix(c, A, b.shape[0], n[K])), x = lapack_fetch(w, b);
    DO(qr_multiply, qr, lapack_vector(c, TAU, c->dtype, n[K]), x, x,
       &(weft_solve_options){.adjoint = (n[TRANS] == 'N') != (n[SIDE] == 'L')});
    lapack_store(w, x, b);
}

/* ---- gels */

static void describe_gels(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    int64_t k = lapack_min(n[M], n[N]);
    plan->letters[TRANS] = c->is_complex ? "NC" : "NT";
    plan->least[LDB] = lapack_max(n[M], n[N]);
    plan->least[LWORK] = k + lapack_max(k, n[NRHS]);
    plan->multiplications =
        multiplications_of_qr(n[M], n[N]) + 2 * lapack_product(n[M], n[N], n[NRHS]);
}

/* The LQ factors of a wide matrix are stored as the adjoint of its adjoint's QR factors. */
static void gels(lapack_work *w, const lapack_call *c)
{
    const int64_t *n = c->numbers;
    int64_t k = lapack_min(n[M], n[N]), rows = lapack_max(n[M], n[N]);
    bool fits = (n[TRANS] == 'N') == (n[M] >= n[N]); /* and else has many solutions */
    if (n[NRHS] == 0)
        return;
    weft_array a = lapack_matrix(c, A, n[M], n[N]), b = lapack_matrix(c, B, rows, n[NRHS]);
    a = n[M] >= n[N] ? a : adjoint_of(a);
    weft_array qr = lapack_fetch(w, a), tau = lapack_new(w, c->dtype, WEFT_SHAPE(k));
    weft_array x = lapack_fetch(w, b), r = rows_of(qr, 0, k), top = rows_of(x, 0, k);
    int32_t any = 0;
    DO(reduce, qr, weft_host(&any, WEFT_I32, WEFT_SCALAR),
       &(weft_reduce_options){.op = WEFT_OP_ANY});
    DO(qr, qr, qr, tau, NULL);
    w->found = any ? (int32_t)lapack_first_zero(w, r) : 0;
    if (lapack_gives_up(w, w->found))
        return;
    if (!any) {
        DO(copy, weft_int(0), x);
    } else if (fits) {
        DO(qr_multiply, qr, tau, x, x, &(weft_solve_options){.adjoint = true});
        DO(trsm, weft_int(1), r, top, top, &(weft_blas_options){.upper = true});
    } else {
        DO(trsm, weft_int(1), adjoint_of(r), top, top, NULL);
        DO(copy, weft_int(0), rows_of(x, k, rows));
        DO(qr_multiply, qr, tau, x, x, NULL);
    }
    lapack_store(w, qr, a);
    lapack_store(w, x, b);
}

const lapack_routine lapack_geqrf = {describe_geqrf, geqrf}, lapack_geqp3 = {describe_geqp3, geqrf};
const lapack_routine lapack_orgqr = {describe_orgqr, orgqr}, lapack_ormqr = {describe_ormqr, ormqr};
const lapack_routine lapack_gels = {describe_gels, gels};
