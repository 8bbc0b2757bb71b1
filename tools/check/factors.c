/* Test cases of pivoted QR, LDL', band matrices, condition estimates and weft_eighx. */
#include <math.h>
#include <string.h>

#include "tools/check/linalg.h"

static sample *scalars(test_case *t, const setting *s, weft_dtype dtype)
{
    return sample_new(t, dtype, WEFT_SHAPE(s->batch), s->kind);
}

static dense transposed(test_case *t, dense a, bool conjugates)
{
    dense turned = dense_adjoint(t, a);
    for (int64_t i = 0; i < a.rows * a.columns && !conjugates; i++)
        turned.at[i] = conjl(turned.at[i]);
    return turned;
}

/* Row i is row order[i] of the identity. */
static dense permutation(test_case *t, const number *order, int64_t n)
{
    dense p = dense_new(t, n, n);
    for (int64_t i = 0; i < n; i++) {
        int64_t j = (int64_t)creall(order[i]);
        if (expect(t, j >= 0 && j < n, "order[%d] is %d", (int)i, (int)j))
            ENTRY(p, i, j) = 1;
    }
    expect_orthonormal(t, "the order", p, WEFT_F64);
    return p;
}

static void pivoted_qr(test_case *t, const setting *s)
{
    sample *a = begin(t, "pivoted qr", s, false);
    if (!a)
        return;
    int64_t k = least_of(s);
    sample *factors = matrices(t, s, s->m, s->n), *tau = vectors(t, s, s->dtype, k);
    sample *order = vectors(t, s, WEFT_I32, s->n), *rank = scalars(t, s, WEFT_I32);
    sample *q = matrices(t, s, s->m, k), *r = matrices(t, s, k, s->n);
    expect_ok(t, weft_pivoted_qr(t->ctx, a->array, factors->array, tau->array, order->array,
                                 &(weft_solve_options){.rank = &rank->array}));
    expect_ok(t, weft_qr_unpack(t->ctx, factors->array, tau->array, &q->array, &r->array, NULL));
    number *qs = sample_read(t, q), *rs = sample_read(t, r), *orders = sample_read(t, order);
    for (int64_t i = 0; i < s->batch; i++) {
        dense matrix = dense_of(a, a->values, i), triangle = dense_of(r, rs, i);
        dense product = dense_product(t, dense_of(q, qs, i), triangle);
        expect_ratio(t, "q r p - a",
                     dense_product(t, product, permutation(t, orders + i * s->n, s->n)), matrix,
                     s->m, dense_norm(matrix), s->dtype);
        expect_orthonormal(t, "q", dense_of(q, qs, i), s->dtype);
        for (int64_t j = 1; j < k; j++)
            expect(t,
                   cabsl(ENTRY(triangle, j, j)) <=
                       cabsl(ENTRY(triangle, j - 1, j - 1)) * (1 + s->m * epsilon(s->dtype)),
                   "r's diagonal grows at %d", (int)j);
        int64_t half = (k + 1) / 2;
        rank->values[i] = s->how == RANK_DEFICIENT ? half : k;
    }
    if (s->how != ILL_CONDITIONED)
        expect_values(t, rank, rank->values, 0);
    expect_unchanged(t, a);
    case_end(t);
}

static sample *norms_of(test_case *t, const setting *s, const sample *a)
{
    sample *norms = scalars(t, s, real_dtype(s));
    for (int64_t i = 0; i < s->batch; i++)
        norms->values[i] = dense_norm(dense_of(a, a->values, i));
    sample_write(t, norms);
    return norms;
}

static sample *identities(test_case *t, const setting *s)
{
    sample *identity = matrices(t, s, s->n, s->n);
    for (int64_t i = 0; i < identity->count; i++)
        identity->values[i] = i % s->n == i / s->n % s->n;
    sample_write(t, identity);
    return identity;
}

/* An estimate comes from a lower bound of the inverse's norm. LAPACK's tests allow it a factor of
 * 30. The inverse is the caller's, which has checked it. */
static void expect_condition(test_case *t, const sample *norms, const sample *inverse,
                             const sample *rcond)
{
    number *inverses = sample_read(t, inverse), *found = sample_read(t, rcond);
    for (int64_t i = 0; i < norms->count; i++) {
        long double ratio =
            creall(found[i] * norms->values[i]) * dense_norm(dense_of(inverse, inverses, i));
        expect(t, ratio > 0.9 && ratio < 10, "the estimate is %.3Lg times the true rcond", ratio);
    }
}

