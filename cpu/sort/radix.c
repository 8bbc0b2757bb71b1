/* A radix sort whose passes follow the spread of the keys, and not their width. A pass deals a run
 * of keys into buckets by one digit. Where a few digits cover the bits in which the run's least and
 * greatest differ, it takes them from the lowest up. Otherwise it takes the highest, and each
 * bucket is a run of its own, which soon fits the cache. Short runs are sorted by their ranks. */
#include "cpu/sort/rows.h"

enum {
    FEW = 24,         /* keys of the buckets that are sorted together */
    MOST_PASSES = 4,  /* from the lowest digit up, that cost less than ranks after the highest */
    BITS = 8,         /* of a digit */
    MOST_BITS = 12,   /* of the highest one, where one thread has a run in its cache */
    CACHED = 1 << 17, /* keys */
    AHEAD_BYTES = 64,
    LEAST_SHARED = 1 << 14 /* keys of a bucket that all threads work on */
};

/* Columns of a row, whose places lie from `low` to `high`. A pass takes the digit above `shift`
 * bits, of `digits` values. */
typedef struct {
    int64_t first, end;
    uint64_t low, high;
    int shift, digits;
} run;

static run part_of(run whole, int parts, int part)
{
    int64_t count = whole.end - whole.first;
    whole.end = whole.first + part_start(count, parts, part + 1);
    whole.first += part_start(count, parts, part);
    return whole;
}

WF_INLINE void measure_keys(row_pass r, run *s, int bytes)
{
    int64_t low = INT64_MAX, high = INT64_MIN; /* signed, as processors compare those */
    for (int64_t i = s->first; i < s->end; i++) {
        int64_t place = (int64_t)place_of(r.keys + i * bytes, r.order, bytes) ^ INT64_MIN;
        low = wf_min(low, place);
        high = wf_max(high, place);
    }
    s->low = (uint64_t)(low ^ INT64_MIN);
    s->high = (uint64_t)(high ^ INT64_MIN);
}

WF_VECTORIZED static run measured_part(const row_pass *r, run s)
{
    WITH_CONSTANT_SIZE(r->key_bytes, measure_keys, *r, &s);
    return s;
}

static run measured(const row_pass *r, run s, int threads)
{
    if (threads == 1)
        return measured_part(r, s);
    uint64_t low = UINT64_MAX, high = 0;
#pragma omp parallel for num_threads(threads) reduction(min : low) reduction(max : high)
    for (int part = 0; part < threads; part++) {
        run found = measured_part(r, part_of(s, threads, part));
        low = found.low < low ? found.low : low;
        high = found.high > high ? found.high : high;
    }
    return (run){s.first, s.end, .low = low, .high = high};
}

/* Counts each digit in `slots`, or `moves` each key to its digit's next slot. */
WF_INLINE void sweep_keys(row_pass r, run s, int64_t *restrict slots, bool moves, int bytes)
{
#pragma GCC unroll 2
    for (int64_t i = s.first; i < s.end; i++) {
        uint64_t place = place_of(r.keys + i * bytes, r.order, bytes);
        int64_t slot = slots[place >> s.shift & (s.digits - 1)]++;
        if (moves) {
            /* A processor does not follow this many streams by itself. */
            __builtin_prefetch(r.keys_out + slot * bytes + AHEAD_BYTES, 1);
            move_element(r.keys_out, slot, r.keys, i, bytes);
            move_value(&r, slot, i);
        }
    }
}

WF_VECTORIZED static void sweep_part(const row_pass *r, run s, int64_t *slots, bool moves)
{
    row_pass keys_alone = {.keys = r->keys, .keys_out = r->keys_out, .order = r->order};
    if (moves && !r->values_out) {
        WITH_CONSTANT_SIZE(r->key_bytes, sweep_keys, keys_alone, s, slots, true);
    } else if (moves) {
        WITH_CONSTANT_SIZE(r->key_bytes, sweep_keys, *r, s, slots, true);
    } else {
        memset(slots, 0, (size_t)s.digits * sizeof *slots);
        WITH_CONSTANT_SIZE(r->key_bytes, sweep_keys, *r, s, slots, false);
    }
}

static void sweep(const row_pass *r, run s, int threads, int64_t *slots, bool moves)
{
    if (threads == 1) {
        sweep_part(r, s, slots, moves);
        return;
    }
#pragma omp parallel for num_threads(threads)
    for (int part = 0; part < threads; part++)
        sweep_part(r, part_of(s, threads, part), slots + (int64_t)part * s.digits, moves);
}

/* Leaves the end of each bucket in `ends`. A frame of its own keeps the threads' counts out of the
 * recursion. */
