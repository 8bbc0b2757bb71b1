/* weft_mpi_gemm, by SUMMA (van de Geijn and Watts, 1997). For each panel of the inner axis, the
 * owners broadcast their columns of a along the grid's rows and their rows of b along its columns.
 * The host broadcasts one pair of panels while the device multiplies the pair before. */
#include <limits.h>

#include "bindings/mpi/exchange.h"

enum { PANEL = 1024, SIDES = 2 };

typedef struct {
    weft_mpi_array matrix;
    int axis; /* the inner one: 1 of a, 0 of b */
    MPI_Comm line;
    weft_array panel;
    int64_t at, bytes; /* of its two places in the pinned memory, and of each */
} side;

typedef struct {
    weft_mpi_team *team;
    side sides[SIDES];
    int64_t depth, width; /* of the inner axis, and of a full panel */
} job;

static int owner_of(const job *j, const side *s, int64_t k)
{
    return wm_owner(j->depth, s->matrix.grid[s->axis], k);
}

static bool owns(const job *j, const side *s, int64_t k)
{
    return owner_of(j, s, k) == wm_coordinate(&s->matrix, s->axis, j->team->rank);
}

/* The panel that starts at k ends where it is full, or where either owner's block does. */
static wm_range panel_at(const job *j, int64_t k)
{
    wm_range panel = {k, wf_min(k + j->width, j->depth)};
    for (const side *s = j->sides; s < j->sides + SIDES && k < j->depth; s++)
        panel.end =
            wf_min(panel.end, wm_part(j->depth, s->matrix.grid[s->axis], owner_of(j, s, k)).end);
    return panel;
}

static weft_array own_panel(const job *j, const side *s, wm_range panel)
{
    int64_t first = wm_part(j->depth, s->matrix.grid[s->axis], owner_of(j, s, panel.first)).first;
    return weft_slice(s->matrix.local, s->axis, panel.first - first, panel.end - first, 1);
}

static weft_array parcel(const job *j, const side *s, wm_range panel, int turn)
{
    weft_shape shape = weft_shape_of(s->panel);
    shape.dims[s->axis] = panel.end - panel.first;
    return wm_view_in(j->team->pinned, s->at + turn * s->bytes, s->panel.dtype, shape);
}

static uint64_t queue_downloads(const job *j, wm_range panel, int turn)
{
    uint64_t fence = 0;
    for (const side *s = j->sides; s < j->sides + SIDES && panel.first < j->depth; s++)
        if (s->matrix.grid[s->axis] > 1 && owns(j, s, panel.first))
            wm_note(j->team,
                    wm_queue_copy(j->team, own_panel(j, s, panel), parcel(j, s, panel, turn)));
    wm_note(j->team, weft_fence(j->team->ctx, &fence));
    return fence;
}

/* Returns the panel on this rank's device. */
static weft_array broadcast(const job *j, const side *s, wm_range panel, int turn)
{
    weft_array travelling = parcel(j, s, panel, turn);
    MPI_Datatype element = wm_element_type(weft_dtype_size(travelling.dtype));
    wm_note(j->team, wm_mpi(MPI_Bcast(j->team->pinned_bytes + s->at + turn * s->bytes,
                                      (int)weft_size(travelling), element,
                                      owner_of(j, s, panel.first), s->line)));
    MPI_Type_free(&element);
    if (owns(j, s, panel.first))
        return own_panel(j, s, panel);
    weft_array arrived =
        weft_reshape(weft_slice(weft_reshape(s->panel, WEFT_SHAPE(weft_size(s->panel))), 0, 0,
                                weft_size(travelling), 1),
                     weft_shape_of(travelling));
    wm_note(j->team, wm_queue_copy(j->team, travelling, arrived));
    return arrived;
}

static void multiply_panels(const job *j, weft_array alpha, weft_array beta, weft_array sum,
                            const weft_gemm_options *options)
{
    wm_range panel = panel_at(j, 0);
    uint64_t fence = queue_downloads(j, panel, 0);
    for (int turn = 0; panel.first < j->depth; turn = !turn) {
        wm_note(j->team, weft_wait(j->team->ctx, fence));
        weft_array a = broadcast(j, &j->sides[0], panel, turn);
        weft_array b = broadcast(j, &j->sides[1], panel, turn);
        panel = panel_at(j, panel.end);
        fence = queue_downloads(j, panel, !turn);
        if (j->team->noted == WEFT_OK)
            wm_note(j->team, weft_gemm(j->team->ctx, alpha, a, b, beta, sum, options));
        beta = weft_int(1);
    }
}

