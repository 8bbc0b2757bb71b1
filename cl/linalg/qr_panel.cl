/* Householder QR of a panel of up to SIDE columns, in one launch. A slab is SIDE rows, and has a
 * work-item for each column, which holds it in registers. A subgroup has SLABS slabs, which
 * exchange the active column and their sums through local memory. A taller panel is cut into
 * `parts`, each with a group of its own. They run at once, and post their sums in the mailbox.
 * Where they do not all get to run at once, the first plays every part in turn.
 *
 * A step needs one reduction only: the products of the active column with every column give both
 * its norm and what the reflector does to the others. Each slab scales its piece of the active
 * column by a power of two first, so that no square overflows or vanishes. */
#include "cl/linalg/partial.cl"
#include "cl/shim/mailbox.cl"

#define SLABS (SUBGROUP / SIDE)
#define SLAB (MEMBER / SIDE)
#define COLUMN (ITEM % SIDE)

DEFINE_POSTING(T, T)
DEFINE_POSTING(partial, partial)
#define RECORD (SIDE * SLOTS_OF(partial))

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
DEVICE partial gather(mailbox_slots slots, uint tag, int parts, bool is_active, T *head)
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

/* A subgroup's local memory. */
typedef struct {
    local T (*actives)[SIDE], *heads;
    local partial (*partials)[SIDE], *totals, *factors;
} subgroup_memory;

/* What a work-item holds of one part. */
typedef struct {
    int top; /* the slab's first row */
    T column[SIDE];
    T head;     /* in the first slab, the element in the step's row */
    real scale; /* of the slab's piece of the active column */
} strip;

DEVICE void load_strip(strip *s, STACK(T, a), long matrix, int part, int rows, bool present)
{
    s->top = (part * SLABS + SLAB) * SIDE;
    UNROLL_WHOLE
    for (int i = 0; i < SIDE; i++)
        s->column[i] = present && s->top + i < rows ? AT(a, matrix, s->top + i, COLUMN) : ZERO;
}

DEVICE void store_strip(const strip *s, STACK(T, a), long matrix, int rows, bool present)
{
    int top = s->top;
    SETTLE_INT(top); /* or the loads' addresses would be kept in registers until now */
    UNROLL_WHOLE
    for (int i = 0; i < SIDE; i++)
        if (present && top + i < rows)
            AT(a, matrix, top + i, COLUMN) = s->column[i];
}

/* Leaves each slab's products with the active column in m->partials. */
DEVICE void sum_slabs(strip *s, int step, const subgroup_memory *m, lane_scratch lanes)
{
    bool is_active = COLUMN == step;
    int head_row = step - s->top; /* in the first slab; negative in the others */
    local T *active = m->actives[SLAB];

    /* The slab's lanes scale the active column together. */
    if (is_active) {
        UNROLL_WHOLE
        for (int i = 0; i < SIDE; i++)
            active[i] = s->column[i];
    }
    s->head = ZERO;
    if (s->top == 0) {
        UNROLL_WHOLE
        for (int i = 0; i < SIDE; i++)
            s->head = i == step ? s->column[i] : s->head;
    }
    sync_lanes();
    T element = active[COLUMN];
    real scale = COLUMN >= head_row ? fmax(fabs(real_part(element)), fabs(imag_part(element))) : 0;
    s->scale = of_power(max_of_lanes(lanes, as_power(power_under(scale)), SIDE));
    active[COLUMN] = COLUMN > head_row ? element * (1 / s->scale) : ZERO;
    sync_lanes();

    T sums[4] = {ZERO, ZERO, ZERO, ZERO};
    UNROLL_WHOLE
    for (int i = 0; i < SIDE; i++) {
        T x = active[i];
        sums[i % 4] = multiply_add(conjugate(x), is_active ? x : s->column[i], sums[i % 4]);
    }
    partial mine = {(sums[0] + sums[1]) + (sums[2] + sums[3]), s->scale};
    m->partials[SLAB][COLUMN] = mine;
    sync_subgroup();
}

/* Applies the step's reflector, given all the sums in m->partials and the head row in m->heads. */
DEVICE void reflect(strip *s, int step, const subgroup_memory *m, STACK(T, tau), long matrix,
                    bool present)
{
    bool is_active = COLUMN == step;
    local const T *active = m->actives[SLAB];
    if (SLAB == 0)
        m->totals[COLUMN] = merge_slabs(m->partials, is_active);
    sync_lanes();

    /* One slab works out what each column takes of the active one, in units of the scale. */
    if (SLAB == 0) {
        partial norm = m->totals[step];
        reflection r =
            reflection_of(norm, m->heads[step], m->totals[COLUMN].sum, m->heads[COLUMN], is_active);
        partial factor = {r.factor, norm.scale};
        m->factors[COLUMN] = factor;
        s->head = r.head;
        if (is_active && s->top == 0 && present)
            AT(tau, matrix, step, 0) = r.tau;
    }
    sync_subgroup();

    partial factor = m->factors[COLUMN];
    T share = factor.sum * ratio_of(s->scale, factor.scale);
    if (COLUMN >= step && s->top > 0) {
        UNROLL_WHOLE
        for (int i = 0; i < SIDE; i++)
            s->column[i] = multiply_add(active[i], share, is_active ? ZERO : s->column[i]);
    } else if (COLUMN >= step) {
        UNROLL_WHOLE
        for (int i = 0; i < SIDE; i++) {
            T updated = multiply_add(active[i], share, is_active ? ZERO : s->column[i]);
            s->column[i] = i > step ? updated : i == step ? s->head : s->column[i];
        }
    }
    sync_lanes(); /* the next step overwrites `active` */
}

