/* A call that writes its output in several steps could run out of memory between them. A workspace
 * query finds that out first: it takes the same scratch, and runs no row of the dispatch table.
 * Work that outlives the call, such as a plan, must clear ctx->queries_workspace while it runs. */
#ifndef WF_CORE_WORKSPACE_H
#define WF_CORE_WORKSPACE_H

#include "lib/core/call.h"

/* Evaluates `body`, whose operands must be staged, as a query in a frame of its own. */
#define WF_QUERY_WORKSPACE(ctx, body)                                                              \
    ((ctx)->queries_workspace = true, wf_end_query(ctx, WF_CALL(ctx, body)))

static inline weft_status wf_end_query(weft_context *ctx, weft_status status)
{
    ctx->queries_workspace = false;
    return status;
}

#endif
