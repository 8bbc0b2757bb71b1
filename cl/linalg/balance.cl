/* Scales the rows of a stack by powers of two, as lib/linalg/problem.h describes. A subgroup has
 * one row, and gathers its extremes in local memory. Where the row is dense its members are
 * neighbours; otherwise neighbours belong to neighbouring rows. Nearly every row has the factor 1,
 * and is then not written again. */
#include "cl/linalg/stack.cl"

typedef struct {
    long matrix, row;
    int subgroup, member;
    bool present;
} seat;

DEVICE seat seat_in(subgroup_plan plan)
{
    int subgroups = ITEMS / plan.members;
    seat s;
    s.subgroup = plan.members_adjoin ? ITEM / plan.members : ITEM % subgroups;
    s.member = plan.members_adjoin ? ITEM % plan.members : ITEM / subgroups;
    long number = (long)GROUP * subgroups + s.subgroup;
    s.matrix = number / plan.rows;
    s.row = number - s.matrix * plan.rows;
    s.present = s.matrix < plan.batch;
    return s;
}

#define AT_ONCE 4 /* loads that a work-item has in flight */

KERNEL(ITEMS)
void balance(subgroup_plan plan, STACK(T, dst), STACK(real, factors), STACK(const T, src),
             STACK(const real, weights), STACK(const T, sizes), real low, real high, int stores)
{
    SHARED int largest[ITEMS], smallest[ITEMS]; /* of each subgroup, as powers */
    seat s = seat_in(plan);
    largest[ITEM] = 0;
    smallest[ITEM] = as_power(LARGEST_POWER);
    sync_group();

    real size = s.present && sizes_buffer ? larger_part(AT(sizes, s.matrix, s.row, 0)) : 0;
    long end = s.present && (!sizes_buffer || size > high) ? plan.columns : 0;
    extremes seen = no_extremes();
    for (long first = s.member; first < end; first += AT_ONCE * plan.members) {
        T elements[AT_ONCE];
        UNROLL
        for (int i = 0; i < AT_ONCE; i++) {
            long j = first + i * plan.members;
            elements[i] = j < end ? AT(src, s.matrix, s.row, j) : ZERO;
            if (weights_buffer && j < end)
                elements[i] = elements[i] * AT(weights, s.matrix, j, 0);
        }
        UNROLL
        for (int i = 0; i < AT_ONCE; i++) {
            widen(&seen, elements[i]);
            if (stores && first + i * plan.members < end)
                AT(dst, s.matrix, s.row, first + i * plan.members) = elements[i];
        }
    }
    if (seen.largest > 0) {
        atomic_max(&largest[s.subgroup], as_power(power_under(seen.largest)));
        atomic_min(&smallest[s.subgroup], as_power(power_under(seen.smallest)));
    }
    sync_group();
    if (!s.present)
        return;

    seen.largest = sizes_buffer ? size : of_power(largest[s.subgroup]);
    seen.smallest = of_power(smallest[s.subgroup]);
    real factor = balancing_factor(seen, low, high);
    if (s.member == 0)
        AT(factors, s.matrix, s.row, 0) = factor;
    for (long j = s.member; factor != 1 && j < plan.columns; j += plan.members)
        AT(dst, s.matrix, s.row, j) = AT(dst, s.matrix, s.row, j) * factor;
}

KERNEL(ITEMS)
void scale_rows(subgroup_plan plan, STACK(T, a), STACK(const real, factors), int divides, int lower)
{
    seat s = seat_in(plan);
    real factor = s.present ? AT(factors, s.matrix, s.row, 0) : 1;
    if (factor == 1)
        return;
    factor = divides ? 1 / factor : factor;
    long end = lower ? min(s.row + 1, plan.columns) : plan.columns;
    for (long j = s.member; j < end; j += plan.members)
        AT(a, s.matrix, s.row, j) = AT(a, s.matrix, s.row, j) * factor;
}
