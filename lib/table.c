/* Expands lib/table.def into the dispatch table. */
#include "config.h"

#include "lib/core/dispatch.h"
#include "lib/table.h"

const wf_backend *const wf_backends[] = {
#ifdef HAVE_OPENCL
    &wf_opencl_backend, &wf_cuda_backend,
#endif
    &wf_cpu_backend, NULL};

#ifdef HAVE_OPENCL
#define DEVICE_ROW(operation, provider, function) ROW(WF_ROWS_DEVICE, operation, provider, function)
#else
#define DEVICE_ROW(operation, provider, function)
#endif
#define CPU_ROW(operation, provider, function) ROW(WF_ROWS_CPU, operation, provider, function)

/* First pass: the number of each operation's first row. */
#define OPERATION(name, ...) name##_first_row, name##_no_row = name##_first_row - 1,
#define ROW(rows, operation, provider, function) function##_row,
enum {
#include "lib/table.def"
};
#undef OPERATION
#undef ROW

/* Second pass: each operation's description and typed entry point, and for each row two functions
 * that give the problem its type back. */
/* clang-format off */
#define OPERAND(field, ...) {#field, offsetof(problem_type, field), __VA_ARGS__}
#define IN(field) OPERAND(field, .read = true)
#define OUT(field) OPERAND(field, .written = true)
#define INOUT(field) OPERAND(field, .read = true, .written = true)
#define ALSO_IN(field) OPERAND(field, .read = true, .minor = true)
#define ALSO_OUT(field) OPERAND(field, .written = true, .minor = true)
#define LIST(field, count) OPERAND(field, .read = true, .written = true, .count_offset = offsetof(problem_type, count))
#define PARTS(function) {#function, .minor = true, .keep = (function)}
/* clang-format on */
#define OPERATION(name, ...)                                                                       \
    static const wf_operand *name##_operands(void)                                                 \
    {                                                                                              \
        typedef name##_problem problem_type;                                                       \
        static const wf_operand operands[] = {__VA_ARGS__, {0}};                                   \
        return operands;                                                                           \
    }                                                                                              \
    const wf_operation wf_##name##_operation = {#name, name##_first_row, sizeof(name##_problem),   \
                                                name##_operands};                                  \
    bool wf_accepts_##name(weft_context *ctx, const name##_problem *problem)                       \
    {                                                                                              \
        return wf_accepts(ctx, &wf_##name##_operation, problem);                                   \
    }                                                                                              \
    weft_status wf_dispatch_##name(weft_context *ctx, const name##_problem *problem)               \
    {                                                                                              \
        return wf_dispatch(ctx, &wf_##name##_operation, ctx->backend->rows, problem);              \
    }
#define ROW(rows, operation, provider, function)                                                   \
    static bool function##_accepts_any(weft_context *ctx, const void *problem)                     \
    {                                                                                              \
        return function##_accepts(ctx, problem);                                                   \
    }                                                                                              \
    static weft_status function##_run_any(weft_context *ctx, const void *problem)                  \
    {                                                                                              \
        return function##_run(ctx, problem);                                                       \
    }
#include "lib/table.def"
#undef OPERATION
#undef ROW

/* Third pass: the rows. */
#define OPERATION(name, ...)
#define ROW(rows, operation, provider, function)                                                   \
    {&wf_##operation##_operation, rows, provider, function##_accepts_any, function##_run_any},
const wf_row wf_table[] = {
#include "lib/table.def"
};
const int wf_table_rows = WF_COUNT(wf_table);

weft_status wf_dispatch_on_host(weft_context *ctx, const wf_operation *operation,
                                const void *problem)
{
    return WF_AT_ONCE(ctx, wf_dispatch(ctx, operation, WF_ROWS_CPU, problem));
}
