/* One pass of a merge sort with a user's comparison: it merges neighbouring runs of elements'
 * numbers. A task is one place of the result, so a thread may start in the middle of a merge. */
#include "cpu/map/operands.inc"

static inline bool precedes(const line *all, long a, long b)
{
    wf_values left = load_element(all, a);
    wf_values right = load_element(all, b);
    return wf_precedes(&left, &right);
}

/* Places [first, end) of the merge of runs [start, middle) and [middle, stop). The first wins ties.
 */
static inline void merge(const wf_map_job *job, const line *all, long start, long middle, long stop,
                         long first, long end)
{
    const int64_t *runs = job->runs;
    long a = max(start, first + middle - stop);
    for (long high = min(first, middle); a < high;) {
        long probe = (a + high) / 2;
        if (precedes(all, runs[middle + first - 1 - probe], runs[probe]))
            high = probe;
        else
            a = probe + 1;
    }
    for (long b = middle + first - a; first < end; first++) {
        bool takes_b = a == middle || (b < stop && precedes(all, runs[b], runs[a]));
        job->merged[first] = runs[takes_b ? b++ : a++];
    }
}

void wf_tasks(const wf_map_job *job, long first, long end)
{
    const line all = line_at(job, 0, 0, 0);
    while (first < end) {
        long column = first % job->length;
        long start = first - column % (2 * job->piece_length);
        long stop = min(start + 2 * job->piece_length, first - column + job->length);
        merge(job, &all, start, min(start + job->piece_length, stop), stop, first, min(stop, end));
        first = stop;
    }
}
