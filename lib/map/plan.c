/* Plans: what a call's texts use, kept under the texts, the names and the dtypes. */
#include "lib/map/plan.h"

#include <stdio.h>
#include <stdlib.h>

#include "lib/primitives/checks.h"
#include "lib/text/operators.h"

static const char *code_name(const map_request *r)
{
    return r->head.form == FORM_SORT ? "precedes" : "code";
}

/* ---- The request */

/* An element on the host is passed by value, which spares it an upload. */
static bool goes_by_value(const weft_arg *arg)
{
    const weft_array *a = &arg->array;
    return wf_is_constant(a) || (!arg->output && a->rank == 0 && wf_has(a, WF_ON_HOST));
}

/* Real and complex constants are single where the arrays' floats all are. */
static weft_dtype precision_of(const weft_context *ctx, int count, const weft_arg *args)
{
    weft_dtype real = ctx->device.has_fp64 ? WEFT_F64 : WEFT_F32;
    for (int i = 0; i < count; i++) {
        const weft_array *a = &args[i].array;
        if (wf_is_constant(a) || wf_is_integer(a->dtype))
            continue;
        if (wf_needs_fp64(a->dtype))
            return WEFT_F64;
        real = WEFT_F32;
    }
    return real;
}

static weft_status check_arg(weft_context *ctx, const map_request *r, int i)
{
    const weft_arg *arg = &r->args[i];
    if (!arg->output || (r->head.form == FORM_FOLD && wf_is_constant(&arg->array)))
        return wf_check_input(ctx, arg->name, &arg->array);
    TRY(wf_check_output(ctx, arg->name, &arg->array));
    for (const weft_arg *other = r->args; other < arg; other++)
        if (other->output)
            TRY(wf_check_apart(other->name, &other->array, arg->name, &arg->array));
    return WEFT_OK;
}

static weft_status describe_args(weft_context *ctx, map_request *r, int count)
{
    TRY(wf_check_arg_list(count, r->args));
    for (int i = 0; i < count; i++)
        TRY(check_arg(ctx, r, i));
    weft_dtype real = precision_of(ctx, count, r->args);
    r->head.count = (uint8_t)count;
    for (int i = 0; i < count; i++) {
        const weft_arg *arg = &r->args[i];
        weft_dtype dtype = wf_text_dtype(arg->array.dtype);
        if (wf_is_constant(&arg->array) && !wf_is_integer(dtype))
            dtype = wf_is_complex(dtype) ? wf_complex_dtype(real) : real;
        if (dtype == WEFT_BOOL && arg->output && r->head.form == FORM_FOLD)
            dtype = WEFT_U64; /* in which no count of true elements wraps */
        TRY(wf_check_supported(ctx, arg->name, dtype));
        r->head.args[i].kind = !goes_by_value(arg) ? KIND_ARRAY
                               : arg->output       ? KIND_CARRIED
                                                   : KIND_CONSTANT;
        r->head.args[i].dtype = (uint8_t)dtype;
        r->head.args[i].output = arg->output != 0;
    }
    return WEFT_OK;
}

/* ---- Variables */

static weft_status check_name(const map_request *r, int i)
{
    const char *name = r->args[i].name;
    wf_tokens tokens;
    weft_status status = wf_lex_snippet("name", name, &tokens);
    bool whole = status == WEFT_OK && wf_is(tokens.list, name);
    const char *reason = whole ? wf_why_no_name(tokens.list) : "is no identifier";
    if (!reason && r->head.form != FORM_MAP && r->head.args[i].kind == KIND_CONSTANT &&
        wf_is_among(tokens.list, " left right "))
        reason = "is that of an operand of the operator";
    free(tokens.list);
    if (status == WEFT_ERROR_MEMORY)
        return status;
    for (int j = 0; j < i; j++)
        if (strcmp(name, r->args[j].name) == 0)
            reason = "is given twice";
    return reason ? wf_refuse("args[%d].name, \"%.70s\", %s", i, name, reason) : WEFT_OK;
}

