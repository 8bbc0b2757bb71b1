/* The atomic operations of nd kernels, on every backend. Each gives the old value. */

#define WF_T int
#define WF_WORD uint
#define WF_SWAP wf_swap_32
#define WF_ADD(place, value) wf_add_32((WF_GLOBAL uint *)(place), (uint)(value))
#include "lib/nd/atomic.inc"

#define WF_T uint
#define WF_WORD uint
#define WF_SWAP wf_swap_32
#define WF_ADD wf_add_32
#include "lib/nd/atomic.inc"

#define WF_T float
#define WF_WORD uint
#define WF_SWAP wf_swap_32
#ifdef WF_ADDS_FLOATS
#define WF_ADD wf_add_float
#endif
#include "lib/nd/atomic.inc"

#ifdef WF_HAS_ATOMICS_64
#define WF_T long
#define WF_WORD ulong
#define WF_SWAP wf_swap_64
#define WF_ADD(place, value) wf_add_64((WF_GLOBAL ulong *)(place), (ulong)(value))
#include "lib/nd/atomic.inc"

#define WF_T ulong
#define WF_WORD ulong
#define WF_SWAP wf_swap_64
#define WF_ADD wf_add_64
#include "lib/nd/atomic.inc"
#endif

#if defined(WF_HAS_ATOMICS_64) && HAS_FP64
#define WF_T double
#define WF_WORD ulong
#define WF_SWAP wf_swap_64
#ifdef WF_ADDS_FLOATS
#define WF_ADD wf_add_double
#endif
#include "lib/nd/atomic.inc"
#endif

#undef atomic_add
#undef atomic_min
#undef atomic_max
#undef atomic_xchg
#undef atomic_cmpxchg
#define atomic_add(place, value) WF_ATOMIC(wf_atomic_add, place)(place, value)
#define atomic_min(place, value) WF_ATOMIC(wf_atomic_min, place)(place, value)
#define atomic_max(place, value) WF_ATOMIC(wf_atomic_max, place)(place, value)
#define atomic_xchg(place, value) WF_ATOMIC(wf_atomic_xchg, place)(place, value)
#define atomic_cmpxchg(place, expected, value)                                                     \
    WF_ATOMIC(wf_atomic_cmpxchg, place)(place, expected, value)
