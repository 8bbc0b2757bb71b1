/* Building and launching kernels: what a family's launcher uses.
 *
 *     wf_variant variant;
 *     wf_variant_of(&variant, "cl/scan/scan.cl", dtype);
 *     wf_define(&variant, "ITEMS", tiles->items);
 *     wf_launch launch;
 *     TRY(wf_prepare(ctx, &variant, "scan_rows", &launch));
 *     wf_pass_array(&launch, &problem->in);
 *     wf_pass_long(&launch, length);
 *     return wf_run(&launch, groups, tiles->items);
 *
 * None of this formats text or allocates once the variant has been built. */
#ifndef WF_CL_KERNEL_H
#define WF_CL_KERNEL_H

#include "cl/core/shared.h"
#include "lib/backend.h"

/* ---- The device. Its limits are in ctx->device. */

typedef struct {
    int ptx;             /* the compute capability, as 90, where kernels may hold PTX; else 0 */
    bool native_lanes;   /* the shim's lane operations need no local memory or barriers */
    bool lanes_only;     /* they are PTX's, though `ptx` is 0: the card stands in for another */
    bool groups_advance; /* a running group keeps running while another one waits for it */
    bool refused_wgmma;  /* a kernel with those instructions has failed to build */
    bool tensor_maps;    /* those of sm_90; assemblers before 2025 read their strides differently */
    int pocl;            /* PoCL's major version, where it compiles for the host; else 0 */
    /* Each is 0 where the device has no such limit. */
    int declared_items;   /* a group may pass max_work_items up to this, if its kernel says so */
    int64_t launch_items; /* a launch of more work-items is cut into pieces */
} wf_features;

const wf_features *wf_features_of(const weft_context *ctx);

/* Whether a variant may define SM_90A, for the instructions of cl/shim/panels_wgmma.cl. One that
 * fails to build makes this false. */
static inline bool wf_has_warpgroups(const weft_context *ctx)
{
    return wf_features_of(ctx)->ptx == 90 && !wf_features_of(ctx)->refused_wgmma;
}

/* Tile sizes are tables of structs that hold a target and then only ints:
 *
 *     typedef struct { const char *target; int items, packs; } scan_tiles;
 *     static const scan_tiles scan_f32[] = {{"sm_90", .items = 512, .packs = 16},
 *                                           {"default", .items = 256, .packs = 4}};
 *     const scan_tiles *tiles = WF_TUNED(ctx, scan_f32);
 *
 * The row is chosen by the device's name, else its architecture, else the latest that takes in
 * later ones, as "sm_80+" does, else its vendor, else "default", which must fit 256 work-items and
 * 32 KiB of local memory. The tuning file and then
 * $WEFT_TUNE="scan_f32=256,8;other=..." replace a row's leading values; it is read again after
 * weft_trim. */
#define WF_TUNED(ctx, table) wf_tuned(ctx, #table, table, sizeof(table)[0], WF_COUNT(table))
const void *wf_tuned(weft_context *ctx, const char *name, const void *table, size_t row_bytes,
                     int rows);

/* ---- Variants: a .cl file and the integer defines in front of it */

#define WF_VARIANT_WORDS 1024

typedef struct {
    int used; /* more than WF_VARIANT_WORDS after an overflow, which wf_prepare reports */
    const wf_code *code;
    int64_t words[WF_VARIANT_WORDS];
} wf_variant;

/* Starts a variant of an embedded file, with DTYPE defined for cl/shim/types.cl. The path and the
 * names of defines must be string literals: their addresses are the cache's key. */
void wf_variant_of(wf_variant *variant, const char *path, weft_dtype dtype);

static inline void wf_define(wf_variant *variant, const char *name, int64_t value)
{
    int used = variant->used;
    variant->used = used + 2 <= WF_VARIANT_WORDS ? used + 2 : WF_VARIANT_WORDS + 1;
    if (variant->used <= WF_VARIANT_WORDS) {
        variant->words[used] = (intptr_t)name;
        variant->words[used + 1] = value;
    }
}

