#include "tools/check/dense.h"

#include <math.h>

dense dense_new(test_case *t, int64_t rows, int64_t columns)
{
    return (dense){rows, columns, case_numbers(t, rows * columns)};
}

dense dense_identity(test_case *t, int64_t n)
{
    dense a = dense_new(t, n, n);
    for (int64_t i = 0; i < n; i++)
        ENTRY(a, i, i) = 1;
    return a;
}

dense dense_adjoint(test_case *t, dense a)
{
    dense b = dense_new(t, a.columns, a.rows);
    for (int64_t i = 0; i < a.rows; i++)
        for (int64_t j = 0; j < a.columns; j++)
            ENTRY(b, j, i) = conjl(ENTRY(a, i, j));
    return b;
}

dense dense_product(test_case *t, dense a, dense b)
{
    dense c = dense_new(t, a.rows, b.columns);
    dense turned = dense_adjoint(t, b);
    for (int64_t i = 0; i < c.rows; i++)
        for (int64_t j = 0; j < c.columns; j++) {
            number sum = 0;
            for (int64_t k = 0; k < a.columns; k++)
                sum += ENTRY(a, i, k) * conjl(ENTRY(turned, j, k));
            ENTRY(c, i, j) = sum;
        }
    return c;
}

dense dense_scaled(test_case *t, dense a, const number *values)
{
    dense b = dense_new(t, a.rows, a.columns);
    for (int64_t i = 0; i < a.rows * a.columns; i++)
        b.at[i] = a.at[i] * values[i % a.columns];
    return b;
}

dense dense_of(const sample *s, number *values, int64_t index)
{
    const int64_t *shape = s->array.shape + s->array.rank - 2;
    return (dense){shape[0], shape[1], values + index * shape[0] * shape[1]};
}

/* NaN if any element is. */
static long double distance(dense a, const dense *b)
{
    long double largest = 0;
    for (int64_t j = 0; j < a.columns; j++) {
        long double sum = 0;
        for (int64_t i = 0; i < a.rows; i++)
            sum += cabsl(ENTRY(a, i, j) - (b ? ENTRY(*b, i, j) : 0));
        largest = sum > largest || isnan(sum) ? sum : largest;
    }
    return largest;
}

long double dense_norm(dense a)
{
    return distance(a, NULL);
}

void expect_ratio(test_case *t, const char *what, dense a, dense b, long double size,
                  long double scale, weft_dtype dtype)
{
    long double residual = distance(a, &b);
    long double ratio = residual == 0 ? 0 : residual / (size * scale * epsilon(dtype) / 2);
    expect(t, ratio < 30, "%s: the residual's ratio is %.3Lg", what, ratio);
}

void expect_orthonormal(test_case *t, const char *what, dense q, weft_dtype dtype)
{
    expect_ratio(t, what, dense_product(t, dense_adjoint(t, q), q), dense_identity(t, q.columns),
                 (long double)q.rows, 1, dtype);
}

const char *hardship_name(hardship kind)
{
    static const char *const names[] = {"random", "ill-conditioned", "rank-deficient", "tiny",
                                        "huge"};
    return names[kind];
}

/* a = (a H)', for a random reflector H. */
static dense reflect_and_turn(test_case *t, dense a, bool is_real, dense *v)
{
    if (!v->at) {
        *v = dense_new(t, a.columns, 1);
        for (int64_t i = 0; i < v->rows; i++)
            v->at[i] = case_uniform(t) + (is_real ? 0 : I * case_uniform(t));
    }
    dense row = dense_adjoint(t, *v);
    number length = dense_product(t, row, *v).at[0];
    dense change = dense_product(t, dense_product(t, a, *v), row);
    for (int64_t i = 0; i < a.rows * a.columns; i++)
        change.at[i] = a.at[i] - 2 * change.at[i] / length;
    return dense_adjoint(t, change);
}

/* Hides a diagonal of singular values behind reflectors on both sides. */
static dense with_spectrum(test_case *t, dense size, weft_dtype dtype, hardship how, bool definite)
{
    dense a = dense_new(t, size.rows, size.columns);
    int64_t k = a.rows < a.columns ? a.rows : a.columns;
    long double least = how != ILL_CONDITIONED ? 0.1L
                        : definite             ? sqrtl(epsilon(dtype))
                                               : 100 * epsilon(dtype);
    for (int64_t i = 0; i < (how == RANK_DEFICIENT ? (k + 1) / 2 : k); i++)
        ENTRY(a, i, i) = powl(least, (long double)i / (long double)k);
    for (int round = 0; round < 6; round++) {
        dense right = {0};
        dense left = {0};
        a = reflect_and_turn(t, a, !is_complex(dtype), &right);
        a = reflect_and_turn(t, a, !is_complex(dtype), definite ? &right : &left);
    }
    return a;
}

sample *hard_matrices(test_case *t, weft_dtype dtype, weft_shape shape, layout kind, hardship how,
                      bool definite)
{
    sample *s = sample_new(t, dtype, shape, kind);
    int64_t each = shape.dims[shape.rank - 2] * shape.dims[shape.rank - 1];
    long double vast = epsilon(dtype) > 1e-10 ? 1e27L : 1e280L;
    long double scale = how == TINY ? 1 / vast : how == HUGE_ENTRIES ? vast : 1;
    for (int64_t index = 0; index * each < s->count; index++) {
        dense a = dense_of(s, s->values, index);
        bool shaped = definite || how == ILL_CONDITIONED || how == RANK_DEFICIENT;
        dense made = shaped ? with_spectrum(t, a, dtype, how, definite) : a;
        for (int64_t i = 0; i < a.rows; i++)
            for (int64_t j = 0; j < a.columns; j++)
                ENTRY(a, i, j) =
                    scale * (definite ? (ENTRY(made, i, j) + conjl(ENTRY(made, j, i))) / 2
                                      : ENTRY(made, i, j));
    }
    sample_write(t, s);
    return s;
}
