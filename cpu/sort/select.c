/* A radix select, which moves no keys. From the top digit down, it counts a digit of the keys that
 * agree with the digits found so far, and finds the one that holds the wanted rank. */
#include "cpu/sort/rows.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, SHORTEST_ROW = 128 };

typedef struct {
    const char *keys;
    wf_ordering order;
    uint64_t digits; /* found so far, as the low bits */
    int shift;       /* of the next digit, or after the last 0 */
} candidates;

WF_INLINE void count_candidates(candidates c, int64_t first, int64_t end, int64_t *counts,
                                int bytes)
{
    for (int64_t i = first; i < end; i++) {
        uint64_t top = place_of(c.keys + i * bytes, c.order, bytes) >> c.shift;
        if (top >> DIGIT_BITS == c.digits)
            counts[top % DIGITS]++;
    }
}

/* Among keys that are equal, the order is that of their columns. */
WF_INLINE int64_t find_column(candidates c, int64_t rank, int bytes)
{
    int64_t column = 0;
    while (place_of(c.keys + column * bytes, c.order, bytes) != c.digits || rank-- > 0)
        column++;
    return column;
}

static int64_t select_in_row(const select_problem *p, int64_t row, int threads)
{
    int64_t length = p->keys.shape[1];
    int bytes = (int)weft_dtype_size(p->keys.dtype);
    candidates c = {.keys = bytes_of(&p->keys) + row * length * bytes, .order = p->order};
    int64_t rank = p->k;
    for (int number = bytes - 1; number >= 0; number--) {
        int64_t counts[DIGITS] = {0};
        c.shift = number * DIGIT_BITS;
#pragma omp parallel for num_threads(threads) if (threads > 1) reduction(+ : counts)
        for (int part = 0; part < threads; part++)
            WITH_CONSTANT_SIZE(bytes, count_candidates, c, part_start(length, threads, part),
                               part_start(length, threads, part + 1), counts);
        unsigned digit = 0;
        for (; digit < DIGITS - 1 && rank >= counts[digit]; digit++)
            rank -= counts[digit];
        c.digits = c.digits << DIGIT_BITS | digit;
    }
    return WITH_CONSTANT_SIZE(bytes, find_column, c, rank);
}

bool wf_cpu_select_accepts(weft_context *ctx, const select_problem *problem)
{
    (void)ctx;
    return problem->keys.shape[1] >= SHORTEST_ROW;
}

weft_status wf_cpu_select_run(weft_context *ctx, const select_problem *problem)
{
    int64_t rows = problem->keys.shape[0];
    int64_t *columns = wf_data(&problem->columns);
    int in_row = wf_threads(ctx, 4 * problem->keys.shape[1]);
    int across = rows < in_row ? 1 : wf_threads(ctx, 16 * wf_size(&problem->keys));
#pragma omp parallel for num_threads(across) if (across > 1)
    for (int64_t row = 0; row < rows; row++)
        columns[row] = select_in_row(problem, row, across > 1 ? 1 : in_row);
    return WEFT_OK;
}
