/* The elementwise steps between scans. */
#include <math.h>

#include "cpu/move/lines.h"

#define TEMPLATE "cpu/primitives/differ.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES | INTEGER_DTYPES)
#include "lib/each_dtype.h"

typedef void comparer(line a, line b, line out, int64_t count, bool negates);
static comparer *const comparers[WF_DTYPE_LIMIT] = {FOR_REAL(differ), FOR_COMPLEX(differ),
                                                    FOR_INTEGER(differ)};

WF_ACCEPTS_ALL(wf_cpu_differ, differ)

weft_status wf_cpu_differ_run(weft_context *ctx, const differ_problem *problem)
{
    int64_t size = wf_size(&problem->out);
    int threads = wf_threads(ctx, 4 * size);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int part = 0; part < threads; part++) {
        int64_t end = part_start(size, threads, part + 1);
        for (int64_t at = part_start(size, threads, part), count = 0; at < end; at += count) {
            count = piece_at(&problem->out, at, end);
            comparers[problem->a.dtype](line_at(&problem->a, at), line_at(&problem->b, at),
                                        line_at(&problem->out, at), count, problem->negates);
        }
    }
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cpu_displace, displace)

weft_status wf_cpu_displace_run(weft_context *ctx, const displace_problem *problem)
{
    const char *flags = bytes_if_present(&problem->flags);
    bool has_back = wf_present(&problem->back);
    const char *distances[] = {
        bytes_of(has_back ? &problem->back : &problem->ahead),
        bytes_of(wf_present(&problem->ahead) ? &problem->ahead : &problem->back)};
    char *out = bytes_of(&problem->out);
    int bytes = (int)weft_dtype_size(problem->out.dtype);
    int64_t size = wf_size(&problem->out);
    int threads = wf_threads(ctx, 8 * size);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t at = 0; at < size; at++) {
        int64_t index = problem->length == size ? at : at / problem->stride % problem->length;
        bool advances = flags ? flags[at] != 0 : !has_back;
        int64_t distance = bytes == 4 ? ((const int32_t *)distances[advances])[at]
                                      : ((const int64_t *)distances[advances])[at];
        store_index(out, at, advances ? index + distance : index - distance, bytes);
    }
    return WEFT_OK;
}
