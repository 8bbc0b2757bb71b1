/* What may differ among the threads of a block: a graph along which "varies" spreads from
 * threadIdx. It errs toward varying. */
#include "lib/launch/cuda/writer.h"

struct edge {
    struct edge *next;
    flow *to;
};

flow *wf_new_flow(writer *w)
{
    return NEW(w->r, flow);
}

/* The edges that are still to follow form one list, so there is no recursion. */
void wf_vary(writer *w, flow *f)
{
    struct edge *pending = NEW(w->r, struct edge);
    for (pending->to = f; pending;) {
        flow *next = pending->to;
        pending = pending->next;
        next->varies = true;
        while (next->edges) {
            struct edge *e = next->edges;
            next->edges = e->next;
            e->next = pending;
            pending = e;
        }
    }
}

void wf_flows(writer *w, flow *from, flow *to)
{
    if (!from || to->varies)
        return;
    if (from->varies) {
        wf_vary(w, to);
        return;
    }
    struct edge *e = NEW(w->r, struct edge);
    *e = (struct edge){from->edges, to};
    from->edges = e;
}

flow *wf_join(writer *w, flow *a, flow *b)
{
    if (!a || !b || a == b)
        return a ? a : b;
    flow *both = wf_new_flow(w);
    wf_flows(w, a, both);
    wf_flows(w, b, both);
    return both;
}

flow *wf_control(writer *w)
{
    return wf_join(w, w->control, w->returned);
}

void wf_note_event(writer *w, event_kind kind, cell *c, flow *f)
{
    event *e = *w->last_event = NEW(w->r, event);
    *e = (event){NULL, kind, w->at, c, f};
    w->last_event = &e->next;
}

/* What is stored through a pointer to private memory may be loaded through any that has met it.
 * Other memory is the same for all threads, so there only the address matters. */
const event *wf_judge_events(writer *w)
{
    for (const event *e = w->events; e; e = e->next) {
        space *s = e->kind <= STORE ? wf_space_of(e->cell) : NULL;
        if (s && s->known == CONSTANT && e->kind == STORE)
            wf_reject(w->r, e->at,
                      "this changes a constant, or a __device__ array that has an "
                      "initial value: drop that value, and supply the array");
        if (!s || s->known > PRIVATE)
            continue;
        s->contents = s->contents ? s->contents : wf_new_flow(w);
        if (e->kind == STORE)
            wf_flows(w, e->flow, s->contents);
        else
            wf_flows(w, s->contents, e->flow);
    }
    /* Volatile shared memory is how old code has the lanes of a warp work in step. */
    for (const event *e = w->events; e; e = e->next)
        if (e->kind == VOLATILE_ACCESS ? wf_space_of(e->cell)->known == LOCAL
                                       : e->kind == MEETING && e->flow && e->flow->varies)
            return e;
    return NULL;
}

fork_point wf_fork(writer *w, flow *condition)
{
    fork_point from = {w->control, w->region};
    w->control = wf_join(w, w->control, condition);
    w->region = ++w->regions;
    return from;
}

void wf_rejoin(writer *w, fork_point from)
{
    w->control = from.control;
    w->region = from.region;
}
