/* The code that lib/nd/problem.h describes, and its cache. */
#include <inttypes.h>
#include <stdlib.h>

#include "lib/nd/binding.h"

/* ---- Sizes, pointers and stencils */

static void add_sizes(wf_code *code, const nd_binding *b)
{
    const nd_kernel *k = b->kernel;
    for (int axis = 0; axis < k->axis_count; axis++)
        if (k->axes[axis].variable)
            wf_code_add(code, "#define wf_size_%d ((wf_index)wf_p->size_%d)\n", axis, axis);
        else
            wf_code_add(code, "#define wf_size_%d ((wf_index)%" PRId64 ")\n", axis, b->sizes[axis]);
    wf_code_add(code,
                "WF_FUNCTION wf_index wf_size(const wf_parameters *wf_p, int wf_axis)\n{\nreturn");
    for (int i = 0; i < k->rank; i++)
        wf_code_add(code, " wf_axis == %d ? wf_size_%d :", i, k->kernel_axes[i]);
    wf_code_add(code, " 1;\n}\n#define WF_RANK %d\n#define WF_SERIAL(X)", k->rank);
    for (int i = 0; i < k->rank; i++)
        if (k->axes[k->kernel_axes[i]].order == ND_SERIAL)
            wf_code_add(code, " X(%d)", i);
    wf_code_add(code, "\n");
}

static void add_pointers(wf_code *code, const nd_binding *b)
{
    wf_code_add(code, "#define WF_POINTERS(X)");
    for (int i = 0; i < b->kernel->array_count; i++)
        if (!b->operands[i].by_value)
            wf_code_add(code, " X(%d, %s%s)", i, b->kernel->arrays[i].output ? "" : "const ",
                        wf_c_type(b->operands[i].dtype));
    wf_code_add(code, "%s\n", b->checking ? " X(_report, wf_report)" : "");
}

static void add_stencil(wf_code *code, const nd_binding *b, int number)
{
    const nd_stencil *s = &b->stencils[number];
    wf_code_add(code, "#define wf_taps_%d %d\nWF_TABLE int wf_offsets_%d[%d][%d] = {", number,
                s->taps, number, s->taps + 1, WEFT_MAX_RANK);
    for (int64_t weight = 0; weight < wf_size(&s->weights); weight++) {
        if (!wf_nd_is_tap(s, weight))
            continue;
        int64_t rest = weight;
        wf_code_add(code, "{%s", s->weights.rank ? "" : "0");
        for (int axis = s->weights.rank - 1; axis >= 0; axis--) {
            int64_t span = s->weights.shape[axis];
            wf_code_add(code, "%d, ", (int)(rest % span - span / 2));
            rest /= span;
        }
        wf_code_add(code, "}, ");
    }
    wf_code_add(code, "{0}};\n");
}

/* ---- Elements */

/* What an accessor does about an index out of range. */
static void add_rule(wf_code *code, const nd_binding *b, int array, int axis)
{
    static const char *const macros[] = {[WEFT_BOUNDARY_WRAP] = "WF_WRAP",
                                         [WEFT_BOUNDARY_CLAMP] = "WF_CLAMP",
                                         [WEFT_BOUNDARY_REFLECT] = "WF_REFLECT",
                                         [WEFT_BOUNDARY_MIRROR] = "WF_MIRROR"};
    const nd_array *a = &b->kernel->arrays[array];
    const nd_operand *o = &b->operands[array];
    const nd_extent *e = &a->extents[axis];
    if (e->rule == WEFT_BOUNDARY_CONSTANT) {
        wf_code_add(code, "if (!WF_WITHIN(wf_i%d, 0, wf_size_%d)) return wf_p->value_%d[0];\n",
                    axis, e->axis, array);
    } else if (e->rule != ND_NONE && e->rule != WEFT_BOUNDARY_PADDED) {
        wf_code_add(code, "%s(wf_i%d, wf_size_%d, %d);\n", macros[e->rule], axis, e->axis,
                    !b->kernel->axes[e->axis].variable);
    } else if (b->checking) {
        wf_code_add(
            code, "if (wf_misses(wf_array_report, wf_site, %d, %d, wf_i%d, %d, wf_size_%d + %d)) ",
            array, axis, axis, -o->low[axis], e->axis, o->high[axis]);
        if (a->output)
            wf_code_add(code, "return (WF_GLOBAL %s *)wf_array_report->sink;\n",
                        wf_c_type(o->dtype));
        else
            wf_code_add(code, "return wf_p->value_%d[0];\n", array);
    }
}

