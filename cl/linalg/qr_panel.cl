/* Householder QR of a panel of up to SIDE columns, in one launch. A slab is SIDE rows, and has a
 * work-item for each column, which holds it in registers. A team has SLABS slabs; a taller panel
 * has `parts` groups, all running at once, which post their sums on the board.
 *
 * A step needs one reduction only: the products of the active column with every column give both
 * its norm and what the reflector does to the others. Each slab scales its piece of the active
 * column by a power of two first, so that no square overflows or vanishes. */
#include "cl/linalg/stack.cl"
#include "cl/shim/board.cl"

#define SLABS (TEAM / SIDE)
#define SLAB (MEMBER / SIDE)
#define COLUMN (ITEM % SIDE)

/* The sum of conj(active / scale) * column, or for the active column of |active / scale|^2. */
typedef struct {
    T sum;
    real scale;
} partial;

DEFINE_POSTING(T, T)
DEFINE_POSTING(partial, partial)
#define RECORD (SIDE * SLOTS_OF(partial))

/* A power of two as the 32 bits that hold its exponent, which are cheaper to compare and divide. */
#if IS_DOUBLE
#define as_power(x) ((int)(as_long(x) >> 32))
#define of_power(bits) as_double((long)(bits) << 32)
#else
#define as_power as_int
#define of_power as_float
#endif

DEVICE real ratio_of(real smaller, real larger)
{
    return of_power(max(as_power(smaller) - as_power(larger) + as_power((real)1), 0));
}

DEVICE T rescaled(partial p, real scale, bool is_active)
{
    real ratio = ratio_of(p.scale, scale);
    return p.sum * (is_active ? ratio * ratio : ratio);
}

DEVICE partial merge(partial a, partial b, bool is_active)
{
    real scale = fmax(a.scale, b.scale);
    partial both = {rescaled(a, scale, is_active) + rescaled(b, scale, is_active), scale};
    return both;
}

DEVICE partial merge_slabs(local const partial (*slabs)[SIDE], bool is_active)
{
    partial all = {ZERO, 0};
    UNROLL_WHOLE
    for (int s = 0; s < SLABS; s++)
        all.scale = fmax(all.scale, slabs[s][COLUMN].scale);
    UNROLL_WHOLE
    for (int s = 0; s < SLABS; s++)
        all.sum += rescaled(slabs[s][COLUMN], all.scale, is_active);
    return all;
}

#define AT_ONCE 4 /* records that a slab waits for together, in one trip to memory */

/* Merges a slab's share of the groups' sums. The first slab also learns the panel's head row. */
DEVICE partial gather(board_slots slots, uint tag, int parts, bool is_active, T *head)
{
    partial all = {ZERO, SMALLEST_NORMAL};
    for (int first = SLAB * AT_ONCE; first < parts; first += SLABS * AT_ONCE) {
        partial theirs[AT_ONCE];
        for (uint missing = 1; missing;) {
            missing = first == 0 ? peek_T(slots + parts * RECORD, head) ^ tag : 0;
            UNROLL_WHOLE
            for (int i = 0; i < AT_ONCE; i++)
                missing |=
                    peek_partial(slots + min(first + i, parts - 1) * RECORD, &theirs[i]) ^ tag;
        }
        UNROLL_WHOLE
        for (int i = 0; i < AT_ONCE; i++)
            all = first + i < parts ? merge(all, theirs[i], is_active) : all;
    }
    return all;
}

