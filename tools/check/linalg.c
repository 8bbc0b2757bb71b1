/* Test cases of weft/linalg.h, by LAPACK's residual ratios. */
#include "tools/check/linalg.h"

#include <math.h>

int64_t least_of(const setting *s)
{
    return s->m < s->n ? s->m : s->n;
}

weft_dtype real_dtype(const setting *s)
{
    return s->dtype == WEFT_C64 ? WEFT_F32 : s->dtype == WEFT_C128 ? WEFT_F64 : s->dtype;
}

sample *matrices(test_case *t, const setting *s, int64_t rows, int64_t columns)
{
    return sample_new(t, s->dtype, WEFT_SHAPE(s->batch, rows, columns), s->kind);
}

sample *vectors(test_case *t, const setting *s, weft_dtype dtype, int64_t length)
{
    return sample_new(t, dtype, WEFT_SHAPE(s->batch, length), s->kind);
}

sample *begin(test_case *t, const char *name, const setting *s, bool definite)
{
    if (!case_begin(t, "linalg %s %s, %d of %dx%d, %s, %s", name, weft_dtype_name(s->dtype),
                    (int)s->batch, (int)s->m, (int)s->n, hardship_name(s->how),
                    layout_name(s->kind)))
        return NULL;
    return hard_matrices(t, s->dtype, WEFT_SHAPE(s->batch, s->m, s->n), s->kind, s->how, definite);
}

void mirror_lower(test_case *t, const setting *s, sample *a, bool hermitian)
{
    for (int64_t at = 0; at < a->count; at++) {
        int64_t i = at / s->n % s->n, j = at % s->n;
        number image = j >= i ? a->values[at + (j - i) * (s->n - 1)] : 0;
        if (j >= i)
            a->values[at] = !hermitian ? image : j > i ? conjl(image) : creall(image);
    }
    sample_write(t, a);
}

sample *lower_only(test_case *t, const setting *s, const sample *a)
{
    sample *lower = matrices(t, s, s->n, s->n);
    for (int64_t i = 0; i < a->count; i++)
        lower->values[i] = i % s->n > i / s->n % s->n ? NAN : a->values[i];
    sample_write(t, lower);
    return lower;
}

void expect_solutions(test_case *t, const setting *s, const sample *a, bool adjoint,
                      const sample *b, const sample *x)
{
    number *found = sample_read(t, x);
    for (int64_t i = 0; i < s->batch; i++) {
        dense matrix = dense_of(a, a->values, i);
        dense solution = dense_of(x, found, i);
        matrix = adjoint ? dense_adjoint(t, matrix) : matrix;
        expect_ratio(t, "a x - b", dense_product(t, matrix, solution), dense_of(b, b->values, i),
                     sqrtl(s->n), dense_norm(matrix) * dense_norm(solution), s->dtype);
    }
}

static void expect_lu(test_case *t, const setting *s, dense a, dense lu, const number *pivots)
{
    int64_t k = least_of(s);
    dense l = dense_new(t, s->m, k), u = dense_new(t, k, s->n);
    for (int64_t i = 0; i < s->m; i++)
        for (int64_t j = 0; j < s->n; j++) {
            if (j <= i)
                ENTRY(l, i, j) = i == j ? 1 : ENTRY(lu, i, j);
            if (j >= i)
                ENTRY(u, i, j) = ENTRY(lu, i, j);
            expect(t, j >= i || cabsl(ENTRY(lu, i, j)) < 1.5, "a multiplier is over 1");
        }
    dense product = dense_product(t, l, u);
    for (int64_t i = k - 1; i >= 0; i--) {
        int64_t pivot = (int64_t)creall(pivots[i]);
        if (!expect(t, pivot >= i && pivot < s->m, "pivot %d is %d", (int)i, (int)pivot))
            return;
        for (int64_t j = 0; j < s->n; j++) {
            number held = ENTRY(product, i, j);
            ENTRY(product, i, j) = ENTRY(product, pivot, j);
            ENTRY(product, pivot, j) = held;
        }
    }
    expect_ratio(t, "p l u - a", product, a, s->n, dense_norm(a), s->dtype);
}

