/* Reductions of a run of neighbours, with the partial results in registers. A complex run is taken
 * as a real one of twice the length. */

#if IS_COMPLEX
#define FOR_PARTS(name) _Generic((REAL)0, float : name##_f32, double : name##_f64)
#else
#define FOR_PARTS TYPED
#define WIDTH ((int)(VECTOR_BYTES / sizeof(T)))

typedef T TYPED(vector) __attribute__((vector_size(VECTOR_BYTES)));
#if IS_INTEGER
typedef T TYPED(flag);
#else
typedef __typeof__(_Generic((T)0, float : (int32_t)0, double : (int64_t)0)) TYPED(flag);
#endif

WF_INLINE void TYPED(add_to)(TYPED(vector) * sums, const T *elements, bool squares)
{
    TYPED(vector) x;
    memcpy(&x, elements, sizeof x);
    *sums += squares ? x * x : x;
}

/* Of the elements at even places, and of those at odd ones; or of their squares. */
WF_INLINE void TYPED(sum_run)(const T *x, int count, bool squares, T *results)
{
    TYPED(vector) sums[4] = {0};
    int done = 0;
    for (; done + 4 * WIDTH <= count; done += 4 * WIDTH)
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            TYPED(add_to)(&sums[k], &x[done + k * WIDTH], squares);
    for (; done + WIDTH <= count; done += WIDTH)
        TYPED(add_to)(&sums[0], &x[done], squares);
    sums[0] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    T even = 0, odd = 0;
    for (int i = 0; i < WIDTH; i += 2) {
        even += sums[0][i];
        odd += sums[0][i + 1];
    }
    for (; done < count; done++) {
        T term = (T)(squares ? x[done] * x[done] : x[done]);
        even += done % 2 ? 0 : term;
        odd += done % 2 ? term : 0;
    }
    results[0] = even;
    results[1] = odd;
}

/* Whether any element is the value, or any is not. */
WF_INLINE bool TYPED(has)(const T *x, int count, T value, bool equal)
{
    TYPED(flag) found = 0;
#pragma omp simd reduction(| : found)
    for (int i = 0; i < count; i++)
        found |= (x[i] == value) == equal;
    return found;
}

WF_INLINE T TYPED(extreme)(int op, const T *x, int count)
{
    T best = TYPED(identity)(op);
#if IS_INTEGER
    for (int i = 0; i < count; i++)
        best = (op == WEFT_OP_MIN ? x[i] < best : x[i] > best) ? x[i] : best;
#else
    /* The least is the greatest of the negatives. */
    T sign = op == WEFT_OP_MIN ? -1 : 1;
    TYPED(flag) has_nan = 0;
    best *= sign;
#pragma omp simd reduction(max : best) reduction(| : has_nan)
    for (int i = 0; i < count; i++) {
        best = sign * x[i] > best ? sign * x[i] : best;
        has_nan |= TYPED(is_nan)(x[i]);
    }
    best = has_nan ? NAN : sign * best;
#endif
    return best;
}

/* Where the value first is, which is sure to be there. Any NaN matches a NaN. */
WF_INLINE int TYPED(place_of)(const T *x, int count, T value)
{
    int place = 0;
    while (place + 4 * WIDTH < count && !TYPED(is_nan)(value) &&
           !TYPED(has)(x + place, 4 * WIDTH, value, true))
        place += 4 * WIDTH;
    while (x[place] != value && !TYPED(is_nan)(x[place]))
        place++;
    return place;
}

#if !IS_INTEGER
/* The plain sum of squares, or NaN unless that is far from both ends of the range. Then no square
 * has overflowed, and those that have vanished do not count. */
WF_INLINE T TYPED(plain_squares)(const T *x, int count)
{
    T sums[2];
    TYPED(sum_run)(x, count, true, sums);
    T sum = sums[0] + sums[1];
    if (sum == 0)
        return TYPED(has)(x, count, 0, false) ? NAN : 0;
    T limit = sizeof(T) == 8 ? 0x1p800 : 0x1p80;
    return sum > 1 / limit && sum < limit ? sum : NAN;
}
#endif
#undef WIDTH
#endif

/* Lane 0 takes all of x, whose first has the number `index`. Gives whether the result is settled.
 */
WF_VECTORIZED static bool TYPED(fold_run)(int op, void *state, const void *elements, int count,
                                          int64_t index)
{
    TYPED(lanes) *s = state;
    const REAL *x = elements;
    count *= 1 + IS_COMPLEX;
    if (op == WEFT_OP_SUM) {
        REAL sums[2];
        FOR_PARTS(sum_run)(x, count, false, sums);
#if IS_COMPLEX
        s->value[0] += __builtin_complex(sums[0], sums[1]);
#else
        s->value[0] += sums[0] + sums[1];
#endif
        return false;
    }
#if !IS_INTEGER
    if (op == WF_OP_NORM) {
        REAL sum = FOR_PARTS(plain_squares)(x, count);
        s->value[0] += isnan(sum) ? 0 : sum;
        for (int i = 0; isnan(sum) && i < count; i++)
            TYPED(add_square)(s, 0, x[i]);
        return false;
    }
#endif
#if IS_COMPLEX
    (void)index;
    return false;
#else
    if (op == WEFT_OP_ANY || op == WEFT_OP_ALL) {
        bool holds =
            op == WEFT_OP_ANY ? TYPED(has)(x, count, 0, false) : !TYPED(has)(x, count, 0, true);
        s->value[0] = holds;
        return holds == (op == WEFT_OP_ANY);
    }
    T best = seeks_least(op) ? TYPED(extreme)(WEFT_OP_MIN, x, count)
                             : TYPED(extreme)(WEFT_OP_MAX, x, count);
    if (TYPED(beats)(op, best, s->value[0]) ||
        (wf_op_gives_index(op) && s->index[0] == INT64_MAX)) {
        s->value[0] = best;
        s->index[0] = wf_op_gives_index(op) ? index + TYPED(place_of)(x, count, best) : 0;
    }
    return TYPED(is_nan)(best);
#endif
}

#undef FOR_PARTS
