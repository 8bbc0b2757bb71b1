/* Eigenvalues and singular values by the host's LAPACK. It reads a matrix by rows as its transpose,
 * and so gives the transposes of the factors, by columns: those are the factors by rows. A task is
 * a share of the batch, with a workspace of its own. */
#include "cpu/linalg/lapack.h"

enum { LEAST_ORDER = 12, LARGEST_EIGH = 320, LARGEST_SVD = 640 };

/* Numbers of the dtype, reals and integers. Lengths of -1 ask for them, and they come back in the
 * first elements. */
typedef struct {
    void *numbers, *reals;
    int *integers;
    int lengths[3], info;
} workspace;

typedef void routine(const void *problem, int64_t number, workspace *w);

typedef struct {
    routine *call;
    const void *problem;
    const weft_array *a, *results[3];
    int64_t reals, integers; /* that the routine needs but does not ask for */
    workspace *workspaces;
    int64_t shares;
} calls;

static int64_t length_in(const void *answer, weft_dtype dtype)
{
    double length = 0;
    wf_convert(answer, wf_real_dtype(dtype), 1, false, &length, WEFT_F64, 1, 1);
    return (int64_t)(length * (1 + 0x1p-22)) + 1; /* a float may have been rounded down */
}

static weft_status make_workspace(weft_context *ctx, const calls *c, workspace *w)
{
    weft_dtype dtype = c->a->dtype;
    wf_value answers[2] = {0};
    int answer = 0;
    c->call(c->problem, 0, &(workspace){&answers[0], &answers[1], &answer, {-1, -1, -1}, 0});
    int64_t numbers = length_in(&answers[0], dtype), integers = wf_max(c->integers, answer);
    int64_t reals = wf_max(c->reals, length_in(&answers[1], dtype));
    *w = (workspace){.lengths = {(int)numbers, (int)reals, (int)integers}};
    TRY(wf_host_scratch(ctx, numbers * weft_dtype_size(dtype), &w->numbers));
    TRY(wf_host_scratch(ctx, reals * weft_dtype_size(wf_real_dtype(dtype)), &w->reals));
    return wf_host_scratch(ctx, integers * (int64_t)sizeof(int), (void **)&w->integers);
}

static void fill_with_nan(const weft_array *stack, int64_t number)
{
    const double nan = NAN;
    matrix a = matrix_of(stack, number);
    for (int64_t i = 0; i < a.rows; i++)
        wf_convert(&nan, WEFT_F64, 0, false,
                   (char *)a.data + i * a.row_stride * weft_dtype_size(stack->dtype), stack->dtype,
                   a.column_stride, a.columns);
}

/* A matrix that is not finite has been made all NaN, and so are its results. LAPACK would print. */
static void run_share(const void *problem, int64_t share)
{
    const calls *c = problem;
    workspace *w = &c->workspaces[share];
    for (int64_t number = share; number < c->a->shape[0] && w->info == 0; number += c->shares) {
        bool is_finite = !isnan(creal(element_at(c->a, number, 0, 0)));
        if (is_finite)
            c->call(c->problem, number, w);
        for (int i = 0; i < WF_COUNT(c->results) && !is_finite; i++)
            if (c->results[i] && wf_present(c->results[i]))
                fill_with_nan(c->results[i], number);
    }
}

static weft_status run(weft_context *ctx, calls *c, bool in_its_pool)
{
    enum { STEPS = 16 }; /* for each multiplication of an LU */
    double multiplications = STEPS * multiplications_of(c->a);
    int threads = in_its_pool ? 1 : wf_host_threads(ctx, multiplications);
    c->shares = wf_min(threads, c->a->shape[0]);
    TRY(wf_host_scratch(ctx, c->shares * (int64_t)sizeof(workspace), (void **)&c->workspaces));
    for (int64_t i = 0; i < c->shares; i++)
        TRY(make_workspace(ctx, c, &c->workspaces[i]));
    if (in_its_pool)
        wf_run_in_host_pool(run_share, c);
    else
        wf_run_host_tasks(ctx, run_share, c, c->shares, multiplications);
    for (int64_t i = 0; i < c->shares; i++)
        if (c->workspaces[i].info != 0)
            return wf_fail(WEFT_ERROR_NO_CONVERGENCE, "the host's LAPACK gave the info %d",
                           c->workspaces[i].info);
    return WEFT_OK;
}

/* Threads that call the library for tiny matrices would queue for its memory. */
static bool is_worth_calls(weft_context *ctx, const weft_array *a)
{
    return side_of(a) >= LEAST_ORDER && fits_lapack(ctx, a, 0);
}

