/* What the sorts on the host share: the order of keys, and the passes over each row. */
#ifndef WF_CPU_SORT_ROWS_H
#define WF_CPU_SORT_ROWS_H

#include "cpu/move/element.h"

WF_INLINE uint64_t bits_of(const char *key, int bytes)
{
    return bytes == 1   ? *(const uint8_t *)key
           : bytes == 2 ? *(const uint16_t *)key
           : bytes == 4 ? *(const uint32_t *)key
                        : *(const uint64_t *)key;
}

/* The number that a key sorts as; see wf_ordering. */
WF_INLINE uint64_t place_of_bits(uint64_t bits, wf_ordering order, int bytes)
{
    uint64_t sign = UINT64_C(1) << (bytes < 8 ? 8 * bytes - 1 : 63);
    if (order.infinity) {
        uint64_t magnitude = bits & (sign - 1), negative = -(bits / sign);
        bits = magnitude > order.infinity ? sign | (sign - 1)
                                          : sign + ((magnitude ^ negative) - negative);
    }
    return bits ^ order.flip;
}

WF_INLINE uint64_t place_of(const char *key, wf_ordering order, int bytes)
{
    return place_of_bits(bits_of(key, bytes), order, bytes);
}

/* Whether `a` must come before `b`: all that merges know of their keys. */
WF_INLINE bool precedes(const char *a, const char *b, wf_ordering order, int bytes)
{
    return place_of(a, order, bytes) < place_of(b, order, bytes);
}

/* One pass over one row, which the next one reads and moves to the spares. Without `values`, the
 * values are the keys' columns. */
typedef struct {
    const char *keys, *values;
    char *keys_out, *values_out, *keys_spare, *values_spare;
    int key_bytes, value_bytes;
    int64_t length;
    wf_ordering order;
} row_pass;

static inline row_pass next_pass(const row_pass *r)
{
    row_pass next = *r;
    next.keys = next.keys_spare = r->keys_out;
    next.values = next.values_spare = r->values_out;
    next.keys_out = r->keys_spare;
    next.values_out = r->values_spare;
    return next;
}

WF_INLINE void move_value(const row_pass *r, int64_t to, int64_t from)
{
    if (r->values)
        move_element(r->values_out, to, r->values, from, r->value_bytes);
    else if (r->values_out)
        store_index(r->values_out, to, from, r->value_bytes);
}

enum { MOST_SORT_THREADS = 64, MOST_RANKED = 96 };

/* Sorts a row from its first pass on, with up to MOST_SORT_THREADS threads. */
typedef void row_function(const row_pass *r, int threads);

/* Takes each row through all its passes, while it is in the cache. The problem's outputs are those
 * of pass number `passes`, and of every second pass after that. */
weft_status wf_cpu_sort_rows(weft_context *ctx, const sort_problem *problem, int passes,
                             row_function *sort);

/* Sorts the columns [first, end), of which there are at most MOST_RANKED, in one pass. */
void wf_cpu_sort_by_ranks(const row_pass *r, int64_t first, int64_t end);

#endif
