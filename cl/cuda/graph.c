/* CUDA's graphs. While one is open, each launch becomes a node that follows the one before. */
#include "cl/cuda/state.h"

enum { PROGRAMMATIC_PORT = 1, PROGRAMMATIC_TYPE = 1 }; /* of an edge, from cuda.h */

static weft_status open_graph(weft_context *ctx)
{
    wf_cuda_of(ctx)->last_node = NULL;
    return CU_CALL(ctx, GraphCreate, &wf_cuda_of(ctx)->graph, 0);
}

/* From sm_90 on, the edge lets a kernel start early, which hides most of the time of starting it.
 * It then waits for the one before in weft_enter_kernel, of cl/shim/entry.cl. */
int wf_cuda_add_node(weft_context *ctx, const wf_cuda_kernel_node *node)
{
    wf_cuda *cuda = wf_cuda_of(ctx);
    void *before = cuda->last_node;
    bool early = before && wf_features_of(ctx)->ptx >= 90 && wf_cu.GraphAddDependencies;
    size_t plain_edges = before && !early;
    int error = CU_RAW(ctx, GraphAddKernelNode, &cuda->last_node, cuda->graph,
                       plain_edges ? &before : NULL, plain_edges, node);
    if (error != 0 || !early)
        return error;
    const wf_cuda_edge edge = {.from_port = PROGRAMMATIC_PORT, .type = PROGRAMMATIC_TYPE};
    return CU_RAW(ctx, GraphAddDependencies, cuda->graph, &before, &cuda->last_node, &edge, 1);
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
