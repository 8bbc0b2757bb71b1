/* A call of weft_stencil, described briefly enough to list many, and its test. */
#ifndef WEFT_CHECK_STENCIL_CASE_H
#define WEFT_CHECK_STENCIL_CASE_H

#include "tools/check/test_case.h"

/* Which weights are not zero. SYMMETRIC is a star whose opposite arms are equal. */
typedef enum { PATTERN_BOX, PATTERN_STAR, PATTERN_SYMMETRIC, PATTERN_SPARSE } stencil_pattern;

/* How an option is given. A PROFILE varies along the last axis alone. */
typedef enum { TERM_NONE, TERM_CONSTANT, TERM_SCALAR, TERM_PROFILE, TERM_FIELD } stencil_term;

typedef struct {
    const char *name;
    int64_t shape[6], span[4]; /* of out and of the weights; each list ends at a zero */
    stencil_pattern pattern;
    int boundary[3], origin[3];
    stencil_term outside, scale, self, keep, source;
    bool per_point, weights_on_device, penultimate;
    int steps;
    layout layout;
} stencil_case;

void try_stencil(test_case *t, weft_dtype dtype, const stencil_case *c);

#endif
