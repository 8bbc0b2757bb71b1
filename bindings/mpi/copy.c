/* Copies between grids, and to and from single ranks. */
#include <limits.h>

#include "bindings/mpi/exchange.h"

/* A distributed array, or where `root` is a rank, a whole array on that one. */
typedef struct {
    const weft_mpi_array *array;
    int root;
    weft_array local;
} side;

enum { SPREAD = -1 };

static wm_box box_of(const side *s, int rank)
{
    if (s->root == SPREAD)
        return wm_block_of(s->array, rank);
    return rank == s->root ? wm_whole(s->array->shape)
                           : (wm_box){.rank = (int)s->array->shape.rank};
}

static weft_status move(weft_mpi_team *team, const side *from, const side *to, weft_dtype dtype)
{
    wm_exchange e = {.team = team, .dtype = dtype};
    wm_box held = box_of(from, team->rank);
    wm_box wanted = box_of(to, team->rank);
    for (int step = 1; step < team->size; step++) {
        int peer = (team->rank + step) % team->size; /* so that not all start with one rank */
        wm_box theirs = box_of(to, peer);
        wm_box part = wm_common(&held, &theirs);
        if (wm_box_size(&part) > 0)
            TRY(wm_send(&e, peer, wm_view_of(from->local, &held, &part)));
        theirs = box_of(from, peer);
        part = wm_common(&wanted, &theirs);
        if (wm_box_size(&part) > 0)
            TRY(wm_receive(&e, peer, wm_view_of(to->local, &wanted, &part)));
    }
    TRY(wm_exchange_begin(&e));
    wm_box own = wm_common(&held, &wanted);
    if (wm_box_size(&own) > 0)
        wm_note(team, weft_copy(team->ctx, wm_view_of(from->local, &held, &own),
                                wm_view_of(to->local, &wanted, &own)));
    wm_exchange_end(&e);
    return team->noted;
}

weft_status wm_redistribute(weft_mpi_team *team, const weft_mpi_array *src,
                            const weft_mpi_array *dst)
{
    return move(team, &(side){src, SPREAD, src->local}, &(side){dst, SPREAD, dst->local},
                src->local.dtype);
}

static weft_status check_pair(const char *from, weft_shape from_shape, int from_dtype,
                              const char *to, weft_shape to_shape, int to_dtype)
{
    if (!wm_same_shape(from_shape, to_shape))
        return wf_refuse("%s is %s and %s is %s: they must have one shape", from,
                         DIMS_TEXT(from_shape), to, DIMS_TEXT(to_shape));
    if (wf_is_complex(from_dtype) && !wf_is_complex(to_dtype))
        return wf_refuse("%s is complex and %s is real", from, to);
    return WEFT_OK;
}

static weft_status copy(weft_mpi_team *team, const weft_mpi_array *src, const weft_mpi_array *dst)
{
    TRY(wm_check_blocks(team, "src", src, false));
    TRY(wm_check_blocks(team, "dst", dst, true));
    TRY(check_pair("src", src->shape, src->local.dtype, "dst", dst->shape, dst->local.dtype));
    return wm_redistribute(team, src, dst);
}

weft_status weft_mpi_copy(weft_mpi_team *team, weft_mpi_array src, weft_mpi_array dst)
{
    return COLLECTIVE(team, copy(team, &src, &dst));
}

static weft_status check_root(weft_mpi_team *team, int root, int lowest)
{
    wm_term(team, ", root %d", root);
    if (root < lowest || root >= team->size)
        return wf_refuse("root is %d, and the team has %d ranks", root, team->size);
    return WEFT_OK;
}

static weft_status scatter(weft_mpi_team *team, int root, const weft_array *whole,
                           const weft_mpi_array *dst)
{
    TRY(wm_check_blocks(team, "dst", dst, true));
    TRY(check_root(team, root, 0));
    if (team->rank == root) {
        TRY(wm_check_view(team, "whole", *whole, false));
        TRY(check_pair("whole", weft_shape_of(*whole), whole->dtype, "dst", dst->shape,
                       dst->local.dtype));
    }
    return move(team, &(side){dst, root, *whole}, &(side){dst, SPREAD, dst->local},
                dst->local.dtype);
}

weft_status weft_mpi_scatter(weft_mpi_team *team, int root, weft_array whole, weft_mpi_array dst)
{
    return COLLECTIVE(team, scatter(team, root, &whole, &dst));
}

weft_status wm_gather_all(weft_mpi_team *team, const weft_mpi_array *src, weft_array *whole,
                          void **data)
{
    weft_dtype dtype = src->local.dtype;
    int64_t bytes = weft_dtype_size(dtype);
    wm_box all = wm_whole(src->shape);
    if (wm_box_size(&all) > INT_MAX)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "%s elements are too many to give to every rank",
                       DIMS_TEXT(src->shape));
    int *counts = NULL;
    char *blocks = NULL;
    TRY(wm_host_scratch(team, 2 * (int64_t)sizeof *counts * team->size, (void *)&counts));
    TRY(wm_host_scratch(team, wm_box_size(&all) * bytes, (void *)&blocks));
    TRY(wm_host_scratch(team, wm_box_size(&all) * bytes, (void *)data));
    int *firsts = counts + team->size;
    for (int rank = 0; rank < team->size; rank++) {
        wm_box block = wm_block_of(src, rank);
        counts[rank] = (int)wm_box_size(&block);
        firsts[rank] = rank > 0 ? firsts[rank - 1] + counts[rank - 1] : 0;
    }
    TRY(weft_copy(
        team->ctx, src->local,
        weft_host(blocks + firsts[team->rank] * bytes, dtype, weft_shape_of(src->local))));
    TRY(wm_agree(team));
    MPI_Datatype element = wm_element_type(bytes);
    int code =
        MPI_Allgatherv(MPI_IN_PLACE, 0, element, blocks, counts, firsts, element, team->comm);
    MPI_Type_free(&element);
    TRY(wm_mpi(code));
    *whole = weft_host(*data, dtype, src->shape);
    for (int rank = 0; rank < team->size; rank++) {
        wm_box block = wm_block_of(src, rank);
        TRY(weft_copy(team->ctx,
                      weft_host(blocks + firsts[rank] * bytes, dtype, wm_box_shape(&block)),
                      wm_view_of(*whole, &all, &block)));
    }
    return WEFT_OK;
}

static weft_status gather(weft_mpi_team *team, const weft_mpi_array *src, int root,
                          const weft_array *whole)
{
    TRY(wm_check_blocks(team, "src", src, false));
    TRY(check_root(team, root, WEFT_MPI_ALL));
    if (root == WEFT_MPI_ALL || root == team->rank) {
        TRY(wm_check_view(team, "whole", *whole, true));
        TRY(check_pair("src", src->shape, src->local.dtype, "whole", weft_shape_of(*whole),
                       whole->dtype));
    }
    if (root != WEFT_MPI_ALL || team->size == 1)
        return move(team, &(side){src, SPREAD, src->local},
                    &(side){src, (int)wf_max(root, 0), *whole}, src->local.dtype);
    weft_array gathered;
    void *data = NULL;
    TRY(wm_gather_all(team, src, &gathered, &data));
    return weft_copy(team->ctx, gathered, *whole);
}

weft_status weft_mpi_gather(weft_mpi_team *team, weft_mpi_array src, int root, weft_array whole)
{
    return COLLECTIVE(team, gather(team, &src, root, &whole));
}
