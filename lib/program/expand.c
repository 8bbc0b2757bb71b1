/* Builds a kernel's values from its roots, through the nodes that are inlined. */
#include <string.h>

#include "lib/program/graph.h"

enum { MOST_PIECES = 64 };

/* ---- Values */

static value *new_value(graph *g, kernel *k, value model, value *const *inputs)
{
    value *v = wf_arena_copy(g->arena, &model, sizeof model);
    v->inputs = wf_arena_copy(g->arena, (const void *)inputs, (size_t)v->count * sizeof(value *));
    WF_APPEND(g->arena, k->values, v);
    return v;
}

/* The place of the value that some words name in this build of the kernel. */
static value **place_of(graph *g, const kernel *k, value_kind kind, int number, int count,
                        const void *const *words)
{
    uint64_t key[WEFT_MAX_RANK + 3] = {(uint64_t)k->generation << 32 | (uint64_t)number << 8 |
                                       kind};
    memcpy(&key[1], (const void *)words, (size_t)count * sizeof *words);
    return (value **)wf_interned(g->arena, &g->values, key, (size_t)(1 + count) * sizeof *key);
}

static value *unary(graph *g, kernel *k, value_kind kind, weft_dtype dtype, int operand, value *of)
{
    value **known = place_of(g, k, kind, operand, 1, (const void *[]){of});
    if (!*known)
        *known = new_value(g, k, (value){kind, dtype, .operand = operand, .count = 1}, &of);
    return *known;
}

static value *choice(graph *g, kernel *k, const form *condition, value *first, value *second)
{
    return new_value(g, k, (value){VALUE_CHOICE, first->dtype, .count = 2, .form = condition},
                     (value *[]){first, second});
}

static void add_member(graph *g, kernel *k, const node *n)
{
    const void *key[] = {n, (const void *)(intptr_t)k->generation};
    void **known = wf_interned(g->arena, &g->members, (const void *)key, sizeof key);
    if (!*known)
        WF_APPEND(g->arena, k->members, n);
    *known = k;
}

static write *as_seen(write *version, const node *reader)
{
    return version && version->whole && version->whole->node != reader ? version->whole : version;
}

static value **place_of_read(graph *g, const kernel *k, const value *read)
{
    const void *words[] = {read->cell, read->version, read->form};
    return place_of(g, k, VALUE_READ, (int)read->dtype, WF_COUNT(words), words);
}

void wf_redirect_read(graph *g, const kernel *k, value *read, write *version)
{
    *place_of_read(g, k, read) = NULL;
    read->version = version;
    *place_of_read(g, k, read) = read;
}

static value *read_of(graph *g, kernel *k, value model)
{
    model.kind = VALUE_READ;
    value **known = place_of_read(g, k, &model);
    if (!*known) {
        *known = new_value(g, k, model, NULL);
        WF_APPEND(g->arena, k->unresolved, *known);
    }
    return *known;
}

static value *operand_at(graph *g, kernel *k, const node *n, int operand, const form *const *index)
{
    const weft_array *a = &n->e.operands.list[operand];
    value *v = NULL;
    if (wf_is_constant(a)) {
        value **known = place_of(g, k, VALUE_CONSTANT, operand, 1, (const void *[]){n});
        if (!*known)
            *known =
                new_value(g, k, (value){VALUE_CONSTANT, a->dtype, n, .operand = operand}, NULL);
        v = *known;
    } else if (wf_has(a, WF_ON_HOST)) {
        const form *number = wf_address_in(&g->algebra, a, index);
        v = new_value(g, k, (value){VALUE_INDEX, WEFT_I64, .form = number}, NULL);
    } else if (n->e.operands.loaded >> operand & 1) {
        v = read_of(g, k,
                    (value){.dtype = a->dtype,
                            .form = wf_address_in(&g->algebra, a, index),
                            .cell = wf_cell_of(a),
                            .version = as_seen(n->versions[operand], n),
                            .view = a});
    }
    return v && wf_is_conjugated(a) ? unary(g, k, VALUE_CONJUGATE, a->dtype, 0, v) : v;
}

