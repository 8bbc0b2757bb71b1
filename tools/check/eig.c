/* Test cases of weft/eig.h, by LAPACK's residual ratios. */
#include <math.h>

#include "tools/check/dense.h"
#include "tools/check/families.h"

typedef struct {
    weft_dtype dtype;
    int64_t batch, n;
    layout kind;
    hardship how;
} setting;

static weft_dtype complex_dtype(const setting *s)
{
    return s->dtype == WEFT_F32 ? WEFT_C64 : s->dtype == WEFT_F64 ? WEFT_C128 : s->dtype;
}

static sample *matrices(test_case *t, const setting *s, weft_dtype dtype)
{
    return sample_new(t, dtype, WEFT_SHAPE(s->batch, s->n, s->n), s->kind);
}

/* Starts a case and makes its matrices, or returns NULL. */
static sample *begin(test_case *t, const char *name, const setting *s)
{
    if (!case_begin(t, "eig %s %s, %d of %dx%d, %s, %s", name, weft_dtype_name(s->dtype),
                    (int)s->batch, (int)s->n, (int)s->n, hardship_name(s->how),
                    layout_name(s->kind)))
        return NULL;
    return hard_matrices(t, s->dtype, WEFT_SHAPE(s->batch, s->n, s->n), s->kind, s->how, false);
}

static void expect_eigenpairs(test_case *t, const setting *s, dense a, const number *values,
                              dense vectors)
{
    expect_ratio(t, "a v - v w", dense_product(t, a, vectors), dense_scaled(t, vectors, values),
                 s->n, dense_norm(a) * dense_norm(vectors), s->dtype);
    for (int64_t j = 0; j < s->n; j++) {
        long double length = 0;
        for (int64_t i = 0; i < s->n; i++)
            length = hypotl(length, cabsl(ENTRY(vectors, i, j)));
        expect(t, fabsl(length - 1) < (s->n + 4) * epsilon(s->dtype), "a vector's length is not 1");
    }
}

static void eig(test_case *t, const setting *s)
{
    sample *a = begin(t, "vectors", s);
    if (!a)
        return;
    sample *left = matrices(t, s, complex_dtype(s)), *right = matrices(t, s, complex_dtype(s));
    sample *w = sample_new(t, complex_dtype(s), WEFT_SHAPE(s->batch, s->n), s->kind);
    expect_ok(t, weft_eig(t->ctx, a->array, w->array, &left->array, &right->array, NULL));
    number *lefts = sample_read(t, left), *rights = sample_read(t, right),
           *values = sample_read(t, w);
    for (int64_t i = 0; i < s->batch; i++, values += s->n) {
        dense matrix = dense_of(a, a->values, i);
        expect_eigenpairs(t, s, matrix, values, dense_of(right, rights, i));
        number trace = 0; /* which shows that no eigenvalue stands in for another */
        for (int64_t j = 0; j < s->n; j++) {
            trace += ENTRY(matrix, j, j) - values[j];
            values[j] = conjl(values[j]);
        }
        expect(t, cabsl(trace) <= 30 * s->n * epsilon(s->dtype) * dense_norm(matrix),
               "the eigenvalues do not add up to the trace");
        expect_eigenpairs(t, s, dense_adjoint(t, matrix), values, dense_of(left, lefts, i));
    }
    expect_unchanged(t, a);
    case_end(t);
}

/* a = z t z', and t is zero under its subdiagonal. A Schur form has no two neighbours there. */
static void expect_similar(test_case *t, const setting *s, const sample *a, const sample *form,
                           const sample *basis, bool schur)
{
    number *forms = sample_read(t, form), *bases = sample_read(t, basis);
    for (int64_t b = 0; b < s->batch; b++) {
        dense matrix = dense_of(a, a->values, b), f = dense_of(form, forms, b),
              z = dense_of(basis, bases, b);
        expect_ratio(t, "a z - z t", dense_product(t, matrix, z), dense_product(t, z, f), s->n,
                     dense_norm(matrix), s->dtype);
        expect_orthonormal(t, "z", z, s->dtype);
        for (int64_t i = 1; i < s->n; i++) {
            bool joins =
                !schur || (s->dtype != complex_dtype(s) && (i == 1 || ENTRY(f, i - 1, i - 2) == 0));
            for (int64_t j = 0; j < i - joins; j++)
                expect(t, ENTRY(f, i, j) == 0, "an element under the diagonal is not zero");
        }
    }
}

