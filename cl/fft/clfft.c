/* clFFT as a provider, opened at run time. It gets plain complex transforms of the lengths that it
 * has kernels for, always packed and from the start of a buffer. It scales in single precision
 * only, so scaling is left to a step of ours. */
#include "config.h"

#include "cl/opencl/native.h"

#ifdef HAVE_CLFFT
#include <clFFT.h>
#include <pthread.h>
#include <stdlib.h>

enum { LONGEST = 4096 };

/* clang-format off */
#define FUNCTIONS(X)                                                                               \
    X(Setup) X(Teardown) X(CreateDefaultPlan) X(DestroyPlan) X(SetPlanPrecision)                   \
    X(SetPlanBatchSize) X(SetPlanDistance) X(SetResultLocation) X(BakePlan) X(EnqueueTransform)
/* clang-format on */

static struct {
#define POINTER(name) __typeof__(clfft##name) *(name);
    FUNCTIONS(POINTER)
    bool found, torn_down;
} clfft;

/* clFFT keeps all plans of the process in one table. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Without this clFFT prints a warning at exit. Any earlier, it would destroy the plans of a program
 * that also calls clFFT itself. */
static void tear_down(void)
{
    pthread_mutex_lock(&lock);
    clfft.Teardown();
    clfft.torn_down = true;
    pthread_mutex_unlock(&lock);
}

static void open_clfft(void)
{
    static const char *const sonames[] = {"libclFFT.so.2", NULL};
#define SYMBOL(name) {"clfft" #name, (void *)&clfft.name},
    const wf_symbol symbols[] = {FUNCTIONS(SYMBOL)};
    const clfftSetupData setup = {clfftVersionMajor, clfftVersionMinor, clfftVersionPatch, 0};
    clfft.found = wf_open_library(sonames, WF_COUNT(symbols), symbols) &&
                  clfft.Setup(&setup) == CLFFT_SUCCESS && atexit(tear_down) == 0;
}

bool wf_cl_fft_clfft_accepts(weft_context *ctx, const fft_problem *problem)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (wf_mode_of(ctx) != WF_EXECUTES) /* a program cannot keep its launches */
        return false;
    bool is_plain = problem->kind == WF_FFT_COMPLEX && !problem->before && !problem->twist &&
                    !problem->factor_side;
    if (!wf_opencl_objects_of(ctx) || !is_plain || problem->length < 2 ||
        problem->length > LONGEST || wf_fft_rough_part(problem->length, 7) != 1 ||
        wf_size(&problem->in) > INT32_MAX)
        return false;
    pthread_once(&once, open_clfft);
    return clfft.found && !clfft.torn_down;
}

typedef struct {
    int64_t dtype, length, lines, in_place;
} plan_key;

typedef struct {
    clfftPlanHandle handle;
    weft_array one;
} baked_plan;

static weft_status check(clfftStatus status, const char *what)
{
    if (status == CLFFT_SUCCESS)
        return WEFT_OK;
    return wf_fail(WEFT_ERROR_UNSUPPORTED, "clFFT could not %s: status %d", what, status);
}

static weft_status bake(const wf_opencl_objects *cl, const plan_key *key, clfftPlanHandle *handle)
{
    size_t length = (size_t)key->length;
    cl_command_queue queue = cl->queue;
    TRY(check(clfft.CreateDefaultPlan(handle, cl->context, CLFFT_1D, &length), "make a plan"));
    TRY(check(clfft.SetPlanPrecision(*handle, key->dtype == WEFT_C64 ? CLFFT_SINGLE : CLFFT_DOUBLE),
              "set the precision"));
    TRY(check(clfft.SetPlanBatchSize(*handle, (size_t)key->lines), "set the batch"));
    TRY(check(clfft.SetPlanDistance(*handle, length, length), "set the distance"));
    TRY(check(clfft.SetResultLocation(*handle, key->in_place ? CLFFT_INPLACE : CLFFT_OUTOFPLACE),
              "set the location"));
    return check(clfft.BakePlan(*handle, 1, &queue, NULL, NULL), "build its kernels");
}

static weft_status fill_plan(weft_context *ctx, const void *wanted, void *object, int64_t *bytes)
{
    const plan_key *key = wanted;
    baked_plan *plan = object;
    *bytes = key->length * weft_dtype_size((weft_dtype)key->dtype);
    TRY(wf_fft_table(ctx, (weft_dtype)key->dtype, 1, &(const double _Complex){1}, &plan->one));
    double start = wf_now();
    pthread_mutex_lock(&lock);
    weft_status status = bake(wf_opencl_objects_of(ctx), key, &plan->handle);
    pthread_mutex_unlock(&lock);
    wf_record_compilation(ctx, "clfft", start);
    return status;
}

static void destroy_plan(weft_context *ctx, void *object)
{
    baked_plan *plan = object;
    pthread_mutex_lock(&lock);
    if (plan->handle && !clfft.torn_down)
        clfft.DestroyPlan(&plan->handle);
    pthread_mutex_unlock(&lock);
    wf_release(ctx, &plan->one);
    free(plan);
}

static bool fills_buffer(const weft_array *a)
{
    return wf_offset(a) == 0 && wf_is_packed(a);
}

weft_status wf_cl_fft_clfft_run(weft_context *ctx, const fft_problem *problem)
{
    bool copies_in = !fills_buffer(&problem->in) || problem->conjugate_in;
    bool copies_out = !fills_buffer(&problem->out) || problem->conjugate_out || problem->scale != 1;
    weft_array packed = {0};
    if (copies_in || copies_out)
        TRY(wf_scratch(ctx, problem->dtype, weft_shape_of(problem->in), &packed));
    cl_mem from = wf_memory(copies_in ? &packed : &problem->in);
    cl_mem to = wf_memory(copies_out ? &packed : &problem->out);

    static const fft_cached plans = {sizeof(plan_key), sizeof(baked_plan), fill_plan, destroy_plan};
    const plan_key key = {problem->dtype, problem->length, wf_fft_lines(&problem->in), from == to};
    const baked_plan *plan;
    TRY(wf_fft_find(ctx, &plans, &key, (const void **)&plan));
    if (copies_in)
        TRY(wf_move(ctx, problem->conjugate_in ? weft_conj(problem->in) : problem->in, packed));

    cl_command_queue queue = wf_opencl_objects_of(ctx)->queue;
    pthread_mutex_lock(&lock);
    clfftStatus status = clfft.EnqueueTransform(plan->handle, CLFFT_FORWARD, 1, &queue, 0, NULL,
                                                NULL, &from, from == to ? NULL : &to, NULL);
    pthread_mutex_unlock(&lock);
    TRY(check(status, "run its kernels"));
    if (!copies_out)
        return WEFT_OK;
    return wf_dispatch_fft_step(
        ctx, &(fft_step_problem){.kind = WF_STEP_PRODUCT,
                                 .dtype = problem->dtype,
                                 .in = packed,
                                 .factor = weft_broadcast(plan->one, weft_shape_of(packed)),
                                 .out = problem->out,
                                 .conjugate_out = problem->conjugate_out,
                                 .scale = problem->scale});
}

#else

bool wf_cl_fft_clfft_accepts(weft_context *ctx, const fft_problem *problem)
{
    (void)ctx, (void)problem;
    return false;
}

weft_status wf_cl_fft_clfft_run(weft_context *ctx, const fft_problem *problem)
{
    (void)ctx, (void)problem;
    return wf_fail(WEFT_ERROR_UNSUPPORTED, "Weft was built without clFFT's header");
}

#endif
