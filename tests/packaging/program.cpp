// The installed headers, read as C++.
#include <weft.h>
#if __has_include(<weft/opencl.h>)
#include <weft/cuda.h>
#include <weft/opencl.h>
#endif

int main()
{
    double a[2][2] = {{1, 2}, {3, 4}};
    weft_array matrix = weft_host(a, WEFT_F64, WEFT_SHAPE(2, 2));
    weft_context *ctx = nullptr;
    bool failed = weft_open("cpu", &ctx) ||
                  weft_gemm(ctx, weft_real(1), matrix, matrix, weft_real(0), matrix, nullptr);
    weft_close(ctx);
    return failed || a[0][0] != 7 || a[1][1] != 22;
}
