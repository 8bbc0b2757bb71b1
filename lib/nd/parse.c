/* The signature and the annotations of an nd kernel.
 *
 *     source     = "(" arrays ")" "<<" axes "<<" "(" [arrays] ")" [":"] {annotation} body
 *     array      = type [axes] name ["=" (number | name)]
 *     type       = "<" name ">" | dtype
 *     axes       = "[" [axis {"," axis}] "]"
 *     axis       = name [("=" | ":") size] | size
 *     annotation = subject {"," subject} ":" property {"," property} [";" | ","]
 *     subject    = axis name | array name ["[" axis name {"," axis name} "]"]
 */
#include <locale.h>
#include <stdlib.h>

#include "lib/nd/syntax.h"

enum { LARGEST_HALO = 1 << 20 };

typedef struct {
    nd_kernel *k;
    const wf_token *at;
} parser;

#define FAIL(p, token, ...) wf_fail_on(&(p)->k->tokens, token, __VA_ARGS__)

static bool take(parser *p, const char *word)
{
    bool there = wf_is(p->at, word);
    p->at += there;
    return there;
}

static weft_status expect(parser *p, const char *word, const char *where)
{
    return take(p, word) ? WEFT_OK : FAIL(p, p->at, "expected '%s' %s", word, where);
}

static weft_status read_number(parser *p, weft_array *value)
{
    int sign = take(p, "-") ? -1 : 1;
    const wf_token *t = p->at;
    if (t->kind != WF_NUMBER && !wf_is_among(t, " INFINITY NAN "))
        return FAIL(p, t, "expected a number");
    p->at++;
    if (wf_nd_whole_number(t) != ND_NONE) {
        *value = weft_int(sign * wf_nd_whole_number(t));
        return WEFT_OK;
    }
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return wf_no_host_memory();
    char *end = NULL;
    *value = weft_real(sign * strtod_l(t->text, &end, plain));
    freelocale(plain);
    end += *end == 'f' || *end == 'F';
    return end == t->text + t->length ? WEFT_OK : FAIL(p, t, "this is no number");
}

/* ---- The signature */

static weft_status read_axis(parser *p, int *number)
{
    nd_kernel *k = p->k;
    const wf_token *name = p->at;
    *number = wf_nd_axis(k, name);
    if (*number == ND_NONE) {
        if (name->kind != WF_NUMBER)
            TRY(wf_nd_check_new_name(k, name));
        if (k->axis_count == ND_MAX_AXES)
            return FAIL(p, name, "a signature has %d axes at most", ND_MAX_AXES);
        *number = k->axis_count++;
        k->axes[*number] = (nd_axis){.name = name, .size = ND_NONE};
    }
    if (name->kind == WF_NAME) {
        p->at++;
        if (!take(p, "=") && !take(p, ":"))
            return WEFT_OK;
    }
    nd_axis *axis = &k->axes[*number];
    int64_t size = wf_nd_whole_number(p->at);
    if (size == ND_NONE)
        return FAIL(p, p->at, "expected a size");
    if (axis->size != ND_NONE && axis->size != size)
        return FAIL(p, p->at, "%.*s was given another size before", SPELLING(name));
    axis->size = size;
    p->at++;
    return WEFT_OK;
}

static weft_status read_axes(parser *p, int *axes, int *rank)
{
    TRY(expect(p, "[", "before a list of axes"));
    for (*rank = 0; !take(p, "]"); ++*rank) {
        if (*rank > 0)
            TRY(expect(p, ",", "or ']' after an axis"));
        if (*rank == WEFT_MAX_RANK)
            return FAIL(p, p->at, "a list has %d axes at most", WEFT_MAX_RANK);
        TRY(read_axis(p, &axes[*rank]));
    }
    return WEFT_OK;
}