static void lu(test_case *t, const setting *s)
{
    sample *a = begin(t, "lu", s, false);
    if (!a)
        return;
    sample *factors = matrices(t, s, s->m, s->n);
    sample *pivots = vectors(t, s, WEFT_I32, least_of(s));
    sample *info = sample_new(t, WEFT_I32, WEFT_SHAPE(s->batch), s->kind);
    expect_ok(t, weft_lu(t->ctx, a->array, factors->array, pivots->array,
                         &(weft_solve_options){.info = &info->array}));
    number *found = sample_read(t, factors), *exchanges = sample_read(t, pivots);
    for (int64_t i = 0; i < s->batch; i++)
        expect_lu(t, s, dense_of(a, a->values, i), dense_of(factors, found, i),
                  exchanges + i * least_of(s));
    if (s->m == s->n && s->how != RANK_DEFICIENT) {
        sample *b = matrices(t, s, s->n, s->sides), *x = matrices(t, s, s->n, s->sides);
        expect_values(t, info, case_numbers(t, s->batch), 0);
        expect_ok(t, weft_lu_solve(t->ctx, factors->array, pivots->array, b->array, x->array,
                                   &(weft_solve_options){.adjoint = 1}));
        expect_solutions(t, s, a, true, b, x);
        expect_ok(t, weft_solve(t->ctx, a->array, b->array, x->array, NULL));
        expect_solutions(t, s, a, false, b, x);
    }
    expect_unchanged(t, a);
    case_end(t);
}

static void cholesky(test_case *t, const setting *s)
{
    sample *a = begin(t, "cholesky", s, true);
    if (!a)
        return;
    sample *l = lower_only(t, s, a);
    sample *b = matrices(t, s, s->n, s->sides), *x = matrices(t, s, s->n, s->sides);
    expect_ok(t, weft_solve(t->ctx, l->array, b->array, x->array,
                            &(weft_solve_options){.positive_definite = 1}));
    expect_solutions(t, s, a, false, b, x);
    expect_ok(t, weft_cholesky(t->ctx, l->array, l->array, NULL));
    number *found = sample_read(t, l);
    for (int64_t i = 0; i < s->batch; i++) {
        dense factor = dense_of(l, found, i), matrix = dense_of(a, a->values, i);
        expect_ratio(t, "l l' - a", dense_product(t, factor, dense_adjoint(t, factor)), matrix,
                     s->n, dense_norm(matrix), s->dtype);
    }
    sample_write(t, x);
    expect_ok(t, weft_cholesky_solve(t->ctx, l->array, b->array, x->array, NULL));
    expect_solutions(t, s, a, false, b, x);
    case_end(t);
}

static void qr(test_case *t, const setting *s)
{
    sample *a = begin(t, "qr", s, false);
    if (!a)
        return;
    int64_t p = s->m < 2 * s->n ? s->m : s->n;
    sample *factors = matrices(t, s, s->m, s->n), *tau = vectors(t, s, s->dtype, least_of(s));
    sample *q = matrices(t, s, s->m, p), *r = matrices(t, s, p, s->n);
    expect_ok(t, weft_qr(t->ctx, a->array, factors->array, tau->array, NULL));
    expect_ok(t, weft_qr_unpack(t->ctx, factors->array, tau->array, &q->array, &r->array, NULL));
    number *qs = sample_read(t, q), *rs = sample_read(t, r);
    for (int64_t i = 0; i < s->batch; i++) {
        dense matrix = dense_of(a, a->values, i);
        expect_ratio(t, "q r - a", dense_product(t, dense_of(q, qs, i), dense_of(r, rs, i)), matrix,
                     s->m, dense_norm(matrix), s->dtype);
        expect_orthonormal(t, "q", dense_of(q, qs, i), s->dtype);
    }
    for (int64_t i = 0; i < r->count; i++)
        expect(t, i % s->n >= i / s->n % p || rs[i] == 0, "r is not triangular");
    case_end(t);
}

/* The residual is orthogonal to a's columns. The least norm is known, as b = a x with x = a' y. */
static void least_squares(test_case *t, const setting *s)
{
    sample *a = begin(t, "lstsq", s, false);
    if (!a)
        return;
    sample *b = matrices(t, s, s->m, s->sides), *x = matrices(t, s, s->n, s->sides);
    sample *rank = sample_new(t, WEFT_I64, WEFT_SHAPE(s->batch), s->kind);
    weft_solve_options options = {0};
    if (s->how == RANK_DEFICIENT)
        options = (weft_solve_options){.rcond = 1e-3, .rank = &rank->array};
    expect_ok(t, weft_lstsq(t->ctx, a->array, b->array, x->array, &options));
    number *found = sample_read(t, x);
    for (int64_t i = 0; i < s->batch; i++) {
        dense matrix = dense_of(a, a->values, i), adjoint = dense_adjoint(t, matrix);
        dense solution = dense_of(x, found, i), right = dense_of(b, b->values, i);
        long double norm = dense_norm(matrix);
        expect_ratio(t, "a' (a x - b)",
                     dense_product(t, adjoint, dense_product(t, matrix, solution)),
                     dense_product(t, adjoint, right), s->m + s->n,
                     norm * (norm * dense_norm(solution) + dense_norm(right)), s->dtype);
        solution = dense_product(t, adjoint, right);
        right = dense_product(t, matrix, solution);
        for (int64_t j = 0; j < s->n * s->sides; j++)
            x->values[i * s->n * s->sides + j] = solution.at[j];
        for (int64_t j = 0; j < s->m * s->sides; j++)
            b->values[i * s->m * s->sides + j] = right.at[j];
        int64_t half = (least_of(s) + 1) / 2;
        rank->values[i] = s->how == RANK_DEFICIENT ? half : rank->values[i];
    }
    expect_unchanged(t, rank);
    if (s->how == WELL_CONDITIONED || s->how == RANK_DEFICIENT) {
        sample_write(t, b);
        expect_ok(t, weft_lstsq(t->ctx, a->array, b->array, x->array, &options));
        expect_norm(t, x, x->values, 30 * (s->m + s->n) * epsilon(s->dtype));
    }
    case_end(t);
}

