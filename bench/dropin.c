/* What libweftblas adds to a short call. The same call goes in turn to libweftblas and straight to
 * the system's libblas.so.3, each through a pointer, and the quickest of many rounds counts. */
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

enum { CALLS = 2000, ROUNDS = 500, COLUMN_MAJOR = 102, NO_TRANS = 111 };

typedef void function(void);
function ddot_, dgemv_, dgemm_, cblas_ddot, cblas_dgemv, cblas_dgemm;

static double a[16 * 16], x[16 * 16], y[16 * 16];
static const int one = 1, eight = 8, sixteen = 16;
static const double alpha = 1, beta = 0;

typedef const void *in;

static void fortran_dot(function *f)
{
    ((double (*)(in, in, in, in, in))f)(&eight, a, &one, x, &one);
}

static void fortran_gemv(function *f)
{
    ((void (*)(in, in, in, in, in, in, in, in, in, void *, in, size_t))f)(
        "N", &sixteen, &sixteen, &alpha, a, &sixteen, x, &one, &beta, y, &one, 1);
}

static void fortran_gemm(function *f)
{
    ((void (*)(in, in, in, in, in, in, in, in, in, in, in, void *, in, size_t, size_t))f)(
        "N", "N", &eight, &eight, &eight, &alpha, a, &eight, x, &eight, &beta, y, &eight, 1, 1);
}

static void c_dot(function *f)
{
    ((double (*)(int, in, int, in, int))f)(8, a, 1, x, 1);
}

static void c_gemv(function *f)
{
    ((void (*)(int, int, int, int, double, in, int, in, int, double, void *, int))f)(
        COLUMN_MAJOR, NO_TRANS, 16, 16, 1, a, 16, x, 1, 0, y, 1);
}

static void c_gemm(function *f)
{
    ((void (*)(int, int, int, int, int, int, double, in, int, in, int, double, void *, int))f)(
        COLUMN_MAJOR, NO_TRANS, NO_TRANS, 8, 8, 8, 1, a, 8, x, 8, 0, y, 8);
}

static double nanoseconds(void (*call)(function *), function *f)
{
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int i = 0; i < CALLS; i++)
        call(f);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (1e9 * (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec)) /
           CALLS;
}

int main(void)
{
    static const struct {
        const char *name;
        int size;
        function *ours;
        void (*call)(function *);
    } rows[] = {{"ddot_", 8, ddot_, fortran_dot},     {"cblas_ddot", 8, cblas_ddot, c_dot},
                {"dgemv_", 16, dgemv_, fortran_gemv}, {"cblas_dgemv", 16, cblas_dgemv, c_gemv},
                {"dgemm_", 8, dgemm_, fortran_gemm},  {"cblas_dgemm", 8, cblas_dgemm, c_gemm}};
    for (int i = 0; i < 16 * 16; i++)
        a[i] = x[i] = 1.0 / (i + 1);
    void *library = dlopen("libblas.so.3", RTLD_NOW);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        function *theirs = library ? (function *)dlsym(library, rows[i].name) : NULL;
        if (!theirs) {
            fprintf(stderr, "no %s to compare with: %s\n", rows[i].name, dlerror());
            return 1;
        }
        double host = INFINITY, weft = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            host = fmin(host, nanoseconds(rows[i].call, theirs));
            weft = fmin(weft, nanoseconds(rows[i].call, rows[i].ours));
        }
        printf("%-12s of %2d: %6.1f ns, and %6.1f ns in the host's BLAS alone: %+.1f ns\n",
               rows[i].name, rows[i].size, weft, host, weft - host);
    }
    return 0;
}
