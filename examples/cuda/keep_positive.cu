// Gathers the positive values, in any order. The lanes that have one take their places with a
// single atomic between them. That needs real warps, so a GPU.
__device__ unsigned lanes_below()
{
    unsigned mask;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(mask));
    return mask;
}

__device__ int take_place(int *count)
{
    unsigned active = __activemask();
    int rank = __popc(active & lanes_below());
    int first = 0;
    if (rank == 0)
        first = atomicAdd(count, __popc(active));
    return __shfl_sync(active, first, __ffs(active) - 1) + rank;
}

__global__ void keep_positive(const float *values, int n, float *kept, int *count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && values[i] > 0)
        kept[take_place(count)] = values[i];
}
