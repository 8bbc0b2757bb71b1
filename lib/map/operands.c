/* A call's arguments as the operands of its plan. */
#include "lib/core/recording.h"
#include "lib/map/plan.h"

weft_status wf_shape_of_outputs(int count, const weft_arg *args, weft_shape *shape,
                                const char **name)
{
    const weft_arg *first = NULL;
    for (const weft_arg *arg = args; arg < args + count; arg++)
        if (arg->output && !wf_is_constant(&arg->array)) {
            first = first ? first : arg;
            TRY(wf_check_same_shape(first->name, &first->array, arg->name, &arg->array));
        }
    if (!first)
        return wf_refuse("no array among the arguments is marked as an output");
    *shape = weft_shape_of(first->array);
    *name = first->name;
    return WEFT_OK;
}

static weft_array counter(const weft_shape *shape, int axis)
{
    weft_array a = {.dtype = WEFT_I64, .opaque[WF_KIND] = WF_ON_HOST};
    wf_set_shape(&a, shape);
    for (int i = 0; i < a.rank && axis != WHOLE_SHAPE; i++)
        a.strides[i] = i == axis;
    return a;
}

/* An axis that the shape lacks has the one index 0; the code may have a variable of that name. */
static weft_array size_along(const weft_shape *shape, int axis)
{
    int64_t size = 1;
    for (int i = 0; i < shape->rank; i++)
        size *= axis == WHOLE_SHAPE || i == axis ? shape->dims[i] : 1;
    return weft_int(size);
}

weft_status wf_bind_operands(map_call *call, const map_plan *plan, const weft_arg *args,
                             const weft_shape *shape, const char *target)
{
    call->plan = plan;
    call->operands = (operand_list){.code = &plan->code,
                                    .list = call->list,
                                    .variables = plan->variables,
                                    .cost = plan->cost,
                                    .has_preamble = plan->has_preamble};
    for (int k = 0; k < plan->count && plan->variables[k].kind != KIND_CARRIED; k++) {
        const map_variable *v = &plan->variables[k];
        weft_array *a = &call->list[k];
        call->operands.arrays += v->kind == KIND_ARRAY;
        call->operands.strided += v->kind != KIND_CONSTANT;
        call->operands.count++;
        call->operands.loaded |= (uint32_t)(v->kind == KIND_ARRAY && v->loaded) << k;
        call->operands.stored |= (uint32_t)(v->kind == KIND_ARRAY && v->output) << k;
        if (v->arg < 0) {
            *a = v->kind == KIND_COUNTER ? counter(shape, v->axis) : size_along(shape, v->axis);
            continue;
        }
        *a = args[v->arg].array;
        if (!v->output && (a->rank > 0 || v->kind == KIND_ARRAY))
            TRY(wf_broadcast(v->name, a, target, *shape));
        if (v->kind == KIND_CONSTANT) {
            weft_array value = wf_is_constant(a) ? *a : wf_constant(wf_data(a), a->dtype);
            *a = !wf_is_constant(a) && wf_is_conjugated(a) ? weft_conj(value) : value;
            wf_cast_constant(a, v->dtype);
        }
    }
    return WEFT_OK;
}

weft_status wf_stage_operands(weft_context *ctx, map_call *call, int64_t *bytes)
{
    const map_variable *v = call->plan->variables;
    int arrays = call->operands.arrays;
    for (int k = 0; k < arrays; k++)
        if (v[k].output)
            TRY(wf_stage_output(ctx, &call->list[k], v[k].dtype,
                                v[k].loaded ? WF_READS_OUTPUT : 0));
    *bytes = 0;
    for (int k = 0; k < arrays; k++) {
        for (int out = 0; out < arrays && !v[k].output; out++)
            if (v[out].output)
                TRY(wf_stage_input(ctx, &call->list[k], v[k].dtype, &call->list[out],
                                   WF_TAKES_IN_PLACE));
        *bytes += wf_distinct_bytes(&call->list[k]) * (v[k].loaded + v[k].output);
    }
    return WEFT_OK;
}

int wf_merge_operands(map_call *call, weft_array *lead, int first, int end)
{
    weft_array *arrays[1 + WEFT_MAX_TEXT_ARGS] = {lead};
    for (int k = 0; k < call->operands.strided; k++)
        arrays[1 + k] = &call->list[k];
    return wf_merge_axes(1 + call->operands.strided, arrays, first, end);
}

void wf_append_axis(map_call *call)
{
    for (weft_array *a = call->list; a < call->list + call->operands.strided; a++)
        wf_insert_axis(a, a->rank, 1, 0);
}

void wf_keep_operands(wf_recording *recording, void *problem)
{
    operand_list *o = problem;
    o->list = wf_arena_copy(&recording->arena, o->list, (size_t)o->count * sizeof *o->list);
    for (int k = 0; k < o->arrays; k++)
        wf_keep_array(recording, &o->list[k], o->loaded >> k & 1, o->stored >> k & 1);
}