static void add_extent(wf_code *code, const nd_binding *b, int array, int axis)
{
    const nd_operand *o = &b->operands[array];
    wf_code_add(code, "(wf_size_%d + %d)", b->kernel->arrays[array].extents[axis].axis,
                o->low[axis] + o->high[axis]);
}

static void add_offset(wf_code *code, const nd_binding *b, int array)
{
    const nd_operand *o = &b->operands[array];
    wf_code_add(code, "0");
    for (int axis = 0; axis < o->view.rank; axis++) {
        wf_code_add(code, " + ((wf_index)wf_i%d + %d)", axis, o->low[axis]);
        if (!o->packed && axis != o->unit_axis)
            wf_code_add(code, " * (wf_index)wf_p->strides_%d[%d]", array, axis);
        for (int later = axis + 1; o->packed && later < o->view.rank; later++) {
            wf_code_add(code, " * ");
            add_extent(code, b, array, later);
        }
    }
}

/* A function that gives an input's element or an output's address, and the macro that calls it. */
static void add_accessor(wf_code *code, const nd_binding *b, int array, bool near)
{
    const nd_array *a = &b->kernel->arrays[array];
    const char *name = near ? "near" : "far";
    const char *star = a->output ? "*" : "";
    wf_code_add(code, "WF_FUNCTION %s%s %swf_get_%s_%d", a->output ? "WF_GLOBAL " : "",
                wf_c_type(b->operands[array].dtype), star, name, array);
    wf_code_add(code, "(WF_POINTERS(WF_PLAIN) const wf_parameters *wf_p, int wf_site");
    for (int axis = 0; axis < a->rank; axis++)
        wf_code_add(code, ", %s wf_i%d", near ? "wf_index" : "long", axis);
    wf_code_add(code, ")\n{\n");
    for (int axis = 0; axis < a->rank; axis++)
        add_rule(code, b, array, axis);
    wf_code_add(code, "return %s(wf_array%d + wf_p->origin_%d)[", a->output ? "&" : "", array,
                array);
    add_offset(code, b, array);
    /* OpenCL C 1.2 has no variadic macros. */
    char indices[WEFT_MAX_RANK * sizeof ", a"] = "";
    for (int axis = 0; axis < a->rank; axis++)
        memcpy(indices + strlen(indices), (char[]){',', ' ', (char)('a' + axis)}, strlen(", a"));
    wf_code_add(code, "];\n}\n#define wf_%s_%d(site%s) ", name, array, indices);
    if (wf_nd_is_own(a))
        wf_code_add(code, "wf_r->own_%d\n", array);
    else
        wf_code_add(code, "(%swf_get_%s_%d(WF_POINTERS(WF_PASS) wf_p, site%s))\n", star, name,
                    array, indices);
}

/* The element of an output that belongs to the point wf_at. */
static void add_own_element(wf_code *code, const nd_kernel *k, int array)
{
    wf_code_add(code, "*wf_get_near_%d(WF_POINTERS(WF_PASS) wf_p, 0", array);
    for (int axis = 0; axis < k->rank; axis++)
        for (int i = 0; i < k->rank; i++)
            if (k->kernel_axes[i] == k->arrays[array].extents[axis].axis)
                wf_code_add(code, ", wf_at[%d]", i);
    wf_code_add(code, ")");
}

/* ---- A point */

