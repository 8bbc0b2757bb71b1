/* The state of a variance, as in state.cl. States merge by the formula of Chan, Golub and LeVeque
 * (1979). Each is in units of a power of two near its largest element, so no square overflows or
 * vanishes. Its mean is an offset from a pivot, which is one of the elements, so a mean far from
 * zero costs no digits. */
#include "cl/linalg/arithmetic.cl"

typedef real result;
typedef struct {
    T pivot, offset;
    real squares, count, unit;
} state;

DEVICE real unit_for(real largest)
{
    return fmin(power_under(largest), LARGEST_POWER / 2);
}

DEVICE state no_elements(void)
{
    state s = {ZERO, ZERO, 0, 0, SMALLEST_NORMAL};
    return s;
}

/* The elements past `count` repeat earlier ones. */
DEVICE state lift_several(const T *x, int size, int count)
{
    real largest = 0;
    UNROLL_WHOLE
    for (int i = 0; i < size; i++)
        largest = fmax(largest, larger_part(x[i]));
    real unit = unit_for(largest), inverse = ratio_of(1, unit);
    state s = {x[0] * inverse, ZERO, 0, (real)count, unit};
    UNROLL_WHOLE
    for (int i = 0; i < size; i++)
        s.offset += i < count ? x[i] * inverse - s.pivot : ZERO;
    s.offset = s.offset * (1 / s.count);
    UNROLL_WHOLE
    for (int i = 0; i < size; i++)
        s.squares += i < count ? modulus_squared(x[i] * inverse - s.pivot - s.offset) : 0;
    return s;
}

#define lift(x, index) lift_several(&(x), 1, 1)
#define lift_batch(x, count, first, gap) lift_several(x, BATCH, count)

DEVICE state in_units(state s, real unit)
{
    real ratio = ratio_of(s.unit, unit);
    state scaled = {s.pivot * ratio, s.offset * ratio, s.squares * ratio * ratio, s.count, unit};
    return scaled;
}

DEVICE state merge(state a, state b)
{
    real unit = fmax(a.unit, b.unit);
    a = in_units(a, unit);
    b = in_units(b, unit);
    a.pivot = a.count == 0 ? b.pivot : a.pivot;
    T distance = b.pivot - a.pivot + (b.offset - a.offset);
    real share = b.count / fmax(a.count + b.count, (real)1);
    a.offset += distance * share;
    a.squares += b.squares + modulus_squared(distance) * (a.count * share);
    a.count += b.count;
    return a;
}

DEVICE real conclude(state s, real divisor)
{
    real variance = s.squares / divisor;
    return OP == OP_DEVIATION ? sqrt(variance) * s.unit : variance * s.unit * s.unit;
}
