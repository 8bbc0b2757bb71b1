#include "bindings/mpi/halo.h"

static bool has_halo(const wm_halo *h, int axis)
{
    return h->before[axis] + h->after[axis] > 0;
}

wm_regions wm_regions_of(const wm_halo *h, int rank)
{
    wm_box held = wm_block_of(h->in, rank);
    wm_regions r = {.interior = wm_block_of(h->out, rank)};
    for (int axis = 0; axis < held.rank; axis++) {
        if (!has_halo(h, axis))
            continue;
        wm_range all = r.interior.along[axis];
        int64_t low = wf_min(wf_max(held.along[axis].first + h->before[axis], all.first), all.end);
        int64_t high = wf_min(wf_max(held.along[axis].end - h->after[axis], low), all.end);
        wm_range sides[] = {{all.first, low}, {high, all.end}};
        for (int i = 0; i < WF_COUNT(sides); i++) {
            r.shells[r.count] = r.interior;
            r.shells[r.count].along[axis] = sides[i];
            r.count += wm_box_size(&r.shells[r.count]) > 0;
        }
        r.interior.along[axis] = (wm_range){low, high};
    }
    return r;
}

wm_box wm_reach_of(const wm_halo *h, const wm_box *box)
{
    wm_box reach = *box;
    for (int axis = 0; axis < reach.rank; axis++) {
        reach.along[axis].first -= h->before[axis];
        reach.along[axis].end += h->after[axis];
        if (h->in->grid[axis] == 1)
            reach.along[axis] = (wm_range){0, h->in->shape.dims[axis]};
    }
    return reach;
}

/* ---- Runs: stretches of an axis, extended by its boundary, that lie evenly in one block */

enum { NOWHERE = -1 };

typedef struct {
    int owner; /* its coordinate, or NOWHERE for the constant outside */
    int step;  /* 1, -1, or 0 for one element repeated */
    int64_t from, count;
} run;

/* The run that starts at `index`, and stops before `end`. */
static run run_at(const wm_halo *h, int axis, int64_t index, int64_t end)
{
    int64_t n = h->in->shape.dims[axis];
    int boundary = h->boundary[axis];
    run r = {.step = 1, .from = index, .count = end - index};
    bool clamps = boundary == WEFT_BOUNDARY_CLAMP || n == 1;
    if ((index < 0 || index >= n) && (boundary == WEFT_BOUNDARY_CONSTANT || clamps)) {
        r = (run){.from = index < 0 ? 0 : n - 1,
                  .count = (index < 0 ? wf_min(end, 0) : end) - index};
        if (boundary == WEFT_BOUNDARY_CONSTANT)
            return (run){.owner = NOWHERE, .count = r.count};
    } else if (index < 0 || index >= n) {
        int64_t period = boundary == WEFT_BOUNDARY_WRAP      ? n
                         : boundary == WEFT_BOUNDARY_REFLECT ? 2 * n
                                                             : 2 * n - 2;
        int64_t phase = (index % period + period) % period;
        r.step = phase < n ? 1 : -1;
        r.from = phase < n ? phase : period - phase - (boundary == WEFT_BOUNDARY_REFLECT);
        r.count = wf_min(r.count, period - phase);
    }
    r.owner = wm_owner(n, h->in->grid[axis], r.from);
    wm_range block = wm_part(n, h->in->grid[axis], r.owner);
    if (r.step != 0)
        r.count = wf_min(r.count, r.step > 0 ? block.end - r.from : r.from - block.first + 1);
    r.from -= block.first;
    return r;
}

/* ---- Pieces: a run along each axis. Sender and receiver walk a shell's pieces in one order. */

typedef struct {
    const wm_halo *h;
    wm_exchange *e;
    int receiver;
    wm_box reach;
} walk;

/* `from` is the piece in the sender's block, if that is this rank. `to` is its place in the shell's
 * input, if this rank receives. */
