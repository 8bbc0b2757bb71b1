/* Householder QR of a tall panel, as steps.cl lays it out. A part's record is a partial for each
 * column. Each work-item of a slab updates the next active column for itself, so that one pass over
 * the rows both applies a reflector and takes the sums for the next. */
#include "cl/linalg/partial.cl"
#include "cl/linalg/steps.cl"

/* The first slab gets each column's total. */
DEVICE partial merge_slabs(partial own, const seat *s, bool is_active, local partial *of_item)
{
    of_item[ITEM] = own;
    sync_group();
    for (int slab = 1; s->slab == 0 && slab < s->slabs; slab++)
        own = merge(own, of_item[ITEM + slab * (ITEMS / s->slabs)], is_active);
    return own;
}

/* An element in row i after the step `done`. `active` is that row's, scaled. */
DEVICE T reflected(T value, T active, reflection r, long i, int done, bool is_active)
{
    return done < 0    ? value
           : i == done ? r.head
                       : multiply_add(active, r.factor, is_active ? ZERO : value);
}

KERNEL(ITEMS)
void panel_step(STACK(T, a), STACK(T, tau), global T *heads, global partial *partials,
                step_plan plan, int step)
{
    SHARED partial of_item[ITEMS], totals[WIDTH];
    SHARED reflection reflections[WIDTH];
    const seat s = seat_in(&plan);
    const partial nothing = {ZERO, SMALLEST_NORMAL};
    int done = step - 1, active = max(done, 0), next = min(step, plan.columns - 1);
    int column = clamp(s.column, active, plan.columns - 1);
    bool owns = column == s.column;
    long earlier = first_record(&plan, &s, done), own = first_record(&plan, &s, step);
    T head = step > 0 ? heads[earlier * WIDTH + column] : ZERO;
    T active_head = step > 0 ? heads[earlier * WIDTH + active] : ZERO;

    partial sum = nothing;
    UNROLL_BY_4
    for (int part = s.slab; part < (step > 0 ? plan.parts : 0); part += s.slabs)
        sum = merge(sum, partials[(earlier + part) * WIDTH + column], column == done);
    sum = merge_slabs(sum, &s, column == done, of_item);
    if (s.slab == 0)
        totals[s.column] = sum;
    sync_group();
    if (s.slab == 0)
        reflections[s.column] =
            reflection_of(totals[active], active_head, sum.sum, head, column == done);
    sync_group();
    const reflection of_own = reflections[column], of_next = reflections[next];
    real shrinkage = 1 / totals[active].scale;
    if (step > 0 && s.part == 0 && ITEM == 0)
        AT(tau, s.matrix, done, 0) = of_own.tau;

    sum = nothing;
    NO_UNROLL
    for (long top = s.top; top < s.end; top += s.slabs * EACH) {
        T values[EACH], actives[EACH], nexts[EACH];
        UNROLL
        for (int j = 0; j < EACH; j++) {
            long i = min(top + s.slab * EACH + j, s.end - 1L);
            values[j] = AT(a, s.matrix, i, column);
            actives[j] = AT(a, s.matrix, i, active) * shrinkage;
            nexts[j] = AT(a, s.matrix, i, next);
        }
        sync_group_global(); /* other work-items store the two columns that all have read */
        real largest = 0;
        UNROLL
        for (int j = 0; j < EACH; j++) {
            long i = top + s.slab * EACH + j;
            values[j] = reflected(values[j], actives[j], of_own, i, done, column == done);
            nexts[j] = reflected(nexts[j], actives[j], of_next, i, done, false);
            if (step > 0 && owns && i >= done && i < s.end)
                AT(a, s.matrix, i, column) = values[j];
            if (owns && i == step)
                heads[own * WIDTH + column] = values[j];
            largest = i >= step && i < s.end ? fmax(largest, larger_part(nexts[j])) : largest;
        }
        partial here = {ZERO, power_under(largest)};
        real inverse = 1 / here.scale;
        UNROLL
        for (int j = 0; j < EACH; j++) {
            long i = top + s.slab * EACH + j;
            T x = nexts[j] * inverse;
            if (i > step && i < s.end)
                here.sum = multiply_add(conjugate(x), column == step ? x : values[j], here.sum);
        }
        sum = merge(sum, here, column == step);
    }
    sum = merge_slabs(sum, &s, column == step, of_item);
    if (s.slab == 0 && owns)
        partials[(own + s.part) * WIDTH + column] = sum;
}
