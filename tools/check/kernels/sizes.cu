// The largest blocks and grids, for the cases of tools/check/launch.c.

// Each thread keeps a value that it loaded, while others overwrite the place that it came from.
__global__ void exchange(const int *in, int *out)
{
    __shared__ int ring[1024], scratch[1024];
    int me = threadIdx.x + blockDim.x * threadIdx.y;
    ring[me] = in[1024 * blockIdx.x + me];
    __syncthreads();
    int opposite = ring[1023 - me];
    __syncthreads();
    ring[me] = __shfl_xor_sync(~0U, opposite, 1);
    int total = weft_group_reduce(WEFT_OP_SUM, opposite, scratch);
    out[1024 * blockIdx.x + me] = total + 3 * opposite + ring[(me + 1) % 1024];
}

// The last thread of one block in every 2^20 writes its place in the grid, and the grid's size.
__global__ void mark_blocks(long long *out)
{
    if (blockIdx.x % (1 << 20) != 0)
        return;
    long long *mark = out + 2 * (blockIdx.x >> 20);
    if (threadIdx.x == blockDim.x - 1) {
        mark[0] = (long long)blockIdx.x * blockDim.x + threadIdx.x;
        mark[1] = gridDim.x;
    }
}
