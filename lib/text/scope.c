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

/* Saves each macro that a text defines, or brings it back. */
static void scope_macros(wf_code *code, const wf_token *t, bool opens)
{
    for (; t->kind != WF_END; t++) {
        if (t->kind != WF_DIRECTIVE)
            continue;
        wf_token word = wf_word_at(t->text + 1);
        wf_token name = wf_word_at(word.text + word.length);
        if (!wf_is_among(&word, " define undef ") || name.length == 0)
            continue;
        if (opens)
            wf_code_add(code, "#pragma push_macro(\"%.*s\")\n", SPELLING(&name));
        else
            wf_restore_macro(code, &name);
    }
}

/* ---- Statements */

static weft_status scope_statements(wf_code *code, const char *name, const char *text, bool opens)
{
    wf_tokens tokens;
    weft_status status = wf_tokenize(name, text, &tokens);
    if (status == WEFT_OK)
        scope_macros(code, tokens.list, opens);
    free(tokens.list);
    return status;
}

weft_status wf_open_statements(wf_code *code, const char *name, const char *text)
{
    TRY(scope_statements(code, name, text, true));
    wf_code_add(code, "#define return goto wf_end\n{");
    return WEFT_OK;
}

weft_status wf_close_statements(wf_code *code, const char *name, const char *text)
{
    wf_code_add(code, "}");
    wf_resume_generated(code);
    wf_code_add(code, "#undef return\nwf_end:;\n");
    return scope_statements(code, name, text, false);
}

/* ---- The preamble: ordinary C at file scope, where devices need qualifiers */

static const char origin[] = "options->preamble";

typedef enum { DIRECTIVE, TYPE, FUNCTION, TABLE } declaration_kind;

typedef struct {
    declaration_kind kind;
    const wf_token *name; /* the first that it declares, or NULL */
    const wf_token *end;
} declaration;

static declaration read_declaration(const wf_token *first)
{
    if (first->kind == WF_DIRECTIVE)
        return (declaration){DIRECTIVE, NULL, first + 1};
    declaration d = {TYPE, NULL, first};
    const wf_token *previous = NULL;
    bool is_typedef = wf_is(first, "typedef");
    for (; d.end->kind != WF_END; previous = d.end, d.end = wf_skip(d.end)) {
        const wf_token *t = d.end;
        bool names = is_typedef ? wf_is_among(t, " ; , [ ") : wf_is_among(t, " ( [ = ");
        if (!d.name && names && previous && previous->kind == WF_NAME &&
            !wf_is(previous, "__attribute__")) {
            d.name = previous;
            d.kind = is_typedef ? TYPE : wf_is(t, "(") ? FUNCTION : TABLE;
        }
        if (wf_is(t, ";") || (wf_is(t, "{") && d.kind == FUNCTION)) {
            d.end = wf_skip(t);
            break;
        }
    }
    return d;
}

/* A function that a macro defines, and a macro's call, have no type in front of their name. */
static bool is_plain(const wf_token *first, const declaration *d)
{
    return d->name && d->name != first;
}

static void add_renames(wf_code *code, const wf_token *t, bool opens)
{
    for (declaration d; t->kind != WF_END; t = d.end) {
        d = read_declaration(t);
        if (!is_plain(t, &d))
            continue;
        (opens ? wf_hide_macro : wf_restore_macro)(code, d.name);
        if (opens)
            wf_code_add(code, "#define %.*s wf_user_%.*s\n", SPELLING(d.name), SPELLING(d.name));
    }
}

static void add_declarations(wf_code *code, const wf_tokens *tokens)
{
    const char *copied = tokens->text;
    wf_code_cite(code, origin, tokens->text);
    wf_code_line(code, origin, 1);
    declaration d;
    for (const wf_token *t = tokens->list; t->kind != WF_END; t = d.end) {
        d = read_declaration(t);
        if (!is_plain(t, &d) || d.kind == TYPE)
            continue;
        wf_code_add_bytes(code, copied, (size_t)(t->text - copied));
        wf_code_add(code, d.kind == FUNCTION ? "WF_FUNCTION " : "WF_TABLE ");
        for (copied = t->text; t < d.name; t++)
            if (wf_is_among(t, d.kind == FUNCTION ? " static inline " : " static const ")) {
                wf_code_add_bytes(code, copied, (size_t)(t->text - copied));
                copied = t->text + t->length;
            }
    }
    wf_code_add(code, "%s\n", copied);
    wf_resume_generated(code);
}

/* What follows an unfinished declaration is Weft's text, where the compiler would point. */
static weft_status check_finished(const wf_tokens *tokens)
{
    declaration d;
    for (const wf_token *t = tokens->list; t->kind != WF_END; t = d.end) {
        d = read_declaration(t);
        const wf_token *last = d.end - 1;
        bool by_macro = d.name == t;
        if (d.kind != DIRECTIVE && !by_macro && !wf_is(last, ";") &&
            !(d.kind == FUNCTION && wf_is(last, "}")))
            return wf_fail_on(tokens, last, "expected ';' after this");
    }
    return WEFT_OK;
}

static weft_status add_preamble(wf_code *code, const char *preamble, bool opens)
{
    if (!preamble)
        return WEFT_OK;
    wf_tokens tokens;
    weft_status status = wf_tokenize(origin, preamble, &tokens);
    if (status == WEFT_OK)
        status = check_finished(&tokens);
    if (status == WEFT_OK) {
        scope_macros(code, tokens.list, opens);
        add_renames(code, tokens.list, opens);
    }
    if (status == WEFT_OK && opens)
        add_declarations(code, &tokens);
    free(tokens.list);
    return status;
}

weft_status wf_open_preamble(wf_code *code, const char *preamble)
{
    return add_preamble(code, preamble, true);
}

weft_status wf_close_preamble(wf_code *code, const char *preamble)
{
    return add_preamble(code, preamble, false);
}
