/* Test cases of weft/blas.h. */
#include <math.h>

#include "tools/check/dense.h"
#include "tools/check/families.h"

static weft_array constant(number x)
{
    return cimagl(x) != 0 ? weft_complex((double)creall(x), (double)cimagl(x))
                          : weft_real((double)creall(x));
}

static void reductions(test_case *t, weft_dtype dtype, layout kind)
{
    enum { BATCH = 3, N = 1001 };
    if (!case_begin(t, "blas dot, nrm2, asum, iamax %s, %s", weft_dtype_name(dtype),
                    layout_name(kind)))
        return;
    sample *x = sample_new(t, dtype, WEFT_SHAPE(BATCH, N), kind);
    sample *y = sample_new(t, dtype, WEFT_SHAPE(N), kind);
    sample *out = sample_new(t, dtype, WEFT_SHAPE(BATCH), kind);
    number dots[BATCH] = {0}, norms[BATCH] = {0}, sums[BATCH] = {0}, places[BATCH] = {0};
    for (int64_t row = 0; row < BATCH; row++) {
        long double largest = -1;
        for (int64_t i = 0; i < N; i++) {
            number value = x->values[row * N + i];
            long double size = fabsl(creall(value)) + fabsl(cimagl(value));
            dots[row] += conjl(value) * y->values[i];
            norms[row] = hypotl(creall(norms[row]), cabsl(value));
            sums[row] += size;
            places[row] = size > largest ? i : places[row];
            largest = fmaxl(size, largest);
        }
    }
    expect_ok(t, weft_dot(t->ctx, weft_conj(x->array), y->array, out->array, NULL));
    expect_values(t, out, dots, N * epsilon(dtype));
    expect_ok(t, weft_nrm2(t->ctx, x->array, out->array, NULL));
    expect_bounded(t, out, norms, norms, 8 * epsilon(dtype));
    expect_ok(t, weft_asum(t->ctx, x->array, out->array, NULL));
    expect_bounded(t, out, sums, sums, 8 * epsilon(dtype));
    out = sample_new(t, WEFT_I64, WEFT_SHAPE(BATCH), kind);
    expect_ok(t, weft_iamax(t->ctx, x->array, out->array, NULL));
    expect_values(t, out, places, 0);
    case_end(t);
}

/* axpy, scal, swap, rot and rotm in turn, with coefficients on the device. */
static void updates(test_case *t, weft_dtype dtype, int64_t n, layout kind)
{
    if (!case_begin(t, "blas axpy, scal, swap, rotations %s, %d, %s", weft_dtype_name(dtype),
                    (int)n, layout_name(kind)))
        return;
    sample *x = sample_new(t, dtype, WEFT_SHAPE(n), kind),
           *y = sample_new(t, dtype, WEFT_SHAPE(n), kind);
    sample *h = sample_new(t, dtype, WEFT_SHAPE(2, 2), LAYOUT_PACKED);
    weft_array first = weft_index(weft_index(h->array, 0, 0), 0, 0);
    const number *m = h->values;
    for (int64_t i = 0; i < n; i++) {
        number u = y->values[i] + m[0] * x->values[i], v = -2 * x->values[i];
        number p = 0.5L * u + m[0] * v, q = 0.5L * v - conjl(m[0]) * u;
        x->values[i] = m[0] * p + m[1] * q;
        y->values[i] = m[2] * p + m[3] * q;
    }
    expect_ok(t, weft_axpy(t->ctx, first, x->array, y->array, NULL));
    expect_ok(t, weft_scal(t->ctx, weft_int(-2), x->array, NULL));
    expect_ok(t, weft_swap(t->ctx, x->array, y->array, NULL));
    expect_ok(t, weft_rot(t->ctx, weft_real(0.5), first, x->array, y->array, NULL));
    expect_ok(t, weft_rotm(t->ctx, h->array, x->array, y->array, NULL));
    expect_unchanged(t, h);
    expect_values(t, x, x->values, 64 * epsilon(dtype));
    expect_values(t, y, y->values, 64 * epsilon(dtype));
    case_end(t);
}

