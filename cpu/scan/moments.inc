/* LANES means or variances side by side, in doubles. A lane works in units of its own power of two,
 * which changes only when an element is far larger than all before it.
 *
 * A variance is Welford's (1962), and lanes join by the formula of Chan, Golub and LeVeque (1979).
 * Its mean is kept as an offset from a pivot, the lane's first element, so that a mean far from
 * zero costs no digits. For a mean alone, the pivot is the plain sum and the offset a scaled one.
 */
#define PARTS (1 + IS_COMPLEX)

typedef struct {
    double pivot[PARTS][LANES], offset[PARTS][LANES];
    double squares[LANES], count[LANES];
    double factor[LANES]; /* from the elements to the lane's units */
} TYPED(spreads);

WF_VECTORIZED static void TYPED(clear_moments)(int op, void *state, int count)
{
    (void)op;
    TYPED(spreads) *s = state;
    for (int i = 0; i < count; i++) {
        for (int part = 0; part < PARTS; part++)
            s->pivot[part][i] = s->offset[part][i] = 0;
        s->squares[i] = s->count[i] = 0;
        s->factor[i] = sizeof(REAL) == 8 ? 0x1p600 : 1;
    }
}

WF_INLINE void TYPED(change_units)(TYPED(spreads) * s, int lane, double factor)
{
    double ratio = factor / s->factor[lane];
    for (int part = 0; part < PARTS; part++) {
        s->pivot[part][lane] *= ratio;
        s->offset[part][lane] *= ratio;
    }
    s->squares[lane] = s->squares[lane] * ratio * ratio;
    s->factor[lane] = factor;
}

/* In each of three classes of size, the squares of the largest element's rounding errors are normal
 * numbers. */
WF_INLINE double TYPED(factor_for)(const REAL *parts)
{
    if (sizeof(REAL) == 4)
        return 1;
    double size = fabs(parts[0]) + fabs(parts[PARTS - 1]);
    return size > 0x1p400 ? 0x1p-600 : size < 0x1p-400 ? 0x1p600 : 1;
}

WF_INLINE void TYPED(fold_spreads)(TYPED(spreads) *restrict s, const REAL *restrict x, int count)
{
    int outgrown = 0;
    for (int i = 0; i < count; i++)
        outgrown |= TYPED(factor_for)(x + (int64_t)i * PARTS) < s->factor[i];
    for (int i = 0; outgrown && i < count; i++) {
        double factor = TYPED(factor_for)(x + (int64_t)i * PARTS);
        TYPED(change_units)(s, i, factor < s->factor[i] ? factor : s->factor[i]);
    }
    for (int i = 0; i < count; i++) {
        double before = s->count[i], share = 1 / (before + 1);
#pragma GCC unroll 2
        for (int part = 0; part < PARTS; part++) {
            double value = x[i * PARTS + part] * s->factor[i], pivot = s->pivot[part][i];
            s->pivot[part][i] = pivot = before == 0 ? value : pivot;
            double distance = value - pivot - s->offset[part][i];
            s->offset[part][i] += distance * share;
            s->squares[i] += distance * distance * (before * share);
        }
        s->count[i] = before + 1;
    }
}

WF_INLINE void TYPED(fold_means)(TYPED(spreads) *restrict s, const REAL *restrict x, int count)
{
    for (int i = 0; i < count; i++)
#pragma GCC unroll 2
        for (int part = 0; part < PARTS; part++) {
            s->pivot[part][i] += x[i * PARTS + part];
            s->offset[part][i] += x[i * PARTS + part] * 0x1p-64;
        }
}

WF_VECTORIZED static void TYPED(fold_moments)(int op, void *state, slab s)
{
    for (int64_t row = 0; row < s.rows; row++) {
        const REAL *x = (const REAL *)(s.x + row * s.pitch);
        prefetch_below(&s, row, sizeof(T));
        if (op == WEFT_OP_MEAN)
            TYPED(fold_means)(state, x, s.count);
        else
            TYPED(fold_spreads)(state, x, s.count);
    }
}

WF_INLINE void TYPED(merge_spread)(TYPED(spreads) * s, int lane, const TYPED(spreads) * o, int from)
{
    double factor = o->factor[from] < s->factor[lane] ? o->factor[from] : s->factor[lane];
    double ratio = factor / o->factor[from];
    double before = s->count[lane], count = before + o->count[from];
    double share = o->count[from] / (count > 0 ? count : 1);
    TYPED(change_units)(s, lane, factor);
    s->squares[lane] += o->squares[from] * ratio * ratio;
#pragma GCC unroll 2
    for (int part = 0; part < PARTS; part++) {
        double theirs = o->pivot[part][from] * ratio, pivot = s->pivot[part][lane];
        s->pivot[part][lane] = pivot = before == 0 ? theirs : pivot;
        double distance = theirs - pivot + (o->offset[part][from] * ratio - s->offset[part][lane]);
        s->offset[part][lane] += distance * share;
        s->squares[lane] += distance * distance * (before * share);
    }
    s->count[lane] = count;
}

/* The lanes that are read are never those that are written, even in one state. */
WF_VECTORIZED static void TYPED(merge_moments)(int op, void *state, const void *other, int first,
                                               int count)
{
    TYPED(spreads) *s = state;
    const TYPED(spreads) *o = other;
    if (op != WEFT_OP_MEAN) {
#pragma omp simd
        for (int i = 0; i < count; i++)
            TYPED(merge_spread)(s, i, o, first + i);
        return;
    }
    for (int part = 0; part < PARTS; part++)
        for (int i = 0; i < count; i++) {
            s->pivot[part][i] += o->pivot[part][first + i];
            s->offset[part][i] += o->offset[part][first + i];
        }
}

WF_INLINE void TYPED(conclude_spread)(const reduce_problem *p, const TYPED(spreads) * s, int lane,
                                      REAL *parts)
{
    double variance = s->squares[lane] / p->divisor, factor = s->factor[lane];
    for (int part = 0; part < PARTS; part++) /* an infinity is at no distance from its mean */
        variance = isfinite(s->offset[part][lane]) ? variance : NAN;
    if (p->op == WEFT_OP_VARIANCE)
        parts[0] = (REAL)(variance / factor / factor);
    else
        parts[0] = (REAL)(sqrt(variance) / factor);
}

WF_INLINE void TYPED(conclude_mean)(const reduce_problem *p, const TYPED(spreads) * s, int lane,
                                    REAL *parts)
{
    for (int part = 0; part < PARTS; part++) {
        double plain = s->pivot[part][lane], scaled = s->offset[part][lane];
        parts[part] = (REAL)(isfinite(plain) ? plain / p->divisor : scaled / p->divisor * 0x1p64);
    }
}

static void TYPED(conclude_moment)(const reduce_problem *p, const void *state, int count, void *out,
                                   int64_t stride)
{
    for (int i = 0; i < count; i++)
        if (p->op == WEFT_OP_MEAN)
            TYPED(conclude_mean)(p, state, i, (REAL *)out + i * stride * PARTS);
        else
            TYPED(conclude_spread)(p, state, i, (REAL *)out + i * stride);
}

static const reducer TYPED(moments) = {TYPED(clear_moments), TYPED(fold_moments),
                                       TYPED(merge_moments), TYPED(conclude_moment), NULL};

#undef PARTS
