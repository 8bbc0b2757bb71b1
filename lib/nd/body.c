/* Rewrites an nd kernel's body as C, line for line, and learns how it uses its arrays. */
#include "lib/nd/syntax.h"

enum { NEAR_TOKENS = 9, NEAR_DISTANCE = 1 << 20 };

/* for (tap in stencil(array)) */
typedef struct {
    const wf_token *tap, *end;
    int stencil;
    const nd_array *array;
} tap_loop;

typedef struct {
    nd_kernel *k;
    const char *copied;      /* the source before this is done */
    bool plain[ND_MAX_AXES]; /* the name of a kernel axis that nothing in the body hides */
    tap_loop loops[WEFT_MAX_TEXT_NESTING];
    int depth;
} rewriter;

#define FAIL(r, token, ...) wf_fail_on(&(r)->k->tokens, token, __VA_ARGS__)

/* Passes over tokens `first` to `last`, but for their line breaks; their new text comes next. */
static wf_code *replace(rewriter *r, const wf_token *first, const wf_token *last)
{
    wf_code *body = &r->k->body;
    wf_code_add_bytes(body, r->copied, (size_t)(first->text - r->copied));
    r->copied = last->text + last->length;
    for (const char *at = first->text; at < r->copied; at++)
        if (*at == '\n')
            wf_code_add(body, "\n");
    return body;
}

/* Errs toward taking a name for hidden: after a type's name, before '=', or by a macro. */
static void find_plain_axes(rewriter *r, const wf_token *open)
{
    for (int a = 0; a < r->k->axis_count; a++)
        r->plain[a] = r->k->axes[a].of_kernel;
    for (const wf_token *t = open + 1; t < open + open->partner; t++) {
        int a = wf_nd_axis(r->k, t);
        bool typed =
            t[-1].kind == WF_NAME || (wf_is(t - 1, ">") && wf_nd_type(r->k, t - 2) != ND_NONE);
        if (a != ND_NONE && (typed || wf_is(t + 1, "=")))
            r->plain[a] = false;
        if (t->kind == WF_DIRECTIVE && !wf_mentions(t, "pragma"))
            memset(r->plain, 0, sizeof r->plain);
    }
}

/* ---- Loops over stencils */

/* The token after a statement, or NULL where statements nest too deep. */
static const wf_token *after_statement(const wf_token *t, int depth)
{
    for (; depth < WEFT_MAX_TEXT_NESTING; depth++) {
        while (t->kind == WF_DIRECTIVE)
            t++;
        if (wf_is(t, "{"))
            return wf_skip(t);
        if (wf_is(t, "do")) {
            t = after_statement(t + 1, depth + 1);
            return t && wf_is(t, "while") ? after_statement(t, depth + 1) : t;
        }
        if (!wf_is_among(t, " if for while switch ") || !wf_is(t + 1, "(")) {
            while (!wf_is_among(t, " ; } ) ] "))
                t = wf_skip(t);
            return t + wf_is(t, ";");
        }
        if (!wf_is(t, "if")) {
            t = wf_skip(t + 1);
            continue;
        }
        t = after_statement(wf_skip(t + 1), depth + 1);
        if (!t || !wf_is(t, "else"))
            return t;
        t++;
    }
    return NULL;
}

static weft_status rewrite_loop(rewriter *r, const wf_token **at)
{
    enum { TAP = 2, STENCIL = 4, ARRAY = 6, CLOSE = 8 };
    const wf_token *t = *at;
    if (t[1].partner != CLOSE - 1 || !wf_is(t + ARRAY - 1, "(") || t[ARRAY - 1].partner != 2)
        return FAIL(r, t, "a loop over a stencil reads: for (tap in stencil(array))");
    int array = wf_nd_array(r->k, t + ARRAY);
    if (array == ND_NONE)
        return FAIL(r, t + ARRAY, "%.*s is no array of the signature", SPELLING(t + ARRAY));
    tap_loop loop = {t + TAP, after_statement(t + CLOSE + 1, 0), 0, &r->k->arrays[array]};
    TRY(wf_nd_stencil(r->k, t + STENCIL, &loop.stencil));
    TRY(wf_nd_check_new_name(r->k, t + TAP));
    if (!loop.end || r->depth == WEFT_MAX_TEXT_NESTING)
        return FAIL(r, t, "statements nest more than %d deep here", WEFT_MAX_TEXT_NESTING);
    r->k->arrays[array].stencils |= 1U << loop.stencil;
    /* Loops in loops multiply, so only the outer one must unroll. */
    wf_code_add(replace(r, t, t + CLOSE),
                "%s for (int wf_tap%d = 0; wf_tap%d < wf_taps_%d; wf_tap%d++)",
                r->depth == 0 ? " WF_UNROLL" : "", r->depth, r->depth, loop.stencil, r->depth);
    r->loops[r->depth++] = loop;
    *at = t + CLOSE;
    return WEFT_OK;
}

