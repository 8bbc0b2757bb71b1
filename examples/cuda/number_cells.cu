// Numbers the cells of a volume from `first` on, with a thread for each and 64-bit indices.
#include <stdint.h>

__global__ void number_cells(int64_t *cells, dim3 size, int64_t first)
{
    int64_t x = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    int64_t y = (int64_t)blockIdx.y * blockDim.y + threadIdx.y;
    int64_t z = (int64_t)blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= size.x || y >= size.y || z >= size.z)
        return;
    int64_t index = (z * size.y + y) * size.x + x;
    cells[index] = first + index;
}
