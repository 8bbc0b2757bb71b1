/* The dispatch table: which providers can run which operation, in order of preference.
 *
 *     OPERATION(gemm, IN(a), IN(b), INOUT(c))
 *     CPU_ROW(gemm, "reference", wf_cpu_gemm)
 *
 * An operation `gemm` has an argument struct gemm_problem and is run by wf_dispatch_gemm;
 * wf_accepts_gemm tells whether any row would take a problem. The operation lists every array of
 * that struct, which a program needs to know. IN, OUT and INOUT also show in the trace and count in
 * the profile, and ALSO_IN and ALSO_OUT do neither. LIST(arrays, count) names several, which only
 * the profile counts. PARTS names the wf_keeper of a problem that points to its caller's memory.
 * A row `f` is a pair of functions, f_accepts and f_run, and the first that accepts runs. */
#ifndef WF_TABLE_H
#define WF_TABLE_H

#include "lib/copy/problem.h"
#include "lib/core/operation.h"
#include "lib/eig/problem.h"
#include "lib/fft/problem.h"
#include "lib/interpolate/problem.h"
#include "lib/launch/problem.h"
#include "lib/linalg/gemm_problem.h"
#include "lib/linalg/problem.h"
#include "lib/map/problem.h"
#include "lib/move/problem.h"
#include "lib/nd/problem.h"
#include "lib/primitives/problem.h"
#include "lib/program/problem.h"
#include "lib/scan/problem.h"
#include "lib/solvers/problem.h"
#include "lib/sort/problem.h"
#include "lib/sparse/problem.h"
#include "lib/stencil/problem.h"

#define OPERATION(name, ...)                                                                       \
    extern const wf_operation wf_##name##_operation;                                               \
    bool wf_accepts_##name(weft_context *ctx, const name##_problem *problem);                      \
    weft_status wf_dispatch_##name(weft_context *ctx, const name##_problem *problem);
#define CPU_ROW(operation, provider, function)                                                     \
    bool function##_accepts(weft_context *ctx, const operation##_problem *problem);                \
    weft_status function##_run(weft_context *ctx, const operation##_problem *problem);
#define DEVICE_ROW CPU_ROW
#include "lib/table.def"
#undef OPERATION
#undef CPU_ROW
#undef DEVICE_ROW

extern const wf_backend wf_cpu_backend, wf_opencl_backend, wf_cuda_backend;

/* The backends of this build, NULL-terminated, with the CPU's last. */
extern const wf_backend *const wf_backends[];

/* Runs a problem whose arrays are all in host memory on the CPU, whatever the context's backend and
 * mode. */
weft_status wf_dispatch_on_host(weft_context *ctx, const wf_operation *operation,
                                const void *problem);

/* Whether the user has asked for this provider, which may then take what it would not choose to. */
bool wf_is_preferred(const weft_context *ctx, const wf_operation *operation, const char *provider);

#endif
