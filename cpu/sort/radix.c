/* A radix sort from the lowest byte up. In a pass, each thread counts the digits of its part of
 * the row, and then moves those keys. */
#include "cpu/sort/rows.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, SHORTEST_ROW_PER_BYTE = 16, AHEAD_BYTES = 64 };

/* Counts each digit of [first, end) in `slots`, or `moves` each key to its digit's next slot. */
WF_INLINE void sweep(row_pass r, int shift, int64_t first, int64_t end, int64_t *restrict slots,
                     bool moves, int bytes)
{
    for (int64_t i = first; i < end; i++) {
        int64_t slot =
            slots[place_of(r.keys + i * bytes, r.order, bytes) >> shift & (DIGITS - 1)]++;
        if (moves) {
            /* A processor does not follow this many streams by itself. */
            __builtin_prefetch(r.keys_out + slot * bytes + AHEAD_BYTES, 1);
            move_element(r.keys_out, slot, r.keys, i, bytes);
            move_value(&r, slot, i);
        }
    }
}

static void sweep_part(const row_pass *r, int shift, int part, int parts, int64_t *slots,
                       bool moves)
{
    int64_t first = part_start(r->length, parts, part);
    int64_t end = part_start(r->length, parts, part + 1);
    if (moves) {
        WITH_CONSTANT_SIZE(r->key_bytes, sweep, *r, shift, first, end, slots, true);
    } else {
        memset(slots, 0, DIGITS * sizeof *slots);
        WITH_CONSTANT_SIZE(r->key_bytes, sweep, *r, shift, first, end, slots, false);
    }
}

static void sweep_row(const row_pass *r, int shift, int threads, int64_t (*slots)[DIGITS],
                      bool moves)
{
    if (threads == 1) {
        sweep_part(r, shift, 0, 1, slots[0], moves);
        return;
    }
#pragma omp parallel for num_threads(threads)
    for (int part = 0; part < threads; part++)
        sweep_part(r, shift, part, threads, slots[part], moves);
}

static void radix_pass(const row_pass *r, int number, int threads)
{
    _Alignas(64) int64_t slots[threads][DIGITS];
    sweep_row(r, number * DIGIT_BITS, threads, slots, false);
    int64_t next = 0;
    for (int digit = 0; digit < DIGITS; digit++)
        for (int part = 0; part < threads; part++) {
            int64_t count = slots[part][digit];
            slots[part][digit] = next;
            next += count;
        }
    sweep_row(r, number * DIGIT_BITS, threads, slots, true);
}

bool wf_cpu_sort_radix_accepts(weft_context *ctx, const sort_problem *problem)
{
    (void)ctx;
    const weft_array *keys = &problem->keys.out;
    return keys->shape[1] > SHORTEST_ROW_PER_BYTE * weft_dtype_size(keys->dtype);
}

weft_status wf_cpu_sort_radix_run(weft_context *ctx, const sort_problem *problem)
{
    return wf_cpu_sort_in_passes(ctx, problem, (int)weft_dtype_size(problem->keys.out.dtype),
                                 radix_pass);
}
