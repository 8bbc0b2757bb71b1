/* Binary searches. A few go side by side and without branches, so that their loads overlap. */
#include <math.h>

#include "cpu/move/lines.h"
#include "cpu/sort/rows.h"

enum { SEARCHES = 32 };

/* Makes a value of one 8-byte dtype a key of another, with no other key between the two. Returns
 * the sign of value - key. A long double holds all three dtypes. */
static int round_to_key(const void *value, weft_dtype from, wf_value *key, weft_dtype to)
{
    wf_value given;
    memcpy(&given, value, sizeof given.u64);
    long double exact = from == WEFT_F64   ? (long double)given.f64
                        : from == WEFT_I64 ? (long double)given.i64
                                           : (long double)given.u64;
    if (to == WEFT_F64) {
        key->f64 = (double)exact;
        return (exact > key->f64) - (exact < key->f64);
    }
    long double lowest = to == WEFT_I64 ? -0x1p63L : 0;
    long double rounded = fmaxl(fminl(floorl(exact), lowest + 0x1p64L - 1), lowest);
    key->u64 = rounded < 0 ? (uint64_t)(int64_t)rounded : (uint64_t)rounded;
    return exact < rounded ? -1 : exact != rounded; /* a NaN is above all */
}

/* A search passes the keys under its bound, and with `or_equal` those at it. */
typedef struct {
    int64_t count;
    line rows;
    uint64_t bounds[SEARCHES], or_equal[SEARCHES];
} searches;

WF_INLINE void find_bounds(const search_problem *p, line values, searches *s, int bytes)
{
    for (int64_t i = 0; i < s->count; i++) {
        const char *value = values.data + i * values.stride * bytes;
        wf_value key = {.u64 = bits_of(value, bytes)};
        int side = 0;
        if (bytes == sizeof key.u64 && p->values.dtype != p->rows.dtype)
            side = round_to_key(value, p->values.dtype, &key, p->rows.dtype);
        s->bounds[i] = place_of_bits(key.u64, p->order, bytes);
        s->or_equal[i] = side == 0 ? p->upper : (side > 0) != p->descending;
    }
}

/* The answer is one of `choices` places from `low` on. All searches take the same steps. */
WF_INLINE void search_piece(const search_problem *p, int64_t first, int64_t count, int bytes)
{
    searches s = {.count = count, .rows = line_at(&p->rows, first)};
    find_bounds(p, line_at(&p->values, first), &s, bytes);
    int64_t low[SEARCHES] = {0};
    const wf_ordering order = p->order;
    for (int64_t choices = p->length + 1; choices > 1; choices -= choices / 2) {
        uint64_t keys[SEARCHES];
        const char *middle = s.rows.data + (choices / 2 - 1) * p->stride * bytes;
        for (int64_t i = 0; i < count; i++)
            keys[i] = bits_of(middle + (i * s.rows.stride + low[i] * p->stride) * bytes, bytes);
        for (int64_t i = 0; i < count; i++) {
            uint64_t place = place_of_bits(keys[i], order, bytes);
            uint64_t passes = (place < s.bounds[i]) | ((place == s.bounds[i]) & s.or_equal[i]);
            low[i] += choices / 2 & -(int64_t)passes;
        }
    }
    line out = line_at(&p->out, first);
    for (int64_t i = 0; i < count; i++)
        ((int64_t *)out.data)[i * out.stride] = low[i];
}

WF_VECTORIZED static void search_part(const search_problem *p, int64_t first, int64_t end)
{
    for (int64_t count = 0; first < end; first += count) {
        count = wf_min(piece_at(&p->out, first, end), SEARCHES);
        WITH_CONSTANT_SIZE(weft_dtype_size(p->values.dtype), search_piece, p, first, count);
    }
}

WF_ACCEPTS_ALL(wf_cpu_search, search)

weft_status wf_cpu_search_run(weft_context *ctx, const search_problem *problem)
{
    int64_t size = wf_size(&problem->out);
    int threads = wf_threads(ctx, 32 * size);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int part = 0; part < threads; part++)
        search_part(problem, part_start(size, threads, part), part_start(size, threads, part + 1));
    return WEFT_OK;
}