/* 0 for any other word. */
static weft_dtype dtype_named(const wf_token *name)
{
    static const char *const names[WF_DTYPE_LIMIT] = {[WEFT_F32] = " f32 float32 float ",
                                                      [WEFT_F64] = " f64 float64 double ",
                                                      [WEFT_C64] = " c64 complex64 ",
                                                      [WEFT_C128] = " c128 complex128 ",
                                                      [WEFT_I32] = " i32 int32 int ",
                                                      [WEFT_I64] = " i64 int64 long ",
                                                      [WEFT_U8] = " u8 uint8 uchar ",
                                                      [WEFT_U32] = " u32 uint32 uint ",
                                                      [WEFT_U64] = " u64 uint64 ulong ",
                                                      [WEFT_F16] = " f16 float16 ",
                                                      [WEFT_I8] = " i8 int8 ",
                                                      [WEFT_I16] = " i16 int16 short ",
                                                      [WEFT_U16] = " u16 uint16 ushort "};
    for (weft_dtype dtype = WEFT_F32; dtype < WF_DTYPE_LIMIT; dtype++)
        if (names[dtype] && wf_is_among(name, names[dtype]))
            return dtype;
    return 0;
}

static weft_status read_type(parser *p, nd_array *a)
{
    nd_kernel *k = p->k;
    bool bracketed = take(p, "<");
    a->dtype = dtype_named(p->at);
    if (!a->dtype && !bracketed)
        return FAIL(p, p->at, "expected a dtype such as f32, or a type parameter such as <real>");
    a->type = wf_nd_type(k, p->at);
    if (!a->dtype && a->type == ND_NONE) {
        TRY(wf_nd_check_new_name(k, p->at));
        a->type = k->type_count;
        k->types[k->type_count++] = p->at;
    }
    p->at++;
    return bracketed ? expect(p, ">", "after a type") : WEFT_OK;
}

static weft_status read_array(parser *p, bool output)
{
    nd_kernel *k = p->k;
    if (k->array_count == WEFT_MAX_TEXT_ARGS)
        return FAIL(p, p->at, "a signature has %d arrays at most", WEFT_MAX_TEXT_ARGS);
    nd_array *a = &k->arrays[k->array_count];
    TRY(read_type(p, a));
    int axes[WEFT_MAX_RANK] = {0};
    if (wf_is(p->at, "["))
        TRY(read_axes(p, axes, &a->rank));
    for (int i = 0; i < a->rank; i++)
        a->extents[i] = (nd_extent){axes[i], ND_NONE, ND_NONE, 0};
    TRY(wf_nd_check_new_name(k, p->at));
    a->name = p->at++;
    a->output = output;
    k->array_count++;
    if (!take(p, "="))
        return WEFT_OK;
    if (!output)
        return FAIL(p, p->at - 1, "only an output has a first value");
    if (p->at->kind != WF_NAME || wf_is_among(p->at, " INFINITY NAN "))
        return read_number(p, &a->fill);
    a->copied = p->at++;
    return WEFT_OK;
}

static weft_status read_arrays(parser *p, bool outputs)
{
    TRY(expect(p, "(", outputs ? "before the outputs" : "before the inputs"));
    if (!outputs && take(p, ")"))
        return WEFT_OK;
    do
        TRY(read_array(p, outputs));
    while (take(p, ","));
    return expect(p, ")", "or ',' after an array");
}

static weft_status read_signature(parser *p)
{
    nd_kernel *k = p->k;
    TRY(read_arrays(p, true));
    TRY(expect(p, "<<", "after the outputs"));
    const wf_token *list = p->at;
    TRY(read_axes(p, k->kernel_axes, &k->rank));
    for (int i = 0; i < k->rank; i++) {
        nd_axis *axis = &k->axes[k->kernel_axes[i]];
        if (axis->of_kernel || axis->name->kind != WF_NAME)
            return FAIL(p, list, "each of the kernel's axes needs a name of its own");
        axis->of_kernel = true;
    }
    TRY(expect(p, "<<", "after the kernel's axes"));
    TRY(read_arrays(p, false));
    for (const nd_array *a = k->arrays; a < k->arrays + k->array_count; a++) {
        int source = a->copied ? wf_nd_array(k, a->copied) : ND_NONE;
        if (a->copied && (source == ND_NONE || k->arrays[source].output))
            return FAIL(p, a->copied, "%.*s is no input", SPELLING(a->copied));
    }
    return WEFT_OK;
}

/* ---- Annotations */

static const char axis_properties[] = " parallel hybrid serial variable ";
static const char array_properties[] = " fixed wrapped clamped reflected mirrored padded ";

