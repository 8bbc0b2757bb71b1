/* weft_map_reduce and weft_map_scan. */
#include "lib/map/plan.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_map_reduce_options) == 168, "weft_map_reduce_options is in the ABI");
_Static_assert(sizeof(weft_map_scan_options) == 112, "weft_map_scan_options is in the ABI");

static weft_status plan_fold(weft_context *ctx, map_request *request, const weft_fold *fold,
                             int count, const map_plan **plan)
{
    if (fold->unused != 0)
        return wf_refuse("options->fold.unused must be zero; zero the struct before filling it");
    if (fold->op < WEFT_OP_SUM || fold->op > WEFT_OP_MAX)
        return wf_refuse(
            "options->fold.op is %d: it takes a sum, a product, a minimum or a maximum", fold->op);
    if (fold->combine && fold->op != WEFT_OP_SUM)
        return wf_refuse("options->fold has both `combine` and `op`");
    if (fold->identity && !fold->combine)
        return wf_refuse("options->fold has `identity` but no `combine`");
    request->head.op = (uint8_t)fold->op;
    request->combine = fold->combine;
    request->identity = fold->identity;
    return wf_plan_map(ctx, request, count, plan);
}

/* ---- The canonical problem */

static void move_to_end(map_call *call, unsigned axes)
{
    for (weft_array *a = call->list; a < call->list + call->operands.strided; a++)
        for (int axis = 0, moved = 0; axis < a->rank; axis++)
            if (axes >> axis & 1)
                wf_move_axis(a, axis - moved++, a->rank - 1);
}

static const weft_array *largest_array(const map_call *call)
{
    const weft_array *largest = call->list;
    for (const weft_array *a = call->list; a < call->list + call->operands.arrays; a++)
        largest = wf_distinct_bytes(a) > wf_distinct_bytes(largest) ? a : largest;
    return largest;
}

/* A user's operator need not commute, so its elements stay in C order. */
static weft_status dispatch(weft_context *ctx, map_call *call, unsigned axes, bool commutes,
                            fold_problem *p)
{
    move_to_end(call, axes);
    weft_array lead = *largest_array(call);
    p->kept = wf_merge_operands(call, &lead, 0, lead.rank - __builtin_popcount(axes));
    if (!commutes) {
        weft_shape shape = weft_shape_of(lead);
        wf_set_shape(&lead, &shape);
    }
    if (wf_merge_operands(call, &lead, p->kept, lead.rank) == 0)
        wf_append_axis(call);
    p->rows = p->length = 1;
    for (int axis = 0; axis < lead.rank; axis++)
        *(axis < p->kept ? &p->rows : &p->length) *= lead.shape[axis];
    p->along = wf_fastest_axis(largest_array(call)) >= p->kept;
    p->commutes = commutes;
    p->operands = call->operands;
    p->state_bytes = call->plan->state_bytes;
    return wf_dispatch_fold(ctx, p);
}

static weft_status fold_level(weft_context *ctx, const fold_problem *p, const fold_method *method,
                              fold_pass pass)
{
    method->cut(ctx, p, &pass);
    pass.pieces = wf_max(wf_divide_up(pass.length, pass.piece_length), 1);
    if (pass.pieces == 1)
        return method->run(ctx, p, &pass);
    fold_pass first = pass;
    TRY(wf_scratch(ctx, WEFT_U8, WEFT_SHAPE(p->rows, pass.pieces, p->state_bytes), &first.totals));
    TRY(method->run(ctx, p, &first));
    TRY(fold_level(ctx, p, method, (fold_pass){.length = pass.pieces, .states = first.totals}));
    pass.carries = first.totals;
    return p->scans ? method->run(ctx, p, &pass) : WEFT_OK;
}

weft_status wf_fold_in_passes(weft_context *ctx, const fold_problem *p, const fold_method *method)
{
    return fold_level(ctx, p, method, (fold_pass){.length = p->length});
}

/* ---- Reductions */

/* A view of no memory with the shape that the inputs broadcast to, if they do. */
static weft_status shape_of_inputs(int count, const weft_arg *args, weft_array *model)
{
    weft_shape shape = {0};
    for (int i = 0; i < count; i++)
        shape.rank = args[i].output ? shape.rank : wf_max(shape.rank, args[i].array.rank);
    for (int axis = 0; axis < shape.rank; axis++) {
        shape.dims[axis] = 1;
        for (const weft_arg *arg = args; arg < args + count; arg++) {
            int own = axis - (int)shape.rank + arg->array.rank;
            if (!arg->output && own >= 0 && shape.dims[axis] == 1)
                shape.dims[axis] = arg->array.shape[own];
        }
    }
    *model = weft_broadcast(weft_int(0), shape);
    return wf_present(model)
               ? WEFT_OK
               : wf_refuse("the inputs broadcast to %s: too many elements", DIMS_TEXT(shape));
}

