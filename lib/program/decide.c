/* Which nodes are stored, and in which kernels.
 *
 * The nodes are taken from the last to the first, so each meets all the reads of what it writes,
 * with their exact indices. It is inlined into them if its memory is not needed, its inputs are
 * still there when they run, and that costs less than a trip through memory. Otherwise it joins a
 * later kernel of its own size, or starts one. Costs are counted in additions. */
#include <limits.h>

#include "lib/program/graph.h"

enum {
    BYTE_COST = 10,       /* of storing a byte and loading it again */
    LAUNCH_COST = 300000, /* on each compute unit */
    BUSY_ITEMS = 512,     /* a compute unit takes as long over fewer */
    MOST_ORDERED_OPERANDS = WEFT_MAX_TEXT_ARGS - 2,
    SHORT_AXIS = 27,           /* the most places that a work-item unrolls */
    WORTH_UNROLLING = 1 << 14, /* places of a kernel */
    WORTH_SHARING = 6,         /* the cost of a value that unrolled places have in common */
    LOOK_BACK = 64,            /* writes */
    LOOK_AHEAD = 8             /* kernels */
};

/* What one kernel reads of the node under decision. */
typedef struct {
    kernel *kernel;
    int64_t instances;
    bool is_partial, is_obscure;
} tally;

typedef struct {
    graph *g;
    node *n;
    WF_LIST(tally) tallies;
    double launch_cost, busy, largest_bytes;
} decision;

static cell_state *state_of_write(const graph *g, const write *w)
{
    return wf_state_of(g, wf_cell_of(&w->view));
}

static int64_t bytes_of(const weft_array *a)
{
    return wf_size(a) * weft_dtype_size(a->dtype);
}

static bool covers_cell(const write *w)
{
    const wf_cell *cell = wf_cell_of(&w->view);
    return w->node->e.kind != ELEMENT_NONE && bytes_of(&w->view) == cell->high - cell->low;
}

static bool is_current(const pending *p)
{
    return p->generation == p->kernel->generation;
}

/* ---- The survey of a node's readers */

/* Unrolling an axis settles the conditions on it, as those of a stack are. It also lets the places
 * along it share a value, as the x, y and z of a force share a distance. */
static bool unroll_for(decision *d, kernel *k, const meeting *m)
{
    const element *e = &d->n->e;
    uint32_t used = 0;
    for (int axis = 0; axis < e->kept; axis++)
        used |= m->index[axis]->axes;
    int64_t places = k->rows * k->length;
    bool shares = d->n->cone >= WORTH_SHARING && e->rows * SHORT_AXIS >= places && !e->is_copy;
    for (int axis = 0; axis < k->rank && places >= WORTH_UNROLLING; axis++) {
        bool decides = m->condition->axes == 1U << axis && !(used >> axis & 1);
        if ((decides || (shares && !(used >> axis & 1))) && wf_unroll_axis(d->g, k, axis))
            return true;
    }
    return false;
}

bool wf_unroll_axis(graph *g, kernel *k, int axis)
{
    int64_t size = k->sizes[axis];
    if (k->kind == ELEMENT_ORDERED || k->roles[axis] != AXIS_LOOPS || size == 1 ||
        size > SHORT_AXIS / k->copies || size * (k->values.count - k->hops) > WF_MOST_VALUES ||
        size * k->copies * k->state_bytes > WF_FUSED_TOTAL_BYTES)
        return false;
    k->roles[axis] = AXIS_UNROLLED;
    k->copies *= (int)size;
    wf_rebuild(g, k);
    return true;
}

static tally *tally_of(const decision *d, const kernel *k)
{
    bool is_listed =
        d->tallies.at && k->tally < d->tallies.count && d->tallies.at[k->tally].kernel == k;
    return is_listed ? &d->tallies.at[k->tally] : NULL;
}

static void meet(decision *d, const pending *p, const write *w, meeting *m)
{
    wf_meet_write(d->g, p->kernel, p->read, w, m);
    if (m->how == MISSES && p->read->hops >= WF_MOST_HOPS)
        m->how = IS_OBSCURE;
}

