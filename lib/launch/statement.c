/* Statements, and which threads run them. */
#include <inttypes.h>
#include <string.h>

#include "lib/launch/parser.h"

static void statement(parser *p);

static flow *parenthesised_condition(parser *p)
{
    wf_need_copy(p, "(");
    flow *condition = wf_expression(p).flow;
    wf_need_copy(p, ")");
    return condition;
}

/* In braces, as one declaration may be written as several. */
static void body(parser *p)
{
    const symbol *mark = p->symbols;
    wf_say(p, "{");
    statement(p);
    wf_say(p, "}");
    wf_leave_scope(p, mark);
}

/* A chain of else-ifs is a loop, so that its length does not count as nesting. */
static void if_statement(parser *p)
{
    fork_point outside_all = wf_fork(p, NULL);
    bool more = true;
    while (more && wf_pass(p, "if")) {
        wf_fork(p, parenthesised_condition(p));
        body(p);
        more = wf_pass(p, "else");
        wf_fork(p, NULL);
    }
    if (more)
        body(p);
    wf_rejoin(p, outside_all);
}

/* Whether a thread goes round again depends on things that come later in the text, so a loop has a
 * flow of its own for those to feed. */
static fork_point enter_breakable(parser *p, breakable *b, bool is_loop)
{
    *b = (breakable){p->breakable, wf_new_flow(p), is_loop};
    p->breakable = b;
    return wf_fork(p, b->control);
}

static void leave_breakable(parser *p, fork_point from)
{
    p->breakable = p->breakable->outer;
    wf_rejoin(p, from);
}

/* Only a pragma that unrolls by a plain number means the same to every compiler. */
static const char *read_pragmas(parser *p)
{
    const char *unroll = "";
    for (; p->at->kind == PRAGMA; p->at++) {
        const char *text = p->at->word->text;
        const char *count = text + strcspn(text, " (");
        if (strncmp(text, "unroll", strlen("unroll")) == 0 &&
            !count[strspn(count, " ()0123456789")])
            unroll = wf_read_text(p->r, "_Pragma(\"unroll%s\")", count);
    }
    return unroll;
}

/* The first clause moves in front of the loop. */
static void for_statement(parser *p, const char *unroll)
{
    const symbol *mark = p->symbols;
    breakable loop;
    p->at++;
    wf_need(p, "(");
    wf_say(p, "{");
    statement(p);
    wf_say(p, wf_read_text(p->r, "%s for (;", unroll));
    fork_point from = enter_breakable(p, &loop, true);
    if (!wf_at(p, ";"))
        wf_flows(p, wf_expression(p).flow, loop.control);
    wf_need_copy(p, ";");
    if (!wf_at(p, ")"))
        wf_expression(p);
    wf_need_copy(p, ")");
    body(p);
    wf_say(p, "}");
    leave_breakable(p, from);
    wf_leave_scope(p, mark);
}

static void while_do_or_switch(parser *p, const char *unroll)
{
    const token *keyword = p->at++;
    bool is_loop = !wf_spelled(keyword, "switch");
    breakable b;
    wf_say(p, wf_read_text(p->r, "%s %s", is_loop ? unroll : "", keyword->word->text));
    fork_point from = enter_breakable(p, &b, is_loop);
    if (wf_spelled(keyword, "do")) {
        body(p);
        wf_need_copy(p, "while");
    }
    wf_flows(p, parenthesised_condition(p), b.control);
    if (wf_spelled(keyword, "do"))
        wf_need_copy(p, ";");
    else
        body(p);
    leave_breakable(p, from);
}

/* A jump that only some threads take parts them for all that it leaves. */
static void jump(parser *p)
{
    const token *keyword = p->at++;
    flow *control = wf_control(p);
    wf_say(p, keyword->word->text);
    for (breakable *b = p->breakable; b; b = b->outer) {
        wf_flows(p, control, b->control);
        if (wf_spelled(keyword, "break") || (b->is_loop && wf_spelled(keyword, "continue")))
            break;
    }
    if (wf_spelled(keyword, "goto")) {
        wf_say(p, wf_renamed(p, wf_need_name(p)->word));
        wf_vary(p, p->current->control);
    } else if (wf_spelled(keyword, "return")) {
        value *result = &p->current->result;
        value v = wf_at(p, ";") ? *result : wf_decayed(p, wf_expression(p));
        wf_unify(p, keyword, result->type, v.type);
        wf_flows(p, wf_join(p, v.flow, control), result->flow);
        p->returned = control;
    }
    wf_need_copy(p, ";");
}

static bool label(parser *p)
{
    if (wf_pass(p, "case")) {
        wf_say(p, wf_read_text(p->r, "%" PRId64, wf_constant_expression(p)));
    } else if (!wf_pass(p, "default")) {
        if (p->at->kind != NAME || !wf_spelled(p->at + 1, ":"))
            return false;
        wf_say(p, wf_renamed(p, wf_need_name(p)->word));
    }
    wf_need(p, ":");
    wf_say(p, ": ;");
    p->region = ++p->regions;
    return true;
}

static void statement(parser *p)
{
    wf_descend(p->r, p->at);
    while (label(p))
        ;
    const char *unroll = read_pragmas(p);
    if (wf_at(p, "{")) {
        wf_read_block(p);
    } else if (wf_at(p, "if")) {
        if_statement(p);
    } else if (wf_at(p, "for")) {
        for_statement(p, unroll);
    } else if (wf_at(p, "while do switch")) {
        while_do_or_switch(p, unroll);
    } else if (wf_at(p, "break continue return goto")) {
        jump(p);
    } else if (wf_at(p, "asm __asm__ __asm")) {
        wf_inline_assembly(p);
    } else if (wf_at_type(p) ||
               (p->at->kind == NAME && !p->at->word->symbol && p->at[1].kind == NAME)) {
        wf_read_declaration(p);
    } else if (!wf_at(p, "}")) {
        if (!wf_at(p, ";"))
            wf_expression(p);
        wf_need_copy(p, ";");
    }
    wf_ascend(p->r);
}

void wf_read_block(parser *p)
{
    const symbol *mark = p->symbols;
    wf_need_copy(p, "{");
    while (!wf_pass(p, "}"))
        statement(p);
    wf_leave_scope(p, mark);
}
