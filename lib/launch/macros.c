/* Defining and expanding macros. Tokens wait on a stack, the next one on top; an expansion goes
 * back on it, above a mark that ends the time in which its macro is not expanded again. */
#include <string.h>

#include "lib/launch/tokens.h"

enum { MAX_PARAMETERS = 64 };

struct macro {
    int count; /* of parameters; -1 without parentheses */
    bool variadic, active;
    const word **parameters;
    const token *body, *end;
};

typedef struct {
    token_list waiting;
    const token *next, *end; /* what lies under them */
} token_stack;

typedef struct {
    token_list raw, expanded;
} argument;

void wf_define_macro(reader *r, const token *name, const token *end)
{
    struct macro *m = NEW(r, struct macro);
    const token *at = name + 1;
    m->count = -1;
    if (at < end && wf_spelled(at, "(") && !at->spaced) {
        m->parameters = wf_read_memory(r, MAX_PARAMETERS * sizeof(const word *));
        for (m->count = 0, at++; at == end || !wf_spelled(at, ")"); at++) {
            if (m->count > 0 && at < end && wf_spelled(at, ","))
                at++;
            if (at == end || m->variadic || m->count == MAX_PARAMETERS ||
                !(at->kind == NAME || (m->variadic = wf_spelled(at, "..."))))
                wf_reject(r, name, "expected the names of up to %d parameters, and ')'",
                          MAX_PARAMETERS);
            m->parameters[m->count++] =
                m->variadic ? wf_word(r, "__VA_ARGS__", strlen("__VA_ARGS__")) : at->word;
            if (!m->variadic && at + 1 < end && wf_spelled(at + 1, "...")) { /* GNU's args... */
                m->variadic = true;
                at++;
            }
        }
        at++;
    }
    if (at < end && (wf_spelled(at, "##") || wf_spelled(end - 1, "##")))
        wf_reject(r, name, "## needs a token on each side");
    m->body = at;
    m->end = end;
    name->word->macro = m;
}

/* The next token, or NULL. A mark is an END that has its macro's name. */
static const token *peek(token_stack *stack)
{
    token_list *top = &stack->waiting;
    while (top->count > 0 && top->at[top->count - 1].kind == END)
        top->at[--top->count].word->macro->active = false;
    return top->count > 0             ? &top->at[top->count - 1]
           : stack->next < stack->end ? stack->next
                                      : NULL;
}

static bool is_at_parenthesis(token_stack *stack)
{
    const token *next = peek(stack);
    return next && wf_spelled(next, "(");
}

static token pop(token_stack *stack)
{
    token next =
        stack->waiting.count > 0 ? stack->waiting.at[--stack->waiting.count] : *stack->next++;
    next.spent |= next.kind == NAME && next.word->macro && next.word->macro->active;
    return next;
}

static argument *read_arguments(reader *r, token_stack *stack, const token *name)
{
    const struct macro *m = name->word->macro;
    argument *arguments = wf_read_memory(r, (size_t)(m->count + 1) * sizeof *arguments);
    int count = 0;
    pop(stack);
    for (int depth = 0;;) {
        if (!peek(stack))
            wf_reject(r, name, "the arguments of macro %s have no ')'", name->word->text);
        token next = pop(stack);
        depth += wf_spelled(&next, "(") - wf_spelled(&next, ")");
        if (depth < 0)
            break;
        if (depth == 0 && wf_spelled(&next, ",") && !(m->variadic && count == m->count - 1))
            count += count < m->count;
        else
            wf_append_token(r, &arguments[count].raw, next);
    }
    count += m->count > 0 || arguments[0].raw.count > 0;
    if (count != m->count && !(m->variadic && count == m->count - 1))
        wf_reject(r, name, "macro %s takes %d arguments", name->word->text, m->count);
    return arguments;
}

static argument *argument_named(const struct macro *m, argument *arguments, const token *t)
{
    for (int i = 0; t < m->end && i < m->count; i++)
        if (m->parameters[i] == t->word)
            return &arguments[i];
    return NULL;
}

static token stringify(reader *r, const token_list *tokens)
{
    size_t bytes = 3;
    for (int i = 0; i < tokens->count; i++)
        bytes += 2 * strlen(tokens->at[i].word->text) + 1;
    char *text = wf_read_memory(r, bytes);
    char *end = stpcpy(text, "\"");
    for (int i = 0; i < tokens->count; i++) {
        end = stpcpy(end, i > 0 && tokens->at[i].spaced ? " " : "");
        for (const char *c = tokens->at[i].word->text; *c; *end++ = *c++)
            end = stpcpy(end, *c == '"' || *c == '\\' ? "\\" : "");
    }
    *end++ = '"';
    return (token){.kind = QUOTED, .word = wf_word(r, text, (size_t)(end - text))};
}

