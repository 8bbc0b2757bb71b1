/* The user's own C over the elements of arrays: maps, reductions, scans and sorts.
 *
 * A text is compiled by the device's compiler, or on the CPU backend by the system's cc, once for
 * each set of names and dtypes. Values and sizes are arguments. An error in a text gives
 * WEFT_ERROR_COMPILE and shows the line. docs/map.md describes the C that a text may use. */
#ifndef WEFT_MAP_H
#define WEFT_MAP_H

#include <weft/scan.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_MAX_TEXT_ARGS 32     /* of one call, with the indices and sizes that its code uses */
#define WEFT_MAX_TEXT_BYTES 65536 /* bytes in one text */
#define WEFT_MAX_TEXT_NESTING 64  /* of its brackets and statements */

/* An array or a constant, and the name by which a text knows it. */
typedef struct {
    const char *name;
    weft_array array;
    int32_t output, unused;
} weft_arg;

/* Initialisers: weft_arg args[] = {WEFT_IN("x", x), WEFT_OUT("y", y)}; */
/* clang-format off */
#define WEFT_IN(name, ...) {name, __VA_ARGS__, 0, 0}
#define WEFT_OUT(name, ...) {name, __VA_ARGS__, 1, 0}
/* clang-format on */

typedef struct {
    int32_t fast_math; /* not 0: the compiler may reorder, approximate, and assume finite values */
    int32_t unused;
    const char *preamble; /* functions, types, tables and macros for the other texts; or NULL */
    uint64_t reserved[8];
} weft_map_options;

/* Runs `code` once for each element: C statements over the named elements, such as
 * "y = a * x + y;". The outputs have one shape, to which the inputs broadcast. An output can also
 * be read, and keeps its value where it is not assigned. Unless an argument has that name, `i` is
 * the element's number in C order and `n` the count of elements; `i0`, `i1`, ... are its indices
 * and `n0`, `n1`, ... the sizes. */
weft_status weft_map(weft_context *ctx, const char *code, int count, const weft_arg *args,
                     const weft_map_options *options);

/* How a reduction or a scan joins the outputs of two neighbouring stretches of elements. */
typedef struct {
    /* Statements that fold `right` into `left`, two structs with a member for each output:
     * "left.s += right.s;". They must be associative, and need not commute. They see constants. */
    const char *combine;
    /* Statements that give the outputs the values which `combine` passes over, where not 0. */
    const char *identity;
    int32_t op; /* without `combine`: a weft_operator up to WEFT_OP_MAX, for each output alone */
    int32_t unused;
} weft_fold;

typedef struct {
    weft_fold fold;
    int32_t fast_math;
    int32_t count; /* of axes; 0: all */
    int32_t axes[WEFT_MAX_RANK];
    const char *preamble;
    uint64_t reserved[8];
} weft_map_reduce_options;

/* Runs `code` for each element of the inputs, which broadcast against each other, and folds what it
 * assigns to the outputs along some axes, in C order: "s = x * y;" is a dot product. An output
 * starts as the identity in `code`, and is accumulated in its own dtype. Its shape is the inputs'
 * with those axes dropped, or kept with size 1. A constant that is marked as an output is carried
 * through the fold but not stored. Every run gives the same bits. */
weft_status weft_map_reduce(weft_context *ctx, const char *code, int count, const weft_arg *args,
                            const weft_map_reduce_options *options);

typedef struct {
    weft_fold fold;
    int32_t fast_math, exclusive, reverse, unused; /* in reverse, `left` has the higher indices */
    const char *preamble;
    uint64_t reserved[8];
} weft_map_scan_options;

/* The same, but the outputs receive every partial result along one axis, as from weft_scan. They
 * have one shape, to which the inputs broadcast. */
weft_status weft_map_scan(weft_context *ctx, const char *code, int count, const weft_arg *args,
                          int axis, const weft_map_scan_options *options);

typedef struct {
    int32_t fast_math, unused;
    const char *preamble;
    const weft_array *indices; /* where given, receives the argsort as WEFT_I64 */
    uint64_t reserved[8];
} weft_map_sort_options;

/* Sorts along one axis, stably. `precedes` is an expression that is true where the element `left`
 * must come before `right`, two structs with a member for each array: "left.x < right.x". It sees
 * constants. The outputs are sorted in place, together; inputs are only compared. The outputs and
 * the indices have one shape, to which the inputs broadcast. A comparison that is not a strict weak
 * order leaves each row with some of its own elements, in no stated order. */
weft_status weft_map_sort(weft_context *ctx, const char *precedes, int count, const weft_arg *args,
                          int axis, const weft_map_sort_options *options);

#ifdef __cplusplus
}
#endif

#endif