/* Gives false if a kernel had to be built anew. */
static bool try_survey(decision *d)
{
    graph *g = d->g;
    d->tallies.count = 0;
    WF_EACH (w, d->n->writes) {
        cell_state *cell = state_of_write(g, *w);
        for (int i = 0; i < cell->reads.count; i++) {
            pending p = cell->reads.at[i];
            meeting m;
            if (!is_current(&p))
                continue;
            meet(d, &p, *w, &m);
            if (!wf_resolve_reads(g, p.kernel) ||
                (m.how == INVERTS && d->n->may_inline && unroll_for(d, p.kernel, &m)))
                return false;
            if (m.how == MISSES)
                continue;
            if (!tally_of(d, p.kernel))
                p.kernel->tally = WF_APPEND(g->arena, d->tallies, (tally){.kernel = p.kernel});
            tally *t = tally_of(d, p.kernel);
            t->instances++;
            t->is_obscure |= m.how == IS_OBSCURE;
            t->is_partial |= m.how == INVERTS && !wf_form_is(m.condition, 1);
        }
    }
    return true;
}

/* ---- Whether the node can be computed in a kernel */

static bool inputs_last(const decision *d, const kernel *k)
{
    const operand_list *o = &d->n->e.operands;
    for (int i = 0; i < o->count; i++)
        if (o->loaded >> i & 1 &&
            wf_state_of(d->g, wf_cell_of(&o->list[i]))->next_write < k->position)
            return false;
    return true;
}

static bool has_room(const decision *d, const kernel *k, int64_t instances)
{
    const element *e = &d->n->e;
    int64_t terms = e->kind == ELEMENT_REDUCTION && instances > 0 ? e->length : 1;
    int64_t size =
        k->values.count - k->hops + wf_max(instances, k->copies) * terms * (e->operands.count + 1);
    /* A temporary that is larger than the kernel's own result is worth a longer compilation. */
    if (size > (int64_t)WF_MOST_VALUES * (e->rows > k->rows || e->is_copy ? 3 : 1))
        return false;
    kernel_needs needs = {0};
    wf_start_needs(d->g);
    wf_add_needs(d->g, &needs, k, k->values);
    wf_add_node_needs(d->g, &needs, d->n);
    return wf_needs_fit(&needs) &&
           (k->kind != ELEMENT_ORDERED ||
            needs.buffers + needs.constants + k->stores.count <= MOST_ORDERED_OPERANDS);
}

static double places_of(const decision *d, int64_t places)
{
    return (double)places > d->busy ? (double)places : d->busy;
}

/* Of computing the node so many times at each of the kernel's places, rather than loading it. */
static double inlining_cost(const decision *d, const tally *t, int64_t instances)
{
    const kernel *k = t->kernel;
    double each = (d->n->e.is_copy ? 0 : d->n->cone - 1) + (t->is_partial ? 2 : 0);
    return each * (double)instances * places_of(d, k->rows / k->copies * k->length);
}

static double storing_cost(const decision *d)
{
    double bytes = 0;
    WF_EACH (w, d->n->writes) {
        const wf_cell *cell = wf_cell_of(&(*w)->view);
        /* Where a piece is stored, so are the pieces before it. */
        bytes +=
            (double)(cell->kind == WF_TEMPORARY ? cell->high - cell->low : bytes_of(&(*w)->view));
    }
    /* Memory should grow with the program's own arrays, and not with their broadcasts. */
    double weight = bytes > 4 * d->largest_bytes ? 16 : 1;
    return d->launch_cost + weight * BYTE_COST * bytes + d->n->cone * places_of(d, d->n->e.rows);
}

/* NULL if the node can be inlined into all its readers. */
static const char *why_stored(const decision *d)
{
    WF_EACH (w, d->n->writes)
        if (state_of_write(d->g, *w)->is_demanded)
            return state_of_write(d->g, *w)->why;
    if (d->tallies.count > 0 && !d->n->may_inline)
        return "a long reduction or a scan must end before it is read";
    double cost = 0;
    WF_EACH (t, d->tallies) {
        if (t->is_obscure)
            return "it is read in another dtype or through an irregular view";
        if (!inputs_last(d, t->kernel))
            return "an input of it is overwritten before it is read";
        cost += inlining_cost(d, t, t->instances);
    }
    if (cost > storing_cost(d))
        return "it is too dear to compute at each read";
    WF_EACH (t, d->tallies)
        if (!has_room(d, t->kernel, t->instances))
            return "its reader's kernel is full";
    return NULL;
}

/* ---- The kernel that stores it */

static element_kind kind_as_root(const node *n)
{
    return n->may_inline ? ELEMENT_MAP : n->e.kind;
}

static bool stores_allow(const decision *d, const kernel *k, const write *w)
{
    const cell_state *cell = state_of_write(d->g, w);
    if (cell->next_read <= k->position || cell->next_write < k->position)
        return false;
    WF_EACH (s, k->stores)
        if (wf_overlap(&s->write->view, &w->view) &&
            (k->kind != ELEMENT_MAP || !wf_same_view(&s->write->view, &w->view)))
            return false;
    return true;
}

