#include "bindings/mpi/layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(weft_mpi_array) == 672, "weft_mpi_array is part of the ABI");

/* ---- Geometry */

wm_range wm_part(int64_t n, int parts, int number)
{
    int64_t first = number * (n / parts) + wf_min(number, n % parts);
    return (wm_range){first, first + n / parts + (number < n % parts)};
}

int wm_owner(int64_t n, int parts, int64_t index)
{
    int64_t small = n / parts;
    int64_t in_large = n % parts * (small + 1);
    return (int)(index < in_large ? index / (small + 1)
                                  : n % parts + (index - in_large) / wf_max(small, 1));
}

int wm_rank_stride(const weft_mpi_array *a, int axis)
{
    int stride = 1;
    for (int later = axis + 1; later < a->shape.rank; later++)
        stride *= a->grid[later];
    return stride;
}

int wm_coordinate(const weft_mpi_array *a, int axis, int rank)
{
    return rank / wm_rank_stride(a, axis) % a->grid[axis];
}

wm_box wm_block_of(const weft_mpi_array *a, int rank)
{
    if (a->bounds)
        return (wm_box){1, {{a->bounds[rank], a->bounds[rank + 1]}}};
    wm_box box = {.rank = (int)a->shape.rank};
    for (int axis = box.rank - 1; axis >= 0; rank /= a->grid[axis--])
        box.along[axis] = wm_part(a->shape.dims[axis], a->grid[axis], rank % a->grid[axis]);
    return box;
}

wm_box wm_whole(weft_shape shape)
{
    wm_box box = {.rank = (int)shape.rank};
    for (int axis = 0; axis < box.rank; axis++)
        box.along[axis].end = shape.dims[axis];
    return box;
}

wm_box wm_common(const wm_box *a, const wm_box *b)
{
    wm_box box = {.rank = a->rank};
    for (int axis = 0; axis < box.rank; axis++) {
        int64_t first = wf_max(a->along[axis].first, b->along[axis].first);
        box.along[axis] =
            (wm_range){first, wf_max(first, wf_min(a->along[axis].end, b->along[axis].end))};
    }
    return box;
}

weft_shape wm_box_shape(const wm_box *box)
{
    weft_shape shape = {.rank = box->rank};
    for (int axis = 0; axis < box->rank; axis++)
        shape.dims[axis] = box->along[axis].end - box->along[axis].first;
    return shape;
}

int64_t wm_box_size(const wm_box *box)
{
    int64_t size = 1;
    for (int axis = 0; axis < box->rank; axis++)
        size *= box->along[axis].end - box->along[axis].first;
    return size;
}

weft_array wm_view_of(weft_array a, const wm_box *held, const wm_box *part)
{
    for (int axis = 0; axis < part->rank; axis++) {
        int64_t origin = held->along[axis].first;
        if (part->along[axis].first != origin || part->along[axis].end != held->along[axis].end)
            a = weft_slice(a, axis, part->along[axis].first - origin,
                           part->along[axis].end - origin, 1);
    }
    return a;
}

bool wm_same_shape(weft_shape a, weft_shape b)
{
    return a.rank == b.rank && memcmp(a.dims, b.dims, (size_t)a.rank * sizeof *a.dims) == 0;
}

bool wm_same_grid(const weft_mpi_array *a, const weft_mpi_array *b)
{
    return a->shape.rank == b->shape.rank && a->bounds == b->bounds &&
           memcmp(a->grid, b->grid, (size_t)a->shape.rank * sizeof *a->grid) == 0;
}

/* ---- Checks */

static weft_status check_shape(const char *name, weft_shape shape)
{
    if (shape.rank < 1 || shape.rank > WEFT_MAX_RANK)
        return wf_refuse("%s has %" PRId64 " axes: a distributed array has 1 to %d", name,
                         shape.rank, WEFT_MAX_RANK);
    int64_t bytes = weft_dtype_size(WEFT_C128);
    for (int axis = 0; axis < shape.rank; axis++)
        if (shape.dims[axis] < 0 ||
            __builtin_mul_overflow(bytes, wf_max(shape.dims[axis], 1), &bytes))
            return wf_refuse("%s is %s, which no array can be", name, DIMS_TEXT(shape));
    return WEFT_OK;
}

