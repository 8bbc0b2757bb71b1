/* LU of a panel of up to WIDTH columns, in one launch. A subgroup has SUBGROUP rows of the panel,
 * one in each member's registers. Each warp offers its best row in local memory, where all then
 * read the pivot's. Registers cannot be indexed, so a row is rotated by one at each step, which
 * keeps the active column in row[0] and puts the multipliers behind the rest. A pivot's row is
 * final, and is stored at once; its owner goes on computing, to no purpose.
 *
 * A taller panel has `parts` groups, all running at once, which post their best rows in the mailbox
 * at each step. While a group's first warp finds the winner, the others fetch HELD of the rows in
 * case it is among them: that saves a trip to memory. Where the groups do not all get to run at
 * once, the first factors the panel alone. */
#include "cl/linalg/pivot.cl"
#include "cl/shim/mailbox.cl"

#define WARPS ((SUBGROUP + LANES - 1) / LANES)
#define SUBGROUP_WARP (MEMBER / LANES)
/* Portable lane operations need the whole group. */
#define LEADS (!NATIVE_LANES || SUBGROUP_WARP == 0)
#define AT_ONCE 5 /* rows that a warp waits for together */
#define HELD (COOPERATES ? (WARPS - 1) * AT_ONCE : 1)

DEVICE candidate signed_by(candidate c, int source, int sources)
{
    c.position = c.position * sources + source;
    return c;
}

#if COOPERATES
DEFINE_POSTING(T, T)
DEFINE_POSTING(real, real)
DEFINE_POSTING(int, int)

/* A record has a candidate's size and position, and then its row. */
#define RECORD (4 + WIDTH * SLOTS_OF(T))
#define ELEMENT (4 + LANE % WIDTH * SLOTS_OF(T))

DEVICE void post(mailbox_slots record, uint tag, candidate own, T element)
{
    if (ITEM == 0) {
        post_real(record, tag, own.size);
        post_int(record + 2, tag, own.position);
    }
    if (ITEM < WIDTH)
        post_T(record + ELEMENT, tag, element);
}

/* The best of a lane's share of the groups' candidates. */
DEVICE candidate await_candidates(mailbox_slots records, uint tag, int parts)
{
    candidate best = candidate_of(ZERO, INT_MAX, false), theirs;
    NO_UNROLL
    for (int part = LANE; part < parts; part += LANES) {
        mailbox_slots record = records + part * RECORD;
        while ((peek_real(record, &theirs.size) ^ tag) |
               (peek_int(record + 2, &theirs.position) ^ tag))
            continue;
        best = better(best, signed_by(theirs, part, MOST_PARTS));
    }
    return best;
}

/* Fetches the rows of `count` groups from `first` on. */
DEVICE void await_rows(mailbox_slots records, uint tag, int parts, int first, int count,
                       local T (*rows)[WIDTH])
{
    T values[AT_ONCE];
    for (uint missing = first < parts; missing;) {
        missing = 0;
        UNROLL_WHOLE
        for (int i = 0; i < count; i++)
            missing |=
                peek_T(records + (min(first + i, parts - 1) * RECORD + ELEMENT), &values[i]) ^ tag;
    }
    /* Lanes past WIDTH store the same values again: masking them gives wrong results on PoCL. */
    UNROLL_WHOLE
    for (int i = 0; i < count; i++)
        if (first < parts)
            rows[i][LANE % WIDTH] = values[i];
}

/* The same arithmetic, and so the same bits, from one group. It leaves the rows in global memory,
 * so its barriers order that too. */
DEVICE void factor_alone(STACK(T, a), STACK(int, pivots), long matrix, int rows, int columns,
                         int first, local candidate *of_item, local T *pivot_row)
{
    NO_UNROLL
    for (int step = 0; step < columns; step++) {
        candidate best = candidate_of(ZERO, INT_MAX, false);
        NO_UNROLL
        for (int i = step + ITEM; i < rows; i += ITEMS)
            best = better(best, candidate_of(AT(a, matrix, i, step), i, true));
        of_item[ITEM] = best;
        sync_group_global();
        if (ITEM < columns) {
            NO_UNROLL
            for (int item = 0; item < ITEMS; item++)
                best = better(best, of_item[item]);
            pivot_row[ITEM] = AT(a, matrix, best.position, ITEM);
            AT(a, matrix, best.position, ITEM) = AT(a, matrix, step, ITEM);
            AT(a, matrix, step, ITEM) = pivot_row[ITEM];
            if (ITEM == 0)
                AT(pivots, matrix, step, 0) = first + best.position;
        }
        sync_group_global();
        NO_UNROLL
        for (int i = step + 1 + ITEM; i < rows; i += ITEMS) {
            T factor = multiplier_of(AT(a, matrix, i, step), pivot_row[step]);
            AT(a, matrix, i, step) = factor;
            NO_UNROLL
            for (int c = step + 1; c < columns; c++)
                AT(a, matrix, i, c) = multiply_add(-factor, pivot_row[c], AT(a, matrix, i, c));
        }
        sync_group_global();
    }
}
#endif

