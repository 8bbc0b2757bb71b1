#include "cl/core/disk.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static wf_store_key key_of(const weft_context *ctx, const wf_source *source)
{
    const weft_device_info *d = &ctx->device;
    const char *parts[] = {ctx->backend->name, d->name, d->architecture, d->driver, source->text};
    return wf_store_key_of((uint64_t)source->max_registers, WF_COUNT(parts), parts);
}

bool wf_disk_load(weft_context *ctx, const wf_source *source, void **program)
{
    size_t bytes = 0;
    void *binary = wf_store_read(key_of(ctx, source), false, &bytes);
    bool loaded = binary && wf_device_of(ctx)->driver->load(ctx, source, binary, bytes, program);
    free(binary);
    return loaded;
}

void wf_disk_store(weft_context *ctx, const wf_source *source, void *program)
{
    size_t bytes = 0;
    void *binary =
        wf_store_in_use() ? wf_device_of(ctx)->driver->binary(ctx, program, &bytes) : NULL;
    if (binary)
        wf_store_write(key_of(ctx, source), binary, bytes);
    free(binary);
}

void wf_disk_dump(const char *path, const wf_source *source)
{
    const char *directory = getenv("WEFT_DUMP_DIR");
    if (!directory || !*directory)
        return;
    const char *name = strrchr(path, '/') + 1;
    size_t length = strlen(source->text);
    char target[PATH_MAX];
    if (snprintf(target, sizeof target, "%s/%.*s-%08" PRIx32 ".cl", directory,
                 (int)strcspn(name, "."), name,
                 (uint32_t)wf_hash(0, source->text, length)) < PATH_MAX)
        wf_write_private(target, NULL, 0, source->text, length);
}
