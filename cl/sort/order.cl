/* The order of the built-in sorts. T is an unsigned type that holds a key's bits, and FLOATS says
 * whether they are a float's. The merge sort and the search use only `ordering` and precedes. */
#include "cl/shim/types.cl"
#include "lib/sort/shared.h"

typedef wf_ordering ordering;

#if T_BYTES == 8
typedef ulong word;
#else
typedef uint word;
#endif

DEVICE word place_of(T key, ordering order)
{
    const word sign = (word)1 << (8 * T_BYTES - 1);
    word place = key;
    if (FLOATS) {
        word magnitude = key & (sign - 1);
        place = magnitude > (word)order.infinity ? sign | (sign - 1)
                : key & sign                     ? sign - magnitude
                                                 : sign + magnitude;
    }
    return place ^ (word)order.flip;
}

/* Whether `a` must come before `b`. */
DEVICE bool precedes(T a, T b, ordering order)
{
    return place_of(a, order) < place_of(b, order);
}

#define DIGIT_BITS 8
#define DIGITS (1 << DIGIT_BITS)

DEVICE int digit_of(T key, ordering order, int shift)
{
    return (int)(place_of(key, order) >> shift) & (DIGITS - 1);
}
