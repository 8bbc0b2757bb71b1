/* The launcher of step.cl. */
#include "cl/kernel.h"

enum { ITEMS = 256 };

WF_ACCEPTS_ALL(wf_cl_fft_step, fft_step)

weft_status wf_cl_fft_step_run(weft_context *ctx, const fft_step_problem *problem)
{
    static const weft_array absent;
    const fft_taps *taps = problem->taps;
    const fft_roots *roots = problem->roots;
    const weft_array *table = taps ? &taps->weight : roots ? &roots->table : &problem->factor;
    const weft_array *arrays[] = {&problem->in, &problem->out,
                                  problem->kind == WF_STEP_PRODUCT ? table : &problem->position};
    int64_t tasks = wf_size(&problem->out);

    wf_variant variant;
    wf_variant_of(&variant, "cl/fft/step.cl", problem->dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "RANK", problem->out.rank);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "fft_step", &launch));
    wf_pass_array(&launch, &problem->in);
    wf_pass_array(&launch, &problem->out);
    wf_pass_index_map(&launch, WF_COUNT(arrays), arrays, 0, problem->out.rank);
    wf_pass_long(&launch, tasks);
    wf_pass_int(&launch, (int32_t)problem->kind);
    wf_pass_int(&launch, !wf_is_complex(problem->in.dtype));
    wf_pass_int(&launch, !wf_is_complex(problem->out.dtype));
    wf_pass_long(&launch, problem->in_stride);
    wf_pass_long(&launch, problem->out_stride);
    wf_pass_long(&launch, problem->points);
    wf_pass_real(&launch, problem->dtype, problem->conjugate_in ? -1 : 1);
    wf_pass_real(&launch, problem->dtype, problem->conjugate_out ? -1 : 1);
    wf_pass_real(&launch, problem->dtype, problem->scale);
    wf_pass_buffer(&launch, table);
    wf_pass_int(&launch, roots ? roots->shift : 0);
    wf_pass_buffer(&launch, taps ? &taps->index : &absent);
    wf_pass_int(&launch, taps ? taps->count : 0);
    return wf_run(&launch, wf_divide_up(tasks, ITEMS), ITEMS);
}
