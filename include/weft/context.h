/* Devices, contexts, errors and settings. */
#ifndef WEFT_CONTEXT_H
#define WEFT_CONTEXT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_VERSION_MAJOR 0
#define WEFT_VERSION_MINOR 1
#define WEFT_VERSION_PATCH 0

/* One device, its queue, its memory and its caches. One thread may use it at a time; contexts are
 * independent of each other. A context does not survive fork(). */
typedef struct weft_context weft_context;

typedef enum {
    WEFT_OK = 0,
    WEFT_ERROR_ARGUMENT,      /* a wrong shape, dtype, axis, option or buffer */
    WEFT_ERROR_MEMORY,        /* no room on the host or the device */
    WEFT_ERROR_NO_DEVICE,     /* the named device does not exist */
    WEFT_ERROR_DEVICE,        /* the device failed; the context reports this until it is closed */
    WEFT_ERROR_UNSUPPORTED,   /* this device cannot do it: f64 without fp64, say */
    WEFT_ERROR_COMPILE,       /* a kernel did not build; the message holds the compiler's log */
    WEFT_ERROR_FILE,          /* a file could not be opened, read or written */
    WEFT_ERROR_FORMAT,        /* a file is damaged, or of a kind that Weft does not read */
    WEFT_ERROR_SINGULAR,      /* a matrix is singular, or not positive definite */
    WEFT_ERROR_NO_CONVERGENCE /* an iteration did not converge */
} weft_status;

/* The version of the library in use, as "major.minor.patch". */
const char *weft_version(void);

/* Why the latest failed call of this thread failed: it names the call, the argument and the shapes.
 * The text stays valid until the thread's next failure. */
const char *weft_last_error(void);

/* Replaces that text, for a callback or a library on top of Weft that fails for its own reasons. */
void weft_set_error(const char *message);

typedef struct {
    char id[32];           /* what weft_open takes: "cpu", "opencl:0", "cuda:0", ... */
    char name[256];        /* the model */
    char vendor[32];       /* "nvidia", "amd", "intel", "pocl", "other"; "host" for "cpu" */
    char architecture[32]; /* "sm_90", "gfx90a"; empty where unknown */
    char driver[128];
    char uuid[40]; /* 8-4-4-4-12 hex digits; empty where the driver gives none */
    int64_t memory_bytes;
    int64_t max_buffer_bytes;
    int64_t local_memory_bytes; /* of one work-group */
    int32_t compute_units;      /* OpenMP threads for "cpu" */
    int32_t max_work_items;     /* in one work-group; weft_launch may take more on AMD's cards */
    int32_t lanes;              /* the width of a warp or wave */
    int32_t is_gpu, has_fp64, unused;
    uint64_t reserved[8];
} weft_device_info;

/* Sets *count to the number of devices and describes the first `capacity` of them. "cpu" is always
 * there, and comes last. `devices` may be NULL when `capacity` is 0. */
weft_status weft_devices(weft_device_info *devices, int capacity, int *count);

/* Opens a device:
 *   NULL                   $WEFT_DEVICE, else the best GPU, else "cpu"
 *   "cpu"                  the OpenMP backend
 *   "opencl", "opencl:1"   an OpenCL device of any type, in the order of weft_devices
 *   "cuda", "cuda:1"       an NVIDIA card, through its CUDA driver and NVRTC
 *   "gpu", "gpu:1"         a GPU, best first; through OpenCL where both offer the card
 *   a UUID                 with or without nvidia-smi's "GPU-" in front
 * A named device that is missing gives WEFT_ERROR_NO_DEVICE. On failure *ctx is NULL. */
weft_status weft_open(const char *device, weft_context **ctx);

/* Waits for the device, and frees the context with every array in it. NULL is ignored. */
void weft_close(weft_context *ctx);

/* Describes the device of a context. */
weft_status weft_device_of(weft_context *ctx, weft_device_info *device);

/* Waits for all calls made so far, and reports a failure of any of them. */
weft_status weft_sync(weft_context *ctx);

/* For threads that take turns on one context. The calls from here on are those of `caller`, any
 * number of your choice, and at first 0. A fault in the data, such as a singular matrix, is
 * reported only to the caller whose call met it, by the next of its calls that waits. */
weft_status weft_set_caller(weft_context *ctx, uint64_t caller);

/* weft_fence marks the present end of the queue. weft_wait returns once the calls before that mark
 * are done; later ones may still be running. A fence needs no freeing. */
weft_status weft_fence(weft_context *ctx, uint64_t *fence);
weft_status weft_wait(weft_context *ctx, uint64_t fence);

/* Gives cached memory back: pooled buffers, staging memory, plans and kernels. */
weft_status weft_trim(weft_context *ctx);

/* Tries the listed providers first, as $WEFT_PROVIDER does: "gemm:clblast,fft:clfft". A preferred
 * provider still gets only the problems that it accepts. NULL or "" restores the default order. */
weft_status weft_prefer(weft_context *ctx, const char *providers);

/* The providers that served the latest call, such as "copy:strided gemm:tensor-core". The text
 * stays valid until the next call on the context. */
const char *weft_last_providers(weft_context *ctx);

typedef enum {
    /* Settings. */
    WEFT_TRACE = 1,     /* not 0: wait after each operation and print it on stderr ($WEFT_TRACE) */
    WEFT_REPEATABLE,    /* not 0: the same bits on every run, also for float scans */
    WEFT_THREADS,       /* OpenMP threads at most; 0: OpenMP's own setting */
    WEFT_MEMORY_LIMIT,  /* bytes that the context may hold on the device; default: all */
    WEFT_SCRATCH_LIMIT, /* bytes of temporaries that one call may hold; default: no limit */
    WEFT_WARNINGS,      /* not 0: print each cause of slowness once on stderr ($WEFT_WARNINGS) */
    WEFT_CHECKING,      /* not 0: check nd kernels' indices, and fill fresh memory with NaN
                           ($WEFT_CHECKING) */
    WEFT_PROFILE,       /* not 0: time each operation, for weft/profile.h ($WEFT_PROFILE) */
    WEFT_PRECISION,     /* the weft_precision of matrix products, also within other calls, where
                           options name none; default: strict ($WEFT_PRECISION) */
    /* Counters, which only weft_get takes. */
    WEFT_BYTES_IN_USE = 100, /* in live arrays and plans */
    WEFT_BYTES_POOLED,       /* freed, and kept for reuse */
    WEFT_SCRATCH_PEAK,       /* bytes of temporaries that the latest call held at most */
    WEFT_BYTES_UPLOADED,
    WEFT_BYTES_DOWNLOADED,
    WEFT_ALLOCATIONS,    /* buffers asked of the driver, not of the pool */
    WEFT_KERNELS_BUILT,  /* programs compiled from source */
    WEFT_KERNELS_LOADED, /* programs read from the disk cache */
    WEFT_LAUNCHES,
    WEFT_WAITS, /* times that the host waited for the whole queue */
    WEFT_CALLS  /* public calls made on the context */
} weft_key;

weft_status weft_set(weft_context *ctx, weft_key key, int64_t value);
weft_status weft_get(weft_context *ctx, weft_key key, int64_t *value);

#ifdef __cplusplus
}
#endif

#endif
