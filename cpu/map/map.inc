/* A user's map. A task is one element. */
#include "cpu/map/operands.inc"

enum { BLOCK = 512 };

#define IS_STORED(k, type) || array == l->array##k
#define IS_OVERWRITTEN(k, type) || is_stored(l, l->array##k)

static inline bool is_stored(const line *l, const void *array)
{
    return false WF_STORED(IS_STORED);
}

/* Runs a line without the rare paths of cpu/text/dialect.inc. Gives false if one was needed. */
__attribute__((always_inline, flatten)) static inline bool run_short_paths(const line *l,
                                                                           bool stores)
{
    wf_speculating = true;
    wf_missed = 0;
#pragma GCC ivdep
    for (long j = 0; j < l->length; j++) {
        wf_values values = load_element(l, j);
        wf_map(&values);
        if (stores)
            store_element(l, j, &values);
    }
    wf_speculating = false;
    return !wf_missed;
}

/* A line that overwrites its inputs could not be run again, so it first has a dry run. */
static inline bool speculate(const line *l)
{
    bool in_place = false WF_LOADED(IS_OVERWRITTEN);
    return (!in_place || run_short_paths(l, false)) && run_short_paths(l, true);
}

void wf_tasks(const wf_map_job *job, long first, long end)
{
    while (first < end) {
        const line l = line_at(job, 0, first, WF_SPECULATES ? min(first + BLOCK, end) : end);
        first += l.length;
        if (WF_SPECULATES && speculate(&l))
            continue;
#pragma GCC ivdep
        for (long j = 0; j < l.length; j++) {
            wf_values values = load_element(&l, j);
            wf_map(&values);
            store_element(&l, j, &values);
        }
    }
}