#if COOPERATES
/* A column's slots at one step: one record for each part, and one for the head row. Steps alternate
 * between two sets, as a group may post the next while another still reads this one. */
DEVICE mailbox_slots slots_of(mailbox_slots mailbox, long matrix, int step, int parts)
{
    return mailbox + (2 * matrix + step % 2) * (parts + 1) * RECORD + COLUMN * SLOTS_OF(partial);
}

DEVICE void post_sums(const strip *s, int step, const subgroup_memory *m, mailbox_slots slots,
                      uint stamp, int part, int parts)
{
    if (SLAB == 0)
        post_partial(slots + part * RECORD, stamp + step, merge_slabs(m->partials, COLUMN == step));
    if (s->top == 0)
        post_T(slots + parts * RECORD, stamp + step, s->head);
    sync_group(); /* await_sums overwrites the partials that were just merged */
}

DEVICE void await_sums(strip *s, int step, const subgroup_memory *m, mailbox_slots slots,
                       uint stamp, int parts)
{
    m->partials[SLAB][COLUMN] = gather(slots, stamp + step, parts, COLUMN == step, &s->head);
    if (SLAB == 0)
        m->heads[COLUMN] = s->head;
    sync_group();
}

/* One group goes through the parts twice at each step: to post their sums, and to use them. It
 * waits for no other, and makes the same bits. */
DEVICE void factor_alone(STACK(T, a), STACK(T, tau), long matrix, int rows, int columns, int parts,
                         mailbox_slots mailbox, uint stamp, const subgroup_memory *m,
                         lane_scratch lanes)
{
    NO_UNROLL
    for (int turn = 0; turn < 2 * parts * columns; turn++) {
        int part = turn % parts, step = turn / parts / 2;
        mailbox_slots slots = slots_of(mailbox, matrix, step, parts);
        strip s;
        load_strip(&s, PASS_STACK(a), matrix, part, rows, COLUMN < columns);
        sum_slabs(&s, step, m, lanes);
        post_sums(&s, step, m, slots, stamp, part, parts);
        if (turn / parts % 2 == 1) {
            await_sums(&s, step, m, slots, stamp, parts);
            reflect(&s, step, m, PASS_STACK(tau), matrix, COLUMN < columns);
            store_strip(&s, PASS_STACK(a), matrix, rows, COLUMN < columns);
            sync_group_global(); /* a later turn loads the strip again */
        }
    }
}
#endif

KERNEL(ITEMS)
void qr_panel(STACK(T, a), STACK(T, tau), long batch, int rows, int columns
#if COOPERATES
              ,
              int parts, int patience, MAILBOX
#endif
)
{
    SHARED T actives[SUBGROUPS][SLABS][SIDE] ALIGNED;
    SHARED partial partials[SUBGROUPS][SLABS][SIDE];
    SHARED partial totals[SUBGROUPS][SIDE], factors[SUBGROUPS][SIDE];
    SHARED T heads[SUBGROUPS][SIDE];
    LANE_SCRATCH(ITEMS);
#if COOPERATES
    SHARED volatile uint answer;
    long matrix = GROUP / parts;
    int part = GROUP % parts;
#else
    long matrix = (long)GROUP * SUBGROUPS + SUBGROUP_NUMBER;
    int part = 0;
#endif
    const subgroup_memory m = {actives[SUBGROUP_NUMBER], heads[SUBGROUP_NUMBER],
                               partials[SUBGROUP_NUMBER], totals[SUBGROUP_NUMBER],
                               factors[SUBGROUP_NUMBER]};
    bool present = matrix < batch && COLUMN < columns;
    strip s;
    load_strip(&s, PASS_STACK(a), matrix, part, rows, present);
#if COOPERATES
    if (!all_groups_run(START(mailbox), stamp, patience, &answer)) {
        factor_alone(PASS_STACK(a), PASS_STACK(tau), matrix, rows, part == 0 ? columns : 0, parts,
                     MAILBOX_SLOTS, stamp, &m, lanes);
        return;
    }
#endif
    for (int step = 0; step < columns; step++) {
        sum_slabs(&s, step, &m, lanes);
#if COOPERATES
        mailbox_slots slots = slots_of(MAILBOX_SLOTS, matrix, step, parts);
        post_sums(&s, step, &m, slots, stamp, part, parts);
        await_sums(&s, step, &m, slots, stamp, parts);
#else
        if (SLAB == 0)
            m.heads[COLUMN] = s.head;
#endif
        reflect(&s, step, &m, PASS_STACK(tau), matrix, present);
    }
    store_strip(&s, PASS_STACK(a), matrix, rows, present);
}
