/* Warnings, the profile, and the checking mode. */
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tests/harness.h"

/* How often the file holds the words. */
static int mentions(const char *path, const char *words)
{
    enum { BYTES = 1 << 16 };
    char *text = case_memory(t, BYTES);
    FILE *file = fopen(path, "r");
    ck_assert(file && fread(text, 1, BYTES - 1, file) < BYTES - 1 && fclose(file) == 0);
    int count = 0;
    for (const char *at = text; (at = strstr(at, words)); at++)
        count++;
    return count;
}

TEST(warns_once_of_each_cause_and_only_when_asked)
{
    float values[8] = {0};
    weft_array host = weft_host(values, WEFT_F32, WEFT_SHAPE(8));
    const char *path = temporary_path("stderr");
    int saved = dup(STDERR_FILENO);
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    dup2(file, STDERR_FILENO);
    expect_ok(t, weft_scan(ctx, host, 0, host, NULL));
    int unasked = mentions(path, "weft");
    expect_ok(t, weft_set(ctx, WEFT_WARNINGS, 1));
    for (int i = 0; i < 17 && !on_cpu(); i++) {
        char source[100];
        snprintf(source, sizeof source, "kernel void k(global float *x) { *x = %d; }", i);
        expect_ok(t, weft_launch(ctx, source, "k", WEFT_SHAPE(0), WEFT_SHAPE(1), 1, &host,
                                 &(weft_launch_options){.language = WEFT_LANGUAGE_OPENCL}));
    }
    for (int i = 0; i < 3; i++)
        expect_ok(t, weft_scan(ctx, host, 0, host, NULL));
    expect_ok(t, weft_set(ctx, WEFT_WARNINGS, 0));
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(file);
    ck_assert_int_eq(unasked, 0);
    ck_assert_int_eq(mentions(path, "weft_scan: a host array (8)"), !on_cpu());
    ck_assert_int_eq(mentions(path, "weft_scan: kernel "), !on_cpu());
    ck_assert_int_eq(mentions(path, "weft_launch: 16 calls"), !on_cpu());
}

TEST(the_profile_counts_calls_and_bytes)
{
    sample *s = sample_new(t, WEFT_F32, WEFT_SHAPE(1000), LAYOUT_PACKED);
    weft_profile_entry entries[4];
    int count = 0;
    for (int round = 0; round < 2; round++) { /* the second record replaces the first */
        OK(weft_set(ctx, WEFT_PROFILE, 1));
        for (int i = 0; i < 3; i++)
            OK(weft_scan(ctx, s->array, 0, s->array, NULL));
        OK(weft_set(ctx, WEFT_PROFILE, 0));
    }
    OK(weft_scan(ctx, s->array, 0, s->array, NULL));
    OK(weft_profile(ctx, entries, COUNT(entries), &count));
    ck_assert(count == 1 && strcmp(entries->operation, "scan") == 0);
    ck_assert(entries->calls == 3 && entries->bytes == 3 * 2 * 4000 && entries->seconds > 0);
    REFUSED(weft_profile(ctx, NULL, 1, &count), "entries is NULL");

    const char *path = temporary_path("trace.json");
    OK(weft_profile_save(ctx, path));
    ck_assert_int_eq(mentions(path, "{\"name\": \"scan\", \"cat\": \"weft_scan\", \"ph\": \"X\""),
                     3);
    FAILS(weft_profile_save(ctx, temporary_path("missing/trace.json")), WEFT_ERROR_FILE, "missing");
}

TEST(checking_fills_fresh_memory_with_nan)
{
    float values[100];
    weft_array a;
    OK(weft_set(ctx, WEFT_CHECKING, 1));
    for (int round = 0; round < 2; round++) { /* the second gets the first's block from the pool */
        OK(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(100), &a));
        OK(weft_copy(ctx, a, weft_host(values, WEFT_F32, WEFT_SHAPE(100))));
        ck_assert(isnan(values[0]) && isnan(values[99]));
        OK(weft_copy(ctx, weft_int(1), a));
        OK(weft_free(ctx, a));
    }
    OK(weft_set(ctx, WEFT_CHECKING, 0));
}
