/* Choosing a row of tile sizes for the device. */
#include <stdlib.h>
#include <string.h>

#include "cl/driver.h"

/* How well a row's target suits the device: more is better, and 0 is not at all. Read in
 * hexadecimal, the numbers of a vendor's architectures rise with time. */
static long suitability(const weft_device_info *device, const char *target)
{
    enum { DEFAULT = 1, VENDOR, EARLIER, ARCHITECTURE = 1 << 24, NAME };
    const char *own = device->architecture;
    size_t letters = strcspn(target, "0123456789");
    if (strcmp(target, device->name) == 0)
        return NAME;
    if (strcmp(target, own) == 0)
        return ARCHITECTURE;
    if (strchr(target, '+') && strncmp(target, own, letters) == 0) {
        long since = strtol(target + letters, NULL, 16);
        return since <= strtol(own + letters, NULL, 16) ? EARLIER + since : 0;
    }
    return strcmp(target, device->vendor) == 0 ? VENDOR
           : strcmp(target, "default") == 0    ? DEFAULT
                                               : 0;
}

static const void *best_row(const weft_device_info *device, const char *table, size_t row_bytes,
                            int rows)
{
    const char *best = table + (size_t)(rows - 1) * row_bytes;
    for (const char *row = table; row < table + (size_t)rows * row_bytes; row += row_bytes)
        if (suitability(device, *(const char *const *)row) >
            suitability(device, *(const char *const *)best))
            best = row;
    return best;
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
