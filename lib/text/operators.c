/* Operators on complex numbers. OpenCL C can give a struct none, so `a * b` is rewritten to
 * weft_cmul(a, b) before a compiler sees it.
 *
 * This follows a text's declarations and expressions just far enough to know which values are
 * complex. Whatever it is not sure of it leaves alone, for the compiler to judge. */
#include <stdlib.h>

#include "lib/text/operators.h"

enum { DEEPEST = 8 * WEFT_MAX_TEXT_NESTING, EDITS_PER_TOKEN = 8 };

typedef enum { UNKNOWN, REAL, SINGLE, DOUBLE } number_kind;
typedef struct {
    number_kind kind;
    int levels; /* of arrays and pointers above it */
    const wf_token *first, *last;
} value;

typedef struct {
    wf_token word;
    value type;
    bool is_type;
} declared;

/* Words to put in front of a token, in its place, and behind it. */
typedef struct edit {
    const char *words;
    struct edit *next;
} edit;
typedef struct {
    edit *before, *after;
    const char *instead;
} token_edits;

typedef struct {
    const wf_token *tokens, *next;
    bool has_macros;
    int depth, name_count, edit_count;
    declared *names;
    token_edits *edits;
    edit *pool;
} walker;

/* ---- Edits */

static void wrap(walker *w, value v, const char *before, const char *after)
{
    token_edits *first = &w->edits[v.first - w->tokens];
    edit **end = &w->edits[v.last - w->tokens].after;
    while (*end)
        end = &(*end)->next;
    w->pool[w->edit_count] = (edit){before, first->before};
    first->before = &w->pool[w->edit_count++];
    w->pool[w->edit_count] = (edit){after, NULL};
    *end = &w->pool[w->edit_count++];
}

static bool is_complex(value v)
{
    return v.levels == 0 && v.kind >= SINGLE;
}

static void convert(walker *w, value v, number_kind to)
{
    if (v.levels == 0 && v.kind == REAL)
        wrap(w, v, to == SINGLE ? "weft_make_c64(" : "weft_make_c128(", ", 0)");
    else if (is_complex(v) && v.kind != to)
        wrap(w, v, to == SINGLE ? "weft_to_c64(" : "weft_to_c128(", ")");
}

static const char *function_of(const wf_token *op, value a, value b, number_kind kind)
{
    switch (*op->text) {
    case '+':
        return "weft_cadd(";
    case '-':
        return "weft_csub(";
    case '/':
        return "weft_cdiv(";
    case '*':
        return b.kind == REAL   ? "weft_cscale("
               : a.kind != REAL ? "weft_cmul("
               : kind == SINGLE ? "weft_times_c64("
                                : "weft_times_c128(";
    case '=':
        return kind == SINGLE ? "weft_equal_c64(" : "weft_equal_c128(";
    default:
        return kind == SINGLE ? "!weft_equal_c64(" : "!weft_equal_c128(";
    }
}

/* A real factor stays real, so that it turns no infinity into a NaN. */
static value combine(walker *w, value a, const wf_token *op, value b)
{
    value result = {a.kind && b.kind && !a.levels && !b.levels ? REAL : UNKNOWN, 0, a.first,
                    b.last};
    if ((!is_complex(a) && !is_complex(b)) || !wf_is_among(op, " + - * / == != "))
        return result;
    number_kind kind = a.kind > b.kind ? a.kind : b.kind;
    if (!wf_is(op, "*") || a.kind != REAL)
        convert(w, a, kind);
    if (!wf_is(op, "*") || b.kind != REAL)
        convert(w, b, kind);
    w->edits[op - w->tokens].instead = ",";
    wrap(w, result, function_of(op, a, b, kind), ")");
    result.kind = op->length == 1 ? kind : REAL;
    return result;
}

/* ---- Names */

static const declared *find(const walker *w, const wf_token *word)
{
    for (int i = w->name_count - 1; i >= 0; i--)
        if (wf_same_word(&w->names[i].word, word))
            return &w->names[i];
    return NULL;
}

