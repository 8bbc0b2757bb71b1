/* Sets a user's statements and preamble into generated code. The kernel that follows them has names
 * of its own, so their macros end with them, and the preamble's declarations are renamed. */
#include <stdlib.h>

#include "lib/text/text.h"

void wf_hide_macro(wf_code *code, const wf_token *name)
{
    wf_code_add(code, "#pragma push_macro(\"%.*s\")\n#undef %.*s\n", SPELLING(name),
                SPELLING(name));
}

void wf_restore_macro(wf_code *code, const wf_token *name)
{
    wf_code_add(code, "#undef %.*s\n#pragma pop_macro(\"%.*s\")\n", SPELLING(name), SPELLING(name));
}

void wf_resume_generated(wf_code *code)
{
    wf_code_line(code, "generated", 1);
}

/* These two are for a name of the user's, as the compiler sees it. */
static void restore_users_macro(const wf_scope *scope, const wf_token *name)
{
    const char *prefix = wf_prefix_of(scope, name);
    wf_code_add(scope->code, "#undef %s%.*s\n#pragma pop_macro(\"%s%.*s\")\n", prefix,
                SPELLING(name), prefix, SPELLING(name));
}

static void save_users_macro(const wf_scope *scope, const wf_token *name)
{
    wf_code_add(scope->code, "#pragma push_macro(\"%s%.*s\")\n", wf_prefix_of(scope, name),
                SPELLING(name));
}

/* Saves each macro that a text defines, or brings it back. */
static void scope_macros(const wf_scope *scope, const wf_token *t, bool opens)
{
    for (; t->kind != WF_END; t++) {
        if (t->kind != WF_DIRECTIVE)
            continue;
        wf_token word = wf_word_at(t->text + 1);
        wf_token name = wf_word_at(word.text + word.length);
        if (wf_is_among(&word, " define undef ") && name.length > 0)
            (opens ? save_users_macro : restore_users_macro)(scope, &name);
    }
}

static const char origin[] = "options->preamble";

/* ---- Statements */

weft_status wf_check_in_scope(const wf_scope *scope, const char *name, const char *text)
{
    wf_tokens tokens, preamble = {0};
    weft_status status = wf_lex_snippet(name, text, &tokens);
    if (status == WEFT_OK)
        status = wf_check_constructs(&tokens, false);
    if (status == WEFT_OK && scope->preamble)
        status = wf_lex_snippet(origin, scope->preamble, &preamble);
    if (status == WEFT_OK && scope->preamble)
        status = wf_refuse_table_pointers(&preamble, &tokens);
    if (status == WEFT_OK && scope->preamble)
        status = wf_refuse_bare_tags(&preamble, &tokens);
    free(tokens.list);
    free(preamble.list);
    return status;
}

static weft_status scope_statements(const wf_scope *scope, const char *name, const char *text,
                                    bool opens)
{
    wf_tokens tokens;
    weft_status status = wf_lex_snippet(name, text, &tokens);
    if (status == WEFT_OK)
        scope_macros(scope, tokens.list, opens);
    free(tokens.list);
    return status;
}

weft_status wf_open_statements(wf_scope *scope, const char *name, const char *text)
{
    TRY(wf_check_in_scope(scope, name, text));
    TRY(scope_statements(scope, name, text, true));
    wf_code_add(scope->code, "#define return goto wf_end\n{");
    return WEFT_OK;
}

weft_status wf_close_statements(wf_scope *scope, const char *name, const char *text)
{
    wf_code_add(scope->code, "}");
    wf_resume_generated(scope->code);
    wf_code_add(scope->code, "#undef return\nwf_end:;\n");
    return scope_statements(scope, name, text, false);
}

/* ---- The preamble: ordinary C at file scope, where devices need qualifiers */

/* A function that a macro defines, and a macro's call, have no type in front of their name. */
static bool is_plain(const wf_token *first, const wf_declaration *d)
{
    return d->name && d->name != first;
}

/* What the preamble declares takes the place of a built-in function or macro of that name. */
static void add_renames(const wf_scope *scope, const wf_token *t, bool opens)
{
    for (wf_declaration d; t->kind != WF_END; t = d.end) {
        d = wf_declaration_at(t);
        if (!is_plain(t, &d))
            continue;
        (opens ? save_users_macro : restore_users_macro)(scope, d.name);
        const char *prefix = wf_prefix_of(scope, d.name);
        if (opens)
            wf_code_add(scope->code, "#undef %s%.*s\n", prefix, SPELLING(d.name));
        if (opens && !*prefix)
            wf_code_add(scope->code, "#define %.*s " WF_USER_PREFIX "%.*s\n", SPELLING(d.name),
                        SPELLING(d.name));
    }
}

static void add_declarations(wf_scope *scope, const wf_tokens *tokens)
{
    wf_code *code = scope->code;
    const char *copied = tokens->text;
    wf_code_cite(code, origin, tokens->text);
    wf_code_line(code, origin, 1);
    wf_declaration d;
    for (const wf_token *t = tokens->list; t->kind != WF_END; t = d.end) {
        d = wf_declaration_at(t);
        if (!is_plain(t, &d) || d.kind == WF_OF_TYPE)
            continue;
        wf_add_portably(scope, copied, (size_t)(t->text - copied), NULL);
        wf_code_add(code, d.kind == WF_OF_FUNCTION ? "WF_FUNCTION " : "WF_TABLE ");
        for (copied = t->text; t < d.name; t++)
            if (wf_is(t, d.kind == WF_OF_FUNCTION ? "inline" : "const")) {
                wf_add_portably(scope, copied, (size_t)(t->text - copied), NULL);
                copied = t->text + t->length;
            }
    }
    wf_add_portably(scope, copied, strlen(copied), NULL);
    wf_code_add(code, "\n");
    wf_resume_generated(code);
}

/* What follows an unfinished declaration is Weft's text, where the compiler would point. */
static weft_status check_finished(const wf_tokens *tokens)
{
    wf_declaration d;
    for (const wf_token *t = tokens->list; t->kind != WF_END; t = d.end) {
        d = wf_declaration_at(t);
        const wf_token *last = d.end - 1;
        bool by_macro = d.name == t;
        if (d.kind != WF_OF_NOTHING && !by_macro && !wf_is(last, ";") &&
            !(d.kind == WF_OF_FUNCTION && wf_is(last, "}")))
            return wf_fail_on(tokens, last, "expected ';' after this");
    }
    return WEFT_OK;
}

static weft_status check_preamble(const wf_tokens *tokens)
{
    TRY(check_finished(tokens));
    TRY(wf_check_constructs(tokens, true));
    TRY(wf_refuse_recursion(tokens));
    TRY(wf_refuse_bare_tags(tokens, tokens));
    return wf_refuse_table_pointers(tokens, tokens);
}

static weft_status add_preamble(wf_scope *scope, bool opens)
{
    if (!scope->preamble)
        return WEFT_OK;
    wf_expect_text(scope, scope->preamble);
    wf_tokens tokens;
    weft_status status = wf_lex_snippet(origin, scope->preamble, &tokens);
    if (status == WEFT_OK && opens)
        status = check_preamble(&tokens);
    if (status == WEFT_OK) {
        scope_macros(scope, tokens.list, opens);
        add_renames(scope, tokens.list, opens);
    }
    if (status == WEFT_OK && opens)
        add_declarations(scope, &tokens);
    free(tokens.list);
    return status;
}

weft_status wf_open_preamble(wf_scope *scope)
{
    return add_preamble(scope, true);
}

weft_status wf_close_preamble(wf_scope *scope)
{
    return add_preamble(scope, false);
}
