/* The preprocessor's directives. */
#include <string.h>
#include <weft/launch.h>

#include "lib/launch/tokens.h"

enum { MOST_INCLUDES = 10000 };

typedef struct {
    const token *opening;
    bool live, taken, in_else;
} branch;

/* What #pragma push_macro has set aside. */
typedef struct pushed_macro {
    struct pushed_macro *next;
    word *name;
    struct macro *meaning;
} pushed_macro;

typedef struct {
    reader *r;
    pushed_macro *pushed;
    token_list out;
    token_list unclosed; /* text with an open parenthesis, which may hold a macro's arguments */
    int parentheses;
    int depth, includes;
    branch branches[WEFT_MAX_SOURCE_NESTING + 1]; /* the first stands for the whole text */
} preprocessor;

static void read_file(preprocessor *p, source_file *file);

static const char *spell_line(reader *r, const token *first, const token *end, const char *gap);

/* Looks for the header that some tokens name, as "x.h" or <x.h>. */
static source_file *header_named(reader *r, const token *first, const token *end, bool *exists)
{
    const char *text = spell_line(r, first, end, "");
    int length = (int)strlen(text);
    if (length < 3 || text[length - 1] != (text[0] == '<' ? '>' : '"') || !strchr("<\"", text[0]))
        wf_reject(r, first, "expected a file's name, in quotes or between < and >");
    return wf_find_header(r, first, wf_read_text(r, "%.*s", length - 2, text + 1), text[0] == '"',
                          exists);
}

/* ---- Conditions */

static integer condition(reader *r, const token **at);

static void expect(reader *r, const token **at, const char *spelling)
{
    if (!wf_spelled(*at, spelling))
        wf_reject(r, *at, "expected '%s' in this condition", spelling);
    ++*at;
}

static integer operand(reader *r, const token **at)
{
    const token *t = (*at)++;
    integer value = {.known = true, .value = wf_spelled(t, "true")};
    wf_descend(r, t);
    if (wf_spelled(t, "! - + ~")) {
        value = wf_fold_unary(t, operand(r, at));
    } else if (wf_spelled(t, "(")) {
        value = condition(r, at);
        expect(r, at, ")");
    } else if (t->kind == NUMBER || t->kind == QUOTED) {
        value = wf_literal(t);
    } else if (t->kind != NAME) {
        wf_reject(r, t, "expected a value in this condition");
    }
    wf_ascend(r);
    return value;
}

static integer operators_above(reader *r, const token **at, int level)
{
    integer value = operand(r, at);
    while (wf_precedence_of((*at)->word->text) > level) {
        const token *op = (*at)++;
        value = wf_fold(op, value, operators_above(r, at, wf_precedence_of(op->word->text)));
    }
    return value;
}

static integer condition(reader *r, const token **at)
{
    integer test = operators_above(r, at, 0);
    if (!wf_spelled(*at, "?"))
        return test;
    wf_descend(r, (*at)++);
    integer yes = condition(r, at);
    expect(r, at, ":");
    integer no = condition(r, at);
    wf_ascend(r);
    integer chosen = test.value ? yes : no;
    return (integer){test.known && chosen.known, yes.is_unsigned || no.is_unsigned, chosen.value};
}

static const token *name_after(reader *r, const token *before, const token *end)
{
    if (before + 1 >= end || before[1].kind != NAME)
        wf_reject(r, before, "expected a name after this");
    return before + 1;
}

static bool holds(reader *r, const token *directive, const token *end)
{
    if (wf_spelled(directive, "ifdef ifndef"))
        return (name_after(r, directive, end)->word->macro != NULL) ==
               wf_spelled(directive, "ifdef");
    token_list line = {0};
    token_list expanded = {0};
    for (const token *at = directive + 1; at < end; at++) {
        token next = *at;
        if (wf_spelled(at, "defined")) {
            int parentheses = at + 1 < end && wf_spelled(at + 1, "(");
            at = name_after(r, at + parentheses, end);
            next.kind = NUMBER;
            next.word = wf_word(r, at->word->macro ? "1" : "0", 1);
            at += parentheses;
        } else if (wf_spelled(at, "__has_include") && at + 3 < end) {
            const token *first = at + 2;
            bool exists = false;
            for (at = first + 1; at + 1 < end && !wf_spelled(at, ")");)
                at++;
            header_named(r, first, at, &exists);
            next.kind = NUMBER;
            next.word = wf_word(r, exists ? "1" : "0", 1);
        }
        wf_append_token(r, &line, next);
    }
    if (line.count > 0)
        wf_expand_macros(r, line.at, line.at + line.count, &expanded);
    wf_append_token(r, &expanded,
                    (token){directive->word, directive->place, directive->file, .kind = END});
    const token *at = expanded.at;
    integer value = condition(r, &at);
    if (at->kind != END || !value.known)
        wf_reject(r, directive, "this condition is not an integer constant");
    return value.value != 0;
}

