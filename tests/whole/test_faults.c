/* Fails each host allocation and each OpenCL call in turn, under every job. A call is known by its
 * stack, and fails the first time that it is reached; the job then starts again, until it meets no
 * new one. The program is linked with libweft's objects, and with --wrap for the allocators. */
#include "config.h"

#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_OPENCL
#include "cl/opencl/api.h"
#endif
#include "lib/core/pool.h"
#include "tests/harness.h"
#include "tests/whole/jobs.h"

enum { MAX_STACKS = 1 << 16, MAX_LIVE = 1 << 14 };

static struct {
    bool watching, armed, fired;
    int stack_count, live_count;
    uint64_t stacks[MAX_STACKS];
    const void *live[MAX_LIVE]; /* memory, and OpenCL's objects */
} faults;

/* Each place in a stack counts once, or recursion would make every stack a new one. */
static bool fails_now(void)
{
    void *frames[100];
    if (!faults.armed || faults.fired)
        return false;
    uint64_t stack = 0;
    for (int i = backtrace(frames, COUNT(frames)) - 1; i >= 0; i--)
        if (!memmem((void *)frames, (size_t)i * sizeof *frames, (void *)&frames[i], sizeof *frames))
            stack += wf_hash(0, (void *)&frames[i], sizeof *frames);
    for (int i = 0; i < faults.stack_count; i++)
        if (faults.stacks[i] == stack)
            return false;
    faults.stacks[faults.stack_count++] = stack;
    return faults.fired = true;
}

static void *made(void *object)
{
    if (object && faults.watching)
        faults.live[faults.live_count++] = object;
    return object;
}

static void released(const void *object)
{
    for (int i = faults.live_count - 1; i >= 0; i--)
        if (faults.live[i] == object) {
            faults.live[i] = faults.live[--faults.live_count];
            return;
        }
}

/* ---- The host */

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names
#define WRAP(type, name, parameters, failure, result)                                              \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        return fails_now() ? (failure) : (result);                                                 \
    }
WRAP(void *, malloc, (size_t bytes), NULL, made(__real_malloc(bytes)))
WRAP(void *, calloc, (size_t count, size_t bytes), NULL, made(__real_calloc(count, bytes)))
WRAP(void *, realloc, (void *old, size_t bytes), NULL,
     (released(old), made(__real_realloc(old, bytes))))
WRAP(char *, strdup, (const char *text), NULL, made(__real_strdup(text)))
WRAP(int, posix_memalign, (void **out, size_t alignment, size_t bytes), 1,
     __real_posix_memalign(out, alignment, bytes) || !made(*out))
WRAP(int, vasprintf, (char **out, const char *format, va_list list), -1,
     __real_vasprintf(out, format, list))
WRAP(FILE *, open_memstream, (char **out, size_t *bytes), NULL, __real_open_memstream(out, bytes))

/* The pool would hide most requests for device memory. */
WRAP(weft_status, wf_pool_take, (weft_context * own, wf_pool *pool, int64_t bytes, wf_block *block),
     wf_no_host_memory(), __real_wf_pool_take(own, pool, bytes, block))

void __real_free(void *memory);
void __wrap_free(void *memory);
void __wrap_free(void *memory)
{
    released(memory);
    __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

/* ---- OpenCL. All its arguments are words, so one signature can stand for every function. */

#ifdef HAVE_OPENCL
typedef intptr_t word;
typedef word driver_function(word, word, word, word, word, word, word, word, word, word);

static wf_opencl_api real;
static cl_int injected = CL_OUT_OF_HOST_MEMORY;

/* For a function that returns an object, which argument points to its error. */
static int error_argument(const char *name)
{
    static const struct {
        const char *name;
        int place;
    } makers[] = {
        {"CreateBuffer", 4},    {"CreateCommandQueue", 3},      {"CreateContext", 5},
        {"CreateKernel", 2},    {"CreateProgramWithBinary", 6}, {"CreateProgramWithSource", 4},
        {"EnqueueMapBuffer", 9}};
    for (int i = 0; i < COUNT(makers); i++)
        if (strcmp(makers[i].name, name) == 0)
            return makers[i].place;
    return -1;
}

/* Letting go of something cannot usefully fail, and a device's description is not asked twice. */
__attribute__((no_sanitize("address"))) static word
intercept(const char *name, driver_function *function, const word *a)
{
    int place = error_argument(name);
    if (strstr(name, "Release"))
        released((void *)a[0]);
    if (!strstr(name, "Release") && !strstr(name, "Unmap") && !strstr(name, "GetDevice") &&
        !strstr(name, "GetPlatform") && fails_now()) {
        if (injected != CL_OUT_OF_HOST_MEMORY && strcmp(name, "Finish") == 0)
            real.Finish((void *)a[0]); /* a device that has failed writes nothing more */
        if (place >= 0)
            *(cl_int *)a[place] = injected;
        return place >= 0 ? 0 : injected;
    }
    word result = function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9]);
    if (strstr(name, "Create") || strstr(name, "Marker"))
        made(place >= 0 ? (void *)result : *(void **)a[3]);
    return result;
}

#define DEFINE_INTERCEPT(name)                                                                     \
    static word intercept_##name(word a, word b, word c, word d, word e, word f, word g, word h,   \
                                 word i, word j)                                                   \
    {                                                                                              \
        return intercept(#name, (driver_function *)(void (*)(void))real.name,                      \
                         (word[]){a, b, c, d, e, f, g, h, i, j});                                  \
    }
