/* Makes the notes a graph, has the nodes' fates decided, and notes the kernels in their order. */
#include "lib/program/fuse.h"

#include <stdio.h>
#include <string.h>

#include "lib/program/generate.h"
#include "lib/table.h"
#include "lib/text/text.h"

enum {
    ALWAYS_UNROLLED = 9, /* terms of a reduction */
    MOST_UNROLLED = 64,
    UNROLLED_COST = 700,
    DEAREST = 1 << 20,
    SHORT_LINE = 8,        /* too few places for the CPU's vectors */
    SMALL_KERNEL = 1 << 20 /* places, under which a launch costs as much as the work */
};

/* ---- The graph */

static void add_write(graph *g, node *n, int operand, weft_array view)
{
    cell_state *cell = wf_state_of(g, wf_cell_of(&view));
    if (!cell->latest && !cell->is_read_first)
        cell->starts_undefined = wf_cell_of(&view)->kind != WF_GIVEN;
    write *w = WF_NEW(g->arena, write);
    *w = (write){n, operand, view, .earlier = cell->latest};
    WF_APPEND(g->arena, n->writes, w);
    cell->latest = w;
}

static double cost_of_input(const node *n, int operand)
{
    const operand_list *o = &n->e.operands;
    const write *w = n->versions[operand];
    for (int other = 0; other < operand; other++)
        if (wf_same_view(&o->list[other], &o->list[operand]) && o->loaded >> other & 1)
            return 0;
    bool may_follow = w && w->node->may_inline && wf_cell_of(&w->view)->kind == WF_TEMPORARY;
    return may_follow ? w->node->cone : 1;
}

/* The pending reads of a cell wait for one write at a time. */
static bool writes_a_cell_twice(const operand_list *o)
{
    for (int i = 0; i < o->count; i++)
        for (int j = 0; j < i; j++)
            if (o->stored >> i & o->stored >> j & 1 &&
                wf_cell_of(&o->list[i]) == wf_cell_of(&o->list[j]))
                return true;
    return false;
}

static void link_element(graph *g, node *n)
{
    const element *e = &n->e;
    const operand_list *o = &e->operands;
    n->versions = wf_arena_take(g->arena, (size_t)o->count * sizeof(write *));
    n->cone = e->is_copy ? 0 : o->cost;
    for (int i = 0; i < o->count; i++)
        if (o->loaded >> i & 1) {
            cell_state *cell = wf_state_of(g, wf_cell_of(&o->list[i]));
            n->versions[i] = cell->latest;
            cell->is_read_first |= !cell->latest;
            n->cone += cost_of_input(n, i);
        }
    n->cone = (n->cone < DEAREST ? n->cone : DEAREST) * (double)e->length;
    bool is_short =
        e->length <= ALWAYS_UNROLLED || (e->length <= MOST_UNROLLED && n->cone <= UNROLLED_COST);
    n->may_inline = e->kind == ELEMENT_MAP || (e->kind == ELEMENT_REDUCTION && is_short);
    for (int i = 0; i < o->count; i++)
        if (o->stored >> i & 1) {
            weft_array view = o->list[i];
            view.rank = e->scans ? e->rank : e->kept;
            add_write(g, n, i, view);
        }
}

static void add_node(graph *g, wf_note *note)
{
    node *n = WF_NEW(g->arena, node);
    *n = (node){note, .position = 2 * g->nodes.count}; /* a rewrite may come between two */
    WF_APPEND(g->arena, g->nodes, n);
    wf_element_of_note(g->recording, note, &n->e);
    if (writes_a_cell_twice(&n->e.operands))
        n->e = (element){0};
    if (n->e.kind != ELEMENT_NONE) {
        link_element(g, n);
        return;
    }
    WF_EACH (use, note->uses) {
        const write *latest = wf_state_of(g, wf_cell_of(use->array))->latest;
        if (use->written && !(latest && latest->node == n))
            add_write(g, n, 0, *use->array);
    }
}

/* ---- Loads that a kernel's own stores could get ahead of */

static bool is_load(const value *v)
{
    return v->kind == VALUE_READ;
}

static bool touches(const value *load, const store *s)
{
    return load->cell == wf_cell_of(&s->write->view) &&
           (!load->view || wf_overlap(load->view, &s->write->view));
}

static bool is_stored_back(const value *load, const store *s)
{
    return is_load(load) && load->cell == wf_cell_of(&s->write->view) && load->form == s->address &&
           (int32_t)load->dtype == s->write->view.dtype;
}

