/* The dispatch table with its types erased, and the choice of a row. lib/table.c builds the table,
 * and is the only caller of wf_dispatch. */
#ifndef WF_CORE_DISPATCH_H
#define WF_CORE_DISPATCH_H

#include "lib/core/context.h"

typedef struct {
    const char *name; /* NULL ends a list */
    size_t offset;    /* of the weft_array in the problem */
    bool read, written;
    size_t count_offset; /* of the int that counts a list of arrays; 0 for a single one */
} wf_operand;

typedef struct {
    const char *name;
    int first_row; /* its rows follow each other in the table */
    const wf_operand *(*operands)(void);
} wf_operation;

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

/* Adds to the list that weft_last_providers gives. */
void wf_note_provider(weft_context *ctx, const wf_row *row);
/* NULL unless exactly one row has served the present call. */
const wf_row *wf_sole_provider(const weft_context *ctx);

#endif
