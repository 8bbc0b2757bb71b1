/* The launcher of cl/linalg/routine.cl. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int few, many; /* the members of a group, for short lines and for long ones */
} routine_sizes;

static const routine_sizes routine_tiles[] = {
    {"pocl", .few = 64, .many = 64},
    {"default", .few = 64, .many = 256},
};

/* A work-item alone takes a line of this length sooner than a group passes its barriers. */
enum { SHORT_LINE = 8, TASKS_A_UNIT = 64 };

WF_ACCEPTS_ALL(wf_cl_routine, routine)

weft_status wf_cl_routine_run(weft_context *ctx, const routine_problem *problem)
{
    const routine_problem *p = problem;
    const routine_sizes *sizes = WF_TUNED(ctx, routine_tiles);
    wf_routine_numbers numbers = {.batch = p->stacks[0].shape[0], .parts = p->parts};
    int64_t tasks = numbers.batch * p->parts;
    bool crowded = tasks >= (int64_t)TASKS_A_UNIT * ctx->device.compute_units;
    bool alone = p->length <= (crowded ? 4 * SHORT_LINE : SHORT_LINE);
    int items = p->length <= 2 * (int64_t)sizes->few ? sizes->few : sizes->many;

    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/routine.cl", p->dtype);
    wf_define(&variant, "CHOSEN", p->routine);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "MEMBERS", alone ? 1 : items);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "run_routine", &launch));
    for (int i = 0; i < WF_ROUTINE_STACKS; i++) {
        const weft_array *a = &p->stacks[i];
        int64_t bytes = weft_dtype_size(a->dtype);
        wf_pass_buffer(&launch, a);
        numbers.stacks[i] =
            (wf_stack_layout){wf_offset(a) * bytes, a->strides[0] * bytes, a->shape[1],
                              a->shape[2],          a->strides[1],         a->strides[2]};
    }
    for (int i = 0; i < WF_ROUTINE_INTEGERS; i++)
        numbers.integers[i] = p->integers[i];
    wf_pass_bytes(&launch, &numbers, sizeof numbers);
    return wf_run(&launch, alone ? wf_divide_up(tasks, items) : tasks, items);
}
