/* The general eigenproblem: geev and gees. */
#include <complex.h>

#include "bindings/lapack/work.h"

static void describe_geev(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    bool vectors = n[JOBU] == 'V' || n[JOBV] == 'V';
    plan->letters[JOBU] = plan->letters[JOBV] = "NV";
    plan->least[LDU] = n[JOBU] == 'V' ? n[N] : 1;
    plan->least[LDV] = n[JOBV] == 'V' ? n[N] : 1;
    plan->least[LWORK] = (c->is_complex ? 2 : vectors && !c->at[SORT] ? 4 : 3) * n[N];
    plan->multiplications = lapack_product(n[N], n[N], n[N]) * (vectors ? 12 : 5);
}

static weft_dtype complex_of(const lapack_call *c)
{
    return c->real == WEFT_F64 ? WEFT_C128 : WEFT_C64;
}

static void store_values(lapack_work *w, const lapack_call *c, weft_array values)
{
    int64_t n = c->numbers[N];
    lapack_store(w, c->is_complex ? values : weft_real_part(values),
                 lapack_vector(c, W, c->dtype, n));
    if (!c->is_complex)
        lapack_store(w, weft_imag_part(values), lapack_vector(c, WI, c->dtype, n));
}

/* The real and the imaginary part of a conjugate pair's first vector take the pair's two columns.
 */
static weft_array packed(lapack_work *w, const lapack_call *c, weft_array values,
                         weft_array vectors)
{
    int64_t n = c->numbers[N];
    double complex *own = lapack_block(w, n * (int64_t)sizeof *own);
    int64_t *parts = lapack_block(w, n * (int64_t)sizeof *parts);
    DO(copy, values, weft_host(own, WEFT_C128, WEFT_SHAPE(n)));
    for (int64_t j = 0; own && parts && j < n; j++)
        parts[j] = cimag(own[j]) < 0 ? 2 * j - 1 : 2 * j;
    weft_array result = lapack_new(w, c->dtype, WEFT_SHAPE(n, n));
    DO(gather, weft_reinterpret(vectors, c->real), weft_host(parts, WEFT_I64, WEFT_SHAPE(1, n)), 1,
       result, NULL);
    return result;
}

static void geev(lapack_work *w, const lapack_call *c)
{
    int64_t n = c->numbers[N];
    if (n == 0)
        return;
    const bool wanted[] = {c->numbers[JOBU] == 'V', c->numbers[JOBV] == 'V'};
    weft_array a = lapack_fetch(w, lapack_matrix(c, A, n, n)), sides[2];
    weft_array values = lapack_new(w, complex_of(c), WEFT_SHAPE(n));
    for (int i = 0; i < 2; i++)
        sides[i] = lapack_new(w, complex_of(c), WEFT_SHAPE(wanted[i] ? n : 0, n));
    DO(eig, a, values, wanted[0] ? &sides[0] : NULL, wanted[1] ? &sides[1] : NULL, &w->reports);
    lapack_gives_up(w, n);
    for (int i = 0; i < 2; i++)
        sides[i] = wanted[i] && !c->is_complex ? packed(w, c, values, sides[i]) : sides[i];
    store_values(w, c, values);
    for (int i = 0; i < 2; i++)
        if (wanted[i])
            lapack_store(w, sides[i], lapack_matrix(c, i == 0 ? U : V, n, n));
}

static void describe_gees(const lapack_call *c, lapack_plan *plan)
{
    describe_geev(c, plan);
    plan->letters[SORT] = "NS";
    plan->is_lacking = c->numbers[SORT] == 'S';
}

static void gees(lapack_work *w, const lapack_call *c)
{
    int64_t n = c->numbers[N];
    bool wanted = c->numbers[JOBU] == 'V';
    weft_array a = lapack_matrix(c, A, n, n), t = lapack_fetch(w, a);
    weft_array values = lapack_new(w, complex_of(c), WEFT_SHAPE(n));
    weft_array z = lapack_new(w, c->dtype, WEFT_SHAPE(wanted ? n : 0, n));
    DO(schur, t, t, wanted ? &z : NULL, &values, &w->reports);
    lapack_gives_up(w, n);
    lapack_store(w, t, a);
    store_values(w, c, values);
    if (wanted)
        lapack_store(w, z, lapack_matrix(c, U, n, n));
    lapack_set_integer(c, COUNT, 0, 0);
}

const lapack_routine lapack_geev = {describe_geev, geev}, lapack_gees = {describe_gees, gees};