static void choose_branch(preprocessor *p, const token *directive, const token *end)
{
    if (wf_spelled(directive, "if ifdef ifndef")) {
        if (p->depth == WEFT_MAX_SOURCE_NESTING)
            wf_reject(p->r, directive, "this nests more than %d deep", WEFT_MAX_SOURCE_NESTING);
        bool outer_live = p->branches[p->depth].live;
        p->branches[++p->depth] = (branch){.opening = directive, .taken = !outer_live};
    }
    branch *b = &p->branches[p->depth];
    if (p->depth == 0 || (b->in_else && !wf_spelled(directive, "endif")))
        wf_reject(p->r, directive, "this #%s has no #if", directive->word->text);
    if (wf_spelled(directive, "endif")) {
        p->depth--;
        return;
    }
    b->in_else = wf_spelled(directive, "else");
    b->live = !b->taken && (b->in_else || holds(p->r, directive, end));
    b->taken |= b->live;
}

/* ---- Other directives */

static const char *spell_line(reader *r, const token *first, const token *end, const char *gap)
{
    size_t bytes = 1;
    for (const token *at = first; at < end; at++)
        bytes += strlen(at->word->text) + strlen(gap);
    char *text = wf_read_memory(r, bytes);
    char *next = text;
    for (const token *at = first; at < end; at++)
        next = stpcpy(stpcpy(next, at > first ? gap : ""), at->word->text);
    return text;
}

static token pragma(reader *r, const token *at, const char *text)
{
    return (token){
        wf_word(r, text, strlen(text)), at->place, at->file, at->line, PRAGMA, .spaced = true};
}

/* A header in angles that is not found is the system's, and serves the host's code. */
static void include(preprocessor *p, const token *directive, const token *end)
{
    reader *r = p->r;
    token_list words = {.at = (token *)directive + 1, .count = (int)(end - directive) - 1};
    if (words.count > 0 && words.at->kind == NAME) {
        words = (token_list){0};
        wf_expand_macros(r, directive + 1, end, &words);
    }
    if (words.count == 0)
        wf_reject(r, directive, "expected a file's name after this");
    bool exists = false;
    source_file *file = header_named(r, words.at, words.at + words.count, &exists);
    if (!exists && words.at->kind == QUOTED)
        wf_reject(r, directive, "%s is not found: give the source's path, or an include directory",
                  words.at->word->text);
    if (!file || file->is_once)
        return;
    if (r->depth + 1 >= WEFT_MAX_SOURCE_NESTING || ++p->includes > MOST_INCLUDES)
        wf_reject(r, directive, "files include each other more than %d deep, or %d times",
                  WEFT_MAX_SOURCE_NESTING, MOST_INCLUDES);
    wf_descend(r, directive);
    read_file(p, file);
    wf_ascend(r);
}

static void expand_unclosed(preprocessor *p)
{
    if (p->unclosed.count > 0)
        wf_expand_macros(p->r, p->unclosed.at, p->unclosed.at + p->unclosed.count, &p->out);
    p->unclosed.count = p->parentheses = 0;
}

static void push_or_pop_macro(preprocessor *p, const token *verb, const token *end)
{
    if (end - verb != 4 || verb[2].word->text[0] != '"' || verb[2].kind != QUOTED)
        wf_reject(p->r, verb, "expected a macro's name, in quotes and parentheses");
    const char *quoted = verb[2].word->text;
    word *name = wf_word(p->r, quoted + 1, strlen(quoted) - 2);
    if (wf_spelled(verb, "push_macro")) {
        pushed_macro *top = NEW(p->r, pushed_macro);
        *top = (pushed_macro){p->pushed, name, name->macro};
        p->pushed = top;
        return;
    }
    pushed_macro **link = &p->pushed;
    while (*link && (*link)->name != name)
        link = &(*link)->next;
    if (*link) {
        name->macro = (*link)->meaning;
        *link = (*link)->next;
    }
}

