/* Compaction. Each thread counts the flags of its part, and then moves its elements. */
#include "cpu/move/element.h"

enum { BLOCK = 512 };

WF_VECTORIZED static int64_t count_flags(const uint8_t *flags, int64_t first, int64_t end)
{
    int64_t count = 0;
#pragma omp simd reduction(+ : count)
    for (int64_t i = first; i < end; i++)
        count += flags[i] != 0;
    return count;
}

/* Moves the elements of [first, end) whose flag is as `wanted`, to `place` and on. It lists a
 * block's first, which takes no branch on the flags. */
WF_INLINE void move_group(const compact_problem *p, int64_t first, int64_t end, bool wanted,
                          int64_t place, int bytes)
{
    const uint8_t *flags = wf_data(&p->flags);
    const char *in = bytes_of(&p->in);
    char *out = bytes_of(&p->out);
    char *indices = bytes_if_present(&p->indices);
    int index_bytes = (int)weft_dtype_size(p->indices.dtype);
    uint16_t chosen[BLOCK] = {0};
    for (; first < end; first += BLOCK) {
        int64_t count = 0;
        for (int i = 0, length = (int)wf_min(BLOCK, end - first); i < length; i++) {
            chosen[count] = (uint16_t)i;
            count += (flags[first + i] != 0) == wanted;
        }
        count = wf_min(count, p->out.shape[0] - place);
        for (int64_t i = 0; i < count; i++, place++) {
            move_element(out, place, in, first + chosen[i], bytes);
            if (indices)
                store_index(indices, place, first + chosen[i], index_bytes);
        }
    }
}

WF_ACCEPTS_ALL(wf_cpu_compact, compact)

weft_status wf_cpu_compact_run(weft_context *ctx, const compact_problem *problem)
{
    int64_t size = problem->in.shape[0];
    int64_t bytes = weft_dtype_size(problem->in.dtype);
    int threads = wf_threads(ctx, 4 * size);
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, (threads + 1) * (int64_t)sizeof(int64_t), &memory));
    int64_t *kept = memory; /* before each part */
    kept[0] = 0;
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int part = 0; part < threads; part++)
        kept[part + 1] = count_flags(wf_data(&problem->flags), part_start(size, threads, part),
                                     part_start(size, threads, part + 1));
    for (int part = 0; part < threads; part++)
        kept[part + 1] += kept[part];
    *(int64_t *)wf_data(&problem->count) = kept[threads];

#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int part = 0; part < threads; part++) {
        int64_t first = part_start(size, threads, part);
        int64_t end = part_start(size, threads, part + 1);
        for (int rest = 0; rest <= problem->keeps_rest; rest++)
            WITH_CONSTANT_SIZE(bytes, move_group, problem, first, end, !rest,
                               rest ? kept[threads] + first - kept[part] : kept[part]);
    }
    return WEFT_OK;
}
