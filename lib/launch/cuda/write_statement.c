/* Statements and functions in C, and which threads run them. */
#include "lib/launch/cuda/writer.h"

static void write_statement(writer *w, const node *n);

static void write_declaration(writer *w, const node *n)
{
    variable *v = n->variable;
    local *l = &w->current->locals[v->slot];
    *l = (local){wf_new_cell(w, PRIVATE), wf_new_flow(w), w->region, false};
    w->private_bytes += wf_bytes_of(w->p, v->type);
    wf_say_declaration(w, v->type, l->cell, wf_local_name(w, v));
    wf_say_alignment(w, v->alignment);
    if (n->a && n->a->kind == CONSTRUCT) {
        wf_say(w, ";");
        wf_write_initialisation(w, wf_use(w->p, n->at, v), n->a);
    } else if (n->a) {
        wf_say(w, "=");
        wf_flows(w, wf_write_initial(w, n->a, l->cell), l->flow);
    }
}

static flow *write_condition(writer *w, const char *keyword, const node *test)
{
    wf_say(w, keyword);
    wf_say(w, "(");
    flow *condition = wf_write_value(w, test).flow;
    wf_say(w, ")");
    return condition;
}

/* A branch that cannot run is left out, unless a jump may land in it. */
static void write_if(writer *w, const node *n)
{
    fork_point outside_all = {w->control, w->region};
    for (; n && n->kind == IF; n = n->c) {
        if (n->a->kind == CONSTANT_NODE && !w->current->function->has_labels) {
            if (!n->a->integer)
                continue;
            n = n->b;
            break;
        }
        wf_fork(w, write_condition(w, "if", n->a));
        write_statement(w, n->b);
        wf_say(w, "else");
        wf_fork(w, NULL);
    }
    if (n)
        write_statement(w, n);
    else
        wf_say(w, "{}");
    wf_rejoin(w, outside_all);
}

/* Whether a thread goes round again depends on things that come later in the text, so a loop has a
 * flow of its own for those to feed. */
static void write_breakable(writer *w, const node *n)
{
    breakable b = {w->breakable, wf_new_flow(w), n->kind != SWITCH};
    fork_point from = wf_fork(w, b.control);
    w->breakable = &b;
    if (n->kind == SWITCH) {
        wf_flows(w, write_condition(w, "switch", n->a), b.control);
    } else if (n->kind == LOOP) {
        wf_say(w, wf_read_text(w->r, "%s for (;", n->text));
        wf_flows(w, wf_write_value(w, n->a).flow, b.control);
        wf_say(w, ";");
        if (n->b)
            wf_write_value(w, n->b);
        wf_say(w, ")");
    } else {
        wf_say(w, wf_read_text(w->r, "%s do", n->text));
    }
    write_statement(w, n->c);
    if (n->kind == DO) {
        wf_flows(w, write_condition(w, "while", n->a), b.control);
        wf_say(w, ";");
    }
    w->breakable = b.outer;
    wf_rejoin(w, from);
}

/* A jump that only some threads take parts them for all that it leaves. */
static void write_jump(writer *w, const node *n)
{
    instance *i = w->current;
    flow *control = wf_control(w);
    wf_say(w, n->at->word->text);
    for (breakable *b = w->breakable; b; b = b->outer) {
        wf_flows(w, control, b->control);
        if (n->kind == BREAK || (b->is_loop && n->kind == CONTINUE))
            break;
    }
    if (n->kind == GOTO) {
        wf_say(w, wf_read_text(w->r, "%s" WF_SUFFIX, n->text));
        wf_vary(w, i->control);
    } else if (n->kind == RETURN) {
        value v = n->a ? wf_write_value(w, n->a) : (value){0};
        if (v.cell)
            wf_unify(w, v.cell, wf_pointee(w, i->result));
        wf_flows(w, wf_join(w, v.flow, control), i->result_flow);
        w->returned = control;
    }
}

static void write_label(writer *w, const node *n)
{
    wf_say(w, n->kind == LABEL ? wf_read_text(w->r, "%s" WF_SUFFIX, n->text)
              : n->a           ? "case"
                               : "default");
    if (n->a)
        wf_say_constant(w, n->a);
    wf_say(w, ":");
    w->region = ++w->regions;
}

static void write_statement(writer *w, const node *n)
{
    w->at = n->at->file->is_built_in ? w->at : n->at;
    switch (n->kind) {
    case BLOCK:
        wf_say(w, "{");
        for (int i = 0; i < n->items.count; i++)
            write_statement(w, n->items.at[i]);
        wf_say(w, "}");
        return;
    case IF:
        write_if(w, n);
        return;
    case LOOP:
    case DO:
    case SWITCH:
        write_breakable(w, n);
        return;
    case DECLARE:
        write_declaration(w, n);
        break;
    case INITIALISE:
        wf_write_initialisation(w, n->a, n->b);
        break;
    case CASE:
    case LABEL:
        write_label(w, n);
        break;
    case GOTO:
    case BREAK:
    case CONTINUE:
    case RETURN:
        write_jump(w, n);
        break;
    default:
        wf_write_value(w, n);
    }
    wf_say(w, ";");
}

void wf_write_instance(writer *w, instance *i)
{
    const function *f = i->function;
    w->current = i;
    w->at = f->symbol->name->file->is_built_in ? i->call : f->symbol->name;
    w->control = i->control;
    w->returned = NULL;
    w->region = ++w->regions;
    w->out = &i->head;
    /* Its name and parameters stand where a variable's name would. */
    const char *result = wf_read_text(w->r, "result_%d", ++w->p->serial);
    bool is_nested = f->result->inner && f->result->inner->kind == ARRAY;
    wf_say(w, is_nested ? "typedef" : "HELPER");
    wf_say_declaration(w, wf_unqualified(w->p, f->result), i->result, is_nested ? result : "");
    if (is_nested)
        wf_say(w, wf_read_text(w->r, "; HELPER %s", result));
    wf_say_piece(w, (piece){.callee = i});
    wf_say(w, "(kernel_frame frame");
    for (int k = 0; k < f->has_self + f->count; k++) {
        i->locals[k].region = w->region;
        wf_say(w, ",");
        wf_say_declaration(w, f->variables[k]->type, i->locals[k].cell,
                           wf_local_name(w, f->variables[k]));
    }
    wf_say(w, ") {");
    w->out = &i->body;
    write_statement(w, f->body);
    wf_say(w, "}");
}
