/* Where a call runs. Each thread has its contexts on the CPU, and all share one on the device,
 * which is opened by the first call that is large enough. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/blas/call.h"

/* Under this many multiplications, the transfers cost more than the device saves. */
#define WORTH_THE_DEVICE 1e9

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t own_contexts[2]; /* for vectors, and for level 3 */
struct blas_settings blas_settings = {.threshold = WORTH_THE_DEVICE};

static pthread_mutex_t device_lock = PTHREAD_MUTEX_INITIALIZER;
static weft_context *device;
static bool device_tried;

static void close_context(void *ctx)
{
    weft_close(ctx);
}

static void forget_after_fork(void)
{
    for (int i = 0; i < 2; i++)
        pthread_setspecific(own_contexts[i], NULL);
    pthread_mutex_init(&device_lock, NULL);
    device = NULL;
    device_tried = false;
}

static void start(void)
{
    for (int i = 0; i < 2; i++)
        pthread_key_create(&own_contexts[i], close_context);
    pthread_atfork(NULL, NULL, forget_after_fork);
    const char *trace = getenv("WEFT_TRACE");
    blas_settings.traces = trace && *trace && strcmp(trace, "0") != 0;

    const char *setting = getenv("WEFT_BLAS_THRESHOLD");
    if (!setting || !*setting)
        return;
    char *end = NULL;
    double threshold = strtod(setting, &end);
    blas_settings.chosen = *end == '\0' && threshold >= 0;
    if (blas_settings.chosen)
        blas_settings.threshold = threshold;
    else
        fprintf(stderr,
                "libweftblas: WEFT_BLAS_THRESHOLD is \"%s\", which is no number of "
                "multiplications; the default holds\n",
                setting);
}

void blas_read_settings(void)
{
    pthread_once(&once, start);
}

/* Level 3 keeps to one provider, so that an element of a product has the same bits however many
 * rows and columns are computed beside it. LAPACK counts on that to find the same eigenvalues with
 * and without their vectors. */
weft_context *blas_cpu(int level)
{
    blas_read_settings();
    pthread_key_t key = own_contexts[level == 3];
    weft_context *ctx = pthread_getspecific(key);
    if (ctx || weft_open("cpu", &ctx) != WEFT_OK)
        return ctx;
    if (level == 3)
        blas_check("a routine of level 3", weft_prefer(ctx, "gemm:reference"));
    pthread_setspecific(key, ctx);
    return ctx;
}

static void open_device(void)
{
    weft_device_info info;
    device_tried = true;
    if (weft_open(NULL, &device) == WEFT_OK && weft_device_of(device, &info) == WEFT_OK &&
        strcmp(info.id, "cpu") != 0)
        return;
    weft_close(device);
    device = NULL;
}

bool blas_on_device(blas_job *job, const blas_call *call)
{
    pthread_mutex_lock(&device_lock);
    if (!device_tried)
        open_device();
    bool done = device && job(device, call) == WEFT_OK;
    pthread_mutex_unlock(&device_lock);
    return done;
}
