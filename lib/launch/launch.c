/* weft_launch: finds a source's program, and fits the arguments to its parameters. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lib/core/operand.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_launch_options) == 96, "weft_launch_options is part of the ABI");

static const weft_launch_options defaults;

/* ---- The program */

static void destroy_program(weft_context *ctx, void *program)
{
    (void)ctx;
    wf_program_free(program);
    free(program);
}

static uint64_t hash_texts(uint64_t hash, const char *const *texts, int count)
{
    for (int i = 0; i < count; i++)
        hash = wf_hash(hash, texts[i], strlen(texts[i]) + 1);
    return wf_hash(hash, &count, sizeof count);
}

static weft_status find_program(weft_context *ctx, const char *source, const char *kernel,
                                const weft_launch_options *options, const wf_program **out)
{
    size_t length = source ? strlen(source) : 0;
    uint64_t files = hash_texts(!source, &options->path, options->path != NULL);
    files = hash_texts(files, options->include_dirs, options->include_dir_count);
    uint64_t key[] = {source ? wf_hash(0, source, length) : 0,
                      source ? wf_hash(1, source, length) : 0, wf_hash(0, kernel, strlen(kernel)),
                      hash_texts(files, options->defines, options->define_count),
                      (uint64_t)options->language << 1 | (options->fast_math != 0)};
    *out = wf_cache_find(&ctx->plans, destroy_program, key, sizeof key);
    if (*out && wf_program_is_current(*out))
        return WEFT_OK;
    if (*out)
        wf_cache_forget(ctx, &ctx->plans, destroy_program, key, sizeof key);
    wf_program *program = calloc(1, sizeof *program);
    if (!program)
        return wf_no_host_memory();
    wf_target target = {ctx->device.has_fp64, ctx->extensions};
    weft_status status = wf_translate(source, kernel, target, options, program);
    if (status != WEFT_OK) {
        destroy_program(ctx, program);
        return status;
    }
    *out = program;
    return wf_cache_store(ctx, &ctx->plans, destroy_program, key, sizeof key, program,
                          (int64_t)(program->code.capacity + length));
}

/* ---- The grid. CUDA's limits hold on every device, so that what runs on one runs on all. */

static weft_status read_extent(const char *name, const weft_shape *shape, int64_t least,
                               const int64_t most[3], int64_t extent[3])
{
    if (shape->rank < 1 || shape->rank > 3)
        return wf_refuse("%s must have 1 to 3 sizes", name);
    for (int i = 0; i < 3; i++) {
        extent[i] = i < shape->rank ? shape->dims[i] : 1;
        if (extent[i] < least || extent[i] > most[i])
            return wf_refuse("%s is %s: its %c must be from %" PRId64 " to %" PRId64, name,
                             DIMS_TEXT(*shape), "xyz"[i], least, most[i]);
    }
    return WEFT_OK;
}

static weft_status read_grid(const weft_shape *grid, const weft_shape *block,
                             launch_problem *launch)
{
    TRY(read_extent("grid", grid, 0, (int64_t[]){INT32_MAX, 65535, 65535}, launch->grid));
    TRY(read_extent("block", block, 1, (int64_t[]){1024, 1024, 64}, launch->block));
    int64_t bounds = launch->program->launch_bounds;
    int64_t most = bounds > 0 ? wf_min(bounds, 1024) : 1024;
    if (launch->block[0] * launch->block[1] * launch->block[2] > most)
        return wf_refuse("block is %s: this kernel can have %" PRId64 " threads at most",
                         DIMS_TEXT(*block), most);
    return WEFT_OK;
}

/* ---- Arguments */

static weft_status fit_integer(const wf_parameter *parameter, weft_array *a)
{
    int64_t bits = parameter->passing == WF_BY_LOCAL ? 32 : 8 * parameter->bytes;
    weft_array exact = *a;
    wf_cast_constant(&exact, a->dtype == WEFT_U64 ? WEFT_U64 : WEFT_I64);
    int64_t value = *(const int64_t *)wf_data(&exact);
    bool is_huge = a->dtype == WEFT_U64 && value < 0;
    bool fits =
        parameter->is_unsigned && parameter->passing != WF_BY_LOCAL
            ? (bits == 64 ? value >= 0 || is_huge : value >> (parameter->is_bool ? 1 : bits) == 0)
            : !is_huge && (uint64_t)(value >> (bits - 1)) + 1 <= 1;
    if (!wf_is_integer(a->dtype) && !wf_constant_equals(a, (double)value))
        return wf_refuse("%s is an integer, and its argument is not", parameter->name);
    if (!fits || (parameter->passing == WF_BY_LOCAL && value < 1))
        return wf_refuse("%" PRId64 " is out of range for %s", value, parameter->name);
    *a = exact; /* on a little-endian host, its first bytes are the narrower integer */
    return WEFT_OK;
}

