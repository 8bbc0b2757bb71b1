/* The grammar of statements. Each adds its nodes to a block. */
#include <string.h>

#include "lib/launch/cuda/parser.h"

static void statement(parser *p, node *block);

static node *add(parser *p, node *block, node_kind kind, const token *at, node *a)
{
    node *n = wf_node(p, kind, at, &wf_void, a, NULL);
    if (block)
        wf_append(p, &block->items, n);
    return n;
}

/* Opens a scope, and a block for it. */
static node *open_block(parser *p, node *outer)
{
    p->scope = wf_new_scope(p, BLOCK_SCOPE, p->scope);
    return add(p, outer, BLOCK, p->at, NULL);
}

static node *body(parser *p)
{
    if (wf_at(p, "{"))
        return wf_read_block(p);
    node *block = open_block(p, NULL);
    statement(p, block);
    p->scope = p->scope->parent;
    return block;
}

/* Passes a statement without reading it, as `if constexpr` does. */
static void pass_statement(parser *p)
{
    wf_descend(p->r, p->at);
    p->at += p->at->kind == PRAGMA;
    const token *keyword = p->at;
    if (wf_omit(p, "if for while switch")) {
        wf_omit(p, "constexpr");
        p->at = wf_after(p->at);
        pass_statement(p);
        if (wf_spelled(keyword, "if") && wf_omit(p, "else"))
            pass_statement(p);
    } else if (wf_at(p, "{")) {
        p->at = wf_after(p->at);
    } else {
        if (wf_omit(p, "do"))
            pass_statement(p);
        while (p->at->kind != END && !wf_at(p, "; }"))
            p->at = wf_after(p->at);
        wf_need(p, ";");
    }
    wf_ascend(p->r);
}

/* Reads "(x)", "(int x = 1)" or "(int x = 1; x)". */
static node *header(parser *p, node *block)
{
    wf_need(p, "(");
    node *value = NULL;
    do {
        const token *at = p->at;
        if (value && value->kind != USE)
            wf_append(p, &block->items, value);
        variable *v = wf_at_declaration(p) ? wf_read_declaration(p, block) : NULL;
        value = v ? wf_use(p, at, v) : wf_expression(p);
    } while (wf_omit(p, ";"));
    wf_need(p, ")");
    return value;
}

static void constexpr_if(parser *p, node *block, const token *keyword)
{
    const node *test = wf_evaluate(p, wf_condition(p, header(p, block)));
    if (!test)
        wf_reject(p->r, keyword, "the condition of if constexpr is not a constant");
    for (int branch = 1; branch == 1 || (branch == 0 && wf_omit(p, "else")); branch--)
        if (test->integer == branch)
            wf_append(p, &block->items, body(p));
        else
            pass_statement(p);
}

/* A chain of else-ifs is a loop, so that its length does not count as nesting. */
static void if_statement(parser *p, node *block)
{
    scope *outer = p->scope;
    node **slot = &add(p, block, IF, p->at, wf_integer(p, p->at, wf_number(BOOL), 1))->b;
    do {
        if (!wf_at(p, "if")) {
            *slot = body(p);
            break;
        }
        const token *keyword = p->at++;
        node *around = *slot = open_block(p, NULL);
        if (wf_omit(p, "constexpr")) {
            constexpr_if(p, around, keyword);
            break;
        }
        node *test = wf_condition(p, header(p, around));
        node *n = add(p, around, IF, keyword, test);
        *slot = around->items.count == 1 ? n : around;
        p->scope = p->scope->first ? p->scope : p->scope->parent;
        n->b = body(p);
        slot = &n->c;
    } while (wf_omit(p, "else"));
    p->scope = outer;
}

/* Only a pragma that unrolls by a plain number means the same to every compiler. */
static const char *read_pragma(parser *p)
{
    if (p->at->kind != PRAGMA)
        return "";
    const char *count = p->at++->word->text + strlen("unroll");
    count += strspn(count, " (");
    symbols found = wf_look_up(p, wf_word(p->r, count, strcspn(count, " )")), p->at);
    const symbol *s = found.count > 0 && !strpbrk(count, "+-*/<>") ? found.at[0] : NULL;
    const node *constant = !s ? NULL : s->variable ? s->variable->initial : s->constant;
    if (constant && constant->integer > 0 && constant->integer < INT32_MAX)
        return wf_read_text(p->r, "_Pragma(\"unroll %d\")", (int)constant->integer);
    int digits = (int)strspn(count, "0123456789");
    if (count[digits + (int)strspn(count + digits, " )")] || *count == '0')
        return "";
    return wf_read_text(p->r, "_Pragma(\"unroll %.*s\")", digits, count);
}

