/* weft_nd. */
#include <inttypes.h>
#include <stdlib.h>

#include "lib/core/recording.h"
#include "lib/nd/binding.h"
#include "lib/table.h"

/* Leaves 32-bit indices room for what is added to them, and for twice a size. */
#define NARROW_LIMIT (INT64_C(1) << 30)

static void destroy_kernel(weft_context *ctx, void *object)
{
    (void)ctx;
    wf_nd_forget(object);
    free(object);
}

static weft_status find_kernel(weft_context *ctx, const char *source, const nd_kernel **out)
{
    TRY(wf_check_text("source", source));
    size_t length = strlen(source);
    *out = wf_cache_find(&ctx->plans, destroy_kernel, source, length);
    if (*out)
        return WEFT_OK;
    nd_kernel *kernel = calloc(1, sizeof *kernel);
    if (!kernel)
        return wf_no_host_memory();
    weft_status status = wf_nd_parse(source, kernel);
    if (status != WEFT_OK) {
        destroy_kernel(ctx, kernel);
        return status;
    }
    *out = kernel;
    return wf_cache_store(ctx, &ctx->plans, destroy_kernel, source, length, kernel, 0);
}

/* ---- Operands */

static weft_status count_points(const nd_binding *b, int64_t *points)
{
    const nd_kernel *k = b->kernel;
    bool overflows = false;
    *points = 1;
    for (int i = 0; i < k->rank; i++) {
        if (b->sizes[k->kernel_axes[i]] == 0) {
            *points = 0;
            return WEFT_OK;
        }
        overflows |= __builtin_mul_overflow(*points, b->sizes[k->kernel_axes[i]], points);
    }
    if (overflows || *points > INT64_MAX / 4)
        return wf_refuse("the kernel's axes make too many points");
    for (int i = 0; i < k->array_count; i++)
        for (const nd_extent *e = k->arrays[i].extents;
             e < k->arrays[i].extents + k->arrays[i].rank; e++)
            if (b->sizes[e->axis] == 0 && e->rule > WEFT_BOUNDARY_CONSTANT &&
                e->rule != WEFT_BOUNDARY_PADDED)
                return wf_refuse("%s is empty along %.*s, so its rule has no element to go to",
                                 b->operands[i].name, SPELLING(k->axes[e->axis].name));
    return WEFT_OK;
}

static weft_status stage(weft_context *ctx, nd_binding *b, int i)
{
    const nd_array *a = &b->kernel->arrays[i];
    nd_operand *o = &b->operands[i];
    weft_dtype dtype = wf_text_dtype(o->dtype);
    if (a->output)
        return wf_stage_output(ctx, &o->view, dtype,
                               a->copied || wf_present(&a->fill) ? 0 : WF_READS_OUTPUT);
    o->by_value = a->rank == 0 && !wf_has(&o->view, WF_IN_BUFFER);
    if (o->by_value && !wf_is_constant(&o->view)) {
        weft_array value = wf_constant(wf_data(&o->view), o->view.dtype);
        o->view = wf_is_conjugated(&o->view) ? weft_conj(value) : value;
    }
    for (int out = 0; b->kernel->arrays[out].output && !o->by_value; out++)
        TRY(wf_stage_input(ctx, &o->view, dtype, &b->operands[out].view, 0));
    return WEFT_OK;
}

static void note_layouts(const weft_context *ctx, nd_binding *b)
{
    b->wide = wf_on_cpu(ctx);
    for (int axis = 0; axis < b->kernel->axis_count; axis++)
        b->wide |= b->sizes[axis] >= NARROW_LIMIT;
    for (nd_operand *o = b->operands; o < b->operands + b->kernel->array_count; o++) {
        int64_t low = 0;
        int64_t high = 0;
        wf_extent(&o->view, &low, &high);
        b->wide |= high - low >= NARROW_LIMIT;
        o->packed = o->view.rank == 0 || wf_is_packed(&o->view);
        o->unit_axis = ND_NONE;
        for (int axis = 0; axis < o->view.rank && !o->packed; axis++)
            o->unit_axis = o->view.strides[axis] == 1 ? axis : o->unit_axis;
    }
}

