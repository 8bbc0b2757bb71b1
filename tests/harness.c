#include "tests/harness.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

weft_context *ctx;
test_case *t;

static test_case shared_case = {.quiet = true};
static char directory[4096];
static int skipped;
static const char *preferred;
static listed_test *listed;

void add_test(listed_test *entry)
{
    listed_test **end = &listed;
    while (*end)
        end = &(*end)->next;
    *end = entry;
}

__attribute__((weak)) const char *set_up_program(void)
{
    return NULL;
}

const char *temporary_path(const char *name)
{
    enum { PATH_BYTES = 8192 };
    char *path = case_memory(t, PATH_BYTES);
    snprintf(path, PATH_BYTES, "%s/%s", directory, name);
    return path;
}

weft_array new_array(weft_dtype dtype, weft_shape shape, weft_array filling)
{
    weft_array a;
    OK(weft_alloc(ctx, dtype, shape, &a));
    case_owns(t, a);
    OK(weft_copy(ctx, filling, a));
    return a;
}

int64_t counter(weft_key key)
{
    int64_t value = 0;
    OK(weft_get(ctx, key, &value));
    return value;
}

void prefer(const char *provider)
{
    preferred = provider;
    OK(weft_prefer(ctx, provider ? provider : getenv("WEFT_PROVIDER")));
}

bool preferred_served(void)
{
    return !preferred || strstr(weft_last_providers(ctx), preferred);
}

bool on_cpu(void)
{
    return strcmp(t->device.id, "cpu") == 0;
}

bool on_opencl(void)
{
    return strncmp(t->device.id, "opencl", strlen("opencl")) == 0;
}

bool is_slow(void)
{
    return !on_cpu() && !t->device.is_gpu;
}

static void begin_test(void)
{
    if (preferred)
        prefer(NULL);
    if (t->blocks) /* a test that stopped at an assertion had no teardown */
        case_end(t);
    case_begin(t, "%s", tcase_name());
}

static void end_test(void)
{
    /* As a test begins, Check still gives the name of the one before. */
    snprintf(t->name, sizeof t->name, "%s", tcase_name());
    bool passed = case_end(t);
    if (passed && t->skipped_for) {
        printf("skip  %s: %s\n", t->name, t->skipped_for);
        skipped++;
    }
    ck_assert_msg(passed, "%s", t->failure);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

static TCase *select_tests(const char *program, const char *wanted)
{
    TCase *tests = tcase_create(t->device.id);
    tcase_add_checked_fixture(tests, begin_test, end_test);
    const char *obstacle = set_up_program();
    bool any = false;
    for (const listed_test *entry = listed; entry; entry = entry->next) {
        if (!strstr(entry->test.name, wanted) && !strstr(basename(program), wanted))
            continue;
        any = true;
        if (!obstacle)
            tcase_add_loop_test(tests, &entry->test, 0, entry->count());
    }
    if (any && obstacle)
        printf("skip  %s on %s: %s\n", basename(program), t->device.id, obstacle);
    return tests;
}

int main(int argc, char **argv)
{
    const char *root = getenv("TMPDIR");
    snprintf(directory, sizeof directory, "%s/weft-test-XXXXXX", root && *root ? root : "/tmp");
    if (weft_open(NULL, &ctx) != WEFT_OK || !mkdtemp(directory)) {
        printf("FAIL  %s\n0 passed, 1 failed\n", ctx ? directory : weft_last_error());
        return EXIT_FAILURE;
    }
    t = &shared_case;
    t->ctx = ctx;
    weft_device_of(ctx, &t->device);

    Suite *suite = suite_create(argv[0]);
    suite_add_tcase(suite, select_tests(argv[0], argc > 1 ? argv[1] : ""));
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK); /* a context does not survive fork() */
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    printf("%d passed, %d failed\n", srunner_ntests_run(runner) - failed - skipped, failed);

    srunner_free(runner);
    if (t->blocks)
        case_end(t);
    weft_close(ctx);
    nftw(directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return failed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
