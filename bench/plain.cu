// bench/plain.cl for the CUDA backend.
extern "C" __global__ void copy(const float4 *from, float4 *to)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    to[i] = from[i];
}
