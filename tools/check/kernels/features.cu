// Kernels for the cases of tools/check/launch.c, which has the values that each must give.
#include <cuda_runtime.h>
#include <stdint.h>

#define PASTE(a, b) a##b
#define SUM(first, ...) ((first) + PASTE(add, 2)(__VA_ARGS__))
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600 && !defined(NOTHING)
typedef float real;
#else
#error "the wrong branch"
#endif

const int WIDTH = 4;
enum { ROWS = WIDTH - 2, CELLS = ROWS * WIDTH };
__constant__ float powers[] = {1, 2, 4, 8};
__constant__ float offsets[WIDTH];
__device__ unsigned calls;

struct span {
    const real *first;
    int length;
};

typedef struct __align__(8)
{
    char tag;
    float scale;
    long long shift;
}
settings;

__device__ real total(const real *values, int count);

static __device__ __forceinline__ real add2(real a, real b)
{
    return a + b;
}

__device__ real *second(real *values)
{
    return values + 1;
}

// One helper reads all four kinds of memory. The names are keywords or built-ins in OpenCL.
extern "C" __global__ void __launch_bounds__(64)
    spaces(const real *__restrict__ global, real *half, settings kernel, bool constant)
{
    __shared__ real local[ROWS][WIDTH];
    __shared__ int length;
    extern __shared__ char pool[];
    real *dynamic = reinterpret_cast<real *>(pool), own[WIDTH], dot = 0;
    real(*rows)[WIDTH] = local;
    if (threadIdx.x < CELLS)
        rows[threadIdx.x / WIDTH][threadIdx.x % WIDTH] = dynamic[threadIdx.x] = global[threadIdx.x];
    if (threadIdx.x == CELLS)
        length = sizeof powers / sizeof *powers;
    __syncthreads();
    for (int i = 0, j = WIDTH - 1; i < WIDTH; i++, j--)
        own[i] = real(j) *global[i];
    span last = { &local[1][0], length};
    switch (threadIdx.x) {
    case 0:
        dot = total(global, length);
        break;
    case ROWS - 1:
        dot = total(last.first, last.length);
        break;
    case 2:
        dot = SUM(total(own, WIDTH), total(powers, WIDTH), *second(own));
        break;
    default:
        dot = threadIdx.x == 3 ? *second(dynamic) : total(offsets, WIDTH);
    }
    if (threadIdx.x < 5)
        half[threadIdx.x] = kernel.scale * dot + (constant ? kernel.shift : kernel.tag);
    atomicAdd(&calls, 1);
}

__device__ real total(const real *values, int count)
{
    real sum = 0;
    while (count-- > 0)
        sum += *values++;
    return sum;
}

__device__ float block_sum(float value)
{
    static __shared__ float of_warps[32];
    for (int step = warpSize / 2; step > 0; step >>= 1)
        value += __shfl_down_sync(0xffffffff, value, step);
    if (threadIdx.x % 32 == 0)
        of_warps[threadIdx.x / 32] = value;
    __syncthreads();
    return of_warps[0] + of_warps[1];
}

// For a block of 64 threads.
__global__ void lanes(long long *out)
{
    const unsigned all = 0xffffffffu;
    int i, me = threadIdx.x;
    for (i = me; i < 1; i++)
        __nanosleep(100);
    for (i = 0; i < 2; i++)
        __syncwarp();
    out += 12 * me;
    out[0] = __shfl_sync(all, me, 5);
    out[1] = __shfl_sync(all, (1LL << 40) + me, me + 1, 8);
    out[2] = __shfl_up_sync(all, me, 3, 16);
    out[3] = __shfl_down_sync(all, (double)me, 2);
    out[4] = __shfl_xor_sync(all, (unsigned)me, 9);
    out[5] = __ballot_sync(all, me % 3 == 0);
    out[6] = __any_sync(all, me == 40) + 2 * __all_sync(all, me < 50);
    out[7] = __activemask();
    out[8] = __lanemask_lt();
    out[9] = __syncthreads_count(me % 5 == 0) + 100 * __syncthreads_or(me == 7);
    out[10] = __ffs(me) + 100 * __popc(me) + 10000 * __clz(me);
    out[11] = block_sum(me);
}

__global__ void atomics(float *sums, int *ints, unsigned long long *wide)
{
    __shared__ float2 of_block;
    int me = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0)
        of_block = make_float2(0, 0);
    __syncthreads();
    atomicAdd(&of_block.y, 0.5f);
    atomicAdd(sums, me);
    atomicMax(ints, me);
    atomicMin(ints + 1, -me);
    atomicSub(ints + 2, 2);
    atomicOr(ints + 3, 1 << me % 30);
    atomicInc((unsigned *)ints + 4, 9);
    atomicAdd(wide, 1ULL << 33);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(sums + 1, of_block.y);
}

// A float3 is twelve bytes, and abs is signed.
__global__ void mathematics(const float3 *points, float4 *out)
{
    float3 p = points[threadIdx.x];
    float sine, cosine;
    sincosf(p.z, &sine, &cosine);
    out[threadIdx.x] = make_float4(sqrtf(p.x * p.x + powf(p.y, 2)), sine - cos(p.z) * cosine,
                                   max(p.x, min(p.y, 0.25f)) + (abs(-3) - 4), fmaxf(expf(p.x), 1));
}

__global__ void groups(const float *in, float *out, int *order, int count)
{
    __shared__ float scratch[128], keys[300];
    __shared__ int places[300];
    int me = threadIdx.x + blockDim.x * threadIdx.y, threads = blockDim.x * blockDim.y;
    out[3 * me] = weft_group_reduce(WEFT_OP_MAX, in[me], scratch);
    out[3 * me + 1] = weft_group_scan(WEFT_OP_SUM, in[me], scratch);
    out[3 * me + 2] = weft_group_scan_exclusive(WEFT_OP_SUM, me, places);
    for (int i = me; i < count; i += threads)
        keys[places[i] = i] = in[i];
    weft_group_sort_by_key(keys, places, count);
    for (int i = me; i < count; i += threads)
        order[i] = places[i];
}

// The host's code is passed over.
int main(int argc, char **argv)
{
    lanes<<<1, 64>>>(nullptr);
    return cudaDeviceSynchronize();
}
