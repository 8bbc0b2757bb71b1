/* The arguments that kernels need, against what a launch can take. */
#include "lib/program/graph.h"
#include "lib/program/problem.h"

void wf_start_needs(graph *g)
{
    g->visits++;
}

static void need_cell(graph *g, kernel_needs *needs, const wf_cell *cell)
{
    if (cell->number >= g->cell_count) { /* a snapshot, which may count twice */
        needs->buffers++;
        return;
    }
    needs->buffers += wf_state_of(g, cell)->visit != g->visits;
    wf_state_of(g, cell)->visit = g->visits;
}

static void need_constant(kernel_needs *needs, weft_dtype dtype)
{
    needs->constants++;
    needs->constant_bytes += weft_dtype_size(dtype);
}

static void need_code(kernel_needs *needs, const operand_list *o)
{
    if (o->has_preamble) {
        needs->preambles_clash |= needs->with_preamble && needs->with_preamble != o->code;
        needs->with_preamble = o->code;
    }
}

void wf_add_needs(graph *g, kernel_needs *needs, const kernel *k, value_list values)
{
    WF_EACH (s, k->stores)
        need_cell(g, needs, wf_cell_of(&s->write->view));
    WF_EACH (each, values) {
        const value *v = *each;
        if (v->kind == VALUE_READ && !v->same)
            need_cell(g, needs, v->cell);
        else if (v->kind == VALUE_CONSTANT)
            need_constant(needs, v->dtype);
        else if (v->kind == VALUE_CALL)
            need_code(needs, &v->node->e.operands);
    }
}

void wf_add_node_needs(graph *g, kernel_needs *needs, const node *n)
{
    const operand_list *o = &n->e.operands;
    need_code(needs, o);
    for (const weft_array *a = o->list; a < o->list + o->count; a++)
        if (wf_is_constant(a))
            need_constant(needs, a->dtype);
        else if (wf_has(a, WF_IN_BUFFER))
            need_cell(g, needs, wf_cell_of(a));
}

/* Two preambles might declare one name. */
bool wf_needs_fit(const kernel_needs *needs)
{
    return needs->buffers <= WF_FUSED_BUFFERS && !needs->preambles_clash &&
           needs->buffers * (int64_t)sizeof(void *) + needs->constant_bytes <=
               WF_FUSED_ARGUMENT_BYTES;
}