static weft_shape grid_of(const weft_mpi_array *a)
{
    weft_shape grid = {.rank = a->shape.rank};
    for (int axis = 0; axis < grid.rank; axis++)
        grid.dims[axis] = a->grid[axis];
    return grid;
}

/* The product of a grid's entries but its zeros; 0 if one is negative, or it is over `size`. */
static int64_t ranks_in(weft_shape grid, int size)
{
    int64_t product = 1;
    for (int axis = 0; axis < grid.rank; axis++) {
        if (grid.dims[axis] < 0 || grid.dims[axis] > size)
            return 0;
        product *= wf_max(grid.dims[axis], 1);
        if (product > size)
            return 0;
    }
    return product;
}

static void add_terms(weft_mpi_team *team, const char *name, const weft_mpi_array *a)
{
    if (team->size > 1)
        wm_term(team, ", %s %s on a grid of %s", name, DIMS_TEXT(a->shape), DIMS_TEXT(grid_of(a)));
}

weft_status wm_lay_out(weft_mpi_team *team, weft_shape shape, weft_shape grid, weft_mpi_array *out)
{
    TRY(check_shape("shape", shape));
    if (grid.rank == 0)
        for (grid.dims[grid.rank++] = 0; grid.rank < shape.rank;)
            grid.dims[grid.rank++] = 1;
    if (grid.rank != shape.rank)
        return wf_refuse("the array is %s and grid is %s: grid needs an entry for each axis",
                         DIMS_TEXT(shape), DIMS_TEXT(grid));
    int64_t fixed = ranks_in(grid, team->size);
    int counts[WEFT_MAX_RANK];
    bool open = false;
    for (int axis = 0; axis < grid.rank; axis++) {
        counts[axis] = (int)grid.dims[axis];
        open |= counts[axis] == 0;
    }
    if (fixed == 0 || (open ? team->size % fixed != 0 : fixed != team->size))
        return wf_refuse("grid is %s, which does not fit %d ranks", DIMS_TEXT(grid), team->size);
    TRY(wm_mpi(MPI_Dims_create(team->size, (int)grid.rank, counts)));

    *out = (weft_mpi_array){.shape.rank = shape.rank};
    for (int axis = 0; axis < shape.rank; axis++) {
        out->shape.dims[axis] = shape.dims[axis];
        out->grid[axis] = counts[axis];
    }
    wm_box block = wm_block_of(out, team->rank);
    for (int axis = 0; axis < shape.rank; axis++)
        out->start[axis] = block.along[axis].first;
    add_terms(team, "shape", out);
    return WEFT_OK;
}

/* Replaces *bounds by the team's copy of them. */
static weft_status keep_division(weft_mpi_team *team, const int64_t **bounds)
{
    size_t bytes = ((size_t)team->size + 1) * sizeof **bounds;
    int at = 0;
    while (at < team->division_count && memcmp(team->divisions[at], *bounds, bytes) != 0)
        at++;
    if (at == team->division_count) {
        int64_t **list =
            (int64_t **)realloc((void *)team->divisions, ((size_t)at + 1) * sizeof *list);
        team->divisions = list ? list : team->divisions;
        if (!list || !(list[at] = malloc(bytes)))
            return wf_no_host_memory();
        memcpy(list[team->division_count++], *bounds, bytes);
    }
    *bounds = team->divisions[at];
    return WEFT_OK;
}

weft_status wm_lay_out_rows(weft_mpi_team *team, int64_t rows, weft_mpi_array *out)
{
    int64_t *bounds = NULL;
    if (rows < 0 || rows > INT64_MAX / team->size)
        return wf_refuse("this rank's count of rows is %" PRId64, rows);
    TRY(wm_host_scratch(team, (team->size + 1) * (int64_t)sizeof *bounds, (void *)&bounds));
    TRY(wm_agree(team));
    TRY(wm_mpi(MPI_Allgather(&rows, 1, MPI_INT64_T, bounds + 1, 1, MPI_INT64_T, team->comm)));
    bounds[0] = 0;
    for (int rank = 0; rank < team->size; rank++)
        bounds[rank + 1] += bounds[rank];
    TRY(wm_lay_out(team, WEFT_SHAPE(bounds[team->size]), WEFT_SCALAR, out));
    for (int rank = 0; rank < team->size; rank++)
        if (bounds[rank] != wm_part(bounds[team->size], team->size, rank).first)
            out->bounds = bounds;
    out->start[0] = bounds[team->rank];
    return out->bounds ? keep_division(team, &out->bounds) : WEFT_OK;
}