static weft_status fit_value(weft_context *ctx, const wf_parameter *parameter, weft_array *a)
{
    if (wf_has(a, WF_IN_BUFFER))
        return wf_refuse("%s is passed by value, so its argument cannot be on the device",
                         parameter->name);
    if (parameter->passing == WF_BY_BYTES) {
        int64_t bytes = wf_size(a) * weft_dtype_size(a->dtype);
        if (!wf_has(a, WF_ON_HOST) || !wf_is_packed(a) || wf_is_conjugated(a) || bytes == 0 ||
            (parameter->bytes && bytes != parameter->bytes))
            return wf_refuse(
                "%s is passed as bytes: give a C-order host array of its size (%" PRId64 ")",
                parameter->name, parameter->bytes ? parameter->bytes : bytes);
        return WEFT_OK;
    }
    TRY(wf_read_scalar(ctx, parameter->name, a));
    if (wf_is_complex(a->dtype))
        return wf_refuse("%s is real, and its argument is complex", parameter->name);
    if (parameter->passing != WF_BY_REAL)
        return fit_integer(parameter, a);
    TRY(wf_check_result(ctx, parameter->dtype, parameter->name, a));
    wf_cast_constant(a, parameter->dtype);
    return WEFT_OK;
}

/* Signed and unsigned stand for each other, and a complex number for its two parts. */
static bool holds_elements(weft_dtype given, weft_dtype wanted)
{
    if (wf_is_integer(given) && wf_is_integer(wanted))
        return weft_dtype_size(given) == weft_dtype_size(wanted);
    return !wanted || wf_real_dtype(given) == wanted;
}

static weft_status read_pointer(const wf_parameter *parameter, weft_array *a)
{
    if (wf_is_constant(a) && !parameter->bytes && wf_constant_equals(a, 0)) {
        *a = (weft_array){0};
        return WEFT_OK;
    }
    if (wf_is_constant(a))
        return wf_refuse("%s needs an array, not a constant", parameter->name);
    if (!holds_elements(a->dtype, parameter->dtype))
        return wf_refuse("%s holds %s, and its argument %s: convert it, or use weft_reinterpret",
                         parameter->name, weft_dtype_name(parameter->dtype),
                         weft_dtype_name(a->dtype));
    if (parameter->bytes && parameter->bytes != wf_size(a) * weft_dtype_size(a->dtype))
        return wf_refuse("%s has %" PRId64 " bytes, and its argument is %s of %s", parameter->name,
                         parameter->bytes, SHAPE_TEXT(a), weft_dtype_name(a->dtype));
    return WEFT_OK;
}

/* One that has an initial value would keep it in silence. */
static weft_status check_variables(const wf_program *program, const weft_launch_options *options)
{
    for (int given = 0; given < options->variable_count; given++) {
        const char *name = options->variables[given] ? options->variables[given] : "";
        int i = program->own_count;
        while (i < program->count && strcmp(program->parameters[i].name, name) != 0)
            i++;
        if (i == program->count)
            return wf_refuse("options->variables names \"%.70s\", which the kernel does not use, "
                             "or which has an initial value",
                             name);
    }
    return WEFT_OK;
}

static weft_status gather_arguments(int count, const weft_array *arguments,
                                    const weft_launch_options *options, launch_problem *launch)
{
    const wf_program *program = launch->program;
    int own = count - options->variable_count;
    if (own != program->own_count)
        return wf_refuse("the kernel takes %d arguments, not %d", program->own_count, own);
    launch->count = program->count;
    for (int i = 0; i < program->count; i++) {
        const char *name = program->parameters[i].name;
        int given = i < own ? i : own;
        while (i >= own && given < count &&
               (!options->variables[given - own] ||
                strcmp(options->variables[given - own], name) != 0))
            given++;
        if (given == count)
            return wf_refuse("the kernel uses %s: name it in options->variables, and pass an array",
                             name);
        launch->arguments[i] = arguments[given];
    }
    return check_variables(program, options);
}