static bool is_mentioned(const wf_token *t, const char *name)
{
    while (t->kind != WF_END && !wf_mentions(t, name))
        t++;
    return t->kind != WF_END;
}

/* Whether the code is sure to assign a variable before anything reads it: its first mention starts
 * a plain assignment that every element reaches. */
static bool is_overwritten(const wf_token *tokens, const char *name)
{
    const wf_token *first = tokens;
    for (; !wf_is(first, name); first++)
        if (first->kind == WF_END || first->kind == WF_DIRECTIVE ||
            wf_is_among(first, " return goto "))
            return false;
    const wf_token *t = tokens;
    while (t < first)
        t = wf_skip(t);
    if (t != first || !wf_is(t + 1, "=") || (t > tokens && !wf_is_among(t - 1, " ; } ")))
        return false;
    for (t++; t->kind != WF_END && !wf_is(t, ";"); t++)
        if (wf_mentions(t, name))
            return false;
    return true;
}

/* `scope` is the code and the preamble, whose macros may use any variable or return. */
static void add_args(const map_request *r, const wf_tokens *scope, operand_kind kind,
                     map_plan *plan)
{
    for (int i = 0; i < r->head.count; i++) {
        if (r->head.args[i].kind != kind)
            continue;
        map_variable *v = &plan->variables[plan->count++];
        *v = (map_variable){"", kind, r->head.args[i].dtype, r->head.args[i].output, .arg = i};
        snprintf(v->name, sizeof v->name, "%s", r->args[i].name);
        bool by_macro = false;
        for (const wf_token *t = scope[1].list; t->kind != WF_END; t++)
            by_macro |=
                t->kind == WF_DIRECTIVE &&
                (wf_mentions(t, v->name) || wf_mentions(t, "return") || wf_mentions(t, "goto"));
        if (r->head.form == FORM_MAP)
            v->loaded = !v->output || by_macro || !is_overwritten(scope[0].list, v->name);
        else
            v->loaded = !v->output || r->head.form == FORM_SORT;
        if (v->output)
            plan->state_bytes += wf_round_up(weft_dtype_size(v->dtype), sizeof(int64_t));
    }
}

/* Those of i, i0, i1, ... or of n, n0, n1, ... that the code uses and no argument hides. */
static weft_status add_implicit(const map_request *r, const wf_token *code, operand_kind kind,
                                map_plan *plan, int *total)
{
    for (int axis = WHOLE_SHAPE; axis < WEFT_MAX_RANK && r->head.form != FORM_SORT; axis++) {
        map_variable v = {"n", kind, WEFT_I64, .arg = -1, .axis = axis};
        v.name[0] = kind == KIND_COUNTER ? 'i' : 'n';
        if (axis != WHOLE_SHAPE)
            snprintf(v.name + 1, sizeof v.name - 1, "%d", axis);
        bool used = is_mentioned(code, v.name);
        for (int i = 0; i < r->head.count; i++)
            used &= strcmp(r->args[i].name, v.name) != 0;
        if (used && ++*total > WEFT_MAX_TEXT_ARGS)
            return wf_refuse("with %s, the code uses more than %d arguments, indices and sizes",
                             v.name, WEFT_MAX_TEXT_ARGS);
        if (used)
            plan->variables[plan->count++] = v;
    }
    return WEFT_OK;
}

static int cost_of(const wf_token *t)
{
    int cost = 0;
    for (; t->kind != WF_END; t++) {
        bool calls = t->kind == WF_NAME && wf_is(t + 1, "(");
        if (wf_is_among(t, " for while goto "))
            cost += 64;
        else if (wf_is_among(t, " / % /= sqrt rsqrt weft_cmul "))
            cost += 6;
        else if (calls &&
                 !wf_is_among(t, " if fabs min max fmin fmax isnan isinf isfinite sizeof "
                                 "weft_make_c64 weft_make_c128 weft_cadd weft_csub weft_cconj "))
            cost += 20;
        else
            cost += wf_is_among(t, " + - * ? += -= *= ");
    }
    return (int)wf_max(cost, 1);
}

