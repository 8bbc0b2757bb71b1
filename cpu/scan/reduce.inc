/* Reductions side by side, as separate arrays so that the loops vectorise. A norm keeps
 * Blue's (1978) three sums of squares: of small parts scaled up, of medium ones, and of large ones
 * scaled down. */
typedef struct {
    T value[WIDE_BYTES / sizeof(T)];
    int64_t index[LANES];
    REAL small[LANES], large[LANES];
} TYPED(lanes);

#if !IS_INTEGER
static const REAL TYPED(tiny) = sizeof(REAL) == 8 ? 0x1p-511 : 0x1p-63;
static const REAL TYPED(vast) = sizeof(REAL) == 8 ? 0x1p486 : 0x1p52;
static const REAL TYPED(growth) = sizeof(REAL) == 8 ? 0x1p537 : 0x1p75;
static const REAL TYPED(shrinkage) = sizeof(REAL) == 8 ? 0x1p-538 : 0x1p-76;

WF_INLINE void TYPED(add_square)(TYPED(lanes) * s, int lane, REAL x)
{
    bool small = fabs(x) < TYPED(tiny);
    bool large = fabs(x) > TYPED(vast);
    x *= small ? TYPED(growth) : large ? TYPED(shrinkage) : 1;
    s->small[lane] += small ? x * x : 0;
    s->large[lane] += large ? x * x : 0;
    s->value[lane] += small || large ? 0 : x * x;
}
#endif

WF_VECTORIZED static void TYPED(clear)(int op, void *state, int count)
{
    TYPED(lanes) *s = state;
    const T identity = TYPED(identity)(op);
    for (int i = 0; i < count; i++)
        s->value[i] = identity;
    for (int i = 0; i < count && wf_op_gives_index(op); i++)
        s->index[i] = INT64_MAX;
    for (int i = 0; i < count && op == WF_OP_NORM; i++)
        s->small[i] = s->large[i] = 0;
}

WF_INLINE void TYPED(absorb)(int op, TYPED(lanes) * s, int lane, T value, int64_t index)
{
    if (!wf_op_gives_index(op)) {
        s->value[lane] = TYPED(combine)(op, s->value[lane], value);
    } else if (TYPED(beats)(op, value, s->value[lane]) ||
               (index < s->index[lane] && !TYPED(beats)(op, s->value[lane], value))) {
        s->value[lane] = value;
        s->index[lane] = index;
    }
}

WF_INLINE void TYPED(fold_row)(int op, TYPED(lanes) *restrict s, const T *restrict x, int count,
                               int64_t index, int index_step)
{
    for (int i = 0; i < count; i++) {
        T value = op == WEFT_OP_ANY || op == WEFT_OP_ALL ? x[i] != 0 : x[i];
#if !IS_INTEGER
        if (op == WF_OP_NORM) {
            TYPED(add_square)(s, i, TYPED(re)(value));
            if (IS_COMPLEX)
                TYPED(add_square)(s, i, TYPED(im)(value));
            continue;
        }
        if (op == WF_OP_ABS_SUM || op == WF_OP_ABS_ARGMAX)
            value = (REAL)fabs(TYPED(re)(value)) + (REAL)fabs(TYPED(im)(value));
#endif
#if IS_COMPLEX
        /* Magnitudes that overflow are told apart by their halves. */
        if (op == WF_OP_ABS_ARGMAX && isinf(__real__ value))
            __imag__ value = (REAL)fabs(TYPED(re)(x[i]) / 2) + (REAL)fabs(TYPED(im)(x[i]) / 2);
#endif
        if (op == WEFT_OP_ARGMIN || op == WEFT_OP_ARGMAX) { /* a lane's indices only grow */
            bool takes = TYPED(beats)(op, value, s->value[i]) | (s->index[i] == INT64_MAX);
            s->value[i] = takes ? value : s->value[i];
            s->index[i] = takes ? index + (int64_t)i * index_step : s->index[i];
        } else {
            TYPED(absorb)(op, s, i, value, index + i * index_step);
        }
    }
}

