/* A group counts one chunk of the input. Where the bins fit its COUNTERS in local memory, it counts
 * there, in as many `copies` as fit, and adds to the result at the end.
 *
 * A bin is first guessed as if the edges were even, and sought by bisection only if that was wrong.
 * Many edges are slow to look up, so `survey` first finds how far from even they are. A guess that
 * is further than that from its bin's ends needs no look. */
#include "cl/core/fault.cl"
#include "cl/shim/atomics.cl"
#include "cl/shim/cast.cl"

#if IS_DOUBLE
typedef double position;
#define POSITION_EPSILON 0x1p-52
#else
typedef float position;
#define POSITION_EPSILON 0x1p-23f
#endif

typedef struct {
    position lowest, scale;
} ruler;

DEVICE ruler ruler_of(global const T *edges, long bins)
{
    ruler r = {(position)edges[0], (position)bins / ((position)edges[bins] - (position)edges[0])};
    return r;
}

/* In bins. It never falls as x rises. */
DEVICE position position_of(T x, ruler r)
{
    return ((position)x - r.lowest) * r.scale;
}

/* Each group leaves a bound on how far the positions of its edges are from their numbers. */
KERNEL(ITEMS)
void survey(ARRAY(const T, edges), long bins, global float *margins)
{
    SHARED int of_group[1]; /* the bits of a float that is not negative */
    if (ITEM == 0)
        of_group[0] = 0;
    sync_group();
    ruler r = ruler_of(START(edges), bins);
    position margin = 0;
    for (long i = (long)GROUP * ITEMS + ITEM; i <= bins; i += (long)GROUPS * ITEMS) {
        position distance = fabs(position_of(START(edges)[i], r) - (position)i);
        margin = distance < 1 ? fmax(margin, distance) : 1;
    }
    atomic_max(of_group, as_int((float)(margin + bins * POSITION_EPSILON) + 0x1p-20f));
    sync_group();
    if (ITEM == 0)
        margins[GROUP] = as_float(of_group[0]);
}

/* For x within the outer edges. */
DEVICE long bin_of(T x, global const T *edges, long bins, ruler r, float margin)
{
    position guess = fmin(fmax(position_of(x, r), (position)0), (position)0x1p30f);
    long low = min((long)(int)guess, bins - 1);
    float within = (float)(guess - (position)(int)low);
    if (within > margin && within < 1 - margin)
        return low;
    if ((edges[low] <= x) & (x < edges[low + 1]))
        return low;
    low = 0;
    for (long high = bins - 1; low < high;) {
        long middle = (low + high + 1) >> 1;
        if (edges[middle] <= x)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

KERNEL(ITEMS)
void histogram(ARRAY(const S, in), ARRAY(const T, edges), ARRAY(long, counts), long size,
               long stride, long bins, int chunk, int copies, global const float *margins,
               int surveyors, wf_fault_record claim, ARRAY(ulong, record))
{
    SHARED uint counters[COUNTERS];
    global const T *edges = START(edges);
    for (int i = ITEM; i < bins * copies; i += ITEMS)
        counters[i] = 0;
    for (long i = (long)GROUP * ITEMS + ITEM; i < bins; i += (long)GROUPS * ITEMS)
        if (!(edges[i] <= edges[i + 1]))
            report_number(START(record), &claim, i + 1);
    sync_group();

    T lowest = edges[0];
    T highest = edges[bins];
    ruler r = ruler_of(edges, bins);
    float margin = surveyors > 0 ? 0 : 1;
    for (int i = 0; i < surveyors; i++)
        margin = fmax(margin, margins[i]);
    global const S *mine = START(in) + (long)GROUP * chunk * stride;
    int count = (int)min(size - (long)GROUP * chunk, (long)chunk);
    for (int done = ITEM; done < count; done += IN_FLIGHT * ITEMS) {
        S values[IN_FLIGHT];
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++)
            values[i] = mine[min(done + i * ITEMS, count - 1) * stride];
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++) {
            T x = cast(values[i]);
            bool inside = x >= lowest && x <= highest && !(WRAPS && (long)x < 0);
            if (done + i * ITEMS >= count || !inside)
                continue;
            long bin = bin_of(x, edges, bins, r, margin);
            /* A bin's copies lie side by side, so lanes that hit one bin use different banks. */
            if (copies > 0)
                atomic_add(&counters[(int)bin * copies + (ITEM & (copies - 1))], 1u);
            else
                add_to_long(START(counts) + bin, 1);
        }
    }
    sync_group();

    /* Each work-item starts at another copy, which spreads the reads over the banks. */
    for (int bin = ITEM; copies > 0 && bin < bins; bin += ITEMS) {
        uint sum = 0;
        for (int i = 0; i < copies; i++)
            sum += counters[bin * copies + ((i + ITEM) & (copies - 1))];
        if (sum > 0)
            add_to_long(START(counts) + bin, sum);
    }
}