static weft_status fill_plan(const map_request *r, wf_tokens texts[2], map_plan *plan)
{
    for (int i = 0; i < r->head.count; i++)
        TRY(check_name(r, i));
    TRY(wf_lex_snippet(code_name(r), r->code, &texts[0]));
    TRY(wf_lex_snippet("options->preamble", r->preamble ? r->preamble : "", &texts[1]));
    plan->has_preamble = texts[1].list->kind != WF_END;
    plan->cost = cost_of(texts[0].list) + (plan->has_preamble ? cost_of(texts[1].list) : 0);
    int total = r->head.count;
    add_args(r, texts, KIND_ARRAY, plan);
    TRY(add_implicit(r, texts[0].list, KIND_COUNTER, plan, &total));
    add_args(r, texts, KIND_CONSTANT, plan);
    TRY(add_implicit(r, texts[0].list, KIND_CONSTANT, plan, &total));
    add_args(r, texts, KIND_CARRIED, plan);
    return wf_generate_map(r, plan);
}

static weft_status fill_with_operators(map_request r, wf_tokens tokens[2], map_plan *plan)
{
    wf_typed_name args[WEFT_MAX_TEXT_ARGS];
    for (int i = 0; i < r.head.count; i++)
        args[i] = (wf_typed_name){r.args[i].name, r.head.args[i].dtype};
    wf_rewritten texts[] = {{.name = "options->preamble", .text = &r.preamble},
                            {.name = code_name(&r), .text = &r.code},
                            {.name = "options->fold.combine", .text = &r.combine},
                            {.name = "options->fold.identity", .text = &r.identity}};
    weft_status status = wf_rewrite_operators(r.head.count, args, WF_COUNT(texts), texts);
    if (status == WEFT_OK)
        status = fill_plan(&r, tokens, plan);
    for (int i = 0; i < WF_COUNT(texts); i++)
        wf_code_free(&texts[i].storage);
    return status;
}

/* ---- The cache */

static void destroy_plan(weft_context *ctx, void *object)
{
    (void)ctx;
    wf_code_free(&((map_plan *)object)->code);
    free(object);
}

static weft_status make_plan(weft_context *ctx, const map_request *r, const wf_text_key *key,
                             const map_plan **out)
{
    map_plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return wf_no_host_memory();
    wf_tokens texts[2] = {0};
    weft_status status = fill_with_operators(*r, texts, plan);
    for (int i = 0; i < WF_COUNT(texts); i++)
        free(texts[i].list);
    if (status != WEFT_OK) {
        destroy_plan(ctx, plan);
        return status;
    }
    *out = plan;
    return wf_cache_store(ctx, &ctx->plans, destroy_plan, key->bytes, key->length, plan, 0);
}

weft_status wf_plan_map(weft_context *ctx, map_request *request, int count, const map_plan **plan)
{
    enum { TEXTS = 4 };
    TRY(wf_check_text(code_name(request), request->code));
    TRY(describe_args(ctx, request, count));
    const char *texts[TEXTS + WEFT_MAX_TEXT_ARGS] = {request->code, request->combine,
                                                     request->identity, request->preamble};
    for (int i = 0; i < count; i++)
        texts[TEXTS + i] = request->args[i].name;
    wf_text_key key;
    TRY(wf_make_key(ctx, &request->head, sizeof request->head, TEXTS + count, texts, &key));
    *plan = wf_cache_find(&ctx->plans, destroy_plan, key.bytes, key.length);
    return *plan ? WEFT_OK : make_plan(ctx, request, &key, plan);
}
