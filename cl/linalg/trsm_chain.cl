/* Forward substitution with a large triangle and few right-hand sides, in one launch.
 *
 * A group has BLOCK rows of COLUMNS right-hand sides. The groups of one such chain post their
 * solutions in the mailbox. A group takes the earlier ones off its own rows as they arrive, SLABS
 * work-items to a row, and then a subgroup for each right-hand side solves the diagonal block. */
#include "cl/linalg/stack.cl"
#include "cl/shim/mailbox.cl"

#define BLOCK SUBGROUP
#define SLABS SUBGROUPS
#define EACH (BLOCK / SLABS)

DEFINE_POSTING(T, T)

/* A work-item's elements of one block of the triangle; zeros past its last row. */
DEVICE void load_elements(global const T *corner, stack_strides strides, int row, int slab,
                          int height, int last_column, T *elements)
{
    UNROLL
    for (int k = 0; k < EACH; k++) {
        int column = slab + k * SLABS;
        elements[k] = row < height && column <= last_column
                          ? corner[row * strides.row + column * strides.column]
                          : ZERO;
    }
}

KERNEL(ITEMS)
void trsm_chain(STACK(const T, a), STACK(T, b), int n, int columns, int chunks, int chains,
                int unit, int conjugated, MAILBOX)
{
    /* Both by columns, with a pad that spreads a row over the banks. */
    SHARED T triangle[BLOCK][BLOCK + 1], sums[COLUMNS][SLABS][BLOCK + 1];
    SHARED T known[2][COLUMNS][BLOCK]; /* two take turns, so that one barrier a block is enough */
    SHARED volatile int ticket;
    LANE_SCRATCH(ITEMS);

    /* A ticket, not GROUP: a block may wait only for blocks that have started. */
    if (ITEM == 0)
        ticket = take_ticket(START(mailbox));
    sync_group();
    int block = ticket / chains, chain = ticket % chains, top = block * BLOCK;
    int height = min(n - top, BLOCK), side = chain % chunks * COLUMNS + SUBGROUP_NUMBER;
    long matrix = chain / chunks;
    bool solves = SUBGROUP_NUMBER < COLUMNS, exists = solves && side < columns && MEMBER < height;
    mailbox_slots slots = MAILBOX_SLOTS + ((long)chain * COLUMNS * BLOCK + ITEM) * SLOTS_OF(T);
    long slots_apart = (long)chains * COLUMNS * BLOCK * SLOTS_OF(T);

    bool rows_are_faster = a_strides.row == 1 || a_strides.row == -1;
    int row = rows_are_faster ? MEMBER : ITEM / SLABS;
    int slab = rows_are_faster ? SUBGROUP_NUMBER : ITEM % SLABS;
    T x = exists ? AT(b, matrix, top + MEMBER, side) : ZERO;
    T elements[EACH], ahead[EACH], own_sums[COLUMNS];
    load_elements(&AT(a, matrix, top, top), a_strides, row, slab, height, row - unit, elements);
    load_elements(&AT(a, matrix, top, 0), a_strides, row, slab, block > 0 ? height : 0, BLOCK,
                  ahead);
    UNROLL
    for (int k = 0; k < EACH; k++) {
        bool is_one = slab + k * SLABS == row && (unit || row >= height);
        triangle[slab + k * SLABS][row] = is_one       ? ONE
                                          : conjugated ? conjugate(elements[k])
                                                       : elements[k];
    }
    sync_group();
    reciprocal inverse = reciprocal_of(triangle[MEMBER][MEMBER]);

    UNROLL
    for (int c = 0; c < COLUMNS; c++)
        own_sums[c] = ZERO;
    NO_UNROLL
    for (int earlier = 0; earlier < block; earlier++) {
        UNROLL
        for (int k = 0; k < EACH; k++)
            elements[k] = conjugated ? conjugate(ahead[k]) : ahead[k];
        load_elements(&AT(a, matrix, top, (earlier + 1) * BLOCK), a_strides, row, slab,
                      earlier + 1 < block ? height : 0, BLOCK, ahead);
        if (solves) {
            T value;
            while (peek_T(slots + earlier * slots_apart, &value) != stamp)
                continue;
            known[earlier % 2][SUBGROUP_NUMBER][MEMBER] = value;
        }
        sync_group();
        UNROLL
        for (int i = 0; i < COLUMNS * EACH; i++)
            own_sums[i / EACH] = multiply_add(elements[i % EACH],
                                              known[earlier % 2][i / EACH][slab + i % EACH * SLABS],
                                              own_sums[i / EACH]);
    }
    UNROLL
    for (int c = 0; c < COLUMNS; c++)
        sums[c][slab][row] = own_sums[c];
    sync_group();
    if (NATIVE_LANES && WARP * LANES >= COLUMNS * BLOCK)
        return;

    UNROLL
    for (int s = 0; s < SLABS; s++)
        x -= sums[SUBGROUP_NUMBER % COLUMNS][s][MEMBER];
#if NATIVE_LANES
    UNROLL
#endif
    for (int j = 0; j < BLOCK - 1; j++) {
        T solved = shuffle_T(lanes, times_reciprocal(x, inverse), LANE - MEMBER + j);
        x = MEMBER > j ? multiply_add(-triangle[j][MEMBER], solved, x) : x;
    }
    x = times_reciprocal(x, inverse);
    if (solves)
        post_T(slots + block * slots_apart, stamp, x);
    if (exists)
        AT(b, matrix, top + MEMBER, side) = x;
}
