/* What the files of the OpenCL backend share. */
#ifndef WF_CL_OPENCL_STATE_H
#define WF_CL_OPENCL_STATE_H

#include "cl/driver.h"
#include "cl/opencl/api.h"

typedef struct wf_opencl {
    wf_device device;
    wf_opencl_objects objects;
    bool on_host;        /* the device is the host's processor */
    bool rounds_exactly; /* its f32 quotients and roots can be IEEE's, on request */
    bool emulates;       /* another device, as $WEFT_EMULATE asks */
    /* Advances when a buffer is released, after which an equal handle may be another buffer. */
    uint64_t epoch;
    cl_command_queue timed_queue; /* for the profile; made at its first launch */
    cl_command_queue side_queue;  /* for transfers beside the queue; made at the first */
    struct wf_opencl *next_watched;
} wf_opencl;

static inline wf_opencl *wf_opencl_of(const weft_context *ctx)
{
    return ctx->state;
}

extern const wf_driver wf_opencl_driver;

/* AMD's runtime counts a launch's work-items in 32 bits. NVIDIA's reports 48 KiB for an sm_90. */
#define WF_AMD_LAUNCH_ITEMS INT64_C(0xffffffff)
enum { WF_SM_90_LOCAL_KIB = 227 };

/* ---- devices.c */

/* Finds the devices, once. Returns NULL, or why OpenCL cannot be used in this process. */
const char *wf_opencl_start(void);
int wf_opencl_list(weft_device_info *devices, int capacity, const char **why_none);
cl_device_id wf_opencl_device(int index);
/* Fills the description and, unless `cl` is NULL, what it holds about the device. */
void wf_opencl_describe(cl_device_id device, weft_device_info *info, wf_opencl *cl);
/* For the caller to free; NULL without memory. */
char *wf_opencl_extensions(cl_device_id device);

/* ---- backend.c */

/* Sets ctx->state and ctx->device; the caller then adds the context and the queue. */
weft_status wf_opencl_begin(weft_context *ctx, cl_device_id device);

/* ---- listed.c */

/* Given how many platforms the loader found, why a listed driver is not among them; or NULL. Call
 * it under pthread_once. */
const char *wf_opencl_why_dropped(int platforms);

/* ---- emulate.c */

/* Applies $WEFT_EMULATE, and tells whether that changed anything. */
bool wf_opencl_emulate(weft_device_info *info, wf_features *features);
/* What the emulated device's runtime would add to the options of a build. */
const char *wf_opencl_emulated_options(const weft_context *ctx);
/* Whether the tests would rather have this text built soon than run fast. */
bool wf_opencl_skips_optimiser(const weft_context *ctx, const char *text);
/* The error that it would give for this launch. */
cl_int wf_opencl_emulated_refusal(const weft_context *ctx, cl_kernel kernel, const size_t global[3],
                                  const size_t local[3]);

/* ---- retarget.c */

/* The PTX with its hidden instructions opened, in `out`, which the caller frees. False if the
 * binary is not what that needs. */
bool wf_opencl_retarget(const char *ptx, size_t bytes, wf_code *out);

/* ---- exit.c */

weft_status wf_opencl_after_first_launch(weft_context *ctx);
void wf_opencl_forget(wf_opencl *cl);

#endif
