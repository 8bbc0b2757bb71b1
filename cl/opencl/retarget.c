/* wgmma through NVIDIA's OpenCL. Its compiler writes PTX for sm_90, for which the assembler refuses
 * those instructions. But a program's binary is that PTX, as text, and the driver assembles a
 * binary for the target that it names. So the shim hides the instructions in comments, and this
 * opens them and names sm_90a. */
#include <string.h>

#include "cl/opencl/state.h"
#include "cl/shim/panel_shared.h"

bool wf_opencl_retarget(const char *ptx, size_t bytes, wf_code *out)
{
    static const char target[] = "\n.target sm_90";
    const char *end = memchr(ptx, '\0', bytes) ? ptx + strlen(ptx) : ptx + bytes;
    const char *at = memmem(ptx, (size_t)(end - ptx), target, strlen(target));
    if (!at)
        return false;
    at += strlen(target);
    wf_code_add_bytes(out, ptx, (size_t)(at - ptx));
    wf_code_add(out, "%s", at < end && *at == 'a' ? "" : "a");
    for (const char *mark;
         (mark = memmem(at, (size_t)(end - at), WF_HIDDEN_MARK, strlen(WF_HIDDEN_MARK)));
         at = mark + strlen(WF_HIDDEN_MARK))
        wf_code_add_bytes(out, at, (size_t)(mark - at));
    wf_code_add_bytes(out, at, (size_t)(end - at));
    /* Had the compiler dropped the comments, the kernel would run and multiply nothing. */
    return wf_code_finish(out) == WEFT_OK && strstr(out->text, "wgmma.mma_async");
}