/* Whether a type's name starts here; if so, it is read. */
static bool take_type(walker *w, value *type)
{
    static const char qualifiers[] = " const static volatile register inline typedef ";
    static const char numbers[] =
        " void bool char short int long float double signed unsigned uchar ushort uint ulong "
        "size_t "
        "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t ";
    const wf_token *start = w->next;
    bool is_named = false;
    for (*type = (value){.kind = UNKNOWN}; w->next->kind == WF_NAME; w->next++) {
        const wf_token *t = w->next;
        const declared *own = find(w, t);
        if (wf_is_among(t, qualifiers))
            continue;
        if ((is_named && !wf_is_among(t, numbers)) ||
            wf_is_among(t, " return else goto case do sizeof "))
            break;
        if (wf_is_among(t, numbers)) {
            type->kind = REAL;
        } else if (wf_is_among(t, " struct union enum ")) {
            w->next += t[1].kind == WF_NAME;
            w->next = wf_is(w->next + 1, "{") ? wf_skip(w->next + 1) - 1 : w->next;
        } else if (wf_is_among(t, " weft_c64 weft_c128 ")) {
            type->kind = wf_is(t, "weft_c64") ? SINGLE : DOUBLE;
        } else if (own ? own->is_type : t[1].kind == WF_NAME) {
            *type = own ? own->type : (value){.kind = w->has_macros ? UNKNOWN : REAL};
        } else {
            break;
        }
        is_named = true;
    }
    return w->next != start;
}

/* ---- Expressions. Each takes a token at least, unless it stands at a closing bracket or the end.
 */

static value assignment(walker *w);
static value block(walker *w);

static bool is_at_end(const walker *w)
{
    return w->next->kind == WF_END || wf_is_among(w->next, " ) ] } ; ");
}

static value result_of_call(walker *w, const wf_token *name, value callee)
{
    value argument = block(w);
    if (wf_is_among(name, " weft_make_c64 weft_to_c64 weft_make_c128 weft_to_c128 "))
        callee.kind = name->text[name->length - 1] == '4' ? SINGLE : DOUBLE;
    else if (wf_is_among(name, " weft_cadd weft_csub weft_cmul weft_cdiv weft_cscale weft_cconj "
                               "weft_cexp weft_clog weft_csqrt "))
        callee.kind = is_complex(argument) ? argument.kind : UNKNOWN;
    return callee;
}

static value postfix(walker *w)
{
    const wf_token *t = w->next;
    const declared *own = find(w, t);
    value v = own ? own->type
                  : (value){.kind = t->kind == WF_NUMBER || (t->kind == WF_NAME && !w->has_macros)
                                        ? REAL
                                        : UNKNOWN};
    if (t->partner)
        v = block(w);
    else
        w->next++;
    for (;;)
        if (wf_is(w->next, "(") && t->kind == WF_NAME) {
            v = result_of_call(w, t, v);
        } else if (wf_is(w->next, "[")) {
            block(w);
            v = v.levels > 0 ? (value){.kind = v.kind, .levels = v.levels - 1}
                             : (value){.kind = UNKNOWN};
        } else if (wf_is_among(w->next, " . -> ") && w->next[1].kind == WF_NAME) {
            bool is_state = w->next == t + 1 && !own && wf_is_among(t, " left right ");
            const declared *member = is_state ? find(w, w->next + 1) : NULL;
            v = member ? member->type : (value){.kind = v.kind >= SINGLE ? REAL : UNKNOWN};
            w->next += 2;
        } else if (wf_is_among(w->next, " ++ -- ")) {
            w->next++;
        } else {
            return (value){v.kind, v.levels, t, w->next - 1};
        }
}

static value operand(walker *w)
{
    const wf_token *t = w->next;
    if (is_at_end(w) || w->depth > DEEPEST) {
        w->next += !is_at_end(w);
        return (value){UNKNOWN, 0, t, t};
    }
    value v, type;
    w->depth++;
    w->next++;
    if (wf_is_among(t, " - + ! ~ * & ++ -- sizeof ")) {
        v = operand(w);
        if (is_complex(v) && wf_is_among(t, " - + ")) {
            w->edits[t - w->tokens].instead = "";
            wrap(w, v, "weft_cscale(", wf_is(t, "-") ? ", -1)" : ", 1)");
        }
        v.levels += wf_is(t, "&") - wf_is(t, "*");
        v = v.levels < 0 || wf_is_among(t, " ! sizeof ")
                ? (value){.kind = v.levels < 0 ? UNKNOWN : REAL}
                : v;
    } else if (wf_is(t, "(") && take_type(w, &type)) { /* a cast, or a compound literal */
        v = wf_is(w->next, ")") ? type : (value){.kind = UNKNOWN};
        w->next = wf_skip(t);
        if (!wf_is(t - (t != w->tokens), "sizeof"))
            operand(w);
    } else {
        w->next = t;
        v = postfix(w);
    }
    w->depth--;
    return (value){v.kind, v.levels, t, w->next - 1};
}

