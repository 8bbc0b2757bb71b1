#include "lib/eig/eig.h"

weft_status wf_host_stack(weft_context *ctx, weft_dtype dtype, int64_t batch, int64_t rows,
                          int64_t columns, weft_array *out)
{
    void *data = NULL;
    TRY(wf_host_scratch(ctx, batch * rows * columns * weft_dtype_size(dtype), &data));
    *out = weft_host(data, dtype, WEFT_SHAPE(batch, rows, columns));
    return WEFT_OK;
}

weft_status wf_fetch_window(weft_context *ctx, wf_window *w)
{
    int64_t size = w->bottom - w->top;
    TRY(wf_host_stack(ctx, w->h.dtype, w->h.shape[0], size, size, &w->t));
    TRY(wf_host_stack(ctx, w->h.dtype, w->h.shape[0], size, size, &w->u));
    w->u = weft_transpose(w->u); /* only its columns are combined */
    return weft_copy(ctx, wf_block_of(&w->h, w->top, w->bottom, w->top, w->bottom), w->t);
}

/* c = c u */
static weft_status multiply_in_place(weft_context *ctx, weft_array c, weft_array u)
{
    if (wf_size(&c) == 0)
        return WEFT_OK;
    weft_array copy;
    TRY(wf_scratch_like(ctx, c.dtype, &c, &copy));
    TRY(weft_copy(ctx, c, copy));
    return wf_product(ctx, copy, u, c);
}

weft_status wf_return_window(weft_context *ctx, const wf_window *w)
{
    int64_t top = w->top, bottom = w->bottom, n = wf_rows_of(&w->h);
    weft_array u = w->u;
    TRY(weft_copy(ctx, w->t, wf_block_of(&w->h, top, bottom, top, bottom)));
    TRY(wf_stage_input(ctx, &u, u.dtype, NULL, 0));
    TRY(multiply_in_place(ctx, wf_block_of(&w->h, 0, top, top, bottom), u));
    TRY(multiply_in_place(ctx, weft_transpose(wf_block_of(&w->h, top, bottom, bottom, n)),
                          weft_conj(u)));
    return wf_present(&w->z) ? multiply_in_place(ctx, wf_some_columns(&w->z, top, bottom), u)
                             : WEFT_OK;
}