KERNEL(ITEMS)
void qr_panel(STACK(T, a), STACK(T, tau), long batch, int rows, int columns
#if COOPERATES
              ,
              int parts, BOARD
#endif
)
{
    SHARED T actives[TEAMS][SLABS][SIDE] ALIGNED;
    SHARED partial partials[TEAMS][SLABS][SIDE];
    SHARED partial totals[TEAMS][SIDE], factors[TEAMS][SIDE];
    SHARED T heads[TEAMS][SIDE];
    LANE_SCRATCH(ITEMS);
#if COOPERATES
    long matrix = GROUP / parts;
    int part = GROUP % parts;
#else
    long matrix = (long)GROUP * TEAMS + TEAM_NUMBER;
    int part = 0;
#endif
    int top = (part * SLABS + SLAB) * SIDE;
    bool present = matrix < batch && COLUMN < columns;
    local T *active = actives[TEAM_NUMBER][SLAB];
    T column[SIDE];
    UNROLL_WHOLE
    for (int i = 0; i < SIDE; i++)
        column[i] = present && top + i < rows ? AT(a, matrix, top + i, COLUMN) : ZERO;

    for (int step = 0; step < columns; step++) {
        bool is_active = COLUMN == step;
        int head_row = step - top; /* in the first slab; negative in the others */

        /* The slab's lanes scale the active column together. */
        if (is_active) {
            UNROLL_WHOLE
            for (int i = 0; i < SIDE; i++)
                active[i] = column[i];
        }
        T head = ZERO;
        if (top == 0) {
            UNROLL_WHOLE
            for (int i = 0; i < SIDE; i++)
                head = i == step ? column[i] : head;
        }
        sync_lanes();
        T element = active[COLUMN];
        real scale =
            COLUMN >= head_row ? fmax(fabs(real_part(element)), fabs(imag_part(element))) : 0;
        scale = of_power(max_of_lanes(lanes, as_power(power_under(scale)), SIDE));
        active[COLUMN] = COLUMN > head_row ? element * (1 / scale) : ZERO;
        sync_lanes();

        T sums[4] = {ZERO, ZERO, ZERO, ZERO};
        UNROLL_WHOLE
        for (int i = 0; i < SIDE; i++) {
            T x = active[i];
            sums[i % 4] = multiply_add(conjugate(x), is_active ? x : column[i], sums[i % 4]);
        }
        partial mine = {(sums[0] + sums[1]) + (sums[2] + sums[3]), scale};
        partials[TEAM_NUMBER][SLAB][COLUMN] = mine;
        sync_team();
#if COOPERATES
        board_slots slots = BOARD_SLOTS + (2 * matrix + step % 2) * (parts + 1) * RECORD;
        slots += COLUMN * SLOTS_OF(partial);
        if (SLAB == 0)
            post_partial(slots + part * RECORD, stamp + step, merge_slabs(partials[0], is_active));
        if (top == 0)
            post_T(slots + parts * RECORD, stamp + step, head);
        sync_group();
        partials[0][SLAB][COLUMN] = gather(slots, stamp + step, parts, is_active, &head);
        if (SLAB == 0)
            heads[0][COLUMN] = head;
        sync_group();
#else
        if (SLAB == 0)
            heads[TEAM_NUMBER][COLUMN] = head;
#endif
        if (SLAB == 0)
            totals[TEAM_NUMBER][COLUMN] = merge_slabs(partials[TEAM_NUMBER], is_active);
        sync_lanes();

        /* One slab works out what each column takes of the active one, in units of the scale. */
        if (SLAB == 0) {
            partial norm = totals[TEAM_NUMBER][step];
            T alpha = heads[TEAM_NUMBER][step] * (1 / norm.scale);
            reflector h = reflector_of(alpha, sqrt(modulus_squared(alpha) + real_part(norm.sum)),
                                       !is_zero(norm.sum));
            T inverse = quotient(ONE, h.divisor);
            T w = multiply_add(conjugate(inverse), totals[TEAM_NUMBER][COLUMN].sum,
                               heads[TEAM_NUMBER][COLUMN]);
            w = multiply(conjugate(h.tau), w);
            partial factor = {is_active ? inverse : -multiply(inverse, w), norm.scale};
            factors[TEAM_NUMBER][COLUMN] = factor;
            head = is_active ? h.beta * norm.scale : head - w;
            if (is_active && top == 0 && present)
                AT(tau, matrix, step, 0) = h.tau;
        }
        sync_team();

        partial factor = factors[TEAM_NUMBER][COLUMN];
        T share = factor.sum * ratio_of(scale, factor.scale);
        if (COLUMN >= step && top > 0) {
            UNROLL_WHOLE
            for (int i = 0; i < SIDE; i++)
                column[i] = multiply_add(active[i], share, is_active ? ZERO : column[i]);
        } else if (COLUMN >= step) {
            UNROLL_WHOLE
            for (int i = 0; i < SIDE; i++) {
                T updated = multiply_add(active[i], share, is_active ? ZERO : column[i]);
                column[i] = i > step ? updated : i == step ? head : column[i];
            }
        }
        sync_lanes();
    }
    UNROLL_WHOLE
    for (int i = 0; i < SIDE; i++)
        if (present && top + i < rows)
            AT(a, matrix, top + i, COLUMN) = column[i];
}
