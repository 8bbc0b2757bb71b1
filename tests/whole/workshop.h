/* What a job works with: arrays that are freed for it, and calls that stop at the first failure. */
#ifndef WEFT_TESTS_WORKSHOP_H
#define WEFT_TESTS_WORKSHOP_H

#include "tests/whole/jobs.h"

enum { MAX_ARRAYS = 48 };

struct workshop {
    weft_context *ctx;
    job_site *site;
    weft_status status;
    int count;
    weft_array arrays[MAX_ARRAYS];
};

/* After a failure a job runs on, but makes no more calls. */
#define DO(name, ...) note(w, w->status ? w->status : weft_##name(w->ctx, __VA_ARGS__))
#define NEW(dtype, ...) any_array(w, WEFT_##dtype, WEFT_SHAPE(__VA_ARGS__))
#define PACKED(dtype, ...) random_array(w, WEFT_##dtype, WEFT_SHAPE(__VA_ARGS__))
#define ONE weft_int(1)
#define ZERO weft_int(0)

/* Keeps the first failure, and the providers of the latest call. */
void note(workshop *w, weft_status status);

/* A place for an array that a call allocates. */
weft_array *next_array(workshop *w);
weft_array random_array(workshop *w, weft_dtype dtype, weft_shape shape);
/* Random values, in the layout that the site supplies. */
weft_array any_array(workshop *w, weft_dtype dtype, weft_shape shape);

/* Records the work, and runs it twice from step 0. */
void run_as_program(workshop *w, void (*work)(workshop *w));

#endif
