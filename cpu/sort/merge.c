/* Merges and the merge sort. They know their keys only through precedes. Threads take even parts
 * of the output, and find their inputs on the merge path. */
#include "cpu/sort/rows.h"

/* Two sorted runs whose merge starts at column `start`. */
typedef struct {
    const char *a, *b;
    int64_t a_count, b_count, start;
} pair;

/* Elements [first, end) of a pair's merge. `a` wins ties. */
WF_INLINE void merge_pair(const row_pass *r, pair p, int64_t first, int64_t end, int bytes)
{
    int64_t a = wf_max(first - p.b_count, 0);
    for (int64_t high = wf_min(first, p.a_count); a < high;) {
        int64_t middle = (a + high) / 2;
        if (precedes(p.b + (first - 1 - middle) * bytes, p.a + middle * bytes, r->order, bytes))
            high = middle;
        else
            a = middle + 1;
    }
    for (int64_t i = first, b = first - a; i < end; i++) {
        const char *keys[] = {p.a + a * bytes, p.b + b * bytes};
        int64_t columns[] = {a, p.a_count + b};
        bool takes_b = a == p.a_count;
        if (a < p.a_count && b < p.b_count)
            takes_b = precedes(keys[1], keys[0], r->order, bytes);
        move_element(r->keys_out, p.start + i, keys[takes_b], 0, bytes);
        move_value(r, p.start + i, p.start + columns[takes_b]);
        a += !takes_b;
        b += takes_b;
    }
}

/* ---- The sort: pass n merges runs of 2^n */

WF_INLINE void merge_runs(row_pass r, int64_t width, int64_t first, int64_t end, int bytes)
{
    for (int64_t start = first & -2 * width; start < end; start += 2 * width) {
        int64_t count = wf_min(2 * width, r.length - start);
        int64_t half = wf_min(width, count);
        pair p = {r.keys + start * bytes, r.keys + (start + half) * bytes, half, count - half,
                  start};
        merge_pair(&r, p, wf_max(first - start, 0), wf_min(end - start, count), bytes);
    }
}

static void merge_part(const row_pass *r, int number, int64_t first, int64_t end)
{
    WITH_CONSTANT_SIZE(r->key_bytes, merge_runs, *r, INT64_C(1) << number, first, end);
}

static void merge_pass(const row_pass *r, int number, int threads)
{
    if (threads == 1) {
        merge_part(r, number, 0, r->length);
        return;
    }
#pragma omp parallel for num_threads(threads)
    for (int part = 0; part < threads; part++)
        merge_part(r, number, part_start(r->length, threads, part),
                   part_start(r->length, threads, part + 1));
}

static int passes_for(int64_t length)
{
    return __builtin_ctzll(wf_power_of_two(wf_max(length, 2)));
}

static void sort_row(const row_pass *first, int threads)
{
    row_pass r = *first;
    for (int number = 0; number < passes_for(r.length); number++, r = next_pass(&r))
        merge_pass(&r, number, threads);
}

WF_ACCEPTS_ALL(wf_cpu_sort_merge, sort)

weft_status wf_cpu_sort_merge_run(weft_context *ctx, const sort_problem *problem)
{
    return wf_cpu_sort_rows(ctx, problem, passes_for(problem->keys.out.shape[1]), sort_row);
}

/* ---- weft_merge */

WF_INLINE void merge_rows(const merge_problem *p, int64_t first, int64_t end, int bytes)
{
    int64_t length = p->out.shape[1];
    for (int64_t row = first / length; row * length < end; row++) {
        row_pass r = {.keys_out = bytes_of(&p->out) + row * length * bytes,
                      .value_bytes = (int)weft_dtype_size(p->indices.dtype),
                      .order = p->order};
        if (wf_present(&p->indices))
            r.values_out = bytes_of(&p->indices) + row * length * r.value_bytes;
        pair both = {bytes_of(&p->a) + row * p->a.shape[1] * bytes,
                     bytes_of(&p->b) + row * p->b.shape[1] * bytes, p->a.shape[1], p->b.shape[1],
                     0};
        merge_pair(&r, both, wf_max(first - row * length, 0), wf_min(end - row * length, length),
                   bytes);
    }
}

WF_ACCEPTS_ALL(wf_cpu_merge, merge)

weft_status wf_cpu_merge_run(weft_context *ctx, const merge_problem *problem)
{
    int64_t size = wf_size(&problem->out);
    int threads = wf_threads(ctx, 16 * size);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int part = 0; part < threads; part++)
        WITH_CONSTANT_SIZE(weft_dtype_size(problem->out.dtype), merge_rows, problem,
                           part_start(size, threads, part), part_start(size, threads, part + 1));
    return WEFT_OK;
}
