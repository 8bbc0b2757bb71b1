/* A context, and what a backend must offer to sit behind one. */
#ifndef WF_CORE_CONTEXT_H
#define WF_CORE_CONTEXT_H

#include "lib/core/cache.h"
#include "lib/core/status.h"
#include "lib/core/view.h"

#define WF_MAX_DEVICES 64

/* Which rows of the dispatch table serve a backend. */
typedef enum { WF_ROWS_CPU, WF_ROWS_DEVICE } wf_rows;

/* A driver's way to queue many launches as one. Between `open` and `close` launches are not queued
 * but go into the graph, which is discarded if `close` is given NULL. */
typedef struct {
    weft_status (*open)(weft_context *ctx);
    weft_status (*close)(weft_context *ctx, void **graph);
    weft_status (*run)(weft_context *ctx, void *graph);
    void (*release)(weft_context *ctx, void *graph);
} wf_graphs;

/* A backend's devices, memory and queue. Its operations are rows of the dispatch table. */
typedef struct {
    const char *name;
    wf_rows rows;
    /* Describes up to `capacity` devices and returns how many. Where it has none, it may point
     * *why_none at a reason. */
    int (*list)(weft_device_info *devices, int capacity, const char **why_none);
    /* Sets ctx->device and ctx->state. close must cope with an open that failed half way. */
    weft_status (*open)(weft_context *ctx, int index);
    void (*close)(weft_context *ctx);
    weft_status (*allocate)(weft_context *ctx, int64_t bytes, void **memory);
    void (*release)(weft_context *ctx, void *memory);
    /* Lets go of memory that came from the caller; may be NULL. */
    void (*disown)(weft_context *ctx, void *memory);
    weft_status (*allocate_pinned)(weft_context *ctx, int64_t bytes, void **handle, void **host);
    void (*release_pinned)(weft_context *ctx, void *handle, void *host);
    /* The rest is NULL for a backend that computes in host memory, as it is called. Transfers are
     * queued: the host memory is in use until a wait. */
    weft_status (*write)(weft_context *ctx, void *memory, int64_t at, const void *host,
                         int64_t bytes);
    weft_status (*read)(weft_context *ctx, void *memory, int64_t at, void *host, int64_t bytes);
    /* A transfer that waits for nothing queued, and is done on return. */
    weft_status (*transfer_beside)(weft_context *ctx, void *memory, int64_t at, void *host,
                                   int64_t bytes, bool uploads);
    weft_status (*fence)(weft_context *ctx, uint64_t *fence);
    weft_status (*wait)(weft_context *ctx, uint64_t fence);
    weft_status (*finish)(weft_context *ctx);
    /* Shrinks the backend's caches to their bounds, or to nothing. Never called inside a call. */
    void (*trim)(weft_context *ctx, bool all);
    /* For the launches that it gave to wf_note_launch. */
    weft_status (*replay)(void *launch);
    void (*release_launch)(void *launch);
    const wf_graphs *graphs; /* may be NULL */
} wf_backend;

typedef enum {
    WF_EXECUTES,
    WF_RECORDS, /* problems are noted in place of being dispatched */
    WF_CAPTURES /* rows compile and plan, but their launches are noted in place of being queued */
} wf_mode;

typedef struct {
    int64_t trace, repeatable, threads, memory_limit, scratch_limit, warnings, checking, profile;
    int64_t precision; /* a factorization replaces it with its own while it runs */
} wf_settings;

typedef struct {
    int64_t bytes_in_use, bytes_pooled, scratch_peak, bytes_uploaded, bytes_downloaded;
    int64_t allocations, kernels_built, kernels_loaded, launches, waits, calls;
} wf_counters;

/* lib/core/fault.h explains them. */
typedef struct {
    weft_array record;
    bool cleared;      /* the record has been zeroed since it last held a fault */
    bool due;          /* the call under way is one that waits */
    uint32_t launches; /* that could have found one since the last report */
    uint64_t caller;   /* whose they are */
} wf_faults;

struct weft_context {
    const wf_backend *backend;
    void *state; /* the backend's own */
    weft_device_info device;
    wf_settings settings;
    wf_counters counters;
    /* Twiddle tables and the like. An entry stays valid until the outermost public call ends. */
    wf_cache plans;
    /* What the caller holds handles to, such as sparse matrices. Only closing empties it. */
    wf_cache objects;

    uint64_t id;
    unsigned forks;    /* wf_forks() at the time of opening */
    char failure[512]; /* not empty once the device has failed */
    wf_faults faults;
    struct wf_parked_faults *parked_faults; /* of other callers */
    int served_count;       /* of the rows of the dispatch table that the latest call ran */
    bool queries_workspace; /* see lib/core/workspace.h */
    struct wf_buffers *buffers;
    struct wf_frames *frames;
    struct wf_staging *staging;
    struct wf_choices *choices;
    bool replaces; /* what is freed now is being replaced, and outdates the programs that use it */
    wf_mode mode;
    int at_once;                    /* how many WF_AT_ONCE are under way */
    struct wf_recording *recording; /* unless the mode is WF_EXECUTES */
    uint32_t recorded_launches;     /* that could find a fault */
    char *extensions;               /* an OpenCL device's, with spaces between; or NULL */
    char *tuning; /* the tuning file's choices, in the syntax of $WEFT_TUNE; or NULL */
    struct wf_warnings *warnings;
    struct wf_profile *profile;
    struct wf_span *span; /* the innermost operation that is being timed */
};

static inline bool wf_on_cpu(const weft_context *ctx)
{
    return ctx->backend->rows == WF_ROWS_CPU;
}

static inline wf_mode wf_mode_of(const weft_context *ctx)
{
    return ctx->at_once > 0 ? WF_EXECUTES : ctx->mode;
}

/* Evaluates `body` for real, even while a program is recorded. It is for work that outlives the
 * call, such as a plan, and must not read what recorded calls write. */
#define WF_AT_ONCE(ctx, body) ((ctx)->at_once++, wf_end_at_once(ctx, body))

static inline weft_status wf_end_at_once(weft_context *ctx, weft_status status)
{
    ctx->at_once--;
    return status;
}

/* Opens a context by a function other than the backend's own `open`. */
typedef weft_status wf_opener(weft_context *ctx, void *argument);
weft_status wf_open_with(const wf_backend *backend, wf_opener *opener, void *argument,
                         weft_context **out);

/* Sets info->uuid. */
void wf_spell_uuid(const unsigned char uuid[16], weft_device_info *info);

/* How many fork() calls lie between the first use of Weft and this process. */
unsigned wf_forks(void);

/* Records the thread's last error as a device failure, which every later call reports. */
weft_status wf_device_failed(weft_context *ctx);

/* Waits for the queue to drain. */
weft_status wf_finish(weft_context *ctx);

/* OpenMP threads worth starting for `work`, counted in bytes moved or simple operations. Every
 * parallel region takes its num_threads from here. The answer is 1 while the processors are
 * crowded, so no rounding may depend on it. */
int wf_threads(const weft_context *ctx, int64_t work);

/* The same on an idle machine, which is the number to cut work by where that affects rounding. */
int wf_planned_threads(const weft_context *ctx, int64_t work);

/* The calling thread's number within a parallel region; 0 in a build without OpenMP. */
int wf_thread_number(void);

#endif
