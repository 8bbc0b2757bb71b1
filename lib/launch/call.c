/* Calls of the user's helpers, CUDA's built-in names, and the little assembly that is portable. */
#include <string.h>

#include "lib/launch/parser.h"

enum { VARIES = 1, MEETS = 2, LANES = 4, GROUPS = 8, UNIFORM = 16 };

/* The first prefix that fits says how a built-in name behaves. Any other is a pure function. */
static const struct {
    const char *prefix;
    unsigned traits;
} builtins[] = {
    {"threadIdx", VARIES},
    {"atomic", VARIES},
    {"__lanemask_", VARIES},
    {"__syncthreads_", MEETS | LANES | UNIFORM},
    {"__syncthreads", MEETS},
    {"__syncwarp", MEETS},
    {"__activemask", VARIES | MEETS},
    {"__shfl", VARIES | MEETS | LANES},
    {"__ballot", VARIES | MEETS | LANES},
    {"__any", VARIES | MEETS | LANES},
    {"__all", VARIES | MEETS | LANES},
    {"weft_group_reduce", MEETS | GROUPS | UNIFORM},
    {"weft_group_", VARIES | MEETS | GROUPS},
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Reads what follows the '(' of a call. */
static flow *read_arguments(parser *p, instance *call)
{
    flow *all = NULL;
    while (!wf_pass(p, ")")) {
        if (call->count > 0)
            wf_need_copy(p, ",");
        value v = wf_decayed(p, wf_assignment(p));
        call->arguments =
            wf_read_grow(p->r, call->arguments, call->count, &call->capacity, sizeof v);
        call->arguments[call->count++] = v;
        all = wf_join(p, all, v.flow);
    }
    return all;
}

value wf_call(parser *p, const token *name, const symbol *function)
{
    const char *text = name->word->text;
    if (function->is_kernel || !function->definition || !p->current || !wf_at(p, "("))
        wf_reject(p->r, name, "%s %s", text,
                  function->is_kernel     ? "is a kernel, which another cannot launch"
                  : !function->definition ? "is not defined as a __device__ function"
                                          : "is a function, which can only be called by another");
    for (const instance *caller = p->current; caller; caller = caller->caller)
        if (caller->function == function)
            wf_reject(p->r, name, "%s calls itself, and recursion is not supported", text);
    instance *call = NEW(p->r, instance);
    *call = (instance){.caller = p->current, .call = name, .function = function};
    p->at++;
    wf_say_piece(p, (piece){.callee = call});
    wf_say(p, wf_at(p, ")") ? "(frame" : "(frame,");
    read_arguments(p, call);
    call->control = wf_control(p);
    call->result = (value){.type = wf_fresh(p, function->type), .flow = wf_new_flow(p)};
    call->next = p->current->next;
    p->current->next = call;
    return call->result;
}

value wf_builtin(parser *p, const token *name)
{
    const char *text = name->word->text;
    unsigned traits = 0;
    for (int i = WF_COUNT(builtins) - 1; i >= 0; i--)
        traits = starts_with(text, builtins[i].prefix) ? builtins[i].traits : traits;
    /* Constants such as FLT_MAX are spelled alike everywhere. */
    bool is_constant = text[0] >= 'A' && text[0] <= 'Z' && !wf_at(p, "(");
    if (!is_constant && !wf_at(p, "( ::") &&
        !wf_spelled(name, "threadIdx blockIdx blockDim gridDim warpSize"))
        wf_reject(p->r, name, "%s is not declared", text);
    if (wf_at(p, "::"))
        wf_unexpected(p, "'('");
    wf_say(p, is_constant || traits & GROUPS ? text : wf_read_text(p->r, "CUDA(%s)", text));

    value result = {.type = &wf_opaque};
    instance call = {0};
    if (wf_pass(p, "("))
        result.flow = read_arguments(p, &call);
    /* OpenCL C has no default arguments, nor macros that could count them. */
    if (starts_with(text, "__shfl") && call.count == 3)
        p->out->at[p->out->count - 1].text = ", 32)";
    if (starts_with(text, "__syncwarp") && call.count == 0)
        p->out->at[p->out->count - 1].text = "~0U)";
    if (starts_with(text, "__ld") && call.count == 1 && call.arguments[0].type->kind == POINTER)
        result.type = call.arguments[0].type->inner;
    if (traits & (VARIES | UNIFORM))
        result.flow = wf_new_flow(p);
    if (traits & VARIES)
        wf_vary(p, result.flow);
    if (traits & MEETS)
        wf_meet(p, name, NULL);
    p->uses_lanes |= (traits & LANES) != 0;
    p->uses_groups |= (traits & GROUPS) != 0;
    return result;
}

/* CUDA C has no other way to read a lane's number and masks than asm("mov.u32 %0, %%laneid;"). */
void wf_inline_assembly(parser *p)
{
    static const char *const registers[] = {"laneid",      "lanemask_lt", "lanemask_le",
                                            "lanemask_gt", "lanemask_ge", "lanemask_eq"};
    const token *keyword = p->at++;
    wf_omit(p, "volatile __volatile__");
    wf_need(p, "(");
    const token *instruction = p->at;
    const char *text = instruction->word->text;
    p->at += instruction->kind == QUOTED;
    const char *end = strchr(text, ';');
    for (int i = 0; starts_with(text, "\"mov.") && i < WF_COUNT(registers); i++) {
        if (!end || strchr(end + 1, '%') || !strstr(text, registers[i]) || !wf_omit(p, ":") ||
            p->at->kind != QUOTED)
            continue;
        p->at++;
        value target = wf_assignment(p);
        if (target.variable)
            wf_vary(p, target.variable->flow);
        wf_say(p, wf_read_text(p->r, "= CUDA(__%s)()", registers[i]));
        wf_need(p, ")");
        wf_need_copy(p, ";");
        return;
    }
    wf_reject(p->r, keyword,
              "assembly is not supported, but for reading %%laneid and the lane masks");
}
