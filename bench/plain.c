/* A plain copy that does not go through Weft: an OpenCL kernel, or memcpy in each OpenMP thread. */
#include "config.h"

#include "bench/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 4096 };

typedef struct {
    void *from, *to;
    int64_t bytes;
} host_copy;

static void run_host_copy(void *argument)
{
    const host_copy *c = argument;
    int64_t piece = c->bytes < (1 << 22) ? c->bytes : 1 << 22;
#pragma omp parallel for if (c->bytes > piece)
    for (int64_t at = 0; at < c->bytes; at += piece)
        memcpy((char *)c->to + at, (char *)c->from + at,
               (size_t)(c->bytes - at < piece ? c->bytes - at : piece));
}

static double time_host_copy(bench *b, int64_t bytes)
{
    host_copy c = {case_memory(b, bytes), case_memory(b, bytes), bytes};
    memset(c.from, 1, (size_t)bytes);
    return median_seconds(run_host_copy, &c, NULL, NULL);
}

extern const char *const bench_sources[];

typedef struct {
    weft_context *ctx;
    weft_array arrays[2];
} launched_copy;

static void run_launched_copy(void *argument)
{
    const launched_copy *c = argument;
    must(weft_launch(c->ctx, bench_sources[3], "copy",
                     WEFT_SHAPE(c->arrays[0].shape[0] * 4 / BLOCK), WEFT_SHAPE(BLOCK / 16), 2,
                     c->arrays, NULL));
}

static void synchronise(void *ctx)
{
    must(weft_sync(ctx));
}

/* Through Weft, so not a bare launch: it serves for bandwidth alone. */
static double time_launched_copy(bench *b, int64_t bytes)
{
    weft_shape shape = WEFT_SHAPE(bytes / 4);
    launched_copy c = {b->ctx, {case_random(b, WEFT_F32, shape), case_array(b, WEFT_F32, shape)}};
    return median_seconds(run_launched_copy, &c, synchronise, b->ctx);
}

#ifdef HAVE_LIBOPENCL
#include <weft/opencl.h>

typedef struct {
    cl_command_queue queue;
    cl_kernel kernel;
    size_t items;
} device_copy;

static void cl_must(cl_int error)
{
    if (error != CL_SUCCESS) {
        fprintf(stderr, "the plain copy kernel failed with OpenCL error %d\n", error);
        exit(EXIT_FAILURE);
    }
}

static void run_device_copy(void *argument)
{
    const device_copy *c = argument;
    size_t local = BLOCK / sizeof(cl_float4);
    cl_must(clEnqueueNDRangeKernel(c->queue, c->kernel, 1, NULL, &c->items, &local, 0, NULL, NULL));
}

static void finish(void *queue)
{
    cl_must(clFinish(queue));
}

static double time_device_copy(bench *b, int64_t bytes)
{
    device_copy c = {.items = (size_t)bytes / sizeof(cl_float4)};
    must(weft_opencl_queue(b->ctx, &c.queue));
    cl_context context = NULL;
    cl_int error = CL_SUCCESS;
    const char *text = bench_sources[1];
    cl_must(clGetCommandQueueInfo(c.queue, CL_QUEUE_CONTEXT, sizeof(cl_context), (void *)&context,
                                  NULL));
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &error);
    cl_must(error);
    cl_must(clBuildProgram(program, 0, NULL, "-cl-std=CL1.2", NULL, NULL));
    c.kernel = clCreateKernel(program, "copy", &error);
    cl_must(error);
    for (cl_uint i = 0; i < 2; i++) {
        cl_mem memory = NULL;
        int64_t offset = 0;
        weft_array a = case_random(b, WEFT_F32, WEFT_SHAPE(bytes / 4));
        must(weft_opencl_buffer(b->ctx, a, &memory, &offset));
        cl_must(clSetKernelArg(c.kernel, i, sizeof(cl_mem), (void *)&memory));
    }
    double seconds = median_seconds(run_device_copy, &c, finish, c.queue);
    clReleaseKernel(c.kernel);
    clReleaseProgram(program);
    return seconds;
}
#endif

double time_plain_copy(bench *b, int64_t bytes)
{
    if (strcmp(b->device.id, "cpu") == 0)
        return time_host_copy(b, bytes);
    if (strncmp(b->device.id, "cuda", strlen("cuda")) == 0)
        return time_launched_copy(b, bytes);
#ifdef HAVE_LIBOPENCL
    return time_device_copy(b, bytes);
#else
    fprintf(stderr, "the plain copy kernel needs libOpenCL at link time\n");
    exit(EXIT_FAILURE);
#endif
}