static bool needs_copy(const wf_parameter *parameter, const weft_array *a)
{
    return parameter->passing == WF_BY_POINTER && wf_present(a) &&
           !(wf_has(a, WF_IN_BUFFER) && wf_is_packed(a) && !wf_is_conjugated(a) &&
             (parameter->is_const || !wf_has(a, WF_READ_ONLY)) &&
             wf_offset(a) * weft_dtype_size(a->dtype) % parameter->alignment == 0);
}

static bool is_written(const wf_parameter *parameter, const weft_array *a)
{
    return parameter->passing == WF_BY_POINTER && !parameter->is_const && wf_present(a) &&
           !wf_has(a, WF_READ_ONLY) && !wf_overlaps_itself(a);
}

static bool share_a_copy(const weft_array *a, const weft_array *b)
{
    return wf_same_view(a, b) && a->opaque[WF_KIND] == b->opaque[WF_KIND];
}

/* A copy that goes back would undo what the kernel wrote through the other pointer. */
static weft_status check_copies_apart(const launch_problem *launch)
{
    const wf_parameter *parameters = launch->program->parameters;
    const weft_array *a = launch->arguments;
    for (int i = 0; i < launch->count; i++) {
        if (!needs_copy(&parameters[i], &a[i]) || !is_written(&parameters[i], &a[i]))
            continue;
        for (int k = 0; k < launch->count; k++)
            if (is_written(&parameters[k], &a[k]) && !share_a_copy(&a[i], &a[k]) &&
                wf_overlap(&a[i], &a[k]))
                return wf_refuse("%s and %s overlap, and %s must be copied: make one a pointer to "
                                 "const, or pass C-order arrays on the device",
                                 parameters[i].name, parameters[k].name, parameters[i].name);
    }
    return WEFT_OK;
}

/* Arguments that are the same view share one copy, so the kernel sees them alias. */
static weft_status stage_pointers(weft_context *ctx, launch_problem *launch)
{
    const wf_parameter *parameters = launch->program->parameters;
    for (int i = 0; i < launch->count; i++) {
        weft_array *a = &launch->arguments[i];
        if (!needs_copy(&parameters[i], a))
            continue;
        weft_array given = *a;
        weft_array copy;
        bool written = false;
        TRY(wf_stage_copy(ctx, &given, &copy));
        for (int other = 0; other < launch->count; other++) {
            weft_array *b = &launch->arguments[other];
            if (other == i ||
                (parameters[other].passing == WF_BY_POINTER && share_a_copy(&given, b))) {
                written |= !parameters[other].is_const;
                *b = copy;
            }
        }
        if (written && !wf_has(&given, WF_READ_ONLY) && !wf_overlaps_itself(&given))
            TRY(wf_write_back(ctx, &copy, &given));
    }
    return WEFT_OK;
}

static weft_status check_texts(const char *name, const char *const *texts, int count)
{
    if (count < 0 || (count > 0 && !texts))
        return wf_refuse("options->%s must have as many texts as its count (%d) says", name, count);
    for (int i = 0; i < count; i++)
        if (!texts[i] || strpbrk(texts[i], "\r\n"))
            return wf_refuse("options->%s[%d] is NULL, or has more than one line", name, i);
    return WEFT_OK;
}

static weft_status check_source(const char *source, const weft_launch_options *options)
{
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (!source && !options->path)
        return wf_refuse("source is NULL, and so is options->path");
    if (options->language != WEFT_LANGUAGE_CUDA && options->language != WEFT_LANGUAGE_OPENCL)
        return wf_refuse("%d is not a language", options->language);
    TRY(check_texts("include_dirs", options->include_dirs, options->include_dir_count));
    return check_texts("defines", options->defines, options->define_count);
}