static weft_status annotate_axis(parser *p, const wf_token *subject, nd_axis *axis)
{
    const wf_token *word = p->at;
    if (!wf_is_among(word, axis_properties))
        return FAIL(p, word, "%.*s is an axis: it can be parallel, hybrid, serial or variable",
                    SPELLING(subject));
    p->at++;
    if (wf_is(word, "variable")) {
        axis->variable = true;
        return WEFT_OK;
    }
    if (!axis->of_kernel)
        return FAIL(p, word, "%.*s is no axis of the kernel, so it has no order",
                    SPELLING(subject));
    if (axis->order != ND_FREE)
        return FAIL(p, word, "%.*s has an order already", SPELLING(subject));
    axis->order = wf_is(word, "serial")   ? ND_SERIAL
                  : wf_is(word, "hybrid") ? ND_HYBRID
                                          : ND_PARALLEL;
    return WEFT_OK;
}

/* What follows `fixed` or `padded` in parentheses. */
static weft_status read_rule_argument(parser *p, nd_extent *rule, weft_array *outside)
{
    if (rule->rule == WEFT_BOUNDARY_CONSTANT) {
        TRY(read_number(p, outside));
    } else if (p->at->kind == WF_NAME) {
        int stencil = 0;
        TRY(wf_nd_stencil(p->k, p->at++, &stencil));
        rule->stencils = 1U << stencil;
    } else {
        int64_t halo = wf_nd_whole_number(p->at);
        if (halo == ND_NONE || halo > LARGEST_HALO)
            return FAIL(p, p->at, "expected a stencil, or a halo of %d at most", LARGEST_HALO);
        rule->halo = (int)halo;
        p->at++;
    }
    return expect(p, ")", "here");
}

static weft_status read_rule(parser *p, nd_array *a, nd_extent *rule)
{
    static const char *const names[] = {
        [WEFT_BOUNDARY_CONSTANT] = "fixed",  [WEFT_BOUNDARY_WRAP] = "wrapped",
        [WEFT_BOUNDARY_CLAMP] = "clamped",   [WEFT_BOUNDARY_REFLECT] = "reflected",
        [WEFT_BOUNDARY_MIRROR] = "mirrored", [WEFT_BOUNDARY_PADDED] = "padded"};
    const wf_token *word = p->at;
    *rule = (nd_extent){.halo = ND_NONE};
    while (rule->rule < WF_COUNT(names) && !take(p, names[rule->rule]))
        rule->rule++;
    if (rule->rule == WF_COUNT(names))
        return FAIL(p, word,
                    "%.*s is an array: it can be padded, wrapped, clamped, fixed, reflected or "
                    "mirrored",
                    SPELLING(a->name));
    bool fixed = rule->rule == WEFT_BOUNDARY_CONSTANT;
    weft_array outside = weft_int(0);
    if ((fixed || rule->rule == WEFT_BOUNDARY_PADDED) && take(p, "("))
        TRY(read_rule_argument(p, rule, &outside));
    if (!fixed)
        return WEFT_OK;
    if (a->output)
        return FAIL(p, word, "%.*s is an output, and cannot be fixed", SPELLING(a->name));
    if (wf_present(&a->fill) && memcmp(a->fill.opaque, outside.opaque, sizeof outside.opaque) != 0)
        return FAIL(p, word, "%.*s is fixed at another value already", SPELLING(a->name));
    a->fill = outside;
    return WEFT_OK;
}

/* A mask of the array's axes that a subject lists, or of all. */
static weft_status listed_axes(parser *p, const wf_token *subject, const nd_array *a,
                               unsigned *mask)
{
    bool lists = wf_is(subject + 1, "[");
    *mask = lists ? 0 : (1U << a->rank) - 1;
    for (const wf_token *t = subject + 1; lists && !wf_is(t, "]"); t += 2) {
        unsigned named = 0;
        for (int i = 0; i < a->rank; i++)
            named |= (unsigned)(a->extents[i].axis == wf_nd_axis(p->k, t + 1)) << i;
        if (!named)
            return FAIL(p, t + 1, "expected an axis of %.*s", SPELLING(subject));
        if (!wf_is_among(t + 2, " , ] "))
            return FAIL(p, t + 2, "expected ',' or ']' after an axis");
        *mask |= named;
    }
    return WEFT_OK;
}