static value **instance(graph *g, kernel *k, value_kind kind, const node *n, int rank,
                        const form *const *index)
{
    const void *words[WEFT_MAX_RANK + 1] = {n};
    memcpy((void *)&words[1], (const void *)index, (size_t)rank * sizeof(form *));
    return place_of(g, k, kind, 0, 1 + rank, words);
}

static value *call_at(graph *g, kernel *k, const node *n, const form *const *index)
{
    value **known = instance(g, k, VALUE_CALL, n, n->e.rank, index);
    if (*known)
        return *known;
    value *inputs[WEFT_MAX_TEXT_ARGS];
    for (int i = 0; i < n->e.operands.count; i++)
        inputs[i] = operand_at(g, k, n, i, index);
    return *known = new_value(g, k, (value){VALUE_CALL, .node = n, .count = n->e.operands.count},
                              inputs);
}

static value *fold_at(graph *g, kernel *k, const node *n, const form *const *kept)
{
    const element *e = &n->e;
    value **known = instance(g, k, VALUE_FOLD, n, e->kept, kept);
    if (*known)
        return *known;
    const form *index[WEFT_MAX_RANK];
    memcpy((void *)index, (const void *)kept, (size_t)e->kept * sizeof(form *));
    value **terms = wf_arena_take(g->arena, (size_t)e->length * sizeof(value *));
    for (int64_t at = 0; at < e->length; at++) {
        wf_unflatten(&g->algebra, wf_form_constant(&g->algebra, at), e->rank - e->kept,
                     e->shape + e->kept, index + e->kept);
        terms[at] = call_at(g, k, n, index);
    }
    return *known = new_value(g, k, (value){VALUE_FOLD, .node = n, .count = (int)e->length}, terms);
}

/* What a write puts at an index of its view. */
static value *written_at(graph *g, kernel *k, const write *w, const form *const *index)
{
    const node *n = w->node;
    add_member(g, k, n);
    if (n->e.is_copy)
        return operand_at(g, k, n, 1, index);
    value *made = n->e.kind == ELEMENT_MAP ? call_at(g, k, n, index) : fold_at(g, k, n, index);
    return unary(g, k, VALUE_RESULT, w->view.dtype, w->operand, made);
}

/* ---- Reads */

static bool reads_parts(const value *read, weft_dtype written)
{
    if (!read->view || !wf_is_complex(written) || wf_real_dtype(written) != read->dtype)
        return false;
    for (int axis = 0; axis < read->view->rank; axis++)
        if (read->view->strides[axis] % 2 != 0)
            return false;
    return true;
}

static void use_axes(graph *g, const kernel *k)
{
    g->algebra.sizes = k->sizes;
}

/* The views of a node that does not fuse may show only a part of what it reaches. */
void wf_meet_write(graph *g, kernel *k, const value *read, const write *w, meeting *m)
{
    use_axes(g, k);
    const form *address = read->form, *part = NULL;
    bool is_known = w->node->e.kind != ELEMENT_NONE;
    m->how = is_known && read->view && !wf_overlap(read->view, &w->view) ? MISSES : IS_OBSCURE;
    if (m->how == MISSES || !is_known || !wf_is_nested(&w->view))
        return;
    if (reads_parts(read, w->view.dtype))
        wf_form_divide(&g->algebra, address, 2, &address, &part);
    else if (wf_bool_as_byte(w->view.dtype) != wf_bool_as_byte(read->dtype))
        return;
    m->part = part ? (int)part->constant : -1;
    m->condition = wf_index_in(&g->algebra, &w->view, address, m->index);
    m->how = wf_form_is(m->condition, 0) ? MISSES : INVERTS;
}

static value *earlier_read(graph *g, kernel *k, const value *read, const write *w)
{
    value model = *read;
    model.version = as_seen(w->earlier, w->node);
    model.same = NULL;
    model.hops++;
    return read_of(g, k, model);
}

