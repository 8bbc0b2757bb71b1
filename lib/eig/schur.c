/* The multishift QR iteration with aggressive early deflation, as in LAPACK's laqr0.
 *
 * The host takes a window at the bottom of what is left, and finds the eigenvalues that have
 * converged there. If those are few, the window's others become the shifts of a sweep on the
 * device. A sweep's time hardly depends on its number of shifts, and a window's grows as the cube
 * of its size, so windows are smaller and sweeps more frequent than in LAPACK. */
#include <math.h>

#include "lib/eig/eig.h"

enum {
    WHOLE_IN_BATCH = 128, /* the most rows for which a batch is one window, side by side */
    CYCLE = 6,     /* every so many windows in a row that deflate nothing, shifts are exceptional */
    PATIENCE = 20, /* after so many, small elements are compared with the whole matrix */
    MOST_STALLS = 200
};

typedef struct {
    eig_stage_problem p; /* of one matrix, or of a batch that is one window */
    int64_t end;         /* the rows from here on have converged */
    int64_t window;
    int stalls;
} iteration;

static int64_t window_for(int64_t n)
{
    return n <= 300 ? 32 : n <= 600 ? 48 : n <= 2000 ? 64 : n <= 6000 ? 96 : 128;
}

static weft_status give_up(weft_context *ctx, const weft_array *facts, int64_t number)
{
    weft_array own = wf_one_of(*facts, number);
    return weft_copy(ctx, weft_real(NAN),
                     wf_some_rows(&own, WF_HAS_CONVERGED, WF_HAS_CONVERGED + 1));
}

static weft_status finish_in_one_window(weft_context *ctx, const iteration *it)
{
    wf_window w = {it->p.h, it->p.z, .top = 0, .bottom = it->end};
    TRY(wf_fetch_window(ctx, &w));
    deflate_problem problem = {w.t, w.u, .spike = false};
    TRY(wf_host_stack(ctx, WEFT_I32, w.t.shape[0], 1, 1, &problem.deflated));
    TRY(wf_dispatch_on_host(ctx, &wf_deflate_operation, &problem));
    const int32_t *deflated = wf_data(&problem.deflated);
    for (int64_t i = 0; i < w.t.shape[0]; i++)
        TRY(deflated[i] < 0 ? give_up(ctx, &it->p.facts, i) : WEFT_OK);
    return wf_return_window(ctx, &w);
}

/* The first row of the unreduced block that ends at it->end. */
static weft_status find_block(weft_context *ctx, iteration *it, int64_t *first)
{
    it->p.task.bottom = (int32_t)it->end;
    it->p.task.stalled = it->stalls >= PATIENCE;
    TRY(wf_run_stage(ctx, &it->p, WF_FIND_SPLITS));
    weft_array flags;
    TRY(wf_host_stack(ctx, WEFT_I32, 1, 1, it->end, &flags));
    TRY(weft_copy(ctx, wf_block_of(&it->p.integers, WF_FLAGS, WF_FLAGS + 1, 0, it->end), flags));
    const int32_t *splits = wf_data(&flags);
    for (*first = it->end - 1; *first > 0 && !splits[*first];)
        --*first;
    return WEFT_OK;
}

static weft_status sweep(weft_context *ctx, iteration *it, weft_array shifts)
{
    qr_sweep_problem problem = {it->p.h, it->p.z, shifts, .end = it->end};
    TRY(find_block(ctx, it, &problem.first));
    if (problem.end - problem.first <= it->window)
        return WEFT_OK; /* the next window takes all of it */
    TRY(wf_stage_input(ctx, &problem.shifts, shifts.dtype, NULL, 0));
    return wf_dispatch_qr_sweep(ctx, &problem);
}

static weft_status deflate_and_sweep(weft_context *ctx, iteration *it)
{
    wf_window w = {it->p.h, it->p.z, .top = it->end - it->window - 1, .bottom = it->end};
    TRY(wf_fetch_window(ctx, &w));
    int32_t deflated = 0, bulges = 0;
    deflate_problem problem = {w.t,
                               w.u,
                               .deflated = weft_host(&deflated, WEFT_I32, WEFT_SHAPE(1, 1, 1)),
                               .bulges = weft_host(&bulges, WEFT_I32, WEFT_SHAPE(1, 1, 1)),
                               .spike = true,
                               .exceptional = it->stalls % CYCLE == CYCLE - 1};
    TRY(wf_host_stack(ctx, w.t.dtype, 1, it->window / 2, WF_SHIFT_NUMBERS, &problem.shifts));
    TRY(wf_dispatch_on_host(ctx, &wf_deflate_operation, &problem));
    it->stalls = deflated > 0 ? 0 : it->stalls + 1;
    if (deflated > 0) {
        TRY(wf_return_window(ctx, &w));
        it->end -= deflated;
    }
    /* After a good yield, another window is cheaper than a sweep. */
    if (4 * deflated > it->window || bulges == 0 || it->end <= it->window)
        return WEFT_OK;
    return sweep(ctx, it, wf_some_rows(&problem.shifts, 0, bulges));
}

weft_status wf_iterate_to_schur(weft_context *ctx, const eig_stage_problem *p)
{
    int64_t n = wf_rows_of(&p->h);
    if (n <= (p->h.shape[0] > 1 ? WHOLE_IN_BATCH : window_for(n)))
        return WF_CALL(ctx, finish_in_one_window(ctx, &(iteration){*p, .end = n}));
    /* A sweep of no rows builds its kernels, while the device is still busy with the reduction. */
    weft_array first = wf_one_of(p->h, 0);
    TRY(wf_dispatch_qr_sweep(
        ctx, &(qr_sweep_problem){first, .shifts = wf_block_of(&first, 0, 1, 0, WF_SHIFT_NUMBERS)}));
    for (int64_t i = 0; i < p->h.shape[0]; i++) {
        iteration it = {.p = {.h = wf_one_of(p->h, i),
                              .z = wf_one_of(p->z, i),
                              .integers = wf_one_of(p->integers, i),
                              .facts = wf_one_of(p->facts, i),
                              .task = p->task},
                        .end = n,
                        .window = window_for(n)};
        while (it.end > it.window && it.stalls < MOST_STALLS)
            TRY(WF_CALL(ctx, deflate_and_sweep(ctx, &it)));
        TRY(it.stalls < MOST_STALLS ? WF_CALL(ctx, finish_in_one_window(ctx, &it))
                                    : give_up(ctx, &p->facts, i));
    }
    return WEFT_OK;
}