static void condition(test_case *t, const setting *s, bool definite)
{
    sample *a = begin(t, definite ? "cholesky rcond" : "lu rcond", s, definite);
    if (!a)
        return;
    sample *factor = matrices(t, s, s->n, s->n), *inverse = matrices(t, s, s->n, s->n);
    sample *norms = norms_of(t, s, a), *rcond = scalars(t, s, real_dtype(s));
    expect_ok(t, weft_inverse(t->ctx, a->array, inverse->array, NULL));
    expect_solutions(t, s, a, false, identities(t, s), inverse);
    expect_ok(t, definite ? weft_cholesky(t->ctx, a->array, factor->array, NULL)
                          : weft_lu(t->ctx, a->array, factor->array,
                                    vectors(t, s, WEFT_I32, s->n)->array, NULL));
    int kind = definite ? WEFT_FACTORIZATION_CHOLESKY : WEFT_FACTORIZATION_LU;
    expect_ok(t, weft_rcond(t->ctx, factor->array, kind, norms->array, rcond->array, NULL));
    expect_condition(t, norms, inverse, rcond);
    case_end(t);
}

static void expect_ldl(test_case *t, const setting *s, dense a, dense ld, const number *order,
                       bool hermitian)
{
    dense l = dense_identity(t, s->n), d = dense_new(t, s->n, s->n);
    for (int64_t i = 0; i < s->n; i++)
        for (int64_t j = 0; j < s->n; j++) {
            number value = ENTRY(ld, i, j);
            if (j < i)
                ENTRY(l, i, j) = value;
            else
                ENTRY(d, i, j) = value;
            if (j == i + 1)
                ENTRY(d, j, i) = hermitian ? conjl(value) : value;
            expect(t, j <= i + 1 || value == 0, "d is not tridiagonal");
        }
    dense p = permutation(t, order, s->n);
    l = dense_product(t, dense_adjoint(t, p), l);
    expect_ratio(t, "l d l' - a",
                 dense_product(t, dense_product(t, l, d), transposed(t, l, hermitian)), a, s->n,
                 dense_norm(a), s->dtype);
}

static void ldl(test_case *t, const setting *s, bool hermitian)
{
    sample *a = begin(t, hermitian ? "ldl" : "symmetric ldl", s, false);
    if (!a)
        return;
    mirror_lower(t, s, a, hermitian);
    int structure = hermitian ? WEFT_STRUCTURE_HERMITIAN : WEFT_STRUCTURE_SYMMETRIC;
    sample *ld = lower_only(t, s, a), *order = vectors(t, s, WEFT_I32, s->n);
    expect_ok(t, weft_ldl(t->ctx, ld->array, structure, ld->array, order->array, NULL));
    number *found = sample_read(t, ld), *orders = sample_read(t, order);
    for (int64_t i = 0; i < s->batch; i++)
        expect_ldl(t, s, dense_of(a, a->values, i), dense_of(ld, found, i), orders + i * s->n,
                   hermitian);
    sample *b = identities(t, s), *x = matrices(t, s, s->n, s->n);
    expect_ok(t,
              weft_ldl_solve(t->ctx, ld->array, order->array, structure, b->array, x->array, NULL));
    expect_solutions(t, s, a, false, b, x);
    sample *norms = norms_of(t, s, a), *rcond = scalars(t, s, real_dtype(s));
    int kind = hermitian ? WEFT_FACTORIZATION_HERMITIAN_LDL : WEFT_FACTORIZATION_SYMMETRIC_LDL;
    expect_ok(t, weft_rcond(t->ctx, ld->array, kind, norms->array, rcond->array, NULL));
    expect_condition(t, norms, x, rcond);
    case_end(t);
}

/* The diagonals, with NaN in the corners. */
static sample *diagonals_of(test_case *t, const setting *s, const sample *a, int64_t below,
                            int64_t above)
{
    int64_t rows = below + above + 1;
    sample *ab = matrices(t, s, rows, s->n);
    for (int64_t at = 0; at < ab->count; at++) {
        int64_t j = at % s->n, i = at / s->n % rows - above + j;
        ab->values[at] =
            i < 0 || i >= s->n ? NAN : ENTRY(dense_of(a, a->values, at / s->n / rows), i, j);
    }
    sample_write(t, ab);
    return ab;
}

/* Cuts the matrices to a band. A `lift` over 0 makes their diagonals dominate by that factor. */
static void cut_to_band(test_case *t, const setting *s, sample *a, int64_t below, int64_t above,
                        long double lift)
{
    for (int64_t index = 0; index < s->batch; index++) {
        dense matrix = dense_of(a, a->values, index);
        for (int64_t at = 0; at < s->n * s->n; at++)
            matrix.at[at] *= at / s->n - at % s->n <= below && at % s->n - at / s->n <= above;
        long double norm = dense_norm(matrix);
        for (int64_t i = 0; i < s->n && lift > 0; i++)
            ENTRY(matrix, i, i) = lift * norm;
    }
    sample_write(t, a);
}