static void givens(test_case *t, weft_dtype dtype)
{
    enum { N = 20 };
    if (!case_begin(t, "blas rotg %s", weft_dtype_name(dtype)))
        return;
    sample *all = sample_new(t, dtype, WEFT_SHAPE(5, N), LAYOUT_PACKED);
    number *a = all->values, *b = a + N;
    a[0] = b[1] = a[2] = b[2] = 0;
    a[3] *= 1e30L, b[3] *= 1e30L, a[4] *= 1e-30L, b[4] *= 1e-30L;
    for (int i = 0; i < N; i++)
        all->values[2 * N + i] = 0;
    sample_write(t, all);
    weft_array rows[5];
    for (int i = 0; i < 5; i++)
        rows[i] = weft_index(all->array, 0, i);
    expect_ok(t, weft_rotg(t->ctx, rows[0], rows[1], rows[2], rows[3], rows[4], NULL));
    const number *c = sample_read(t, all) + 2 * (size_t)N, *s = c + N, *r = s + N;
    for (int i = 0; i < N; i++) {
        long double slack = 8 * epsilon(dtype) * hypotl(cabsl(a[i]), cabsl(b[i]));
        expect(t,
               creall(c[i]) >= 0 &&
                   fabsl(hypotl(cabsl(c[i]), cabsl(s[i])) - 1) < 8 * epsilon(dtype) &&
                   cabsl(c[i] * a[i] + s[i] * b[i] - r[i]) <= slack &&
                   cabsl(c[i] * b[i] - conjl(s[i]) * a[i]) <= slack,
               "rotation %d is wrong", i);
    }
    case_end(t);
}

typedef struct {
    weft_dtype dtype;
    int m, n, sides;   /* the stored matrix is m by n */
    int64_t diagonals; /* of a band */
    weft_blas_options options;
    layout kind;
} setting;

/* Makes the array, NaN wherever it must not be read, and gives the matrix that it stands for. */
static dense structured(test_case *t, const setting *s, sample **stored)
{
    const weft_blas_options *o = &s->options;
    sample *a = *stored =
        sample_new(t, s->dtype, WEFT_SHAPE(o->banded ? s->diagonals : s->m, s->n), s->kind);
    int64_t width = o->banded ? s->diagonals - 1 : s->m + s->n;
    int64_t above = o->structure != WEFT_STRUCTURE_GENERAL ? (o->upper ? width : 0)
                    : o->banded                            ? o->above
                                                           : s->n;
    dense full = dense_new(t, s->m, s->n);
    for (int64_t at = 0; at < a->count; at++) {
        int64_t j = at % s->n, i = at / s->n + (o->banded ? j - above : 0);
        number value = a->values[at];
        if (o->structure == WEFT_STRUCTURE_TRIANGULAR) /* well conditioned */
            value = a->values[at] = rounded(s->dtype, i == j ? value + 3 : value / s->n);
        if (i < 0 || i >= s->m || j - i > above || i - j > width - above) {
            a->values[at] = NAN;
            continue;
        }
        if (i == j && o->unit_diagonal)
            a->values[at] = NAN, value = 1;
        if (o->structure == WEFT_STRUCTURE_HERMITIAN || o->structure == WEFT_STRUCTURE_SYMMETRIC)
            ENTRY(full, j, i) = o->structure == WEFT_STRUCTURE_HERMITIAN ? conjl(value) : value;
        ENTRY(full, i, j) =
            o->structure == WEFT_STRUCTURE_HERMITIAN && i == j ? creall(value) : value;
    }
    sample_write(t, a);
    dense adjoint = dense_adjoint(t, full);
    for (int64_t at = 0; at < s->m * s->n; at++)
        adjoint.at[at] = conjl(adjoint.at[at]);
    return o->transpose ? adjoint : full;
}

