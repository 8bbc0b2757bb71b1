/* weft_copy: finds the way from any view to any other. Only runs of bytes cross between the host
 * and the device; a temporary on either side makes up for gaps, order and dtype. */
#include "lib/copy/transfer.h"
#include "lib/core/operand.h"
#include "lib/core/recording.h"
#include "lib/table.h"
#include "lib/watch/watch.h"

static weft_status route(weft_context *ctx, weft_array src, weft_array dst, bool queued);

static bool in_host_memory(const weft_context *ctx, const weft_array *a)
{
    return wf_has(a, WF_ON_HOST) || (wf_on_cpu(ctx) && wf_mode_of(ctx) == WF_EXECUTES);
}

void wf_canonicalise_copy(copy_problem *copy)
{
    weft_array *both[] = {&copy->dst, &copy->src};
    for (int axis = 0; axis < copy->dst.rank; axis++) {
        bool backwards = copy->dst.strides[axis] < 0;
        for (int i = 0; i < 2 && backwards; i++) {
            wf_shift(both[i], (both[i]->shape[axis] - 1) * both[i]->strides[axis]);
            both[i]->strides[axis] *= -1;
        }
    }
    if (wf_merge_axes(2, both, 0, copy->dst.rank) == 0) {
        wf_insert_axis(&copy->dst, 0, 1, 1);
        wf_insert_axis(&copy->src, 0, 1, !wf_is_constant(&copy->src));
    }
}

static bool is_run_of_bytes(const copy_problem *copy)
{
    return copy->src.dtype == copy->dst.dtype && !wf_is_conjugated(&copy->src) &&
           copy->dst.rank == 1 && copy->src.strides[0] == 1 && copy->dst.strides[0] == 1;
}

static weft_status transfer(weft_context *ctx, const copy_problem *copy, bool to_host, bool queued)
{
    wf_span span;
    bool timed = ctx->settings.profile;
    if (timed)
        TRY(wf_begin_span(ctx, &span));
    weft_status status = (to_host ? wf_download : wf_upload)(ctx, &copy->src, &copy->dst, queued);
    return timed ? wf_end_span(ctx, &span, status, to_host ? "download" : "upload", "driver",
                               wf_size(&copy->dst) * weft_dtype_size(copy->dst.dtype))
                 : status;
}

/* Copies by way of a temporary that is laid out like `model`. */
static weft_status by_way_of(weft_context *ctx, const copy_problem *copy, bool on_host,
                             weft_dtype dtype, const weft_array *model, bool queued)
{
    weft_array between;
    if (on_host) {
        weft_array distinct = wf_unbroadcast(model);
        void *memory = NULL;
        TRY(wf_host_scratch(ctx, wf_size(&distinct) * weft_dtype_size(dtype), &memory));
        between = weft_host(memory, dtype, WEFT_SCALAR);
        wf_lay_out_like(&between, model);
    } else {
        TRY(wf_scratch_like(ctx, dtype, model, &between));
    }
    weft_array src = copy->src;
    if (model == &copy->src && dtype == (weft_dtype)src.dtype && wf_is_conjugated(&src)) {
        src = weft_conj(src); /* move the bytes as they are, and conjugate afterwards */
        TRY(route(ctx, wf_unbroadcast(&src), wf_unbroadcast(&between), queued));
        return route(ctx, weft_conj(between), copy->dst, queued);
    }
    TRY(route(ctx, model == &copy->src ? wf_unbroadcast(&src) : src, wf_unbroadcast(&between),
              queued));
    return route(ctx, between, copy->dst, queued);
}

/* Whether the device can take the host array's bytes as they lie. */
static bool travels_whole(const weft_context *ctx, const weft_array *host)
{
    weft_array distinct = wf_unbroadcast(host);
    return wf_is_dense(&distinct) && (ctx->device.has_fp64 || !wf_needs_fp64(host->dtype));
}

static weft_status route(weft_context *ctx, weft_array src, weft_array dst, bool queued)
{
    /* A program takes host memory as it is now, and gives nothing back. */
    if (wf_has(&dst, WF_ON_HOST) && wf_has(&src, WF_IN_BUFFER))
        TRY(wf_check_not_recording(ctx, "brings values to the host"));
    if (wf_mode_of(ctx) != WF_EXECUTES && wf_has(&src, WF_ON_HOST) && wf_has(&dst, WF_IN_BUFFER)) {
        bool fits = ctx->device.has_fp64 || !wf_needs_fp64(src.dtype);
        if (!fits)
            return by_way_of(ctx, &(copy_problem){src, dst}, true, dst.dtype, &src, false);
        TRY(wf_freeze(ctx, &src));
    }
    copy_problem copy = {src, dst};
    wf_canonicalise_copy(&copy);
    bool to_host = in_host_memory(ctx, &dst);
    bool from_host = wf_is_constant(&src) ? to_host : in_host_memory(ctx, &src);
    if (from_host == to_host) {
        if (wf_overlap(&src, &dst))
            return by_way_of(ctx, &copy, to_host, src.dtype, &copy.src, queued);
        return to_host ? wf_dispatch_on_host(ctx, &wf_copy_operation, &copy)
                       : wf_dispatch_copy(ctx, &copy);
    }
    if (is_run_of_bytes(&copy))
        return transfer(ctx, &copy, to_host, queued);

    const weft_array *host = to_host ? &copy.dst : &copy.src;
    const weft_array *device = to_host ? &copy.src : &copy.dst;
    if (travels_whole(ctx, host))
        return by_way_of(ctx, &copy, false, host->dtype, host, queued);
    return by_way_of(ctx, &copy, true, device->dtype, host, false);
}