static weft_status start_outputs(weft_context *ctx, const nd_binding *b)
{
    const nd_kernel *k = b->kernel;
    for (int i = 0; i < k->array_count; i++) {
        const nd_array *a = &k->arrays[i];
        if (a->copied)
            TRY(weft_copy(ctx, b->operands[wf_nd_array(k, a->copied)].view, b->operands[i].view));
        else if (a->output && a->shared && wf_present(&a->fill))
            TRY(weft_copy(ctx, a->fill, b->operands[i].view));
    }
    return WEFT_OK;
}

/* ---- The problem */

/* How far a step along an axis goes in the first array that has the most kernel axes; an output on
 * a tie. Axes that it lacks count as the slowest. */
static void find_paces(const nd_binding *b, int64_t *paces)
{
    const nd_kernel *k = b->kernel;
    int lead = 0;
    for (int i = 0, most = 0; i < k->array_count; i++) {
        int count = 0;
        for (int axis = 0; axis < k->arrays[i].rank; axis++)
            count += k->axes[k->arrays[i].extents[axis].axis].of_kernel;
        lead = count > most ? i : lead;
        most = (int)wf_max(most, count);
    }
    for (int axis = 0; axis < ND_MAX_AXES; axis++)
        paces[axis] = INT64_MAX;
    const nd_operand *o = &b->operands[lead];
    for (int axis = 0; axis < o->view.rank; axis++)
        if (o->packed || o->view.strides[axis] != 0)
            paces[k->arrays[lead].extents[axis].axis] =
                o->packed ? o->view.rank - axis : wf_abs(o->view.strides[axis]);
}

static void order_loops(const nd_binding *b, nd_problem *p)
{
    const nd_kernel *k = b->kernel;
    int64_t paces[ND_MAX_AXES];
    find_paces(b, paces);
    for (p->rank = 0; p->rank < k->rank; p->rank++) {
        int axis = k->kernel_axes[p->rank];
        int place = p->rank;
        for (; place > 0 && paces[k->kernel_axes[p->loops[place - 1].number]] >= paces[axis];
             place--)
            p->loops[place] = p->loops[place - 1];
        p->loops[place] =
            (nd_loop){p->rank, b->sizes[axis], k->axes[axis].order, k->axes[axis].variable};
    }
}

static void describe_work(const nd_binding *b, nd_problem *p)
{
    const nd_kernel *k = b->kernel;
    int64_t bytes = 0;
    for (int i = 0; i < k->array_count; i++)
        if (!b->operands[i].by_value) {
            p->written |= (uint64_t)(b->operands[i].arg->output != 0) << p->pointer_count;
            p->pointers[p->pointer_count++] = &b->operands[i].view;
            bytes += wf_distinct_bytes(&b->operands[i].view);
        }
    p->traffic = wf_traffic(bytes);
    int taps = 1;
    for (const nd_stencil *s = b->stencils; s < b->stencils + k->stencil_count; s++) {
        taps += s->taps;
        for (int axis = 0; axis < s->weights.rank; axis++)
            p->reach = (int)wf_max(p->reach, s->weights.shape[axis] / 2);
    }
    p->cost = (int64_t)k->body_tokens * taps;
}

