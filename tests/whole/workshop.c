#include "tests/whole/workshop.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_ARRAY = 1 << 19 };

void note(workshop *w, weft_status status)
{
    char *served = w->site->served;
    w->status = w->status ? w->status : status;
    for (const char *at = weft_last_providers(w->ctx); *at; at += strspn(at, " ")) {
        char word[100];
        at += snprintf(word, sizeof word, " %.*s ", (int)strcspn(at, " "), at) - 2;
        if (!strstr(served, word))
            snprintf(served + strlen(served), sizeof w->site->served - strlen(served), "%s", word);
    }
}

weft_array *next_array(workshop *w)
{
    return memset(&w->arrays[w->count++], 0, sizeof(weft_array));
}

weft_array random_array(workshop *w, weft_dtype dtype, weft_shape shape)
{
    weft_array *a = next_array(w);
    DO(alloc, dtype, shape, a);
    DO(random, w->count, *a, NULL);
    return *a;
}

weft_array any_array(workshop *w, weft_dtype dtype, weft_shape shape)
{
    weft_array values = random_array(w, dtype, shape);
    weft_array a = w->site->supply ? w->site->supply(dtype, shape) : values;
    DO(copy, values, a);
    return a;
}

void run_as_program(workshop *w, void (*work)(workshop *w))
{
    weft_program *program = NULL;
    weft_array step = {0};
    note(w, w->status ? w->status : weft_record(w->ctx));
    if (w->status)
        return;
    DO(step_number, &step);
    work(w);
    note(w, weft_record_end(w->ctx, w->status ? NULL : &program));
    for (int i = 0; i < 2; i++) {
        DO(copy, ZERO, step);
        DO(run, program, 1, NULL);
    }
    weft_program_free(w->ctx, program);
}

const job *job_named(const char *name)
{
    for (const job *j = jobs; j < jobs + job_count; j++)
        if (strcmp(j->name, name) == 0)
            return j;
    return NULL;
}

/* FNV-1a. */
static void digest_array(workshop *w, weft_array a, uint64_t *digest)
{
    static _Thread_local unsigned char bytes[LARGEST_ARRAY];
    int64_t size = weft_size(a) * weft_dtype_size(a.dtype);
    if (size > LARGEST_ARRAY)
        w->status = WEFT_ERROR_UNSUPPORTED;
    DO(copy, a, weft_host(bytes, a.dtype, weft_shape_of(a)));
    for (int64_t i = 0; i < size && !w->status; i++)
        *digest = (*digest ^ bytes[i]) * UINT64_C(0x100000001b3);
}

weft_status run_job(weft_context *ctx, const job *j, job_site *site)
{
    workshop *w = &(workshop){.ctx = ctx, .site = site, .status = weft_prefer(ctx, j->providers)};
    if (site->records)
        run_as_program(w, j->run);
    else
        j->run(w);
    for (int i = 0; site->inspect && !w->status && i < w->count; i++)
        site->inspect(w->arrays[i]);
    site->digest = 0;
    for (int i = 0; i < w->count; i++)
        digest_array(w, w->arrays[i], &site->digest);
    while (w->count > 0)
        weft_free(ctx, w->arrays[--w->count]);
    return w->status;
}
