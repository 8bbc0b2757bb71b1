/* weft/opencl.h, and a device without fp64. */
#include <stdio.h>
#include <stdlib.h>
#include <weft/opencl.h>

#include "tests/harness.h"

static cl_device_id device_of_context(void)
{
    cl_command_queue queue = NULL;
    cl_device_id device = NULL;
    OK(weft_opencl_queue(ctx, &queue));
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), (void *)&device, NULL);
    return device;
}

const char *set_up_program(void)
{
    return on_opencl() ? NULL : "it needs an OpenCL device";
}

TEST(works_on_the_callers_queue_and_buffer)
{
    int32_t values[] = {-1, 3, 1, 7, 0, 4, 1, 6, 3, -1};
    cl_device_id device = device_of_context();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem memory = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);

    weft_context *adopted = NULL;
    weft_array a;
    OK(weft_opencl_adopt(queue, &adopted));
    REFUSED(weft_opencl_wrap(ctx, memory, 0, WEFT_I32, WEFT_SHAPE(8), &a), "another cl_context");
    REFUSED(weft_opencl_wrap(adopted, memory, 3, WEFT_I32, WEFT_SHAPE(8), &a), "outside");
    REFUSED(weft_opencl_wrap(adopted, memory, -1, WEFT_I32, WEFT_SHAPE(8), &a), "outside");
    OK(weft_opencl_wrap(adopted, memory, 1, WEFT_I32, WEFT_SHAPE(8), &a));
    OK(weft_scan(adopted, a, 0, a, &(weft_scan_options){.exclusive = 1}));
    weft_close(adopted);

    ck_assert_int_eq(
        clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL), 0);
    for (int i = 0; i < COUNT(values); i++)
        ck_assert_int_eq(values[i], ((int32_t[]){-1, 0, 3, 4, 11, 11, 15, 16, 22, -1})[i]);
    cl_uint references = 0;
    clGetMemObjectInfo(memory, CL_MEM_REFERENCE_COUNT, sizeof references, &references, NULL);
    ck_assert_uint_ge(references, 1);
    clReleaseMemObject(memory);
    clReleaseCommandQueue(queue);

    queue = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    REFUSED(weft_opencl_adopt(queue, &adopted), "in-order");
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

TEST(hands_out_its_own_buffers)
{
    sample *s = sample_new(t, WEFT_C64, WEFT_SHAPE(5, 3), LAYOUT_OFFSET);
    cl_command_queue queue = NULL;
    cl_mem memory = NULL;
    int64_t offset = 0;
    float complex value = 0;
    OK(weft_opencl_queue(ctx, &queue));
    OK(weft_opencl_buffer(ctx, weft_index(s->array, 0, 2), &memory, &offset));
    clEnqueueReadBuffer(queue, memory, CL_TRUE, (size_t)offset * sizeof value, sizeof value, &value,
                        0, NULL, NULL);
    ck_assert(value == s->values[6]);
    REFUSED(weft_opencl_buffer(ctx, weft_conj(s->array), &memory, &offset), "conjugated");
    REFUSED(weft_opencl_buffer(ctx, weft_real(1), &memory, &offset), "not on the device");

    weft_context *cpu = NULL;
    OK(weft_open("cpu", &cpu));
    REFUSED(weft_opencl_queue(cpu, &queue), "not an OpenCL device");
    weft_close(cpu);
}

TEST(a_sub_buffer_overlaps_its_parent)
{
    enum { ORIGIN = 1024, LENGTH = 1 << 16 };
    sample *s = sample_new(t, WEFT_I32, WEFT_SHAPE(ORIGIN + LENGTH), LAYOUT_PACKED);
    cl_mem parent = NULL;
    int64_t offset = 0;
    OK(weft_opencl_buffer(ctx, s->array, &parent, &offset));
    cl_buffer_region region = {ORIGIN * sizeof(int32_t), (size_t)(offset + LENGTH) * 4};
    cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    weft_array tail;
    REFUSED(weft_opencl_wrap(ctx, part, -1, WEFT_I32, WEFT_SHAPE(1), &tail), "outside");
    REFUSED(weft_opencl_wrap(ctx, part, offset + 1, WEFT_I32, WEFT_SHAPE(LENGTH), &tail),
            "outside");
    OK(weft_opencl_wrap(ctx, part, offset, WEFT_I32, WEFT_SHAPE(LENGTH), &tail));
    clReleaseMemObject(part);
    case_owns(t, tail);

    number *expected = case_memory(t, s->count * (int64_t)sizeof *expected);
    for (int i = 0; i < s->count; i++)
        expected[i] = s->values[i < ORIGIN ? i : i - ORIGIN];
    OK(weft_copy(ctx, weft_slice(s->array, 0, 0, LENGTH, 1), tail));
    expect_values(t, s, expected, 0);
}

TEST(f64_without_fp64_is_an_error)
{
    if (t->device.is_gpu) {
        case_skip(t, "only a CPU stands in for another device");
        return;
    }
    weft_context *single = NULL;
    char usual[32];
    snprintf(usual, sizeof usual, "%s", t->device.architecture);
    setenv("WEFT_EMULATE", "single", 1);
    weft_status opened = weft_open(NULL, &single);
    setenv("WEFT_EMULATE", usual, 1);
    OK(opened);
    double values[] = {1, 2, 3};
    weft_array host = weft_host(values, WEFT_F64, WEFT_SHAPE(3));
    weft_array a;
    FAILS(weft_alloc(single, WEFT_C128, WEFT_SHAPE(3), &a), WEFT_ERROR_UNSUPPORTED, "fp64");
    FAILS(weft_scan(single, host, 0, host, NULL), WEFT_ERROR_UNSUPPORTED, "fp64");
    OK(weft_alloc(single, WEFT_F32, WEFT_SHAPE(3), &a));
    OK(weft_copy(single, host, a));
    OK(weft_scan(single, a, 0, a, NULL));
    OK(weft_copy(single, a, host));
    ck_assert(values[2] == 6);
    weft_close(single);
}
