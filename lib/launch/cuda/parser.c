/* Moving among tokens. */
#include "lib/launch/cuda/parser.h"

#include <string.h>
#include <weft/launch.h>

enum { MOST_TOTAL_NESTING = 8 * WEFT_MAX_SOURCE_NESTING, MOST_IN_ANGLES = 1000 };

static const char keywords[] =
    "alignas alignof asm auto bool break case catch char class const const_cast constexpr continue "
    "decltype default delete do double dynamic_cast else enum explicit extern false float for "
    "friend goto if inline int long mutable namespace new noexcept nullptr operator private "
    "protected public register reinterpret_cast return short signed sizeof static static_assert "
    "static_cast struct switch template this throw true try typedef typeid typename union unsigned "
    "using virtual void volatile while _Bool __restrict__ __restrict __host__ __device__ "
    "__global__ __shared__ __constant__ __managed__ __launch_bounds__ __align__ __attribute__ "
    "__declspec";

bool wf_omit(parser *p, const char *spellings)
{
    bool found = wf_at(p, spellings);
    p->at += found;
    return found;
}

bool wf_is_name(const token *t)
{
    return t->kind == NAME && !t->word->is_keyword;
}

void wf_unexpected(parser *p, const char *expected)
{
    if (wf_at(p, "new delete try throw typeid dynamic_cast virtual"))
        wf_reject(p->r, p->at, "'%s' is not supported", p->at->word->text);
    if (wf_at(p, "..."))
        wf_reject(p->r, p->at, "parameter packs are not supported");
    if (p->at->kind == END)
        wf_reject(p->r, p->at, "expected %s after this", expected);
    /* What is missing at the end of a line is missing there, not on the next one. */
    bool on_next_line =
        p->at > p->first && p->at[-1].file == p->at->file && p->at[-1].line < p->at->line;
    wf_reject(p->r, p->at - on_next_line, "expected %s before '%.40s'", expected,
              p->at->word->text);
}

void wf_need(parser *p, const char *spelling)
{
    if (!wf_omit(p, spelling))
        wf_unexpected(p, wf_read_text(p->r, "'%s'", spelling));
}

const token *wf_need_name(parser *p)
{
    if (!wf_is_name(p->at))
        wf_unexpected(p, "a name");
    return p->at++;
}

const token *wf_after_angles(const token *opening)
{
    int depth = 0, count = 0;
    for (const token *t = opening;
         t->kind != END && count++ < MOST_IN_ANGLES && !wf_spelled(t, "; ) ] }"); t = wf_after(t)) {
        if (wf_spelled(t, "<") && (t == opening || t[-1].kind == NAME))
            depth++;
        else if (wf_spelled(t, ">") && --depth == 0)
            return t + 1;
    }
    return NULL;
}

word *wf_word_of(parser *p, const char *text)
{
    return wf_word(p->r, text, strlen(text));
}

const char *wf_spell_tokens(parser *p, const token *first, const token *end)
{
    size_t bytes = 1;
    for (const token *t = first; t < end; t++)
        bytes += strlen(t->word->text) + 1;
    char *text = wf_read_memory(p->r, bytes);
    char *next = text;
    for (const token *t = first; t < end; t++) {
        bool apart = t > first && t->kind != PUNCTUATION && t[-1].kind != PUNCTUATION;
        apart |= t > first &&
                 (wf_spelled(t - 1, ",") || (wf_spelled(t, "* &") && !wf_spelled(t - 1, "* ( &")));
        next = stpcpy(stpcpy(next, apart ? " " : ""), t->word->text);
    }
    return text;
}

/* ---- Reading one declaration in the middle of another */

position wf_detour(parser *p, const token *at, scope *s)
{
    position from = {p->at, p->scope, p->function, p->in_angles, p->r->depth};
    if (p->at < p->request && !p->at->file->is_built_in)
        p->r->blamed = p->at;
    p->outer_depth += p->r->depth + 1;
    if (++p->entered > WEFT_MAX_SOURCE_NESTING || p->outer_depth > MOST_TOTAL_NESTING)
        wf_reject(p->r, at, "templates and declarations need each other more than %d deep",
                  p->entered - 1);
    p->at = at;
    p->scope = s;
    p->function = NULL;
    p->in_angles = false;
    p->r->depth = 0;
    return from;
}