static void expect_sorted(test_case *t, const number *values, int64_t count, int direction)
{
    for (int64_t i = 1; i < count; i++)
        expect(t, direction * creall(values[i] - values[i - 1]) >= 0,
               "the values are out of order");
}

static void eigh(test_case *t, const setting *s)
{
    bool shaped = s->how == ILL_CONDITIONED || s->how == RANK_DEFICIENT;
    sample *a = begin(t, "eigh", s, shaped);
    if (!a)
        return;
    mirror_lower(t, s, a, true);
    sample *lower = lower_only(t, s, a), *v = matrices(t, s, s->n, s->n);
    sample *w = vectors(t, s, real_dtype(s), s->n);
    expect_ok(t, weft_eigh(t->ctx, lower->array, w->array, &v->array, NULL));
    number *vs = sample_read(t, v), *ws = sample_read(t, w);
    long double largest = 0;
    for (int64_t i = 0; i < s->batch; i++) {
        dense matrix = dense_of(a, a->values, i), basis = dense_of(v, vs, i);
        largest = fmaxl(largest, dense_norm(matrix));
        expect_sorted(t, ws + i * s->n, s->n, 1);
        expect_ratio(t, "a v - v w", dense_product(t, matrix, basis),
                     dense_scaled(t, basis, ws + i * s->n), s->n, dense_norm(matrix), s->dtype);
        expect_orthonormal(t, "v", basis, s->dtype);
    }
    sample_write(t, w);
    expect_ok(t, weft_eigh(t->ctx, lower->array, w->array, NULL, NULL));
    expect_values(t, w, ws, s->n * largest * epsilon(s->dtype));
    case_end(t);
}

static void svd(test_case *t, const setting *s)
{
    sample *a = begin(t, "svd", s, false);
    if (!a)
        return;
    int64_t k = least_of(s);
    sample *u = matrices(t, s, s->m, k), *vh = matrices(t, s, s->n, s->n);
    sample *values = vectors(t, s, real_dtype(s), k);
    expect_ok(t, weft_svd(t->ctx, a->array, &u->array, values->array, &vh->array, NULL));
    number *us = sample_read(t, u), *ss = sample_read(t, values), *vs = sample_read(t, vh);
    for (int64_t i = 0; i < s->batch; i++) {
        dense matrix = dense_of(a, a->values, i), right = dense_of(vh, vs, i);
        expect_sorted(t, ss + i * k, k, -1);
        expect(t, creall(ss[i * k + k - 1]) >= 0, "a singular value is negative");
        expect_orthonormal(t, "u", dense_of(u, us, i), s->dtype);
        expect_orthonormal(t, "vh", dense_adjoint(t, right), s->dtype);
        right.rows = k;
        expect_ratio(t, "u s vh - a",
                     dense_product(t, dense_scaled(t, dense_of(u, us, i), ss + i * k), right),
                     matrix, s->m + s->n - k, dense_norm(matrix), s->dtype);
    }
    sample_write(t, values);
    expect_ok(t, weft_svd(t->ctx, a->array, NULL, values->array, NULL, NULL));
    expect_norm(t, values, ss, k * epsilon(s->dtype));
    expect_unchanged(t, a);
    case_end(t);
}

