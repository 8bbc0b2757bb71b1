/* weft_eig, weft_schur and weft_hessenberg, from the stages of lib/eig/problem.h. */
#include "lib/eig/eig.h"

#include "lib/core/recording.h"

enum {
    LARGEST_SMALL = 32, /* the most rows for one work-item */
    LARGEST_FOR_THREAD = 96,
    SUBSTITUTED_ROWS = 32, /* of the eigenvectors, between two matrix products */
};

/* Whether each matrix goes through all stages in one thread or work-item. A work-item is slow, so
 * a few matrices of many rows are better off in stages, unless that would have to wait. */
static bool is_small(const weft_context *ctx, const weft_array *a)
{
    int64_t n = wf_rows_of(a);
    if (wf_on_cpu(ctx))
        return n <= LARGEST_FOR_THREAD;
    return n <= LARGEST_SMALL &&
           (n <= 12 || a->shape[0] >= n * n * n / 12 || wf_mode_of(ctx) != WF_EXECUTES);
}

/* A workspace. Neighbouring work-items that have a matrix each want its elements side by side. */
static weft_status new_stack(weft_context *ctx, const weft_array *a, bool interleaved,
                             weft_dtype dtype, int64_t rows, int64_t columns, weft_array *out)
{
    if (interleaved) {
        TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(rows, columns, a->shape[0]), out));
        wf_move_axis(out, 2, 0);
        return WEFT_OK;
    }
    /* With a pitch of a large power of two, a walk across rows would keep to one set of a cache. */
    TRY(wf_scratch_stack(ctx, a, dtype, rows, columns + (columns % 128 == 0 ? 16 : 0), out));
    *out = wf_some_columns(out, 0, columns);
    return WEFT_OK;
}

static weft_status make_workspaces(weft_context *ctx, eig_stage_problem *p, bool small)
{
    const weft_array *a = &p->a;
    int64_t n = wf_rows_of(a);
    bool interleaved = small && !wf_on_cpu(ctx);
    bool has_vectors = wf_present(&p->left) || wf_present(&p->right);
    weft_array *squares[] = {&p->h, &p->z, &p->x, &p->v};
    for (int i = 0; i < (has_vectors ? 4 : wf_present(&p->basis) ? 2 : 1); i++) {
        TRY(new_stack(ctx, a, interleaved, a->dtype, n, n, squares[i]));
        if (squares[i] == &p->z || (squares[i] == &p->h && !small))
            *squares[i] = weft_transpose(*squares[i]);
    }
    weft_dtype real = wf_real_dtype(a->dtype);
    TRY(new_stack(ctx, a, interleaved, real, WF_EIG_REALS, n, &p->reals));
    TRY(new_stack(ctx, a, interleaved, WEFT_I32, WF_EIG_INTEGERS, n, &p->integers));
    return new_stack(ctx, a, interleaved, real, WF_EIG_FACTS, 1, &p->facts);
}

static weft_status prepare(weft_context *ctx, eig_stage_problem *p)
{
    TRY(wf_run_stage(ctx, p, WF_ISOLATE));
    TRY(wf_run_stage(ctx, p, WF_GATHER));
    TRY(wf_run_stage(ctx, p, WF_MEASURE));
    TRY(wf_run_stage(ctx, p, WF_RESCALE));
    TRY(p->task.balances ? wf_run_stage(ctx, p, WF_BALANCE) : WEFT_OK);
    TRY(wf_run_stage(ctx, p, WF_MEASURE));
    return wf_run_stage(ctx, p, WF_RESCALE_AGAIN);
}

static weft_status reduce(weft_context *ctx, const weft_array *h, const weft_array *z)
{
    int64_t n = wf_rows_of(h);
    hessenberg_problem problem = {.h = *h};
    TRY(wf_scratch_stack(ctx, h, h->dtype, n, 1, &problem.tau));
    TRY(wf_scratch_stack(ctx, h, h->dtype, WF_HESSENBERG_ROWS, n, &problem.work));
    TRY(weft_copy(ctx, weft_int(0), problem.work));
    TRY(wf_dispatch_hessenberg(ctx, &problem));
    if (wf_present(z)) {
        weft_array reflectors = wf_block_of(h, 1, n, 0, n - 1), rest = wf_block_of(z, 1, n, 1, n);
        weft_array tau = wf_some_rows(&problem.tau, 0, n - 1);
        TRY(wf_set_identity(ctx, z));
        TRY(wf_form_q(ctx, &reflectors, &tau, &rest));
    }
    return wf_expand(ctx, *h, (wf_band){.below = 1, .above = WF_ALL_DIAGONALS}, *h);
}

/* v = what x's rows from `bottom` on add to the rows from `top` up to there. One more row and
 * column are for a pair that the cuts would part. For left vectors all of these count from the end,
 * as lib/eig/results.inc explains. */