weft_status wm_check_view(weft_mpi_team *team, const char *name, weft_array a, bool written)
{
    /* A copy onto itself, or of no elements, does nothing but check. An input goes to the device,
     * as a copy to the host would wait, and take up a fault that an earlier call left. */
    weft_array from = a, to = a;
    if (!written) {
        from = weft_slice(a.rank > 0 ? a : weft_reshape(a, WEFT_SHAPE(1)), 0, 0, 0, 1);
        to = weft_reshape(team->nothing, weft_shape_of(from));
    }
    weft_status status = weft_copy(team->ctx, from, to);
    return status == WEFT_ERROR_ARGUMENT ? wf_refuse("%s: %s", name, weft_last_error()) : status;
}

weft_status wm_read_axes(const weft_mpi_array *in, int count, const int32_t *listed, unsigned *axes,
                         int *last)
{
    int rank = (int)in->shape.rank;
    if (count < 0 || count > rank)
        return wf_refuse("options->count is %d, and in has %d axes", count, rank);
    *axes = 0;
    for (int i = 0; i < (count ? count : rank); i++) {
        int given = count ? listed[i] : i;
        *last = given < 0 ? given + rank : given;
        if (*last < 0 || *last >= rank || *axes >> *last & 1)
            return wf_refuse("options->axes[%d] is %d, which in lacks or which is repeated", i,
                             given);
        *axes |= 1U << *last;
    }
    return WEFT_OK;
}

weft_status wm_check_blocks(weft_mpi_team *team, const char *name, const weft_mpi_array *a,
                            bool written)
{
    static const weft_mpi_array zeroed;
    TRY(check_shape(name, a->shape));
    bool sound = ranks_in(grid_of(a), team->size) == team->size &&
                 memcmp(a->reserved, zeroed.reserved, sizeof a->reserved) == 0;
    for (int axis = 0; axis < a->shape.rank; axis++)
        sound &= a->grid[axis] > 0;
    bool known = !a->bounds;
    for (int i = 0; a->bounds && i < team->division_count; i++)
        known |= a->bounds == team->divisions[i] && a->shape.rank == 1 &&
                 a->shape.dims[0] == a->bounds[team->size];
    if (!sound || !known)
        return wf_refuse("%s is not a distributed array of a team of %d ranks", name, team->size);
    TRY(wm_check_view(team, name, a->local, written));
    wm_box block = wm_block_of(a, team->rank);
    if (!wm_same_shape(weft_shape_of(a->local), wm_box_shape(&block)))
        return wf_refuse("%s.local is %s, and this rank's block of %s is %s", name,
                         DIMS_TEXT(weft_shape_of(a->local)), DIMS_TEXT(a->shape),
                         DIMS_TEXT(wm_box_shape(&block)));
    add_terms(team, name, a);
    wm_term(team, " in %s", weft_dtype_name(a->local.dtype));
    uint64_t digest = 0;
    for (int rank = 0; a->bounds && rank < team->size; rank++)
        digest = digest * 1000003 + (uint64_t)a->bounds[rank];
    if (a->bounds)
        wm_term(team, ", divided as %" PRIx64, digest);
    return WEFT_OK;
}

static weft_status check_array(weft_mpi_team *team, const char *name, const weft_mpi_array *a,
                               bool written)
{
    TRY(wm_check_blocks(team, name, a, written));
    if (a->bounds)
        return wf_refuse("%s is divided unevenly: copy it to an array from weft_mpi_alloc", name);
    return WEFT_OK;
}

weft_status wm_check_input(weft_mpi_team *team, const char *name, const weft_mpi_array *a)
{
    return check_array(team, name, a, false);
}

weft_status wm_check_output(weft_mpi_team *team, const char *name, const weft_mpi_array *a)
{
    return check_array(team, name, a, true);
}

