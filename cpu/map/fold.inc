/* One pass of a user's reduction or scan (fold_pass in lib/map/problem.h). */
#include "cpu/map/operands.inc"

enum { BLOCK = 8 };

#define COMBINE(left, right) wf_combine(&l->fixed, left, right)

static inline wf_state lift_element(const line *l, long j)
{
    wf_values values = load_element(l, j);
    return wf_lift(&values);
}

static inline void conclude_element(const line *l, long j, wf_state state)
{
    wf_values values = l->fixed;
    wf_conclude(&values, state);
    store_element(l, j, &values);
}

/* Blocks do not wait for each other, and keep a long sum from swallowing small terms. */
static inline wf_state reduce_line(const line *l, wf_state running)
{
    long j = 0;
    for (; j + BLOCK <= l->length; j += BLOCK) {
        wf_state block = lift_element(l, j);
        for (int i = 1; i < BLOCK; i++)
            block = COMBINE(block, lift_element(l, j + i));
        running = COMBINE(running, block);
    }
    for (; j < l->length; j++)
        running = COMBINE(running, lift_element(l, j));
    return running;
}

/* A scan's row is one line. */
static inline void scan_line(const line *l, wf_state carry, bool exclusive)
{
    wf_state running = wf_identity(&l->fixed);
    for (long j = 0; j < l->length; j++) {
        wf_state before = running;
        running = COMBINE(running, lift_element(l, j));
        conclude_element(l, j, COMBINE(carry, exclusive ? before : running));
    }
}

static inline wf_state fold_states(const wf_map_job *job, const line *l, long row, long first,
                                   long end, wf_state carry)
{
    wf_state *states = job->states;
    wf_state running = wf_identity(&l->fixed);
    for (long at = first; at < end; at++) {
        wf_state *place = &states[job->along ? row * job->length + at : at * job->rows + row];
        wf_state next = *place;
        if (SCANS && !job->totals)
            *place = COMBINE(carry, running);
        running = COMBINE(running, next);
    }
    return running;
}

static inline void fold_piece(const wf_map_job *job, long task)
{
    long row = job->along ? task / job->pieces : task % job->rows;
    long at = (job->along ? task % job->pieces : task / job->rows) * job->piece_length;
    long end = min(at + job->piece_length, job->length);
    const line start = line_at(job, row, 0, 0);
    wf_state total = wf_identity(&start.fixed);
    wf_state carry = job->carries ? ((wf_state *)job->carries)[task] : total;
    if (job->states)
        total = fold_states(job, &start, row, at, end, carry);
    while (!job->states && at < end) {
        const line l = line_at(job, row, at, end);
        if (SCANS && !job->totals)
            scan_line(&l, carry, job->exclusive);
        else
            total = reduce_line(&l, total);
        at += l.length;
    }
    if (job->totals)
        ((wf_state *)job->totals)[task] = total;
    else if (!SCANS)
        conclude_element(&start, 0, total);
}

void wf_tasks(const wf_map_job *job, long first, long end)
{
    for (long task = first; task < end; task++)
        fold_piece(job, task);
}
