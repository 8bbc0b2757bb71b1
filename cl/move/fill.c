/* The launchers of cl/move/sequence.cl and cl/move/random.cl. */
#include "cl/kernel.h"

enum { ITEMS = 256, ROUNDS = 8 };

WF_ACCEPTS_ALL(wf_cl_sequence, sequence)

weft_status wf_cl_sequence_run(weft_context *ctx, const sequence_problem *problem)
{
    int64_t size = problem->out.shape[0];
    wf_variant variant;
    wf_variant_of(&variant, "cl/move/sequence.cl", problem->out.dtype);
    wf_define(&variant, "SOURCE_DTYPE", problem->start.dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "ROUNDS", ROUNDS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "sequence", &launch));
    wf_pass_array(&launch, &problem->out);
    wf_pass_long(&launch, size);
    wf_pass_scalar(&launch, &problem->start);
    wf_pass_scalar(&launch, &problem->other);
    wf_pass_long(&launch, problem->steps);
    return wf_run(&launch, wf_divide_up(size, ITEMS * ROUNDS), ITEMS);
}

WF_ACCEPTS_ALL(wf_cl_random, random)

weft_status wf_cl_random_run(weft_context *ctx, const random_problem *problem)
{
    weft_dtype dtype = problem->out.dtype;
    int64_t size = problem->out.shape[0];
    int64_t per_block = WF_RANDOM_BLOCK_BYTES / weft_dtype_size(dtype);
    wf_variant variant;
    wf_variant_of(&variant, "cl/move/random.cl",
                  wf_is_integer(dtype) ? wf_bits_dtype(dtype) : dtype);
    wf_define(&variant, "NORMAL", problem->normal);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "draw", &launch));
    wf_pass_array(&launch, &problem->out);
    wf_pass_long(&launch, size);
    wf_pass_bytes(&launch, &problem->block, sizeof problem->block);
    wf_pass_bytes(&launch, &problem->seed, sizeof problem->seed);
    wf_pass_bytes(&launch, &problem->stream, sizeof problem->stream);
    wf_pass_scalar(&launch, &problem->rounds);
    wf_pass_bytes(&launch, &problem->block_pace, sizeof problem->block_pace);
    wf_pass_bytes(&launch, &problem->stream_pace, sizeof problem->stream_pace);
    wf_pass_int(&launch, problem->skipped);
    wf_pass_int(&launch, problem->bits);
    return wf_run(&launch, wf_divide_up(problem->skipped + size, per_block * ITEMS), ITEMS);
}
