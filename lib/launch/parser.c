/* Tokens in, pieces out, and scopes. */
#include "lib/launch/parser.h"

#include <string.h>

static const char cxx_only[] = "template typename class namespace using auto new delete operator "
                               "this virtual public private protected friend try throw decltype ::";

bool wf_at(const parser *p, const char *spellings)
{
    return wf_spelled(p->at, spellings);
}

bool wf_omit(parser *p, const char *spellings)
{
    bool found = wf_at(p, spellings);
    p->at += found;
    return found;
}

bool wf_pass(parser *p, const char *spellings)
{
    bool found = wf_omit(p, spellings);
    if (found)
        wf_say(p, p->at[-1].word->text);
    return found;
}

void wf_unexpected(parser *p, const char *expected)
{
    if (wf_at(p, cxx_only))
        wf_reject(p->r, p->at, "'%s' is C++, and only CUDA C is supported", p->at->word->text);
    if (p->at->kind == END)
        wf_reject(p->r, p->at, "expected %s after this", expected);
    /* What is missing at the end of a line is missing there, not on the next one. */
    bool on_next_line = p->at > p->first && p->at[-1].line < p->at->line;
    wf_reject(p->r, p->at - on_next_line, "expected %s before '%.40s'", expected,
              p->at->word->text);
}

void wf_need(parser *p, const char *spelling)
{
    if (!wf_omit(p, spelling))
        wf_unexpected(p, wf_read_text(p->r, "'%s'", spelling));
}

void wf_need_copy(parser *p, const char *spelling)
{
    wf_need(p, spelling);
    wf_say(p, spelling);
}

const token *wf_need_name(parser *p)
{
    if (p->at->kind != NAME || wf_at(p, cxx_only))
        wf_unexpected(p, "a name");
    return p->at++;
}

void wf_omit_brackets(parser *p)
{
    const token *opening = p->at;
    int depth = 0;
    do {
        if (p->at->kind == END)
            wf_reject(p->r, opening, "this '%s' is never closed", opening->word->text);
        depth += wf_at(p, "( [ {") - wf_at(p, ") ] }");
        p->at++;
    } while (depth > 0);
}

void wf_say_piece(parser *p, piece next)
{
    pieces *out = p->out;
    next.line = p->at[p->at > p->first ? -1 : 0].line;
    out->at = wf_read_grow(p->r, out->at, out->count, &out->capacity, sizeof next);
    out->at[out->count++] = next;
}

void wf_say(parser *p, const char *text)
{
    wf_say_piece(p, (piece){.text = text});
}

/* The members of the built-in vectors keep their names. */
const char *wf_renamed(parser *p, const word *name)
{
    bool is_axis = !name->text[1] && strchr("xyzw", name->text[0]);
    return is_axis ? name->text : wf_read_text(p->r, "%s" WF_SUFFIX, name->text);
}

symbol *wf_declare(parser *p, symbol **binding, symbol_kind kind, const type *t)
{
    symbol *s = NEW(p->r, symbol);
    *s = (symbol){p->symbols, *binding, binding, kind, t, .region = p->region};
    return *binding = p->symbols = s;
}

void wf_leave_scope(parser *p, const symbol *mark)
{
    for (; p->symbols != mark; p->symbols = p->symbols->earlier)
        *p->symbols->binding = p->symbols->shadowed;
}