static weft_status sum_known_rows(weft_context *ctx, const eig_stage_problem *p)
{
    int64_t n = p->task.n, top = wf_max(p->task.top - 1, 0), bottom = p->task.bottom;
    if (!p->task.left)
        return wf_product(ctx, wf_block_of(&p->h, top, bottom, bottom, n),
                          wf_block_of(&p->x, bottom, n, bottom - 1, n),
                          wf_block_of(&p->v, top, bottom, bottom - 1, n));
    weft_array h = wf_block_of(&p->h, 0, n - bottom, n - bottom, n - top);
    return wf_product(ctx, wf_adjoint(&h), wf_block_of(&p->x, 0, n - bottom, 0, n - bottom + 1),
                      wf_block_of(&p->v, n - bottom, n - top, 0, n - bottom + 1));
}

static weft_status find_vectors(weft_context *ctx, eig_stage_problem p, bool left)
{
    p.task.left = left;
    TRY(weft_copy(ctx, weft_int(0), p.x));
    for (p.task.bottom = p.task.n; p.task.bottom > 0; p.task.bottom = p.task.top) {
        p.task.top = (int32_t)wf_max(p.task.bottom - SUBSTITUTED_ROWS, 0);
        TRY(p.task.bottom < p.task.n ? sum_known_rows(ctx, &p) : WEFT_OK);
        TRY(wf_run_stage(ctx, &p, WF_SUBSTITUTE));
    }
    TRY(wf_product(ctx, p.z, p.x, p.v));
    TRY(wf_run_stage(ctx, &p, WF_NORMALISE));
    return wf_run_stage(ctx, &p, WF_STORE_VECTORS);
}

static weft_status run_stages(weft_context *ctx, eig_stage_problem *p, bool iterates)
{
    if (iterates)
        TRY(wf_check_not_recording(ctx, "waits for the device, with a matrix of this size"));
    TRY(prepare(ctx, p));
    TRY(WF_CALL(ctx, reduce(ctx, &p->h, &p->z)));
    TRY(iterates ? wf_iterate_to_schur(ctx, p) : WEFT_OK);
    TRY(wf_present(&p->right) ? find_vectors(ctx, *p, false) : WEFT_OK);
    TRY(wf_present(&p->left) ? find_vectors(ctx, *p, true) : WEFT_OK);
    TRY(wf_present(&p->form) ? wf_run_stage(ctx, p, WF_STORE_FORM) : WEFT_OK);
    return wf_present(&p->values) ? wf_run_stage(ctx, p, WF_STORE_VALUES) : WEFT_OK;
}

/* p has `a`, the outputs, and its task's choices. Without `iterates` it stops at Hessenberg form.
 */
static weft_status decompose(weft_context *ctx, const wf_stacks *s, eig_stage_problem *p,
                             bool iterates)
{
    p->task.n = p->task.bottom = (int32_t)wf_rows_of(&p->a);
    if (p->task.n == 0)
        return wf_inspect(ctx, s, WF_NOT_FINITE, p->a, &s->at[WF_INFO]);
    bool small = iterates && is_small(ctx, &p->a);
    TRY(make_workspaces(ctx, p, small));
    TRY(small ? wf_run_stage(ctx, p, WF_ALL_STAGES) : run_stages(ctx, p, iterates));
    return wf_inspect(ctx, s, WF_NOT_FINITE, wf_some_rows(&p->facts, 0, WF_HAS_CONVERGED + 1),
                      &s->at[WF_INFO]);
}

static weft_status eig_stacks(weft_context *ctx, const wf_stacks *s)
{
    eig_stage_problem p = {s->at[0], .values = s->at[1], .left = s->at[2], .right = s->at[3],
                           .task = {.permutes = true, .balances = true}};
    return decompose(ctx, s, &p, true);
}

weft_status weft_eig(weft_context *ctx, weft_array a, weft_array values, const weft_array *left,
                     const weft_array *right, const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "nn", .in_place = true},
                                   wf_optional_output("values", &values, "n", WF_COMPLEXES),
                                   wf_optional_output("left", left, "nn", WF_COMPLEXES),
                                   wf_optional_output("right", right, "nn", WF_COMPLEXES)};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO, eig_stacks, options));
}

static weft_status schur_stacks(weft_context *ctx, const wf_stacks *s)
{
    eig_stage_problem p = {s->at[0], .form = s->at[1], .basis = s->at[2], .values = s->at[3],
                           .task.permutes = true};
    return decompose(ctx, s, &p, true);
}

weft_status weft_schur(weft_context *ctx, weft_array a, weft_array t, const weft_array *z,
                       const weft_array *values, const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "nn", .in_place = true},
                                   {"t", t, "nn", .role = WF_WRITES},
                                   wf_optional_output("z", z, "nn", WF_NUMBERS),
                                   wf_optional_output("values", values, "n", WF_COMPLEXES)};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO, schur_stacks, options));
}

static weft_status hessenberg_stacks(weft_context *ctx, const wf_stacks *s)
{
    return decompose(ctx, s, &(eig_stage_problem){s->at[0], .form = s->at[1], .basis = s->at[2]},
                     false);
}

weft_status weft_hessenberg(weft_context *ctx, weft_array a, weft_array h, const weft_array *q,
                            const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "nn", .in_place = true},
                                   {"h", h, "nn", .role = WF_WRITES},
                                   wf_optional_output("q", q, "nn", WF_NUMBERS)};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO, hessenberg_stacks, options));
}