static int precedence_of(const wf_token *op)
{
    static const char *const levels[] = {" || && | ^ & ", " == != ", " < > <= >= << >> ", " + - ",
                                         " * / % "};
    for (int level = 0; level < WF_COUNT(levels) && op->kind == WF_MARK; level++)
        if (wf_is_among(op, levels[level]))
            return level + 1;
    return 0;
}

static value operation(walker *w, int least_precedence)
{
    value left = operand(w);
    while (precedence_of(w->next) >= least_precedence) {
        const wf_token *op = w->next++;
        left = combine(w, left, op, operation(w, precedence_of(op) + 1));
    }
    return left;
}

/* z op= b becomes a call that takes z's address, so that z is evaluated once. */
static void update(walker *w, value z, const wf_token *op, value b)
{
    static const char *const calls[] = {", '+',", ", '-',", ", '*',", ", '/',", ", 's',"};
    bool scales = wf_is(op, "*=") && b.kind == REAL;
    convert(w, b, z.kind);
    w->edits[op - w->tokens].instead = calls[scales ? 4 : strchr("+-*/", *op->text) - "+-*/"];
    wrap(w, (value){.first = z.first, .last = b.last},
         z.kind == SINGLE ? "weft_update_c64(&" : "weft_update_c128(&", ")");
}

static value assignment(walker *w)
{
    value v = operation(w, 1);
    const wf_token *op = w->next;
    if (!wf_is_among(op, " ? = += -= *= /= %= &= |= ^= <<= >>= ") || w->depth > DEEPEST)
        return v;
    w->depth++;
    w->next++;
    value right = assignment(w);
    if (wf_is(op, "?")) {
        bool is_whole = wf_is(w->next, ":");
        w->next += is_whole;
        value other = is_whole ? assignment(w) : (value){.kind = UNKNOWN};
        v.kind = right.levels || other.levels ? UNKNOWN
                 : right.kind > other.kind    ? right.kind
                                              : other.kind;
        v.kind = v.kind == REAL && !(right.kind && other.kind) ? UNKNOWN : v.kind;
        v.levels = 0;
        if (is_complex(v) && is_whole) {
            convert(w, right, v.kind);
            convert(w, other, v.kind);
        }
    } else if (is_complex(v) && wf_is(op, "=")) {
        convert(w, right, v.kind);
    } else if (is_complex(v) && wf_is_among(op, " += -= *= /= ")) {
        update(w, v, op, right);
    }
    w->depth--;
    v.last = w->next - 1;
    return v;
}

/* ---- Statements */

static void statements(walker *w, value *first);

/* What follows a type. A function's parameters stay in scope for its body. */
static void declarators(walker *w, value type, bool is_type)
{
    do {
        value own = type;
        for (; wf_is_among(w->next, " * const restrict "); w->next++)
            own.levels += wf_is(w->next, "*");
        if (w->next->kind != WF_NAME)
            return;
        const wf_token *name = w->next++;
        for (; wf_is(w->next, "["); w->next = wf_skip(w->next))
            own.levels++;
        w->names[w->name_count++] = (declared){*name, own, is_type};
        if (wf_is(w->next, "(")) {
            int name_count = w->name_count;
            const wf_token *after = wf_skip(w->next++);
            statements(w, NULL);
            w->next = after;
            if (wf_is(w->next, "{"))
                block(w);
            w->name_count = name_count;
        } else if (wf_is(w->next, "=")) {
            bool is_list = wf_is(++w->next, "{");
            value initial = assignment(w);
            if (is_complex(own) && !is_list)
                convert(w, initial, own.kind);
        }
        const wf_token *comma = w->next;
        if (!wf_is(comma, ","))
            return;
        w->next++;
        value next;
        bool starts_anew = take_type(w, &next);
        w->next = comma + 1;
        if (starts_anew)
            return;
    } while (true);
}