static bool copy_from_one_place(const write *a, const write *b)
{
    const node *x = a->node, *y = b->node;
    return y->e.is_copy && !b->whole && x->versions[1] == y->versions[1] &&
           wf_cell_of(&x->e.operands.list[1]) == wf_cell_of(&y->e.operands.list[1]);
}

/* The pieces of a roll or a pad choose among addresses, so that their source is computed once.
 * Gives the earliest piece that it took. */
static const write *read_pieces(graph *g, kernel *k, const value *read, const write *w, meeting *m,
                                value **piece)
{
    algebra *a = &g->algebra;
    const node *n = w->node;
    const weft_array *source = &n->e.operands.list[1];
    add_member(g, k, n);
    const form *address = wf_address_in(a, source, m->index), *one = wf_form_constant(a, 1);
    for (int i = 0;
         i < MOST_PIECES && m->condition != one && w->earlier && copy_from_one_place(w, w->earlier);
         i++) {
        meeting next;
        wf_meet_write(g, k, read, w->earlier, &next);
        if (next.how == IS_OBSCURE || (next.how == INVERTS && next.part >= 0))
            break;
        w = w->earlier;
        if (next.how == MISSES)
            continue;
        const form *other = wf_address_in(a, &w->node->e.operands.list[1], next.index);
        address = wf_form_choice(a, m->condition, address, other);
        m->condition = wf_form_choice(a, m->condition, one, next.condition);
        source = NULL;
        add_member(g, k, w->node);
    }
    *piece = read_of(g, k,
                     (value){.dtype = read->dtype,
                             .form = address,
                             .view = source,
                             .cell = wf_cell_of(&n->e.operands.list[1]),
                             .version = as_seen(n->versions[1], n)});
    return w;
}

static value *inline_write(graph *g, kernel *k, const value *read, const write *w, meeting *m)
{
    value *v = NULL;
    if (w->node->e.is_copy && m->part < 0)
        w = read_pieces(g, k, read, w, m, &v);
    else
        v = written_at(g, k, w, m->index);
    if (m->part >= 0)
        v = unary(g, k, VALUE_PART, read->dtype, m->part, v);
    return wf_form_is(m->condition, 1) ? v
                                       : choice(g, k, m->condition, v, earlier_read(g, k, read, w));
}

static void resolve_read(graph *g, kernel *k, value *read)
{
    write *w = read->version;
    if (!w) {
        if (wf_state_of(g, read->cell)->starts_undefined)
            read->kind = VALUE_UNDEFINED;
        return;
    }
    if (w->node->fate == UNDECIDED) {
        WF_APPEND(g->arena, wf_state_of(g, read->cell)->reads, (pending){k, k->generation, read});
        return;
    }
    meeting m;
    wf_meet_write(g, k, read, w, &m);
    bool is_in_memory = w->node->fate == STORED && w->node->host != k;
    bool gives_up = read->hops >= WF_MOST_HOPS && is_in_memory && w->earlier_are_stored;
    if (m.how == IS_OBSCURE || gives_up)
        return;
    if (m.how == MISSES) {
        k->hops++;
        read->same = earlier_read(g, k, read, w);
    } else if (!is_in_memory) {
        read->same = inline_write(g, k, read, w, &m);
    } else if (!wf_form_is(m.condition, 1) && !w->earlier_are_stored) {
        /* The axes have changed since the write's fate was decided, and less can be proved now. */
        value *load = new_value(g, k, *read, NULL);
        read->same = choice(g, k, m.condition, load, earlier_read(g, k, read, w));
    }
}

/* ---- Roots */

