/* NVRTC compiles C++, so it alone would take the syntax that C lacks. C++'s keywords need no test,
 * as lib/text/portable.c makes them ordinary names. Macros are not expanded here, so each test errs
 * toward accepting. */
#include "lib/text/text.h"

static bool is_type(const wf_token *t)
{
    return wf_is_among(t, " char short int long float double signed unsigned bool uchar ushort "
                          "uint ulong weft_c64 weft_c128 ");
}

/* Whether one of these marks stands in a bracket, and in none within it. */
static bool holds(const wf_token *bracket, const char *marks)
{
    for (const wf_token *t = bracket + 1; t < bracket + bracket->partner; t = wf_skip(t))
        if (wf_is_among(t, marks))
            return true;
    return false;
}

static bool has_member_code(const wf_token *brace)
{
    for (const wf_token *t = brace + 1; t < brace + brace->partner; t = wf_skip(t))
        if (wf_is(t, "(") && wf_is_among(wf_skip(t), " { const "))
            return true;
    return holds(brace, " = ");
}

/* Whether a function's definition is followed by another of its name, with no #if between. */
static bool is_overloaded(const wf_token *first)
{
    wf_declaration d = wf_declaration_at(first), later;
    if (d.kind != WF_OF_FUNCTION || d.name == first || !wf_is(wf_skip(d.name + 1), "{"))
        return false;
    for (const wf_token *t = d.end; t->kind != WF_END && t->kind != WF_DIRECTIVE; t = later.end) {
        later = wf_declaration_at(t);
        if (later.kind == WF_OF_FUNCTION && wf_same_word(later.name, d.name) &&
            wf_is(wf_skip(later.name + 1), "{"))
            return true;
    }
    return false;
}

const char *wf_cplusplus_at(const wf_token *t, const wf_token *previous, bool in_function)
{
    bool starts_statement = previous == t || wf_is_among(previous, " ; { } ");
    bool follows_operator = (previous->kind == WF_MARK && !wf_is_among(previous, " ; { } ) ] ")) ||
                            wf_is(previous, "return");
    if (wf_is(t, "::"))
        return "::";
    if (is_type(t) && follows_operator && wf_is(t + 1, "(") && !wf_is(t + 2, "*"))
        return "a cast written as a call";
    if (((is_type(t) || wf_is(t, "const")) && wf_is(t + 1, "&")) ||
        (wf_is(t, "&") && t[1].kind == WF_NAME && wf_is(t + 2, "=")))
        return "a reference";
    if (t->kind == WF_NAME && wf_is(t + 1, "{") &&
        (is_type(t) || is_type(previous) || wf_is(t, "return") ||
         wf_is_among(previous, " = return ")))
        return "an initialiser in braces, without = or a cast,";
    if (wf_is(t, "[") && wf_is_among(previous, " = ( return "))
        return "a lambda";
    if (wf_is(t, "for") && holds(t + 1, " : ") && !holds(t + 1, " ; "))
        return "a loop over a range";
    if (wf_is_among(t, " if while switch ") && wf_is(t + 1, "(") && is_type(t + 2))
        return "a declaration in a condition";
    if (wf_is(t, "struct") && wf_is(t + 1 + (t[1].kind == WF_NAME), "{") &&
        has_member_code(t + 1 + (t[1].kind == WF_NAME)))
        return "a function or an initialiser in a struct";
    if (in_function || t->kind != WF_NAME)
        return NULL;
    if (previous != t && previous->kind == WF_NAME && wf_is(t + 1, "(") && holds(t + 1, " = "))
        return "a default argument";
    bool starts_declaration = starts_statement || previous->kind == WF_DIRECTIVE;
    return starts_declaration && is_overloaded(t) ? "overloading a function" : NULL;
}

/* Whether the preamble defines `struct name`, and cannot have a typedef or a macro of that name. */
static bool is_only_a_tag(const wf_tokens *preamble, const wf_token *name)
{
    bool is_tag = false;
    for (const wf_token *t = preamble->list; t->kind != WF_END; t++) {
        if (t->kind == WF_DIRECTIVE && (wf_mentions(t, "typedef") || wf_mentions(t, "struct")))
            return false;
        if (wf_same_word(t, name) && wf_is_among(t + 1, " ; , ) [ "))
            return false;
        is_tag |= wf_is(t, "struct") && wf_same_word(t + 1, name) && wf_is(t + 2, "{");
    }
    return is_tag;
}

weft_status wf_refuse_bare_tags(const wf_tokens *preamble, const wf_tokens *tokens)
{
    for (const wf_token *t = tokens->list; t->kind != WF_END; t++)
        if (t->kind == WF_NAME && t[1].kind == WF_NAME && !wf_is(t + 1, "in") &&
            (t == tokens->list || !wf_is(t - 1, "struct")) && is_only_a_tag(preamble, t))
            return wf_fail_on(tokens, t, "a text is C, not C++: write struct %.*s", SPELLING(t));
    return WEFT_OK;
}
