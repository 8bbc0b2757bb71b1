/* What a context has recorded, which profile.c keeps and report.c writes out. */
#ifndef WF_WATCH_PROFILE_H
#define WF_WATCH_PROFILE_H

#include <weft/profile.h>

#include "lib/core/context.h"

enum { WF_MAX_ENTRIES = 256, WF_MAX_EVENTS = 1000000 };

typedef struct {
    const char *call, *operation, *provider;
    double start, seconds;
    int64_t bytes;
} wf_event;

typedef struct wf_profile {
    const weft_context *ctx;
    struct wf_profile *next; /* of those that are yet to be reported */
    int entry_count;
    weft_profile_entry entries[WF_MAX_ENTRIES];
    int64_t event_count, event_capacity;
    wf_event *events;
} wf_profile;

/* Slowest first. */
void wf_sort_entries(wf_profile *profile);

/* Gives what $WEFT_PROFILE asks for. It does not touch the device. */
void wf_give_report(wf_profile *profile);

#endif
