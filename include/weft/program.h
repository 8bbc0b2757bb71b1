/* Programs: calls that are recorded once, fused, and then run any number of times.
 *
 *     weft_program *step;
 *     weft_record(ctx);
 *     weft_map(ctx, ...);  weft_fft(ctx, ...);  weft_stencil(ctx, ...);
 *     weft_record_end(ctx, &step);
 *     weft_run(ctx, step, 1000, NULL);
 *     weft_program_free(ctx, step); */
#ifndef WEFT_PROGRAM_H
#define WEFT_PROGRAM_H

#include <weft/array.h>
#include <weft/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct weft_program weft_program;

/* From here on, the context's calls are checked and noted, but not run.
 *
 * An array that is allocated and freed while recording is a temporary, which may never exist in
 * memory. One that is allocated and not freed gets its memory when the recording ends. Constants
 * and inputs in host memory are noted with the values that they have now. weft_swap of two whole
 * arrays moves no data between steps.
 *
 * A call is refused if it would wait for the device, write to host memory or make a handle. After
 * any call has failed, the recording can only end in that error. */
weft_status weft_record(weft_context *ctx);

/* While recording, gives an I64 scalar on the device that counts the program's steps from 0, and
 * goes on from one run to the next. The program owns it. Between runs it can be read and set. */
weft_status weft_step_number(weft_context *ctx, weft_array *number);

/* Ends the recording, also on failure, and compiles it. If `program` is NULL, it is discarded. */
weft_status weft_record_end(weft_context *ctx, weft_program **program);

/* For one run, the program takes `now` wherever it was recorded with `recorded`, which must span
 * all that the program uses of that buffer. `now` has the same dtype, shape and strides, and does
 * not overlap another of the program's arrays if either is written. It may be a constant where
 * `recorded` has one element. At another offset, or in host memory, it goes through a copy. */
typedef struct {
    weft_array recorded, now;
} weft_binding;

typedef struct {
    int32_t count; /* of bindings */
    int32_t unused;
    const weft_binding *bindings;
    uint64_t reserved[8];
} weft_run_options;

/* Queues the recorded calls `steps` times, and compiles nothing. The values are those of the plain
 * calls, to rounding. weft_random draws from a new stream at each step. A fault in the data goes
 * to the next call that waits. */
weft_status weft_run(weft_context *ctx, weft_program *program, int64_t steps,
                     const weft_run_options *options);

/* A program keeps the memory of its arrays, so freeing them is safe. This lets go of one, which
 * every later run must then bind. */
weft_status weft_program_unbind(weft_context *ctx, weft_program *program, weft_array recorded);

/* Lists the program's kernels: what each fused, the bytes that it moves, and why it fused no more.
 * The text lasts as long as the program. */
weft_status weft_program_text(weft_context *ctx, weft_program *program, const char **text);

/* NULL is ignored. Closing a context frees its programs. */
weft_status weft_program_free(weft_context *ctx, weft_program *program);

#ifdef __cplusplus
}
#endif

#endif
