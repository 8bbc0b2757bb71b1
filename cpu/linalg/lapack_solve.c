/* LU, Cholesky and triangular solves by the host's LAPACK and BLAS. */
#include "cpu/linalg/lapack.h"

enum { LEAST_ORDER = 33, LARGEST_LU = 320, LARGEST_CHOLESKY = 320, LARGEST_TRIANGLE = 256 };

/* ---- LU */

typedef struct {
    const lu_panel_problem *given;
    weft_array lu;
    int *pivots;
} lu_calls;

static void call_getrf(const void *problem, int64_t number)
{
    typedef void getrf(const int *m, const int *n, void *a, const int *lda, int *pivots, int *info);
    const lu_calls *c = problem;
    int m = (int)c->lu.shape[1], n = (int)c->lu.shape[2], lda = (int)c->lu.strides[2], info = 0;
    int *found = c->pivots + number * n;
    WF_HOST(getrf, getrf, c->lu.dtype)(&m, &n, data_of(&c->lu, number), &lda, found, &info);
    matrix pivots = matrix_of(&c->given->pivots, number);
    for (int k = 0; k < n; k++)
        ELEMENT(int32_t, pivots, k, 0) = (int32_t)(c->given->first + found[k] - 1);
}

/* Some versions take a subnormal pivot for a zero, and leave what is under it. */
static bool is_sound(const weft_array *lu, int64_t number)
{
    for (int64_t j = 0, m = lu->shape[1]; j < lu->shape[2]; j++)
        for (int64_t i = element_at(lu, number, j, j) == 0 ? j + 1 : m; i < m; i++)
            if (element_at(lu, number, i, j) != 0)
                return false;
    return has_mild_diagonal(lu, number);
}

bool wf_cpu_lu_lapack_accepts(weft_context *ctx, const lu_panel_problem *problem)
{
    const weft_array *a = &problem->a;
    return side_of(a) >= LEAST_ORDER && may_copy_panel(a, problem->may_copy) &&
           fits_lapack(ctx, a, 2) && is_one_threads_work(ctx, a, LARGEST_LU);
}

