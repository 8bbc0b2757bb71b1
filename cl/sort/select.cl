/* A radix select, which moves no keys. From the top digit down, count_candidates counts a digit of
 * the keys that agree with the digits found so far, a group for each chunk of a row, and then
 * choose_digit, a group for each row, finds the digit that holds the wanted rank. After the last
 * digit the candidates are equal, and their counts by chunk lead to the one that a stable sort
 * would pick. A group has a work-item for each digit. */
#include "cl/shim/atomics.cl"
#include "cl/sort/order.cl"

#define COPIES 8 /* of each counter in local memory, so that lanes seldom add to the same one */
#define IN_FLIGHT 8
#define TOP_SHIFT ((T_BYTES - 1) * DIGIT_BITS)

typedef struct {
    ulong digits; /* found so far, as the low bits */
    long rank;    /* among the keys that have them */
} progress;

KERNEL(DIGITS)
void count_candidates(ARRAY(const T, keys), ARRAY(const progress, states), ARRAY(long, totals),
                      ARRAY(uint, counts), long length, ordering order, int chunks, int shift)
{
    SHARED uint counters[DIGITS * COPIES];
    for (int i = 0; i < COPIES; i++)
        counters[i * DIGITS + ITEM] = 0;
    sync_group();

    long row = GROUP / chunks;
    long first = (long)(GROUP % chunks) * CHUNK;
    int count = (int)min(length - first, (long)CHUNK);
    global const T *in = START(keys) + row * length + first;
    word found = shift == TOP_SHIFT ? 0 : (word)START(states)[row].digits;
    for (int done = ITEM; done < count; done += IN_FLIGHT * DIGITS) {
        T keys[IN_FLIGHT];
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++)
            keys[i] = in[min(done + i * DIGITS, count - 1)];
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++) {
            word top = place_of(keys[i], order) >> shift;
            if (done + i * DIGITS < count && top >> DIGIT_BITS == found)
                atomic_add(&counters[(int)(top % DIGITS) * COPIES + ITEM % COPIES], 1u);
        }
    }
    sync_group();

    uint sum = 0;
    for (int i = 0; i < COPIES; i++)
        sum += counters[ITEM * COPIES + i];
    if (sum > 0)
        add_to_long(START(totals) + row * DIGITS + ITEM, sum);
    if (shift == 0)
        START(counts)[(long)GROUP * DIGITS + ITEM] = sum;
}

/* Each work-item has `mine` candidates. Returns the one that has *rank, and makes that a rank
 * among its own. */
DEVICE int find_owner(local long *shares, long mine, long *rank)
{
    sync_group(); /* others may still be reading the last call's counts */
    shares[ITEM] = mine;
    sync_group();
    int owner = 0;
    for (; owner < DIGITS - 1 && *rank >= shares[owner]; owner++)
        *rank -= shares[owner];
    return owner;
}

/* It leaves `totals` zeroed for the next digit. */
KERNEL(DIGITS)
void choose_digit(ARRAY(const T, keys), ARRAY(progress, states), ARRAY(long, totals),
                  ARRAY(const uint, counts), long length, ordering order, int chunks, int shift,
                  long k, ARRAY(long, columns))
{
    SHARED long shares[DIGITS];
    long row = GROUP;
    progress p = {0, k};
    if (shift != TOP_SHIFT)
        p = START(states)[row];
    int digit = find_owner(shares, START(totals)[row * DIGITS + ITEM], &p.rank);
    p.digits = p.digits << DIGIT_BITS | digit;
    sync_group_global(); /* all have read the state that work-item 0 now replaces */
    START(totals)[row * DIGITS + ITEM] = 0;
    if (ITEM == 0)
        START(states)[row] = p;

    global const uint *of_chunk = START(counts) + row * chunks * DIGITS + digit;
    int each = shift == 0 ? (chunks + DIGITS - 1) / DIGITS : 0;
    long mine = 0;
    for (long c = ITEM * each; c < min((ITEM + 1) * each, chunks); c++)
        mine += of_chunk[c * DIGITS];
    long chunk = find_owner(shares, mine, &p.rank) * each;
    for (; shift == 0 && p.rank >= of_chunk[chunk * DIGITS]; chunk++)
        p.rank -= of_chunk[chunk * DIGITS];

    global const T *in = START(keys) + row * length;
    long first = chunk * CHUNK + ITEM * (CHUNK / DIGITS);
    long end = shift == 0 ? min(first + CHUNK / DIGITS, length) : 0;
    mine = 0;
    for (long i = first; i < end; i++)
        mine += place_of(in[i], order) == (word)p.digits;
    if (find_owner(shares, mine, &p.rank) == ITEM)
        for (long i = first; i < end; i++)
            if (place_of(in[i], order) == (word)p.digits && p.rank-- == 0)
                START(columns)[row] = i;
}