weft_status wf_move(weft_context *ctx, weft_array src, weft_array dst)
{
    return WF_CALL(ctx, route(ctx, src, dst, false));
}

weft_status wf_clear(weft_context *ctx, weft_array a)
{
    weft_array zero = wf_constant(&(wf_value){.c128 = {0, 0}}, a.dtype);
    return wf_move(ctx, weft_broadcast(zero, weft_shape_of(a)), a);
}

static weft_status check_queued(const weft_context *ctx, const char *name, const weft_array *a,
                                const weft_array *other)
{
    weft_array distinct = wf_unbroadcast(a);
    if (!wf_has(a, WF_ON_HOST))
        return WEFT_OK;
    if (!wf_has(a, WF_PINNED))
        return wf_refuse("%s is pageable host memory: allocate it with weft_alloc_pinned", name);
    if (!wf_has(other, WF_IN_BUFFER))
        return wf_refuse("%s is pinned, so the other array must be on the device", name);
    if (!wf_is_dense(&distinct))
        return wf_refuse("%s is pinned, so it must have no gaps and no negative strides", name);
    return wf_needs_fp64(a->dtype) && !ctx->device.has_fp64
               ? wf_fail(WEFT_ERROR_UNSUPPORTED, "%s has no fp64", ctx->device.name)
               : WEFT_OK;
}

static weft_status copy(weft_context *ctx, weft_array *src, weft_array *dst, bool queued)
{
    TRY(wf_check_input(ctx, "src", src));
    TRY(wf_check_output(ctx, "dst", dst));
    TRY(wf_broadcast_like("src", src, "dst", dst));
    if (wf_is_complex(src->dtype) && !wf_is_complex(dst->dtype))
        return wf_refuse("src is %s and dst is %s: complex to real is refused; see weft_real_part",
                         weft_dtype_name(src->dtype), weft_dtype_name(dst->dtype));
    if (queued) {
        TRY(check_queued(ctx, "src", src, dst));
        TRY(check_queued(ctx, "dst", dst, src));
    }
    if (wf_has(dst, WF_ON_HOST) && wf_is_outermost(ctx))
        TRY(wf_check_not_recording(ctx, "brings values to the host"));
    ctx->faults.due |= !queued && wf_has(dst, WF_ON_HOST) && wf_mode_of(ctx) == WF_EXECUTES;
    if (wf_is_conjugated(dst)) {
        *src = weft_conj(*src);
        *dst = weft_conj(*dst);
    }
    if (wf_size(dst) == 0 || (wf_same_view(src, dst) && !wf_is_conjugated(src)))
        return WEFT_OK;
    if (wf_is_constant(src))
        wf_cast_constant(src, dst->dtype);
    return route(ctx, *src, *dst, queued);
}

weft_status weft_copy(weft_context *ctx, weft_array src, weft_array dst)
{
    return WF_CALL(ctx, copy(ctx, &src, &dst, false));
}

weft_status weft_copy_async(weft_context *ctx, weft_array src, weft_array dst)
{
    return WF_CALL(ctx, copy(ctx, &src, &dst, true));
}

static weft_status copy_beside(weft_context *ctx, const weft_array *src, const weft_array *dst,
                               uint64_t fence)
{
    TRY(wf_check_input(ctx, "src", src));
    TRY(wf_check_output(ctx, "dst", dst));
    TRY(wf_check_same_shape("src", src, "dst", dst));
    bool uploads = wf_has(src, WF_PINNED);
    const weft_array *host = uploads ? src : dst;
    const weft_array *device = uploads ? dst : src;
    if (!wf_has(host, WF_PINNED) || !wf_has(device, WF_IN_BUFFER))
        return wf_refuse("one of src and dst must be pinned, and the other on the device");
    if (src->dtype != dst->dtype || !wf_is_packed(src) || !wf_is_packed(dst) ||
        wf_is_conjugated(src) != wf_is_conjugated(dst))
        return wf_refuse("src and dst must have one dtype, and be in C order without gaps");
    TRY(weft_wait(ctx, fence));
    if (!ctx->backend->transfer_beside || wf_size(dst) == 0)
        return weft_copy_async(ctx, *src, *dst);
    int64_t size = weft_dtype_size(dst->dtype);
    *(uploads ? &ctx->counters.bytes_uploaded : &ctx->counters.bytes_downloaded) +=
        wf_size(dst) * size;
    return ctx->backend->transfer_beside(ctx, wf_memory(device), wf_offset(device) * size,
                                         wf_data(host), wf_size(dst) * size, uploads);
}

weft_status weft_copy_beside(weft_context *ctx, weft_array src, weft_array dst, uint64_t fence)
{
    return WF_CALL(ctx, copy_beside(ctx, &src, &dst, fence));
}