static weft_status visit(const walk *w, int sender, const weft_array *from, const weft_array *to)
{
    weft_mpi_team *team = w->e->team;
    if (w->receiver != team->rank)
        return wm_send(w->e, w->receiver, *from);
    if (sender == team->rank || sender == NOWHERE)
        return weft_copy(team->ctx, sender == NOWHERE ? w->h->outside : *from, *to);
    return wm_receive(w->e, sender, *to);
}

static weft_array view_of_run(weft_array a, int axis, run r)
{
    if (r.step < 0)
        return weft_slice(a, axis, r.from, r.count > r.from ? WEFT_END : r.from - r.count, -1);
    a = weft_slice(a, axis, r.from, r.from + (r.step ? r.count : 1), 1);
    weft_shape shape = weft_shape_of(a);
    shape.dims[axis] = r.count;
    return weft_broadcast(a, shape);
}

/* `sender` counts the owners along the axes before this one. */
static weft_status walk_axis(const walk *w, int axis, int sender, const weft_array *from,
                             const weft_array *to)
{
    if (axis == w->reach.rank)
        return visit(w, sender, from, to);
    const weft_mpi_array *in = w->h->in;
    int rank = w->e->team->rank;
    wm_range range = w->reach.along[axis];
    run r;
    for (int64_t index = range.first; index < range.end; index += r.count) {
        r = run_at(w->h, axis, index, range.end);
        bool held = r.owner == wm_coordinate(in, axis, rank);
        if (!held && w->receiver != rank)
            continue;
        int64_t at = index - range.first;
        weft_array source = held ? view_of_run(*from, axis, r) : *from;
        weft_array target = w->receiver == rank ? weft_slice(*to, axis, at, at + r.count, 1) : *to;
        TRY(r.owner == NOWHERE
                ? visit(w, NOWHERE, &source, &target)
                : walk_axis(w, axis + 1, sender * in->grid[axis] + r.owner, &source, &target));
    }
    return WEFT_OK;
}

/* Whether a rank's block reads any of this rank's. */
static bool reads_from(const wm_halo *h, int reader, int rank)
{
    for (int axis = 0; axis < h->in->shape.rank; axis++) {
        if (h->in->grid[axis] == 1)
            continue;
        wm_range range = wm_part(h->out->shape.dims[axis], h->out->grid[axis],
                                 wm_coordinate(h->out, axis, reader));
        int64_t end = range.end > range.first ? range.end + h->after[axis] : INT64_MIN;
        bool found = false;
        for (int64_t index = range.first - h->before[axis]; index < end && !found;) {
            run r = run_at(h, axis, index, end);
            found = r.owner == wm_coordinate(h->in, axis, rank);
            index += r.count;
        }
        if (!found)
            return false;
    }
    return true;
}

weft_status wm_plan_halos(const wm_halo *h, const wm_regions *own, wm_exchange *e,
                          weft_array inputs[WM_SHELLS])
{
    weft_mpi_team *team = e->team;
    for (int rank = 0; rank < team->size; rank++) {
        if (rank == team->rank || !reads_from(h, rank, team->rank))
            continue;
        wm_regions theirs = wm_regions_of(h, rank);
        for (int i = 0; i < theirs.count; i++)
            TRY(walk_axis(&(walk){h, e, rank, wm_reach_of(h, &theirs.shells[i])}, 0, 0,
                          &h->in->local, &(weft_array){0}));
    }
    /* Wide enough for `outside` too. */
    weft_dtype dtype = wf_promote_pair(wf_promote_pair(e->dtype, h->out->local.dtype), WEFT_F32);
    for (int i = 0; i < own->count; i++) {
        walk w = {h, e, team->rank, wm_reach_of(h, &own->shells[i])};
        TRY(wm_scratch(team, dtype, wm_box_shape(&w.reach), &inputs[i]));
        TRY(walk_axis(&w, 0, 0, &h->in->local, &inputs[i]));
    }
    return WEFT_OK;
}
