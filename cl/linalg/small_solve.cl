/* Solves a small system in one pass over memory, by LU with partial pivoting. A subgroup has a
 * matrix, and a work-item one of its rows with SIDES right-hand sides. The matrix arrives through
 * local memory, where the rows of U then take its place, each as it was when it became the pivot's.
 * More right-hand sides go to further subgroups, in `chunks`. Without b they are the identity. */
#include "cl/linalg/pivot.cl"

/* An odd number of packs, so that the rows are aligned and start in different banks. */
#define PITCH ((SUBGROUP + SIDES + PACK - 1) / PACK * PACK | PACK)

/* Scales an equation in local memory into the safe range. The sum of its magnitudes is the cheapest
 * sign that it may have to. */
DEVICE void balance_equation(local T *equation, safe_range safe)
{
    real size = 0;
    UNROLL
    for (int c = 0; c < SUBGROUP; c++)
        size += magnitude(equation[c]);
    if (!is_outside(size, safe.low_row, safe.high))
        return;
    extremes seen = no_extremes();
    NO_UNROLL
    for (int c = 0; c < SUBGROUP; c++)
        widen(&seen, equation[c]);
    real factor = balancing_factor(seen, safe.low_row, safe.high);
    NO_UNROLL
    for (int c = 0; c < SUBGROUP + SIDES; c++)
        equation[c] = equation[c] * factor;
}

/* Reads the right-hand sides from u, and does the same for them. `undo` gets the factors that take
 * the solutions back. */
DEVICE void balance_sides(lane_scratch lanes, local const T (*u)[PITCH], T *right, local real *undo,
                          safe_range safe)
{
    bool outside = false;
    UNROLL
    for (int s = 0; s < SIDES; s++) {
        right[s] = u[MEMBER][SUBGROUP + s];
        outside |= is_outside(magnitude(right[s]), safe.low, safe.high);
        if (MEMBER == 0)
            undo[s] = 1;
    }
#if NATIVE_LANES
    if (!ballot(lanes, outside))
        return;
#endif
    UNROLL
    for (int s = 0; s < SIDES; s++) {
        extremes seen = no_extremes();
        NO_UNROLL
        for (int i = 0; i < SUBGROUP; i++)
            widen(&seen, u[i][SUBGROUP + s]);
        real factor = balancing_factor(seen, safe.low, safe.high);
        right[s] = right[s] * factor;
        if (MEMBER == 0)
            undo[s] = 1 / factor;
    }
}

KERNEL(ITEMS)
void small_solve(STACK(const T, a), STACK(const T, b), STACK(T, x), STACK(T, diagonal), long batch,
                 int n, long sides, long chunks, safe_range safe)
{
    SHARED T tiles[SUBGROUPS][SUBGROUP][PITCH] ALIGNED;
    SHARED real undos[SUBGROUPS][SIDES];
    LANE_SCRATCH(ITEMS);
    local T(*u)[PITCH] = tiles[SUBGROUP_NUMBER];
    local real *undo = undos[SUBGROUP_NUMBER];
    long task = (long)GROUP * SUBGROUPS + SUBGROUP_NUMBER;
    long matrix = chunks == 1 ? task : task / chunks, first = (task - matrix * chunks) * SIDES;
    bool present = matrix < batch && MEMBER < n;

    T row[SUBGROUP], right[SIDES];
    UNROLL
    for (int i = 0; i < SUBGROUP; i++)
        row[i] = present && i < n ? AT(a, matrix, i, MEMBER) : ZERO;
    UNROLL
    for (int s = 0; s < SIDES; s++)
        right[s] = !present || first + s >= sides ? ZERO
                   : b_buffer                     ? AT(b, matrix, MEMBER, first + s)
                                                  : make_T(first + s == MEMBER, 0);
    UNROLL
    for (int i = 0; i < SUBGROUP; i++)
        u[i][MEMBER] = row[i];
    UNROLL
    for (int s = 0; s < SIDES; s++)
        u[MEMBER][SUBGROUP + s] = right[s];
    sync_subgroup();
    balance_equation(u[MEMBER], safe);
    sync_subgroup();
    balance_sides(lanes, u, right, undo, safe);
    UNROLL
    for (int c = 0; c < SUBGROUP; c++)
        row[c] = u[MEMBER][c];
    sync_subgroup(); /* the rows of U overwrite the matrix */

    /* Unrolled, the steps drop the columns that are done. NVIDIA's OpenCL compiler does not
     * unroll a loop that has a break. */
    int position = MEMBER;
#if NATIVE_LANES
    UNROLL
#endif
    for (int step = 0; step < (NATIVE_LANES ? SUBGROUP : n); step++) {
        if (NATIVE_LANES && step >= n)
            continue;
        candidate best = candidate_of(row[step], position, MEMBER < n && position >= step);
        position = position_after(position, step, best_of_lanes(lanes, best, SUBGROUP).position);
        if (position == step) {
            UNROLL
            for (int c = 0; c < SUBGROUP; c++)
                if (c >= step / PACK * PACK)
                    u[step][c] = row[c];
            UNROLL
            for (int s = 0; s < SIDES; s++)
                u[step][SUBGROUP + s] = right[s];
        }
        sync_subgroup();
        T factor = -multiplier_of(row[step], u[step][step]);
        UNROLL
        for (int c = 0; c < SUBGROUP; c++)
            if (c > step)
                row[c] = multiply_add(factor, u[step][c], row[c]);
        UNROLL
        for (int s = 0; s < SIDES; s++)
            right[s] = multiply_add(factor, u[step][SUBGROUP + s], right[s]);
    }

    /* Back substitution, in which a work-item has the row of its own number. */
    reciprocal inverse = reciprocal_of(u[MEMBER][MEMBER]);
    UNROLL
    for (int s = 0; s < SIDES; s++)
        right[s] = u[MEMBER][SUBGROUP + s];
    for (int step = n - 1; step > 0; step--) {
        T factor = -u[MEMBER][step];
        UNROLL
        for (int s = 0; s < SIDES; s++) {
            T known = shuffle_T(lanes, times_reciprocal(right[s], inverse), LANE - MEMBER + step);
            right[s] = MEMBER < step ? multiply_add(factor, known, right[s]) : right[s];
        }
    }
    if (present && first == 0)
        AT(diagonal, matrix, MEMBER, 0) = u[MEMBER][MEMBER];

    /* The solutions leave through local memory, in the order of their addresses. */
    UNROLL
    for (int s = 0; s < SIDES; s++)
        u[MEMBER][SUBGROUP + s] = times_reciprocal(right[s], inverse) * undo[s];
    sync_subgroup();
    UNROLL
    for (int k = 0; k < SIDES; k++) {
        int i = (k * SUBGROUP + MEMBER) / SIDES, s = MEMBER % SIDES;
        if (matrix < batch && i < n && first + s < sides)
            AT(x, matrix, i, first + s) = u[i][SUBGROUP + s];
    }
}
