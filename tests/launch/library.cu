// CUDA's own library, for test_language.py.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;

struct best {
    float value;
    int place;
};
__device__ best better(best a, best b)
{
    return b.value > a.value ? b : a;
}

// For 64 threads.
__global__ void groups(const float *in, float *out)
{
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto tile = cg::tiled_partition<8>(warp);
    __shared__ float kept[64];
    float x = in[block.thread_rank()];
    for (unsigned round = 0; round < block.size() / 64; round++) {
        kept[block.thread_rank()] = x;
        cg::sync(block);
    }
    out += 9 * block.thread_rank();
    out[0] = kept[63 - threadIdx.x];
    out[1] = cg::reduce(warp, x, cg::plus<float>());
    out[2] = cg::reduce(tile, x, cg::greater<float>{});
    out[3] = cg::reduce(warp, best{x, (int)threadIdx.x}, better).place;
    out[4] = tile.shfl(x, 3);
    out[5] = cg::exclusive_scan(tile, x);
    out[6] = tile.ballot(x > 0);
    out[7] = 10 * warp.meta_group_rank() + tile.meta_group_rank();
    dim3 d = {4};
    out[8] = d.x + 10 * d.y + 100 * tile.meta_group_size();
}

__global__ void halves(const half *a, const half *b, half *out, float *rounded, half *total)
{
    int i = threadIdx.x;
    half2 pair = __hmul2(__halves2half2(a[i], b[i]), __float2half2_rn(3));
    out += 6 * i;
    out[0] = a[i] + b[i];
    out[1] = __hdiv(a[i], b[i]);
    out[2] = __hfma(a[i], b[i], a[i]);
    out[3] = __high2half(pair);
    out[4] = a[i] < b[i] ? -a[i] : (half)i;
    out[5] = 1 + 0x1p-11 + 0x1p-40; // a tie, had it been rounded to float first
    rounded[i] = (float)__nv_bfloat16(__half2float(a[i]));
    atomicAdd(total + i % 2, __float2half(1 + i % 2));
}

struct view {
    const float *from;
    float *to;
    int count;
    bool negates;
};
struct switches {
    bool on;
    float by;
};

template <class T, int SCALE> __global__ void scale(view v, switches s, T shift)
{
    int k = 0;
    assert(++k);
    assert(v.count > 0);
    if (threadIdx.x < v.count)
        v.to[threadIdx.x] =
            (v.negates ? -SCALE : SCALE) * v.from[threadIdx.x] + shift + k + s.on * s.by;
}

void launch_it(view v)
{
    scale<int, 3><<<1, 32>>>(v, {}, 1);
}
