/* The calls of weft/linalg.h that iterate. */
#include "lib/linalg/solve.h"

static weft_status eigh_stacks(weft_context *ctx, const wf_stacks *s)
{
    weft_array scale;
    TRY(wf_scratch_stack(ctx, &s->at[0], s->at[1].dtype, 1, 1, &scale));
    TRY(wf_eigh(ctx, &s->at[0], &s->at[1], &s->at[2], &scale));
    return wf_inspect(ctx, s, WF_NOT_FINITE, scale, &s->at[WF_INFO]);
}

weft_status weft_eigh(weft_context *ctx, weft_array a, weft_array values, const weft_array *vectors,
                      const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "nn", .in_place = true},
                                   {"values", values, "n", .role = WF_WRITES, .contents = WF_REALS},
                                   wf_optional_output("vectors", vectors, "nn", WF_NUMBERS)};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO, eigh_stacks, options));
}

static weft_status svd_stacks(weft_context *ctx, const wf_stacks *s)
{
    const weft_array *a = &s->at[0], *values = &s->at[1], *u = &s->at[2], *vh = &s->at[3];
    if (wf_present(u))
        TRY(wf_check_inner("u's columns", wf_columns_of(u), wf_rows_of(values), wf_rows_of(a)));
    if (wf_present(vh))
        TRY(wf_check_inner("vh's rows", wf_rows_of(vh), wf_rows_of(values), wf_columns_of(a)));
    weft_array scale;
    TRY(wf_scratch_stack(ctx, a, values->dtype, 1, 1, &scale));
    TRY(wf_svd(ctx, a, u, values, vh, &scale));
    return wf_inspect(ctx, s, WF_NOT_FINITE, scale, &s->at[WF_INFO]);
}

weft_status weft_svd(weft_context *ctx, weft_array a, const weft_array *u, weft_array s,
                     const weft_array *vh, const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "mn", .in_place = true},
                                   {"s", s, "k", .role = WF_WRITES, .contents = WF_REALS},
                                   wf_optional_output("u", u, "mp", WF_NUMBERS),
                                   wf_optional_output("vh", vh, "qn", WF_NUMBERS)};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO | WF_NO_TF32, svd_stacks, options));
}