static void banded_lu(test_case *t, const setting *s, int64_t below, int64_t above)
{
    sample *a = begin(t, "banded lu", s, false);
    if (!a)
        return;
    cut_to_band(t, s, a, below, above, 0);
    sample *ab = diagonals_of(t, s, a, below, above),
           *lu = matrices(t, s, 2 * below + above + 1, s->n);
    sample *b = identities(t, s), *x = matrices(t, s, s->n, s->n);
    sample *pivots = vectors(t, s, WEFT_I32, s->n);
    expect_ok(t, weft_banded_lu(t->ctx, ab->array, below, lu->array, pivots->array, NULL));
    expect_ok(t, weft_banded_lu_solve(t->ctx, lu->array, below, pivots->array, b->array, x->array,
                                      &(weft_solve_options){.adjoint = 1}));
    expect_solutions(t, s, a, true, b, x);
    expect_ok(t, weft_solve_banded(t->ctx, ab->array, below, b->array, x->array, NULL));
    expect_solutions(t, s, a, false, b, x);
    sample *norms = norms_of(t, s, a), *rcond = scalars(t, s, real_dtype(s));
    expect_ok(t, weft_banded_rcond(t->ctx, lu->array, below, &pivots->array, norms->array,
                                   rcond->array, NULL));
    expect_condition(t, norms, x, rcond);
    case_end(t);
}

static void banded_cholesky(test_case *t, const setting *s, int64_t width, bool lower)
{
    sample *a = begin(t, lower ? "banded cholesky, lower" : "banded cholesky, upper", s, false);
    if (!a)
        return;
    mirror_lower(t, s, a, true);
    cut_to_band(t, s, a, width, width, 1.1L);
    int64_t below = lower ? width : 0;
    sample *ab = diagonals_of(t, s, a, below, width - below);
    sample *b = identities(t, s), *x = matrices(t, s, s->n, s->n);
    expect_ok(t, weft_solve_banded(t->ctx, ab->array, below, b->array, x->array,
                                   &(weft_solve_options){.positive_definite = 1}));
    expect_solutions(t, s, a, false, b, x);
    sample_write(t, x);
    expect_ok(t, weft_banded_cholesky(t->ctx, ab->array, below, ab->array, NULL));
    expect_ok(t, weft_banded_cholesky_solve(t->ctx, ab->array, below, b->array, x->array, NULL));
    expect_solutions(t, s, a, false, b, x);
    sample *norms = norms_of(t, s, a), *rcond = scalars(t, s, real_dtype(s));
    expect_ok(t,
              weft_banded_rcond(t->ctx, ab->array, below, NULL, norms->array, rcond->array, NULL));
    expect_condition(t, norms, x, rcond);
    case_end(t);
}

/* All of the spectrum, and then its middle third. */
static void generalized(test_case *t, const setting *s)
{
    sample *a = begin(t, "generalized eigh", s, false);
    if (!a)
        return;
    mirror_lower(t, s, a, true);
    sample *b = hard_matrices(t, s->dtype, WEFT_SHAPE(s->batch, s->n, s->n), s->kind,
                              WELL_CONDITIONED, true);
    sample *lower_a = lower_only(t, s, a), *lower_b = lower_only(t, s, b);
    number *all = NULL;
    for (int part = 0; part < 2; part++) {
        int64_t first = part * s->n / 3, count = part ? (s->n + 2) / 3 : s->n;
        sample *w = vectors(t, s, real_dtype(s), count), *v = matrices(t, s, s->n, count);
        expect_ok(t, weft_eighx(t->ctx, lower_a->array, &lower_b->array, w->array, &v->array,
                                &(weft_eighx_options){.first = first}));
        number *ws = sample_read(t, w), *vs = sample_read(t, v);
        all = part ? all : ws;
        for (int64_t i = 0; i < s->batch; i++) {
            dense matrix = dense_of(a, a->values, i), basis = dense_of(v, vs, i);
            dense weighted = dense_product(t, dense_of(b, b->values, i), basis);
            long double size = 10 * dense_norm(matrix); /* b's eigenvalues lie from 0.1 to 1 */
            expect_ratio(t, "a v - b v w", dense_product(t, matrix, basis),
                         dense_scaled(t, weighted, ws + i * count), s->n, size, s->dtype);
            expect_ratio(t, "v' b v - 1", dense_product(t, dense_adjoint(t, basis), weighted),
                         dense_identity(t, count), s->n, 10, s->dtype);
            expect_ratio(t, "the part's values", (dense){1, count, ws + i * count},
                         (dense){1, count, all + i * s->n + first}, s->n, size, s->dtype);
        }
    }
    case_end(t);
}

