/* Eigenvalues and singular values by the host's LAPACK. It reads a matrix by rows as its transpose,
 * and so gives the transposes of the factors, by columns: those are the factors by rows. */
#include "cpu/linalg/lapack.h"

enum { LEAST_ORDER = 3 };

/* Numbers of the dtype, reals and integers. A length of -1 asks for them, which come back in the
 * first elements. */
typedef struct {
    void *numbers, *reals;
    int *integers;
    int lengths[3], info;
    const void *problem; /* for one matrix */
} workspace;

static int64_t length_in(const void *answer, weft_dtype dtype)
{
    double length = 0;
    wf_convert(answer, wf_real_dtype(dtype), 1, false, &length, WEFT_F64, 1, 1);
    return (int64_t)(length * (1 + 0x1p-22)) + 1; /* a float may have been rounded down */
}

/* What the routine asks for, and at least `reals` and `integers`. */
static weft_status make_workspace(weft_context *ctx, weft_dtype dtype, void (*call)(void *),
                                  int64_t reals, int64_t integers, workspace *w)
{
    wf_value answers[2] = {0};
    int answer = 0;
    *w = (workspace){&answers[0], &answers[1], &answer, {-1, -1, -1}, 0, w->problem};
    call(w);
    int64_t numbers = length_in(&answers[0], dtype);
    reals = wf_max(reals, length_in(&answers[1], dtype));
    integers = wf_max(integers, answer);
    *w = (workspace){.lengths = {(int)numbers, (int)reals, (int)integers}, .problem = w->problem};
    TRY(wf_host_scratch(ctx, numbers * weft_dtype_size(dtype), &w->numbers));
    TRY(wf_host_scratch(ctx, reals * weft_dtype_size(wf_real_dtype(dtype)), &w->reals));
    return wf_host_scratch(ctx, integers * (int64_t)sizeof(int), (void **)&w->integers);
}

/* A matrix that is not finite has been made all NaN, and so are its results. LAPACK would print. */
static weft_status solve_one(weft_context *ctx, const weft_array *a, void (*call)(void *),
                             workspace *w, int count, const weft_array *results)
{
    if (isnan(creal(element_at(a, 0, 0, 0)))) {
        for (int i = 0; i < count; i++)
            if (wf_present(&results[i]))
                TRY(wf_move(ctx, weft_broadcast(weft_real(NAN), weft_shape_of(results[i])),
                            results[i]));
        return WEFT_OK;
    }
    wf_call_host(ctx, 4 * (double)wf_size(a) * (double)wf_min(a->shape[1], a->shape[2]), call, w);
    if (w->info != 0)
        return wf_fail(WEFT_ERROR_NO_CONVERGENCE, "the host's LAPACK gave the info %d", w->info);
    return WEFT_OK;
}

static weft_array one_if_present(const weft_array *stack, int64_t number)
{
    return wf_present(stack) ? one_of(stack, number) : *stack;
}

/* ---- Eigenvalues */

static void call_syevd(void *argument)
{
    typedef void syevd(const char *job, const char *triangle, const int *n, void *a, const int *lda,
                       void *values, void *work, const int *length, int *integers,
                       const int *integers_length, int *info, size_t, size_t);
    typedef void heevd(const char *job, const char *triangle, const int *n, void *a, const int *lda,
                       void *values, void *work, const int *length, void *reals,
                       const int *reals_length, int *integers, const int *integers_length,
                       int *info, size_t, size_t);
    workspace *w = argument;
    const eigh_problem *p = w->problem;
    const char *job = p->with_vectors ? "V" : "N";
    int n = (int)p->a.shape[1], lda = (int)p->a.strides[1];
    syevd *for_reals = WF_HOST(syevd, syevd, p->a.dtype);
    heevd *for_complex = WF_HOST(heevd, syevd, p->a.dtype);
    if (wf_is_complex(p->a.dtype))
        for_complex(job, "L", &n, wf_data(&p->a), &lda, wf_data(&p->values), w->numbers,
                    &w->lengths[0], w->reals, &w->lengths[1], w->integers, &w->lengths[2], &w->info,
                    LETTER, LETTER);
    else
        for_reals(job, "L", &n, wf_data(&p->a), &lda, wf_data(&p->values), w->numbers,
                  &w->lengths[0], w->integers, &w->lengths[2], &w->info, LETTER, LETTER);
}

