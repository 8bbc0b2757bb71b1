/* Making and freeing distributed sparse matrices. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/mpi/sparse.h"

/* This rank's rows on the host, counted from 0. */
typedef struct {
    weft_mpi_team *team;
    weft_sparse_options options;
    wm_range own_columns;
    int64_t rows, entries;
    int64_t *starts, *columns;
    weft_array values;
    int64_t ghost_count, *ghosts;
} local_rows;

static weft_status fetch_indices(weft_mpi_team *team, const char *name, weft_array given, int base,
                                 int64_t **indices)
{
    TRY(wm_check_view(team, name, given, false));
    if (given.rank != 1 || !wf_is_integer(given.dtype))
        return wf_refuse("%s must be a vector of integers", name);
    TRY(wm_host_scratch(team, given.shape[0] * (int64_t)sizeof **indices, (void *)indices));
    TRY(weft_copy(team->ctx, given, weft_host(*indices, WEFT_I64, weft_shape_of(given))));
    for (int64_t i = 0; i < given.shape[0]; i++)
        (*indices)[i] -= base;
    return WEFT_OK;
}

static wm_range columns_of(const weft_mpi_team *team, const weft_mpi_sparse *a, int rank)
{
    if (a->column_bounds)
        return (wm_range){a->column_bounds[rank], a->column_bounds[rank + 1]};
    return wm_part(a->shape.dims[1], team->size, rank);
}

static weft_status fetch_rows(local_rows *r, weft_shape shape, const weft_array given[3],
                              weft_mpi_sparse *a)
{
    weft_mpi_team *team = r->team;
    int base = r->options.base;
    if (base != 0 && base != 1)
        return wf_refuse("options->base is %d: it must be 0 or 1", base);
    TRY(fetch_indices(team, "starts", given[0], base, &r->starts));
    TRY(fetch_indices(team, "indices", given[1], base, &r->columns));
    if (given[0].shape[0] == 0)
        return wf_refuse("starts is empty: it needs one element more than this rank has rows");
    r->rows = given[0].shape[0] - 1;
    r->entries = given[1].shape[0];
    weft_mpi_array rows;
    TRY(wm_lay_out_rows(team, r->rows, &rows));
    if (rows.shape.dims[0] != shape.dims[0])
        return wf_refuse("the ranks' starts hold %" PRId64
                         " rows in all, and the matrix has %" PRId64,
                         rows.shape.dims[0], shape.dims[0]);
    a->row_bounds = rows.bounds;
    a->column_bounds = shape.dims[0] == shape.dims[1] ? rows.bounds : NULL;
    r->own_columns = columns_of(team, a, team->rank);
    bool ascends = r->starts[0] == 0 && r->starts[r->rows] == r->entries;
    for (int64_t row = 0; row < r->rows; row++)
        ascends &= r->starts[row] <= r->starts[row + 1];
    if (!ascends)
        return wf_refuse("starts must ascend from %d to %" PRId64, base, r->entries + base);
    for (int64_t i = 0; i < r->entries; i++)
        if (r->columns[i] < 0 || r->columns[i] >= shape.dims[1])
            return wf_refuse("indices[%" PRId64 "] is %" PRId64
                             ", which is out of range: it must be from %d to %" PRId64,
                             i, r->columns[i] + base, base, shape.dims[1] - 1 + base);
    r->options.base = 0;
    r->values = weft_broadcast(given[2], WEFT_SHAPE(r->entries));
    return wm_check_view(team, "values", r->values, false);
}

static bool is_ghost(const local_rows *r, int64_t column)
{
    return column < r->own_columns.first || column >= r->own_columns.end;
}