/* #define NAME(X) X(1,2,3) X(4,5,6), for `rows` rows of `columns` values. */
void wf_define_rows(wf_variant *variant, const char *name, int rows, int columns,
                    const int *values);

/* Gives a variant text that was made at run time, which must be finished and last until wf_prepare
 * returns. It is keyed by content, and a compiler's error in it shows the user's line. It stands
 * after cl/shim/language.cl and before the defines and the file, so it sees the names of neither.
 * A variant whose path is NULL is the defines and this text alone, without the shim. In both, lines
 * that start with #include "cl/ bring embedded files in. */
void wf_attach_code(wf_variant *variant, const wf_code *code);

/* ---- Launches */

#define WF_MAX_ARGUMENTS 132
#define WF_ARGUMENT_BYTES 4096 /* OpenCL promises only 1024 of them, pointers included */

typedef struct {
    weft_context *ctx;
    struct wf_kernel *kernel;
    int count, used; /* count exceeds WF_MAX_ARGUMENTS after an overflow, which wf_run reports */
    struct {
        uint16_t at, bytes;
        bool is_cell; /* it points to the wf_cell that will have the buffer */
    } arguments[WF_MAX_ARGUMENTS];
    _Alignas(16) char values[WF_ARGUMENT_BYTES];
} wf_launch;

/* Finds the kernel in memory or on disk, or builds it, and starts an empty list of arguments. The
 * name is copied. */
weft_status wf_prepare(weft_context *ctx, const wf_variant *variant, const char *kernel,
                       wf_launch *launch);

/* For the kernel's ARRAY(T, name). An absent array or a constant passes a null pointer. */
void wf_pass_array(wf_launch *launch, const weft_array *a);
/* The pointer of that alone, for a kernel that gets wf_offset by other means. */
void wf_pass_buffer(wf_launch *launch, const weft_array *a);
/* For SCALAR(T, name): a constant or a device array of one element, of the kernel's dtype. */
void wf_pass_scalar(wf_launch *launch, const weft_array *a);
void wf_pass_int(wf_launch *launch, int32_t value);
void wf_pass_long(wf_launch *launch, int64_t value);
/* For a parameter of the real dtype that goes with `dtype`. */
void wf_pass_real(wf_launch *launch, weft_dtype dtype, double value);
/* For any parameter by value, such as a struct. */
void wf_pass_bytes(wf_launch *launch, const void *value, size_t bytes);

/* Makes the last `count` arguments one struct, whose members each fill whole 8-byte words. NVIDIA's
 * driver spends 55 ns on each argument of a launch, whatever its size. */
void wf_join_arguments(wf_launch *launch, int count);

/* For MAILBOX of cl/shim/mailbox.cl, with room for so many slots. Pass it anew for each launch. */
weft_status wf_pass_mailbox(wf_launch *launch, int64_t slots);

/* Queues `groups` work-groups of `items` work-items; nothing if there are no groups. Launches are
 * one-dimensional: a kernel splits its group's number itself. */
weft_status wf_run(wf_launch *launch, int64_t groups, int items);

/* ---- Index arithmetic; cl/shim/index.cl has the other half */

wf_divisor wf_divisor_of(int64_t value);

/* Passes axes [first, end) of `count` arrays, which agree in
 * their sizes, for a parameter of the type that DEFINE_INDEX_MAP(type, end - first, count) makes.
 * Absent arrays get zero strides. */
void wf_pass_index_map(wf_launch *launch, int count, const weft_array *const *arrays, int first,
                       int end);

/* Whether 16-byte packs along `axis` are aligned in every row: stride 1 there, and the offset and
 * the other strides are whole packs. The axis's length may leave a partial pack. */
bool wf_packs_align(const weft_array *a, int axis);

#endif