/* A matrix that is reduced by panels. It is H diag(0, 1, ...) H, for a reflector H = 1 - u u', so
 * no check takes more than n^2 steps. */
static void part_of_large_spectrum(test_case *t, weft_dtype dtype)
{
    enum { WANTED = 5, FIRST = 7 };
    if (!case_begin(t, "linalg eigh %s, part of a large spectrum", weft_dtype_name(dtype)))
        return;
    /* Past the sizes in cl/linalg/tridiagonal.c. */
    int64_t n = strcmp(t->device.architecture, "sm_90") == 0 ? 2000
                : strcmp(t->device.vendor, "pocl") == 0      ? 100
                                                             : 530;
    setting s = {dtype, 1, n, n, .kind = LAYOUT_PACKED};
    number *u = vectors(t, &s, dtype, n)->values;
    long double squares = 0, weighted = 0;
    for (int64_t i = 0; i < n; i++)
        squares += creall(u[i] * conjl(u[i]));
    for (int64_t i = 0; i < n; i++) {
        u[i] *= sqrtl(2 / squares);
        weighted += i * creall(u[i] * conjl(u[i]));
    }
    sample *a = matrices(t, &s, n, n), *v = matrices(t, &s, n, WANTED);
    sample *w = vectors(t, &s, real_dtype(&s), WANTED);
    for (int64_t i = 0; i < n; i++)
        for (int64_t j = 0; j < n; j++)
            a->values[i * n + j] = (i == j) * i + u[i] * conjl(u[j]) * (weighted - i - j);
    sample_write(t, a);
    weft_eighx_options options = {.by_value = 1, .low = FIRST - 0.5, .high = FIRST + WANTED - 0.5};
    expect_ok(t, weft_eighx(t->ctx, a->array, NULL, w->array, &v->array, &options));
    number *known = case_numbers(t, WANTED);
    for (int i = 0; i < WANTED; i++)
        known[i] = FIRST + i;
    expect_values(t, w, known, 30 * n * epsilon(dtype));
    dense matrix = dense_of(a, a->values, 0), basis = dense_of(v, sample_read(t, v), 0);
    expect_ratio(t, "a v - v w", dense_product(t, matrix, basis), dense_scaled(t, basis, known), n,
                 dense_norm(matrix), dtype);
    expect_orthonormal(t, "v", basis, dtype);
    case_end(t);
}

/* `sides` is the width of the bands. */
static void all_calls(test_case *t, setting s)
{
    pivoted_qr(t, &s);
    if (s.m != s.n)
        return;
    generalized(t, &s);
    if (s.how == RANK_DEFICIENT)
        return;
    condition(t, &s, false);
    condition(t, &s, true);
    ldl(t, &s, true);
    if (is_complex(s.dtype))
        ldl(t, &s, false);
    if (s.how == ILL_CONDITIONED)
        return;
    banded_lu(t, &s, s.sides, s.sides - s.sides / 4);
    banded_cholesky(t, &s, s.sides, true);
    banded_cholesky(t, &s, s.sides, false);
}

void check_factors(test_case *t)
{
    setting first = {WEFT_F64, 1, 71, 71, 33, LAYOUT_PACKED, WELL_CONDITIONED};
    part_of_large_spectrum(t, WEFT_F64);
    if (!t->device.is_gpu && t->device.max_work_items > 0) {
        condition(t, &first, false);
        ldl(t, &first, true);
        return; /* the rest only adds variants for a CPU to compile */
    }
    all_calls(t, first);
    for (int i = 0; i < COUNT(float_dtypes); i++) {
        weft_dtype dtype = float_dtypes[i];
        for (hardship how = WELL_CONDITIONED; how <= HUGE_ENTRIES; how++)
            all_calls(t, (setting){dtype, 1, 67, 67, 32 + how, LAYOUT_OFFSET, how});
        all_calls(t, (setting){dtype, 1, 1, 1, 1, LAYOUT_HOST, WELL_CONDITIONED});
        all_calls(t, (setting){dtype, 21, 5, 5, 2, LAYOUT_STRIDED, WELL_CONDITIONED});
    }
    all_calls(t, (setting){WEFT_F64, 2, 135, 135, 9, LAYOUT_FORTRAN, WELL_CONDITIONED});
    all_calls(t, (setting){WEFT_C64, 3, 20, 20, 4, LAYOUT_CONJUGATED, WELL_CONDITIONED});
    all_calls(t, (setting){WEFT_F64, 2, 33, 65, 0, LAYOUT_REVERSED, RANK_DEFICIENT});
    all_calls(t, (setting){WEFT_C64, 1, 300, 19, 0, LAYOUT_PADDED, RANK_DEFICIENT});
    part_of_large_spectrum(t, WEFT_C128);
}
