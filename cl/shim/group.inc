/* cl/shim/group.cl for one type, WEFT_T. A scan has two levels: each run of 32 work-items scans its
 * own values into `scratch`, and then each work-item adds up the runs before its own. */

/* A NaN wins a minimum or a maximum, as in weft_reduce. */
WEFT_FUNCTION WEFT_T weft_combine(int op, WEFT_T a, WEFT_T b)
{
    if (op == WEFT_OP_SUM || op == WEFT_OP_PRODUCT)
        return op == WEFT_OP_SUM ? a + b : a * b;
    return a != a || (op == WEFT_OP_MIN ? a <= b : a >= b) ? a : b;
}

WEFT_FUNCTION void weft_scan_runs(int op, WEFT_T value, WEFT_LOCAL WEFT_T *scratch)
{
    unsigned item = weft_item();
#if WEFT_HAS_WARPS
    for (unsigned step = 1; step < 32; step *= 2) {
        union {
            WEFT_T value;
            unsigned words[2];
        } other = {value};
        for (unsigned i = 0; i < sizeof value / 4; i++)
            other.words[i] = weft_shuffle_word(weft_whole_warp(), other.words[i], item - step);
        value = item % 32 >= step ? weft_combine(op, other.value, value) : value;
    }
#endif
    weft_barrier(); /* the caller may still be using the scratch */
    scratch[item] = value;
    weft_barrier();
#if !WEFT_HAS_WARPS
    for (unsigned i = item + 1; item % 32 == 0 && i < item + 32 && i < weft_items(); i++)
        scratch[i] = weft_combine(op, scratch[i - 1], scratch[i]);
    weft_barrier();
#endif
}

/* The values of the first `count` work-items, combined. */
WEFT_FUNCTION WEFT_T weft_scan_first(int op, WEFT_T value, WEFT_LOCAL WEFT_T *scratch,
                                     unsigned count)
{
    weft_scan_runs(op, value, scratch);
    WEFT_T total = op == WEFT_OP_MIN   ? WEFT_HIGHEST
                   : op == WEFT_OP_MAX ? WEFT_LOWEST
                                       : (WEFT_T)(op == WEFT_OP_PRODUCT);
    for (unsigned start = 0; start < count; start += 32)
        total = weft_combine(op, total, scratch[(start + 32 < count ? start + 32 : count) - 1]);
    weft_barrier(); /* the caller may use the scratch again at once */
    return total;
}

WEFT_FUNCTION WEFT_T weft_group_reduce(int op, WEFT_T value, WEFT_LOCAL WEFT_T *scratch)
{
    return weft_scan_first(op, value, scratch, weft_items());
}

WEFT_FUNCTION WEFT_T weft_group_scan(int op, WEFT_T value, WEFT_LOCAL WEFT_T *scratch)
{
    return weft_scan_first(op, value, scratch, weft_item() + 1);
}

WEFT_FUNCTION WEFT_T weft_group_scan_exclusive(int op, WEFT_T value, WEFT_LOCAL WEFT_T *scratch)
{
    return weft_scan_first(op, value, scratch, weft_item());
}

WEFT_FUNCTION void weft_order_pair(WEFT_LOCAL WEFT_T *keys, WEFT_LOCAL int *values, int low,
                                   int high)
{
    WEFT_T a = keys[low];
    WEFT_T b = keys[high];
    bool tied = a == b || (a != a && b != b);
    if (tied ? !values || values[low] <= values[high] : a < b || b != b)
        return;
    keys[low] = b;
    keys[high] = a;
    if (values) {
        int moved = values[low];
        values[low] = values[high];
        values[high] = moved;
    }
}

/* Batcher's bitonic network, in the form whose comparisons all point one way. Places past `count`
 * can then be taken to hold the largest keys, and be left out. */
WEFT_FUNCTION void weft_group_sort_by_key(WEFT_LOCAL WEFT_T *keys, WEFT_LOCAL int *values,
                                          int count)
{
    weft_barrier();
    for (int run = 1; run < count; run *= 2)
        for (int step = run; step > 0; step /= 2) {
            for (int pair = weft_item(); pair + (pair & -step) < count; pair += weft_items()) {
                int low = pair + (pair & -step);
                int high = low ^ (step == run ? 2 * step - 1 : step);
                if (high < count)
                    weft_order_pair(keys, values, low, high);
            }
            weft_barrier();
        }
}

WEFT_FUNCTION void weft_group_sort(WEFT_LOCAL WEFT_T *keys, int count)
{
    weft_group_sort_by_key(keys, (WEFT_LOCAL int *)0, count);
}

#undef WEFT_T
#undef WEFT_HIGHEST
#undef WEFT_LOWEST