KERNEL(ITEMS)
void lu_panel(STACK(T, a), STACK(int, pivots), long batch, int rows, int columns, int first
#if COOPERATES
              ,
              int parts, int patience, MAILBOX
#endif
)
{
    SHARED T offers[SUBGROUPS][WARPS][WIDTH] ALIGNED;
    SHARED candidate of_warp[SUBGROUPS][WARPS];
    SHARED T held[SUBGROUPS][HELD][WIDTH] ALIGNED; /* with zeros for the multipliers */
    SHARED int winners[SUBGROUPS][2];
    LANE_SCRATCH(ITEMS);
#if COOPERATES
    SHARED candidate of_item[ITEMS];
    SHARED volatile uint answer;
    long matrix = GROUP / parts;
    int part = GROUP % parts;
    mailbox_slots mailbox = MAILBOX_SLOTS + 2 * matrix * parts * RECORD;
    SETTLE_POINTER(mailbox);
#else
    long matrix = (long)GROUP * SUBGROUPS + SUBGROUP_NUMBER;
    int part = 0;
#endif
    int position = part * SUBGROUP + MEMBER;
    bool present = matrix < batch && position < rows;
    T row[WIDTH];
    global T *element = &AT(a, matrix, position, 0);
    /* Each access of a warp touches as many lines of the cache as it has lanes, so few are best. */
    bool in_packs = PACK > 1 && columns == WIDTH && a_strides.column == 1 &&
                    (a_offset | a_strides.row | a_strides.matrix) % PACK == 0;
    if (in_packs) {
        global const T *readable = present ? element : START(a);
        UNROLL_WHOLE
        for (int c = 0; c < WIDTH; c++) /* a member without a row reads the first, to no purpose */
            row[c] = load_pack(readable + c / PACK * PACK).at[c % PACK];
    } else {
        UNROLL_WHOLE
        for (int c = 0; c < WIDTH; c++, element += a_strides.column)
            row[c] = present && c < columns ? *element : ZERO;
    }
#if COOPERATES
    if (!all_groups_run(START(mailbox), stamp, patience, &answer)) {
        factor_alone(PASS_STACK(a), PASS_STACK(pivots), matrix, rows, part == 0 ? columns : 0,
                     first, of_item, held[0][0]);
        return;
    }
#endif
    sync_group_global(); /* all rows are loaded before a pivot's row is stored over one */

    NO_UNROLL
    for (int step = 0; step < columns; step++) {
        candidate best = candidate_of(row[0], position, present && position >= step);
        best = best_of_lanes(lanes, best, min(SUBGROUP, LANES));
        if (position == best.position) {
            UNROLL_WHOLE
            for (int c = 0; c < WIDTH; c++)
                offers[SUBGROUP_NUMBER][SUBGROUP_WARP][c] = row[c];
            of_warp[SUBGROUP_NUMBER][SUBGROUP_WARP] = signed_by(best, SUBGROUP_WARP, WARPS);
        }
        sync_subgroup();

        T offered = ZERO, active = ZERO;
        if (LEADS) {
            if (WARPS > 1)
                best = best_of_lanes(lanes, of_warp[SUBGROUP_NUMBER][LANE % WARPS],
                                     REDUCES_LANES ? LANES : WARPS);
            offered = offers[SUBGROUP_NUMBER][(uint)best.position % WARPS][MEMBER % WIDTH];
            active = MEMBER < WIDTH - step ? offered : ZERO;
            best.position = (uint)best.position / WARPS;
        }
#if COOPERATES
        /* Two sets of records, as a group may post the next step while another still reads this
         * one. */
        mailbox_slots records = mailbox + step % 2 * parts * RECORD;
        uint tag = stamp + step;
        post(records + part * RECORD, tag, best, active);
        if (!NATIVE_LANES)
            sync_group();
        int share = (WARP - 1) * AT_ONCE;
        await_rows(records, tag, parts, WARP > 0 ? share : parts, AT_ONCE, held[0] + max(share, 0));
        if (!NATIVE_LANES) /* PoCL would have all the warps follow the first */
            sync_group();
        if (LEADS)
            best = best_of_lanes(lanes, await_candidates(records, tag, parts), LANES);
#else
        best = signed_by(best, 0, MOST_PARTS);
        if (MEMBER < WIDTH)
            held[SUBGROUP_NUMBER][0][MEMBER] = active;
#endif
        if (MEMBER == 0)
            winners[SUBGROUP_NUMBER][step % 2] = best.position;
        sync_subgroup();

        int winner = COOPERATES ? (uint)winners[0][step % 2] % MOST_PARTS : 0;
        int pivot = (uint)winners[SUBGROUP_NUMBER][step % 2] / MOST_PARTS;
#if COOPERATES
        if (winner >= HELD)
            await_rows(records, tag, parts, winner, 1, held[0] + WARP);
        sync_lanes();
#endif
        local const T *pivot_row = held[SUBGROUP_NUMBER][winner < HELD ? winner : WARP];
        position = position_after(position, step, pivot);
        T factor = multiplier_of(position > step ? row[0] : pivot_row[0], pivot_row[0]);
        UNROLL_WHOLE
        for (int c = 1; c < WIDTH; c++)
            row[c - 1] = multiply_add(-factor, pivot_row[c], row[c]);
        row[WIDTH - 1] = factor;

        if (MEMBER < WIDTH && winner == part && matrix < batch) {
            int column = (MEMBER + step) % WIDTH;
            if (column < columns)
                AT(a, matrix, step, column) = offered;
            if (MEMBER == 0)
                AT(pivots, matrix, step, 0) = first + pivot;
        }
    }
    element = &AT(a, matrix, position, columns - WIDTH);
    /* PoCL 3 loses a test of the position that stands outside these loops. */
    if (in_packs) {
        pack some;
        UNROLL_WHOLE
        for (int c = 0; c < WIDTH; c++) {
            some.at[c % PACK] = row[c];
            if (present && position >= columns && c % PACK == PACK - 1)
                store_pack(element + c / PACK * PACK, some);
        }
    } else {
        UNROLL_WHOLE
        for (int c = 0; c < WIDTH; c++, element += a_strides.column)
            if (present && position >= columns && c >= WIDTH - columns)
                *element = row[c];
    }
}