static void add_store(wf_code *code, const nd_binding *b)
{
    const nd_kernel *k = b->kernel;
    wf_code_add(code, "typedef struct {\n    int unused;\n");
    for (int i = 0; i < k->array_count; i++)
        if (wf_nd_is_own(&k->arrays[i]))
            wf_code_add(code, "    %s own_%d;\n", wf_c_type(b->operands[i].dtype), i);
    wf_code_add(code, "} wf_results;\nWF_FUNCTION void wf_store(WF_AT_POINT)\n{\n");
    for (int i = 0; i < k->array_count; i++)
        if (wf_nd_is_own(&k->arrays[i])) {
            add_own_element(code, k, i);
            wf_code_add(code, " = wf_r->own_%d;\n", i);
        }
    wf_code_add(code, "}\n");
}

/* What the body sees of an array besides its accessors. */
static void add_locals(wf_code *code, const nd_binding *b, int i)
{
    const nd_array *a = &b->kernel->arrays[i];
    const nd_operand *o = &b->operands[i];
    if (a->rank == 0 && !a->output) {
        wf_code_add(code, "const %s %.*s = ", wf_c_type(o->dtype), SPELLING(a->name));
        wf_code_add(code, o->by_value ? "wf_p->value_%d[0];\n" : "wf_near_%d(0);\n", i);
    }
    if (wf_nd_is_own(a) && wf_present(&a->fill)) {
        wf_code_add(code, "wf_r->own_%d = wf_p->value_%d[0];\n", i, i);
    } else if (wf_nd_is_own(a)) {
        wf_code_add(code, "wf_r->own_%d = ", i);
        add_own_element(code, b->kernel, i);
        wf_code_add(code, ";\n");
    }
    wf_code_add(code, "const long wf_shape_%d[] = {", i);
    for (int axis = 0; axis < a->rank; axis++) {
        add_extent(code, b, i, axis);
        wf_code_add(code, ", ");
    }
    wf_code_add(code, "0};\nconst long wf_count_%d = 1", i);
    for (int axis = 0; axis < a->rank; axis++)
        wf_code_add(code, " * wf_shape_%d[%d]", i, axis);
    wf_code_add(code, ";\n");
}

static void share_names(wf_scope *scope, const nd_kernel *k)
{
    static const char *const atomics[] = {"atomic_add", "atomic_min", "atomic_max", "atomic_xchg",
                                          "atomic_cmpxchg"};
    for (int i = 0; i < WF_COUNT(atomics); i++)
        wf_share_name(scope, atomics[i], strlen(atomics[i]));
    for (int i = 0; i < k->type_count; i++)
        wf_share_name(scope, k->types[i]->text, (size_t)k->types[i]->length);
    for (const nd_array *a = k->arrays; a < k->arrays + k->array_count; a++)
        wf_share_name(scope, a->name->text, (size_t)a->name->length);
    for (const nd_axis *a = k->axes; a < k->axes + k->axis_count; a++)
        wf_share_name(scope, a->name->text, (size_t)a->name->length);
}

static weft_status add_visit(wf_code *code, const nd_binding *b, const char *preamble)
{
    const nd_kernel *k = b->kernel;
    for (int t = 0; t < k->type_count; t++) {
        wf_hide_macro(code, k->types[t]);
        wf_code_add(code, "#define %.*s %s\n", SPELLING(k->types[t]), wf_c_type(b->types[t]));
    }
    wf_scope scope = {.code = code, .preamble = preamble};
    share_names(&scope, k);
    wf_expect_text(&scope, k->source);
    TRY(wf_open_preamble(&scope));
    wf_code_add(code, "WF_FUNCTION void wf_visit(WF_AT_POINT)\n{\n");
    for (int i = 0; i < k->array_count; i++)
        add_locals(code, b, i);
    for (int i = 0; i < k->rank; i++)
        wf_code_add(code, "const long %.*s = wf_at[%d];\n",
                    SPELLING(k->axes[k->kernel_axes[i]].name), i);
    wf_code_cite(code, "source", k->source);
    TRY(wf_open_statements(&scope, "source", k->source));
    wf_code_line(code, "source", k->body_line);
    wf_add_portably(&scope, k->body.text, k->body.length, NULL);
    TRY(wf_close_statements(&scope, "source", k->source));
    wf_code_add(code, "}\n");
    TRY(wf_close_preamble(&scope));
    for (int t = 0; t < k->type_count; t++)
        wf_restore_macro(code, k->types[t]);
    return WEFT_OK;
}