weft_status wm_check_alike(const char *name_a, const weft_mpi_array *a, const char *name_b,
                           const weft_mpi_array *b)
{
    if (wm_same_shape(a->shape, b->shape) && wm_same_grid(a, b))
        return WEFT_OK;
    return wf_refuse("%s is %s on a grid of %s, and %s is %s on a grid of %s: they must be alike",
                     name_a, DIMS_TEXT(a->shape), DIMS_TEXT(grid_of(a)), name_b,
                     DIMS_TEXT(b->shape), DIMS_TEXT(grid_of(b)));
}

/* ---- New arrays and communicators */

weft_status wm_scratch_on_grid(weft_mpi_team *team, weft_dtype dtype, weft_shape shape,
                               const weft_mpi_array *model, weft_mpi_array *out)
{
    weft_mpi_array made = {.shape = shape};
    memcpy(made.grid, model->grid, sizeof made.grid);
    wm_box block = wm_block_of(&made, team->rank);
    for (int axis = 0; axis < shape.rank; axis++)
        made.start[axis] = block.along[axis].first;
    *out = made;
    return wm_scratch(team, dtype, wm_box_shape(&block), &out->local);
}

static weft_status allocate(weft_mpi_team *team, weft_dtype dtype, weft_shape shape,
                            weft_shape grid, weft_mpi_array *made)
{
    TRY(wm_lay_out(team, shape, grid, made));
    wm_term(team, " in %s", weft_dtype_name(dtype));
    wm_box block = wm_block_of(made, team->rank);
    return weft_alloc(team->ctx, dtype, wm_box_shape(&block), &made->local);
}

weft_status wm_hand_over(weft_mpi_team *team, weft_status status, const weft_mpi_array *made,
                         weft_mpi_array *out)
{
    if (status == WEFT_OK && out)
        *out = *made;
    else if (team && made->local.dtype)
        weft_free(team->ctx, made->local);
    return status;
}

weft_status weft_mpi_alloc(weft_mpi_team *team, weft_dtype dtype, weft_shape shape, weft_shape grid,
                           weft_mpi_array *out)
{
    weft_mpi_array made = {0};
    weft_status status = COLLECTIVE(team, out ? allocate(team, dtype, shape, grid, &made)
                                              : wf_refuse("out is NULL"));
    return wm_hand_over(team, status, &made, out);
}

static weft_status allocate_rows(weft_mpi_team *team, weft_dtype dtype, int64_t rows,
                                 weft_mpi_array *made)
{
    wm_term(team, ", in %s", weft_dtype_name(dtype));
    TRY(wm_lay_out_rows(team, rows, made));
    return weft_alloc(team->ctx, dtype, WEFT_SHAPE(rows), &made->local);
}

weft_status weft_mpi_alloc_rows(weft_mpi_team *team, weft_dtype dtype, int64_t rows,
                                weft_mpi_array *out)
{
    weft_mpi_array made = {0};
    weft_status status =
        COLLECTIVE(team, out ? allocate_rows(team, dtype, rows, &made) : wf_refuse("out is NULL"));
    return wm_hand_over(team, status, &made, out);
}

weft_status wm_line(weft_mpi_team *team, const weft_mpi_array *a, int axis, MPI_Comm *line)
{
    wm_kept_line wanted = {wm_rank_stride(a, axis), a->grid[axis], MPI_COMM_NULL};
    int at = 0;
    while (at < team->line_count &&
           (team->lines[at].stride != wanted.stride || team->lines[at].count != wanted.count))
        at++;
    if (at < team->line_count) {
        wanted = team->lines[at];
    } else {
        int first = team->rank - wm_coordinate(a, axis, team->rank) * wanted.stride;
        TRY(wm_mpi(MPI_Comm_split(team->comm, first, team->rank, &wanted.comm)));
        if (at == WM_LINES)
            MPI_Comm_free(&team->lines[--at].comm);
        else
            team->line_count++;
    }
    memmove(team->lines + 1, team->lines, (size_t)at * sizeof wanted);
    team->lines[0] = wanted;
    *line = wanted.comm;
    return WEFT_OK;
}
