/* weft_mpi_scan. The ranks along the axis share their blocks' totals. Each scans those for its
 * carry, folds the carry into its first element, and scans its block. "First" and "before" follow
 * the scan's direction. */
#include <limits.h>

#include "bindings/mpi/exchange.h"
#include "lib/scan/problem.h"

/* What a block tells of its segments: a flag at its lowest index, and one at any other. */
enum { AT_LOWEST, ELSEWHERE, KINDS };

typedef struct {
    weft_mpi_team *team;
    const weft_mpi_array *in, *out;
    int axis;
    weft_scan_options options;
    weft_array flags; /* broadcast, if there are segments */
    weft_dtype dtype;
    weft_shape face; /* of the block, with size 1 along the axis */
    int64_t face_size;
    /* In host memory, for each rank along the axis. */
    char *totals;
    uint8_t *marks;
} job;

static weft_array face_at(const job *j, weft_array a, bool first)
{
    int64_t index = first == !j->options.reverse ? 0 : a.shape[j->axis] - 1;
    return weft_slice(a, j->axis, index, index + 1, 1);
}

static weft_status read_arguments(job *j)
{
    TRY(wm_check_input(j->team, "in", j->in));
    TRY(wm_check_output(j->team, "out", j->out));
    TRY(wm_check_alike("in", j->in, "out", j->out));
    int rank = (int)j->in->shape.rank;
    if (j->axis < -rank || j->axis >= rank)
        return wf_refuse("axis is %d, and in has %d axes", j->axis, rank);
    j->axis += j->axis < 0 ? rank : 0;
    wm_term(j->team, ", axis %d, op %d, exclusive %d, reverse %d, segments %d", j->axis,
            j->options.op, j->options.exclusive != 0, j->options.reverse != 0,
            j->options.segments != NULL);

    weft_scan_options options = j->options;
    weft_array no_flags;
    if (options.segments) {
        j->flags = weft_broadcast(*options.segments, weft_shape_of(j->in->local));
        no_flags = weft_slice(j->flags, 0, 0, 0, 1);
        options.segments = &no_flags;
    }
    return weft_scan(j->team->ctx, weft_slice(j->in->local, 0, 0, 0, 1), j->axis,
                     weft_slice(j->out->local, 0, 0, 0, 1), &options);
}

static weft_status summarise(const job *j, int place)
{
    weft_context *ctx = j->team->ctx;
    weft_array total =
        weft_host(j->totals + place * j->face_size * weft_dtype_size(j->dtype), j->dtype, j->face);
    weft_reduce_options along = {.op = j->options.op, .count = 1, .axes = {j->axis}};
    if (!j->options.segments)
        return weft_reduce(ctx, j->in->local, total, &along);

    weft_array scanned;
    weft_scan_options inclusive = j->options;
    inclusive.exclusive = 0;
    int number = j->team->temporary_count;
    TRY(wm_scratch(j->team, j->dtype, weft_shape_of(j->in->local), &scanned));
    TRY(weft_scan(ctx, j->in->local, j->axis, scanned, &inclusive));
    TRY(weft_copy(ctx, face_at(j, scanned, false), total));
    wm_free_early(j->team, number);
    along.op = WEFT_OP_ANY;
    for (int kind = 0; kind < KINDS; kind++)
        TRY(weft_reduce(
            ctx, weft_slice(j->flags, j->axis, kind, kind == AT_LOWEST ? 1 : WEFT_END, 1),
            weft_host(j->marks + (place * KINDS + kind) * j->face_size, WEFT_U8, j->face), &along));
    return WEFT_OK;
}

static weft_status share(const job *j)
{
    MPI_Comm line;
    TRY(wm_agree(j->team));
    TRY(wm_line(j->team, j->in, j->axis, &line));
    MPI_Datatype element = wm_element_type(weft_dtype_size(j->dtype));
    int code = MPI_Allgather(MPI_IN_PLACE, 0, element, j->totals, (int)j->face_size, element, line);
    MPI_Type_free(&element);
    wm_note(j->team, wm_mpi(code));
    if (j->options.segments)
        TRY(wm_mpi(MPI_Allgather(MPI_IN_PLACE, 0, MPI_BYTE, j->marks, (int)(KINDS * j->face_size),
                                 MPI_BYTE, line)));
    return j->team->noted;
}

/* Scans the totals of the blocks before this one and then its own first elements, as rows of one
 * array. Leaves in `starts` the inclusive and the exclusive result for those elements. */
