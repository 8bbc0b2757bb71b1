/* The module's contexts, arrays, views and files. */
#include <stdlib.h>

#include "bindings/fortran/arguments.h"

weft_status weft_f_open(weft_context **ctx, any device)
{
    char *name = wff_string(device);
    weft_status status = weft_open(device && !name ? "(out of memory)" : name, ctx);
    free(name);
    return status;
}

void weft_f_close(weft_context **ctx)
{
    weft_close(*ctx);
    *ctx = NULL;
}

weft_status weft_f_sync(context ctx)
{
    return weft_sync(*ctx);
}

weft_status weft_f_alloc(context ctx, const int *dtype, any sizes, weft_array *out)
{
    return weft_alloc(*ctx, *dtype, wff_shape(sizes), out);
}

weft_status weft_f_free(context ctx, const weft_array *a)
{
    return weft_free(*ctx, *a);
}

weft_status weft_f_copy(context ctx, any src, any dst)
{
    return weft_copy(*ctx, wff_input(src), wff_array(dst));
}

weft_status weft_f_random(context ctx, const int *seed, any out, any normal)
{
    weft_random_options options = {.distribution = wff_flag(normal) ? WEFT_DISTRIBUTION_NORMAL
                                                                    : WEFT_DISTRIBUTION_UNIFORM};
    return weft_random(*ctx, (uint64_t)*seed, wff_array(out), &options);
}

/* A file's a[i, j] is a(i + 1, j + 1). */
weft_status weft_f_load(context ctx, any path, weft_array *out)
{
    char *name = wff_string(path);
    weft_status status = weft_load(*ctx, name, out);
    free(name);
    if (status == WEFT_OK)
        *out = wff_reversed(*out);
    return status;
}

weft_status weft_f_save(context ctx, any a, any path)
{
    char *name = wff_string(path);
    weft_status status = weft_save(*ctx, wff_reversed(wff_array(a)), name);
    free(name);
    return status;
}

int64_t weft_f_size(any a, const int *dim)
{
    weft_array view = wff_array(a);
    int axis = wff_axis(view, dim);
    return !dim ? weft_size(view) : axis < view.rank ? view.shape[axis] : -1;
}

/* Unlike a slice, a section is not clipped: an end outside the array makes the view invalid. */
weft_array weft_f_section(any a, const int *dim, const int *first, const int *last,
                          const int *stride)
{
    weft_array view = wff_array(a);
    int axis = wff_axis(view, dim);
    int64_t step = wff_or(stride, 1);
    int64_t count = step ? ((int64_t)*last - *first + step) / step : 0;
    if (count <= 0 || axis == view.rank)
        return weft_slice(view, axis, 0, 0, step);
    int64_t ends[] = {*first - 1, *first - 1 + (count - 1) * step};
    for (int i = 0; i < 2; i++)
        if (ends[i] < 0 || ends[i] >= view.shape[axis])
            return weft_index(view, axis, ends[i] < 0 ? ends[i] - view.shape[axis] : ends[i]);
    int64_t stop = ends[1] + (step > 0 ? 1 : -1);
    return weft_slice(view, axis, ends[0], stop < 0 ? WEFT_END : stop, step);
}

weft_array weft_f_index(any a, const int *dim, const int *index)
{
    weft_array section = weft_f_section(a, dim, index, index, NULL);
    return weft_index(section, wff_axis(section, dim), 0);
}

weft_array weft_f_transpose(any a)
{
    return weft_transpose(wff_array(a));
}

weft_array weft_f_conj(any a)
{
    return weft_conj(wff_array(a));
}

weft_array weft_f_reshape(any a, any sizes)
{
    return weft_reshape(wff_array(a), wff_shape(sizes));
}
