/* Cholesky's factorization of a panel of up to WIDTH columns. A work-item has a row in registers,
 * which it shifts by one at each step so that the active column is always row[0]. A subgroup's
 * first WIDTH members have the square at the top, and share its active column through local memory.
 * Elements over the diagonal are computed along, and never stored.
 *
 * In a TALL panel the other members have rows from under the square. Each group factors the square
 * for itself, so none waits for another, and the last to have read it stores it.
 *
 * The next column is made first, so that the slow root of its pivot overlaps the rest of the step.
 */
#include "cl/linalg/tile.cl"
#include "cl/shim/mailbox.cl"

#define TALL (SUBGROUP > WIDTH)
/* Steps between those at which the columns that are done drop out of the code. */
#define PHASE (WIDTH >= 64 ? 16 : WIDTH)

KERNEL(ITEMS)
void cholesky(STACK(T, a), long batch, int rows, int columns
#if TALL
              ,
              MAILBOX
#endif
)
{
    SHARED T tiles[SUBGROUPS][SUBGROUP][WIDTH + 1]; /* padded as tile.cl says */
    /* Columns from the diagonal down. A step still reads its own after its one barrier, when a
     * faster work-item may be writing that of two steps on: hence three. */
    SHARED T active[SUBGROUPS][3][WIDTH] ALIGNED;
    SHARED volatile int ticket;
    long matrix = TALL ? 0 : (long)GROUP * SUBGROUPS + SUBGROUP_NUMBER;
    bool in_square = MEMBER < WIDTH;
    int top = in_square ? 0 : columns + GROUP * (SUBGROUP - WIDTH) + (MEMBER / WIDTH - 1) * WIDTH;
    int height = matrix >= batch ? 0 : in_square ? columns : rows - top;
    global T *corner = &AT(a, matrix, top, 0);
    local T *tile = tiles[SUBGROUP_NUMBER][MEMBER / WIDTH * WIDTH];
    tile_line line = line_of_tile(a_strides, height, columns, in_square);
    fetch_line(line, corner, tile);
    wait_for_copies(0);
    sync_subgroup();

    T row[WIDTH];
    local T *own = tiles[SUBGROUP_NUMBER][MEMBER];
    UNROLL
    for (int c = 0; c < WIDTH; c++)
        row[c] = own[c];
    if (in_square)
        active[SUBGROUP_NUMBER][0][MEMBER] = row[0];
    sync_subgroup();

    int turn = 0;
#if TALL
    if (ITEM == ITEMS - 1)
        turn = take_ticket(START(mailbox));
#endif
    real pivot = real_part(active[SUBGROUP_NUMBER][0][0]);
    real inverse = rsqrt(pivot);
    UNROLL_WHOLE
    for (int done = 0; done < WIDTH; done += PHASE) {
        NO_UNROLL
        for (int step = done; step < min(done + PHASE, columns); step++) {
            local T *column = active[SUBGROUP_NUMBER][step % 3];
            local T *next = active[SUBGROUP_NUMBER][(step + 1) % 3];
            T value = row[0] * inverse;
            T factor = -value * inverse;
            row[0] = multiply_add(factor, conjugate(column[1]), row[1]);
            /* The rows that are done wrap round to the end, where they reach no stored element. */
            if (in_square)
                next[(MEMBER - step - 1) & (WIDTH - 1)] = row[0];
            /* An infinite pivot is its own root. */
            own[step] = MEMBER > step ? value : make_T(inverse == 0 ? pivot : pivot * inverse, 0);
            sync_subgroup();
            pivot = real_part(next[0]);
            inverse = rsqrt(pivot);
            UNROLL
            for (int c = 2; c < WIDTH; c++)
                if (c < WIDTH - done)
                    row[c - 1] = multiply_add(factor, conjugate(column[c]), row[c]);
        }
    }
    if (ITEM == ITEMS - 1)
        ticket = turn;
    sync_group();
    if (!TALL || !in_square || ticket == GROUPS - 1)
        store_line(line, tile, corner);
}
