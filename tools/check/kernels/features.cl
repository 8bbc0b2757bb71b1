/* An OpenCL C kernel for the trials of tools/check/launch.c. */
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
