/* The CUDA backend and weft/cuda.h, on a card or on tests/cuda/fake_cuda.c. */
#include <dlfcn.h>
#include <string.h>
#include <weft/cuda.h>

#include "tests/harness.h"

/* A function of the driver, for what the caller's own CUDA code would do. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): a list of parameters
#define DRIVER(name, parameters) ((int(*) parameters)dlsym(dlopen("libcuda.so.1", RTLD_NOW), name))

const char *set_up_program(void)
{
    return strncmp(t->device.id, "cuda", strlen("cuda")) == 0 ? NULL : "it needs a CUDA device";
}

TEST(works_on_the_callers_stream_and_memory)
{
    int32_t values[] = {-1, 3, 1, 7, 0, 4, 1, 6, 3, -1};
    const int32_t scanned[] = {-1, 0, 3, 4, 11, 11, 15, 16, 22, -1};
    weft_array all_values = weft_host(values, WEFT_I32, WEFT_SHAPE(10));
    void *context = NULL;
    void *stream = NULL;
    int32_t *memory = NULL;
    weft_context *adopted = NULL;
    REFUSED(weft_cuda_adopt(NULL, &adopted), "no current device");
    ck_assert(!DRIVER("cuDevicePrimaryCtxRetain", (void **, int))(&context, 0));
    ck_assert(!DRIVER("cuCtxPushCurrent_v2", (void *))(context));
    ck_assert(!DRIVER("cuStreamCreate", (void **, unsigned))(&stream, 0));
    ck_assert(!DRIVER("cuMemAlloc_v2", (int32_t **, size_t))(&memory, sizeof values));

    weft_array all, inner;
    void *given = NULL;
    OK(weft_cuda_adopt(stream, &adopted));
    OK(weft_cuda_stream(adopted, &given));
    ck_assert_ptr_eq(given, stream);
    REFUSED(weft_cuda_wrap(adopted, values, WEFT_I32, WEFT_SHAPE(1), &all), "not in a CUDA");
    REFUSED(weft_cuda_wrap(adopted, memory + 3, WEFT_I32, WEFT_SHAPE(8), &all), "outside");
    REFUSED(weft_cuda_wrap(adopted, memory + 1, WEFT_I64, WEFT_SHAPE(1), &all), "not aligned");
    OK(weft_cuda_wrap(adopted, memory, WEFT_I32, WEFT_SHAPE(10), &all));
    OK(weft_cuda_wrap(adopted, memory + 1, WEFT_I32, WEFT_SHAPE(8), &inner));
    OK(weft_cuda_pointer(adopted, weft_index(inner, 0, 2), &given));
    ck_assert_ptr_eq(given, memory + 3);
    OK(weft_copy(adopted, all_values, all));
    OK(weft_scan(adopted, inner, 0, inner, &(weft_scan_options){.exclusive = 1}));
    OK(weft_free(adopted, inner));
    OK(weft_copy(adopted, all, all_values));
    weft_close(adopted);
    ck_assert(strcmp(t->device.name, "Fake") == 0 ? values[3] == 7
                                                  : memcmp(values, scanned, sizeof values) == 0);

    /* All of these are still the caller's. */
    ck_assert(!DRIVER("cuMemFree_v2", (void *))(memory));
    ck_assert(!DRIVER("cuStreamDestroy_v2", (void *))(stream));
    ck_assert(!DRIVER("cuCtxPopCurrent_v2", (void **))(&given));
    ck_assert(!DRIVER("cuDevicePrimaryCtxRelease_v2", (int))(0));
}

TEST(moves_more_than_its_staging_memory)
{
    enum { LENGTH = 9 << 20 };
    int32_t *there = case_memory(t, 2 * LENGTH * sizeof *there);
    for (int i = 0; i < LENGTH; i++)
        there[i] = i;
    weft_array a;
    OK(weft_alloc(ctx, WEFT_I32, WEFT_SHAPE(LENGTH), &a));
    case_owns(t, a);
    OK(weft_copy(ctx, weft_host(there, WEFT_I32, WEFT_SHAPE(LENGTH)), a));
    OK(weft_copy(ctx, a, weft_host(there + LENGTH, WEFT_I32, WEFT_SHAPE(LENGTH))));
    ck_assert(memcmp(there, there + LENGTH, LENGTH * sizeof *there) == 0);
}

TEST(lives_on_after_running_out_of_memory)
{
    weft_array a;
    int64_t room = t->device.memory_bytes - counter(WEFT_BYTES_IN_USE);
    FAILS(weft_alloc(ctx, WEFT_U8, WEFT_SHAPE(room), &a), WEFT_ERROR_MEMORY, "were refused");
    OK(weft_sync(ctx));
}

TEST(is_one_gpu_under_each_name)
{
    weft_context *other = NULL;
    weft_device_info device;
    void *stream = NULL;
    OK(weft_open(t->device.uuid, &other));
    OK(weft_device_of(other, &device));
    weft_close(other);
    ck_assert_str_eq(device.uuid, t->device.uuid);
    OK(weft_open("cpu", &other));
    REFUSED(weft_cuda_stream(other, &stream), "open \"cuda\"");
    weft_close(other);
    FAILS(weft_open("cuda:99", &other), WEFT_ERROR_NO_DEVICE, "cuda:0");
    FAILS(weft_launch(ctx, "kernel void k() {}", "k", WEFT_SHAPE(1), WEFT_SHAPE(1), 0, NULL,
                      &(weft_launch_options){.language = WEFT_LANGUAGE_OPENCL}),
          WEFT_ERROR_UNSUPPORTED, "needs an OpenCL device");
}
