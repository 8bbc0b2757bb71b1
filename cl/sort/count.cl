/* Counts PASSES digits of each key at once. A group has one chunk of a row, and keeps COPIES of
 * each counter in neighbouring banks of local memory, so that lanes seldom meet in one. */
#include "cl/sort/order.cl"

#define COUNTERS (PASSES * DIGITS)
#define IN_FLIGHT 4 /* packs that a work-item loads before it counts them */

DEVICE void count_key(local uint *counters, T key, ordering order, int shift)
{
    UNROLL
    for (int pass = 0; pass < PASSES; pass++) {
        int counter = pass * DIGITS + digit_of(key, order, shift + pass * DIGIT_BITS);
        atomic_add(&counters[counter * COPIES + ITEM % COPIES], 1u);
    }
}

/* `counts` is [row][chunk][counter], or with `by_digit` [row][counter][chunk]. */
KERNEL(ITEMS)
void count_digits(ARRAY(const T, keys), ARRAY(long, counts), long length, int chunk_length,
                  int chunks, ordering order, int shift, int by_digit)
{
    SHARED uint counters[COUNTERS * COPIES];
    for (int i = ITEM; i < COUNTERS * COPIES; i += ITEMS)
        counters[i] = 0;
    sync_group();

    long row = GROUP / chunks;
    long chunk = GROUP % chunks;
    global const T *in = START(keys) + row * length + chunk * chunk_length;
    int count = (int)min(length - chunk * chunk_length, (long)chunk_length);
    shift = PASSES == T_BYTES ? 0 : shift;
    int ragged = min((int)(-(size_t)in % 16) / T_BYTES, count);
    int done = ragged;
    for (; done + IN_FLIGHT * ITEMS * PACK <= count; done += IN_FLIGHT * ITEMS * PACK) {
        pack packs[IN_FLIGHT];
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++)
            packs[i] = load_pack(in + done + (i * ITEMS + ITEM) * PACK);
        UNROLL
        for (int i = 0; i < IN_FLIGHT * PACK; i++)
            count_key(counters, packs[i / PACK].at[i % PACK], order, shift);
    }
    if (ITEM < ragged)
        count_key(counters, in[ITEM], order, shift);
    for (int i = done + ITEM; i < count; i += ITEMS)
        count_key(counters, in[i], order, shift);
    sync_group();

    for (long counter = ITEM; counter < COUNTERS; counter += ITEMS) {
        uint sum = 0;
        /* Each work-item starts at another copy, which spreads the reads over the banks. */
        for (int i = 0; i < COPIES; i++)
            sum += counters[counter * COPIES + (i + ITEM) % COPIES];
        long at = by_digit ? counter * chunks + chunk : chunk * COUNTERS + counter;
        START(counts)[row * chunks * COUNTERS + at] = sum;
    }
}
