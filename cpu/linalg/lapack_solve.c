/* LU, Cholesky and triangular solves by the host's LAPACK and BLAS. */
#include "cpu/linalg/lapack.h"

enum { LEAST_ORDER = 33 };

/* ---- LU */

typedef struct {
    weft_array a;
    int *pivots, info;
} lu_call;

static void call_getrf(void *argument)
{
    typedef void getrf(const int *m, const int *n, void *a, const int *lda, int *pivots, int *info);
    lu_call *c = argument;
    int m = (int)c->a.shape[1], n = (int)c->a.shape[2], lda = (int)c->a.strides[2];
    WF_HOST(getrf, getrf, c->a.dtype)(&m, &n, wf_data(&c->a), &lda, c->pivots, &c->info);
}

/* Some versions take a subnormal pivot for a zero, and leave what is under it. */
static bool is_sound(const weft_array *lu)
{
    for (int64_t j = 0; j < lu->shape[2]; j++)
        for (int64_t i = element_at(lu, 0, j, j) == 0 ? j + 1 : lu->shape[1]; i < lu->shape[1]; i++)
            if (element_at(lu, 0, i, j) != 0)
                return false;
    return has_mild_diagonal(lu);
}

bool wf_cpu_lu_lapack_accepts(weft_context *ctx, const lu_panel_problem *problem)
{
    return suits_lapack(ctx, &problem->a, LEAST_ORDER, 1);
}

weft_status wf_cpu_lu_lapack_run(weft_context *ctx, const lu_panel_problem *problem)
{
    int64_t columns = problem->a.shape[2];
    lu_call call;
    TRY(columns_like(ctx, &problem->a, &call.a));
    TRY(wf_host_scratch(ctx, columns * (int64_t)sizeof(int), (void **)&call.pivots));
    for (int64_t number = 0; number < problem->a.shape[0]; number++) {
        lu_panel_problem p = {one_of(&problem->a, number), one_of(&problem->pivots, number),
                              problem->first};
        TRY(wf_move(ctx, p.a, call.a));
        wf_call_host(ctx, (double)wf_size(&p.a) * (double)columns / 3, call_getrf, &call);
        if (!is_sound(&call.a)) {
            TRY(WF_CALL(ctx, wf_cpu_lu_panel_run(ctx, &p)));
            continue;
        }
        TRY(wf_move(ctx, call.a, p.a));
        matrix pivots = matrix_of(&p.pivots, 0);
        for (int64_t k = 0; k < columns; k++)
            ELEMENT(int32_t, pivots, k, 0) = (int32_t)(p.first + call.pivots[k] - 1);
    }
    return WEFT_OK;
}

/* ---- Cholesky */

/* Whether LAPACK can take a matrix where it lies, as it is or as its transpose. */
static bool lies_by_columns(const weft_array *a)
{
    return a->strides[1] == 1 && a->strides[2] >= a->shape[1] && a->strides[2] <= INT32_MAX;
}

static bool lies_by_rows(const weft_array *a)
{
    weft_array transpose = weft_transpose(*a);
    return lies_by_columns(&transpose);
}

/* A lower triangle by rows is the upper one of the conjugate, whose factor is L's transpose. */
static void call_potrf(void *argument)
{
    typedef void potrf(const char *triangle, const int *n, void *a, const int *lda, int *info,
                       size_t);
    const weft_array *a = argument;
    bool upper = lies_by_rows(a);
    int n = (int)a->shape[1], lda = (int)a->strides[upper ? 1 : 2], info = 0;
    WF_HOST(potrf, potrf, a->dtype)(upper ? "U" : "L", &n, wf_data(a), &lda, &info, LETTER);
    const double bad = NAN;
    int64_t step = a->strides[1] + a->strides[2];
    if (info > 0)
        wf_convert(&bad, WEFT_F64, 0, false,
                   (char *)wf_data(a) + (info - 1) * step * weft_dtype_size(a->dtype), a->dtype,
                   step, n - info + 1);
}

bool wf_cpu_cholesky_lapack_accepts(weft_context *ctx, const cholesky_panel_problem *problem)
{
    const weft_array *a = &problem->a;
    return a->shape[1] == a->shape[2] && (lies_by_rows(a) || lies_by_columns(a)) &&
           suits_lapack(ctx, a, LEAST_ORDER, 0);
}