static weft_status generate(wf_code *code, const nd_binding *b, const weft_map_options *options)
{
    const nd_kernel *k = b->kernel;
    code->portable = true;
    code->fast_math = options->fast_math != 0;
    wf_code_add(code, "typedef %s wf_index;\n#include \"lib/nd/access.inc\"\n",
                b->wide ? "long" : "int");
    if (k->uses_atomics || (options->preamble && strstr(options->preamble, "atomic_")))
        wf_code_add(code, "#include \"lib/nd/atomics.inc\"\n");
    wf_nd_declare_parameters(code, b);
    add_sizes(code, b);
    add_pointers(code, b);
    for (int s = 0; s < k->stencil_count; s++)
        add_stencil(code, b, s);
    for (int i = 0; i < k->array_count; i++)
        if (!b->operands[i].by_value) {
            add_accessor(code, b, i, true);
            add_accessor(code, b, i, false);
        }
    add_store(code, b);
    TRY(add_visit(code, b, options->preamble));
    return wf_code_finish(code);
}

/* ---- The cache */

enum {
    STENCIL_WORDS = 2 + WEFT_MAX_RANK + ND_MAX_WEIGHTS / 64,
    KEY_WORDS = 3 + ND_MAX_AXES + WEFT_MAX_TEXT_ARGS + ND_MAX_STENCILS * STENCIL_WORDS
};

/* All that generate reads but the preamble. Returns the end. */
static uint64_t *describe(const nd_binding *b, bool fast_math, uint64_t *words)
{
    const nd_kernel *k = b->kernel;
    *words++ = k->key[0];
    *words++ = k->key[1];
    *words++ = (uint64_t)(b->wide | b->checking << 1 | fast_math << 2);
    for (int axis = 0; axis < k->axis_count; axis++)
        *words++ = k->axes[axis].variable ? 0 : (uint64_t)b->sizes[axis];
    for (const nd_operand *o = b->operands; o < b->operands + k->array_count; o++)
        *words++ = (uint64_t)(o->by_value | o->packed << 1 | (o->unit_axis + 1) << 8) | o->dtype
                                                                                            << 16;
    for (const nd_stencil *s = b->stencils; s < b->stencils + k->stencil_count; s++) {
        *words++ = (uint64_t)s->weights.dtype;
        *words++ = (uint64_t)s->weights.rank;
        words = mempcpy(words, s->weights.shape, (size_t)s->weights.rank * sizeof *words);
        words = mempcpy(words, s->pattern,
                        (size_t)wf_divide_up(wf_size(&s->weights), 64) * sizeof *words);
    }
    return words;
}

static void destroy_code(weft_context *ctx, void *object)
{
    (void)ctx;
    wf_code_free(object);
    free(object);
}

weft_status wf_nd_code(weft_context *ctx, const nd_binding *b, const weft_map_options *options,
                       const wf_code **code)
{
    uint64_t words[KEY_WORDS];
    size_t count = (size_t)(describe(b, options->fast_math != 0, words) - words);
    wf_text_key key;
    TRY(wf_make_key(ctx, words, count * sizeof *words, 1, &options->preamble, &key));
    *code = wf_cache_find(&ctx->plans, destroy_code, key.bytes, key.length);
    if (*code)
        return WEFT_OK;
    wf_code *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return wf_no_host_memory();
    weft_status status = generate(fresh, b, options);
    if (status != WEFT_OK) {
        destroy_code(ctx, fresh);
        return status;
    }
    *code = fresh;
    return wf_cache_store(ctx, &ctx->plans, destroy_code, key.bytes, key.length, fresh, 0);
}