static const token *colon_of_range(const token *opening)
{
    const token *colon = NULL;
    for (const token *t = opening + 1; t < opening + opening->span; t = wf_after(t)) {
        if (wf_spelled(t, ";"))
            return NULL;
        colon = !colon && wf_spelled(t, ":") ? t : colon;
    }
    return colon;
}

static node *declared_as(parser *p, node *block, const token *declared, const type *t, node *value)
{
    node *n = add(p, block, DECLARE, value->at, wf_converted(p, value, t));
    n->variable = wf_new_local(p, declared, t);
    return wf_use(p, value->at, n->variable);
}

/* for (T x : array) */
static void range_loop(parser *p, node *around, const token *colon, const char *unroll)
{
    specifiers spec = wf_read_specifiers(p);
    const token *declared = NULL;
    const type *t = wf_read_declarator(p, &spec, &declared);
    wf_need(p, ":");
    node *range = wf_expression(p);
    wf_need(p, ")");
    if (range->type->kind != ARRAY || range->type->length == 0)
        wf_reject(p->r, colon, "a range-based for is supported only over an array");
    const type *index = wf_number(INT);
    node *first = declared_as(p, around, NULL, wf_decayed_type(p, range->type), range);
    node *i = declared_as(p, around, NULL, index, wf_integer(p, colon, index, 0));
    node *loop = add(p, around, LOOP, colon,
                     wf_binary(p, colon, "<", i, wf_integer(p, colon, index, range->type->length)));
    loop->text = unroll;
    loop->b = wf_node(p, ASSIGN, colon, index, i, wf_integer(p, colon, index, 1));
    loop->b->text = "+";
    loop->c = add(p, NULL, BLOCK, colon, NULL);
    node *element = wf_subscript(p, colon, first, i);
    declared_as(p, loop->c, declared, wf_is_dependent(t) ? wf_deduce_auto(p, t, element) : t,
                element);
    wf_append(p, &loop->c->items, body(p));
}

static void for_statement(parser *p, node *around, const char *unroll)
{
    const token *keyword = p->at++;
    const token *colon = colon_of_range(p->at);
    wf_need(p, "(");
    if (colon) {
        range_loop(p, around, colon, unroll);
        return;
    }
    statement(p, around);
    node *loop = add(p, around, LOOP, keyword,
                     wf_at(p, ";") ? wf_integer(p, keyword, wf_number(BOOL), 1)
                                   : wf_condition(p, wf_expression(p)));
    loop->text = unroll;
    wf_need(p, ";");
    loop->b = wf_at(p, ")") ? NULL : wf_expression(p);
    wf_need(p, ")");
    loop->c = body(p);
}

static void while_or_do(parser *p, node *around, const char *unroll)
{
    const token *keyword = p->at++;
    node *loop = add(p, around, wf_spelled(keyword, "do") ? DO : LOOP, keyword, NULL);
    loop->text = unroll;
    if (loop->kind == DO) {
        loop->c = body(p);
        wf_need(p, "while");
    }
    loop->a = wf_condition(p, header(p, around));
    if (around->items.count > 1)
        wf_reject(p->r, keyword, "a declaration in the condition of a loop is not supported");
    if (loop->kind == DO)
        wf_need(p, ";");
    else
        loop->c = body(p);
}

static void switch_statement(parser *p, node *around)
{
    const token *keyword = p->at++;
    node *value = wf_scalar(p, header(p, around));
    if (value->type->kind != INTEGER)
        wf_reject(p->r, keyword, "a switch needs an integer");
    node *n = add(p, around, SWITCH, keyword, wf_cast(p, value, wf_promoted(value->type), false));
    node *outer = p->open_switch;
    p->open_switch = n;
    n->c = body(p);
    p->open_switch = outer;
}

static void return_statement(parser *p, node *block)
{
    const token *keyword = p->at++;
    function *f = p->function;
    node *value = wf_at(p, ";") ? NULL : wf_at(p, "{") ? wf_read_operand(p) : wf_expression(p);
    if (wf_is_dependent(f->result))
        f->result = value ? wf_deduce_auto(p, f->result, value) : &wf_void;
    bool gives_nothing = !value || (value->type && value->type->kind == VOID);
    if (gives_nothing != (f->result->kind == VOID))
        wf_reject(p->r, keyword, "this function returns %s", wf_type_text(p, f->result));
    if (value && gives_nothing)
        wf_append(p, &block->items, value);
    else if (value && value->kind == USE && value->variable->owner == f && f->result->record)
        value->is_lvalue = false; /* a variable that ends here is moved, if it can be */
    value = gives_nothing ? NULL : wf_converted(p, value, f->result);
    if (value && value->kind == ADDRESS && value->a->kind == TEMPORARY)
        wf_reject(p->r, keyword, "this returns the address of a temporary or of a named constant");
    add(p, block, RETURN, keyword, value);
    wf_need(p, ";");
}