__attribute__((noinline)) static void deal(const row_pass *r, run s, int threads, int64_t *ends)
{
    int64_t of_threads[threads > 1 ? threads * s.digits : 1];
    int64_t *slots = threads > 1 ? of_threads : ends, next = s.first;
    sweep(r, s, threads, slots, false);
    for (int digit = 0; digit < s.digits; digit++)
        for (int part = 0; part < threads; part++) {
            int64_t count = slots[part * s.digits + digit];
            slots[part * s.digits + digit] = next;
            next += count;
        }
    sweep(r, s, threads, slots, true);
    if (threads > 1)
        memcpy(ends, slots + (int64_t)(threads - 1) * s.digits, (size_t)s.digits * sizeof *ends);
}

static void copy_run(const row_pass *r, int64_t first, int64_t end)
{
    memcpy(r->keys_out + first * r->key_bytes, r->keys + first * r->key_bytes,
           (size_t)(end - first) * r->key_bytes);
    for (int64_t i = first; r->values_out && i < end; i++)
        move_value(r, i, i);
}

static void sort_run(const row_pass *r, int64_t first, int64_t end, bool ends_here, int threads);

/* Buckets from `first` up to the last of `ends`, which are as many as `buckets`. */
static void sort_buckets(const row_pass *r, int64_t first, const int64_t *ends, int buckets,
                         bool ends_here)
{
    for (int i = 0; i < buckets; i++)
        if (ends[i] > first && (i + 1 == buckets || ends[i + 1] - first > FEW)) {
            sort_run(r, first, ends[i], ends_here, 1);
            first = ends[i];
        }
}

/* All threads sort each of the large buckets, and then each thread takes small ones. */
static void share_buckets(const row_pass *r, run s, const int64_t *ends, bool ends_here,
                          int threads)
{
    int64_t large = wf_max((s.end - s.first) / (2 * (int64_t)threads), LEAST_SHARED);
    for (int i = 0; i < s.digits; i++) {
        int64_t first = i > 0 ? ends[i - 1] : s.first;
        if (ends[i] - first > large)
            sort_run(r, first, ends[i], ends_here, threads);
    }
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (int i = 0; i < s.digits; i++) {
        int64_t first = i > 0 ? ends[i - 1] : s.first;
        if (ends[i] - first <= large)
            sort_buckets(r, first, ends + i, 1, ends_here);
    }
}

static int bits_in(uint64_t x)
{
    return 64 - __builtin_clzll(x | 1);
}

/* `ends_here` says that the result belongs in this pass's output, and not in the next one's. */
static void finish(const row_pass *r, int64_t first, int64_t end, bool ends_here)
{
    row_pass next = next_pass(r);
    if (!ends_here)
        copy_run(&next, first, end);
}

static void sort_from_below(row_pass r, run s, int passes, bool ends_here, int threads)
{
    int bits = (int)wf_divide_up(bits_in(s.high ^ s.low), passes);
    int64_t ends[s.digits = 1 << bits];
    for (s.shift = 0; --passes > 0; s.shift += bits, ends_here = !ends_here, r = next_pass(&r))
        deal(&r, s, threads, ends);
    deal(&r, s, threads, ends);
    finish(&r, s.first, s.end, ends_here);
}

static void sort_from_above(const row_pass *r, run s, int bits, bool ends_here, int threads)
{
    row_pass next = next_pass(r);
    int64_t ends[s.digits = 1 << bits];
    s.shift = bits_in(s.high ^ s.low) - bits;
    deal(r, s, threads, ends);
    if (threads > 1)
        share_buckets(&next, s, ends, !ends_here, threads);
    else
        sort_buckets(&next, s.first, ends, s.digits, !ends_here);
}

static void sort_run(const row_pass *r, int64_t first, int64_t end, bool ends_here, int threads)
{
    int64_t count = end - first;
    if (count <= MOST_RANKED) {
        wf_cpu_sort_by_ranks(r, first, end);
        finish(r, first, end, ends_here);
        return;
    }
    run s = measured(r, (run){.first = first, .end = end}, threads);
    int passes = (int)wf_divide_up(bits_in(s.high ^ s.low), BITS);
    if (passes <= (count >> BITS > 0 ? MOST_PASSES : MOST_PASSES / 2))
        sort_from_below(*r, s, passes, ends_here, threads);
    else if (threads > 1 || count > CACHED)
        sort_from_above(r, s, BITS, ends_here, threads);
    else
        sort_from_above(r, s, (int)wf_min(bits_in((uint64_t)count) - 1, MOST_BITS), ends_here, 1);
}

static void sort_row(const row_pass *r, int threads)
{
    sort_run(r, 0, r->length, false, threads);
}

WF_ACCEPTS_ALL(wf_cpu_sort_radix, sort)

weft_status wf_cpu_sort_radix_run(weft_context *ctx, const sort_problem *problem)
{
    return wf_cpu_sort_rows(ctx, problem, 2, sort_row);
}
