#include "bindings/lapack/work.h"

#include <complex.h>
#include <stdlib.h>

void lapack_run(lapack_work *w, const lapack_routine *routine)
{
    w->found_view = weft_host(&w->found, WEFT_I32, WEFT_SCALAR);
    w->reports.info = &w->found_view;
    routine->run(w, w->call);
    while (w->array_count > 0)
        weft_free(w->ctx, w->arrays[--w->array_count]);
    while (w->block_count > 0)
        free(w->blocks[--w->block_count]);
}

bool lapack_gives_up(lapack_work *w, int64_t info)
{
    if (w->status || w->found == 0)
        return false;
    w->info = info;
    w->status = w->defers ? WEFT_ERROR_UNSUPPORTED : WEFT_OK;
    return true;
}

/* ---- The caller's arrays */

weft_array lapack_matrix(const lapack_call *c, field which, int64_t rows, int64_t columns)
{
    return weft_host_strided(c->at[which], c->dtype, WEFT_SHAPE(rows, columns),
                             (int64_t[]){1, c->numbers[LDA + which - A]});
}

weft_array lapack_vector(const lapack_call *c, field which, weft_dtype dtype, int64_t length)
{
    return weft_host(c->at[which], dtype, WEFT_SHAPE(length));
}

weft_array lapack_lower(const lapack_call *c, field which)
{
    weft_array a = lapack_matrix(c, which, c->numbers[N], c->numbers[N]);
    return c->numbers[UPLO] == 'U' ? adjoint_of(a) : a;
}

/* ---- Temporaries */

weft_array lapack_new(lapack_work *w, weft_dtype dtype, weft_shape shape)
{
    weft_array a = {0};
    if (DO(alloc, dtype, shape, &a) == WEFT_OK)
        w->arrays[w->array_count++] = a;
    return a;
}

weft_array lapack_fetch(lapack_work *w, weft_array a)
{
    weft_array copy = lapack_new(w, (weft_dtype)a.dtype, weft_shape_of(a));
    DO(copy, a, copy);
    return copy;
}

weft_array lapack_identity(lapack_work *w, int64_t n)
{
    weft_array a = lapack_new(w, w->call->dtype, WEFT_SHAPE(n, n));
    DO(copy, weft_int(0), a);
    DO(copy, weft_int(1), weft_diagonal(a, 0, 1));
    return a;
}

void *lapack_block(lapack_work *w, int64_t bytes)
{
    void *block = w->status ? NULL : calloc((size_t)bytes + 1, 1);
    if (block)
        w->blocks[w->block_count++] = block;
    else if (!w->status)
        w->status = WEFT_ERROR_MEMORY;
    return block;
}

int64_t lapack_first_zero(lapack_work *w, weft_array a)
{
    int64_t n = lapack_min(a.shape[0], a.shape[1]);
    double complex *diagonal = lapack_block(w, n * (int64_t)sizeof *diagonal);
    DO(copy, weft_diagonal(a, 0, 1), weft_host(diagonal, WEFT_C128, WEFT_SHAPE(n)));
    for (int64_t i = 0; diagonal && !w->status && i < n; i++)
        if (diagonal[i] == 0)
            return i + 1;
    return 0;
}

/* ---- Results */

void lapack_store(lapack_work *w, weft_array from, weft_array to)
{
    w->has_stored |= DO(copy, from, to) == WEFT_OK;
}

enum { SMALL_TRIANGLE = 256 };

/* A small triangle passes through `room`, and the rectangles between those go straight. */
static void store_triangle(lapack_work *w, weft_array from, weft_array to, void *room)
{
    int64_t n = to.shape[0], half = n / 2;
    if (w->status)
        return;
    if (n > SMALL_TRIANGLE) {
        store_triangle(w, columns_of(rows_of(from, 0, half), 0, half),
                       columns_of(rows_of(to, 0, half), 0, half), room);
        from = rows_of(from, half, n), to = rows_of(to, half, n);
        lapack_store(w, columns_of(from, 0, half), columns_of(to, 0, half));
        store_triangle(w, columns_of(from, half, n), columns_of(to, half, n), room);
        return;
    }
    weft_array square = weft_host(room, w->call->dtype, WEFT_SHAPE(n, n));
    DO(copy, from, square);
    for (int64_t j = 0; j < n; j++)
        lapack_store(w, rows_of(weft_index(square, 1, j), j, n),
                     rows_of(weft_index(to, 1, j), j, n));
}

void lapack_store_lower(lapack_work *w, weft_array from, weft_array to)
{
    int64_t side = lapack_min(to.shape[0], SMALL_TRIANGLE);
    store_triangle(w, from, to, lapack_block(w, side * side * weft_dtype_size(w->call->dtype)));
}

void lapack_store_pivots(lapack_work *w, weft_array pivots)
{
    const lapack_call *c = w->call;
    lapack_store(w, pivots, lapack_vector(c, IPIV, c->integer, pivots.shape[0]));
    for (int64_t i = 0; !w->status && i < pivots.shape[0]; i++)
        lapack_set_integer(c, IPIV, i, lapack_integer(c, IPIV, i) + 1);
}