/* Up to a closing bracket. `first` gets the first expression, where that is asked for. */
static void statements(walker *w, value *first)
{
    while (!is_at_end(w) || wf_is(w->next, ";")) {
        const wf_token *t = w->next;
        value type;
        if (t->kind == WF_DIRECTIVE || wf_is_among(t, " ; , : else do return ")) {
            w->next++;
        } else if (wf_is_among(t, " if for while switch ") && t[1].partner) {
            const wf_token *after = wf_skip(++w->next);
            w->next++;
            statements(w, NULL); /* what a `for` declares is taken to last for the whole block */
            w->next = after;
        } else if (wf_is(t, "{")) {
            block(w);
        } else if (take_type(w, &type)) {
            declarators(w, type, wf_is(t, "typedef"));
        } else {
            value v = assignment(w);
            if (first)
                *first = v;
            first = NULL;
        }
    }
}

/* A bracket with all that is in it. Its value is the first expression's. */
static value block(walker *w)
{
    const wf_token *open = w->next++;
    int name_count = w->name_count;
    value first = {0};
    statements(w, &first);
    bool is_list =
        first.last && wf_is(first.last + 1, ",") && (open == w->tokens || open[-1].kind != WF_NAME);
    w->name_count = name_count;
    w->next = wf_skip(open);
    return is_list || !wf_is(open, "(") ? (value){.kind = UNKNOWN} : first;
}

static void write_text(const walker *w, const char *text, wf_code *out)
{
    for (const wf_token *t = w->tokens; t->kind != WF_END; text = t->text + t->length, t++) {
        const token_edits *edits = &w->edits[t - w->tokens];
        wf_code_add_bytes(out, text, (size_t)(t->text - text));
        for (const edit *e = edits->before; e; e = e->next)
            wf_code_add(out, "%s", e->words);
        if (edits->instead)
            wf_code_add(out, "%s", edits->instead);
        else
            wf_code_add_bytes(out, t->text, (size_t)t->length);
        for (const edit *e = edits->after; e; e = e->next)
            wf_code_add(out, "%s", e->words);
    }
}

static weft_status walk(walker *w, const char *name, const char *text, wf_code *out)
{
    wf_tokens tokens = {0};
    weft_status status = wf_lex_snippet(name, text, &tokens);
    size_t count = strlen(text) + 1;
    w->edits = calloc(count, sizeof *w->edits);
    w->pool = malloc(count * EDITS_PER_TOKEN * sizeof *w->pool);
    if (status == WEFT_OK && (!w->edits || !w->pool))
        status = wf_no_host_memory();
    if (status == WEFT_OK) {
        w->tokens = w->next = tokens.list;
        w->edit_count = 0;
        statements(w, NULL);
        if (w->edit_count > 0) {
            write_text(w, text, out);
            status = wf_code_finish(out);
        }
    }
    free(w->pool);
    free(w->edits);
    free(tokens.list);
    return status;
}

weft_status wf_rewrite_operators(int arg_count, const wf_typed_name *args, int count,
                                 wf_rewritten *texts)
{
    walker w = {0};
    size_t room = (size_t)arg_count + 1;
    bool may_be_complex = false;
    for (const wf_rewritten *t = texts; t < texts + count; t++) {
        const char *text = *t->text ? *t->text : "";
        room += strlen(text);
        w.has_macros |= strchr(text, '#') != NULL;
        may_be_complex |= strstr(text, "weft_") != NULL;
    }
    for (int i = 0; i < arg_count; i++)
        may_be_complex |= wf_is_complex(args[i].dtype);
    if (!may_be_complex)
        return WEFT_OK;
    w.names = malloc(room * sizeof *w.names);
    weft_status status = w.names ? WEFT_OK : wf_no_host_memory();
    for (int k = 0, of_preamble = 0; k < count && status == WEFT_OK; k++) {
        for (int i = 0; i < arg_count && k > 0; i++) {
            number_kind kind = args[i].dtype == WEFT_C64    ? SINGLE
                               : args[i].dtype == WEFT_C128 ? DOUBLE
                                                            : REAL;
            w.names[w.name_count++] = (declared){
                {WF_NAME, (int)strlen(args[i].name), args[i].name, 0}, {.kind = kind}, false};
        }
        if (*texts[k].text)
            status = walk(&w, texts[k].name, *texts[k].text, &texts[k].storage);
        *texts[k].text = texts[k].storage.text ? texts[k].storage.text : *texts[k].text;
        of_preamble = k == 0 ? w.name_count : of_preamble;
        w.name_count = of_preamble;
    }
    free(w.names);
    return status;
}
