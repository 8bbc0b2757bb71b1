/* Whether views share memory. Two of them do when a bounded Diophantine equation,
 *     sum of step[i] * x[i] = target,   0 <= x[i] <= most[i],
 * has a solution. A search from the largest step down settles it at once for slices of one array;
 * for contrived strides it gives up and answers yes. */
#include "lib/core/view.h"

enum { MAX_TERMS = 2 * WEFT_MAX_RANK + 1, SEARCH_BUDGET = 1 << 14 };

typedef struct {
    int count, budget;
    struct {
        int64_t step, most;
        int64_t reach, divisor; /* the largest sum, and the gcd, of this term and those after it */
    } terms[MAX_TERMS + 1];
} equation;

/* Keeps the terms sorted, largest step first, and joins equal steps. */
static void add_term(equation *e, int64_t step, int64_t most)
{
    if (step == 0 || most == 0)
        return;
    int place = 0;
    while (place < e->count && e->terms[place].step > step)
        place++;
    if (place < e->count && e->terms[place].step == step) {
        e->terms[place].most += most;
        return;
    }
    for (int i = e->count++; i > place; i--)
        e->terms[i] = e->terms[i - 1];
    e->terms[place].step = step;
    e->terms[place].most = most;
}

static int64_t gcd(int64_t a, int64_t b)
{
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static bool search(equation *e, int term, int64_t target)
{
    if (term == e->count)
        return target == 0;
    if (target % e->terms[term].divisor != 0)
        return false;
    int64_t step = e->terms[term].step;
    int64_t least = wf_divide_up(wf_max(target - e->terms[term + 1].reach, 0), step);
    for (int64_t x = wf_min(target / step, e->terms[term].most); x >= least; x--)
        if (e->budget-- <= 0 || search(e, term + 1, target - x * step))
            return true;
    return false;
}

static bool solvable(equation *e, int64_t target)
{
    e->budget = SEARCH_BUDGET;
    e->terms[e->count].reach = e->terms[e->count].divisor = 0;
    for (int i = e->count - 1; i >= 0; i--) {
        e->terms[i].reach = e->terms[i + 1].reach + e->terms[i].step * e->terms[i].most;
        e->terms[i].divisor = gcd(e->terms[i].step, e->terms[i + 1].divisor);
    }
    return target >= 0 && search(e, 0, target);
}

/* Host arrays are compared by address. Buffers have handles, which mean nothing to each other. No
 * call gives out a buffer's address, even on the CPU backend, so no host array lies in one. */
static bool same_space(const weft_array *a, const weft_array *b)
{
    if (!wf_has(a, WF_IN_BUFFER | WF_ON_HOST) || !wf_has(b, WF_IN_BUFFER | WF_ON_HOST))
        return false;
    if (wf_has(a, WF_ON_HOST) && wf_has(b, WF_ON_HOST))
        return true;
    return a->opaque[WF_MEMORY] == b->opaque[WF_MEMORY];
}

static int64_t origin_of(const weft_array *a)
{
    return (int64_t)a->opaque[WF_MEMORY] + wf_offset(a) * weft_dtype_size(a->dtype);
}

bool wf_same_view(const weft_array *a, const weft_array *b)
{
    if (!same_space(a, b) || origin_of(a) != origin_of(b) || a->dtype != b->dtype ||
        !wf_same_shape(a, b))
        return false;
    for (int axis = 0; axis < a->rank; axis++)
        if (a->shape[axis] > 1 && a->strides[axis] != b->strides[axis])
            return false;
    return true;
}

bool wf_overlap(const weft_array *a, const weft_array *b)
{
    if (!same_space(a, b) || wf_size(a) == 0 || wf_size(b) == 0)
        return false;
    int64_t a_bytes = weft_dtype_size(a->dtype);
    int64_t b_bytes = weft_dtype_size(b->dtype);
    int64_t a_low, a_high, b_low, b_high;
    wf_extent(a, &a_low, &a_high);
    wf_extent(b, &b_low, &b_high);
    int64_t a_first = origin_of(a) + a_low * a_bytes;
    int64_t b_last = origin_of(b) + b_high * b_bytes;
    if (b_last + b_bytes <= a_first ||
        origin_of(a) + (a_high + 1) * a_bytes <= origin_of(b) + b_low * b_bytes)
        return false;

    /* Steps up from a's first element and down from b's last must meet. */
    equation e;
    e.count = 0;
    for (int axis = 0; axis < a->rank; axis++)
        add_term(&e, wf_abs(a->strides[axis]) * a_bytes, a->shape[axis] - 1);
    for (int axis = 0; axis < b->rank; axis++)
        add_term(&e, wf_abs(b->strides[axis]) * b_bytes, b->shape[axis] - 1);
    if (a_bytes == b_bytes && (b_last - a_first) % a_bytes == 0)
        return solvable(&e, b_last - a_first);
    add_term(&e, 1, a_bytes + b_bytes - 2);
    return solvable(&e, b_last + b_bytes - 1 - a_first);
}

bool wf_overlaps_itself(const weft_array *a)
{
    if (wf_is_packed(a))
        return false;
    weft_array sorted = *a;
    wf_merge_axes(1, (weft_array *[]){&sorted}, 0, a->rank);
    /* Two indices that meet differ first on some axis, by 1 or more; each later axis makes up for
     * it by a difference of either sign. */
    int64_t reach = 0;
    for (int axis = sorted.rank - 1; axis >= 0; axis--) {
        int64_t step = wf_abs(sorted.strides[axis]);
        if (step <= reach) {
            equation e;
            e.count = 0;
            add_term(&e, step, sorted.shape[axis] - 2);
            for (int later = axis + 1; later < sorted.rank; later++)
                add_term(&e, wf_abs(sorted.strides[later]), 2 * (sorted.shape[later] - 1));
            if (solvable(&e, reach - step))
                return true;
        }
        reach += step * (sorted.shape[axis] - 1);
    }
    return false;
}
