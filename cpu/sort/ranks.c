/* A sort of short rows: each key goes behind as many as precede it. That is quadratic, but it has
 * no branches, and the counting is vectorized. */
#include "cpu/sort/rows.h"

enum { LONGEST_ROW = 128, VECTOR = 4 };

/* A comparison of these gives -1 where it holds. */
typedef int64_t vector __attribute__((vector_size(VECTOR * sizeof(int64_t))));

WF_INLINE void move_by_rank(row_pass r, int bytes)
{
    int length = (int)r.length;
    int64_t places[LONGEST_ROW + 2 * VECTOR]; /* signed, as processors compare those */
    memset(places + length, 0, sizeof(vector[2]));
    for (int i = 0; i < length; i++)
        places[i] = (int64_t)place_of(r.keys + i * bytes, r.order, bytes) ^ INT64_MIN;

    /* Equal keys have one rank, and take the places from there on in their order. */
    uint8_t taken[LONGEST_ROW] = {0};
    for (int first = 0; first < length; first += 2 * VECTOR) {
        vector keys[2];
        vector ranks[2] = {{0}, {0}};
        memcpy(keys, places + first, sizeof keys);
        for (int other = 0; other < length; other++) {
            ranks[0] -= places[other] < keys[0];
            ranks[1] -= places[other] < keys[1];
        }
        for (int i = 0; i < 2 * VECTOR && first + i < length; i++) {
            int64_t rank = ranks[i / VECTOR][i % VECTOR];
            int64_t to = rank + taken[rank]++;
            move_element(r.keys_out, to, r.keys, first + i, bytes);
            move_value(&r, to, first + i);
        }
    }
}

WF_VECTORIZED static void rank_pass(const row_pass *r, int number, int threads)
{
    (void)number;
    (void)threads;
    WITH_CONSTANT_SIZE(r->key_bytes, move_by_rank, *r);
}

bool wf_cpu_sort_ranks_accepts(weft_context *ctx, const sort_problem *problem)
{
    (void)ctx;
    const weft_array *keys = &problem->keys.out;
    return keys->shape[1] <= wf_min(32 * weft_dtype_size(keys->dtype), LONGEST_ROW);
}

weft_status wf_cpu_sort_ranks_run(weft_context *ctx, const sort_problem *problem)
{
    return wf_cpu_sort_in_passes(ctx, problem, 1, rank_pass);
}