/* ---- Eigenvalues */

static void call_syevd(const void *problem, int64_t number, workspace *w)
{
    typedef void syevd(const char *job, const char *triangle, const int *n, void *a, const int *lda,
                       void *values, void *work, const int *length, int *integers,
                       const int *integers_length, int *info, size_t, size_t);
    typedef void heevd(const char *job, const char *triangle, const int *n, void *a, const int *lda,
                       void *values, void *work, const int *length, void *reals,
                       const int *reals_length, int *integers, const int *integers_length,
                       int *info, size_t, size_t);
    const eigh_problem *p = problem;
    const char *job = p->with_vectors ? "V" : "N";
    int n = (int)p->a.shape[1], lda = (int)p->a.strides[1];
    void *a = data_of(&p->a, number), *values = data_of(&p->values, number);
    syevd *for_reals = WF_HOST(syevd, syevd, p->a.dtype);
    heevd *for_complex = WF_HOST(heevd, syevd, p->a.dtype);
    if (wf_is_complex(p->a.dtype))
        for_complex(job, "L", &n, a, &lda, values, w->numbers, &w->lengths[0], w->reals,
                    &w->lengths[1], w->integers, &w->lengths[2], &w->info, LETTER, LETTER);
    else
        for_reals(job, "L", &n, a, &lda, values, w->numbers, &w->lengths[0], w->integers,
                  &w->lengths[2], &w->info, LETTER, LETTER);
}

bool wf_cpu_eigh_lapack_accepts(weft_context *ctx, const eigh_problem *problem)
{
    return is_worth_calls(ctx, &problem->a) && is_one_threads_work(ctx, &problem->a, LARGEST_EIGH);
}

weft_status wf_cpu_eigh_lapack_run(weft_context *ctx, const eigh_problem *problem)
{
    return run(ctx, &(calls){call_syevd, problem, &problem->a, {&problem->values}, .integers = 1},
               false);
}

/* ---- Singular values */

static void call_gesdd(const void *problem, int64_t number, workspace *w)
{
#define GESDD(...)                                                                                 \
    void(const char *job, const int *m, const int *n, void *a, const int *lda, void *s, void *u,   \
         const int *ldu, void *vt, const int *ldvt, void *work, const int *length, __VA_ARGS__,    \
         int *info, size_t)
    typedef __typeof__(GESDD(int *integers)) real_gesdd;
    typedef __typeof__(GESDD(void *reals, int *integers)) complex_gesdd;
    const svd_problem *p = problem;
    const char *job = !wf_present(&p->u) ? "N" : p->u.shape[2] > p->vh.shape[1] ? "A" : "S";
    int m = (int)p->a.shape[2], n = (int)p->a.shape[1], lda = (int)p->a.strides[1];
    int ldu = (int)wf_max(p->vh.strides[1], 1), ldvt = (int)wf_max(p->u.strides[1], 1);
    void *a = data_of(&p->a, number), *s = data_of(&p->s, number);
    void *u = data_of(&p->vh, number), *vt = data_of(&p->u, number);
    real_gesdd *for_reals = WF_HOST(real_gesdd, gesdd, p->a.dtype);
    complex_gesdd *for_complex = WF_HOST(complex_gesdd, gesdd, p->a.dtype);
    if (wf_is_complex(p->a.dtype))
        for_complex(job, &m, &n, a, &lda, s, u, &ldu, vt, &ldvt, w->numbers, &w->lengths[0],
                    w->reals, w->integers, &w->info, LETTER);
    else
        for_reals(job, &m, &n, a, &lda, s, u, &ldu, vt, &ldvt, w->numbers, &w->lengths[0],
                  w->integers, &w->info, LETTER);
}

bool wf_cpu_svd_lapack_accepts(weft_context *ctx, const svd_problem *problem)
{
    return is_worth_calls(ctx, &problem->a);
}

/* Weft's own method needs many sweeps for an ill-conditioned matrix, so this takes large ones too.
 */
weft_status wf_cpu_svd_lapack_run(weft_context *ctx, const svd_problem *problem)
{
    const svd_problem *p = problem;
    int64_t m = p->a.shape[1], n = p->a.shape[2];
    int64_t reals = wf_present(&p->u) ? n * wf_max(5 * n + 7, 2 * (m + n) + 1) : 7 * n;
    calls c = {call_gesdd,
               p,
               &p->a,
               {&p->u, &p->s, &p->vh},
               .reals = wf_is_complex(p->a.dtype) ? reals : 0,
               .integers = 8 * n};
    return run(ctx, &c, !is_one_threads_work(ctx, &p->a, LARGEST_SVD));
}
