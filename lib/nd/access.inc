/* What the generated code of an nd kernel is made of, on every backend. */

/* For WF_POINTERS. A backend's outermost function declares them as WF_APART: no output shares an
 * element with any other array. */
#define WF_PLAIN(number, type) WF_GLOBAL type *wf_array##number,
#define WF_APART(number, type) WF_GLOBAL type *restrict wf_array##number,
#define WF_PASS(number, type) wf_array##number,
#define WF_AT_POINT                                                                                \
    WF_POINTERS(WF_PLAIN) const wf_parameters *wf_p, const wf_index *wf_at, wf_results *wf_r

/* ---- Boundary rules, for a variable `i` */

#define WF_WITHIN(i, low, end) ((i) >= (low) && (i) < (end))
#define WF_MODULO(i, n) ((i) % (n) + ((i) % (n) < 0 ? (n) : 0))
#define WF_FOLD(i, period, last) min(WF_MODULO(i, period), (last)-WF_MODULO(i, period))

/* A device takes the remainder by a constant in a few instructions, and without a branch it can
 * start all of a point's loads together. The host's compiler drops the test in the interior. */
#define WF_RULE(i, n, compiled, outside)                                                           \
    if ((WF_ON_DEVICE && (compiled)) || !WF_WITHIN(i, 0, n))                                       \
    i = (outside)
#define WF_WRAP(i, n, compiled) WF_RULE(i, n, compiled, WF_MODULO(i, n))
#define WF_CLAMP(i, n, compiled) WF_RULE(i, n, true, (i) < 0 ? 0 : (i) < (n) ? (i) : (n)-1)
#define WF_REFLECT(i, n, compiled) WF_RULE(i, n, compiled, WF_FOLD(i, 2 * (n), 2 * (n)-1))
#define WF_MIRROR(i, n, compiled)                                                                  \
    WF_RULE(i, n, compiled, WF_FOLD(i, 2 * (n)-1 - ((n) > 1), 2 * (n)-1 - ((n) > 1)))

/* ---- The checking mode. The first index out of range is kept, and such writes go to the sink. */

typedef struct {
    uint claims, unused;
    long site, array, axis, index, also_unused, sink[2];
} wf_report;

WF_FUNCTION bool wf_misses(WF_GLOBAL wf_report *report, int site, int array, int axis, long index,
                           long low, long end)
{
    if (WF_WITHIN(index, low, end))
        return false;
    if (wf_swap_32(&report->claims, 0U, 1U) == 0) {
        report->site = site;
        report->array = array;
        report->axis = axis;
        report->index = index;
    }
    return true;
}
