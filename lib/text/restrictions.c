/* What one backend would compile and another refuse is refused for all, before any compiler sees
 * it. Macros are not expanded here, so each test errs toward accepting. */
#include <stdlib.h>

#include "lib/text/text.h"

static bool is_long_double(const wf_token *t)
{
    if (t->kind != WF_NUMBER)
        return wf_is(t, "long") && wf_is(t + 1, "double");
    bool is_hexadecimal = t->length > 1 && (t->text[1] | ' ') == 'x';
    return (t->text[t->length - 1] | ' ') == 'l' &&
           (int)strcspn(t->text, is_hexadecimal ? ".pP" : ".eE") < t->length;
}

/* Whether a struct's braces hold `name : width`. */
static const wf_token *bit_field_in(const wf_token *brace)
{
    for (const wf_token *t = brace + 1; t < brace + brace->partner; t = wf_skip(t))
        if (wf_is(t, ":"))
            return t;
    return NULL;
}

/* The type's last word in the latest declaration of a name that has so many stars; or NULL. */
static const wf_token *type_of(const wf_token *name, const wf_token *first, int stars)
{
    for (const wf_token *t = name; name->kind == WF_NAME && t > first; t--) {
        const wf_token *type = t - 1;
        while (type > first && wf_is_among(type, " * const restrict "))
            type--;
        if (wf_same_word(t, name) && type->kind == WF_NAME &&
            !wf_is_among(type, " return else sizeof do case "))
            return wf_is(type + 1, "*") + wf_is(type + 2, "*") == stars ? type : NULL;
    }
    return NULL;
}

static bool counts_with_bool(const wf_token *t, const wf_token *first)
{
    if (!wf_is_among(t, " ++ -- "))
        return false;
    const wf_token *name = t[1].kind == WF_NAME || t == first ? t + 1 : t - 1;
    const wf_token *type = type_of(name, first, 0);
    return type && wf_is_among(type, " bool _Bool ");
}

static bool assigns_void_pointer(const wf_token *t, const wf_token *first)
{
    if (!wf_is(t, "=") || t == first || t[1].kind == WF_END)
        return false;
    const wf_token *to = type_of(t - 1, first, 1);
    const wf_token *from = wf_is(t + 1, "(") && t[1].partner == 3 && wf_is(t + 3, "*") ? t + 2
                           : wf_is_among(t + 2, " ; , ) ") ? type_of(t + 1, first, 1)
                                                           : NULL;
    return to && from && wf_is(from, "void") && !wf_is(to, "void");
}

/* The name of the construct that starts at `t`, if it is one to refuse. */
static const char *construct_at(const wf_token *t, const wf_token *first, bool in_function)
{
    const wf_token *previous = t > first ? t - 1 : t;
    if (is_long_double(t))
        return "long double";
    if (counts_with_bool(t, first))
        return "++ or -- of a bool";
    if (assigns_void_pointer(t, first))
        return "converting a void * without a cast";
    if (wf_is(t, "?") && wf_is(t + 1, ":"))
        return "?: with nothing between";
    if (wf_is(t, "(") && wf_is(t + 1, "{") &&
        (previous->kind != WF_NAME || wf_is(previous, "return")))
        return "a block in an expression";
    if (wf_is(t, "...") || (t->kind == WF_DIRECTIVE && wf_mentions(t, "__VA_ARGS__")))
        return "a variable count of arguments";
    if (wf_is(t, "static") && in_function && !wf_is(t + 1, "const") && !wf_is(previous, "const"))
        return "a static variable that is not const";
    if (wf_is(t, "(") && t->partner == 3 && wf_is(t + 1, "*") && wf_is(t + 4, "(") &&
        previous->kind == WF_NAME && !wf_is_among(previous, " if while switch "))
        return "a pointer to a function";
    if (wf_is_among(previous, " { , ") && wf_is_among(t, " . [ "))
        return "a designated initialiser";
    if (wf_is(t, "]") && wf_is(t + 1, ")") && wf_is(t + 2, "{") && wf_is(previous, "[") &&
        t - first >= 3 && wf_is(t - 3, "("))
        return "a compound literal of an array";
    if (wf_is(t, "struct")) {
        const wf_token *brace = t + 1 + (t[1].kind == WF_NAME);
        return wf_is(brace, "{") && bit_field_in(brace) ? "a bit-field" : NULL;
    }
    return NULL;
}

weft_status wf_check_constructs(const wf_tokens *tokens, bool at_file_scope)
{
    int depth = !at_file_scope;
    for (const wf_token *t = tokens->list; t->kind != WF_END; t++) {
        const char *construct = construct_at(t, tokens->list, depth > 0);
        if (construct)
            return wf_fail_on(tokens, t, "%s is not supported, as some devices lack it", construct);
        construct = wf_cplusplus_at(t, t > tokens->list ? t - 1 : t, depth > 0);
        if (construct)
            return wf_fail_on(tokens, t, "%s is C++, and a text is C", construct);
        depth += wf_is(t, "{") - wf_is(t, "}");
    }
    return WEFT_OK;
}

/* ---- The preamble's functions and tables */

