/* Cholesky's factorization of a block of up to TEAM rows. A work-item has a row in registers, which
 * it shifts by one at each step so that the active column is always row[0]. The team shares that
 * column through local memory. Elements over the diagonal are computed along, and never stored.
 *
 * The next column is made first, so that the slow root of its pivot overlaps the rest of the step.
 */
#include "cl/linalg/stack.cl"

/* Steps between those at which the columns that are done drop out of the code. */
#define PHASE (TEAM >= 64 ? 16 : TEAM)

KERNEL(ITEMS)
void cholesky(STACK(T, a), long batch, int n)
{
    /* From the diagonal down. */
    SHARED T columns[TEAMS][3][TEAM] ALIGNED;
    long matrix = (long)GROUP * TEAMS + TEAM_NUMBER;
    bool present = matrix < batch && MEMBER < n;
    T row[TEAM];
    UNROLL
    for (int c = 0; c < TEAM; c++)
        row[c] = present && c <= MEMBER ? AT(a, matrix, MEMBER, c) : ZERO;

    columns[TEAM_NUMBER][0][MEMBER] = row[0];
    sync_team();
    real pivot = real_part(columns[TEAM_NUMBER][0][0]);
    real inverse = rsqrt(pivot);
    UNROLL_WHOLE
    for (int done = 0; done < TEAM; done += PHASE) {
        NO_UNROLL
        for (int step = done; step < min(done + PHASE, n); step++) {
            local T *column = columns[TEAM_NUMBER][step % 3];
            local T *next = columns[TEAM_NUMBER][(step + 1) % 3];
            T value = row[0] * inverse;
            if (present && MEMBER >= step)
                AT(a, matrix, MEMBER, step) = MEMBER > step ? value : make_T(pivot * inverse, 0);
            T factor = -value * inverse;
            row[0] = multiply_add(factor, conjugate(column[1]), row[1]);
            next[(MEMBER - step - 1) & (TEAM - 1)] = row[0];
            sync_team();
            pivot = real_part(next[0]);
            inverse = rsqrt(pivot);
            UNROLL
            for (int c = 2; c < TEAM; c++)
                if (c < TEAM - done)
                    row[c - 1] = multiply_add(factor, conjugate(column[c]), row[c]);
        }
    }
}
