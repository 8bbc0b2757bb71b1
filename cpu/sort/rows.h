/* What the sorts on the host share: the order of keys, and the passes over each row. */
#ifndef WF_CPU_SORT_ROWS_H
#define WF_CPU_SORT_ROWS_H

#include "cpu/move/element.h"

/* The number that a key sorts as; see wf_ordering. */
WF_INLINE uint64_t place_of(const char *key, wf_ordering order, int bytes)
{
    wf_value value = {.u64 = 0};
    memcpy(&value, key, bytes < 8 ? bytes : 8);
    uint64_t bits = bytes == 1   ? value.u8
                    : bytes == 2 ? value.f16
                    : bytes == 4 ? value.u32
                                 : value.u64;
    if (order.infinity) {
        uint64_t sign = UINT64_C(1) << (bytes < 8 ? 8 * bytes - 1 : 63);
        uint64_t magnitude = bits & (sign - 1);
        uint64_t negative = -(uint64_t)(bits >= sign);
        bits = magnitude > order.infinity ? sign | (sign - 1)
                                          : sign + ((magnitude ^ negative) - negative);
    }
    return bits ^ order.flip;
}

/* Whether `a` must come before `b`: all that merges and searches know of their keys. */
WF_INLINE bool precedes(const char *a, const char *b, wf_ordering order, int bytes)
{
    return place_of(a, order, bytes) < place_of(b, order, bytes);
}

/* One pass over one row. Without `values`, the values are the keys' columns. */
typedef struct {
    const char *keys, *values;
    char *keys_out, *values_out;
    int key_bytes, value_bytes;
    int64_t length;
    wf_ordering order;
} row_pass;

WF_INLINE void move_value(const row_pass *r, int64_t to, int64_t from)
{
    if (r->values)
        move_element(r->values_out, to, r->values, from, r->value_bytes);
    else if (r->values_out)
        store_index(r->values_out, to, from, r->value_bytes);
}

enum { MOST_SORT_THREADS = 64 };

/* Makes pass `number`, with up to MOST_SORT_THREADS threads. */
typedef void pass_function(const row_pass *r, int number, int threads);

/* Takes each row through all its passes, while it is in the cache. */
weft_status wf_cpu_sort_in_passes(weft_context *ctx, const sort_problem *problem, int passes,
                                  pass_function *pass);

#endif