static bool begin(test_case *t, const char *name, const setting *s)
{
    static const char *const structures[] = {"general", "symmetric", "hermitian", "triangular"};
    const weft_blas_options *o = &s->options;
    return case_begin(t, "blas %s %s %dx%d, %s%s%s%s%s, %s", name, weft_dtype_name(s->dtype),
                      (int)s->n, (int)s->sides, structures[o->structure], o->upper ? " upper" : "",
                      o->unit_diagonal ? " unit" : "", o->banded ? " band" : "",
                      o->transpose ? " transposed" : "", layout_name(s->kind));
}

static void product_and_solve(test_case *t, const setting *s)
{
    if (!begin(t, "multiply, trsm", s))
        return;
    sample *a = NULL;
    dense matrix = structured(t, s, &a);
    sample *b = sample_new(t, s->dtype, WEFT_SHAPE(2, matrix.columns, s->sides), s->kind);
    sample *c = sample_new(t, s->dtype, WEFT_SHAPE(2, matrix.rows, s->sides), s->kind);
    bool triangular = s->options.structure == WEFT_STRUCTURE_TRIANGULAR;
    number alpha = is_complex(s->dtype) ? 0.5 - 2 * I : 2, beta = triangular ? 0 : -0.5;
    if (triangular)
        sample_fill(t, c, NAN);
    for (int64_t index = 0; index < 2; index++) {
        dense product = dense_product(t, matrix, dense_of(b, b->values, index));
        dense expected = dense_of(c, c->values, index);
        for (int64_t i = 0; i < product.rows * product.columns; i++)
            expected.at[i] = alpha * product.at[i] + (triangular ? 0 : beta * expected.at[i]);
    }
    weft_array x = s->sides == 1 ? weft_index(b->array, 2, 0) : b->array;
    weft_array y = s->sides == 1 ? weft_index(c->array, 2, 0) : c->array;
    expect_ok(t, (s->sides == 1 ? weft_gemv : weft_symm)(t->ctx, constant(alpha), a->array, x,
                                                         constant(beta), y, &s->options));
    expect_values(t, c, c->values, 8 * (s->m + s->n) * epsilon(s->dtype));
    if (triangular) {
        expect_ok(
            t, weft_trsm(t->ctx, constant(1 / alpha), a->array, c->array, c->array, &s->options));
        expect_values(t, c, b->values, 64 * epsilon(s->dtype));
    }
    expect_unchanged(t, a);
    expect_unchanged(t, b);
    case_end(t);
}

/* syrk, and then syr2k. */
static void rank_updates(test_case *t, const setting *s)
{
    if (!begin(t, "syrk, syr2k", s))
        return;
    bool hermitian = s->options.structure == WEFT_STRUCTURE_HERMITIAN;
    weft_shape shape = s->sides == 1 ? WEFT_SHAPE(s->n) : WEFT_SHAPE(s->n, s->sides);
    sample *a = sample_new(t, s->dtype, shape, s->kind),
           *b = sample_new(t, s->dtype, shape, s->kind);
    sample *c = sample_new(t, s->dtype, WEFT_SHAPE(s->n, s->n), s->kind);
    number alpha = is_complex(s->dtype) ? 0.5 - I : 0.5;
    for (int64_t at = 0; at < c->count; at++) {
        int64_t i = at / s->n, j = at % s->n;
        if (s->options.upper ? j < i : j > i)
            continue;
        c->values[at] = -(hermitian && i == j ? creall(c->values[at]) : c->values[at]);
        for (int64_t k = 0; k < s->sides; k++) {
            number ai = a->values[i * s->sides + k], aj = a->values[j * s->sides + k];
            number bi = b->values[i * s->sides + k], bj = b->values[j * s->sides + k];
            c->values[at] +=
                hermitian ? 2 * ai * conjl(aj) + alpha * ai * conjl(bj) + conjl(alpha * aj) * bi
                          : 2 * ai * aj + alpha * (ai * bj + aj * bi);
        }
    }
    expect_ok(t, weft_syrk(t->ctx, weft_int(2), a->array, weft_int(-1), c->array, &s->options));
    expect_ok(t, weft_syr2k(t->ctx, constant(alpha), a->array, b->array, weft_int(1), c->array,
                            &s->options));
    expect_values(t, c, c->values, 16 * (s->sides + 1) * epsilon(s->dtype));
    const number *found = sample_read(t, c);
    for (int64_t i = 0; i < s->n && hermitian; i++)
        expect(t, cimagl(found[i * (s->n + 1)]) == 0, "the diagonal is not real");
    case_end(t);
}

