/* Forward substitution with a triangle of up to SUBGROUP rows, which sits in local memory. A
 * subgroup has COLUMNS right-hand sides, and each member one row of them. At each step one row is
 * final, and the others read it from local memory. With SHARES all the subgroups of a group use one
 * triangle; otherwise each has its own. */
#include "cl/linalg/stack.cl"

#define SHARERS (SHARES ? ITEMS : SUBGROUP)
#define SHARE ((SUBGROUP * SUBGROUP + SHARERS - 1) / SHARERS)

KERNEL(ITEMS)
void trsm_block(STACK(const T, a), STACK(T, b), long batch, int n, long columns, long chunks,
                int unit, int conjugated)
{
    /* By columns, so that a step reads one row of this. A matrix in C order is written across those
     * rows, which the pad of 1 spreads over the banks. */
    SHARED T triangles[ITEMS / SHARERS][SUBGROUP][SUBGROUP + 1];
    /* Two rows take turns, so that one barrier a step is enough. */
    SHARED T solved[SUBGROUPS][2][COLUMNS];
    long task = SHARES ? GROUP : (long)GROUP * SUBGROUPS + SUBGROUP_NUMBER;
    long matrix = task / chunks;
    long first =
        ((task - matrix * chunks) * (SHARES ? SUBGROUPS : 1) + (SHARES ? SUBGROUP_NUMBER : 0)) *
        COLUMNS;
    bool present = matrix < batch && MEMBER < n;

    T x[COLUMNS];
    UNROLL
    for (int c = 0; c < COLUMNS; c++)
        x[c] = present && first + c < columns ? AT(b, matrix, MEMBER, first + c) : ZERO;

    bool rows_are_faster = a_strides.row == 1 || a_strides.row == -1;
    T loaded[SHARE];
    UNROLL
    for (int k = 0; k < SHARE; k++) {
        int slow = (k * SHARERS + ITEM % SHARERS) / SUBGROUP;
        int i = rows_are_faster ? MEMBER : slow, j = rows_are_faster ? slow : MEMBER;
        loaded[k] = matrix < batch && i < n && j + unit <= i ? AT(a, matrix, i, j) : ONE;
    }
    UNROLL
    for (int k = 0; k < SHARE; k++) {
        int slow = (k * SHARERS + ITEM % SHARERS) / SUBGROUP;
        int i = rows_are_faster ? MEMBER : slow, j = rows_are_faster ? slow : MEMBER;
        if (slow < SUBGROUP)
            triangles[ITEM / SHARERS][j][i] = conjugated ? conjugate(loaded[k]) : loaded[k];
    }
    sync_group();

    reciprocal inverse = reciprocal_of(triangles[ITEM / SHARERS][MEMBER][MEMBER]);
    for (int j = 0; j < n; j++) {
        T factor = -triangles[ITEM / SHARERS][j][MEMBER];
        if (MEMBER == j) {
            UNROLL
            for (int c = 0; c < COLUMNS; c++)
                solved[SUBGROUP_NUMBER][j % 2][c] = x[c] = times_reciprocal(x[c], inverse);
        }
        sync_subgroup();
        if (MEMBER > j) {
            UNROLL
            for (int c = 0; c < COLUMNS; c++)
                x[c] = multiply_add(factor, solved[SUBGROUP_NUMBER][j % 2][c], x[c]);
        }
    }
    UNROLL
    for (int c = 0; c < COLUMNS; c++)
        if (present && first + c < columns)
            AT(b, matrix, MEMBER, first + c) = x[c];
}
