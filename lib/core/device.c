/* Listing devices, and finding the one that a name means. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/core/call.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_device_info) == 632, "weft_device_info is part of the ABI");

typedef struct {
    int count;
    const char *why_none; /* of the first backend that has no device */
    weft_device_info devices[WF_MAX_DEVICES];
    const wf_backend *backends[WF_MAX_DEVICES];
    int indices[WF_MAX_DEVICES]; /* within the backend */
} device_list;

/* Lists the devices of the backend named `only`, or of all. */
static void list_devices(device_list *list, const char *only)
{
    list->count = 0;
    list->why_none = NULL;
    for (const wf_backend *const *backend = wf_backends; *backend; backend++) {
        if (only && strcmp((*backend)->name, only) != 0)
            continue;
        int room = WF_MAX_DEVICES - list->count - (backend[1] != NULL);
        const char *why_none = NULL;
        int found = (*backend)->list(list->devices + list->count, room, &why_none);
        list->why_none = list->why_none ? list->why_none : why_none;
        for (int i = 0; i < found; i++, list->count++) {
            list->backends[list->count] = *backend;
            list->indices[list->count] = i;
        }
    }
    if (!wf_backends[1])
        list->why_none = "this libweft was built without OpenCL";
}

void wf_spell_uuid(const unsigned char uuid[16], weft_device_info *info)
{
    char *text = info->uuid;
    for (int i = 0; i < 16; i++)
        text += snprintf(text, 4, "%s%02x", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", uuid[i]);
}

weft_status weft_devices(weft_device_info *devices, int capacity, int *count)
{
    wf_name_call(__func__);
    if (!count || (!devices && capacity > 0))
        return wf_refuse("%s is NULL", count ? "devices" : "count");
    device_list list;
    list_devices(&list, NULL);
    for (int i = 0; i < capacity && i < list.count; i++)
        devices[i] = list.devices[i];
    *count = list.count;
    return WEFT_OK;
}

/* NVIDIA's and AMD's cards come before others, which are mostly integrated. */
static int merit(const weft_device_info *device)
{
    bool discrete = strcmp(device->vendor, "nvidia") == 0 || strcmp(device->vendor, "amd") == 0;
    return (discrete ? 1 << 20 : 0) + device->compute_units;
}

/* Whether it is a GPU, and not one that an earlier backend offers too. */
static bool is_new_gpu(const device_list *list, int index)
{
    const weft_device_info *device = &list->devices[index];
    for (int i = 0; i < index; i++)
        if (list->backends[i] != list->backends[index] &&
            (list->devices[i].uuid[0] ? strcmp(list->devices[i].uuid, device->uuid)
                                      : strcmp(list->devices[i].name, device->name)) == 0)
            return false;
    return device->is_gpu;
}

/* The GPU that has `rank` better ones ahead of it, or -1. */
static int find_gpu(const device_list *list, long rank)
{
    for (int i = 0; i < list->count; i++) {
        long ahead = 0;
        for (int other = 0; other < list->count; other++) {
            int lead = merit(&list->devices[other]) - merit(&list->devices[i]);
            ahead += is_new_gpu(list, other) && (lead > 0 || (lead == 0 && other < i));
        }
        if (is_new_gpu(list, i) && ahead == rank)
            return i;
    }
    return -1;
}

/* Whether `name` is "kind" or "kind:number". */
static bool is_kind(const char *name, const char *kind, long *number)
{
    size_t length = strlen(kind);
    *number = 0;
    if (strncmp(name, kind, length) != 0)
        return false;
    if (name[length] != ':' || !isdigit((unsigned char)name[length + 1]))
        return name[length] == '\0';
    char *end = NULL;
    *number = strtol(name + length + 1, &end, 10);
    return *end == '\0';
}

static int find_device(const device_list *list, const char *name)
{
    long number = 0;
    if (is_kind(name, "gpu", &number))
        return find_gpu(list, number);
    const char *uuid = strncasecmp(name, "GPU-", 4) == 0 ? name + 4 : name;
    for (int i = 0; i < list->count; i++)
        if ((is_kind(name, list->backends[i]->name, &number) && number == list->indices[i]) ||
            (*uuid && strcasecmp(uuid, list->devices[i].uuid) == 0))
            return i;
    return -1;
}

static const char *backend_in(const char *name)
{
    long number = 0;
    for (const wf_backend *const *backend = wf_backends; *backend; backend++)
        if (is_kind(name, (*backend)->name, &number))
            return (*backend)->name;
    return NULL;
}

static weft_status refuse_device(device_list *list, const char *name)
{
    const char *why_none = list->why_none;
    list_devices(list, NULL);
    char known[2048] = "";
    size_t used = 0;
    for (int i = 0; i < list->count && used < sizeof known; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%s (%s)", i ? ", " : "",
                                 list->devices[i].id, list->devices[i].name);
    return wf_fail(WEFT_ERROR_NO_DEVICE, "there is no device \"%.100s\"; the devices are %s%s%s",
                   name, known, why_none ? "; " : "", why_none ? why_none : "");
}

static weft_status open_by_index(weft_context *ctx, void *index)
{
    return ctx->backend->open(ctx, *(const int *)index);
}

weft_status weft_open(const char *device, weft_context **ctx)
{
    wf_name_call(__func__);
    if (!ctx)
        return wf_refuse("ctx is NULL");
    *ctx = NULL;
    const char *name = device && *device ? device : getenv("WEFT_DEVICE");
    bool named = name && *name;
    device_list list;
    list_devices(&list, named ? backend_in(name) : NULL); /* spares the other drivers */
    int found = find_device(&list, named ? name : "gpu");
    if (found < 0 && !named)
        found = find_device(&list, "cpu");
    if (found < 0)
        return refuse_device(&list, named ? name : "cpu");
    return wf_open_with(list.backends[found], open_by_index, &list.indices[found], ctx);
}

weft_status weft_device_of(weft_context *ctx, weft_device_info *device)
{
    wf_name_call(__func__);
    if (!ctx || !device)
        return wf_refuse("%s is NULL", ctx ? "device" : "ctx");
    *device = ctx->device;
    return WEFT_OK;
}