/* CUDA has no other way to read a lane's number and masks than asm("mov.u32 %0, %%laneid;"). */
static void assembly(parser *p, node *block)
{
    static const char *const registers[] = {"laneid",      "lanemask_lt", "lanemask_le",
                                            "lanemask_gt", "lanemask_ge", "lanemask_eq"};
    const token *keyword = p->at++;
    wf_omit(p, "volatile");
    wf_need(p, "(");
    const char *text = p->at->word->text[0] == '"' ? wf_read_literal(p)->text : NULL;
    const char *end = text ? strchr(text, ';') : NULL;
    for (int i = 0; end && strncmp(text, "mov.", strlen("mov.")) == 0 && i < WF_COUNT(registers);
         i++) {
        if (strchr(end + 1, '%') || !strstr(text, registers[i]) || !wf_omit(p, ":") ||
            p->at->kind != QUOTED)
            continue;
        p->at++;
        node *target = wf_read_operand(p);
        const word *w = wf_word_of(p, wf_read_text(p->r, "__%s", registers[i]));
        node *value = wf_call(
            p, &(call_site){keyword, wf_declared_in(p, p->global, w), .object = NULL}, w->text);
        token *equals = NEW(p->r, token);
        *equals = *keyword;
        equals->word = wf_word_of(p, "=");
        wf_append(p, &block->items, wf_assign(p, equals, target, value));
        wf_need(p, ")");
        wf_need(p, ";");
        return;
    }
    wf_reject(p->r, keyword,
              "assembly is not supported, but for reading %%laneid and the lane masks");
}

static bool label(parser *p, node *block)
{
    const token *at = p->at;
    if (wf_omit(p, "case default")) {
        if (!p->open_switch)
            wf_reject(p->r, at, "this is not in a switch");
        p->open_switch->integer++;
        add(p, block, CASE, at,
            wf_spelled(at, "case") ? wf_cast(p, wf_read_constant(p), p->open_switch->a->type, false)
                                   : NULL);
    } else if (wf_is_name(at) && wf_spelled(at + 1, ":")) {
        add(p, block, LABEL, p->at++, NULL)->text = at->word->text;
    } else {
        return false;
    }
    p->function->has_labels = true;
    wf_need(p, ":");
    return true;
}

static void simple_statement(parser *p, node *block)
{
    const token *at = p->at;
    if (wf_omit(p, "break continue"))
        add(p, block, wf_spelled(at, "break") ? BREAK : CONTINUE, at, NULL);
    else if (wf_omit(p, "goto"))
        add(p, block, GOTO, at, NULL)->text = wf_need_name(p)->word->text;
    else if (wf_spelled(wf_after_attributes(at), ";"))
        p->at = wf_after_attributes(at);
    else if (wf_at_declaration(p))
        wf_read_declaration(p, block);
    else
        wf_append(p, &block->items, wf_expression(p));
    wf_need(p, ";");
}

static void statement(parser *p, node *block)
{
    wf_descend(p->r, p->at);
    while (label(p, block))
        ;
    const char *unroll = read_pragma(p);
    if (wf_at(p, "{")) {
        wf_append(p, &block->items, wf_read_block(p));
    } else if (wf_at(p, "if")) {
        if_statement(p, block);
    } else if (wf_at(p, "for while do switch")) {
        node *around = open_block(p, block);
        if (wf_at(p, "switch"))
            switch_statement(p, around);
        else
            (wf_at(p, "for") ? for_statement : while_or_do)(p, around, unroll);
        p->scope = p->scope->parent;
    } else if (wf_at(p, "return")) {
        return_statement(p, block);
    } else if (wf_at(p, "asm")) {
        assembly(p, block);
    } else if (wf_at(p, "using namespace")) {
        p->at = wf_scan_directive(p, p->scope, p->at);
    } else if (wf_at(p, "static_assert")) {
        wf_read_static_assert(p);
    } else if (!wf_at(p, "}")) {
        simple_statement(p, block);
    }
    wf_ascend(p->r);
}

node *wf_read_block(parser *p)
{
    node *block = open_block(p, NULL);
    wf_need(p, "{");
    while (!wf_omit(p, "}"))
        statement(p, block);
    p->scope = p->scope->parent;
    return block;
}