/* A place of a map does all its loads first, so it may store where it alone loads. */
static bool races(const kernel *k, const value *load)
{
    bool touched = false;
    WF_EACH (s, k->stores) {
        if (k->kind == ELEMENT_MAP && (is_stored_back(load, s) || k->rows == k->copies))
            return false;
        touched = touched || touches(load, s);
    }
    return touched;
}

static void note_snapshot(graph *g, weft_array view, wf_cell *snapshot)
{
    view.opaque[WF_KIND] &= ~(uint64_t)WF_CONJUGATED;
    copy_problem copy = {view, view};
    wf_put_in_cell(&copy.dst, snapshot);
    wf_canonicalise_copy(&copy);
    wf_add_note(g->recording, &wf_copy_operation, &copy)->remark =
        "a snapshot, as the next kernel writes what it reads at other indices";
}

/* Has the racing loads of one cell read a copy: of their views, or of the cell if those are most of
 * it.
 */
static void take_snapshot(graph *g, const kernel *k, value_list live, wf_cell *cell)
{
    WF_LIST(const weft_array *) views = {0};
    wf_cell *snapshot = wf_add_cell(g->recording, WF_TEMPORARY, cell->high);
    snapshot->low = cell->low;
    snapshot->high = cell->high;
    int64_t bytes = 0, unit = sizeof(uint64_t);
    WF_EACH (each, live) {
        value *v = *each;
        if (!is_load(v) || v->cell != cell || !races(k, v))
            continue;
        v->cell = snapshot;
        if (views.count > 0 && views.at[views.count - 1] == v->view)
            continue;
        WF_APPEND(g->arena, views, v->view);
        weft_array distinct = v->view ? wf_unbroadcast(v->view) : (weft_array){0};
        bytes += v->view && wf_is_nested(&distinct) ? wf_distinct_bytes(v->view) : cell->high;
    }
    if (2 * bytes < cell->high - cell->low) {
        WF_EACH (view, views)
            note_snapshot(g, wf_unbroadcast(*view), snapshot);
        return;
    }
    while ((cell->low | cell->high) % unit != 0)
        unit = unit == sizeof(uint64_t) ? (int64_t)sizeof(uint32_t) : 1;
    weft_array all = cell->identity;
    all.dtype = unit == 1 ? WEFT_U8 : unit == sizeof(uint32_t) ? WEFT_U32 : WEFT_U64;
    wf_set_shape(&all, &WEFT_SHAPE((cell->high - cell->low) / unit));
    all.opaque[WF_OFFSET] = (uint64_t)(cell->low / unit);
    wf_put_in_cell(&all, cell);
    note_snapshot(g, all, snapshot);
}

/* ---- Launches. Maps that follow each other and do not depend on each other are its sections. */

typedef struct {
    graph *g;
    int count;
    section sections[WF_FUSED_SECTIONS];
} launch;

static bool is_lone(const kernel *k)
{
    return k->members.count == 1 && k->roots.at[0]->note;
}

static bool stores_touch(const kernel *writer, const section *other)
{
    WF_EACH (s, writer->stores) {
        WF_EACH (t, other->kernel->stores)
            if (wf_overlap(&s->write->view, &t->write->view))
                return true;
        WF_EACH (v, other->live)
            if (is_load(*v) && touches(*v, s))
                return true;
    }
    return false;
}

static bool may_share(const section *s)
{
    return s->kernel->kind == ELEMENT_MAP &&
           (!is_lone(s->kernel) || s->kernel->rows < SMALL_KERNEL);
}

static bool takes_section(const launch *l, const section *next)
{
    graph *g = l->g;
    if (l->count == WF_FUSED_SECTIONS || wf_on_cpu(g->recording->ctx) || !may_share(next))
        return false;
    kernel_needs needs = {0};
    int values = next->live.count;
    wf_start_needs(g);
    wf_add_needs(g, &needs, next->kernel, next->live);
    for (const section *s = l->sections; s < l->sections + l->count; s++) {
        if (!may_share(s) || stores_touch(s->kernel, next) || stores_touch(next->kernel, s))
            return false;
        wf_add_needs(g, &needs, s->kernel, s->live);
        values += s->live.count;
    }
    return wf_needs_fit(&needs) && values <= WF_MOST_VALUES;
}

