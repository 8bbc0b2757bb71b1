/* Reads a text by recursive descent, and emits its tape on the way. */
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "lib/map/tape_parser.h"

enum { DEEPEST = 4 * WEFT_MAX_TEXT_NESTING };

static bool take(tape_parser *p, const char *word)
{
    bool there = p->next != p->end && wf_is(p->next, word);
    p->next += there;
    return there;
}

static void expect(tape_parser *p, const char *word)
{
    if (!take(p, word))
        wf_tape_fail(p);
}

/* ---- Names */

static const tape_name *find(const tape_parser *p, const wf_token *word)
{
    for (int i = p->name_count - 1; i >= 0; i--)
        if (wf_same_word(&p->names[i].word, word))
            return &p->names[i];
    return NULL;
}

static void declare(tape_parser *p, wf_token word, tape_value value, bool is_type)
{
    if (word.kind != WF_NAME || p->name_count == MOST_NAMES)
        wf_tape_fail(p);
    else
        p->names[p->name_count++] = (tape_name){word, value, is_type};
}

/* 0 for a word that names no type. */
static weft_dtype type_named(const tape_parser *p, const wf_token *word)
{
    static const char *const words[WF_DTYPE_LIMIT] = {
        [WEFT_F32] = " float ",      [WEFT_F64] = " double ",     [WEFT_C64] = " weft_c64 ",
        [WEFT_C128] = " weft_c128 ", [WEFT_I8] = " char int8_t ", [WEFT_I16] = " short ",
        [WEFT_I32] = " int ",        [WEFT_I64] = " long ",       [WEFT_U8] = " uchar ",
        [WEFT_U16] = " ushort ",     [WEFT_U32] = " uint ",       [WEFT_U64] = " ulong ",
        [WEFT_BOOL] = " bool "};
    const tape_name *own = find(p, word);
    if (own || word->kind != WF_NAME)
        return own && own->is_type ? own->value.type : 0;
    for (weft_dtype type = WEFT_F32; type < WF_DTYPE_LIMIT; type++)
        if (words[type] && wf_is_among(word, words[type]))
            return type;
    return 0;
}

static weft_dtype take_type(tape_parser *p)
{
    weft_dtype type = type_named(p, p->next);
    if (!type)
        return wf_tape_fail(p).type;
    p->next++;
    return type;
}

/* ---- Expressions */

static tape_value expression(tape_parser *p);
static tape_value assignment(tape_parser *p);

static tape_value number(tape_parser *p, const wf_token *t)
{
    char *rest = NULL;
    uint64_t whole = strtoull(t->text, &rest, 0);
    const char *end = t->text + t->length;
    if (whole <= INT32_MAX && (rest == end || (rest + 1 == end && *rest == 'L')))
        return wf_tape_integer(p, rest == end ? WEFT_I32 : WEFT_I64, (int64_t)whole);
    locale_t plain = rest == end ? NULL : newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return wf_tape_fail(p);
    double real = strtod_l(t->text, &rest, plain);
    freelocale(plain);
    if (rest != end && (rest + 1 != end || *rest != 'f'))
        return wf_tape_fail(p);
    return wf_tape_real(p, rest == end ? WEFT_F64 : WEFT_F32, real);
}

static tape_value call(tape_parser *p, const wf_token *name)
{
    tape_value args[2] = {assignment(p)};
    int count = take(p, ",") ? 2 : 1;
    if (count == 2 && wf_is(name, "frexp"))
        expect(p, "&");
    if (count == 2)
        args[1] = assignment(p);
    expect(p, ")");
    return wf_tape_call(p, name, count, args);
}

static tape_value primary(tape_parser *p)
{
    const wf_token *t = p->next;
    if (t == p->end)
        return wf_tape_fail(p);
    p->next++;
    const tape_name *own = find(p, t);
    if (own)
        return own->is_type ? wf_tape_fail(p) : own->value;
    if (t->kind == WF_NUMBER)
        return number(p, t);
    if (wf_is_among(t, " INFINITY NAN "))
        return wf_tape_real(p, WEFT_F32, wf_is(t, "NAN") ? NAN : INFINITY);
    if (wf_is(t, "LONG_MAX"))
        return wf_tape_integer(p, WEFT_I64, INT64_MAX);
    if (!wf_is(t, "(") && !wf_is(t, "sizeof"))
        return take(p, "(") ? call(p, t) : wf_tape_fail(p);
    tape_value inner = wf_is(t, "(")  ? expression(p)
                       : take(p, "(") ? wf_tape_integer(p, WEFT_U64, weft_dtype_size(take_type(p)))
                                      : wf_tape_fail(p);
    expect(p, ")");
    return inner;
}