weft_status wf_cpu_cholesky_lapack_run(weft_context *ctx, const cholesky_panel_problem *problem)
{
    for (int64_t number = 0; number < problem->a.shape[0]; number++) {
        weft_array a = one_of(&problem->a, number);
        wf_call_host(ctx, (double)wf_size(&a) * (double)a.shape[1] / 3, call_potrf, &a);
    }
    return WEFT_OK;
}

/* ---- Triangular solves */

static weft_array reversed(weft_array a, int axis)
{
    return weft_slice(a, axis, -1, WEFT_END, -1);
}

/* An upper triangle comes read backwards. */
static bool turn_forwards(trsm_problem *p)
{
    bool upper = p->a.strides[1] < 0;
    if (upper)
        *p = (trsm_problem){reversed(reversed(p->a, 1), 2), reversed(p->b, 1), p->band};
    return upper;
}

/* CBLAS conjugates a matrix only as it transposes it. */
static bool is_turned(const trsm_problem *p)
{
    return lies_by_rows(&p->a) != lies_by_rows(&p->b);
}

static void call_trsm(void *argument)
{
    enum { COLUMN_MAJOR = 102, PLAIN = 111, TURNED, ADJOINT };
    enum { UPPER = 121, LOWER, GIVEN_DIAGONAL = 131, UNIT_DIAGONAL, LEFT = 141 };
#define TRSM(scalar)                                                                               \
    void(int layout, int side, int triangle, int form, int diagonal, int m, int n, scalar alpha,   \
         const void *a, int lda, void *b, int ldb)
    trsm_problem p = *(const trsm_problem *)argument;
    bool upper = turn_forwards(&p), by_rows = lies_by_rows(&p.b), turned = is_turned(&p);
#define CALL(scalar, one)                                                                          \
    WF_HOST(__typeof__(TRSM(scalar)), trsm, p.b.dtype)                                             \
    (by_rows ? BLAS_ROW_MAJOR : COLUMN_MAJOR, LEFT, upper != turned ? UPPER : LOWER,               \
     !turned                  ? PLAIN                                                              \
     : wf_is_conjugated(&p.a) ? ADJOINT                                                            \
                              : TURNED,                                                            \
     p.band.unit ? UNIT_DIAGONAL : GIVEN_DIAGONAL, (int)p.b.shape[1], (int)p.b.shape[2], one,      \
     wf_data(&p.a), (int)p.a.strides[lies_by_rows(&p.a) ? 1 : 2], wf_data(&p.b),                   \
     (int)p.b.strides[by_rows ? 1 : 2])
    if (p.b.dtype == WEFT_F32)
        CALL(float, 1);
    else if (p.b.dtype == WEFT_F64)
        CALL(double, 1);
    else
        CALL(const void *,
             p.b.dtype == WEFT_C64 ? (void *)&(float complex){1} : &(double complex){1});
}

bool wf_cpu_trsm_cblas_accepts(weft_context *ctx, const trsm_problem *problem)
{
    enum { LEAST_SIDES = 4 };
    trsm_problem p = *problem;
    if (p.a.shape[1] < LEAST_ORDER || p.b.shape[2] < LEAST_SIDES || p.band.below < p.a.shape[1] - 1)
        return false;
    turn_forwards(&p);
    return (lies_by_rows(&p.a) || lies_by_columns(&p.a)) &&
           (lies_by_rows(&p.b) || lies_by_columns(&p.b)) && p.b.shape[2] <= INT32_MAX &&
           (is_turned(&p) || !wf_is_conjugated(&p.a)) && suits_lapack(ctx, &p.a, LEAST_ORDER, 0);
}

weft_status wf_cpu_trsm_cblas_run(weft_context *ctx, const trsm_problem *problem)
{
    for (int64_t number = 0; number < problem->b.shape[0]; number++) {
        trsm_problem p = {one_of(&problem->a, number), one_of(&problem->b, number), problem->band};
        weft_array stored = wf_is_conjugated(&p.a) ? weft_conj(p.a) : p.a;
        if (p.band.unit || has_mild_diagonal(&stored))
            wf_call_host(ctx, (double)wf_size(&p.a) * (double)p.b.shape[2], call_trsm, &p);
        else
            TRY(wf_cpu_trsm_run(ctx, &p));
    }
    return WEFT_OK;
}
