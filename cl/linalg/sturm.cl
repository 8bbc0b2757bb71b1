/* The eigenvalues of a symmetric tridiagonal matrix of norm under 4, by multisection. A subgroup
 * has one eigenvalue. In each round its members count those up to evenly spaced points of its
 * interval, by the signs of Sturm's sequence. The spacing is even in the order of the floats, so
 * the last round leaves one float, however small. */
#include "cl/linalg/stack.cl"

/* The floats from zero outwards are numbered by their bits. */
DEVICE real float_numbered(long number)
{
#if IS_DOUBLE
    return number < 0 ? -as_double(-number) : as_double(number);
#else
    return number < 0 ? -as_float((int)-number) : as_float((int)number);
#endif
}

#define NUMBER_OF_FOUR (IS_DOUBLE ? 0x4010000000000000L : 0x40800000L)

DEVICE int count_up_to(real x, global const real *diagonal, global const real *off, int n)
{
    real pivot = diagonal[0] - x;
    int count = pivot <= 0;
    UNROLL_BY_4
    for (int i = 1; i < n; i++) {
        pivot = diagonal[i] - x - off[i - 1] * off[i - 1] / (pivot == 0 ? -SMALLEST_NORMAL : pivot);
        count += pivot <= 0;
    }
    return count;
}

KERNEL(ITEMS)
void find_eigenvalues(STACK(const real, diagonal), STACK(const real, off), STACK(real, values),
                      long batch, int n, int members, int rounds)
{
    SHARED int is_under[ITEMS];
    long number = (long)GROUP * (ITEMS / members) + ITEM / members;
    long matrix = min(number / n, batch - 1);
    int wanted = (int)(number % n), member = ITEM % members;

    /* The eigenvalue is over `low`, and at most `width` floats further. */
    long low = -NUMBER_OF_FOUR;
    ulong width = 2 * (ulong)NUMBER_OF_FOUR;
    for (int round = 0; round < rounds; round++) {
        width = (width + members) / (members + 1);
        real x = float_numbered((long)((ulong)low + (member + 1) * width));
        is_under[ITEM] =
            count_up_to(x, &AT(diagonal, matrix, 0, 0), &AT(off, matrix, 0, 0), n) <= wanted;
        sync_group();
        for (int i = 0; i < members; i++)
            low += is_under[ITEM - member + i] ? (long)width : 0;
        sync_group();
    }
    if (member == 0 && number < batch * n)
        AT(values, matrix, wanted, 0) = float_numbered(low + 1);
}
