/* sytrf and hetrf, and with a B their drivers sysv and hesv. An upper triangle is factored from its
 * last row, so it is a lower one that is read backwards. */
#include <complex.h>
#include <string.h>

#include "bindings/lapack/work.h"

static void describe(const lapack_call *c, lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    plan->multiplications = lapack_product(n[N], n[N], n[N] + 6 * n[NRHS]) / 6;
}

static weft_array backwards_if_upper(const lapack_call *c, weft_array a, int axes)
{
    for (int axis = 0; axis < axes && c->numbers[UPLO] == 'U' && c->numbers[N] > 0; axis++)
        a = weft_slice(a, axis, -1, -c->numbers[N] - 1, -1);
    return a;
}

/* Where LAPACK's exchanges have brought each row so far. */
typedef struct {
    int32_t *row_at, *place_of;
} positions;

/* Brings `row` to place k, and returns the place that it had. */
static int32_t bring(positions *p, int32_t row, int32_t k)
{
    int32_t place = p->place_of[row], other = p->row_at[k];
    p->row_at[place] = other, p->place_of[other] = place;
    p->row_at[k] = row, p->place_of[row] = k;
    return place;
}

/* Weft's L has its rows in their final order. LAPACK leaves each column's rows where they were when
 * it was eliminated, and lists the exchanges. `over` is the diagonal over D's. */
static void store_factors(lapack_work *w, weft_array ld, const int32_t *order,
                          const double complex *over)
{
    const lapack_call *c = w->call;
    int32_t n = (int32_t)c->numbers[N];
    int64_t size = weft_dtype_size(c->dtype);
    int32_t *lists = lapack_block(w, 3 * (int64_t)n * (int64_t)sizeof *lists);
    char *columns = lapack_block(w, (int64_t)n * n * size);
    DO(copy, weft_transpose(ld), weft_host(columns, c->dtype, WEFT_SHAPE(n, n)));
    if (w->status || !lists || !columns)
        return;
    positions p = {lists, lists + n};
    int32_t *last_place_of = lists + 2 * (int64_t)n;
    for (int32_t i = 0; i < n; i++)
        p.row_at[i] = p.place_of[i] = last_place_of[order[i]] = i;
    bool upper = c->numbers[UPLO] == 'U';
    w->has_stored = true;
    for (int32_t k = 0, rows = 1; k < n; k += rows) {
        rows = k + 1 < n && over[k] != 0 ? 2 : 1;
        int64_t place = bring(&p, order[k + rows - 1], k + rows - 1);
        for (int64_t j = k; j < k + rows; j++) {
            int64_t own = upper ? n - 1 - j : j;
            char *column = (char *)c->at[A] + own * c->numbers[LDA] * size;
            lapack_set_integer(c, IPIV, own,
                               (upper ? n - place : place + 1) * (rows == 2 ? -1 : 1));
            for (int64_t i = j; i < n; i++)
                memcpy(column + (upper ? n - 1 - i : i) * size,
                       columns + (j * n + last_place_of[p.row_at[i]]) * size, (size_t)size);
        }
    }
}

static void sytrf(lapack_work *w, const lapack_call *c)
{
    int64_t n = c->numbers[N];
    if (n == 0)
        return;
    weft_array a = backwards_if_upper(c, lapack_matrix(c, A, n, n), 2), ld = lapack_fetch(w, a);
    weft_array order = lapack_new(w, WEFT_I32, WEFT_SHAPE(n));
    DO(ldl, ld, c->structure, ld, order, &w->reports);
    w->info = w->found && c->numbers[UPLO] == 'U' ? n + 1 - w->found : w->found;
    weft_array b = {0}, x = {0};
    if (c->numbers[NRHS] > 0 && w->info == 0) {
        b = backwards_if_upper(c, lapack_matrix(c, B, n, c->numbers[NRHS]), 1);
        x = lapack_fetch(w, b);
        DO(ldl_solve, ld, order, c->structure, x, x, &w->reports);
    }

    int32_t *rows = lapack_block(w, n * (int64_t)sizeof *rows);
    double complex *over = lapack_block(w, n * (int64_t)sizeof *over);
    weft_array above = weft_diagonal(columns_of(ld, 1, n), 0, 1),
               below = weft_diagonal(rows_of(ld, 1, n), 0, 1);
    DO(copy, order, weft_host(rows, WEFT_I32, WEFT_SHAPE(n)));
    DO(copy, above, weft_host(over, WEFT_C128, WEFT_SHAPE(n - 1)));
    /* In each place one of the two is 0. */
    DO(axpy, weft_int(1), c->structure == WEFT_STRUCTURE_HERMITIAN ? weft_conj(above) : above,
       below, NULL);
    if (rows && over)
        store_factors(w, ld, rows, over);
    if (b.rank > 0)
        lapack_store(w, x, b);
}

const lapack_routine lapack_sytrf = {describe, sytrf};
