/* Binary searches for the passes. Each gives the first place from `low` up to `high` whose element
 * is at least `wanted`, or else `high`. */

DEVICE int64_t TYPED(seek_int)(global const int32_t *sorted, int64_t low, int64_t high,
                               int64_t wanted)
{
    while (low < high) {
        int64_t middle = (low + high) >> 1;
        if (sorted[middle] < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

DEVICE int64_t TYPED(seek_long)(global const int64_t *sorted, int64_t low, int64_t high,
                                int64_t wanted)
{
    while (low < high) {
        int64_t middle = (low + high) >> 1;
        if (sorted[middle] < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The place of a column among ascending ones, or -1. */
DEVICE int64_t TYPED(place_of)(global const int32_t *indices, int64_t low, int64_t high,
                               int64_t column)
{
    int64_t at = TYPED(seek_int)(indices, low, high, column);
    return at < high && indices[at] == column ? at : -1;
}