static const tap_loop *loop_of(const rewriter *r, const wf_token *tap)
{
    for (int i = r->depth - 1; i >= 0; i--)
        if (wf_same_word(r->loops[i].tap, tap))
            return &r->loops[i];
    return NULL;
}

static weft_status rewrite_tap(rewriter *r, const tap_loop *loop, const wf_token *t)
{
    const nd_array *a = loop->array;
    int number = (int)(loop - r->loops);
    for (int i = 0; i < a->rank; i++)
        if (a->extents[i].axis == wf_nd_axis(r->k, t + 2)) {
            wf_code_add(replace(r, t, t + 2), "(%.*s + wf_offsets_%d[wf_tap%d][%d])",
                        SPELLING(t + 2), loop->stencil, number, a->rank - 1 - i);
            return WEFT_OK;
        }
    if (!wf_is(t + 2, "weight"))
        return FAIL(r, t + 2, "a tap has a weight and the axes of %.*s", SPELLING(a->name));
    wf_code_add(replace(r, t, t + 2), "wf_p->weights_%d[wf_tap%d]", loop->stencil, number);
    return WEFT_OK;
}

/* ---- Elements */

static bool is_plain_axis(const rewriter *r, const wf_token *t)
{
    int axis = wf_nd_axis(r->k, t);
    return axis != ND_NONE && r->plain[axis];
}

/* One kernel axis or tap at most, plus or minus small numbers: no wider than the kernel's indices.
 */
static bool is_near(const rewriter *r, const wf_token *t, const wf_token *end)
{
    int axes = 0;
    if (end - t > NEAR_TOKENS)
        return false;
    for (; t < end; t++) {
        if (loop_of(r, t) && wf_is(t + 1, "."))
            t += 2;
        int64_t number = wf_nd_whole_number(t);
        if (is_plain_axis(r, t))
            axes++;
        else if (!wf_is_among(t, " + - ") && (number == ND_NONE || number > NEAR_DISTANCE))
            return false;
    }
    return axes <= 1;
}

static bool has_address_taken(const wf_token *name)
{
    while (wf_is(name - 1, "("))
        name--;
    return wf_is(name - 1, "&");
}

static weft_status rewrite_element(rewriter *r, nd_array *a, const wf_token *name)
{
    const wf_token *close = wf_skip(name + 1) - 1;
    int count = 0;
    bool near = true;
    for (const wf_token *t = name + 2, *end = t; end < close; t = end + 1, count++) {
        for (end = t; end < close && !wf_is(end, ",");)
            end = wf_skip(end);
        near &= is_near(r, t, end);
        a->shared |= count >= a->rank || end != t + 1 || !is_plain_axis(r, t) ||
                     wf_nd_axis(r->k, t) != a->extents[count].axis;
    }
    if (count != a->rank)
        return FAIL(r, name, "%.*s has rank %d, and takes as many indices, not %d", SPELLING(name),
                    a->rank, count);
    if (!a->output && wf_is_among(close + 1, " = += -= *= /= %= &= |= ^= <<= >>= ++ -- "))
        return FAIL(r, name, "%.*s is an input, and cannot be written", SPELLING(name));
    a->shared |= has_address_taken(name);
    wf_code_add(replace(r, name, name + 1), "wf_%s_%d(%d%s", near ? "near" : "far",
                (int)(a - r->k->arrays), (int)(name->text - r->k->source), count ? ", " : "");
    return WEFT_OK;
}