static tape_value prefixed(tape_parser *p, const wf_token *op, tape_value v)
{
    if (wf_is(op, "+"))
        return wf_tape_convert(p, v, wf_tape_common(v.type, WEFT_I32));
    tape_op how = wf_is(op, "!") ? TAPE_EQUAL : wf_is(op, "~") ? TAPE_XOR : TAPE_MULTIPLY;
    return wf_tape_combine(p, how, v, wf_tape_integer(p, WEFT_I32, how == TAPE_EQUAL ? 0 : -1));
}

static tape_value operand(tape_parser *p)
{
    const wf_token *t = p->next;
    if (t == p->end || ++p->depth > DEEPEST)
        return wf_tape_fail(p);
    tape_value v;
    if (wf_is_among(t, " - + ! ~ ")) {
        p->next++;
        v = prefixed(p, t, operand(p));
    } else if (wf_is(t, "(") && type_named(p, t + 1)) {
        p->next++;
        weft_dtype type = take_type(p);
        expect(p, ")");
        v = wf_tape_convert(p, operand(p), type);
    } else {
        v = primary(p);
        if (wf_is_complex(v.type) && take(p, "."))
            v = take(p, "re")   ? wf_tape_part(v, 0)
                : take(p, "im") ? wf_tape_part(v, 1)
                                : wf_tape_fail(p);
    }
    p->depth--;
    return v;
}

enum { LOGICAL = 2 }; /* the precedence of && */

static const struct binary_operator {
    const char *spelling, *assigning;
    int precedence;
    tape_op op;
} operators[] = {{"||", "", 1, TAPE_OR},
                 {"&&", "", LOGICAL, TAPE_AND},
                 {"|", "|=", 3, TAPE_OR},
                 {"^", "^=", 4, TAPE_XOR},
                 {"&", "&=", 5, TAPE_AND},
                 {"==", "", 6, TAPE_EQUAL},
                 {"!=", "", 6, TAPE_NOT_EQUAL},
                 {"<", "", 7, TAPE_LESS},
                 {">", "", 7, TAPE_LESS},
                 {"<=", "", 7, TAPE_AT_MOST},
                 {">=", "", 7, TAPE_AT_MOST},
                 {"<<", "<<=", 8, TAPE_SHIFT_LEFT},
                 {">>", ">>=", 8, TAPE_SHIFT_RIGHT},
                 {"+", "+=", 9, TAPE_ADD},
                 {"-", "-=", 9, TAPE_SUBTRACT},
                 {"*", "*=", 10, TAPE_MULTIPLY},
                 {"/", "/=", 10, TAPE_DIVIDE},
                 {"%", "%=", 10, TAPE_REMAINDER}};

static const struct binary_operator *take_operator(tape_parser *p, int least_precedence,
                                                   bool assigns)
{
    for (const struct binary_operator *o = operators; o < operators + WF_COUNT(operators); o++)
        if (o->precedence >= least_precedence && take(p, assigns ? o->assigning : o->spelling))
            return o;
    return NULL;
}

static tape_value operation(tape_parser *p, int least_precedence)
{
    tape_value left = operand(p);
    for (const struct binary_operator *o; (o = take_operator(p, least_precedence, false));) {
        bool is_logical = o->precedence <= LOGICAL;
        p->conditional += is_logical;
        tape_value right = operation(p, o->precedence + 1);
        p->conditional -= is_logical;
        if (is_logical) {
            left = wf_tape_convert(p, left, WEFT_BOOL);
            right = wf_tape_convert(p, right, WEFT_BOOL);
        }
        bool swaps = o->op >= TAPE_LESS && o->spelling[0] == '>';
        left = wf_tape_combine(p, o->op, swaps ? right : left, swaps ? left : right);
        left.type = is_logical ? WEFT_BOOL : left.type;
    }
    return left;
}

static tape_value assignment(tape_parser *p)
{
    if (++p->depth > DEEPEST)
        return wf_tape_fail(p);
    tape_value v = operation(p, 1);
    const struct binary_operator *o = take_operator(p, 1, true);
    if (o) {
        v = wf_tape_assign(p, v, wf_tape_combine(p, o->op, v, assignment(p)));
    } else if (take(p, "=")) {
        v = wf_tape_assign(p, v, assignment(p));
    } else if (take(p, "?")) {
        p->conditional++;
        tape_value chosen = expression(p);
        expect(p, ":");
        v = wf_tape_select(p, v, chosen, assignment(p));
        p->conditional--;
    }
    p->depth--;
    return v;
}

