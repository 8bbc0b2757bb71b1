/* Products and sums of compressed rows. Each counts its result's entries, and then fills it. */
#include <weft/scan.h>

#include "lib/sparse/csr.h"

static weft_status list_terms(weft_context *ctx, const wf_csr *a, const wf_csr *b,
                              weft_array *terms)
{
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(a->rows), terms));
    return WF_PASS(ctx, count_terms, b->values.dtype, a->rows,
                   {a->starts, a->indices, b->starts, *terms});
}

static weft_status count_terms(weft_context *ctx, const wf_csr *a, const wf_csr *b, int64_t *total)
{
    weft_array terms;
    TRY(list_terms(ctx, a, b, &terms));
    return weft_reduce(ctx, terms, weft_host(total, WEFT_I64, WEFT_SCALAR), NULL);
}

weft_status wf_csr_count_terms(weft_context *ctx, const wf_csr *a, const wf_csr *b, int64_t *terms)
{
    return WF_CALL(ctx, count_terms(ctx, a, b, terms));
}

static weft_status run_phase(weft_context *ctx, spgemm_problem *p)
{
    if (p->a.entries == 0 || p->b.entries == 0)
        return WEFT_OK;
    if (!wf_on_cpu(ctx)) {
        weft_array classes;
        TRY(wf_scratch(ctx, WEFT_U8, WEFT_SHAPE(p->a.rows), &classes));
        TRY(WF_PASS(ctx, classify_sizes, p->a.values.dtype, p->a.rows, {p->sizes, classes},
                    {p->b.columns}));
        TRY(wf_group_by_class(ctx, classes, &p->classes));
    }
    return wf_dispatch_spgemm(ctx, p);
}

static weft_status product(weft_context *ctx, const wf_csr *a, const wf_csr *b, wf_csr *c)
{
    spgemm_problem p = {.a = *a, .b = *b};
    TRY(list_terms(ctx, a, b, &p.sizes));
    TRY(WF_CALL(ctx, run_phase(ctx, &p)));
    TRY(wf_csr_begin(ctx, a->rows, b->columns, c));
    TRY(weft_copy(ctx, p.sizes, weft_slice(c->starts, 0, 0, a->rows, 1)));
    TRY(wf_csr_allocate_counted(ctx, a->values.dtype, c));
    p.c = *c;
    return c->entries > 0 ? run_phase(ctx, &p) : WEFT_OK;
}

weft_status wf_csr_product(weft_context *ctx, const wf_csr *a, const wf_csr *b, wf_csr *c)
{
    return WF_CALL(ctx, product(ctx, a, b, c));
}

static weft_status add(weft_context *ctx, weft_array alpha, const wf_csr *a, weft_array beta,
                       const wf_csr *b, wf_csr *c)
{
    weft_dtype dtype = a->values.dtype;
    weft_array factors;
    TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(2), &factors));
    TRY(weft_copy(ctx, alpha, weft_index(factors, 0, 0)));
    TRY(weft_copy(ctx, beta, weft_index(factors, 0, 1)));
    TRY(wf_csr_begin(ctx, a->rows, a->columns, c));
    for (int fills = 0; fills < 2; fills++) {
        if (fills)
            TRY(wf_csr_allocate_counted(ctx, dtype, c));
        TRY(WF_PASS(ctx, add_rows, dtype, fills && c->entries == 0 ? 0 : a->rows,
                    {factors, a->starts, a->indices, a->values, b->starts, b->indices, b->values,
                     c->starts, c->indices, c->values}));
    }
    return WEFT_OK;
}

weft_status wf_csr_add(weft_context *ctx, weft_array alpha, const wf_csr *a, weft_array beta,
                       const wf_csr *b, wf_csr *c)
{
    return WF_CALL(ctx, add(ctx, alpha, a, beta, b, c));
}

static weft_status store_diagonal(weft_context *ctx, const wf_csr *a, wf_csr *out)
{
    int64_t n = a->rows;
    wf_csr pattern = {
        .rows = n, .columns = n, .entries = n}; /* whose values a factor of 0 spares */
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(n + 1), &pattern.starts));
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(n), &pattern.indices));
    TRY(WF_PASS(ctx, count_up, a->values.dtype, n + 1, {pattern.starts}, {1}));
    TRY(WF_PASS(ctx, expand_rows, a->values.dtype, n, {pattern.starts, pattern.indices}));
    return add(ctx, weft_int(1), a, weft_int(0), &pattern, out);
}

weft_status wf_csr_store_diagonal(weft_context *ctx, const wf_csr *a, wf_csr *out)
{
    return WF_CALL(ctx, store_diagonal(ctx, a, out));
}

weft_status wf_csr_blocks(weft_context *ctx, const wf_csr *a, int64_t rows, int64_t size,
                          weft_array blocks)
{
    return WF_PASS(ctx, take_blocks, a->values.dtype, rows,
                   {a->starts, a->indices, a->values, blocks}, {size});
}

static weft_status compare_with_mirror(weft_context *ctx, const wf_csr *a, bool conjugate,
                                       bool *same, double *skew)
{
    weft_dtype dtype = a->values.dtype;
    weft_array flag, skews = WF_ABSENT;
    int64_t differs = 0;
    TRY(wf_new_flag(ctx, &flag));
    if (skew)
        TRY(wf_scratch(ctx, wf_real_dtype(dtype), WEFT_SHAPE(a->rows), &skews));
    TRY(WF_PASS(ctx, compare_with_mirror, dtype, a->rows,
                {a->starts, a->indices, a->values, skews, flag}, {conjugate}));
    TRY(wf_read_integer(ctx, flag, 0, &differs));
    *same = !differs;
    if (!skew)
        return WEFT_OK;
    *skew = 0;
    if (*same)
        return WEFT_OK;
    weft_array sum;
    TRY(wf_scratch(ctx, skews.dtype, WEFT_SCALAR, &sum));
    TRY(weft_reduce(ctx, skews, sum, NULL));
    TRY(wf_read_real(ctx, sum, skew));
    *skew /= (double)a->rows;
    return WEFT_OK;
}

weft_status wf_csr_compare_with_mirror(weft_context *ctx, const wf_csr *a, bool conjugate,
                                       bool *same, double *skew)
{
    return WF_CALL(ctx, compare_with_mirror(ctx, a, conjugate, same, skew));
}
