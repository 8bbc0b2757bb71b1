/* Evenly spaced numbers, computed as S and stored as T. A work-item has ROUNDS of them, ITEMS
 * apart. */
#include "cl/shim/cast.cl"

KERNEL(ITEMS)
void sequence(ARRAY(T, out), long size, SCALAR(S, start), SCALAR(S, other), long steps)
{
    S start = VALUE(start);
    S other = VALUE(other);
#if SOURCE_DTYPE == I64
    S step = other;
#else
    /* Scaling changes no bit, but keeps the span from overflowing and the step from vanishing. */
    bool is_tiny = fmax(fabs(start), fabs(other)) < 0x1p-60f;
    S scale = is_tiny ? 0x1p100f : fmax(fabs(start), fabs(other)) > 0x1p60f ? 0.25f : 1;
    S first = start * scale, back = 1 / scale;
    S step = steps > 0 ? (other * scale - first) / (S)steps : other * scale;
#endif
    UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        long i = ((long)GROUP * ROUNDS + round) * ITEMS + ITEM;
#if SOURCE_DTYPE == I64
        S x = (ulong)start + (ulong)i * (ulong)step;
#else
        /* This fma keeps the product from fusing with the sum, which NumPy rounds apart. */
        S x = i == 0 ? start : i == steps ? other : (fma((S)i, step, (S)0) + first) * back;
        x = IS_INTEGER && steps > 0 ? floor(x) : x;
#endif
        if (i < size)
            START(out)[i] = cast(x);
    }
}
