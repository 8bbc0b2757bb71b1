/* An OpenCL C kernel for the cases of tools/check/launch.c. */
typedef float real;
#define INPUT(name) __global const real *const restrict name

__kernel void other(void)
{
}

__kernel __attribute__((reqd_work_group_size(64, 1, 1))) void
sort_and_scale(INPUT(in), global real *out, local real *keys, constant float *shift,
               unsigned short count, float2 scale)
{
    int me = get_local_id(0);
    if (me < count)
        keys[me] = in[me];
    weft_group_sort(keys, count);
    if (me < count)
        out[me] = dot((float2)(keys[me], *shift), scale.yx);
}

/* Each work-item keeps a value that it loaded, while others overwrite the place that it came from.
 */
__kernel void exchange(__global const int *in, __global int *out)
{
    __local int ring[1024];
    size_t me = get_local_id(0);
    event_t arrival = async_work_group_copy(ring, in + get_group_id(0) * 1024, 1024, 0);
    wait_group_events(1, &arrival);
    int opposite = ring[1023 - me];
    barrier(CLK_LOCAL_MEM_FENCE);
    ring[me] = get_global_size(0) + get_global_offset(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = 3 * opposite + ring[(me + 1) % 1024] + get_num_groups(0);
}
