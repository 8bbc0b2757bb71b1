/* From a variant to the text that a compiler reads. */
#ifndef WF_CL_CORE_SOURCE_H
#define WF_CL_CORE_SOURCE_H

#include "cl/driver.h"

const char *wf_variant_path(const wf_variant *variant);

/* The device's and the variant's defines, the shim, and the file with its includes put in. The
 * caller frees source->text. */
weft_status wf_write_source(weft_context *ctx, const wf_variant *variant, wf_source *source);

/* wf_explain_log for the log of a source that had this code in it. */
weft_status wf_explain_build(const wf_code *code, const wf_source *source, const char *log);

#endif
