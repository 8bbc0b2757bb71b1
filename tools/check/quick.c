/* The sample that `weft check` runs by default. Its time goes on compiling, so it has few dtypes.
 * It reaches every kernel file, which tests/portability
 * confirms, and holds a case for each fault that a driver has been seen to have. */
#include "tools/check/choice.h"

const char *const quick_cases[] = {
    "copy cast f32 to f64",
    "copy permutation 132, f32",

    /* Each kind of matrix instruction. */
    "gemm one off a tile f32",
    "gemm aligned f64",
    "gemm 3 x TF32, aligned f32",
    "gemm f16 into f32, aligned",
    "gemm emulated, aligned f64",
    "gemm small batch f32",
    "blas multiply, trsm f32 129x37",
    "blas multiply, trsm f64 200x2, triangular upper band",

    "linalg eigh f64, 1 of 71x71, random",
    "linalg cholesky f64, 1 of 71x71, random",
    "linalg qr f64, 1 of 71x71, random",
    "linalg lu rcond f64, 1 of 71x71, random",
    "linalg eigh f64, part of a large spectrum",
    "linalg lu f64, 37 of 16x16",
    "linalg lu f64, 33 of 41x41",
    "linalg svd f64, 37 of 16x16",
    /* Panels whose groups wait for each other, on a GPU. */
    "linalg lu f64, 1 of 300x37",
    "linalg qr f64, 1 of 300x37",
    "eig vectors f32, 1 of 71x71",
    "eig expm f32, 13 of 5x5",
    "linalg lu f64, 1 of 60001x3",
    "linalg qr f64, 1 of 60001x3",
    "einsum adb,cd->cba a=21",

    "fft smooth 256 c64",
    "fft Bluestein 134 c64",
    "fft long from real 40960 c64",
    "fft passes along a middle axis",

    "scan sum f32, 65 along axis 0 of 2",
    "scan sum i32, 20001 along axis 0 of 1",
    "enumerate i32, 1 of 20001",
    "compact f32",
    "histogram f32",
    "sort u32, 1 of",
    "sort i32, 1001 of 3",
    "kth i32",
    "search f32",
    "scatter-add f32 by i32",
    "scatter-add f32 by i32, 1 of 70001",
    "arange and linspace f32",
    "random uniform f32",

    "sparse product f32, banded 1023x1100",
    "sparse product f32, scattered 1023x1100",
    "sparse algebra f32, uneven",
    "krylov cg f32, sparse 1025",
    "krylov cg amg f32",
    "krylov bicgstab ilu f32",
    "tridiagonal f32, 65 of 37",
    "tridiagonal f32, 1 of 5003",
    "interpolate linear f32",

    "stencil 7-point, padded f32",
    "stencil wave step, tiny, wrap f32",
    "stencil scattered, constant f32",
    "stencil 5-point, 13 steps, constant f32",
    "stencil long filter f64",
    "stencil signal f32",

    /* Users' own code. */
    "map axpy f32",
    "map axpy f32, rank 3",
    "map-scan in order, axis 1 of 3x5001",
    "map-sort by two keys, axis 1 of 3x7001",
    "nd stencil f32 3x21x70",
    "launch lanes",
    "launch group scan, reduce and sort",
    "launch blocks of 1024",
    "launch OpenCL C, groups of 1024",
    "launch 2^32 threads",

    "program of 3 steps",
    "program with a fused sum f32, axis 1 of 3x",
};
const int quick_case_count = COUNT(quick_cases);