void check_blas(test_case *t)
{
    static const setting products[] = {
        {WEFT_F32, 70, 50, 1, 0, {.transpose = 1}, LAYOUT_PACKED},
        {WEFT_F64, 40, 33, 1, 6, {.banded = 1, .above = 2}, LAYOUT_FORTRAN},
        {WEFT_C64, 20, 33, 3, 5, {.banded = 1, .above = 4, .transpose = 1}, LAYOUT_CONJUGATED},
        {WEFT_F64, 165, 165, 1, 0, {.structure = WEFT_STRUCTURE_SYMMETRIC}, LAYOUT_PACKED},
        {WEFT_C64, 65, 65, 9, 0, {WEFT_STRUCTURE_HERMITIAN, .upper = 1}, LAYOUT_CONJUGATED},
        {WEFT_C128,
         31,
         31,
         2,
         4,
         {WEFT_STRUCTURE_HERMITIAN, .banded = 1, .transpose = 1},
         LAYOUT_REVERSED},
        {WEFT_C64, 9, 9, 1, 12, {WEFT_STRUCTURE_SYMMETRIC, .upper = 1, .banded = 1}, LAYOUT_HOST},
        {WEFT_F32, 129, 129, 37, 0, {.structure = WEFT_STRUCTURE_TRIANGULAR}, LAYOUT_OFFSET},
        {WEFT_F64,
         100,
         100,
         1,
         0,
         {WEFT_STRUCTURE_TRIANGULAR, .upper = 1, .unit_diagonal = 1},
         LAYOUT_STRIDED},
        {WEFT_C128, 63, 63, 5, 0, {WEFT_STRUCTURE_TRIANGULAR, .transpose = 1}, LAYOUT_CONJUGATED},
        {WEFT_F64,
         200,
         200,
         2,
         90,
         {WEFT_STRUCTURE_TRIANGULAR, .upper = 1, .banded = 1},
         LAYOUT_PACKED},
        {WEFT_C64,
         50,
         50,
         1,
         3,
         {WEFT_STRUCTURE_TRIANGULAR, 0, 1, 1, .transpose = 1},
         LAYOUT_CONJUGATED},
    };
    static const setting rank[] = {
        {WEFT_F64, 0, 129, 17, 0, {.structure = WEFT_STRUCTURE_SYMMETRIC}, LAYOUT_PACKED},
        {WEFT_C64, 0, 33, 1, 0, {WEFT_STRUCTURE_HERMITIAN, .upper = 1}, LAYOUT_STRIDED},
        {WEFT_C64, 0, 65, 8, 0, {WEFT_STRUCTURE_SYMMETRIC, .upper = 1}, LAYOUT_CONJUGATED},
        {WEFT_C128, 0, 40, 9, 0, {.structure = WEFT_STRUCTURE_HERMITIAN}, LAYOUT_FORTRAN},
    };
    for (int i = 0; i < COUNT(float_dtypes); i++) {
        reductions(t, float_dtypes[i], (layout)(2 * i));
        updates(t, float_dtypes[i], i ? 257 : 70001, (layout)(2 * i));
    }
    givens(t, WEFT_F32);
    givens(t, WEFT_C128);
    for (int i = 0; i < COUNT(products); i++)
        product_and_solve(t, &products[i]);
    for (int i = 0; i < COUNT(rank); i++)
        rank_updates(t, &rank[i]);
}
