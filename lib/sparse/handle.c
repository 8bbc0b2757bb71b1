/* Handles to matrices, and new values for them. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "lib/core/recording.h"
#include "lib/sparse/matrix.h"

_Static_assert(sizeof(weft_sparse) == 64, "weft_sparse is part of the ABI");
_Static_assert(sizeof(weft_sparse_options) == 80, "weft_sparse_options is part of the ABI");

enum { OWNER, SERIAL }; /* the words of weft_sparse.opaque */

typedef struct {
    weft_sparse handle;
    wf_matrix *matrix;
    wf_assembly assembly;
} record;

weft_status wf_read_sparse_options(const weft_sparse_options *given, unsigned taken,
                                   weft_sparse_options *options)
{
    *options = given ? *given : (weft_sparse_options){0};
    TRY(WF_CHECK_ZERO(options, reserved));
    static const char *const names[] = {"dtype", "base", "transpose", "conjugate"};
    int32_t values[] = {options->dtype, options->base, options->transpose, options->conjugate};
    for (int i = 0; i < WF_COUNT(values); i++)
        if (values[i] != 0 && !(taken >> i & 1))
            return wf_refuse("options->%s is set, which this call does not take", names[i]);
    if (options->base != 0 && options->base != 1)
        return wf_refuse("options->base is %d: it must be 0 or 1", options->base);
    if (options->dtype < 0 || options->dtype > WEFT_C128)
        return wf_refuse("options->dtype is %s: a sparse matrix is f32, f64, c64 or c128",
                         weft_dtype_name(options->dtype));
    return WEFT_OK;
}

weft_status wf_choose_sparse_dtype(weft_context *ctx, weft_dtype of_values,
                                   const weft_sparse_options *options, weft_dtype *dtype)
{
    *dtype = options->dtype ? (weft_dtype)options->dtype : wf_float_dtype(of_values);
    if (wf_is_complex(of_values) && !wf_is_complex(*dtype))
        return wf_refuse("the values are complex, and options->dtype is %s",
                         weft_dtype_name(*dtype));
    return wf_check_result(ctx, *dtype, "out", &(weft_array){.dtype = (int32_t)*dtype});
}

static void destroy(weft_context *ctx, void *object)
{
    record *r = object;
    wf_matrix_drop(ctx, r->matrix);
    wf_assembly_release(ctx, &r->assembly);
    free(r);
}

static weft_status make_handle(weft_context *ctx, wf_csr *csr, wf_assembly *assembly,
                               weft_sparse *out)
{
    static _Atomic uint64_t made;
    record *r = calloc(1, sizeof *r);
    if (!r)
        return wf_no_host_memory();
    weft_sparse handle = {.dtype = csr->values.dtype,
                          .rows = csr->rows,
                          .columns = csr->columns,
                          .entries = csr->entries,
                          .opaque = {[OWNER] = ctx->id, [SERIAL] = ++made}};
    r->handle = handle;
    wf_sparse_layout layout;
    weft_status status = wf_matrix_new(ctx, csr, &r->matrix);
    if (status == WEFT_OK && assembly) {
        r->assembly = *assembly;
        *assembly = (wf_assembly){0};
        status = wf_matrix_layout(ctx, r->matrix, false, handle.dtype, &layout);
    }
    if (status != WEFT_OK) {
        destroy(ctx, r);
        return status;
    }
    TRY(wf_cache_store(ctx, &ctx->objects, destroy, handle.opaque, sizeof handle.opaque, r, 0));
    *out = handle;
    return WEFT_OK;
}

weft_status wf_give_matrix(weft_context *ctx, weft_status status, wf_csr *csr,
                           wf_assembly *assembly, weft_sparse *out)
{
    if (status == WEFT_OK)
        status = make_handle(ctx, csr, assembly, out);
    wf_csr_release(ctx, csr);
    if (assembly)
        wf_assembly_release(ctx, assembly);
    return status;
}

static weft_status find_record(weft_context *ctx, const char *name, const weft_sparse *handle,
                               record **r)
{
    if (handle->opaque[OWNER] != ctx->id)
        return wf_refuse("%s %s", name,
                         handle->opaque[OWNER] ? "belongs to another context"
                                               : "is not a sparse matrix");
    *r = wf_cache_find(&ctx->objects, destroy, handle->opaque, sizeof handle->opaque);
    if (!*r)
        return wf_refuse("%s has been freed", name);
    if (memcmp(handle, &(*r)->handle, sizeof *handle) != 0)
        return wf_refuse("the fields of %s have been changed", name);
    return WEFT_OK;
}

weft_status wf_matrix_find(weft_context *ctx, const char *name, const weft_sparse *handle,
                           wf_matrix **matrix)
{
    record *r = NULL;
    TRY(find_record(ctx, name, handle, &r));
    *matrix = r->matrix;
    return WEFT_OK;
}

static weft_status free_matrix(weft_context *ctx, const weft_sparse *a)
{
    wf_matrix *matrix = NULL;
    if (memcmp(a, &(weft_sparse){0}, sizeof *a) == 0)
        return WEFT_OK;
    TRY(wf_matrix_find(ctx, "a", a, &matrix));
    wf_cache_forget(ctx, &ctx->objects, destroy, a->opaque, sizeof a->opaque);
    return WEFT_OK;
}

weft_status weft_sparse_free(weft_context *ctx, weft_sparse a)
{
    return WF_CALL(ctx, free_matrix(ctx, &a));
}

static weft_status update(weft_context *ctx, const weft_sparse *a, weft_array values,
                          const weft_sparse_options *given)
{
    weft_sparse_options options;
    record *r = NULL;
    TRY(wf_read_sparse_options(given, 0, &options));
    TRY(find_record(ctx, "a", a, &r));
    TRY(wf_check_input(ctx, "values", &values));
    int64_t count = wf_present(&r->assembly.order) ? r->assembly.order.shape[0] : a->entries;
    TRY(wf_broadcast("values", &values, "the values that a was made of", WEFT_SHAPE(count)));
    if (wf_is_complex(values.dtype) && !wf_is_complex(a->dtype))
        return wf_refuse("the values are complex, and a is %s", weft_dtype_name(a->dtype));
    TRY(wf_check_not_recording(ctx, "changes a handle"));
    return WF_REPLACING(ctx, wf_matrix_fill(ctx, &r->assembly, values, &r->matrix));
}

weft_status weft_sparse_update(weft_context *ctx, weft_sparse a, weft_array values,
                               const weft_sparse_options *options)
{
    return WF_CALL(ctx, update(ctx, &a, values, options));
}
