/* A sort of short rows: each key goes behind as many as precede it. That is quadratic, but it has
 * no branches, and the counting is vectorized. */
#include "cpu/sort/rows.h"

enum { LANES = 8 };

WF_INLINE void move_by_rank(row_pass r, int64_t start, int length, int bytes)
{
    const char *keys = r.keys + start * bytes;
    int64_t places[MOST_RANKED], ranks[MOST_RANKED]; /* signed, as processors compare those */
    memset(places + (length - 1) / LANES * LANES, 0, LANES * sizeof *places);
    for (int i = 0; i < length; i++)
        places[i] = (int64_t)place_of(keys + (int64_t)i * bytes, r.order, bytes) ^ INT64_MIN;
    for (int first = 0; first < length; first += LANES) {
        typedef int64_t vector __attribute__((vector_size(LANES / 2 * sizeof(int64_t))));
        vector own[2], counts[2] = {{0}, {0}};
        memcpy(own, places + first, sizeof own);
        for (int other = 0; other < length; other++) {
            counts[0] -= places[other] < own[0]; /* a comparison gives -1 where it holds */
            counts[1] -= places[other] < own[1];
        }
        memcpy(ranks + first, counts, sizeof counts);
    }

    /* Equal keys have one rank, and take the places from there on in their order. */
    uint8_t taken[MOST_RANKED] = {0};
    for (int i = 0; i < length; i++) {
        int64_t to = start + ranks[i] + taken[ranks[i]]++;
        move_element(r.keys_out, to, keys, i, bytes);
        move_value(&r, to, start + i);
    }
}

WF_VECTORIZED static void move_by_ranks(const row_pass *r, int64_t first, int length)
{
    WITH_CONSTANT_SIZE(r->key_bytes, move_by_rank, *r, first, length);
}

void wf_cpu_sort_by_ranks(const row_pass *r, int64_t first, int64_t end)
{
    move_by_ranks(r, first, (int)(end - first));
}

static void sort_row(const row_pass *r, int threads)
{
    (void)threads;
    wf_cpu_sort_by_ranks(r, 0, r->length);
}

bool wf_cpu_sort_ranks_accepts(weft_context *ctx, const sort_problem *problem)
{
    (void)ctx;
    return problem->keys.out.shape[1] <= MOST_RANKED;
}

weft_status wf_cpu_sort_ranks_run(weft_context *ctx, const sort_problem *problem)
{
    return wf_cpu_sort_rows(ctx, problem, 1, sort_row);
}