static weft_status check_options(const weft_context *ctx, int count,
                                 const weft_launch_options *options)
{
    if (options->variable_count < 0 || options->variable_count > count ||
        (options->variable_count > 0 && !options->variables))
        return wf_refuse("options->variables must name from 0 to count (%d) variables", count);
    if (wf_on_cpu(ctx))
        return wf_fail(
            WEFT_ERROR_UNSUPPORTED,
            "CUDA C and OpenCL C need a device: open \"opencl\", which PoCL offers on any CPU");
    int64_t most = options->language == WEFT_LANGUAGE_CUDA ? ctx->device.local_memory_bytes : 0;
    if (options->shared_bytes < 0 || options->shared_bytes > most)
        return wf_refuse("shared_bytes (%" PRId64 ") must be from 0 to %" PRId64,
                         options->shared_bytes, most);
    return WEFT_OK;
}

static weft_status launch_kernel(weft_context *ctx, const char *source, const char *kernel,
                                 const weft_shape *grid, const weft_shape *block, int count,
                                 const weft_array *arguments, const weft_launch_options *options)
{
    if (!kernel || (!arguments && count != 0))
        return wf_refuse("%s is NULL", !kernel ? "kernel" : "arguments");
    launch_problem launch;
    launch.only_builds = false;
    launch.shared_bytes = options->shared_bytes;
    TRY(check_source(source, options));
    TRY(check_options(ctx, count, options));
    TRY(find_program(ctx, source, kernel, options, &launch.program));
    TRY(read_grid(grid, block, &launch));
    TRY(gather_arguments(count, arguments, options, &launch));
    for (int i = 0; i < launch.count; i++) {
        const wf_parameter *parameter = &launch.program->parameters[i];
        weft_array *a = &launch.arguments[i];
        TRY(wf_check_input(ctx, parameter->name, a));
        TRY(parameter->passing == WF_BY_POINTER ? read_pointer(parameter, a)
                                                : fit_value(ctx, parameter, a));
    }
    if (launch.program->uses_dynamic && launch.shared_bytes == 0)
        return wf_refuse(
            "the kernel uses an extern __shared__ array: give its size in options->shared_bytes");
    TRY(check_copies_apart(&launch));
    TRY(stage_pointers(ctx, &launch));
    if (launch.program->uses_assertions)
        TRY(wf_expect_fault(ctx, &launch.report));
    return wf_dispatch_launch(ctx, &launch);
}

weft_status weft_launch(weft_context *ctx, const char *source, const char *kernel, weft_shape grid,
                        weft_shape block, int count, const weft_array *arguments,
                        const weft_launch_options *options)
{
    return WF_CALL(ctx, launch_kernel(ctx, source, kernel, &grid, &block, count, arguments,
                                      options ? options : &defaults));
}

/* ---- Looking at a source without running it */

static weft_status build_kernel(weft_context *ctx, const char *source, const char *kernel,
                                const weft_launch_options *options)
{
    if (!kernel)
        return wf_refuse("kernel is NULL");
    launch_problem launch = {.grid = {1, 1, 1}, .block = {1, 1, 1}, .only_builds = true};
    TRY(check_source(source, options));
    TRY(check_options(ctx, options->variable_count, options));
    TRY(find_program(ctx, source, kernel, options, &launch.program));
    return wf_dispatch_launch(ctx, &launch);
}

weft_status weft_build_kernel(weft_context *ctx, const char *source, const char *kernel,
                              const weft_launch_options *options)
{
    return WF_CALL(ctx, build_kernel(ctx, source, kernel, options ? options : &defaults));
}

static weft_status list_kernels(const char *source, weft_kernel_info *kernels, int capacity,
                                int *count, const weft_launch_options *options)
{
    if (!count || capacity < 0 || (capacity > 0 && !kernels))
        return wf_refuse("count must not be NULL, and kernels must have room for capacity (%d)",
                         capacity);
    TRY(check_source(source, options));
    if (options->language != WEFT_LANGUAGE_CUDA)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "only the kernels of CUDA are listed");
    return wf_list_kernels(source, options, kernels, capacity, count);
}

weft_status weft_list_kernels(weft_context *ctx, const char *source, weft_kernel_info *kernels,
                              int capacity, int *count, const weft_launch_options *options)
{
    return WF_CALL(ctx,
                   list_kernels(source, kernels, capacity, count, options ? options : &defaults));
}
