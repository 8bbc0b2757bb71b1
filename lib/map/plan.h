/* From a call's texts and named arguments to generated code and operands. */
#ifndef WF_MAP_PLAN_H
#define WF_MAP_PLAN_H

#include "lib/map/problem.h"
#include "lib/text/text.h"

typedef enum { FORM_MAP, FORM_FOLD, FORM_SORT } map_form;

/* All that the generated code depends on, but for the names. The head has no padding. */
typedef struct {
    struct {
        uint8_t form, fast_math, op, count;
        struct {
            uint8_t kind, dtype, output;
        } args[WEFT_MAX_TEXT_ARGS];
    } head;
    const char *code, *combine, *identity, *preamble;
    const weft_arg *args;
} map_request;

typedef struct {
    wf_code code;
    int count;
    map_variable variables[WEFT_MAX_TEXT_ARGS]; /* in the order of their kinds */
    int64_t state_bytes;
    int cost;
    bool has_preamble;
} map_plan;

/* Checks the texts' sizes and each argument on its own, and fills the rest of the request. Then
 * finds or makes the plan, which lasts until the public call ends. */
weft_status wf_plan_map(weft_context *ctx, map_request *request, int count, const map_plan **plan);

/* Fills plan->code. */
weft_status wf_generate_map(const map_request *request, map_plan *plan);

/* A call's operands, which `operands` points into. */
typedef struct {
    const map_plan *plan;
    operand_list operands;
    weft_array list[WEFT_MAX_TEXT_ARGS];
} map_call;

/* The one shape of the outputs, and the name of the first. */
weft_status wf_shape_of_outputs(int count, const weft_arg *args, weft_shape *shape,
                                const char **name);

/* Takes the arguments, broadcasts the inputs to `shape`, which is that of `target`, and makes the
 * indices and sizes. It touches no memory. */
weft_status wf_bind_operands(map_call *call, const map_plan *plan, const weft_arg *args,
                             const weft_shape *shape, const char *target);

/* Stages the outputs and then the inputs, and gives the bytes that the call will move. */
weft_status wf_stage_operands(weft_context *ctx, map_call *call, int64_t *bytes);

/* wf_merge_axes for the arrays and the counters, in the order of the strides of `lead`, which is
 * merged with them and must not be one of them. */
int wf_merge_operands(map_call *call, weft_array *lead, int first, int end);

/* Appends an axis of size 1 to them. */
void wf_append_axis(map_call *call);

#endif