void wf_resume(parser *p, position from)
{
    p->at = from.at;
    p->scope = from.scope;
    p->function = from.function;
    p->in_angles = from.in_angles;
    p->r->depth = from.depth;
    p->outer_depth -= from.depth + 1;
    p->entered--;
}

bool wf_attempt(parser *p, void (*action)(parser *, void *), void *state, bool any)
{
    reader *r = p->r;
    const parser before = *p;
    const int depth = r->depth;
    jmp_buf *const outer = r->escape;
    jmp_buf here;
    r->escape = &here;
    if (setjmp(here) == 0) {
        action(p, state);
        r->escape = outer;
        return true;
    }
    r->escape = outer;
    if (!r->fault.at.word || !(any || r->fault.is_mismatch))
        longjmp(*outer, 1);
    int serial = p->serial;
    int64_t steps = p->steps;
    *p = before;
    p->serial = serial;
    p->steps = steps;
    r->depth = depth;
    return false;
}

/* ---- The tokens */

static void pair_brackets(reader *r, token_list *list)
{
    int *open = wf_read_memory(r, (size_t)list->count * sizeof *open);
    int depth = 0;
    for (int i = 0; i < list->count; i++) {
        token *t = &list->at[i];
        const char *closer = t->kind == PUNCTUATION ? strchr(")]}", t->word->text[0]) : NULL;
        if (t->kind == PUNCTUATION && strchr("([{", t->word->text[0]))
            open[depth++] = i;
        if (closer && depth == 0)
            wf_reject(r, t, "this '%c' closes nothing", *closer);
        if (!closer && (t->kind != END || depth == 0))
            continue;
        token *opening = &list->at[open[--depth]];
        char first = opening->word->text[0];
        if (!closer || *closer != (first == '(' ? ')' : first == '[' ? ']' : '}'))
            wf_reject(r, opening, "this '%c' is never closed", first);
        opening->span = (int)(t - opening);
    }
}

/* One bit for each level of #pragma pack(push): whether structs are packed. */
static uint64_t packing_after(const char *pragma, uint64_t packing)
{
    if (strstr(pragma, "pop"))
        return packing >> 1;
    bool sets = strpbrk(pragma, "0123456789");
    return strstr(pragma, "push") ? packing << 1 | (packing & 1) | sets
                                  : (packing & ~UINT64_C(1)) | sets;
}

/* Keeps only the pragmas that unroll a loop, and cuts each >> in two, as it may close templates. */
static void append_tokens(parser *p, token_list *out, token_list in)
{
    uint64_t packing = 0;
    for (int i = 0; i < in.count; i++) {
        token t = in.at[i];
        if (t.kind == PRAGMA && strncmp(t.word->text, "pack", strlen("pack")) == 0)
            packing = packing_after(t.word->text, packing);
        if (t.kind == PRAGMA && (strncmp(t.word->text, "unroll", strlen("unroll")) != 0 ||
                                 !wf_spelled(&in.at[i + 1], "for while do")))
            continue;
        t.is_packed = packing & 1;
        if (t.kind == PUNCTUATION && wf_spelled(&t, ">>")) {
            t.word = wf_word_of(p, ">");
            t.is_half = true;
            wf_append_token(p->r, out, t);
            t.is_half = false;
        }
        wf_append_token(p->r, out, t);
    }
}

void wf_open_parser(parser *p, reader *r, const char *request)
{
    *p = (parser){.r = r};
    for (const char *at = keywords; *at; at += strspn(at, " ")) {
        wf_word(r, at, strcspn(at, " "))->is_keyword = true;
        at += strcspn(at, " ");
    }
    token_list text = wf_preprocess(r, "#include <cuda_runtime.h>");
    token_list tokens = {.capacity = text.count + text.count / 8};
    tokens.at = wf_read_memory(r, (size_t)tokens.capacity * sizeof(token));
    append_tokens(p, &tokens, text);
    int count = tokens.count;
    source_file *file = NEW(r, source_file);
    *file = (source_file){.name = "the kernel's name", .text = request};
    append_tokens(p, &tokens, wf_expanded(r, wf_lex_kernel_file(r, request, file)));
    pair_brackets(r, &tokens);
    p->first = p->at = tokens.at;
    p->request = tokens.at + count;
    p->names = wf_read_memory(r, (size_t)tokens.count * sizeof(struct name *));
    p->scope = p->global = wf_new_scope(p, NAMESPACE_SCOPE, NULL);
    wf_scan(p, p->global, p->first, p->request - 1);
}