static weft_status prepare_side(job *j, side *s, const weft_mpi_array *c, int64_t *pinned_bytes)
{
    weft_dtype dtype = s->matrix.local.dtype;
    if (!wm_same_grid(&s->matrix, c)) {
        weft_mpi_array given = s->matrix;
        TRY(wm_scratch_on_grid(j->team, dtype, given.shape, c, &s->matrix));
        TRY(wm_redistribute(j->team, &given, &s->matrix));
    }
    weft_shape shape = weft_shape_of(s->matrix.local);
    shape.dims[s->axis] = j->width;
    s->at = *pinned_bytes;
    s->bytes = wm_padded_bytes(dtype, shape);
    *pinned_bytes += 2 * s->bytes;
    return wm_scratch(j->team, dtype, shape, &s->panel);
}

static weft_status read_arguments(job *j, const weft_mpi_array *c)
{
    const weft_mpi_array *a = &j->sides[0].matrix, *b = &j->sides[1].matrix;
    TRY(wm_check_input(j->team, "a", a));
    TRY(wm_check_input(j->team, "b", b));
    TRY(wm_check_output(j->team, "c", c));
    if (a->shape.rank != 2 || b->shape.rank != 2 || a->shape.dims[1] != b->shape.dims[0] ||
        !wm_same_shape(c->shape, WEFT_SHAPE(a->shape.dims[0], b->shape.dims[1])))
        return wf_refuse("a is %s, b is %s and c is %s: they must be m x k, k x n and m x n",
                         DIMS_TEXT(a->shape), DIMS_TEXT(b->shape), DIMS_TEXT(c->shape));
    int64_t longest = wf_max(c->shape.dims[0] / c->grid[0], c->shape.dims[1] / c->grid[1]) + 1;
    j->depth = a->shape.dims[1];
    j->width = wf_min(wf_min(PANEL, j->depth), INT_MAX / longest);
    if (longest > INT_MAX)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "a block of c has a side of 2^31 or more");
    return WEFT_OK;
}

/* What the plain call accumulates in, so that no partial sum is rounded or truncated further. */
static weft_dtype dtype_of_sum(const job *j, const weft_array *alpha, const weft_array *beta,
                               weft_dtype of_c)
{
    weft_dtype dtype =
        wf_promote_pair(wf_promote_pair(j->sides[0].panel.dtype, j->sides[1].panel.dtype), of_c);
    if (wf_is_integer(dtype) && !(wf_is_integer(alpha->dtype) && wf_is_integer(beta->dtype)))
        return WEFT_F64;
    return wf_arithmetic_dtype(dtype);
}

static weft_status gemm(job *j, weft_array alpha, weft_array beta, const weft_mpi_array *c,
                        const weft_gemm_options *options)
{
    weft_mpi_team *team = j->team;
    const weft_array *a = &j->sides[0].matrix.local, *b = &j->sides[1].matrix.local;
    TRY(read_arguments(j, c));
    if (team->size == 1)
        return weft_gemm(team->ctx, alpha, *a, *b, beta, c->local, options);
    if (wf_is_complex(wf_promote_pair(a->dtype, b->dtype)) && !wf_is_complex(c->local.dtype))
        return wf_refuse("a or b is complex, and c is real");
    wm_term(team, ", precision %d", options ? options->precision : 0);
    int64_t pinned_bytes = 0;
    for (int i = 0; i < SIDES; i++)
        TRY(prepare_side(j, &j->sides[i], c, &pinned_bytes));
    TRY(wm_reserve_pinned(team, pinned_bytes));
    /* Apart from c, which may be an operand, and stays as it is after a failure. */
    weft_array sum;
    TRY(wm_scratch(team, dtype_of_sum(j, &alpha, &beta, c->local.dtype), weft_shape_of(c->local),
                   &sum));
    TRY(weft_copy(team->ctx, c->local, sum));
    TRY(wm_agree(team));
    for (int i = 0; i < SIDES; i++)
        wm_note(team, wm_line(team, c, j->sides[i].axis, &j->sides[i].line));
    if (j->depth > 0)
        multiply_panels(j, alpha, beta, sum, options);
    else
        wm_note(team, weft_gemm(team->ctx, alpha, *a, *b, beta, sum, options));
    TRY(wm_agree(team));
    return weft_copy(team->ctx, sum, c->local);
}

weft_status weft_mpi_gemm(weft_mpi_team *team, weft_array alpha, weft_mpi_array a, weft_mpi_array b,
                          weft_array beta, weft_mpi_array c, const weft_gemm_options *options)
{
    job j = {.team = team, .sides = {{.matrix = a, .axis = 1}, {.matrix = b, .axis = 0}}};
    return COLLECTIVE(team, gemm(&j, alpha, beta, &c, options));
}
