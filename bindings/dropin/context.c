/* Where a call runs. Each thread has its contexts on the CPU, and all share one on the device,
 * which is opened by the first call that is large enough. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/dropin/dropin.h"

/* Under this many multiplications, the transfers cost more than the device saves. */
#define WORTH_THE_DEVICE 1e9

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t own_contexts[2]; /* the second is steady */
struct dropin_settings dropin_settings = {.threshold = WORTH_THE_DEVICE};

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
    dropin_settings.traces = trace && *trace && strcmp(trace, "0") != 0;

    const char *setting = getenv("WEFT_BLAS_THRESHOLD");
    if (!setting || !*setting)
        return;
    char *end = NULL;
    double threshold = strtod(setting, &end);
    dropin_settings.chosen = *end == '\0' && threshold >= 0;
    if (dropin_settings.chosen)
        dropin_settings.threshold = threshold;
    else
        fprintf(stderr,
                "weft: WEFT_BLAS_THRESHOLD is \"%s\", which is no number of "
                "multiplications; the default holds\n",
                setting);
}

void dropin_read_settings(void)
{
    pthread_once(&once, start);
}

weft_context *dropin_cpu(bool steady)
{
    dropin_read_settings();
    weft_context *ctx = pthread_getspecific(own_contexts[steady]);
    if (ctx || weft_open("cpu", &ctx) != WEFT_OK)
        return ctx;
    if (steady && weft_prefer(ctx, "gemm:reference") != WEFT_OK) {
        weft_close(ctx);
        return NULL;
    }
    pthread_setspecific(own_contexts[steady], ctx);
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

weft_context *dropin_take_device(void)
{
    pthread_mutex_lock(&device_lock);
    if (!device_tried)
        open_device();
    return device;
}

void dropin_let_go(void)
{
    pthread_mutex_unlock(&device_lock);
}