weft_status wf_cpu_lu_lapack_run(weft_context *ctx, const lu_panel_problem *problem)
{
    const weft_array *a = &problem->a;
    lu_calls calls = {.given = problem};
    TRY(copy_by_columns(ctx, a, &calls.lu));
    TRY(wf_host_scratch(ctx, wf_size(&problem->pivots) * (int64_t)sizeof(int),
                        (void **)&calls.pivots));
    wf_run_host_tasks(ctx, call_getrf, &calls, a->shape[0], multiplications_of(a));
    for (int64_t number = 0; number < a->shape[0]; number++) {
        if (is_sound(&calls.lu, number))
            continue;
        lu_panel_problem again = {one_of(&calls.lu, number), one_of(&problem->pivots, number),
                                  .first = problem->first};
        TRY(wf_move(ctx, one_of(a, number), again.a));
        TRY(wf_cpu_lu_panel_run(ctx, &again));
    }
    return wf_move(ctx, calls.lu, *a);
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
static void call_potrf(const void *problem, int64_t number)
{
    typedef void potrf(const char *triangle, const int *n, void *a, const int *lda, int *info,
                       size_t);
    const weft_array *a = problem;
    char *data = data_of(a, number);
    bool upper = lies_by_rows(a);
    int n = (int)a->shape[1], lda = (int)a->strides[upper ? 1 : 2], info = 0;
    WF_HOST(potrf, potrf, a->dtype)(upper ? "U" : "L", &n, data, &lda, &info, LETTER);
    const double bad = NAN;
    int64_t step = a->strides[1] + a->strides[2];
    if (info > 0)
        wf_convert(&bad, WEFT_F64, 0, false, data + (info - 1) * step * weft_dtype_size(a->dtype),
                   a->dtype, step, n - info + 1);
}

bool wf_cpu_cholesky_lapack_accepts(weft_context *ctx, const cholesky_panel_problem *problem)
{
    const weft_array *a = &problem->a;
    return a->shape[1] == a->shape[2] && (lies_by_rows(a) || lies_by_columns(a)) &&
           side_of(a) >= LEAST_ORDER && fits_lapack(ctx, a, 0) &&
           is_one_threads_work(ctx, a, LARGEST_CHOLESKY);
}

weft_status wf_cpu_cholesky_lapack_run(weft_context *ctx, const cholesky_panel_problem *problem)
{
    const weft_array *a = &problem->a;
    wf_run_host_tasks(ctx, call_potrf, a, a->shape[0], multiplications_of(a));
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

/* A task is `width` right-hand sides of one matrix. */
typedef struct {
    trsm_problem forwards;
    bool upper;
    int64_t width;
} trsm_calls;

static void call_trsm(const void *problem, int64_t task)
{
    enum { COLUMN_MAJOR = BLAS_ROW_MAJOR + 1 };
    enum { UPPER = 121, LOWER, GIVEN_DIAGONAL = 131, UNIT_DIAGONAL, LEFT = 141 };
#define TRSM(scalar)                                                                               \
    void(int layout, int side, int triangle, int form, int diagonal, int m, int n, scalar alpha,   \
         const void *a, int lda, void *b, int ldb)
    const trsm_calls *c = problem;
    const trsm_problem *p = &c->forwards;
    int64_t strips = wf_divide_up(p->b.shape[2], c->width), left = task % strips * c->width;
    bool by_rows = lies_by_rows(&p->b), turned = is_turned(p);
    int form = !turned ? BLAS_PLAIN : wf_is_conjugated(&p->a) ? BLAS_ADJOINT : BLAS_TRANSPOSED;
    int m = (int)p->b.shape[1], n = (int)wf_min(c->width, p->b.shape[2] - left);
    int lda = (int)p->a.strides[lies_by_rows(&p->a) ? 1 : 2],
        ldb = (int)p->b.strides[by_rows ? 1 : 2];
    char *b = data_of(&p->b, task / strips);
    b += left * p->b.strides[2] * weft_dtype_size(p->b.dtype);
#define CALL(scalar, one)                                                                          \
    WF_HOST(__typeof__(TRSM(scalar)), trsm, p->b.dtype)                                            \
    (by_rows ? BLAS_ROW_MAJOR : COLUMN_MAJOR, LEFT, c->upper != turned ? UPPER : LOWER, form,      \
     p->band.unit ? UNIT_DIAGONAL : GIVEN_DIAGONAL, m, n, one, data_of(&p->a, task / strips), lda, \
     b, ldb)
    if (p->b.dtype == WEFT_F32)
        CALL(float, 1);
    else if (p->b.dtype == WEFT_F64)
        CALL(double, 1);
    else if (p->b.dtype == WEFT_C64)
        CALL(const void *, &(float complex){1});
    else
        CALL(const void *, &(double complex){1});
}

bool wf_cpu_trsm_cblas_accepts(weft_context *ctx, const trsm_problem *problem)
{
    enum { LEAST_SIDES = 4 };
    trsm_problem p = *problem;
    int64_t n = p.a.shape[1];
    if (n < LEAST_ORDER || n > LARGEST_TRIANGLE || p.band.below < n - 1 ||
        p.b.shape[2] < LEAST_SIDES || p.b.shape[2] > INT32_MAX)
        return false;
    turn_forwards(&p);
    return (lies_by_rows(&p.a) || lies_by_columns(&p.a)) &&
           (lies_by_rows(&p.b) || lies_by_columns(&p.b)) &&
           (is_turned(&p) || !wf_is_conjugated(&p.a)) && wf_host_has_blas(ctx);
}

weft_status wf_cpu_trsm_cblas_run(weft_context *ctx, const trsm_problem *problem)
{
    enum { WIDTH_UNIT = 16 };
    const weft_array *b = &problem->b;
    for (int64_t number = 0; number < b->shape[0] && !problem->band.unit; number++)
        if (!has_mild_diagonal(&problem->a, number))
            return wf_cpu_trsm_run(ctx, problem);
    trsm_calls calls = {.forwards = *problem};
    calls.upper = turn_forwards(&calls.forwards);
    double multiplications = (double)wf_size(b) * (double)b->shape[1];
    int threads = wf_host_threads(ctx, multiplications);
    calls.width =
        wf_round_up(wf_divide_up(b->shape[2], wf_divide_up(threads, b->shape[0])), WIDTH_UNIT);
    wf_run_host_tasks(ctx, call_trsm, &calls, b->shape[0] * wf_divide_up(b->shape[2], calls.width),
                      multiplications);
    return WEFT_OK;
}