/* "3 calls (weft_map 2, weft_copy 1); it stores f32[8x8] as it outlives the step" */
static const char *remark_on(const launch *l)
{
    enum { NAMES = 12, BYTES = 1024 };
    const char *names[NAMES] = {0};
    int counts[NAMES] = {0}, total = 0;
    char text[BYTES];
    for (const section *s = l->sections; s < l->sections + l->count; s++)
        WF_EACH (n, s->kernel->members) {
            int i = 0;
            while ((*n)->note && i < NAMES - 1 && names[i] && names[i] != (*n)->note->call)
                i++;
            names[i] = (*n)->note ? (*n)->note->call : names[i];
            counts[i] += (*n)->note != NULL;
            total += (*n)->note != NULL;
        }
    int used = snprintf(text, BYTES, "%d operation%s", total, total == 1 ? "" : "s");
    for (int i = 0; i < NAMES && names[i] && used < BYTES; i++)
        used += snprintf(text + used, (size_t)(BYTES - used), "%s%s %d%s", i ? ", " : " (",
                         names[i], counts[i], i + 1 < NAMES && names[i + 1] ? "" : ")");
    for (const section *s = l->sections; s < l->sections + l->count; s++)
        WF_EACH (n, s->kernel->roots) {
            const write *w = (*n)->writes.at[0];
            if (used < BYTES && (w->is_stored || (*n)->writes.count > 1))
                used += snprintf(text + used, (size_t)(BYTES - used), "\n     stores %s[%s], as %s",
                                 weft_dtype_name(w->view.dtype),
                                 w->view.rank ? SHAPE_TEXT(&w->view) : "", (*n)->why);
        }
    return wf_arena_copy(&l->g->recording->arena, text, strlen(text) + 1);
}

static void flush(launch *l)
{
    wf_recording *r = l->g->recording;
    if (l->count == 0)
        return;
    wf_note *note = l->sections[0].kernel->roots.at[0]->note;
    if (l->count == 1 && is_lone(l->sections[0].kernel))
        WF_APPEND(&r->arena, r->notes, note);
    else
        note = wf_generate_kernel(l->g, l->count, l->sections);
    note->remark = remark_on(l);
    l->count = 0;
}

static void add_kernel(launch *l, kernel *k)
{
    graph *g = l->g;
    for (int axis = k->rank - 1; axis > 0 && k->kind == ELEMENT_MAP && !is_lone(k); axis--)
        if (!wf_on_cpu(g->recording->ctx) || k->sizes[axis] > SHORT_LINE ||
            (k->roles[axis] == AXIS_LOOPS && !wf_unroll_axis(g, k, axis)))
            break;
    int kept = 0;
    WF_EACH (s, k->stores)
        if (!is_stored_back(wf_plain_value(s->value), s))
            k->stores.at[kept++] = *s;
    k->stores.count = kept;
    if (kept == 0)
        return;
    section next = {k, wf_live_values(g, k)};
    WF_EACH (v, next.live)
        if (!is_lone(k) && is_load(*v) && races(k, *v)) {
            flush(l);
            take_snapshot(g, k, next.live, (*v)->cell);
        }
    if (!takes_section(l, &next))
        flush(l);
    l->sections[l->count++] = next;
}

static void note_kernels(graph *g)
{
    wf_recording *r = g->recording;
    launch l = {.g = g};
    int next = g->kernels.count - 1;
    r->notes = (wf_notes){0};
    WF_EACH (n, g->nodes) {
        if ((*n)->e.kind == ELEMENT_NONE) {
            flush(&l);
            WF_APPEND(&r->arena, r->notes, (*n)->note);
        }
        while (next >= 0 && g->kernels.at[next]->position <= (*n)->position + 1)
            add_kernel(&l, g->kernels.at[next--]);
    }
    flush(&l);
}

static weft_status optimise(graph *g)
{
    WF_GUARD(g->arena);
    WF_GUARD(&g->recording->arena);
    g->cell_count = g->recording->cells.count;
    g->cells = wf_arena_take(g->arena, (size_t)g->cell_count * sizeof *g->cells);
    WF_EACH (note, g->recording->notes)
        add_node(g, *note);
    wf_decide_fates(g);
    note_kernels(g);
    return WEFT_OK;
}

weft_status wf_fuse(wf_recording *recording)
{
    wf_arena arena = {0};
    graph g = {recording, &arena, .algebra.arena = &arena};
    weft_status status = optimise(&g);
    wf_code_free(&g.head);
    wf_code_free(&g.body);
    wf_arena_free(&arena);
    return status;
}
