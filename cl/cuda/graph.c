/* CUDA's graphs. While one is open, each launch becomes a node that follows the one before. */
#include "cl/cuda/state.h"

static weft_status open_graph(weft_context *ctx)
{
    wf_cuda_of(ctx)->last_node = NULL;
    return CU_CALL(ctx, GraphCreate, &wf_cuda_of(ctx)->graph, 0);
}

int wf_cuda_add_node(weft_context *ctx, const wf_cuda_kernel_node *node)
{
    wf_cuda *cuda = wf_cuda_of(ctx);
    void *before = cuda->last_node;
    return CU_RAW(ctx, GraphAddKernelNode, &cuda->last_node, cuda->graph, before ? &before : NULL,
                  before != NULL, node);
}

static weft_status close_graph(weft_context *ctx, void **executable)
{
    void *graph = wf_cuda_of(ctx)->graph;
    wf_cuda_of(ctx)->graph = NULL;
    weft_status status =
        executable ? CU_CALL(ctx, GraphInstantiateWithFlags, executable, graph, 0) : WEFT_OK;
    (void)CU_RAW(ctx, GraphDestroy, graph);
    return status;
}

static weft_status run_graph(weft_context *ctx, void *executable)
{
    return CU_CALL(ctx, GraphLaunch, executable, wf_cuda_of(ctx)->stream);
}

/* The driver frees one that is queued when it has run. */
static void release_graph(weft_context *ctx, void *executable)
{
    (void)CU_RAW(ctx, GraphExecDestroy, executable);
}

const wf_graphs wf_cuda_graphs = {open_graph, close_graph, run_graph, release_graph};
