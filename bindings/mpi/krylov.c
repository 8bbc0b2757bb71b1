/* weft_mpi_krylov: weft_krylov on each rank's block, with callbacks that reach across the ranks.
 *
 * Each callback starts with an agreement. A rank that has left the solver with an error of its own
 * meets the others there, and so takes them out too. */
#include <string.h>

#include "bindings/mpi/halo.h"
#include "bindings/mpi/sparse.h"

_Static_assert(sizeof(weft_mpi_operator) == 80, "weft_mpi_operator is part of the ABI");

typedef struct {
    weft_mpi_team *team;
    weft_mpi_operator a;
    weft_mpi_array layout;
    weft_krylov_options given;
} job;

static weft_status apply(weft_context *ctx, void *user, weft_array in, weft_array out)
{
    const job *j = user;
    weft_mpi_array from = j->layout, to = j->layout;
    (void)ctx;
    from.local = in;
    to.local = out;
    if (j->a.sparse)
        return weft_mpi_sparse_multiply(j->team, weft_int(1), j->a.sparse, from, weft_int(0), to,
                                        NULL);
    if (j->a.weights)
        return weft_mpi_stencil(j->team, *j->a.weights, from, to, j->a.stencil);
    /* The caller's function may send messages of its own. */
    TRY(wm_agree(j->team));
    return j->a.apply(j->team, j->a.user, from, to);
}

static weft_status precondition(weft_context *ctx, void *user, weft_array in, weft_array out)
{
    const job *j = user;
    return j->given.precondition(ctx, j->given.user, in, out);
}

static int progress(void *user, int64_t iteration, double residual)
{
    const job *j = user;
    bool stops = j->given.progress && j->given.progress(j->given.user, iteration, residual);
    return wm_vote(j->team, &stops) != WEFT_OK || stops;
}

static weft_status sum_on_host(weft_mpi_team *team, weft_array values)
{
    bool is_double = values.dtype == WEFT_F64 || values.dtype == WEFT_C128;
    int count = (int)weft_size(values) * (wf_is_complex(values.dtype) ? 2 : 1);
    TRY(wm_reserve_pinned(team, wm_padded_bytes(values.dtype, weft_shape_of(values))));
    weft_array parcel = wm_view_in(team->pinned, 0, values.dtype, weft_shape_of(values));
    TRY(weft_copy_async(team->ctx, values, parcel));
    TRY(wm_drain(team));
    wm_term(team, "a sum of %d numbers in %s", count, is_double ? "f64" : "f32");
    TRY(wm_agree(team));
    TRY(wm_mpi(MPI_Allreduce(MPI_IN_PLACE, team->pinned_bytes, count,
                             is_double ? MPI_DOUBLE : MPI_FLOAT, MPI_SUM, team->comm)));
    return weft_copy_async(team->ctx, parcel, values);
}

static weft_status sum(weft_context *ctx, void *user, weft_array values)
{
    (void)ctx;
    return sum_on_host(((const job *)user)->team, values);
}

static weft_status read_arguments(job *j, const weft_mpi_array *b, const weft_mpi_array *x)
{
    static const weft_mpi_operator zeroed;
    const weft_mpi_operator *a = &j->a;
    const weft_krylov_options *o = &j->given;
    TRY(wm_check_blocks(j->team, "b", b, false));
    TRY(wm_check_blocks(j->team, "x", x, true));
    TRY(wm_check_alike("b", b, "x", x));
    if (!!a->sparse + !!a->weights + !!a->apply != 1 ||
        memcmp(a->reserved, zeroed.reserved, sizeof a->reserved) != 0)
        return wf_refuse("a needs exactly one of sparse, weights and apply, and zeros in reserved");
    if (o->sum)
        return wf_refuse("options->sum is set: the team takes the sums");
    if (a->weights)
        TRY(wm_check_operator_stencil(j->team, *a->weights, x, a->stencil));
    if (a->sparse) {
        TRY(wm_check_sparse(j->team, "a->sparse", a->sparse));
        if (b->shape.rank != 1 ||
            !wm_same_shape(a->sparse->shape, WEFT_SHAPE(b->shape.dims[0], b->shape.dims[0])))
            return wf_refuse(
                "the matrix is %s and b is %s: it must be square, and b a vector of its rows",
                DIMS_TEXT(a->sparse->shape), DIMS_TEXT(b->shape));
        if (b->bounds != a->sparse->row_bounds)
            return wf_refuse("b is not divided among the ranks as the matrix's rows are: see "
                             "weft_mpi_alloc_rows");
    }
    wm_term(j->team,
            ", method %d, restart %d, tolerances %.17g and %.17g, max_iterations %" PRId64
            ", guess %d",
            o->method, o->restart, o->tolerance, o->absolute_tolerance, o->max_iterations,
            o->guess != NULL);
    wm_term(j->team, ", preconditioner %d, block_rows %d, precondition %d, prepared %d",
            o->preconditioner, o->block_rows, o->precondition != NULL,
            o->prepared ? o->prepared->kind : 0);
    return WEFT_OK;
}

static weft_status solve(job *j, const weft_mpi_operator *a, const weft_mpi_array *b,
                         const weft_mpi_array *x, weft_krylov_report *report)
{
    weft_mpi_team *team = j->team;
    if (!a)
        return wf_refuse("a is NULL");
    j->a = *a;
    TRY(read_arguments(j, b, x));
    bool watched = j->given.progress != NULL;
    TRY(wm_vote(team, &watched));

    weft_krylov_options options = j->given;
    options.user = j;
    options.precondition = options.precondition ? precondition : NULL;
    options.progress = watched ? progress : NULL;
    options.sum = team->size > 1 ? sum : NULL;
    weft_linear_operator own = {.sparse = a->sparse ? &a->sparse->own : NULL,
                                .apply = apply,
                                .user = j,
                                .diagonal = a->diagonal};
    return weft_krylov(team->ctx, &own, b->local, x->local, report, &options);
}

weft_status weft_mpi_krylov(weft_mpi_team *team, const weft_mpi_operator *a, weft_mpi_array b,
                            weft_mpi_array x, weft_krylov_report *report,
                            const weft_krylov_options *options)
{
    job j = {.team = team, .layout = x, .given = options ? *options : (weft_krylov_options){0}};
    return COLLECTIVE(team, solve(&j, a, &b, &x, report));
}
