/* Forward substitution for many triangles with few right-hand sides. A subgroup has one side, and
 * each member ROWS of its rows. The triangle goes straight to registers, AHEAD columns at a time,
 * so a compute unit holds many systems at once. */
#include "cl/linalg/stack.cl"

#define AHEAD 4

KERNEL(ITEMS)
void trsm_stream(STACK(const T, a), STACK(T, b), long batch, int n, int columns, int unit,
                 int conjugated)
{
    /* Two places take turns, so that one barrier a step is enough. */
    SHARED T solved[SUBGROUPS][2];
    long task = (long)GROUP * SUBGROUPS + SUBGROUP_NUMBER, matrix = task / columns;
    int side = (int)(task - matrix * columns);
    int rows = matrix < batch ? n : 0;
    T x[ROWS];
    UNROLL
    for (int r = 0; r < ROWS; r++)
        x[r] = r * SUBGROUP + MEMBER < rows ? AT(b, matrix, r * SUBGROUP + MEMBER, side) : ZERO;

    UNROLL
    for (int block = 0; block < ROWS; block++) {
        int start = block * SUBGROUP, own = start + MEMBER;
        T diagonal = own < rows && !unit ? AT(a, matrix, own, own) : ONE;
        reciprocal inverse = reciprocal_of(conjugated ? conjugate(diagonal) : diagonal);
        NO_UNROLL
        for (int first = start; first < min(n, start + SUBGROUP); first += AHEAD) {
            T factors[AHEAD][ROWS];
            UNROLL
            for (int at = block * AHEAD; at < ROWS * AHEAD; at++) {
                int i = at / AHEAD * SUBGROUP + MEMBER, j = first + at % AHEAD;
                factors[at % AHEAD][at / AHEAD] = j < i && i < rows ? AT(a, matrix, i, j) : ZERO;
            }
            UNROLL
            for (int k = 0; k < AHEAD; k++) {
                if (own == first + k)
                    solved[SUBGROUP_NUMBER][k % 2] = x[block] = times_reciprocal(x[block], inverse);
                sync_subgroup();
                UNROLL
                for (int r = block; r < ROWS; r++)
                    if (r > block || own > first + k)
                        x[r] = multiply_add(conjugated ? -conjugate(factors[k][r]) : -factors[k][r],
                                            solved[SUBGROUP_NUMBER][k % 2], x[r]);
            }
        }
    }
    UNROLL
    for (int r = 0; r < ROWS; r++)
        if (r * SUBGROUP + MEMBER < rows)
            AT(b, matrix, r * SUBGROUP + MEMBER, side) = x[r];
}
