/* The CUDA kernels of examples/cuda through weft_launch, against nvcc's build of the same text. */
#include "config.h"

#include <stdio.h>
#include <string.h>

#include "bench/harness.h"

enum { MAX_ARGUMENTS = 6 };

extern const char *const bench_sources[];

typedef struct {
    bench *b;
    const char *name;
    weft_shape grid, block;
    int count;
    weft_array arguments[MAX_ARGUMENTS];
    int result;  /* the argument to compare */
    int counter; /* one to zero before each launch; 0: none */
    const char *source;
    void *pointers[MAX_ARGUMENTS];
    int64_t values[MAX_ARGUMENTS][2];
} job;

static void run_weft(void *argument)
{
    const job *j = argument;
    if (j->counter)
        must(weft_copy(j->b->ctx, weft_int(0), j->arguments[j->counter]));
    must(weft_launch(j->b->ctx, j->source, j->name, j->grid, j->block, j->count, j->arguments,
                     NULL));
}

#ifdef HAVE_CUDA
#include <cuda_runtime_api.h>

int nvcc_launch(const char *name, const int64_t *grid, const int64_t *block, void **arguments);

static void run_nvcc(void *argument)
{
    job *j = argument;
    void *arguments[MAX_ARGUMENTS];
    for (int i = 0; i < j->count; i++)
        arguments[i] = j->pointers[i] ? (void *)&j->pointers[i] : j->values[i];
    if (j->counter)
        cuda_must(cudaMemsetAsync(j->pointers[j->counter], 0, sizeof(int), NULL),
                  "cudaMemsetAsync");
    cuda_must(nvcc_launch(j->name, j->grid.dims, j->block.dims, arguments), "nvcc's kernel");
}

/* Here arrays of up to three elements are passed by value, and the counter is the exception. */
static void compare_with_nvcc(job *j, double seconds)
{
    for (int i = 0; i < j->count; i++) {
        weft_array a = j->arguments[i];
        if (weft_size(a) > 3 || (i > 0 && i == j->counter))
            j->pointers[i] = cuda_copy_of(j->b, a);
        else
            must(weft_copy(j->b->ctx, a, weft_host(j->values[i], a.dtype, weft_shape_of(a))));
    }
    weft_array result = j->arguments[j->result];
    int64_t bytes = weft_size(result) * weft_dtype_size(result.dtype);
    cuda_must(cudaMemset(j->pointers[j->result], 0, (size_t)bytes), "cudaMemset");
    report(j->b, seconds, "nvcc", time_cuda(run_nvcc, j));
    report_error(j->b, "differs from nvcc's",
                 memcmp(case_download(j->b, result),
                        cuda_download(j->b, j->pointers[j->result], bytes), (size_t)bytes) != 0,
                 0);
}
#endif

static void measure(job *j)
{
    for (const char *const *entry = bench_sources; *entry; entry += 2)
        j->source = strstr(*entry, j->name) ? entry[1] : j->source;
    double seconds = time_weft(j->b, run_weft, NULL, j);
    if (!j->b->nvidia)
        printf("launch %-37s %10.4f ms\n", j->name, 1e3 * seconds);
#ifdef HAVE_CUDA
    else
        compare_with_nvcc(j, seconds);
#endif
    case_end(j->b);
}

void run_benchmarks(bench *b)
{
    if (strcmp(b->device.id, "cpu") == 0)
        return;
    int64_t n = b->small ? 1 << 22 : 1 << 26;
    int64_t side = b->small ? 512 : 4096;
    uint32_t size[] = {500, 400, b->small ? 30 : 300};
    weft_array order = weft_int(side);
    if (case_begin(b, "launch square f32 2^%d", __builtin_ctzll(n)))
        measure(&(job){b,
                       "square",
                       WEFT_SHAPE(n / 256 / 4, 1, 1),
                       WEFT_SHAPE(256, 1, 1),
                       3,
                       {case_random(b, WEFT_F32, WEFT_SHAPE(n)),
                        case_array(b, WEFT_F32, WEFT_SHAPE(n)), weft_int(n)},
                       .result = 1});
    if (case_begin(b, "launch product f32 %d", (int)side))
        measure(&(job){b,
                       "product",
                       WEFT_SHAPE(side / 16, side / 16, 1),
                       WEFT_SHAPE(16, 16, 1),
                       6,
                       {case_random(b, WEFT_F32, WEFT_SHAPE(side, side)),
                        case_random(b, WEFT_F32, WEFT_SHAPE(side, side)),
                        case_array(b, WEFT_F32, WEFT_SHAPE(side, side)), order, order, order},
                       .result = 2});
    if (case_begin(b, "launch number_cells %ux%ux%u", size[2], size[1], size[0]))
        measure(&(job){b,
                       "number_cells",
                       WEFT_SHAPE(16, size[1] / 4, size[2] / 2),
                       WEFT_SHAPE(32, 4, 2),
                       3,
                       {case_array(b, WEFT_I64, WEFT_SHAPE(size[2], size[1], size[0])),
                        weft_host(size, WEFT_U32, WEFT_SHAPE(3)), weft_int(INT64_C(1) << 40)},
                       .result = 0});
    if (b->device.is_gpu && case_begin(b, "launch keep_positive f32 2^%d", __builtin_ctzll(n)))
        measure(
            &(job){b,
                   "keep_positive",
                   WEFT_SHAPE(n / 256, 1, 1),
                   WEFT_SHAPE(256, 1, 1),
                   4,
                   {case_random(b, WEFT_F32, WEFT_SHAPE(n)), weft_int(n),
                    case_array(b, WEFT_F32, WEFT_SHAPE(n)), case_array(b, WEFT_I32, WEFT_SCALAR)},
                   .result = 3,
                   .counter = 3});
}