wf_declaration wf_declaration_at(const wf_token *first)
{
    if (first->kind == WF_DIRECTIVE)
        return (wf_declaration){WF_OF_NOTHING, NULL, first + 1};
    wf_declaration d = {WF_OF_TYPE, NULL, first};
    const wf_token *previous = NULL;
    bool is_typedef = wf_is(first, "typedef");
    for (; d.end->kind != WF_END; previous = d.end, d.end = wf_skip(d.end)) {
        const wf_token *t = d.end;
        bool names = is_typedef ? wf_is_among(t, " ; , [ ") : wf_is_among(t, " ( [ = ");
        if (!d.name && names && previous && previous->kind == WF_NAME &&
            !wf_is(previous, "__attribute__")) {
            d.name = previous;
            d.kind = is_typedef ? WF_OF_TYPE : wf_is(t, "(") ? WF_OF_FUNCTION : WF_OF_TABLE;
        }
        if (wf_is(t, ";") || (wf_is(t, "{") && d.kind == WF_OF_FUNCTION)) {
            d.end = wf_skip(t);
            break;
        }
    }
    return d;
}

/* A function's definition, or with WF_OF_TABLE a table's; its `name` is NULL if there is none. */
static wf_declaration find(const wf_tokens *preamble, const wf_token *name, unsigned kind)
{
    wf_declaration d;
    for (const wf_token *t = preamble->list; t->kind != WF_END; t = d.end) {
        d = wf_declaration_at(t);
        if (d.kind == kind && d.name != t && wf_same_word(d.name, name) &&
            wf_is(kind == WF_OF_TABLE ? d.name + 1 : d.end - 1, kind == WF_OF_TABLE ? "[" : "}"))
            return d;
    }
    return (wf_declaration){0};
}

enum { UNSEEN, ON_THE_PATH, DONE };

/* A depth-first search of the calls. `marks` has a place for each token. */
static weft_status follow_calls(const wf_tokens *preamble, const wf_declaration *caller,
                                char *marks)
{
    marks[caller->name - preamble->list] = ON_THE_PATH;
    for (const wf_token *t = caller->name + 1; t < caller->end; t++) {
        if (t->kind != WF_NAME || !wf_is(t + 1, "("))
            continue;
        wf_declaration callee = find(preamble, t, WF_OF_FUNCTION);
        int mark = callee.name ? marks[callee.name - preamble->list] : DONE;
        if (mark == ON_THE_PATH)
            return wf_fail_on(preamble, t, "this call is recursive, which devices do not allow");
        if (mark == UNSEEN)
            TRY(follow_calls(preamble, &callee, marks));
    }
    marks[caller->name - preamble->list] = DONE;
    return WEFT_OK;
}

weft_status wf_refuse_recursion(const wf_tokens *preamble)
{
    char *marks = calloc(strlen(preamble->text) + 1, 1);
    weft_status status = marks ? WEFT_OK : wf_no_host_memory();
    wf_declaration d;
    for (const wf_token *t = preamble->list; t->kind != WF_END && status == WEFT_OK; t = d.end) {
        d = wf_declaration_at(t);
        if (d.kind == WF_OF_FUNCTION && d.name != t && marks[d.name - preamble->list] == UNSEEN)
            status = follow_calls(preamble, &d, marks);
    }
    free(marks);
    return status;
}

/* Whether the name may be declared in the text, other than at `table`. */
static bool may_be_hidden(const wf_tokens *tokens, const wf_token *table)
{
    for (const wf_token *t = tokens->list; t->kind != WF_END; t++)
        if (t + 1 != table && wf_same_word(t + 1, table) &&
            ((t->kind == WF_NAME && !wf_is_among(t, " return sizeof else ")) || wf_is(t, "*")))
            return true;
    return false;
}

/* Whether the tokens from `t` on are a table's bare name, or an address in it. */
static bool points_to_table(const wf_tokens *preamble, const wf_tokens *tokens, const wf_token *t)
{
    const wf_token *name = t + wf_is(t, "&");
    if (name->kind != WF_NAME || (name == t && !wf_is_among(t + 1, " , ) ; + ")))
        return false;
    wf_declaration table = find(preamble, name, WF_OF_TABLE);
    return table.name && !may_be_hidden(tokens, table.name);
}

weft_status wf_refuse_table_pointers(const wf_tokens *preamble, const wf_tokens *tokens)
{
    for (const wf_token *t = tokens->list; t->kind != WF_END; t++) {
        const wf_token *found =
            wf_is(t, "=") && points_to_table(preamble, tokens, t + 1) ? t + 1 : NULL;
        if (t->kind == WF_NAME && wf_is(t + 1, "(") && find(preamble, t, WF_OF_FUNCTION).name)
            for (const wf_token *at = t + 2; at < t + 1 + t[1].partner; at = wf_skip(at))
                if (wf_is_among(at - 1, " ( , ") && points_to_table(preamble, tokens, at))
                    found = at;
        if (found)
            return wf_fail_on(
                tokens, found,
                "a pointer cannot point to a table on every device: index the table by its name");
    }
    return WEFT_OK;
}
