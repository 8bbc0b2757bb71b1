/* What a factor's diagonal tells: its first bad pivot, and the determinant. A subgroup has one
 * diagonal, and its members meet in local memory. */
#include "cl/core/fault.cl"
#include "cl/linalg/stack.cl"

DEVICE bool shows(uint fault, T value, uint length)
{
#if IS_INTEGER
    return (ulong)value >= length;
#else
    return fault == WF_ZERO_PIVOT || fault == WF_DEPENDENT ? is_zero(value)
           : fault == WF_NOT_POSITIVE                      ? !(real_part(value) > 0)
                                                           : !isfinite(real_part(value));
#endif
}

/* `subgroup` is the number of members. */
KERNEL(ITEMS)
void inspect(STACK(const T, values), STACK(int, info), long batch, int subgroup,
             wf_fault_record claim, ARRAY(ulong, record))
{
    SHARED uint firsts[ITEMS];
    long matrix = (long)GROUP * (ITEMS / subgroup) + ITEM / subgroup;
    firsts[ITEM] = claim.length;
    sync_group();
    for (uint i = ITEM % subgroup; matrix < batch && i < claim.length; i += subgroup)
        if (shows(claim.fault, AT(values, matrix, i, 0), claim.length))
            atomic_min(&firsts[ITEM / subgroup], i);
    sync_group();
    if (matrix >= batch || ITEM % subgroup != 0)
        return;
    uint first = firsts[ITEM / subgroup];
    if (info_buffer)
        AT(info, matrix, 0, 0) = first < claim.length ? first + 1 : 0;
    else if (first < claim.length)
        report_element(START(record), &claim, matrix, first);
}

#if !IS_INTEGER
/* The exponent is kept apart, so one logarithm is enough. */
typedef struct {
    T phase;
    real fraction;
    long exponent;
} product;

DEVICE product times(product a, product b)
{
    int carried;
    product both = {multiply(a.phase, b.phase), frexp(a.fraction * b.fraction, &carried)};
    both.exponent = a.exponent + b.exponent + carried;
    return both;
}

KERNEL(ITEMS)
void determinant(STACK(const T, diagonal), STACK(const int, pivots), STACK(const real, factors),
                 STACK(T, sign), STACK(real, log_abs), long batch, int n, int subgroup)
{
    SHARED product of_item[ITEMS];
    long matrix = (long)GROUP * (ITEMS / subgroup) + ITEM / subgroup;
    product all = {ONE, 1, 0};
    for (long i = ITEM % subgroup; matrix < batch && i < n; i += subgroup) {
        T value = AT(diagonal, matrix, i, 0);
        real power = power_of(value);
        value = (AT(pivots, matrix, i, 0) == i ? value : -value) / power;
        real size = modulus(value);
        product one = {size == 0 ? ZERO : value / size, size,
                       ilogb(power) - ilogb(AT(factors, matrix, i, 0))};
        all = times(all, one);
    }
    of_item[ITEM] = all;
    sync_group();
    if (matrix >= batch || ITEM % subgroup != 0)
        return;
    for (int i = 1; i < subgroup; i++)
        all = times(all, of_item[ITEM + i]);
    AT(sign, matrix, 0, 0) = is_zero(all.phase) ? ZERO : all.phase / modulus(all.phase);
    AT(log_abs, matrix, 0, 0) = log(2 * all.fraction) + (real)(all.exponent - 1) * log((real)2);
}
#endif
