/* Maps and sums by a tape, where there is no C compiler. */
#include <stdlib.h>
#include <string.h>

#include "cpu/map/tape_run.h"
#include "cpu/text/compiler.h"

enum { WORK_PER_INSTRUCTION = 8 };

/* ---- A text's tape, which is kept in the cache. One of length -1 says that there is none. */

static void destroy_tape(weft_context *ctx, void *object)
{
    (void)ctx;
    free(object);
}

static const char *only_text(const wf_code *code)
{
    const char *text = NULL;
    for (const wf_origin *o = code->origins; o < code->origins + code->origin_count; o++)
        if (strcmp(o->name, "code") == 0)
            text = o->text;
        else if (*o->text)
            return NULL;
    return text;
}

static const tape *find_tape(weft_context *ctx, const operand_list *o)
{
    const uint64_t *key = o->code->key;
    tape *t = wf_cache_find(&ctx->plans, destroy_tape, key, sizeof o->code->key);
    if (!t) {
        const char *text = wf_has_compiler() ? NULL : only_text(o->code);
        t = malloc(sizeof *t + (text ? TAPE_LENGTH : 0) * sizeof *t->list);
        if (t && (!text || !wf_make_tape(o, text, t)))
            t->length = -1;
        if (!t || wf_cache_store(ctx, &ctx->plans, destroy_tape, key, sizeof o->code->key, t, 0) !=
                      WEFT_OK)
            return NULL;
    }
    return t->length < 0 ? NULL : t;
}

/* ---- Runs: up to TAPE_LANES elements along the last axis, from element `at` in C order */

static int run_length(const operand_list *o, int64_t at, int64_t end)
{
    int64_t line = o->list[0].shape[o->list[0].rank - 1];
    return (int)wf_min(wf_min(line - at % line, end - at), TAPE_LANES);
}

static void move_run(const weft_array *a, int64_t at, tape_register *r, int lanes, bool stores)
{
    bool is_strided = !wf_is_constant(a);
    int parts = 1 + wf_is_complex(a->dtype);
    int64_t step = is_strided ? a->strides[a->rank - 1] * parts : 0;
    weft_dtype real = wf_real_dtype(a->dtype), held = wf_held_as(real);
    char *first = (char *)wf_data(a) +
                  (is_strided ? wf_offset_at(a, 0, a->rank, at) : 0) * weft_dtype_size(a->dtype);
    for (int part = 0; part < parts; part++, first += weft_dtype_size(real))
        if (real == held && step == 1) {
            memcpy(stores ? first : (void *)&r[part], stores ? (void *)&r[part] : first,
                   (size_t)lanes * sizeof *r->i);
        } else if (stores) {
            wf_convert(&r[part], held, 1, false, first, real, step, lanes);
        } else {
            wf_convert(first, real, step, false, &r[part], held, 1, step ? lanes : 1);
            for (int j = 1; j < lanes && !step; j++)
                r[part].i[j] = r[part].i[0];
        }
}

static void compute_run(const tape *t, const operand_list *o, int64_t at, int lanes,
                        tape_register *r)
{
    for (int64_t k = 0; k < o->count; k++) {
        const weft_array *a = &o->list[k];
        if (o->variables[k].kind == KIND_COUNTER) {
            int64_t first = wf_offset(a) + wf_offset_at(a, 0, a->rank, at);
            for (int j = 0; j < lanes; j++)
                r[2 * k].i[j] = first + j * a->strides[a->rank - 1];
        } else if (o->variables[k].loaded || !o->variables[k].output) {
            move_run(a, at, &r[2 * k], lanes, false);
        } else {
            memset(&r[2 * k], 0, 2 * sizeof *r);
        }
    }
    wf_run_tape(t, r, lanes);
}

static void map_range(const tape *t, const operand_list *o, int64_t at, int64_t end,
                      tape_register *r)
{
    for (int lanes; at < end; at += lanes) {
        lanes = run_length(o, at, end);
        compute_run(t, o, at, lanes, r);
        for (int64_t k = 0; k < o->arrays; k++)
            if (o->variables[k].output)
                move_run(&o->list[k], at, &r[2 * k], lanes, true);
    }
}

/* Sums each output over the elements of one row, with the extra bits of a long double. */
static void sum_row(const tape *t, const fold_problem *p, int64_t row, tape_register *r)
{
    const operand_list *o = &p->operands;
    long double sums[2 * WEFT_MAX_TEXT_ARGS] = {0};
    int64_t end = (row + 1) * p->length;
    for (int64_t at = row * p->length; at < end; at += run_length(o, at, end)) {
        int lanes = run_length(o, at, end);
        compute_run(t, o, at, lanes, r);
        for (int k = 0; k < 2 * o->arrays; k++)
            for (int j = 0; j < lanes && o->variables[k / 2].output; j++)
                sums[k] += r[k].d[j];
    }
    for (int k = 0; k < 2 * o->arrays; k++)
        r[k].d[0] = (double)sums[k];
    for (int64_t k = 0; k < o->arrays; k++)
        if (o->variables[k].output) {
            weft_array rows = o->list[k];
            wf_insert_axis(&rows, 0, 1, 0);
            rows.rank = 1 + p->kept;
            move_run(&rows, row, &r[2 * k], 1, true);
        }
}

/* Shares a map's elements, or the rows of a sum, among threads. */
static weft_status share(weft_context *ctx, const operand_list *o, const fold_problem *sum)
{
    const tape *t = find_tape(ctx, o);
    if (!t)
        return wf_no_host_memory();
    int64_t tasks = sum ? sum->rows : wf_size(&o->list[0]);
    int64_t work = wf_size(&o->list[0]) * (t->length + o->count) * WORK_PER_INSTRUCTION;
    int threads = tasks > 1 ? wf_threads(ctx, work) : 1;
    int64_t bytes = (int64_t)threads * t->registers * (int64_t)sizeof(tape_register);
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, bytes, &memory));
    memset(memory, 0, (size_t)bytes);
    int64_t each = wf_divide_up(tasks, threads);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t thread = 0; thread < threads; thread++) {
        tape_register *r = (tape_register *)memory + thread * t->registers;
        int64_t first = thread * each, end = wf_min(first + each, tasks);
        for (int64_t row = first; sum && row < end; row++)
            sum_row(t, sum, row, r);
        if (!sum)
            map_range(t, o, first, end, r);
    }
    return WEFT_OK;
}

bool wf_cpu_map_tape_accepts(weft_context *ctx, const map_problem *problem)
{
    return find_tape(ctx, &problem->operands) != NULL;
}

weft_status wf_cpu_map_tape_run(weft_context *ctx, const map_problem *problem)
{
    return share(ctx, &problem->operands, NULL);
}

bool wf_cpu_fold_tape_accepts(weft_context *ctx, const fold_problem *problem)
{
    const operand_list *o = &problem->operands;
    for (int k = 0; problem->is_sum && k < o->arrays; k++)
        if (o->variables[k].output && wf_is_integer(o->variables[k].dtype))
            return false;
    return problem->is_sum && find_tape(ctx, o);
}

weft_status wf_cpu_fold_tape_run(weft_context *ctx, const fold_problem *problem)
{
    return share(ctx, &problem->operands, problem);
}
