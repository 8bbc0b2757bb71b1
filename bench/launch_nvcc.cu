// nvcc's build of the kernels that bench/launch.c gives to Weft.
#include <string.h>

#include "examples/cuda/keep_positive.cu"
#include "examples/cuda/number_cells.cu"
#include "examples/cuda/product.cu"
#include "examples/cuda/square.cu"

extern "C" int nvcc_launch(const char *name, const int64_t *grid, const int64_t *block,
                           void **arguments)
{
    void *kernel = strcmp(name, "square") == 0         ? (void *)square
                   : strcmp(name, "product") == 0      ? (void *)product
                   : strcmp(name, "number_cells") == 0 ? (void *)number_cells
                                                       : (void *)keep_positive;
    return cudaLaunchKernel(kernel, dim3(grid[0], grid[1], grid[2]),
                            dim3(block[0], block[1], block[2]), arguments);
}