static bool can_join(const decision *d, const kernel *k)
{
    const node *n = d->n;
    const element *e = &n->e;
    const tally *own = tally_of(d, k);
    if (k->kind != kind_as_root(n) || k->kind == ELEMENT_ORDERED || k->rows != e->rows ||
        !inputs_last(d, k))
        return false;
    if (k->kind == ELEMENT_REDUCTION &&
        (own || k->length != e->length || k->roots.at[0]->e.along != e->along ||
         k->copies * (k->state_bytes + e->state_bytes) > WF_FUSED_TOTAL_BYTES))
        return false;
    /* A transposition on its own has a better kernel. */
    if (e->is_copy && !own && wf_fastest_axis(&e->operands.list[1]) != e->rank - 1)
        return false;
    WF_EACH (t, d->tallies)
        if (t->kernel->position < k->position)
            return false;
    WF_EACH (w, n->writes)
        if (!stores_allow(d, k, *w))
            return false;
    if (own && (own->is_obscure || inlining_cost(d, own, own->instances - k->copies) >
                                       storing_cost(d) - n->cone * places_of(d, e->rows)))
        return false;
    return has_room(d, k, k->kind == ELEMENT_MAP ? k->copies + (own ? own->instances : 0) : 0);
}

static kernel *find_host(const decision *d)
{
    const graph *g = d->g;
    for (int reads = 1; reads >= 0; reads--)
        for (int i = g->kernels.count - 1; i >= wf_max(g->kernels.count - LOOK_AHEAD, 0); i--)
            if ((tally_of(d, g->kernels.at[i]) != NULL) == reads && can_join(d, g->kernels.at[i]))
                return g->kernels.at[i];
    return NULL;
}

static kernel *new_kernel(graph *g, const node *n)
{
    const element *e = &n->e;
    kernel *k = WF_NEW(g->arena, kernel);
    *k = (kernel){
        kind_as_root(n), n->position, e->rows, 1, .copies = 1, .generation = ++g->generations};
    k->length = k->kind == ELEMENT_MAP ? 1 : e->length;
    for (; k->rank < (k->kind == ELEMENT_MAP ? e->kept : e->rank); k->rank++) {
        k->sizes[k->rank] = e->shape[k->rank];
        k->roles[k->rank] = k->rank < e->kept ? AXIS_LOOPS : AXIS_FOLDED;
    }
    WF_APPEND(g->arena, g->kernels, k);
    return k;
}

static void lower_to(int *position, int other)
{
    *position = other < *position ? other : *position;
}

static void demand(cell_state *cell, const char *why)
{
    cell->why = cell->is_demanded ? cell->why : why;
    cell->is_demanded = true;
}

/* Notes the reads that will load what was written, or what lies beside it. */
static void store_write(decision *d, write *w, const kernel *host)
{
    cell_state *cell = state_of_write(d->g, w);
    bool covers = covers_cell(w);
    w->is_stored = cell->is_demanded || kind_as_root(d->n) != ELEMENT_MAP;
    cell->is_demanded &= !covers;
    WF_EACH (p, cell->reads) {
        meeting m;
        if (!is_current(p) || p->kernel == host)
            continue;
        meet(d, p, w, &m);
        if (m.how == MISSES)
            continue;
        w->is_stored = true;
        lower_to(&cell->next_read, p->kernel->position);
        if (!covers && (m.how == IS_OBSCURE || !wf_form_is(m.condition, 1)))
            demand(cell, "it is loaded together with a later piece");
    }
    w->earlier_are_stored = cell->is_demanded || covers;
    for (int i = 0; host && i < host->stores.count; i++)
        w->is_stored &= !wf_same_view(&host->stores.at[i].write->view, &w->view);
    lower_to(&cell->next_write, host ? host->position : d->n->position);
}

static void store_node(decision *d)
{
    node *n = d->n;
    kernel *k = find_host(d);
    k = k ? k : new_kernel(d->g, n);
    WF_EACH (w, n->writes)
        store_write(d, *w, k);
    n->host = k;
    k->state_bytes += k->kind == ELEMENT_MAP ? 0 : n->e.state_bytes;
    WF_APPEND(d->g->arena, k->roots, n);
}

static void store_unfused(decision *d)
{
    node *n = d->n;
    WF_EACH (w, n->writes)
        store_write(d, *w, NULL);
    WF_EACH (use, n->note->uses) {
        cell_state *cell = wf_state_of(d->g, wf_cell_of(use->array));
        demand(cell, "a call that does not fuse takes it");
        lower_to(&cell->next_read, n->position);
    }
}

