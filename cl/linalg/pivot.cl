/* Gaussian elimination with a row in each work-item's registers.
 *
 * Rows never move: each knows its `position`, which exchanges alter. */
#include "cl/linalg/stack.cl"
#include "cl/shim/limits.cl"

typedef struct {
    real size;
    int position;
} candidate;

DEFINE_SHUFFLE(shuffle_real, real)

DEVICE candidate candidate_of(T value, int position, bool eligible)
{
    candidate c = {!eligible                 ? -1
                   : isnan(magnitude(value)) ? INFINITY
                                             : magnitude(value),
                   position};
    return c;
}

DEVICE candidate better(candidate a, candidate b)
{
    return b.size > a.size || (b.size == a.size && b.position < a.position) ? b : a;
}

/* The best of `width` neighbouring lanes, for all of them. */
DEVICE candidate best_of_lanes(lane_scratch lanes, candidate mine, int width)
{
#if REDUCES_LANES
    if (width == LANES) {
        /* The words of a size order it, and a negative one comes last. */
#if IS_DOUBLE
        int high = (int)(as_long(mine.size) >> 32), low = (int)as_long(mine.size) ^ INT_MIN;
        int best_high = max_of_lanes(lanes, high, LANES);
        int best_low = max_of_lanes(lanes, high == best_high ? low : INT_MIN, LANES);
        bool is_best = high == best_high && low == best_low;
        mine.size = as_double((ulong)best_high << 32 | (uint)(best_low ^ INT_MIN));
#else
        int best = max_of_lanes(lanes, as_int(mine.size), LANES);
        bool is_best = as_int(mine.size) == best;
        mine.size = as_float(best);
#endif
        mine.position = -max_of_lanes(lanes, is_best ? -mine.position : INT_MIN, LANES);
        return mine;
    }
#endif
    for (int step = 1; step < width; step *= 2) {
        candidate other = {shuffle_real(lanes, mine.size, LANE ^ step),
                           shuffle_int(lanes, mine.position, LANE ^ step)};
        mine = better(mine, other);
    }
    return mine;
}

/* What multiplies the pivot's row. A zero pivot has only zeros under it, which stay. */
DEVICE T multiplier_of(T value, T pivot)
{
    return is_zero(pivot) ? value : quotient(value, pivot);
}

DEVICE int position_after(int position, int step, int pivot)
{
    return position == pivot ? step : position == step ? pivot : position;
}