bool wf_cpu_eigh_lapack_accepts(weft_context *ctx, const eigh_problem *problem)
{
    return suits_lapack(ctx, &problem->a, LEAST_ORDER, 0);
}

weft_status wf_cpu_eigh_lapack_run(weft_context *ctx, const eigh_problem *problem)
{
    eigh_problem p = *problem;
    workspace w = {.problem = &p};
    TRY(make_workspace(ctx, p.a.dtype, call_syevd, 1, 1, &w));
    for (int64_t number = 0; number < problem->a.shape[0]; number++) {
        p.a = one_of(&problem->a, number);
        p.values = one_of(&problem->values, number);
        TRY(solve_one(ctx, &p.a, call_syevd, &w, 1, &p.values));
    }
    return WEFT_OK;
}

/* ---- Singular values */

static void call_gesdd(void *argument)
{
#define GESDD(...)                                                                                 \
    void(const char *job, const int *m, const int *n, void *a, const int *lda, void *s, void *u,   \
         const int *ldu, void *vt, const int *ldvt, void *work, const int *length, __VA_ARGS__,    \
         int *info, size_t)
    typedef __typeof__(GESDD(int *integers)) real_gesdd;
    typedef __typeof__(GESDD(void *reals, int *integers)) complex_gesdd;
    workspace *w = argument;
    const svd_problem *p = w->problem;
    bool has_vectors = wf_present(&p->u);
    const char *job = !has_vectors ? "N" : p->u.shape[2] > p->vh.shape[1] ? "A" : "S";
    int m = (int)p->a.shape[2], n = (int)p->a.shape[1], lda = (int)p->a.strides[1];
    int ldu = has_vectors ? (int)p->vh.strides[1] : 1,
        ldvt = has_vectors ? (int)p->u.strides[1] : 1;
    void *u = has_vectors ? wf_data(&p->vh) : NULL, *vt = has_vectors ? wf_data(&p->u) : NULL;
    real_gesdd *for_reals = WF_HOST(real_gesdd, gesdd, p->a.dtype);
    complex_gesdd *for_complex = WF_HOST(complex_gesdd, gesdd, p->a.dtype);
    if (wf_is_complex(p->a.dtype))
        for_complex(job, &m, &n, wf_data(&p->a), &lda, wf_data(&p->s), u, &ldu, vt, &ldvt,
                    w->numbers, &w->lengths[0], w->reals, w->integers, &w->info, LETTER);
    else
        for_reals(job, &m, &n, wf_data(&p->a), &lda, wf_data(&p->s), u, &ldu, vt, &ldvt, w->numbers,
                  &w->lengths[0], w->integers, &w->info, LETTER);
}

bool wf_cpu_svd_lapack_accepts(weft_context *ctx, const svd_problem *problem)
{
    return suits_lapack(ctx, &problem->a, LEAST_ORDER, 0);
}

weft_status wf_cpu_svd_lapack_run(weft_context *ctx, const svd_problem *problem)
{
    svd_problem p = *problem;
    int64_t m = p.a.shape[1], n = p.a.shape[2]; /* gesdd does not say how many reals it needs */
    int64_t reals = wf_present(&p.u) ? n * wf_max(5 * n + 7, 2 * (m + n) + 1) : 7 * n;
    workspace w = {.problem = &p};
    TRY(make_workspace(ctx, p.a.dtype, call_gesdd, wf_is_complex(p.a.dtype) ? reals : 1, 8 * n,
                       &w));
    for (int64_t number = 0; number < problem->a.shape[0]; number++) {
        p = (svd_problem){one_of(&problem->a, number), one_if_present(&problem->u, number),
                          one_of(&problem->s, number), one_if_present(&problem->vh, number)};
        TRY(solve_one(ctx, &p.a, call_gesdd, &w, 3, (weft_array[]){p.u, p.s, p.vh}));
    }
    return WEFT_OK;
}
