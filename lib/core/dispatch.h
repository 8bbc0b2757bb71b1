/* The dispatch table with its types erased, and the choice of a row. lib/table.c builds the table,
 * and is the only caller of wf_dispatch. */
#ifndef WF_CORE_DISPATCH_H
#define WF_CORE_DISPATCH_H

#include "lib/core/operation.h"

typedef struct {
    const wf_operation *operation;
    wf_rows rows;
    const char *provider;
    bool (*accepts)(weft_context *ctx, const void *problem);
    weft_status (*run)(weft_context *ctx, const void *problem);
} wf_row;

extern const wf_row wf_table[];
extern const int wf_table_rows;

bool wf_accepts(weft_context *ctx, const wf_operation *operation, const void *problem);
weft_status wf_dispatch(weft_context *ctx, const wf_operation *operation, wf_rows rows,
                        const void *problem);

/* Sets up a context's preferences from $WEFT_PROVIDER. ctx->choices is freed with free(). */
weft_status wf_choices_open(weft_context *ctx);
weft_status wf_prefer(weft_context *ctx, const char *providers);

/* The row that wf_dispatch would run. */
weft_status wf_choose_row(weft_context *ctx, const wf_operation *operation, wf_rows rows,
                          const void *problem, const wf_row **row);

/* Does work(ctx, argument) as the row's answer to the problem, for the trace, the profile and
 * weft_last_providers. */
weft_status wf_serve(weft_context *ctx, const wf_row *row, const void *problem,
                     weft_status (*work)(weft_context *ctx, const void *argument),
                     const void *argument);

/* The bytes that a problem reads and writes, as the profile counts them. */
int64_t wf_bytes_moved(const wf_operation *operation, const void *problem);

#endif
