/* Trials: calls on seeded random arrays, compared with values that the caller works out on its own
 * in long double. `weft check` and the test suite are both made of them.
 *
 *     if (!trial_begin(t, "scan sum %s", weft_dtype_name(dtype)))
 *         return;
 *     sample *in = sample_new(t, dtype, WEFT_SHAPE(100), LAYOUT_REVERSED);
 *     sample *out = sample_new(t, dtype, WEFT_SHAPE(100), LAYOUT_OFFSET);
 *     number *expected = trial_numbers(t, 100);
 *     ... fill expected from in->values ...
 *     expect_ok(t, weft_scan(t->ctx, in->array, 0, out->array, NULL));
 *     expect_values(t, out, expected, 100 * epsilon(dtype));
 *     expect_unchanged(t, in);
 *     trial_end(t);
 *
 * A trial keeps its first failure and carries on, so no step needs checking. */
#ifndef WEFT_CHECK_TRIAL_H
#define WEFT_CHECK_TRIAL_H

#include <complex.h>
#include <stdbool.h>
#include <stddef.h>
#include <weft.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef long double complex number;

enum { TRIAL_NAME_BYTES = 200, TRIAL_PROVIDERS_BYTES = 400, TRIAL_FAILURE_BYTES = 1000 };

/* A case passed if it has neither a failure nor a reason for a skip. */
typedef struct {
    char name[TRIAL_NAME_BYTES], providers[TRIAL_PROVIDERS_BYTES];
    char failure[TRIAL_FAILURE_BYTES], skipped_for[100];
} trial_result;

typedef struct trial {
    weft_context *ctx; /* use it only within a trial: there is none while the names are listed */
    weft_device_info device;
    const char *family; /* only this family's trials run; NULL: all */
    const char *filter; /* only trials whose name holds this run; NULL: all */
    bool quiet;         /* print failures only */
    int passed, failed, skipped;

    /* A runner may set these, to decide which trials run and to take their results. */
    bool (*admit)(struct trial *t);
    void (*report)(struct trial *t, const trial_result *result);
    void *runner;

    /* Of the trial under way. */
    char name[TRIAL_NAME_BYTES], providers[TRIAL_PROVIDERS_BYTES], failure[TRIAL_FAILURE_BYTES];
    const char *skipped_for; /* see trial_skip; or NULL */
    uint64_t random;
    struct trial_block *blocks;
} trial;

/* Starts a trial, seeded by its name. False if it is left out. */
bool trial_begin(trial *t, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Prints and counts the result, and frees the trial's samples and memory. True if it passed. */
bool trial_end(trial *t);
/* Prints a line that ends with `suffix`, and a second for a failure. */
void trial_print(const trial_result *result, const char *suffix);
/* The device cannot run the rest. An earlier failure stands, and later ones are passed over. */
void trial_skip(trial *t, const char *reason);

/* Zeroed memory that lasts until trial_end. */
void *trial_memory(trial *t, size_t bytes);
number *trial_numbers(trial *t, int64_t count);
/* Has trial_end free an array. */
void trial_owns(trial *t, weft_array a);

/* Uniform in [-1, 1), and in [0, limit). */
double trial_uniform(trial *t);
int64_t trial_below(trial *t, int64_t limit);

/* Fails the trial with the message unless `holds`, which it returns. */
bool expect(trial *t, bool holds, const char *format, ...) __attribute__((format(printf, 3, 4)));
/* Expects WEFT_OK, and notes the providers that served the call. */
bool expect_ok(trial *t, weft_status status);
/* Expects this error, with `words` somewhere in its message. */
bool expect_error(trial *t, weft_status status, weft_status wanted, const char *words);

/* How a sample lies in its buffer. Every layout has guard elements all around it. */
typedef enum {
    LAYOUT_PACKED,     /* C order, aligned */
    LAYOUT_OFFSET,     /* C order, one element off alignment */
    LAYOUT_PADDED,     /* C order with rows padded to aligned starts */
    LAYOUT_FORTRAN,    /* first axis fastest */
    LAYOUT_STRIDED,    /* gaps along every axis */
    LAYOUT_REVERSED,   /* negative strides */
    LAYOUT_CONJUGATED, /* a weft_conj view */
    LAYOUT_HOST,       /* C order in host memory */
    LAYOUT_HOST_STRIDED,
    LAYOUT_COUNT
} layout;

const char *layout_name(layout kind);

typedef struct {
    weft_array array; /* the view to hand to Weft */
    int64_t count;
    number *values; /* what it was given, in C order, rounded to its dtype */

    weft_array storage;
    void *bytes; /* the storage as it was written */
    int64_t origin;
    bool conjugated;
} sample;

/* An array of random values: parts in [-1, 1), or small integers. On a device without fp64, an f64
 * or c128 sample turns the trial into a skip. */
sample *sample_new(trial *t, weft_dtype dtype, weft_shape shape, layout kind);
/* Rounds s->values to the dtype and writes them to the array, after the caller has changed them. */
void sample_write(trial *t, sample *s);
void sample_fill(trial *t, sample *s, number value);
/* What the array holds now, in C order. Fails the trial if a guard element has changed. */
number *sample_read(trial *t, const sample *s);

/* Each element is within `tolerance` of the expected one; a NaN or an infinity matches its like. */
bool expect_values(trial *t, const sample *s, const number *expected, long double tolerance);
/* The same with a tolerance for each element: factor * |bounds[i]|. */
bool expect_bounded(trial *t, const sample *s, const number *expected, const number *bounds,
                    long double factor);
/* The L2 norm of the error is at most `relative` times that of the expected values. */
bool expect_norm(trial *t, const sample *s, const number *expected, long double relative);
bool expect_unchanged(trial *t, const sample *s);

/* The distance from 1 to the next number of the dtype; 0 for integers. */
long double epsilon(weft_dtype dtype);
bool is_complex(weft_dtype dtype);
/* The nearest number of a float dtype; an integer wraps. */
number rounded(weft_dtype dtype, number x);

/* F32, F64, C64 and C128. */
extern const weft_dtype float_dtypes[4];

#endif
