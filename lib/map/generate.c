/* The code that lib/map/problem.h describes: the user's texts as functions of one element. */
#include "lib/map/plan.h"

/* Declares `v`. */
#define EACH_VARIABLE(plan)                                                                        \
    for (const map_variable *v = (plan)->variables; v < (plan)->variables + (plan)->count; v++)

static int number_of(const map_plan *plan, const map_variable *v)
{
    return (int)(v - plan->variables);
}

static void add_list(map_plan *plan, const char *name, operand_kind kind, bool only_loaded,
                     bool only_outputs)
{
    wf_code_add(&plan->code, "#define %s(X)", name);
    EACH_VARIABLE (plan)
        if (v->kind == kind && (v->loaded || !only_loaded) && (v->output || !only_outputs))
            wf_code_add(&plan->code, " X(%d, %s)", number_of(plan, v), wf_c_type(v->dtype));
    wf_code_add(&plan->code, "\n");
}

static void add_operands(map_plan *plan)
{
    add_list(plan, "WF_ARRAYS", KIND_ARRAY, false, false);
    add_list(plan, "WF_LOADED", KIND_ARRAY, true, false);
    add_list(plan, "WF_STORED", KIND_ARRAY, false, true);
    add_list(plan, "WF_COUNTERS", KIND_COUNTER, false, false);
    add_list(plan, "WF_CONSTANTS", KIND_CONSTANT, false, false);
    wf_code_add(&plan->code, "typedef struct {\n");
    EACH_VARIABLE (plan)
        wf_code_add(&plan->code, "    %s v%d;\n", wf_c_type(v->dtype), number_of(plan, v));
    wf_code_add(&plan->code, "} wf_values;\n");
}

/* Opens a function whose parameter `wf_v` has the values, and declares the inputs that it sees. */
static void open_function(map_plan *plan, const char *declaration, bool only_constants)
{
    wf_code_add(&plan->code, "WF_FUNCTION %s\n{\n", declaration);
    EACH_VARIABLE (plan)
        if (!v->output && (!only_constants || (v->kind == KIND_CONSTANT && v->arg >= 0)))
            wf_code_add(&plan->code, "const %s %s = wf_v->v%d;\n", wf_c_type(v->dtype), v->name,
                        number_of(plan, v));
}

static weft_status add_statements(wf_scope *scope, const char *name, const char *text)
{
    TRY(wf_open_statements(scope, name, text));
    wf_code_quote(scope->code, name, text, wf_add_portably, scope);
    return wf_close_statements(scope, name, text);
}

/* Whether the code has rare paths to leave out, and can neither hang nor trap on the wrong values
 * that it may then meet. Words are sought as mere text, which errs toward no. */
static bool may_speculate(const map_request *r)
{
    static const char *const hazards[] = {"for", "while", "goto", "[", "/", "%", "##"};
    for (int i = 0; i < WF_COUNT(hazards); i++)
        if (strstr(r->code, hazards[i]) || (r->preamble && strstr(r->preamble, hazards[i])))
            return false;
    return strstr(r->code, "weft_cmul") || strstr(r->code, "weft_cdiv") ||
           strstr(r->code, "weft_cabs");
}

/* In memory a bool is a uchar, as OpenCL C gives `bool` no size. */
static const char *assigned_type(const map_variable *v)
{
    return v->dtype == WEFT_BOOL ? "bool" : wf_c_type(v->dtype);
}

static weft_status add_map(const map_request *r, map_plan *plan, wf_scope *scope)
{
    open_function(plan, "void wf_map(wf_values *wf_v)", false);
    EACH_VARIABLE (plan)
        if (v->output && v->loaded)
            wf_code_add(&plan->code, "%s %s = wf_v->v%d;\n", assigned_type(v), v->name,
                        number_of(plan, v));
        else if (v->output)
            wf_code_add(&plan->code, "%s %s;\n", assigned_type(v), v->name);
    TRY(add_statements(scope, "code", r->code));
    EACH_VARIABLE (plan)
        if (v->output)
            wf_code_add(&plan->code, "wf_v->v%d = %s;\n", number_of(plan, v), v->name);
    wf_code_add(&plan->code, "}\n#define WF_SPECULATES %d\n", may_speculate(r));
    return WEFT_OK;
}

/* ---- Folds */

static void add_builtin_identity(wf_code *code, int op, const map_variable *v)
{
    static const char *const extremes[WF_DTYPE_LIMIT][2] = {[WEFT_F32] = {"INFINITY", "-INFINITY"},
                                                            [WEFT_F64] = {"INFINITY", "-INFINITY"},
                                                            [WEFT_I32] = {"INT_MAX", "INT_MIN"},
                                                            [WEFT_I64] = {"LONG_MAX", "LONG_MIN"},
                                                            [WEFT_I8] = {"127", "-128"},
                                                            [WEFT_I16] = {"32767", "-32768"},
                                                            [WEFT_U8] = {"255", "0"},
                                                            [WEFT_U16] = {"65535", "0"},
                                                            [WEFT_U32] = {"UINT_MAX", "0"},
                                                            [WEFT_U64] = {"ULONG_MAX", "0"}};
    if (op == WEFT_OP_PRODUCT)
        wf_code_add(code, "%s%s = 1;\n", v->name, wf_is_complex(v->dtype) ? ".re" : "");
    else if (op != WEFT_OP_SUM)
        wf_code_add(code, "%s = %s;\n", v->name, extremes[v->dtype][op == WEFT_OP_MAX]);
}