static weft_status scan_totals(const job *j, int place, int blocks, const weft_array starts[2])
{
    weft_context *ctx = j->team->ctx;
    bool reverse = j->options.reverse;
    int64_t size = j->face_size;
    int rows = reverse ? blocks - place : place + 1;
    /* Along the axis, a segment starts at a flag; against it, after one. */
    uint8_t *heads = NULL;
    TRY(wm_host_scratch(j->team, rows * size, (void *)&heads));
    for (int row = 1; row < rows && j->options.segments; row++) {
        const uint8_t *own = j->marks + (reverse ? blocks - 1 - row : row) * size * KINDS;
        const uint8_t *border = own + (reverse ? KINDS * size : 0) + AT_LOWEST * size;
        for (int64_t i = 0; i < size; i++)
            heads[row * size + i] = border[i] || (row < rows - 1 && own[ELSEWHERE * size + i]);
    }
    char *own_total = j->totals + place * size * weft_dtype_size(j->dtype);
    TRY(weft_copy(ctx, face_at(j, j->in->local, true), weft_host(own_total, j->dtype, j->face)));
    weft_array totals = weft_host(j->totals, j->dtype, WEFT_SHAPE(blocks, size));
    totals = weft_slice(weft_slice(totals, 0, reverse ? -1 : 0, WEFT_END, reverse ? -1 : 1), 0, 0,
                        rows, 1);

    weft_array scanned, flags = weft_host(heads, WEFT_U8, WEFT_SHAPE(rows, size));
    TRY(wm_scratch(j->team, j->dtype, WEFT_SHAPE(rows, size), &scanned));
    for (int exclusive = 0; exclusive <= (j->options.exclusive != 0); exclusive++) {
        weft_scan_options options = {j->options.op, exclusive,
                                     .segments = j->options.segments ? &flags : NULL};
        TRY(weft_scan(ctx, totals, 0, scanned, &options));
        TRY(weft_copy(ctx, weft_reshape(weft_index(scanned, 0, -1), j->face), starts[exclusive]));
    }
    return WEFT_OK;
}

static weft_status scan_block(const job *j, int place, int blocks)
{
    weft_context *ctx = j->team->ctx;
    weft_array starts[2], work = j->out->local;
    for (int i = 0; i < WF_COUNT(starts); i++)
        TRY(wm_scratch(j->team, j->dtype, j->face, &starts[i]));
    TRY(scan_totals(j, place, blocks, starts));
    /* The flags might lie in `out`. */
    bool staged = work.dtype != (int32_t)j->dtype || j->options.segments;
    if (staged)
        TRY(wm_scratch(j->team, j->dtype, weft_shape_of(work), &work));
    TRY(weft_copy(ctx, j->in->local, work));
    TRY(weft_copy(ctx, starts[0], face_at(j, work, true)));
    TRY(weft_scan(ctx, work, j->axis, j->out->local, &j->options));
    return j->options.exclusive ? weft_copy(ctx, starts[1], face_at(j, j->out->local, true))
                                : WEFT_OK;
}

static weft_status scan(job *j)
{
    TRY(read_arguments(j));
    int ranks = j->in->grid[j->axis];
    int blocks = (int)wf_min(ranks, j->in->shape.dims[j->axis]); /* the others are empty */
    int place = wm_coordinate(j->in, j->axis, j->team->rank);
    bool empty = weft_size(j->in->local) == 0;
    if (blocks <= 1) {
        TRY(wm_agree(j->team));
    } else {
        j->dtype = wf_promote_pair(j->in->local.dtype, j->out->local.dtype);
        j->dtype = wf_scanning_dtype(j->dtype, j->options.op);
        j->face = weft_shape_of(j->in->local);
        j->face.dims[j->axis] = 1;
        wm_box face = wm_whole(j->face);
        j->face_size = wm_box_size(&face);
        if (j->face_size > INT_MAX / KINDS)
            return wf_fail(WEFT_ERROR_UNSUPPORTED, "a face of %s is too large to send",
                           DIMS_TEXT(j->face));
        TRY(wm_host_scratch(j->team, ranks * j->face_size * weft_dtype_size(j->dtype),
                            (void *)&j->totals));
        TRY(wm_host_scratch(j->team, ranks * j->face_size * KINDS, (void *)&j->marks));
        if (!empty)
            TRY(summarise(j, place));
        TRY(share(j));
    }
    if (blocks <= 1 || empty || place == (j->options.reverse ? blocks - 1 : 0))
        return weft_scan(j->team->ctx, j->in->local, j->axis, j->out->local, &j->options);
    return scan_block(j, place, blocks);
}

weft_status weft_mpi_scan(weft_mpi_team *team, weft_mpi_array in, int axis, weft_mpi_array out,
                          const weft_scan_options *options)
{
    job j = {.team = team, .in = &in, .out = &out, .axis = axis};
    j.options = options ? *options : (weft_scan_options){0};
    return COLLECTIVE(team, scan(&j));
}
