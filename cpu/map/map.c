/* Maps, folds and sorts on the host, by the compiled texts of the .inc files beside this. */
#include <string.h>

#include "cpu/map/job.h"
#include "cpu/text/module.h"

_Static_assert(WF_JOB_OPERANDS == WEFT_MAX_TEXT_ARGS, "a job holds every operand");

/* Pieces do not depend on the threads, so neither does the rounding. Those of a column are short,
 * as its neighbours should find their elements still in the cache. */
enum { PIECE_ALONG = 1024, PIECE_ACROSS = 64, WORK_PER_OPERAND = 8 };

static weft_status prepare(weft_context *ctx, const operand_list *o, const char *path, bool scans,
                           wf_map_job *job, wf_tasks_function **function)
{
    job->shape = o->list[0].shape;
    job->rank = o->list[0].rank;
    int64_t unit = 0;
    int64_t repeated = 0;
    for (int k = 0; k < o->count; k++) {
        const weft_array *a = &o->list[k];
        bool counts = k >= o->arrays && k < o->strided;
        job->operands[k] =
            (wf_job_operand){counts ? NULL : wf_data(a), counts ? wf_offset(a) : 0, a->strides};
        if (k < o->strided) {
            unit |= (int64_t)(a->strides[a->rank - 1] == 1) << k;
            repeated |= (int64_t)(a->strides[a->rank - 1] == 0) << k;
        }
    }
    wf_module_variant variant = {
        o->code,
        path,
        {{"STRIDED", o->strided}, {"UNIT", unit}, {"REPEATED", repeated}, {"SCANS", scans}}};
    return wf_find_module(ctx, &variant, function);
}

/* An input that lies across the loop would cost a page for each element. A copy by tiles turns it.
 */
static bool is_worth_turning(weft_context *ctx, const operand_list *o, int k)
{
    enum { LEAST_SIDE = 32, LEAST_SIZE = 1 << 15 };
    const weft_array *a = &o->list[k];
    int last = a->rank - 1, fastest = wf_fastest_axis(a);
    if (fastest == last || !((o->loaded & ~o->stored) >> k & 1) || wf_mode_of(ctx) != WF_EXECUTES)
        return false;
    weft_array distinct = wf_unbroadcast(a);
    return wf_min(a->shape[fastest], a->shape[last]) >= LEAST_SIDE && a->strides[fastest] == 1 &&
           wf_size(&distinct) == wf_size(a) && wf_size(a) >= LEAST_SIZE &&
           2 * wf_size(a) * weft_dtype_size(a->dtype) <= wf_scratch_room(ctx);
}

WF_ACCEPTS_ALL(wf_cpu_map, map)

weft_status wf_cpu_map_run(weft_context *ctx, const map_problem *problem)
{
    operand_list turned = problem->operands, *o = &turned;
    weft_array list[WF_JOB_OPERANDS];
    for (int k = 0; k < o->arrays; k++) {
        if (!is_worth_turning(ctx, o, k))
            continue;
        if (o->list != list)
            o->list = memcpy(list, o->list, (size_t)o->count * sizeof *list);
        const weft_array *given = &problem->operands.list[k];
        TRY(wf_scratch(ctx, given->dtype, weft_shape_of(*given), &list[k]));
        TRY(wf_move(ctx, *given, list[k]));
    }
    wf_map_job job = {.length = wf_size(&o->list[0])};
    wf_tasks_function *function = NULL;
    TRY(prepare(ctx, o, "cpu/map/map.inc", false, &job, &function));
    wf_run_tasks(ctx, function, &job, job.length, job.length * o->count * WORK_PER_OPERAND);
    return WEFT_OK;
}

static void cut(weft_context *ctx, const fold_problem *p, fold_pass *pass)
{
    (void)ctx;
    pass->piece_length = p->along ? PIECE_ALONG : PIECE_ACROSS;
}

static void *data_or_null(const weft_array *a)
{
    return wf_present(a) ? wf_data(a) : NULL;
}

static weft_status run(weft_context *ctx, const fold_problem *p, const fold_pass *pass)
{
    wf_map_job job = {.kept = p->kept,
                      .rows = p->rows,
                      .length = pass->length,
                      .piece_length = pass->piece_length,
                      .pieces = pass->pieces,
                      .along = p->along,
                      .exclusive = p->exclusive,
                      .states = data_or_null(&pass->states),
                      .totals = data_or_null(&pass->totals),
                      .carries = data_or_null(&pass->carries)};
    wf_tasks_function *function = NULL;
    TRY(prepare(ctx, &p->operands, "cpu/map/fold.inc", p->scans, &job, &function));
    wf_run_tasks(ctx, function, &job, p->rows * pass->pieces,
                 p->rows * pass->length * p->operands.count * WORK_PER_OPERAND);
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cpu_fold, fold)

weft_status wf_cpu_fold_run(weft_context *ctx, const fold_problem *problem)
{
    return wf_fold_in_passes(ctx, problem, &(fold_method){cut, run});
}

WF_ACCEPTS_ALL(wf_cpu_map_sort, map_sort)

weft_status wf_cpu_map_sort_run(weft_context *ctx, const map_sort_problem *problem)
{
    enum { WORK_PER_COMPARISON = 64 };
    int64_t size = wf_size(&problem->order);
    wf_map_job job = {.length = problem->order.shape[1]};
    wf_tasks_function *function = NULL;
    TRY(prepare(ctx, &problem->operands, "cpu/map/sort.inc", false, &job, &function));
    if (wf_mode_of(ctx) == WF_CAPTURES)
        return WEFT_OK;
    weft_array spare;
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(size), &spare));
    int64_t *sides[] = {wf_data(&problem->order), wf_data(&spare)};
    int passes = __builtin_ctzll((uint64_t)wf_power_of_two(job.length));
    if (passes % 2) /* so that the last pass ends in the problem's array */
        memcpy(sides[1], sides[0], (size_t)size * sizeof(int64_t));
    for (job.piece_length = 1; passes > 0; job.piece_length *= 2, passes--) {
        job.runs = sides[passes % 2];
        job.merged = sides[1 - passes % 2];
        wf_run_tasks(ctx, function, &job, size, size * WORK_PER_COMPARISON);
    }
    return WEFT_OK;
}
