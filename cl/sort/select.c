/* The launcher of cl/sort/select.cl. */
#include "cl/sort/variant.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, CHUNK = 1 << 14, SHORTEST_ROW = 1 << 12 };

bool wf_cl_select_accepts(weft_context *ctx, const select_problem *problem)
{
    (void)ctx;
    return problem->keys.shape[1] >= SHORTEST_ROW;
}

weft_status wf_cl_select_run(weft_context *ctx, const select_problem *problem)
{
    int64_t rows = problem->keys.shape[0];
    int64_t chunks = wf_divide_up(problem->keys.shape[1], CHUNK);
    weft_array states, totals, counts;
    TRY(wf_scratch(ctx, WEFT_U64, WEFT_SHAPE(rows, 2), &states));
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(rows, DIGITS), &totals));
    TRY(wf_scratch(ctx, WEFT_U32, WEFT_SHAPE(rows, chunks, DIGITS), &counts));
    TRY(wf_clear(ctx, totals));
    wf_variant variant;
    wf_ordered_variant(&variant, "cl/sort/select.cl", problem->keys.dtype);
    wf_define(&variant, "CHUNK", CHUNK);
    for (int digit = (int)weft_dtype_size(problem->keys.dtype) - 1; digit >= 0; digit--)
        for (int chooses = 0; chooses < 2; chooses++) {
            wf_launch launch;
            TRY(wf_prepare(ctx, &variant, chooses ? "choose_digit" : "count_candidates", &launch));
            wf_pass_array(&launch, &problem->keys);
            wf_pass_array(&launch, &states);
            wf_pass_array(&launch, &totals);
            wf_pass_array(&launch, &counts);
            wf_pass_long(&launch, problem->keys.shape[1]);
            wf_pass_bytes(&launch, &problem->order, sizeof problem->order);
            wf_pass_int(&launch, (int32_t)chunks);
            wf_pass_int(&launch, digit * DIGIT_BITS);
            if (chooses) {
                wf_pass_long(&launch, problem->k);
                wf_pass_array(&launch, &problem->columns);
            }
            TRY(wf_run(&launch, chooses ? rows : rows * chunks, DIGITS));
        }
    return WEFT_OK;
}