static weft_status annotate_array(parser *p, const wf_token *subject, nd_array *a)
{
    const wf_token *word = p->at;
    unsigned mask = 0;
    nd_extent rule;
    TRY(listed_axes(p, subject, a, &mask));
    TRY(read_rule(p, a, &rule));
    for (nd_extent *e = a->extents; e < a->extents + a->rank; e++, mask >>= 1) {
        if (mask & 1 && e->rule != ND_NONE)
            return FAIL(p, word, "%.*s has a rule along %.*s already", SPELLING(subject),
                        SPELLING(p->k->axes[e->axis].name));
        rule.axis = e->axis;
        if (mask & 1)
            *e = rule;
    }
    return WEFT_OK;
}

/* Reads the properties at p->at for one subject. */
static weft_status annotate(parser *p, const wf_token *subject)
{
    int axis = wf_nd_axis(p->k, subject);
    int array = wf_nd_array(p->k, subject);
    if (axis == ND_NONE && array == ND_NONE)
        return FAIL(p, subject, "%.*s is no axis or array of the signature", SPELLING(subject));
    if (axis != ND_NONE && wf_is(subject + 1, "["))
        return FAIL(p, subject + 1, "%.*s is an axis, and has none itself", SPELLING(subject));
    do
        TRY(axis != ND_NONE ? annotate_axis(p, subject, &p->k->axes[axis])
                            : annotate_array(p, subject, &p->k->arrays[array]));
    while (take(p, ",") &&
           (wf_is_among(p->at, axis_properties) || wf_is_among(p->at, array_properties)));
    return WEFT_OK;
}

static const wf_token *after_subject(const wf_token *subject)
{
    return wf_is(subject + 1, "[") ? wf_skip(subject + 1) : subject + 1;
}

static weft_status read_annotation(parser *p)
{
    const wf_token *subject = p->at;
    do {
        if (p->at->kind != WF_NAME)
            return FAIL(p, p->at, "expected an annotation, or the body's '{'");
        p->at = after_subject(p->at);
    } while (take(p, ","));
    TRY(expect(p, ":", "after what an annotation is about"));
    for (const wf_token *properties = p->at; subject < properties;
         subject = after_subject(subject) + 1) {
        p->at = properties;
        TRY(annotate(p, subject));
    }
    take(p, ";");
    return WEFT_OK;
}

/* ---- The whole */

/* A bare `padded` takes its halo from the stencils that loop over the array. */
static weft_status settle_halos(parser *p, nd_array *a)
{
    for (nd_extent *e = a->extents; e < a->extents + a->rank; e++) {
        if (e->rule != WEFT_BOUNDARY_PADDED || e->halo != ND_NONE || e->stencils)
            continue;
        if (!a->stencils)
            return FAIL(p, a->name, "%.*s is padded, but no stencil loops over it: write padded(1)",
                        SPELLING(a->name));
        e->stencils = a->stencils;
    }
    return WEFT_OK;
}

weft_status wf_nd_parse(const char *source, nd_kernel *kernel)
{
    TRY(wf_check_text("source", source));
    kernel->source = strdup(source);
    if (!kernel->source)
        return wf_no_host_memory();
    kernel->key[0] = wf_hash(0, source, strlen(source));
    kernel->key[1] = wf_hash(~kernel->key[0], source, strlen(source));
    TRY(wf_lex_snippet("source", kernel->source, &kernel->tokens));
    parser p = {kernel, kernel->tokens.list};
    TRY(read_signature(&p));
    take(&p, ":");
    while (!wf_is(p.at, "{"))
        TRY(read_annotation(&p));
    if (wf_skip(p.at)->kind != WF_END)
        return FAIL(&p, wf_skip(p.at), "nothing may follow the body");
    TRY(wf_nd_read_body(kernel, p.at));
    for (int i = 0; i < kernel->array_count; i++)
        TRY(settle_halos(&p, &kernel->arrays[i]));
    return WEFT_OK;
}

void wf_nd_forget(nd_kernel *kernel)
{
    wf_code_free(&kernel->body);
    free(kernel->tokens.list);
    free(kernel->source);
}
