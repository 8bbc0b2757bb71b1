/* What a factor's diagonal tells: its first bad pivot, and the determinant. In `inspect` a subgroup
 * has one diagonal, and keeps the least bad index in local memory. In `determinant` a work-item has
 * one. */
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
    if (info_buffer || first == claim.length)
        return;

    global wf_fault_record *r = (global wf_fault_record *)START(record);
    uint holder = atomic_cmpxchg(&r->launch, 0u, claim.launch);
    if (holder == 0) {
        r->fault = claim.fault;
        r->length = claim.length;
        r->call = claim.call;
        r->batch = claim.batch;
    }
    long number = claim.first + matrix * claim.step;
    if (holder == 0 || holder == claim.launch)
        atomic_max(&r->place, ~(uint)min(number * claim.length + first, 0xffffffffL));
}

#if !IS_INTEGER
/* The product's exponent is kept apart, so one logarithm is enough. */
KERNEL(ITEMS)
void determinant(STACK(const T, diagonal), STACK(const int, pivots), STACK(const real, factors),
                 STACK(T, sign), STACK(real, log_abs), long batch, int n)
{
    long matrix = (long)GROUP * ITEMS + ITEM;
    if (matrix >= batch)
        return;
    T phase = ONE;
    real fraction = 1;
    long exponent = 0;
    for (int i = 0; i < n; i++) {
        T value = AT(diagonal, matrix, i, 0);
        real power = power_of(value);
        value = value / power;
        real size = modulus(value);
        int carried;
        fraction = frexp(fraction * size, &carried);
        exponent += carried + ilogb(power) - ilogb(AT(factors, matrix, i, 0));
        phase = multiply(AT(pivots, matrix, i, 0) == i ? phase : -phase,
                         size == 0 ? ZERO : value / size);
    }
    AT(sign, matrix, 0, 0) = is_zero(phase) ? ZERO : phase / modulus(phase);
    AT(log_abs, matrix, 0, 0) = log(2 * fraction) + (real)(exponent - 1) * log((real)2);
}
#endif