static int ascending(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static weft_status find_ghosts(local_rows *r)
{
    int64_t count = 0;
    TRY(wm_host_scratch(r->team, r->entries * (int64_t)sizeof *r->ghosts, (void *)&r->ghosts));
    for (int64_t i = 0; i < r->entries; i++)
        if (is_ghost(r, r->columns[i]))
            r->ghosts[count++] = r->columns[i];
    qsort(r->ghosts, (size_t)count, sizeof *r->ghosts, ascending);
    for (int64_t i = 0; i < count; i++)
        if (i == 0 || r->ghosts[i] != r->ghosts[r->ghost_count - 1])
            r->ghosts[r->ghost_count++] = r->ghosts[i];
    return WEFT_OK;
}

static weft_status upload_indices(weft_mpi_team *team, int64_t *indices, int64_t count,
                                  weft_array *out)
{
    TRY(weft_alloc(team->ctx, WEFT_I64, WEFT_SHAPE(count), out));
    return weft_copy(team->ctx, weft_host(indices, WEFT_I64, WEFT_SHAPE(count)), *out);
}

/* Makes a->border and a->border_rows, or a->own. */
static weft_status make_part(const local_rows *r, bool border, weft_mpi_sparse *a)
{
    weft_mpi_team *team = r->team;
    int first_temporary = team->temporary_count;
    int64_t bytes = weft_dtype_size(r->values.dtype);
    int64_t *starts = NULL, *kept_rows = NULL, *columns = NULL;
    char *values = NULL;
    TRY(wm_host_scratch(team, 8 * (r->rows + 1), (void *)&starts));
    TRY(wm_host_scratch(team, 8 * r->rows, (void *)&kept_rows));
    TRY(wm_host_scratch(team, 8 * r->entries, (void *)&columns));
    TRY(wm_host_scratch(team, bytes * r->entries, (void *)&values));
    TRY(weft_copy(team->ctx, r->values,
                  weft_host(values, r->values.dtype, WEFT_SHAPE(r->entries))));
    int64_t rows = 0, count = 0;
    for (int64_t row = 0; row < r->rows; row++) {
        for (int64_t i = r->starts[row]; i < r->starts[row + 1]; i++) {
            if (is_ghost(r, r->columns[i]) != border)
                continue;
            columns[count] =
                border ? (int64_t *)bsearch(&r->columns[i], r->ghosts, (size_t)r->ghost_count,
                                            sizeof *r->ghosts, ascending) -
                             r->ghosts
                       : r->columns[i] - r->own_columns.first;
            memmove(values + bytes * count++, values + bytes * i, (size_t)bytes);
        }
        if (!border || count > starts[rows]) {
            kept_rows[rows++] = row;
            starts[rows] = count;
        }
    }
    int64_t width = border ? r->ghost_count : r->own_columns.end - r->own_columns.first;
    TRY(weft_sparse_from_csr(team->ctx, WEFT_SHAPE(rows, width),
                             weft_host(starts, WEFT_I64, WEFT_SHAPE(rows + 1)),
                             weft_host(columns, WEFT_I64, WEFT_SHAPE(count)),
                             weft_host(values, r->values.dtype, WEFT_SHAPE(count)),
                             border ? &a->border : &a->own, &r->options));
    if (border)
        TRY(upload_indices(team, kept_rows, rows, &a->border_rows));
    for (int i = first_temporary; i < team->temporary_count; i++)
        wm_free_early(team, i);
    return WEFT_OK;
}

/* Tells each rank which of its elements this one needs. */
static weft_status order_ghosts(const local_rows *r, weft_mpi_sparse *a)
{
    weft_mpi_team *team = r->team;
    int size = team->size;
    if (r->ghost_count > INT_MAX)
        return wf_fail(WEFT_ERROR_UNSUPPORTED,
                       "this rank needs 2^31 or more elements of x from others");
    int *firsts = NULL;
    TRY(wm_host_scratch(team, 2 * (int64_t)sizeof *firsts * size, (void *)&firsts));
    for (int64_t i = 0, owner = 0; i < r->ghost_count; i++) {
        while (r->ghosts[i] >= columns_of(team, a, (int)owner).end)
            owner++;
        a->counts[size + owner]++;
    }
    TRY(wm_agree(team));
    TRY(wm_mpi(MPI_Alltoall(a->counts + size, 1, MPI_INT, a->counts, 1, MPI_INT, team->comm)));
    int64_t total = 0, *wanted = NULL;
    for (int rank = 0; rank < size; total += a->counts[rank++]) {
        firsts[rank] = (int)total;
        firsts[size + rank] = rank > 0 ? firsts[size + rank - 1] + a->counts[size + rank - 1] : 0;
    }
    if (total > INT_MAX)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "other ranks need 2^31 or more elements of x");
    TRY(wm_host_scratch(team, total * (int64_t)sizeof *wanted, (void *)&wanted));
    TRY(wm_agree(team));
    TRY(wm_mpi(MPI_Alltoallv(r->ghosts, a->counts + size, firsts + size, MPI_INT64_T, wanted,
                             a->counts, firsts, MPI_INT64_T, team->comm)));
    for (int64_t i = 0; i < total; i++)
        wanted[i] -= r->own_columns.first;
    return upload_indices(team, wanted, total, &a->wanted);
}

