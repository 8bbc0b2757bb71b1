/* Test cases: calls on seeded random arrays, compared with values that the caller works out on its
 * own in long double. `weft check` and the test suite are both made of them.
 *
 *     if (!case_begin(t, "scan sum %s", weft_dtype_name(dtype)))
 *         return;
 *     sample *in = sample_new(t, dtype, WEFT_SHAPE(100), LAYOUT_REVERSED);
 *     sample *out = sample_new(t, dtype, WEFT_SHAPE(100), LAYOUT_OFFSET);
 *     number *expected = case_numbers(t, 100);
 *     ... fill expected from in->values ...
 *     expect_ok(t, weft_scan(t->ctx, in->array, 0, out->array, NULL));
 *     expect_values(t, out, expected, 100 * epsilon(dtype));
 *     expect_unchanged(t, in);
 *     case_end(t);
 *
 * A case keeps its first failure and carries on, so no step needs checking. */
#ifndef WEFT_CHECK_TEST_CASE_H
#define WEFT_CHECK_TEST_CASE_H

#include <complex.h>
#include <stdbool.h>
#include <stddef.h>
#include <weft.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef long double complex number;

enum { CASE_NAME_BYTES = 200, CASE_PROVIDERS_BYTES = 400, CASE_FAILURE_BYTES = 1000 };

/* A case passed if it has neither a failure nor a reason for a skip. */
typedef struct {
    char name[CASE_NAME_BYTES], providers[CASE_PROVIDERS_BYTES];
    char failure[CASE_FAILURE_BYTES], skipped_for[100];
} case_result;

typedef struct test_case {
    weft_context *ctx; /* use it only within a case: there is none while the names are listed */
    weft_device_info device;
    const char *family;    /* only this family's cases run; NULL: all */
    const char *filter;    /* only cases whose name holds this run; NULL: all */
    const char *preferred; /* the providers that the user asked for; or NULL */
    bool quiet;            /* print failures only */
    int passed, failed, skipped;

    /* A runner may set these, to decide which cases run and to take their results. */
    bool (*admit)(struct test_case *t);
    void (*report)(struct test_case *t, const case_result *result);
    void *runner;

    /* Of the case under way. */
    char name[CASE_NAME_BYTES], providers[CASE_PROVIDERS_BYTES], failure[CASE_FAILURE_BYTES];
    const char *skipped_for; /* see case_skip; or NULL */
    uint64_t random;
    struct case_block *blocks;
} test_case;

/* Starts a case, seeded by its name. False if it is left out. */
bool case_begin(test_case *t, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Prints and counts the result, and frees the case's samples and memory. True if it passed. */
bool case_end(test_case *t);
/* Prints a line that ends with `suffix`, and a second for a failure. */
void case_print(const case_result *result, const char *suffix);
/* The device cannot run the rest. An earlier failure stands, and later ones are passed over. */
void case_skip(test_case *t, const char *reason);

/* Zeroed memory that lasts until case_end. */
void *case_memory(test_case *t, size_t bytes);
number *case_numbers(test_case *t, int64_t count);
/* Has case_end free an array. */
void case_owns(test_case *t, weft_array a);

/* Uniform in [-1, 1), and in [0, limit). */
double case_uniform(test_case *t);
int64_t case_below(test_case *t, int64_t limit);

/* Fails the case with the message unless `holds`, which it returns. */
bool expect(test_case *t, bool holds, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Expects WEFT_OK, and notes the providers that served the call. */
bool expect_ok(test_case *t, weft_status status);
/* Expects this error, with `words` somewhere in its message. */
bool expect_error(test_case *t, weft_status status, weft_status wanted, const char *words);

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
 * or c128 sample turns the case into a skip. */
sample *sample_new(test_case *t, weft_dtype dtype, weft_shape shape, layout kind);
/* Rounds s->values to the dtype and writes them to the array, after the caller has changed them. */
void sample_write(test_case *t, sample *s);
void sample_fill(test_case *t, sample *s, number value);
/* What the array holds now, in C order. Fails the case if a guard element has changed. */
number *sample_read(test_case *t, const sample *s);

/* Each element is within `tolerance` of the expected one; a NaN or an infinity matches its like. */
bool expect_values(test_case *t, const sample *s, const number *expected, long double tolerance);
/* The same with a tolerance for each element: factor * |bounds[i]|. */
bool expect_bounded(test_case *t, const sample *s, const number *expected, const number *bounds,
                    long double factor);
/* The L2 norm of the error is at most `relative` times that of the expected values. */
bool expect_norm(test_case *t, const sample *s, const number *expected, long double relative);
bool expect_unchanged(test_case *t, const sample *s);

/* The distance from 1 to the next number of the dtype; 0 for integers. */
long double epsilon(weft_dtype dtype);
bool is_complex(weft_dtype dtype);
/* The nearest number of a float dtype; an integer wraps. */
number rounded(weft_dtype dtype, number x);

/* F32, F64, C64 and C128. */
extern const weft_dtype float_dtypes[4];

#endif
