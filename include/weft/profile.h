/* Where the time goes. While WEFT_PROFILE is set, a context waits for each operation and records
 * it. Setting it after it was 0 starts a new record. */
#ifndef WEFT_PROFILE_H
#define WEFT_PROFILE_H

#include <weft/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    char operation[32]; /* "gemm", "fft", ..., "upload", "download", "compile" */
    char provider[32];
    int64_t calls;
    int64_t bytes; /* of the operands' distinct elements, counted once if read, once if written */
    /* By the device's clock, from the start of each kernel to its end. Transfers, other libraries
     * and the CPU backend are timed by the host's clock. Compiling counts only in the entries of
     * "compile". */
    double seconds;
    uint64_t reserved[8];
} weft_profile_entry;

/* Sets *count to the number of entries, and gives the first `capacity` of them, slowest first. */
weft_status weft_profile(weft_context *ctx, weft_profile_entry *entries, int capacity, int *count);

/* Writes the first million operations as JSON, for Perfetto or chrome://tracing. */
weft_status weft_profile_save(weft_context *ctx, const char *path);

#ifdef __cplusplus
}
#endif

#endif