static weft_status build(local_rows *r, weft_shape shape, const weft_array given[3],
                         weft_mpi_sparse **a)
{
    weft_mpi_team *team = r->team;
    if (!a)
        return wf_refuse("out is NULL");
    if (shape.rank != 2 || shape.dims[0] < 0 || shape.dims[1] < 0)
        return wf_refuse("shape must be WEFT_SHAPE(rows, columns), with neither negative");
    *a = calloc(1, sizeof **a + 2 * sizeof(int) * (size_t)team->size);
    if (!*a)
        return wf_no_host_memory();
    **a = (weft_mpi_sparse){.next = team->matrices, .shape = shape};
    team->matrices = *a;
    TRY(fetch_rows(r, shape, given, *a));
    TRY(find_ghosts(r));
    TRY(make_part(r, false, *a));
    TRY(make_part(r, true, *a));
    wm_term(team, ", shape %s in %s", DIMS_TEXT(shape), weft_dtype_name((*a)->own.dtype));
    return order_ghosts(r, *a);
}

weft_status weft_mpi_sparse_from_csr(weft_mpi_team *team, weft_shape shape, weft_array starts,
                                     weft_array indices, weft_array values, weft_mpi_sparse **out,
                                     const weft_sparse_options *options)
{
    local_rows r = {.team = team, .options = options ? *options : (weft_sparse_options){0}};
    weft_mpi_sparse *made = NULL;
    const weft_array given[] = {starts, indices, values};
    weft_status status = COLLECTIVE(team, build(&r, shape, given, out ? &made : NULL));
    if (status == WEFT_OK && made) {
        made->serial = ++team->matrices_made; /* only now is it known that every rank counts it */
        *out = made;
    } else if (made) {
        weft_mpi_sparse_free(team, made);
    }
    return status;
}

static weft_mpi_sparse **link_to(weft_mpi_team *team, const weft_mpi_sparse *a)
{
    weft_mpi_sparse **link = &team->matrices;
    while (*link && *link != a)
        link = &(*link)->next;
    return link;
}

weft_status wm_check_sparse(weft_mpi_team *team, const char *name, const weft_mpi_sparse *a)
{
    if (!a || !*link_to(team, a))
        return wf_refuse("%s is NULL, has been freed, or belongs to another team", name);
    wm_term(team, ", %s the team's matrix %" PRId64, name, a->serial);
    return WEFT_OK;
}

weft_status weft_mpi_sparse_block(weft_mpi_team *team, const weft_mpi_sparse *a, weft_sparse *block)
{
    if (!team || !a || !*link_to(team, a) || !block)
        return wf_refuse(
            "weft_mpi_sparse_block: an argument is NULL, or a has been freed or belongs "
            "to another team");
    *block = a->own;
    return WEFT_OK;
}

weft_status weft_mpi_sparse_free(weft_mpi_team *team, weft_mpi_sparse *a)
{
    if (!a)
        return WEFT_OK;
    if (!team || !*link_to(team, a))
        return wf_refuse("weft_mpi_sparse_free: a has been freed, or belongs to another team");
    *link_to(team, a) = a->next;
    weft_sparse_free(team->ctx, a->own);
    weft_sparse_free(team->ctx, a->border);
    weft_free(team->ctx, a->border_rows);
    weft_status status = weft_free(team->ctx, a->wanted);
    free(a);
    return status;
}

void wm_free_matrices(weft_mpi_team *team)
{
    while (team->matrices)
        weft_mpi_sparse_free(team, team->matrices);
}
