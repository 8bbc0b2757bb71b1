/* Finding a variant's kernel: in the context's cache, on disk, or by compiling it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cl/core/disk.h"
#include "cl/core/source.h"

enum { KEPT_PROGRAMS = 512 };

typedef struct wf_compiled {
    void *handle;
    struct wf_kernel *kernels;
    int64_t holders; /* besides the first */
} program;

const wf_features *wf_features_of(const weft_context *ctx)
{
    return &wf_device_of(ctx)->features;
}

void wf_trim_kernels(weft_context *ctx, bool all)
{
    wf_device *device = wf_device_of(ctx);
    wf_cache_shrink(ctx, &device->programs, all ? 0 : KEPT_PROGRAMS, INT64_MAX);
    if (all)
        wf_cache_shrink(ctx, &device->tunings, 0, 0);
}

static void destroy_program(weft_context *ctx, void *object)
{
    const wf_driver *driver = wf_device_of(ctx)->driver;
    program *p = object;
    if (p->holders-- > 0)
        return;
    while (p->kernels) {
        struct wf_kernel *kernel = p->kernels;
        p->kernels = kernel->next;
        driver->release_kernel(ctx, kernel->handle);
        free(kernel);
    }
    driver->release_program(ctx, p->handle);
    free(p);
}

void wf_hold_kernel(struct wf_kernel *kernel)
{
    kernel->program->holders++;
}

void wf_release_kernel(weft_context *ctx, struct wf_kernel *kernel)
{
    destroy_program(ctx, kernel->program);
}

static weft_status load_or_build(weft_context *ctx, const wf_source *source, void **handle)
{
    double start = wf_now();
    if (wf_disk_load(ctx, source, handle)) {
        ctx->counters.kernels_loaded++;
        wf_record_compilation(ctx, "disk-cache", start);
        return WEFT_OK;
    }
    TRY(wf_device_of(ctx)->driver->build(ctx, source, handle));
    ctx->counters.kernels_built++;
    wf_disk_store(ctx, source, *handle);
    wf_record_compilation(ctx, "source", start);
    return WEFT_OK;
}

static void give_up_warpgroups(weft_context *ctx)
{
    wf_device_of(ctx)->features.refused_wgmma = true;
    if (ctx->settings.trace)
        fprintf(stderr, "weft: wgmma is refused, so mma.sync serves: %s\n", weft_last_error());
}

static weft_status make_program(weft_context *ctx, const wf_variant *variant, program **out)
{
    wf_source source;
    if (ctx->settings.warnings)
        wf_note_compilation(ctx);
    TRY(wf_write_source(ctx, variant, &source));
    program *p = calloc(1, sizeof *p);
    weft_status status = p ? load_or_build(ctx, &source, &p->handle) : wf_no_host_memory();
    if (status == WEFT_OK)
        wf_disk_dump(wf_variant_path(variant), &source);
    if (status == WEFT_ERROR_COMPILE && source.needs_warpgroups)
        give_up_warpgroups(ctx);
    if (status == WEFT_ERROR_COMPILE && variant->code)
        status = wf_explain_build(variant->code, &source, weft_last_error());
    free((void *)source.text);
    if (status == WEFT_OK)
        *out = p;
    else
        free(p);
    return status;
}

static weft_status find_kernel(weft_context *ctx, program *p, const char *name,
                               struct wf_kernel **out)
{
    for (*out = p->kernels; *out; *out = (*out)->next)
        if (strcmp((*out)->name, name) == 0)
            return WEFT_OK;
    size_t name_bytes = strlen(name) + 1;
    struct wf_kernel *kernel = calloc(1, sizeof *kernel + name_bytes);
    if (!kernel)
        return wf_no_host_memory();
    weft_status status =
        wf_device_of(ctx)->driver->find_kernel(ctx, p->handle, name, &kernel->handle);
    if (status != WEFT_OK) {
        free(kernel);
        return status;
    }
    kernel->name = memcpy(kernel + 1, name, name_bytes);
    kernel->program = p;
    kernel->next = p->kernels;
    *out = p->kernels = kernel;
    return WEFT_OK;
}

weft_status wf_prepare(weft_context *ctx, const wf_variant *variant, const char *kernel,
                       wf_launch *launch)
{
    if (variant->used > WF_VARIANT_WORDS)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "kernel %s has too many defines", kernel);
    wf_cache *programs = &wf_device_of(ctx)->programs;
    size_t key_bytes = (size_t)variant->used * sizeof *variant->words;
    program *p = wf_cache_find(programs, destroy_program, variant->words, key_bytes);
    if (!p) {
        TRY(make_program(ctx, variant, &p));
        TRY(wf_cache_store(ctx, programs, destroy_program, variant->words, key_bytes, p, 0));
    }
    launch->ctx = ctx;
    launch->count = launch->used = 0;
    return find_kernel(ctx, p, kernel, &launch->kernel);
}
