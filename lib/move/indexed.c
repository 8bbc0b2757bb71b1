/* weft_gather, weft_scatter and weft_scatter_add. */
#include <weft/move.h>
#include <weft/sort.h>

#include "lib/primitives/checks.h"
#include "lib/primitives/flags.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_gather_options) == 72, "weft_gather_options is part of the ABI");
_Static_assert(sizeof(weft_scatter_options) == 80, "weft_scatter_options is part of the ABI");

/* ---- What both directions share */

static weft_status read_operands(weft_context *ctx, indexed_problem *p, const weft_array *in,
                                 const weft_array *out, const weft_array *info)
{
    TRY(wf_check_input(ctx, "in", in));
    TRY(wf_check_input(ctx, "indices", &p->indices));
    TRY(wf_check_output(ctx, "out", out));
    if (!wf_is_integer(p->indices.dtype) || p->indices.dtype == WEFT_BOOL)
        return wf_refuse("indices is %s: it must have an integer dtype",
                         weft_dtype_name(p->indices.dtype));
    TRY(wf_check_move(ctx, in, "out", out));
    if (!info)
        return WEFT_OK;
    p->info = *info;
    TRY(wf_read_count(ctx, "options->info", &p->info, 1));
    return wf_check_apart("options->info", &p->info, "out", out);
}

/* Gives a scalar or a vector of indices the table's rank. */
static weft_status align_indices(indexed_problem *p, const char *table, int axis)
{
    weft_array *indices = &p->indices;
    if (indices->rank > 1 && indices->rank != p->table.rank)
        return wf_refuse("indices is %s and %s is %s: indices must be a vector or have that rank",
                         SHAPE_TEXT(indices), table, SHAPE_TEXT(&p->table));
    while (indices->rank < p->table.rank - axis)
        wf_insert_axis(indices, indices->rank, 1, 0);
    while (indices->rank < p->table.rank)
        wf_insert_axis(indices, 0, 1, 0);
    return WEFT_OK;
}

static weft_status check_limit(const indexed_problem *p, const char *table, int axis)
{
    if (p->table.shape[axis] == 0 && wf_size(&p->dense) > 0)
        return wf_refuse("%s is %s: every index is out of range for its axis %d", table,
                         SHAPE_TEXT(&p->table), axis);
    return WEFT_OK;
}

/* Stages `in` and the indices apart from `out`, which is staged, and gets ready for a fault. */
static weft_status stage_rest(weft_context *ctx, indexed_problem *p, weft_array *in,
                              const weft_array *out, unsigned index_flags)
{
    TRY(wf_stage_input(ctx, in, out->dtype, out, 0));
    TRY(wf_stage_input(ctx, &p->indices, wf_arithmetic_dtype(p->indices.dtype), out, index_flags));
    if (!wf_present(&p->info))
        return wf_expect_fault(ctx, &p->report);
    TRY(wf_stage_output(ctx, &p->info, WEFT_I32, 0));
    TRY(wf_stage_input(ctx, in, out->dtype, &p->info, 0));
    TRY(wf_stage_input(ctx, &p->indices, p->indices.dtype, &p->info, 0));
    return weft_copy(ctx, weft_int(0), p->info);
}

static weft_status move_nothing(weft_context *ctx, const indexed_problem *p)
{
    return wf_present(&p->info) ? weft_copy(ctx, weft_int(0), p->info) : WEFT_OK;
}

/* The table becomes a view of where each element's index 0 lies. */
static indexed_problem canonical(indexed_problem p, int axis)
{
    weft_shape shape = weft_shape_of(p.dense);
    if (wf_present(&p.table)) {
        p.stride = p.table.strides[axis];
        p.limit = p.table.shape[axis];
        p.table.shape[axis] = 1;
        p.table.rank = p.table.rank == 1 ? 0 : p.table.rank;
        p.table = weft_broadcast(p.table, shape);
    }
    if (wf_present(&p.mask))
        p.mask = weft_broadcast(p.mask, shape);
    p.indices = weft_broadcast(p.indices, shape);
    p.report.claim.fault = WF_BAD_INDEX;
    p.report.claim.batch = p.limit;
    wf_merge_axes(4, (weft_array *[]){&p.dense, &p.indices, &p.table, &p.mask}, 0, p.dense.rank);
    return p;
}