WF_INLINE void TYPED(fold_by)(int op, void *state, slab s)
{
    for (int64_t row = 0; row < s.rows; row++) {
        prefetch_below(&s, row, sizeof(T));
        const T *x = (const T *)(s.x + row * s.pitch);
        TYPED(fold_row)(op, state, x, s.count, s.index + row * s.down, s.across);
    }
}

WF_VECTORIZED static void TYPED(fold)(int op, void *state, slab x)
{
    if (op == WEFT_OP_SUM)
        TYPED(fold_by)(WEFT_OP_SUM, state, x);
    else if (op == WEFT_OP_MIN)
        TYPED(fold_by)(WEFT_OP_MIN, state, x);
    else if (op == WEFT_OP_MAX)
        TYPED(fold_by)(WEFT_OP_MAX, state, x);
    else if (op == WEFT_OP_ARGMIN && !IS_COMPLEX)
        TYPED(fold_by)(WEFT_OP_ARGMIN, state, x);
    else if (op == WEFT_OP_ARGMAX && !IS_COMPLEX)
        TYPED(fold_by)(WEFT_OP_ARGMAX, state, x);
    else if (op == WEFT_OP_ANY && !IS_COMPLEX)
        TYPED(fold_by)(WEFT_OP_ANY, state, x);
    else if (op == WEFT_OP_ALL && !IS_COMPLEX)
        TYPED(fold_by)(WEFT_OP_ALL, state, x);
    else if (op == WF_OP_NORM && !IS_INTEGER)
        TYPED(fold_by)(WF_OP_NORM, state, x);
    else
        TYPED(fold_by)(op, state, x);
}

/* Lane i of `state` takes lane first + i of `other`. */
static void TYPED(merge)(int op, void *state, const void *other, int first, int count)
{
    TYPED(lanes) *s = state;
    const TYPED(lanes) *o = other;
    if (keeps_one_value(op)) {
        TYPED(fold)(op, s, (slab){(const char *)&o->value[first], .rows = 1, .count = count});
        return;
    }
    for (int i = 0; i < count; i++) {
        int64_t index = wf_op_gives_index(op) ? o->index[first + i] : 0;
        TYPED(absorb)(op, s, i, o->value[first + i], index);
    }
    for (int i = 0; i < count && op == WF_OP_NORM; i++) {
        s->small[i] += o->small[first + i];
        s->large[i] += o->large[first + i];
    }
}

WF_INLINE void TYPED(conclude_lane)(int op, const TYPED(lanes) * s, int lane, void *out)
{
    if (wf_op_gives_index(op))
        *(int64_t *)out = s->index[lane];
    else if (op == WEFT_OP_ANY || op == WEFT_OP_ALL)
        *(uint8_t *)out = s->value[lane] != 0;
    else if (op == WF_OP_ABS_SUM)
        *(REAL *)out = TYPED(re)(s->value[lane]);
#if !IS_INTEGER
    else if (op == WF_OP_NORM && s->large[lane] > 0)
        *(REAL *)out = (REAL)(sqrt(s->large[lane] + TYPED(re)(s->value[lane]) * TYPED(shrinkage) *
                                                        TYPED(shrinkage)) /
                              TYPED(shrinkage));
    else if (op == WF_OP_NORM)
        *(REAL *)out =
            (REAL)hypot(sqrt(TYPED(re)(s->value[lane])), sqrt(s->small[lane]) / TYPED(growth));
#endif
    else
        *(T *)out = s->value[lane];
}

static void TYPED(conclude)(const reduce_problem *p, const void *state, int count, void *out,
                            int64_t stride)
{
    const TYPED(lanes) *s = state;
    int64_t step = stride * weft_dtype_size(p->out.dtype);
    if (keeps_one_value(p->op) && stride == 1)
        memcpy(out, s->value, count * sizeof(T));
    else
        for (int i = 0; i < count; i++)
            TYPED(conclude_lane)(p->op, s, i, (char *)out + i * step);
}

#include "cpu/scan/run.inc"

static const reducer TYPED(reducer) = {TYPED(clear), TYPED(fold), TYPED(merge), TYPED(conclude),
                                       TYPED(fold_run)};