static weft_status run_checked(weft_context *ctx, const nd_binding *b, nd_problem p)
{
    nd_report report = {0};
    weft_array on_host = weft_host(&report, WEFT_I64, WEFT_SHAPE(sizeof report / sizeof(int64_t)));
    weft_array record;
    TRY(wf_scratch(ctx, WEFT_I64, weft_shape_of(on_host), &record));
    TRY(weft_copy(ctx, on_host, record));
    p.pointers[p.pointer_count++] = &record;
    TRY(wf_dispatch_nd(ctx, &p));
    TRY(weft_copy(ctx, record, on_host));
    if (report.claims == 0)
        return WEFT_OK;
    const nd_kernel *k = b->kernel;
    const nd_operand *o = &b->operands[report.array];
    int axis = k->arrays[report.array].extents[report.axis].axis;
    wf_fail_at("source", k->source, k->source + report.site,
               "index %" PRId64
               " is out of range for axis %d (%.*s) of %s, which runs from %d to %" PRId64,
               report.index, (int)report.axis, SPELLING(k->axes[axis].name), o->name,
               -o->low[report.axis], b->sizes[axis] + o->high[report.axis] - 1);
    return WEFT_ERROR_ARGUMENT;
}

static weft_status run(weft_context *ctx, nd_binding *b, int64_t points,
                       const weft_map_options *options)
{
    for (int i = 0; i < b->kernel->array_count; i++)
        TRY(stage(ctx, b, i));
    if (points == 0)
        return start_outputs(ctx, b);
    note_layouts(ctx, b);
    int64_t parameters[ND_PARAMETER_BYTES / sizeof(int64_t)];
    nd_problem p = {.parameters = parameters, .start = start_outputs, .binding = b};
    TRY(wf_nd_fill_parameters(b, parameters, &p.parameter_bytes));
    TRY(wf_nd_code(ctx, b, options, &p.code));
    order_loops(b, &p);
    describe_work(b, &p);
    if (wf_mode_of(ctx) == WF_RECORDS)
        TRY(start_outputs(ctx, b));
    return b->checking ? run_checked(ctx, b, p) : wf_dispatch_nd(ctx, &p);
}

static weft_status start_nothing(weft_context *ctx, const nd_binding *b)
{
    (void)ctx;
    (void)b;
    return WEFT_OK;
}

/* The outputs' first values have notes of their own. */
void wf_keep_nd(wf_recording *recording, void *problem)
{
    nd_problem *p = problem;
    p->start = start_nothing;
    p->parameters = wf_arena_copy(&recording->arena, p->parameters, (size_t)p->parameter_bytes);
    for (int i = 0; i < p->pointer_count; i++) {
        weft_array *a = wf_arena_copy(&recording->arena, p->pointers[i], sizeof *a);
        p->pointers[i] = a;
        wf_keep_array(recording, a, true, p->written >> i & 1);
    }
}

/* `made` receives the outputs that were not given, also on failure. */
static weft_status nd(weft_context *ctx, const char *source, int count, weft_arg *args,
                      const weft_map_options *options, weft_arg **made)
{
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    const nd_kernel *kernel = NULL;
    TRY(find_kernel(ctx, source, &kernel));
    nd_binding b;
    TRY(wf_nd_bind(ctx, kernel, count, args, &b));
    int64_t points = 0;
    TRY(count_points(&b, &points));
    for (nd_operand *o = b.operands; o < b.operands + kernel->array_count; o++)
        if (!wf_present(&o->view)) {
            TRY(weft_alloc(ctx, o->dtype, wf_nd_shape(&b, (int)(o - b.operands)), &o->view));
            o->arg->array = o->view;
            *made++ = o->arg;
        }
    return run(ctx, &b, points, options);
}

weft_status weft_nd(weft_context *ctx, const char *source, int count, weft_arg *args,
                    const weft_map_options *options)
{
    static const weft_map_options defaults;
    weft_arg *made[WEFT_MAX_TEXT_ARGS + 1] = {0};
    weft_status status =
        WF_CALL(ctx, nd(ctx, source, count, args, options ? options : &defaults, made));
    for (weft_arg **arg = made; status != WEFT_OK && *arg; arg++) {
        wf_release(ctx, &(*arg)->array);
        (*arg)->array = (weft_array){0};
    }
    return status;
}
