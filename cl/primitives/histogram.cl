/* A group counts one chunk of the input. Where the bins fit its COUNTERS in local memory, it counts
 * there, in as many `copies` as fit, and adds to the result at the end. A bin is first guessed as
 * if the edges were even, and sought by bisection only if that was wrong. */
#include "cl/core/fault.cl"
#include "cl/shim/atomics.cl"
#include "cl/shim/cast.cl"

#define IN_FLIGHT 8

/* For x within the outer edges. */
DEVICE long bin_of(T x, global const T *edges, long bins, float lowest, float scale)
{
    long low = min((long)(int)fmin(fmax(((float)x - lowest) * scale, 0.0f), 0x1p30f), bins - 1);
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
               long stride, long bins, int chunk, int copies, wf_fault_record claim,
               ARRAY(ulong, record))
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
    float scale = (float)bins / ((float)highest - (float)lowest);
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
            long bin = bin_of(x, edges, bins, (float)lowest, scale);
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