static void forms(test_case *t, const setting *s)
{
    sample *a = begin(t, "forms", s);
    if (!a)
        return;
    sample *form = matrices(t, s, s->dtype), *basis = matrices(t, s, s->dtype);
    expect_ok(t, weft_hessenberg(t->ctx, a->array, form->array, &basis->array, NULL));
    expect_similar(t, s, a, form, basis, false);
    expect_ok(t, weft_schur(t->ctx, a->array, form->array, &basis->array, NULL, NULL));
    expect_similar(t, s, a, form, basis, true);

    number *before = sample_read(t, form);
    int32_t *chosen = (int32_t *)case_numbers(t, s->n);
    chosen[s->n - 1] = 1;
    expect_ok(t, weft_schur_reorder(t->ctx, weft_host(chosen, WEFT_I32, WEFT_SHAPE(s->n)),
                                    form->array, &basis->array, NULL));
    expect_similar(t, s, a, form, basis, true);
    number *after = sample_read(t, form);
    for (int64_t b = 0; b < s->batch; b++)
        expect(t,
               cabsl(ENTRY(dense_of(form, after, b), 0, 0) -
                     ENTRY(dense_of(form, before, b), s->n - 1, s->n - 1)) <=
                   30 * s->n * epsilon(s->dtype) * dense_norm(dense_of(a, a->values, b)),
               "the last eigenvalue has not become the first");
    case_end(t);
}

/* By Taylor's series for a / 2^HALVINGS. */
static dense exponential_of(test_case *t, dense a)
{
    enum { HALVINGS = 4, TERMS = 24 };
    dense sum = dense_identity(t, a.rows), term = dense_identity(t, a.rows);
    for (int k = 1; k < TERMS; k++) {
        term = dense_product(t, term, a);
        for (int64_t i = 0; i < a.rows * a.rows; i++)
            sum.at[i] += term.at[i] /= k << HALVINGS;
    }
    for (int k = 0; k < HALVINGS; k++)
        sum = dense_product(t, sum, sum);
    return sum;
}

/* The matrices' norms halve from 16 on, so that they need different degrees and squarings. */
static void exponential(test_case *t, const setting *s)
{
    sample *a = begin(t, "expm", s);
    if (!a)
        return;
    for (int64_t b = 0; b < s->batch; b++) {
        dense matrix = dense_of(a, a->values, b);
        long double factor = ldexpl(1, 3 - (int)(b % 12) - ilogbl(dense_norm(matrix)));
        for (int64_t i = 0; i < s->n * s->n; i++)
            matrix.at[i] *= factor;
    }
    sample_write(t, a);
    sample *result = matrices(t, s, s->dtype);
    expect_ok(t, weft_expm(t->ctx, a->array, result->array, NULL));
    number *found = sample_read(t, result);
    for (int64_t b = 0; b < s->batch; b++) {
        dense matrix = dense_of(a, a->values, b), expected = exponential_of(t, matrix);
        expect_ratio(t, "expm(a)", dense_of(result, found, b), expected, 1 + dense_norm(matrix),
                     dense_norm(expected), s->dtype);
    }
    expect_unchanged(t, a);
    case_end(t);
}

static void decompositions(test_case *t, setting s)
{
    eig(t, &s);
    forms(t, &s);
}

void check_eig(test_case *t)
{
    eig(t, &(setting){WEFT_F32, 1, 71, LAYOUT_PACKED, WELL_CONDITIONED});
    eig(t, &(setting){WEFT_F64, 45, 7, LAYOUT_STRIDED, WELL_CONDITIONED});
    exponential(t, &(setting){WEFT_F32, 13, 5, LAYOUT_PACKED, WELL_CONDITIONED});
    if (!t->device.is_gpu && t->device.max_work_items > 0)
        return; /* the rest only adds variants for a CPU to compile */
    for (int i = 0; i < COUNT(float_dtypes); i++) {
        weft_dtype dtype = float_dtypes[i];
        for (hardship how = WELL_CONDITIONED; how <= HUGE_ENTRIES; how++)
            eig(t, &(setting){dtype, 9, 8, LAYOUT_PADDED, how});
        decompositions(t, (setting){dtype, 1, 1, LAYOUT_HOST, WELL_CONDITIONED});
        decompositions(t, (setting){dtype, 3, 33, LAYOUT_REVERSED, WELL_CONDITIONED});
        decompositions(t, (setting){dtype, 1, 131, LAYOUT_FORTRAN, WELL_CONDITIONED});
        exponential(t, &(setting){dtype, 12, 17, LAYOUT_STRIDED, WELL_CONDITIONED});
    }
    eig(t, &(setting){WEFT_C64, 2, 130, LAYOUT_CONJUGATED, ILL_CONDITIONED});
}
