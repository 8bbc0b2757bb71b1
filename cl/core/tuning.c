/* Choosing a row of tile sizes for the device. */
#include <stdlib.h>
#include <string.h>

#include "cl/driver.h"

static const void *best_row(const weft_device_info *device, const char *table, size_t row_bytes,
                            int rows)
{
    const char *targets[] = {device->name, device->architecture, device->vendor, "default"};
    for (int i = 0; i < WF_COUNT(targets); i++)
        for (int row = 0; row < rows; row++) {
            const void *entry = table + (size_t)row * row_bytes;
            if (strcmp(*(const char *const *)entry, targets[i]) == 0)
                return entry;
        }
    return table + (size_t)(rows - 1) * row_bytes;
}

/* Applies the entries for `name` in "name=1,2;other=3;name=,,4". */
static void override(const char *settings, const char *name, int *values, size_t count)
{
    size_t length = strlen(name);
    for (; settings && *settings; settings += strcspn(settings, ";")) {
        settings += strspn(settings, "; ");
        if (strncmp(settings, name, length) != 0)
            continue;
        const char *at = settings + length;
        for (size_t i = 0; i < count && *at == (i ? ',' : '='); i++) {
            char *end = NULL;
            long value = strtol(at + 1, &end, 10);
            if (end > at + 1)
                values[i] = (int)value;
            at = end;
        }
    }
}

static void destroy_row(weft_context *ctx, void *row)
{
    (void)ctx;
    free(row);
}

const void *wf_tuned(weft_context *ctx, const char *name, const void *table, size_t row_bytes,
                     int rows)
{
    wf_cache *tunings = &wf_device_of(ctx)->tunings;
    char *row = wf_cache_find(tunings, destroy_row, &table, sizeof table);
    if (row)
        return row;
    const void *best = best_row(&ctx->device, table, row_bytes, rows);
    row = malloc(row_bytes);
    if (!row)
        return best;
    memcpy(row, best, row_bytes);
    int *values = (int *)(row + sizeof(char *));
    size_t count = (row_bytes - sizeof(char *)) / sizeof(int);
    override(ctx->tuning, name, values, count);
    override(getenv("WEFT_TUNE"), name, values, count);
    weft_status stored = wf_cache_store(ctx, tunings, destroy_row, &table, sizeof table, row, 0);
    return stored == WEFT_OK ? row : best;
}

const char *wf_tuning_hint(const weft_context *ctx)
{
    return ctx->tuning && ctx->tuning[0]
               ? "; if the tuning file's values are the cause, run weft tune again"
               : "";
}