static token paste(reader *r, const token *name, const token *left, const token *right)
{
    const char *text = wf_read_text(r, "%s%s", left->word->text, right->word->text);
    token_list joined =
        strcmp(text, "/*") != 0 ? wf_lex_kernel_file(r, text, NULL) : (token_list){0};
    if (joined.count != 2)
        wf_reject(r, name, "## makes \"%s\", which is not one token", text);
    joined.at[0].place = NULL;
    return joined.at[0];
}

/* The tokens that stand for the one at *at in a macro's body. */
static token_list replacement(reader *r, const struct macro *m, argument *arguments,
                              const token **at, bool pasted)
{
    token_list single = {0};
    argument *quoted = wf_spelled(*at, "#") ? argument_named(m, arguments, *at + 1) : NULL;
    argument *a = argument_named(m, arguments, *at);
    if (!a) {
        wf_append_token(r, &single, quoted ? stringify(r, &quoted->raw) : **at);
        single.at[0].place = NULL;
        *at += quoted != NULL;
        return single;
    }
    if (pasted || (*at + 1 < m->end && wf_spelled(*at + 1, "##")))
        return a->raw;
    if (a->expanded.count == 0 && a->raw.count > 0)
        wf_expand_macros(r, a->raw.at, a->raw.at + a->raw.count, &a->expanded);
    return a->expanded;
}

static void push_expansion(reader *r, token_stack *stack, const token *name, argument *arguments)
{
    struct macro *m = name->word->macro;
    token_list out = {0};
    bool left_is_empty = true;
    for (const token *at = m->body; at < m->end; at++) {
        bool pasted = wf_spelled(at, "##");
        at += pasted;
        if (at == m->end)
            break;
        token_list next = replacement(r, m, arguments, &at, pasted);
        for (int i = 0; i < next.count; i++)
            if (i == 0 && pasted && out.at && !left_is_empty &&
                !wf_spelled(&out.at[out.count - 1], ","))
                out.at[out.count - 1] = paste(r, name, &out.at[out.count - 1], next.at);
            else
                wf_append_token(r, &out, next.at[i]);
        /* GNU's ", ## __VA_ARGS__" loses its comma when there are no arguments. */
        if (pasted && next.count == 0 && out.at && !left_is_empty &&
            wf_spelled(&out.at[out.count - 1], ",")) {
            out.count--;
            left_is_empty = true;
        }
        left_is_empty = next.count == 0 && (!pasted || left_is_empty);
    }
    m->active = true;
    wf_append_token(r, &stack->waiting, (token){.kind = END, .word = name->word});
    while (out.count > 0) {
        token next = out.at[--out.count];
        next.line = next.place ? next.line : name->line;
        next.file = next.place ? next.file : name->file;
        next.place = next.place ? next.place : name->place;
        wf_append_token(r, &stack->waiting, next);
    }
}

static token with_its_place(reader *r, token t)
{
    if (!wf_spelled(&t, "__LINE__ __FILE__"))
        return t;
    t.kind = wf_spelled(&t, "__LINE__") ? NUMBER : QUOTED;
    const char *text =
        t.kind == NUMBER ? wf_read_text(r, "%d", t.line) : wf_read_text(r, "\"%s\"", t.file->name);
    t.word = wf_word(r, text, strlen(text));
    return t;
}

void wf_expand_macros(reader *r, const token *first, const token *end, token_list *out)
{
    token_stack stack = {{0}, first, end};
    wf_descend(r, first);
    while (peek(&stack)) {
        token next = pop(&stack);
        const struct macro *m = next.kind == NAME && !next.spent ? next.word->macro : NULL;
        if (m && m->count < 0)
            push_expansion(r, &stack, &next, NULL);
        else if (m && is_at_parenthesis(&stack))
            push_expansion(r, &stack, &next, read_arguments(r, &stack, &next));
        else
            wf_append_token(r, out,
                            m || next.word->text[0] != '_' ? next : with_its_place(r, next));
    }
    wf_ascend(r);
}

token_list wf_expanded(reader *r, token_list tokens)
{
    token_list out = {0};
    wf_expand_macros(r, tokens.at, tokens.at + tokens.count - 1, &out);
    wf_append_token(r, &out, tokens.at[tokens.count - 1]);
    return out;
}
