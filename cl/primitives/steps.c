/* The launchers of cl/primitives/steps.cl. */
#include "cl/kernel.h"

enum { ITEMS = 256, ROUNDS = 4 };

static weft_status prepare(weft_context *ctx, weft_dtype dtype, int rank, const char *kernel,
                           wf_launch *launch)
{
    wf_variant variant;
    wf_variant_of(&variant, "cl/primitives/steps.cl",
                  wf_is_integer(dtype) ? wf_bits_dtype(dtype) : dtype);
    wf_define(&variant, "RANK", rank);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "ROUNDS", ROUNDS);
    return wf_prepare(ctx, &variant, kernel, launch);
}

WF_ACCEPTS_ALL(wf_cl_differ, differ)

weft_status wf_cl_differ_run(weft_context *ctx, const differ_problem *problem)
{
    const weft_array *arrays[] = {&problem->a, &problem->b, &problem->out};
    int64_t size = wf_size(&problem->out);
    wf_launch launch;
    TRY(prepare(ctx, problem->a.dtype, problem->out.rank, "differ", &launch));
    for (int i = 0; i < WF_COUNT(arrays); i++)
        wf_pass_array(&launch, arrays[i]);
    wf_pass_index_map(&launch, WF_COUNT(arrays), arrays, 0, problem->out.rank);
    wf_pass_long(&launch, size);
    wf_pass_int(&launch, problem->negates);
    return wf_run(&launch, wf_divide_up(size, ITEMS * ROUNDS), ITEMS);
}

WF_ACCEPTS_ALL(wf_cl_displace, displace)

weft_status wf_cl_displace_run(weft_context *ctx, const displace_problem *problem)
{
    int64_t size = wf_size(&problem->out);
    wf_launch launch;
    TRY(prepare(ctx, problem->out.dtype, 1, "displace", &launch));
    wf_pass_array(&launch, &problem->flags);
    wf_pass_array(&launch, &problem->ahead);
    wf_pass_array(&launch, &problem->back);
    wf_pass_array(&launch, &problem->out);
    wf_pass_long(&launch, size);
    wf_pass_long(&launch, problem->length);
    wf_pass_long(&launch, problem->stride);
    return wf_run(&launch, wf_divide_up(size, ITEMS * ROUNDS), ITEMS);
}