static void inverse(test_case *t, const setting *s)
{
    sample *a = begin(t, "inverse", s, false);
    if (!a)
        return;
    sample *x = matrices(t, s, s->n, s->n), *identity = matrices(t, s, s->n, s->n);
    for (int64_t i = 0; i < identity->count; i++)
        identity->values[i] = i % s->n == i / s->n % s->n;
    expect_ok(t, weft_inverse(t->ctx, a->array, x->array, NULL));
    expect_solutions(t, s, a, false, identity, x);

    /* A triangle with its rows reversed, whose determinant is known. */
    number *signs = case_numbers(t, s->batch), *logs = case_numbers(t, s->batch);
    for (int64_t at = 0; at < a->count; at++) {
        int64_t index = at / (s->n * s->n), i = s->n - 1 - at / s->n % s->n, j = at % s->n;
        signs[index] = i == s->n - 1 && j == 0 ? (s->n / 2 % 2 ? -1 : 1) : signs[index];
        a->values[at] = j < i ? 0 : a->values[at];
        signs[index] *= i == j ? a->values[at] / cabsl(a->values[at]) : 1;
        logs[index] += i == j ? logl(cabsl(a->values[at])) : 0;
    }
    sample_write(t, a);
    sample *sign = sample_new(t, s->dtype, WEFT_SHAPE(s->batch), s->kind);
    sample *log_abs = sample_new(t, real_dtype(s), WEFT_SHAPE(s->batch), s->kind);
    expect_ok(t, weft_slogdet(t->ctx, a->array, sign->array, log_abs->array, NULL));
    expect_values(t, sign, signs, 4 * s->n * epsilon(s->dtype));
    /* Each factor's relative error is an absolute one in the logarithm, which is then rounded. */
    number *bounds = case_numbers(t, s->batch);
    for (int64_t i = 0; i < s->batch; i++)
        bounds[i] = s->n + cabsl(logs[i]);
    expect_bounded(t, log_abs, logs, bounds, 2 * epsilon(s->dtype));
    case_end(t);
}

static void all_calls(test_case *t, setting s)
{
    lu(t, &s);
    qr(t, &s);
    svd(t, &s);
    if (s.m != s.n || s.how == RANK_DEFICIENT)
        least_squares(t, &s);
    if (s.m == s.n)
        eigh(t, &s);
    if (s.m == s.n && s.how != RANK_DEFICIENT) {
        cholesky(t, &s);
        inverse(t, &s);
    }
}

void check_linalg(test_case *t)
{
    check_factors(t);
    for (int i = 0; i < COUNT(float_dtypes); i++) {
        weft_dtype dtype = float_dtypes[i];
        for (hardship how = WELL_CONDITIONED; how <= HUGE_ENTRIES; how++)
            all_calls(t, (setting){dtype, 1, 71, 71, 3, LAYOUT_PACKED, how});
        all_calls(t, (setting){dtype, 1, 1, 1, 1, LAYOUT_HOST, WELL_CONDITIONED});
    }
    all_calls(t, (setting){WEFT_F64, 1, 129, 129, 40, LAYOUT_FORTRAN, ILL_CONDITIONED});
    all_calls(t, (setting){WEFT_F64, 1, 300, 37, 1, LAYOUT_OFFSET, WELL_CONDITIONED});
    all_calls(t, (setting){WEFT_F64, 1, 33, 65, 2, LAYOUT_REVERSED, RANK_DEFICIENT});
    all_calls(t, (setting){WEFT_C64, 1, 270, 19, 2, LAYOUT_CONJUGATED, TINY});
    all_calls(t, (setting){WEFT_C64, 1, 17, 40, 5, LAYOUT_STRIDED, WELL_CONDITIONED});
    all_calls(t, (setting){WEFT_F64, 37, 16, 16, 1, LAYOUT_PACKED, WELL_CONDITIONED});
    all_calls(t, (setting){WEFT_C64, 21, 5, 5, 3, LAYOUT_STRIDED, ILL_CONDITIONED});
    all_calls(t, (setting){WEFT_C64, 21, 7, 5, 1, LAYOUT_PACKED, RANK_DEFICIENT});
    lu(t, &(setting){WEFT_F64, 33, 41, 41, 2, LAYOUT_PACKED, WELL_CONDITIONED});
    /* Too tall for the groups of any card to hold at once. */
    lu(t, &(setting){WEFT_F64, 1, 60001, 3, 1, LAYOUT_PACKED, WELL_CONDITIONED});
    qr(t, &(setting){WEFT_F64, 1, 60001, 3, 1, LAYOUT_PACKED, WELL_CONDITIONED});
    if (!t->device.is_gpu && t->device.max_work_items > 0)
        return; /* the rest only adds variants for a CPU to compile */
    all_calls(t, (setting){WEFT_F32, 9, 32, 32, 7, LAYOUT_PADDED, WELL_CONDITIONED});
    all_calls(t, (setting){WEFT_C128, 5, 31, 31, 2, LAYOUT_HOST_STRIDED, HUGE_ENTRIES});
    all_calls(t, (setting){WEFT_F32, 3, 70, 70, 1, LAYOUT_PACKED, ILL_CONDITIONED});
    all_calls(t, (setting){WEFT_F64, 1, 290, 290, 1, LAYOUT_PACKED, WELL_CONDITIONED});
    all_calls(t, (setting){WEFT_C128, 3, 1100, 20, 1, LAYOUT_PACKED, WELL_CONDITIONED});
    all_calls(t, (setting){WEFT_F32, 1, 40000, 3, 1, LAYOUT_PACKED, WELL_CONDITIONED});
}
