/* weft_mpi_sparse_multiply: the rank's own columns while the ghosts travel, and then the border. */
#include "bindings/mpi/sparse.h"

static weft_status check(weft_mpi_team *team, const weft_mpi_sparse *a, const weft_mpi_array *x,
                         const weft_mpi_array *y, const weft_sparse_options *options)
{
    TRY(wm_check_sparse(team, "a", a));
    TRY(wm_check_blocks(team, "x", x, false));
    TRY(wm_check_blocks(team, "y", y, true));
    if (options && options->transpose)
        return wf_refuse("options->transpose does not work across ranks");
    if (!wm_same_shape(x->shape, WEFT_SHAPE(a->shape.dims[1])) ||
        !wm_same_shape(y->shape, WEFT_SHAPE(a->shape.dims[0])))
        return wf_refuse(
            "a is %s, x is %s and y is %s: x needs an element for each column, and y for "
            "each row",
            DIMS_TEXT(a->shape), DIMS_TEXT(x->shape), DIMS_TEXT(y->shape));
    if (x->bounds != a->column_bounds || y->bounds != a->row_bounds)
        return wf_refuse("%s is not divided among the ranks as a's %s are: see weft_mpi_alloc_rows",
                         x->bounds != a->column_bounds ? "x" : "y",
                         x->bounds != a->column_bounds ? "columns" : "rows");
    wm_term(team, ", conjugate %d", options && options->conjugate);
    return WEFT_OK;
}

static weft_status list_ghosts(wm_exchange *e, const weft_mpi_sparse *a, weft_array x,
                               weft_array *ghosts)
{
    weft_mpi_team *team = e->team;
    weft_array outgoing;
    TRY(wm_scratch(team, e->dtype, weft_shape_of(a->wanted), &outgoing));
    TRY(wm_scratch(team, e->dtype, WEFT_SHAPE(a->border.columns), ghosts));
    TRY(weft_gather(team->ctx, x, a->wanted, 0, outgoing, NULL));
    int64_t sent = 0, received = 0;
    for (int rank = 0; rank < team->size; rank++) {
        int sends = a->counts[rank], receives = a->counts[team->size + rank];
        if (sends > 0)
            TRY(wm_send(e, rank, weft_slice(outgoing, 0, sent, sent + sends, 1)));
        if (receives > 0)
            TRY(wm_receive(e, rank, weft_slice(*ghosts, 0, received, received + receives, 1)));
        sent += sends;
        received += receives;
    }
    return WEFT_OK;
}

static weft_status multiply(weft_mpi_team *team, weft_array alpha, const weft_mpi_sparse *a,
                            const weft_mpi_array *x, weft_array beta, const weft_mpi_array *y,
                            const weft_sparse_options *options)
{
    weft_context *ctx = team->ctx;
    TRY(check(team, a, x, y, options));
    if (team->size == 1)
        return weft_sparse_multiply(ctx, alpha, a->own, x->local, beta, y->local, options);
    /* A product with no columns checks the other arguments. */
    weft_array no_x = weft_broadcast(weft_reshape(x->local, WEFT_SHAPE(a->own.columns, 1)),
                                     WEFT_SHAPE(a->own.columns, 0));
    weft_array no_y = weft_slice(weft_reshape(y->local, WEFT_SHAPE(a->own.rows, 1)), 1, 0, 0, 1);
    TRY(weft_sparse_multiply(ctx, alpha, a->own, no_x, beta, no_y, options));
    TRY(wm_set_apart(team, &alpha, y->local));

    wm_exchange e = {.team = team, .dtype = x->local.dtype, .overlapped = true};
    /* A narrower y would round each of the two parts. */
    weft_dtype dtype =
        wf_promote_pair(wf_promote_pair(a->own.dtype, x->local.dtype), y->local.dtype);
    weft_array ghosts, border, sum = y->local;
    bool staged = (int32_t)dtype != sum.dtype;
    if (staged) {
        TRY(wm_scratch(team, dtype, weft_shape_of(sum), &sum));
        TRY(weft_copy(ctx, y->local, sum));
    }
    TRY(list_ghosts(&e, a, x->local, &ghosts));
    TRY(wm_scratch(team, dtype, WEFT_SHAPE(a->border.rows), &border));
    TRY(wm_exchange_begin(&e));
    wm_note(team, weft_sparse_multiply(ctx, alpha, a->own, x->local, beta, sum, options));
    wm_exchange_end(&e);
    TRY(team->noted);
    TRY(weft_sparse_multiply(ctx, alpha, a->border, ghosts, weft_int(0), border, options));
    TRY(weft_scatter_add(ctx, border, a->border_rows, 0, sum, NULL));
    return staged ? weft_copy(ctx, sum, y->local) : WEFT_OK;
}

weft_status weft_mpi_sparse_multiply(weft_mpi_team *team, weft_array alpha,
                                     const weft_mpi_sparse *a, weft_mpi_array x, weft_array beta,
                                     weft_mpi_array y, const weft_sparse_options *options)
{
    return COLLECTIVE(team, multiply(team, alpha, a, &x, beta, &y, options));
}
