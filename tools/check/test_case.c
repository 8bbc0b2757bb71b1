/* A case's life, its memory and its verdict. */
#include "tools/check/test_case.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct case_block {
    struct case_block *next;
    weft_array owned;
    _Alignas(16) char data[];
};

const weft_dtype float_dtypes[4] = {WEFT_F32, WEFT_F64, WEFT_C64, WEFT_C128};

long double epsilon(weft_dtype dtype)
{
    if (dtype == WEFT_F32 || dtype == WEFT_C64)
        return FLT_EPSILON;
    if (dtype == WEFT_F64 || dtype == WEFT_C128)
        return DBL_EPSILON;
    return dtype == WEFT_F16 ? 0x1p-10L : 0;
}

bool is_complex(weft_dtype dtype)
{
    return dtype == WEFT_C64 || dtype == WEFT_C128;
}

bool case_begin(test_case *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(t->name, sizeof t->name, format, arguments);
    va_end(arguments);
    t->providers[0] = t->failure[0] = '\0';
    t->skipped_for = NULL;
    t->random = 0;
    for (const char *c = t->name; *c; c++)
        t->random = t->random * 131 + (unsigned char)*c;
    return t->admit ? t->admit(t) : !t->filter || strstr(t->name, t->filter);
}

void case_print(const case_result *result, const char *suffix)
{
    if (result->failure[0])
        printf("FAIL  %-58s %s%s\n      %s\n", result->name, result->providers, suffix,
               result->failure);
    else if (result->skipped_for[0])
        printf("skip  %-58s (%s) %s\n", result->name, result->skipped_for, suffix);
    else
        printf("ok    %-58s %s%s\n", result->name, result->providers, suffix);
    fflush(stdout);
}

bool case_end(test_case *t)
{
    while (t->blocks) {
        struct case_block *block = t->blocks;
        t->blocks = block->next;
        expect(t, weft_free(t->ctx, block->owned) == WEFT_OK, "%s", weft_last_error());
        free(block);
    }
    bool failed = t->failure[0];
    *(failed ? &t->failed : t->skipped_for ? &t->skipped : &t->passed) += 1;
    case_result result = {0};
    memcpy(result.name, t->name, sizeof result.name);
    memcpy(result.providers, t->providers, sizeof result.providers);
    memcpy(result.failure, t->failure, sizeof result.failure);
    if (t->skipped_for)
        snprintf(result.skipped_for, sizeof result.skipped_for, "%s", t->skipped_for);
    if (t->report)
        t->report(t, &result);
    else if (failed || !t->quiet)
        case_print(&result, "");
    return !failed;
}

void case_skip(test_case *t, const char *reason)
{
    t->skipped_for = reason;
}

void *case_memory(test_case *t, size_t bytes)
{
    struct case_block *block = calloc(1, sizeof *block + bytes);
    if (!block) {
        fprintf(stderr, "%s: the host is out of memory\n", t->name);
        exit(EXIT_FAILURE);
    }
    block->next = t->blocks;
    t->blocks = block;
    return block->data;
}

number *case_numbers(test_case *t, int64_t count)
{
    return case_memory(t, (size_t)count * sizeof(number));
}

void case_owns(test_case *t, weft_array a)
{
    case_memory(t, 0);
    t->blocks->owned = a;
}

/* SplitMix64. */
static uint64_t next_random(test_case *t)
{
    uint64_t z = t->random += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

double case_uniform(test_case *t)
{
    return (double)(next_random(t) >> 11) * 0x1p-52 - 1;
}

int64_t case_below(test_case *t, int64_t limit)
{
    return (int64_t)(next_random(t) % (uint64_t)limit);
}

bool expect(test_case *t, bool holds, const char *format, ...)
{
    if (holds || t->failure[0] || t->skipped_for)
        return holds;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(t->failure, sizeof t->failure, format, arguments);
    va_end(arguments);
    return false;
}

bool expect_ok(test_case *t, weft_status status)
{
    if (status == WEFT_ERROR_UNSUPPORTED && !t->device.has_fp64 &&
        strstr(weft_last_error(), "fp64"))
        case_skip(t, "no fp64");
    if (status == WEFT_ERROR_UNSUPPORTED && strstr(weft_last_error(), "needs a C compiler"))
        case_skip(t, "no C compiler");
    const char *next = weft_last_providers(t->ctx);
    for (; *next; next += strspn(next, " ")) {
        char provider[64];
        snprintf(provider, sizeof provider, "%.*s ", (int)strcspn(next, " "), next);
        next += strcspn(next, " ");
        size_t used = strlen(t->providers);
        if (!strstr(t->providers, provider))
            snprintf(t->providers + used, sizeof t->providers - used, "%s", provider);
    }
    return expect(t, status == WEFT_OK, "%s", weft_last_error());
}

bool expect_error(test_case *t, weft_status status, weft_status wanted, const char *words)
{
    return expect(t, status == wanted && strstr(weft_last_error(), words),
                  "expected status %d with \"%s\", got %d: %s", wanted, words, status,
                  status == WEFT_OK ? "success" : weft_last_error());
}