/* ---- Gather */

static weft_status gather(weft_context *ctx, gather_problem *p, int axis,
                          const weft_gather_options *options)
{
    TRY(read_operands(ctx, p, &p->table, &p->dense, options->info));
    TRY(WF_CHECK_ZERO(options, reserved));
    TRY(wf_read_axis("in", &p->table, &axis));
    if (p->table.rank > 1) {
        if (p->dense.rank != p->table.rank)
            return wf_refuse("in is %s and out is %s: their ranks must be equal",
                             SHAPE_TEXT(&p->table), SHAPE_TEXT(&p->dense));
        weft_shape shape = weft_shape_of(p->dense);
        shape.dims[axis] = p->table.shape[axis];
        TRY(wf_broadcast("in", &p->table, "out, but for the axis,", shape));
        TRY(align_indices(p, "in", axis));
    }
    TRY(wf_broadcast_like("indices", &p->indices, "out", &p->dense));
    TRY(check_limit(p, "in", axis));
    if (wf_size(&p->dense) == 0)
        return move_nothing(ctx, p);

    TRY(wf_stage_output(ctx, &p->dense, p->dense.dtype, 0));
    TRY(stage_rest(ctx, p, &p->table, &p->dense, WF_TAKES_IN_PLACE));
    *p = canonical(*p, axis);
    return wf_dispatch_gather(ctx, p);
}

weft_status weft_gather(weft_context *ctx, weft_array in, weft_array indices, int axis,
                        weft_array out, const weft_gather_options *options)
{
    static const weft_gather_options defaults;
    gather_problem p = {.table = in, .indices = indices, .dense = out};
    return WF_CALL(ctx, gather(ctx, &p, axis, options ? options : &defaults));
}

/* ---- Scatter */

/* Brings equal indices together by a stable sort. The last of each run then holds the winner, or
 * after a segmented scan the sum, and only those are scattered. */
static weft_status scatter_in_order(weft_context *ctx, scatter_problem p, int axis)
{
    int64_t length = p.dense.shape[axis];
    gather_problem resolve = p;
    resolve.table = (weft_array){0};
    resolve.limit = p.table.shape[axis];
    resolve.indices = wf_unbroadcast(&p.indices);
    resolve.indices.shape[axis] = length;
    weft_shape shape = weft_shape_of(resolve.indices);
    TRY(wf_scratch(ctx, resolve.limit <= UINT32_MAX ? WEFT_U32 : WEFT_I64, shape, &p.indices));
    resolve.dense = p.indices;
    resolve = canonical(resolve, axis);
    TRY(wf_dispatch_gather(ctx, &resolve));

    weft_array in = p.dense;
    weft_array order, firsts;
    TRY(wf_scratch(ctx, length <= UINT32_MAX ? WEFT_U32 : WEFT_I64, shape, &order));
    TRY(weft_sort(ctx, p.indices, axis, p.indices, &(weft_sort_options){.indices = &order}));
    TRY(wf_scratch(ctx, in.dtype, weft_shape_of(in), &p.dense));
    TRY(weft_gather(ctx, in, order, axis, p.dense, NULL));
    TRY(wf_find_runs(ctx, &p.indices, axis, &firsts, &p.mask));
    if (p.adds)
        TRY(weft_scan(ctx, p.dense, axis, p.dense, &(weft_scan_options){.segments = &firsts}));
    p.distinct = true;
    p = canonical(p, axis);
    return wf_dispatch_scatter(ctx, &p);
}