static void obey(preprocessor *p, const token *directive, const token *end)
{
    reader *r = p->r;
    if (!wf_spelled(directive, "pragma"))
        expand_unclosed(p);
    if (wf_spelled(directive, "define")) {
        wf_define_macro(r, name_after(r, directive, end), end);
    } else if (wf_spelled(directive, "undef")) {
        name_after(r, directive, end)->word->macro = NULL;
    } else if (wf_spelled(directive, "include")) {
        include(p, directive, end);
    } else if (wf_spelled(directive, "pragma") && directive + 1 < end &&
               wf_spelled(directive + 1, "once")) {
        directive->file->is_once = true;
    } else if (wf_spelled(directive, "pragma") && directive + 1 < end &&
               wf_spelled(directive + 1, "push_macro pop_macro")) {
        push_or_pop_macro(p, directive + 1, end);
    } else if (wf_spelled(directive, "pragma")) {
        token_list words = {.at = (token *)directive + 1, .count = (int)(end - directive) - 1};
        if (words.count > 0 && wf_spelled(words.at, "unroll")) {
            words = (token_list){0};
            wf_expand_macros(r, directive + 1, end, &words);
        }
        if (words.count > 0)
            wf_append_token(
                r, p->unclosed.count > 0 ? &p->unclosed : &p->out,
                pragma(r, directive, spell_line(r, words.at, words.at + words.count, " ")));
    } else if (!wf_spelled(directive, "warning line ident") && directive->kind != NUMBER) {
        wf_reject(r, directive, "%s#%s", wf_spelled(directive, "error") ? "" : "unknown directive ",
                  spell_line(r, directive, end, " "));
    }
}

static bool is_directive(const token *t)
{
    return t->starts_line && wf_spelled(t, "#");
}

/* Conditions and pragmas may stand among a macro's arguments. */
static void read_text(preprocessor *p, const token *first, const token *end)
{
    for (const token *t = first; t < end; t++)
        if (t->kind == PUNCTUATION)
            p->parentheses += (t->word->text[0] == '(') - (t->word->text[0] == ')');
    bool waits = p->unclosed.count > 0 || p->parentheses > 0;
    for (const token *t = first; waits && t < end; t++)
        wf_append_token(p->r, &p->unclosed, *t);
    if (!waits)
        wf_expand_macros(p->r, first, end, &p->out);
    if (p->parentheses <= 0)
        expand_unclosed(p);
}

static void read_file(preprocessor *p, source_file *file)
{
    if (!file->tokens.at)
        file->tokens = wf_lex_kernel_file(p->r, file->text, file);
    const token *at = file->tokens.at;
    int depth = p->depth;
    while (at->kind != END) {
        const token *end = at + 1;
        while (end->kind != END && !(is_directive(at) ? end->starts_line : is_directive(end)))
            end++;
        bool live = p->branches[p->depth].live;
        if (!is_directive(at) && live)
            read_text(p, at, end);
        else if (!is_directive(at) || at + 1 == end)
            ;
        else if (wf_spelled(at + 1, "if ifdef ifndef elif else endif"))
            choose_branch(p, at + 1, end);
        else if (live)
            obey(p, at + 1, end);
        at = end;
    }
    expand_unclosed(p);
    if (p->depth > depth)
        wf_reject(p->r, p->branches[p->depth].opening, "this has no #endif");
}

/* Turns each _Pragma("text") into a PRAGMA. */
static void join_pragmas(reader *r, token_list *list)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        const token *t = &list->at[i];
        bool found = i + 3 < list->count && wf_spelled(t, "_Pragma") && t[2].kind == QUOTED;
        const char *text = found ? t[2].word->text + 1 : NULL;
        list->at[kept++] =
            found ? pragma(r, t, wf_read_text(r, "%.*s", (int)strlen(text) - 1, text)) : *t;
        i += found ? 3 : 0;
    }
    list->count = kept;
}

/* The caller's NAME or NAME=value, as a compiler's -D. */
static void read_define(preprocessor *p, const char *define)
{
    int length = (int)strcspn(define, "=");
    source_file *file = NEW(p->r, source_file);
    file->name = "options->defines";
    file->text = wf_read_text(p->r, "#define %.*s %s", length, define,
                              define[length] ? define + length + 1 : "1");
    read_file(p, file);
}

static void read_built_in(preprocessor *p, const char *text)
{
    source_file *file = NEW(p->r, source_file);
    *file = (source_file){.name = "built-in", .text = text, .is_built_in = true};
    read_file(p, file);
}

token_list wf_preprocess(reader *r, const char *predefined)
{
    preprocessor p = {.r = r, .branches = {{.live = true}}};
    read_built_in(&p, predefined);
    for (int i = 0; i < r->options->define_count; i++)
        read_define(&p, r->options->defines[i]);
    if (r->options->language == WEFT_LANGUAGE_CUDA)
        read_built_in(&p, "#include <assert.h>"); /* which heeds the caller's NDEBUG */
    read_file(&p, r->main);
    join_pragmas(r, &p.out);
    wf_append_token(r, &p.out, r->main->tokens.at[r->main->tokens.count - 1]);
    return p.out;
}