/* A NaN wins an extreme, as in weft_reduce. */
static void add_builtin_combine(wf_code *code, int op, const map_variable *v)
{
    const char *s = v->name;
    if (wf_is_complex(v->dtype))
        wf_code_add(code, "left.%s = weft_c%s(left.%s, right.%s);\n", s,
                    op == WEFT_OP_SUM ? "add" : "mul", s, s);
    else if (op <= WEFT_OP_PRODUCT)
        wf_code_add(code, "left.%s %c= right.%s;\n", s, op == WEFT_OP_SUM ? '+' : '*', s);
    else
        wf_code_add(code, "if (right.%s %c left.%s || right.%s != right.%s) left.%s = right.%s;\n",
                    s, op == WEFT_OP_MIN ? '<' : '>', s, s, s, s, s);
}

/* The rest of a function that runs statements over the outputs, starting from a state. */
static void open_outputs(map_plan *plan, const char *start)
{
    wf_code_add(&plan->code, "wf_state wf_s = %s;\n", start);
    EACH_VARIABLE (plan)
        if (v->output)
            wf_code_add(&plan->code, "%s %s = wf_s.%s;\n", wf_c_type(v->dtype), v->name, v->name);
}

static void close_outputs(map_plan *plan)
{
    EACH_VARIABLE (plan)
        if (v->output)
            wf_code_add(&plan->code, "wf_s.%s = %s;\n", v->name, v->name);
    wf_code_add(&plan->code, "return wf_s;\n}\n");
}

static weft_status add_operator(const map_request *r, map_plan *plan, wf_scope *scope)
{
    wf_code *code = &plan->code;
    open_function(plan, "wf_state wf_identity(const wf_values *wf_v)", true);
    open_outputs(plan, "{0}");
    if (r->identity)
        TRY(add_statements(scope, "options->fold.identity", r->identity));
    EACH_VARIABLE (plan)
        if (v->output && !r->combine)
            add_builtin_identity(code, r->head.op, v);
    close_outputs(plan);

    open_function(plan,
                  "wf_state wf_combine(const wf_values *wf_v, wf_state left, const wf_state right)",
                  true);
    if (r->combine)
        TRY(add_statements(scope, "options->fold.combine", r->combine));
    EACH_VARIABLE (plan)
        if (v->output && !r->combine)
            add_builtin_combine(code, r->head.op, v);
    wf_code_add(code, "return left;\n}\n");
    return WEFT_OK;
}

static weft_status add_fold(const map_request *r, map_plan *plan, wf_scope *scope)
{
    wf_code *code = &plan->code;
    wf_code_add(code, "typedef struct {\n");
    EACH_VARIABLE (plan) {
        if (v->output && wf_is_complex(v->dtype) && r->head.op > WEFT_OP_PRODUCT)
            return wf_refuse("%s is complex: its extreme needs options->fold.combine", v->name);
        if (v->output)
            wf_code_add(code, "    %s %s;\n", wf_c_type(v->dtype), v->name);
    }
    wf_code_add(code, "} wf_state;\n");
    TRY(add_operator(r, plan, scope));

    open_function(plan, "wf_state wf_lift(const wf_values *wf_v)", false);
    open_outputs(plan, "wf_identity(wf_v)");
    TRY(add_statements(scope, "code", r->code));
    close_outputs(plan);

    wf_code_add(code, "WF_FUNCTION void wf_conclude(wf_values *wf_v, wf_state wf_s)\n{\n");
    EACH_VARIABLE (plan)
        if (v->output)
            wf_code_add(code, "wf_v->v%d = wf_s.%s;\n", number_of(plan, v), v->name);
    wf_code_add(code, "}\n");
    return WEFT_OK;
}

/* ---- Sorts */

static weft_status add_comparison(const map_request *r, map_plan *plan, wf_scope *scope)
{
    wf_code *code = &plan->code;
    TRY(wf_check_in_scope(scope, "precedes", r->code));
    open_function(plan, "bool wf_precedes(const wf_values *wf_v, const wf_values *wf_w)", true);
    wf_code_add(code, "struct {\n");
    EACH_VARIABLE (plan)
        if (v->kind == KIND_ARRAY)
            wf_code_add(code, "    %s %s;\n", wf_c_type(v->dtype), v->name);
    wf_code_add(code, "} left, right;\n");
    EACH_VARIABLE (plan)
        if (v->kind == KIND_ARRAY)
            wf_code_add(code, "left.%s = wf_v->v%d, right.%s = wf_w->v%d;\n", v->name,
                        number_of(plan, v), v->name, number_of(plan, v));
    wf_code_add(code, "return (");
    wf_code_quote(code, "precedes", r->code, wf_add_portably, scope);
    wf_code_add(code, ");");
    wf_resume_generated(code);
    wf_code_add(code, "}\n");
    return WEFT_OK;
}

weft_status wf_generate_map(const map_request *request, map_plan *plan)
{
    wf_code *code = &plan->code;
    code->portable = true;
    code->fast_math = request->head.fast_math;
    add_operands(plan);
    wf_scope scope = {.code = code, .preamble = request->preamble};
    EACH_VARIABLE (plan)
        wf_share_name(&scope, v->name, strlen(v->name));
    wf_share_name(&scope, "left", strlen("left"));
    wf_share_name(&scope, "right", strlen("right"));
    wf_expect_text(&scope, request->code);
    wf_expect_text(&scope, request->combine);
    wf_expect_text(&scope, request->identity);
    TRY(wf_open_preamble(&scope));
    if (request->head.form == FORM_MAP)
        TRY(add_map(request, plan, &scope));
    else if (request->head.form == FORM_FOLD)
        TRY(add_fold(request, plan, &scope));
    else
        TRY(add_comparison(request, plan, &scope));
    TRY(wf_close_preamble(&scope));
    return wf_code_finish(code);
}
