/* The atomic operations on one type, WF_T. WF_SWAP compares and swaps a WF_WORD of the same size,
 * and WF_ADD is defined where there is a quicker way to add. */

/* Swaps in `next`, an expression of `old.value`, until no one else has come between or there is
 * nothing to change. The first guess is 0, as a plain read would be a race. */
#define WF_UPDATE(next)                                                                            \
    union {                                                                                        \
        WF_T value;                                                                                \
        WF_WORD bits;                                                                              \
    } old, fresh;                                                                                  \
    old.bits = 0;                                                                                  \
    for (bool guessed = true;; guessed = false) {                                                  \
        fresh.value = (next);                                                                      \
        if (!guessed && fresh.bits == old.bits)                                                    \
            return old.value;                                                                      \
        WF_WORD seen = WF_SWAP((WF_GLOBAL WF_WORD *)place, old.bits, fresh.bits);                  \
        if (seen == old.bits)                                                                      \
            return old.value;                                                                      \
        old.bits = seen;                                                                           \
    }

WF_FUNCTION WF_T WF_OVERLOAD(wf_atomic_add)(WF_GLOBAL WF_T *place, WF_T value)
{
#ifdef WF_ADD
    return WF_ADD(place, value);
#else
    WF_UPDATE(old.value + value);
#endif
}

WF_FUNCTION WF_T WF_OVERLOAD(wf_atomic_min)(WF_GLOBAL WF_T *place, WF_T value)
{
    WF_UPDATE(value < old.value ? value : old.value);
}

WF_FUNCTION WF_T WF_OVERLOAD(wf_atomic_max)(WF_GLOBAL WF_T *place, WF_T value)
{
    WF_UPDATE(value > old.value ? value : old.value);
}

WF_FUNCTION WF_T WF_OVERLOAD(wf_atomic_xchg)(WF_GLOBAL WF_T *place, WF_T value)
{
    WF_UPDATE(value);
}

WF_FUNCTION WF_T WF_OVERLOAD(wf_atomic_cmpxchg)(WF_GLOBAL WF_T *place, WF_T expected, WF_T value)
{
    WF_UPDATE(old.value == expected ? value : old.value);
}

#undef WF_T
#undef WF_WORD
#undef WF_SWAP
#undef WF_ADD
#undef WF_UPDATE
