/* What may differ among the threads of a block: a graph along which "varies" spreads from
 * threadIdx. It errs toward varying. */
#include "lib/launch/parser.h"

struct edge {
    struct edge *next;
    flow *to;
};

flow *wf_new_flow(parser *p)
{
    return NEW(p->r, flow);
}

/* The edges that are still to follow form one list, so there is no recursion. */
void wf_vary(parser *p, flow *f)
{
    struct edge *pending = NEW(p->r, struct edge);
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

void wf_flows(parser *p, flow *from, flow *to)
{
    if (!from || to->varies)
        return;
    if (from->varies) {
        wf_vary(p, to);
        return;
    }
    struct edge *e = NEW(p->r, struct edge);
    *e = (struct edge){from->edges, to};
    from->edges = e;
}

flow *wf_join(parser *p, flow *a, flow *b)
{
    if (!a || !b || a == b)
        return a ? a : b;
    flow *both = wf_new_flow(p);
    wf_flows(p, a, both);
    wf_flows(p, b, both);
    return both;
}

flow *wf_control(parser *p)
{
    return wf_join(p, p->control, p->returned);
}

void wf_meet(parser *p, const token *at, const space *only_in)
{
    meeting *m = *p->last_meeting = NEW(p->r, meeting);
    *m = (meeting){NULL, at, wf_control(p), only_in};
    p->last_meeting = &m->next;
}

fork_point wf_fork(parser *p, flow *condition)
{
    fork_point from = {p->control, p->region};
    p->control = wf_join(p, p->control, condition);
    p->region = ++p->regions;
    return from;
}

void wf_rejoin(parser *p, fork_point from)
{
    p->control = from.control;
    p->region = from.region;
}
