#include <inttypes.h>

#include "cl/driver.h"

/* The slot of an old fence holds a later one, which the queue passes after it. */
weft_status wf_wait_for_fence(weft_context *ctx, uint64_t fence)
{
    wf_device *device = wf_device_of(ctx);
    if (fence > device->fences.made)
        return wf_refuse("fence %" PRIu64 " did not come from this context", fence);
    if (fence <= device->fences.passed)
        return WEFT_OK;
    TRY(device->driver->wait_for_event(ctx, *wf_event_of(&device->fences, fence)));
    device->fences.passed = fence;
    return WEFT_OK;
}