static tape_value expression(tape_parser *p)
{
    tape_value v = assignment(p);
    while (take(p, ","))
        v = assignment(p);
    return v;
}

/* ---- Statements. Each frees the registers of its temporaries. */

static void statement(tape_parser *p);

static void declaration(tape_parser *p)
{
    bool is_type = take(p, "typedef"), is_constant = take(p, "const");
    weft_dtype type = take_type(p);
    do {
        tape_value v = is_type ? (tape_value){type, 0, false} : wf_tape_reserve(p, type);
        int kept = p->free;
        v.assignable = !is_constant;
        declare(p, *p->next, v, is_type);
        p->next += !p->failed;
        if (!is_type && take(p, "="))
            wf_tape_assign(p, (tape_value){type, v.at, true}, assignment(p));
        p->free = kept;
    } while (take(p, ","));
    expect(p, ";");
}

/* A new register with the lanes that run now and in which a condition holds. */
static tape_value narrowed(tape_parser *p, tape_value condition)
{
    tape_value running = p->mask == NO_MASK ? wf_tape_integer(p, WEFT_BOOL, 1)
                                            : (tape_value){WEFT_BOOL, p->mask, false};
    return wf_tape_combine(p, TAPE_AND, running, wf_tape_convert(p, condition, WEFT_BOOL));
}

static void skip_if_none(tape_parser *p, int mask, int *jump)
{
    p->mask = mask;
    *jump = p->out->length;
    wf_tape_append(p, (tape_instruction){TAPE_JUMP_IF_NONE, .a = mask});
}

static void land(tape_parser *p, int jump)
{
    if (!p->failed)
        p->out->list[jump].b = p->out->length;
}

static void branch(tape_parser *p)
{
    int jump = 0;
    tape_value condition = primary(p), taken = narrowed(p, condition);
    tape_value others =
        narrowed(p, wf_tape_combine(p, TAPE_EQUAL, taken, wf_tape_integer(p, WEFT_I32, 0)));
    skip_if_none(p, taken.at, &jump);
    statement(p);
    land(p, jump);
    if (take(p, "else")) {
        skip_if_none(p, others.at, &jump);
        statement(p);
        land(p, jump);
    }
}

/* A lane leaves the mask when its condition fails, and the loop ends with the last lane. */
static void loop(tape_parser *p)
{
    const wf_token *body = wf_skip(p->next);
    expect(p, "(");
    statement(p);
    tape_value running = narrowed(p, wf_tape_integer(p, WEFT_BOOL, 1));
    running.assignable = true;
    int start = p->out->length, jump = 0;
    p->mask = running.at;
    wf_tape_assign(p, running, wf_tape_convert(p, expression(p), WEFT_BOOL));
    expect(p, ";");
    skip_if_none(p, running.at, &jump);
    const wf_token *step = p->next;
    p->next = p->failed ? p->end : body;
    statement(p);
    const wf_token *after = p->next;
    p->next = p->failed ? p->end : step;
    expression(p);
    expect(p, ")");
    p->next = p->failed ? p->end : after;
    wf_tape_append(p, (tape_instruction){TAPE_JUMP, .b = start});
    land(p, jump);
}

static void statement(tape_parser *p)
{
    if (wf_is_among(p->next, " typedef const ") || type_named(p, p->next)) {
        declaration(p);
        return;
    }
    int free = p->free, mask = p->mask, name_count = p->name_count;
    if (take(p, "{")) {
        while (!p->failed && !take(p, "}"))
            statement(p);
    } else if (take(p, "if")) {
        branch(p);
    } else if (take(p, "for")) {
        loop(p);
    } else if (!take(p, ";")) {
        expression(p);
        expect(p, ";");
    }
    p->free = free, p->mask = mask, p->name_count = name_count;
}

bool wf_make_tape(const operand_list *o, const char *text, tape *out)
{
    wf_tokens tokens = {0};
    bool is_lexed = wf_lex_snippet("code", text, &tokens) == WEFT_OK;
    tape_parser p = {tokens.list, tokens.list,          out,
                     !is_lexed,   .free = 2 * o->count, .mask = NO_MASK};
    out->length = 0;
    out->registers = p.free;
    while (is_lexed && p.end->kind != WF_END)
        p.end++;
    for (int k = 0; k < o->count; k++) {
        const map_variable *v = &o->variables[k];
        wf_token word = {WF_NAME, (int)strlen(v->name), v->name, 0};
        declare(&p, word, (tape_value){v->dtype, 2 * k, v->output}, false);
    }
    while (p.next != p.end)
        statement(&p);
    free(tokens.list);
    return !p.failed;
}