WF_OPENCL_FUNCTIONS(DEFINE_INTERCEPT)

#define INTERCEPT(name) wf_cl.name = (__typeof__(wf_cl.name))(void (*)(void))intercept_##name;
const char *set_up_program(void)
{
    if (on_opencl()) {
        real = wf_cl;
        WF_OPENCL_FUNCTIONS(INTERCEPT)
    }
    return NULL;
}
#endif

/* ---- The tests. Check allocates too, so they collect what is wrong and assert at the end. */

static char wrong[1000];

static void note(bool holds, const char *what, weft_status status)
{
    if (!holds && !wrong[0])
        snprintf(wrong, sizeof wrong, "fault %d: %s; status %d, %s", faults.stack_count, what,
                 status, weft_last_error());
}

static weft_context *open_context(void)
{
    weft_context *opened = NULL;
    weft_status status;
    do {
        faults.fired = true; /* closing cannot fail */
        weft_close(opened);
        faults.fired = false;
        status = weft_open(NULL, &opened);
        note(status == WEFT_OK || (faults.fired && !opened), "opening failed", status);
    } while (faults.fired); /* also after a failure that opening can do without */
    weft_set(opened, WEFT_REPEATABLE, 1);
    weft_set(opened, WEFT_THREADS, 1);
    return opened;
}

static void begin_watching(void)
{
    wrong[0] = '\0';
    faults.stack_count = faults.live_count = 0;
    faults.watching = faults.armed = true;
}

static void end_watching(weft_context *own)
{
    faults.armed = false;
    weft_close(own);
    faults.watching = false;
    ck_assert_msg(!wrong[0], "%s", wrong);
    ck_assert_int_gt(faults.stack_count, 5);
    ck_assert_msg(faults.live_count == 0, "%d objects leaked", faults.live_count);
}

static void survives(const job *j)
{
    job_site site = {.path = temporary_path("job")};
    OK(weft_set(ctx, WEFT_REPEATABLE, 1));
    OK(weft_set(ctx, WEFT_THREADS, 1));
    OK(run_job(ctx, j, &site));
    uint64_t expected = site.digest;

    begin_watching();
    weft_context *own = open_context();
    do {
        faults.fired = false;
        weft_status status = run_job(own, j, &site);
        note(status != WEFT_OK || site.digest == expected, "a wrong result", status);
        note(status == WEFT_OK || (faults.fired && status == WEFT_ERROR_MEMORY), j->name, status);
    } while (faults.fired && !wrong[0]);
    end_watching(own);
}

TEST_EACH(a_context_survives_each_failure, job_count)
{
    survives(&jobs[_i]);
}

/* The usual runs have no cache on disk, no tuning file and no profile. */
TEST(so_does_one_that_uses_its_files)
{
    const char *tuning = temporary_path("tuning.txt");
    FILE *file = fopen(tuning, "w");
    ck_assert(file && fputs("weft tuning 1\n", file) >= 0 && fclose(file) == 0);
    setenv("WEFT_TUNING_FILE", tuning, 1);
    setenv("WEFT_CACHE_DIR", temporary_path("cache"), 1);
    setenv("WEFT_PROFILE", temporary_path("profile.json"), 1);
    for (int pass = 0; pass < 2; pass++) /* the first fills the cache */
        survives(job_named(on_cpu() ? "user code" : "pinned copies"));
    setenv("WEFT_TUNING_FILE", "", 1);
    setenv("WEFT_CACHE_DIR", "", 1);
    unsetenv("WEFT_PROFILE");
}

#ifdef HAVE_OPENCL
TEST_IF(a_failed_device_says_why, on_opencl())
{
    job_site site = {.path = temporary_path("job")};
    int failures = 0;
    weft_context *own = NULL;
    injected = CL_INVALID_COMMAND_QUEUE;
    begin_watching();
    do {
        own = own ? own : open_context();
        faults.fired = false;
        if (run_job(own, &jobs[0], &site) != WEFT_ERROR_DEVICE)
            continue;
        weft_status status = weft_sync(own);
        note(status == WEFT_ERROR_DEVICE && strstr(weft_last_error(), "CL_INVALID_COMMAND_QUEUE"),
             "the failure did not stick", status);
        weft_close(own);
        own = NULL;
        failures++;
    } while (faults.fired);
    injected = CL_OUT_OF_HOST_MEMORY;
    end_watching(own);
    ck_assert_int_gt(failures, 3);
}

static int builds_to_fail;

static cl_int build_or_fail(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *user)
{
    return builds_to_fail-- > 0 ? CL_BUILD_PROGRAM_FAILURE
                                : real.BuildProgram(program, count, devices, options, notify, user);
}

TEST_IF(a_build_that_fails_for_no_reason_is_tried_again, on_opencl() && !t->device.is_gpu)
{
    job_site site = {0};
    wf_opencl_api usual = wf_cl;
    wf_cl.BuildProgram = build_or_fail;
    OK(weft_trim(ctx));
    builds_to_fail = 3;
    weft_status always = run_job(ctx, job_named("pinned copies"), &site);
    builds_to_fail = 2;
    weft_status twice = run_job(ctx, job_named("pinned copies"), &site);
    wf_cl = usual;
    ck_assert_int_eq(always, WEFT_ERROR_COMPILE);
    OK(twice);
}
#endif