/* Broadcasts an output along the reduced axes, which it has with size 1 or lacks. */
static weft_status spread(const char *name, weft_array *out, const weft_array *model, unsigned axes)
{
    weft_array given = *out;
    weft_array kept = *model;
    bool dropped = out->rank + __builtin_popcount(axes) == model->rank;
    for (int axis = 0; axis < model->rank; axis++)
        if (axes >> axis & 1) {
            kept.shape[axis] = 1;
            if (dropped)
                wf_insert_axis(out, axis, 1, 0);
        }
    if (!wf_same_shape(out, &kept))
        return wf_refuse("the inputs are %s and %s is %s: it must be %s, with or without the "
                         "reduced axes",
                         SHAPE_TEXT(model), name, SHAPE_TEXT(&given), SHAPE_TEXT(&kept));
    *out = weft_broadcast(*out, weft_shape_of(*model));
    return WEFT_OK;
}

static weft_status spread_outputs(const map_call *call, weft_array *list, const weft_array *model,
                                  unsigned axes)
{
    for (int k = 0; k < call->operands.arrays; k++) {
        weft_array out = call->list[k];
        if (call->plan->variables[k].output)
            TRY(spread(call->plan->variables[k].name, &out, model, axes));
        if (list)
            list[k] = out;
    }
    return WEFT_OK;
}

static weft_status reduce(weft_context *ctx, const char *code, int count, const weft_arg *args,
                          const weft_map_reduce_options *options)
{
    TRY(WF_CHECK_ZERO(options, reserved));
    map_request request = {{.form = FORM_FOLD, .fast_math = options->fast_math != 0},
                           code,
                           .preamble = options->preamble,
                           .args = args};
    const map_plan *plan = NULL;
    TRY(plan_fold(ctx, &request, &options->fold, count, &plan));
    weft_shape shape;
    const char *output = NULL;
    TRY(wf_shape_of_outputs(count, args, &shape, &output));
    bool empty = false;
    for (int axis = 0; axis < shape.rank; axis++)
        empty |= shape.dims[axis] == 0;

    weft_array model;
    TRY(shape_of_inputs(count, args, &model));
    shape = weft_shape_of(model);
    map_call call;
    TRY(wf_bind_operands(&call, plan, args, &shape, "the other inputs"));
    int axis_count = 0;
    int listed[WEFT_MAX_RANK];
    TRY(wf_read_axes("the inputs' shape", &model, options->count, options->axes, &axis_count,
                     listed));
    unsigned axes = 0;
    for (int i = 0; i < axis_count; i++)
        axes |= 1U << listed[i];
    TRY(spread_outputs(&call, NULL, &model, axes));
    if (empty)
        return WEFT_OK;
    if (wf_size(&model) == 0 && options->fold.op > WEFT_OP_PRODUCT)
        return wf_refuse("a reduced axis is empty, and no elements have no minimum or maximum");

    int64_t bytes = 0;
    TRY(wf_stage_operands(ctx, &call, &bytes));
    TRY(spread_outputs(&call, call.list, &model, axes));
    fold_problem problem = {.traffic = wf_traffic(bytes),
                            .is_sum = !options->fold.combine && options->fold.op == WEFT_OP_SUM};
    return dispatch(ctx, &call, axes, !options->fold.combine, &problem);
}

weft_status weft_map_reduce(weft_context *ctx, const char *code, int count, const weft_arg *args,
                            const weft_map_reduce_options *options)
{
    static const weft_map_reduce_options defaults;
    return WF_CALL(ctx, reduce(ctx, code, count, args, options ? options : &defaults));
}

/* ---- Scans */

static weft_status scan(weft_context *ctx, const char *code, int count, const weft_arg *args,
                        int axis, const weft_map_scan_options *options)
{
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    map_request request = {{.form = FORM_FOLD, .fast_math = options->fast_math != 0},
                           code,
                           .preamble = options->preamble,
                           .args = args};
    const map_plan *plan = NULL;
    TRY(plan_fold(ctx, &request, &options->fold, count, &plan));
    weft_shape shape;
    const char *target = NULL;
    TRY(wf_shape_of_outputs(count, args, &shape, &target));
    map_call call;
    TRY(wf_bind_operands(&call, plan, args, &shape, target));
    TRY(wf_read_axis(target, &call.list[0], &axis));
    if (wf_size(&call.list[0]) == 0)
        return WEFT_OK;

    int64_t bytes = 0;
    TRY(wf_stage_operands(ctx, &call, &bytes));
    for (weft_array *a = call.list; options->reverse && a < call.list + call.operands.strided;
         a++) {
        wf_shift(a, (a->shape[axis] - 1) * a->strides[axis]);
        a->strides[axis] *= -1;
    }
    fold_problem problem = {
        .traffic = wf_traffic(bytes), .scans = true, .exclusive = options->exclusive};
    return dispatch(ctx, &call, 1U << axis, false, &problem);
}

weft_status weft_map_scan(weft_context *ctx, const char *code, int count, const weft_arg *args,
                          int axis, const weft_map_scan_options *options)
{
    static const weft_map_scan_options defaults;
    return WF_CALL(ctx, scan(ctx, code, count, args, axis, options ? options : &defaults));
}