/* The C-order number over the folded axes, or over the others in one unrolled copy. */
static const form *flat_number(graph *g, const kernel *k, bool folded, int copy)
{
    algebra *a = &g->algebra;
    const form *number = wf_form_constant(a, 0);
    int64_t stride = 1;
    for (int axis = k->rank - 1; axis >= 0; axis--) {
        if ((k->roles[axis] == AXIS_FOLDED) != folded)
            continue;
        if (k->roles[axis] == AXIS_UNROLLED) {
            number = wf_form_add(a, number, 0, NULL, stride * (copy % k->sizes[axis]));
            copy /= (int)k->sizes[axis];
        } else {
            number = wf_form_add(a, number, stride, wf_form_variable(a, axis), 0);
        }
        stride *= k->sizes[axis];
    }
    return number;
}

void wf_add_root(graph *g, kernel *k, node *root)
{
    const element *e = &root->e;
    use_axes(g, k);
    add_member(g, k, root);
    for (int copy = 0; copy < k->copies; copy++) {
        const form *index[WEFT_MAX_RANK];
        wf_unflatten(&g->algebra, flat_number(g, k, false, copy), e->kept, e->shape, index);
        if (k->kind != ELEMENT_MAP)
            wf_unflatten(&g->algebra, flat_number(g, k, true, 0), e->rank - e->kept,
                         e->shape + e->kept, index + e->kept);
        WF_EACH (w, root->writes) {
            if (!(*w)->is_stored)
                continue;
            value *v =
                k->kind == ELEMENT_MAP ? written_at(g, k, *w, index) : call_at(g, k, root, index);
            WF_APPEND(g->arena, k->stores,
                      (store){*w, v, wf_address_in(&g->algebra, &(*w)->view, index)});
        }
    }
}

static void start_anew(graph *g, kernel *k)
{
    k->generation = ++g->generations;
    k->values.count = k->stores.count = k->unresolved.count = k->members.count = k->hops = 0;
    for (int i = 0; i < k->roots.count; i++)
        wf_add_root(g, k, k->roots.at[i]);
}

static void split_axis(kernel *k, int axis, int64_t inner)
{
    for (int i = k->rank++; i > axis; i--) {
        k->sizes[i] = k->sizes[i - 1];
        k->roles[i] = k->roles[i - 1];
    }
    k->sizes[axis] /= inner;
    k->sizes[axis + 1] = inner;
}

bool wf_resolve_reads(graph *g, kernel *k)
{
    algebra *a = &g->algebra;
    int generation = k->generation;
    use_axes(g, k);
    for (;;) {
        int64_t inner = k->rank < MOST_AXES ? a->wanted_split.inner : 0;
        a->wanted_split.inner = 0;
        if (inner) {
            split_axis(k, a->wanted_split.axis, inner);
            start_anew(g, k);
        } else if (k->unresolved.count > 0) {
            resolve_read(g, k, k->unresolved.at[--k->unresolved.count]);
        } else {
            return k->generation == generation;
        }
    }
}

void wf_rebuild(graph *g, kernel *k)
{
    g->algebra.wanted_split.inner = 0;
    start_anew(g, k);
    wf_resolve_reads(g, k);
}

/* ---- What is needed */

value *wf_plain_value(value *v)
{
    while (v->same)
        v = v->same;
    if (v->kind == VALUE_CHOICE) {
        v->inputs[0] = wf_plain_value(v->inputs[0]);
        v->inputs[1] = wf_plain_value(v->inputs[1]);
        if (v->inputs[0]->kind == VALUE_UNDEFINED)
            return v->inputs[1];
        if (v->inputs[1]->kind == VALUE_UNDEFINED || v->inputs[0] == v->inputs[1])
            return v->inputs[0];
    }
    return v;
}

static void visit(graph *g, value *v, value_list *list)
{
    v = wf_plain_value(v);
    if (v->visit == g->visits)
        return;
    v->visit = g->visits;
    for (int i = 0; i < v->count; i++)
        if (v->inputs[i])
            visit(g, v->inputs[i], list);
    WF_APPEND(g->arena, *list, v);
}

value_list wf_live_values(graph *g, const kernel *k)
{
    value_list list = {0};
    g->visits++;
    WF_EACH (s, k->stores)
        visit(g, s->value, &list);
    return list;
}