/* Hands the pending reads back to their kernels, now that the node's fate is known. */
static void release_reads(graph *g, node *n)
{
    g->released.count = 0;
    WF_EACH (w, n->writes) {
        cell_state *cell = state_of_write(g, *w);
        WF_EACH (p, cell->reads)
            WF_APPEND(g->arena, g->released, *p);
        cell->reads.count = 0;
    }
    g->algebra.wanted_split.inner = 0;
    if (n->host) {
        wf_add_root(g, n->host, n);
        wf_resolve_reads(g, n->host);
    }
    WF_EACH (p, g->released)
        if (is_current(p)) {
            WF_APPEND(g->arena, p->kernel->unresolved, p->read);
            wf_resolve_reads(g, p->kernel);
        }
}

static void decide(decision *d, node *n)
{
    d->n = n;
    if (n->e.kind == ELEMENT_NONE) {
        store_unfused(d);
    } else {
        while (!try_survey(d))
            continue;
        n->why = why_stored(d);
        if (n->why)
            store_node(d);
    }
    n->fate = n->why || n->e.kind == ELEMENT_NONE ? STORED : INLINED;
    release_reads(d->g, n);
}

/* ---- Rewrites. Where pieces fill a cell that must be stored, as those of a stack do, or a copy
 * and then an update of its inside, one pass over the whole cell takes them all in. */

static bool is_worth_rewriting(const decision *d, const write *w)
{
    const wf_cell *cell = wf_cell_of(&w->view);
    const cell_state *state = wf_state_of(d->g, cell);
    int64_t whole = cell->high - cell->low, bytes = 0;
    int64_t size = weft_dtype_size(w->view.dtype);
    /* The edges of a large array are better set by a kernel of their own. */
    bool is_edge =
        bytes_of(&w->view) < whole / LOOK_BACK && (double)whole * BYTE_COST > d->launch_cost;
    if (!state->is_demanded || covers_cell(w) || is_edge || whole % size || cell->low % size ||
        w->node->position >= state->rewritten_from)
        return false;
    const write *piece = w;
    for (int i = 0;
         i < LOOK_BACK && piece && piece->node->may_inline && piece->view.dtype == w->view.dtype;
         i++, piece = piece->earlier) {
        bytes += bytes_of(&piece->view);
        if (bytes >= whole) {
            wf_state_of(d->g, cell)->rewritten_from = piece->node->position;
            return true;
        }
    }
    return false;
}

static void rewrite_after(decision *d, write *w)
{
    graph *g = d->g;
    const wf_cell *cell = wf_cell_of(&w->view);
    int64_t size = weft_dtype_size(w->view.dtype);
    weft_array all = w->view;
    wf_set_shape(&all, &WEFT_SHAPE((cell->high - cell->low) / size));
    all.opaque[WF_OFFSET] = (uint64_t)(cell->low / size);
    node *n = WF_NEW(g->arena, node);
    *n = (node){.position = w->node->position + 1, .may_inline = true, .cone = 1};
    wf_element_of_copy(g->recording, &all, &all, &n->e);
    n->versions = wf_arena_copy(g->arena, (const void *)(write *[]){NULL, w}, 2 * sizeof(write *));
    w->whole = WF_NEW(g->arena, write);
    *w->whole = (write){n, 0, all, .earlier = w};
    WF_APPEND(g->arena, n->writes, w->whole);
    WF_EACH (p, state_of_write(g, w)->reads)
        if (is_current(p))
            wf_redirect_read(g, p->kernel, p->read, w->whole);
    decide(d, n);
}

void wf_decide_fates(graph *g)
{
    const weft_context *ctx = g->recording->ctx;
    int units = wf_on_cpu(ctx) ? 1 : ctx->device.compute_units;
    decision d = {g, .launch_cost = (double)units * LAUNCH_COST,
                  .busy = (double)units * BUSY_ITEMS};
    WF_EACH (cell, g->recording->cells) {
        cell_state *state = wf_state_of(g, *cell);
        state->next_read = state->next_write = state->rewritten_from = INT_MAX;
        if ((*cell)->kind == WF_TEMPORARY)
            continue;
        demand(state, "it outlives the step");
        d.largest_bytes = (double)wf_max((int64_t)d.largest_bytes, (*cell)->high - (*cell)->low);
    }
    for (int i = g->nodes.count - 1; i >= 0; i--) {
        node *n = g->nodes.at[i];
        if (n->writes.count == 1 && is_worth_rewriting(&d, n->writes.at[0]))
            rewrite_after(&d, n->writes.at[0]);
        decide(&d, n);
    }
}