static weft_dtype scattering_dtype(const scatter_problem *p)
{
    if (!p->adds)
        return p->table.dtype;
    bool whole = wf_is_integer(p->table.dtype) && wf_is_integer(p->dense.dtype);
    return wf_arithmetic_dtype(whole ? (weft_dtype)p->table.dtype
                                     : WF_PROMOTE(&p->table, &p->dense));
}

/* Floats are added to integers in F64, which does not hold every integer of 8 bytes. So the sums
 * are made in a copy, and only the elements that are named come back. */
static weft_status add_in_copy(weft_context *ctx, const scatter_problem *p, int axis,
                               const weft_scatter_options *options)
{
    weft_array sums, named, ignored;
    TRY(wf_scratch(ctx, WEFT_F64, weft_shape_of(p->table), &sums));
    TRY(wf_scratch(ctx, WEFT_F64, weft_shape_of(p->indices), &named));
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SCALAR, &ignored));
    TRY(weft_copy(ctx, p->table, sums));
    TRY(weft_scatter_add(ctx, p->dense, p->indices, axis, sums,
                         &(weft_scatter_options){options->distinct, .info = &ignored}));
    TRY(weft_gather(ctx, sums, p->indices, axis, named, &(weft_gather_options){.info = &ignored}));
    return weft_scatter(ctx, named, p->indices, axis, p->table, options);
}

static weft_status scatter(weft_context *ctx, scatter_problem *p, int axis,
                           const weft_scatter_options *options)
{
    TRY(read_operands(ctx, p, &p->dense, &p->table, options->info));
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    TRY(wf_read_axis("out", &p->table, &axis));
    if (p->table.rank > 1) {
        TRY(align_indices(p, "out", axis));
        weft_shape shape = weft_shape_of(p->table);
        shape.dims[axis] = p->indices.shape[axis];
        TRY(wf_broadcast("indices", &p->indices, "out, but for the axis,", shape));
    }
    TRY(wf_broadcast_like("in", &p->dense, "indices", &p->indices));
    TRY(check_limit(p, "out", axis));
    weft_dtype dtype = scattering_dtype(p);
    TRY(wf_check_result(ctx, dtype, "out", &p->table));
    if (wf_size(&p->dense) == 0)
        return move_nothing(ctx, p);
    if (dtype == WEFT_F64 && (p->table.dtype == WEFT_I64 || p->table.dtype == WEFT_U64))
        return add_in_copy(ctx, p, axis, options);

    TRY(wf_stage_output(ctx, &p->table, dtype, WF_READS_OUTPUT));
    TRY(stage_rest(ctx, p, &p->dense, &p->table, 0));
    if (p->table.rank == 1) {
        TRY(wf_stage_vector(ctx, &p->dense, dtype));
        TRY(wf_stage_vector(ctx, &p->indices, p->indices.dtype));
    }
    p->distinct = options->distinct || p->dense.shape[axis] == 1;
    scatter_problem direct = canonical(*p, axis);
    return wf_accepts_scatter(ctx, &direct) ? wf_dispatch_scatter(ctx, &direct)
                                            : scatter_in_order(ctx, *p, axis);
}

static const weft_scatter_options scatter_defaults;

weft_status weft_scatter(weft_context *ctx, weft_array in, weft_array indices, int axis,
                         weft_array out, const weft_scatter_options *options)
{
    scatter_problem p = {.table = out, .indices = indices, .dense = in};
    return WF_CALL(ctx, scatter(ctx, &p, axis, options ? options : &scatter_defaults));
}

weft_status weft_scatter_add(weft_context *ctx, weft_array in, weft_array indices, int axis,
                             weft_array out, const weft_scatter_options *options)
{
    scatter_problem p = {.table = out, .indices = indices, .dense = in, .adds = true};
    return WF_CALL(ctx, scatter(ctx, &p, axis, options ? options : &scatter_defaults));
}