static weft_status rewrite_array(rewriter *r, int number, const wf_token **at)
{
    const wf_token *t = *at;
    nd_array *a = &r->k->arrays[number];
    if (wf_is(t + 1, "(") && (a->rank > 0 || a->output))
        return rewrite_element(r, a, t);
    if (a->rank == 0) {
        a->shared |= has_address_taken(t);
        if (a->output)
            wf_code_add(replace(r, t, t), "wf_near_%d(0)", number);
        return WEFT_OK;
    }
    if (!wf_is(t + 1, ".") || !wf_is_among(t + 2, " shape size "))
        return FAIL(r, t,
                    "%.*s is an array: write its indices in parentheses, .shape[axis] or .size",
                    SPELLING(t));
    bool shape = wf_is(t + 2, "shape");
    if (shape && wf_is(t + 3, "[") && t[3].partner == 2 && wf_nd_whole_number(t + 4) >= a->rank)
        return FAIL(r, t + 4, "%.*s has rank %d", SPELLING(t), a->rank);
    wf_code_add(replace(r, t, t + 2), "wf_%s_%d", shape ? "shape" : "count", number);
    *at = t + 2;
    return WEFT_OK;
}

/* ---- The whole */

/* Rewrites what starts at *at, if anything, and leaves *at on its last token. */
static weft_status rewrite(rewriter *r, const wf_token **at)
{
    const wf_token *t = *at;
    if (wf_is(t, "<") && wf_nd_type(r->k, t + 1) != ND_NONE && wf_is(t + 2, ">")) {
        wf_code_add(replace(r, t, t + 2), " %.*s ", SPELLING(t + 1));
        *at = t + 2;
    }
    if (t->kind != WF_NAME || wf_is_among(t - 1, " . -> "))
        return WEFT_OK;
    if (wf_is(t, "for") && wf_is(t + 1, "(") && t[2].kind == WF_NAME && wf_is(t + 3, "in") &&
        t[4].kind == WF_NAME)
        return rewrite_loop(r, at);
    if (loop_of(r, t) && wf_is(t + 1, ".")) {
        *at = t + 2;
        return rewrite_tap(r, loop_of(r, t), t);
    }
    if (wf_nd_array(r->k, t) != ND_NONE)
        return rewrite_array(r, wf_nd_array(r->k, t), at);
    if (wf_nd_axis(r->k, t) != ND_NONE && wf_is(t + 1, ".") && wf_is(t + 2, "size")) {
        wf_code_add(replace(r, t, t + 2), "((long)wf_size_%d)", wf_nd_axis(r->k, t));
        *at = t + 2;
    }
    return WEFT_OK;
}

/* Whether each point has one element of the array, and each element one point. */
static bool matches_kernel(const nd_kernel *k, const nd_array *a)
{
    uint64_t seen = 0;
    for (const nd_extent *e = a->extents; e < a->extents + a->rank; e++)
        if (k->axes[e->axis].of_kernel && e->rule != WEFT_BOUNDARY_PADDED)
            seen |= UINT64_C(1) << e->axis;
    return a->rank == k->rank && __builtin_popcountll(seen) == k->rank;
}

weft_status wf_nd_read_body(nd_kernel *kernel, const wf_token *open)
{
    rewriter r = {.k = kernel, .copied = open->text};
    const wf_token *close = open + open->partner;
    find_plain_axes(&r, open);
    for (const wf_token *t = open + 1; t < close; t++) {
        while (r.depth > 0 && t >= r.loops[r.depth - 1].end)
            r.depth--;
        TRY(rewrite(&r, &t));
    }
    wf_code_add(replace(&r, close, close), "}");
    for (nd_array *a = kernel->arrays; a < kernel->arrays + kernel->array_count; a++)
        a->shared |= !matches_kernel(kernel, a);
    kernel->uses_atomics = strstr(open->text, "atomic_") != NULL;
    kernel->body_tokens = open->partner;
    kernel->body_line = 1;
    for (const char *at = kernel->source; at < open->text; at++)
        kernel->body_line += *at == '\n';
    return wf_code_finish(&kernel->body);
}
