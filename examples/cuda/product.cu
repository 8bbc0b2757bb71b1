// c = a b for an m x k and a k x n matrix. A block of TILE x TILE threads makes one tile of c, from
// tiles of a and b that it keeps in shared memory.
#define TILE 16

__device__ float element(const float *matrix, int rows, int columns, int row, int column)
{
    return row < rows && column < columns ? matrix[(size_t)row * columns + column] : 0.0f;
}

__global__ void product(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    int row = blockIdx.y * TILE + threadIdx.y, column = blockIdx.x * TILE + threadIdx.x;
    float sum = 0;
    for (int start = 0; start < k; start += TILE) {
        left[threadIdx.y][threadIdx.x] = element(a, m, k, row, start + threadIdx.x);
        right[threadIdx.y][threadIdx.x] = element(b, k, n, start + threadIdx.y, column);
        __syncthreads();
#pragma unroll
        for (int i = 0; i < TILE; i++)
            sum += left[threadIdx.y][i] * right[i][threadIdx.x];
        __syncthreads();
    }
    if (row < m && column < n)
        c[(size_t)row * n + column] = sum;
}
