/* The Hermitian eigenproblem. The drivers syev, syevd, syevr, syevx, sygv, sygvd and sygvx, and
 * their complex kin, are one routine here. They are told apart by their arguments. */
#include "bindings/lapack/work.h"

static void set_workspaces(const lapack_call *c, int64_t *least)
{
    int64_t n = c->numbers[N];
    bool vectors = c->numbers[JOBU] == 'V';
    if (c->at[ISUPPZ]) {
        least[LWORK] = (c->is_complex ? 2 : 26) * n;
        least[LRWORK] = 24 * n;
        least[LIWORK] = 10 * n;
    } else if (c->at[IFAIL]) {
        least[LWORK] = n > 1 || c->at[B] ? (c->is_complex ? 2 : 8) * n : 1;
    } else if (!c->at[LIWORK]) {
        least[LWORK] = (c->is_complex ? 2 : 3) * n - 1;
    } else if (n > 1) {
        least[LWORK] = c->is_complex ? (vectors ? 2 * n + n * n : n + 1)
                       : vectors     ? 1 + 6 * n + 2 * n * n
                                     : 2 * n + 1;
        least[LRWORK] = vectors ? 1 + 5 * n + 2 * n * n : n;
        least[LIWORK] = vectors ? 3 + 5 * n : 1;
    }
}

static field bad_choice(const lapack_call *c)
{
    const int64_t *n = c->numbers;
    if (n[ITYPE] > 3)
        return ITYPE;
    if (n[RANGE] == 'V')
        return n[N] > 0 && lapack_real(c, VU, 0) <= lapack_real(c, VL, 0) ? VU : FIELDS;
    if (n[RANGE] != 'I')
        return FIELDS;
    if (n[IL] < 1 || n[IL] > lapack_max(n[N], 1))
        return IL;
    return n[IU] < lapack_min(n[N], n[IL]) || n[IU] > n[N] ? IU : FIELDS;
}

static void describe(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    plan->letters[JOBU] = "NV";
    plan->letters[RANGE] = "AVI";
    plan->least[ITYPE] = 1;
    plan->least[LDU] = n[JOBU] == 'V' ? n[N] : 1;
    set_workspaces(c, plan->least);
    plan->refused = bad_choice(c);
    plan->multiplications =
        lapack_product(n[N], n[N], n[N]) * ((n[JOBU] == 'V' ? 3 : 1) + (c->at[B] ? 1 : 0));
}

static void store_counts(const lapack_call *c, int64_t count)
{
    lapack_set_integer(c, COUNT, 0, count);
    for (int64_t i = 0; i < count && c->numbers[JOBU] == 'V'; i++) {
        if (c->at[IFAIL]) {
            lapack_set_integer(c, IFAIL, i, 0);
        } else if (count == c->numbers[N] && c->numbers[RANGE] != 'V') {
            /* Where a vector may not be 0. LAPACK gives that only for all, so callers leave no
             * room. */
            lapack_set_integer(c, ISUPPZ, 2 * i, 1);
            lapack_set_integer(c, ISUPPZ, 2 * i + 1, c->numbers[N]);
        }
    }
}

static void syev(lapack_work *w, const lapack_call *c)
{
    const int64_t *n = c->numbers;
    int64_t count = n[RANGE] == 'I' && n[N] > 0 ? n[IU] + 1 - n[IL] : n[N];
    weft_array counted = weft_host(&count, WEFT_I64, WEFT_SCALAR);
    weft_eighx_options options = {.type = (int32_t)n[ITYPE], .info = w->reports.info};
    if (n[RANGE] == 'V' && n[N] > 0) {
        options.by_value = true;
        options.low = lapack_real(c, VL, 0);
        options.high = lapack_real(c, VU, 0);
        options.count = &counted;
    } else if (n[RANGE] == 'I') {
        options.first = n[IL] - 1;
    }
    weft_array a = lapack_fetch(w, lapack_lower(c, A)), vectors = columns_of(a, 0, count);
    weft_array values = lapack_new(w, c->real, WEFT_SHAPE(count));
    weft_array b = c->at[B] ? lapack_fetch(w, lapack_lower(c, B)) : (weft_array){0};
    DO(eighx, a, c->at[B] ? &b : NULL, values, n[JOBU] == 'V' ? &vectors : NULL, &options);
    if (lapack_gives_up(w, w->found))
        count = 0;
    if (c->at[B] && w->info == 0) {
        DO(cholesky, b, b, &w->reports);
        lapack_store_lower(w, b, lapack_lower(c, B));
    }
    lapack_store(w, rows_of(values, 0, count), lapack_vector(c, W, c->real, count));
    if (n[JOBU] == 'V')
        lapack_store(w, columns_of(a, 0, count), lapack_matrix(c, c->at[LDU] ? U : A, n[N], count));
    if (c->at[COUNT] && !w->status)
        store_counts(c, count);
}

const lapack_routine lapack_syev = {describe, syev};
