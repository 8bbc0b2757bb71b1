/* weft_reduce, weft_scan and the sums of a product, as folds. WF_OP is the operator. */
#define WF_SUMS (WF_OP == 0)
#define WF_MULTIPLIES (WF_OP == 1)
#define WF_SEEKS_LEAST (WF_OP == 2 || WF_OP == 4)
#define WF_SEEKS (WF_OP >= 2 && WF_OP <= 5)
#define WF_GIVES_INDEX (WF_OP == 4 || WF_OP == 5)
#define WF_TESTS (WF_OP == 6 || WF_OP == 7)
#define WF_TESTS_ALL (WF_OP == 7)
#define WF_NORM (WF_OP == 13)
#define WF_DOT (WF_OP == 14)

typedef struct {
    WF_OUT v0;
    WF_FROM v1;
#if WF_DOT
    WF_FROM v2;
#elif WF_GIVES_INDEX
    long v2;
#endif
} wf_values;

/* A norm sums its squares in three classes of size, each at a scale of its own (Blue, 1978). */
#if WF_TO_IS_DOUBLE
#define WF_SMALL 0x1p-400
#define WF_BIG 0x1p400
#define WF_UP 0x1p600
#else
#define WF_SMALL 0x1p-40f
#define WF_BIG 0x1p44f
#define WF_UP 0x1p86f
#endif

typedef struct {
#if WF_NORM
    WF_TO_PART small, middle, big;
#elif WF_TESTS
    int value;
#else
    WF_TO value;
#endif
#if WF_GIVES_INDEX
    long at;
#endif
} wf_state;

WF_FUNCTION wf_state wf_identity(const wf_values *v)
{
    wf_state s = {0};
#if WF_SEEKS
    s.value = WF_SEEKS_LEAST ? WF_TO_HIGHEST : WF_TO_LOWEST;
#elif WF_MULTIPLIES || WF_TESTS_ALL
    s.value = 1;
#endif
#if WF_GIVES_INDEX
    s.at = LONG_MAX;
#endif
    return s;
}

WF_FUNCTION wf_state wf_lift(const wf_values *v)
{
    wf_state s = {0};
    WF_TO x;
    WF_CONVERT(x, v->v1);
#if WF_NORM
#if WF_TO_IS_COMPLEX
    WF_TO_PART size = weft_cabs(x);
#else
    WF_TO_PART size = fabs(x);
#endif
    WF_TO_PART scaled = size * (size > WF_BIG ? 1 / WF_UP : size < WF_SMALL ? WF_UP : 1);
    s.big = size > WF_BIG ? scaled * scaled : 0;
    s.small = size < WF_SMALL ? scaled * scaled : 0;
    s.middle = size > WF_BIG || size < WF_SMALL ? 0 : scaled * scaled;
#elif WF_TESTS && WF_TO_IS_COMPLEX
    s.value = x.re != 0 || x.im != 0;
#elif WF_TESTS
    s.value = x != 0;
#elif WF_DOT && WF_TO_IS_COMPLEX
    s.value.re = x.re * v->v2.re - x.im * v->v2.im;
    s.value.im = x.re * v->v2.im + x.im * v->v2.re;
#elif WF_DOT
    s.value = x * v->v2;
#else
    s.value = x;
#endif
#if WF_GIVES_INDEX
    s.at = v->v2;
#endif
    return s;
}

/* A NaN wins an extreme, and of equals the first does. */
WF_FUNCTION wf_state wf_combine(const wf_values *v, wf_state left, const wf_state right)
{
#if WF_NORM
    left.small += right.small;
    left.middle += right.middle;
    left.big += right.big;
#elif WF_TESTS
    left.value = WF_TESTS_ALL ? left.value & right.value : left.value | right.value;
#elif WF_GIVES_INDEX
    WF_TO a = left.value, b = right.value;
    bool ties = (a == b) | ((a != a) & (b != b));
    bool wins = ties ? right.at < left.at : (WF_SEEKS_LEAST ? b < a : b > a) | (b != b);
    left.value = wins ? b : a;
    left.at = wins ? right.at : left.at;
#elif WF_SEEKS
    WF_TO a = left.value, b = right.value;
    left.value = (WF_SEEKS_LEAST ? b < a : b > a) | (b != b) ? b : a;
#elif WF_MULTIPLIES
    left.value *= right.value;
#elif WF_TO_IS_COMPLEX
    left.value = weft_cadd(left.value, right.value);
#else
    left.value += right.value;
#endif
    return left;
}

WF_FUNCTION void wf_conclude(wf_values *v, wf_state s)
{
#if WF_NORM
    const WF_TO_PART down = 1 / WF_UP;
    WF_TO_PART sum = s.big > 0       ? s.big + s.middle * down * down
                     : s.middle == 0 ? s.small
                                     : s.middle + s.small * down * down;
    v->v0 = sqrt(sum) * (s.big > 0 ? WF_UP : s.middle == 0 ? down : 1);
#elif WF_GIVES_INDEX
    v->v0 = s.at;
#else
    v->v0 = s.value;
#endif
}

#undef WF_SMALL
#undef WF_BIG
#undef WF_UP
