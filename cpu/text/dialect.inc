/* Makes the host's compiler read the C of docs/map.md, as cl/shim/dialect.cl does a device's. */
#include <float.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <tgmath.h>

/* Complex numbers are structs, and these are common names of variables. */
#undef I
#undef complex

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

#define HAS_FP64 1
#define WF_FUNCTION static inline
#define WF_TABLE static const
#define WF_GLOBAL
#define WF_UNROLL _Pragma("GCC unroll 512")
#define WF_ON_DEVICE 0

#define WF_FAST_MATH __FINITE_MATH_ONLY__

/* A branch to a rare path keeps a loop from being vectorised. While a kernel speculates, the branch
 * is not taken but noted, and the kernel must then do that work again. Neither variable has its
 * address taken, so in a loop the first is a constant and the second a register. */
static _Thread_local bool wf_speculating;
static _Thread_local int wf_missed;

static inline bool wf_rare(bool condition)
{
    if (wf_speculating)
        wf_missed |= condition;
    return condition && !wf_speculating;
}
#define WF_RARE wf_rare
/* Kept apart, so that its caller is small enough to be inlined. */
#define WF_RARE_FUNCTION __attribute__((noinline, cold)) static

#define wf_real(x)                                                                                 \
    ({                                                                                             \
        __auto_type wf_x = (x);                                                                    \
        _Generic(wf_x, float : (float)wf_x, default : (double)wf_x);                               \
    })
#define modf(x, place) _Generic(*(place), float : modff, default : modf)(x, place)
#define rsqrt(x) (1 / sqrt(x))

/* A function gets the name of the type WF_T, and a macro under its own name chooses. */
#define WF_OVERLOAD(name) WF_JOIN(name##_, WF_T)
#define WF_OWN(name) WF_OVERLOAD(name)
#define WF_JOIN(a, b) WF_JOINED(a, b)
#define WF_JOINED(a, b) a##b

/* For cpu/text/vector_math.inc. glibc has had all of its functions since 2.35. */
#if defined(__AVX2__) && !defined(__AVX512F__) && !defined(__clang__) &&                           \
    __GLIBC__ * 100 + __GLIBC_MINOR__ >= 235
#define WF_HAS_VECTOR_MATH 1
typedef float wf_wide_float __attribute__((vector_size(32)));
typedef float wf_narrow_float __attribute__((vector_size(16)));
typedef double wf_wide_double __attribute__((vector_size(32)));
typedef double wf_narrow_double __attribute__((vector_size(16)));
#define WF_QUOTE(name) WF_QUOTED(name)
#define WF_QUOTED(name) #name
#define WF_VECTOR_CALL(name, x)                                                                    \
    ({                                                                                             \
        __auto_type wf_y = wf_real(x);                                                             \
        _Generic(wf_y, float : wf_##name##_float, default : wf_##name##_double)(wf_y);             \
    })
#endif

#include "lib/text/generic.inc"

#include "lib/text/common.inc"

#define WF_COMPLEX(name, z, ...)                                                                   \
    ({                                                                                             \
        __auto_type wf_z = (z);                                                                    \
        _Generic(wf_z, weft_c64                                                                    \
                 : name##_weft_c64, default                                                        \
                 : name##_weft_c128)(wf_z, ##__VA_ARGS__);                                         \
    })
#define weft_cadd(a, b) WF_COMPLEX(weft_cadd, a, b)
#define weft_csub(a, b) WF_COMPLEX(weft_csub, a, b)
#define weft_cmul(a, b) WF_COMPLEX(weft_cmul, a, b)
#define weft_cdiv(a, b) WF_COMPLEX(weft_cdiv, a, b)
#define weft_cscale(z, factor) WF_COMPLEX(weft_cscale, z, factor)
#define weft_cconj(z) WF_COMPLEX(weft_cconj, z)
#define weft_cabs(z) WF_COMPLEX(weft_cabs, z)
#define weft_carg(z) WF_COMPLEX(weft_carg, z)
#define weft_cexp(z) WF_COMPLEX(weft_cexp, z)
#define weft_clog(z) WF_COMPLEX(weft_clog, z)
#define weft_csqrt(z) WF_COMPLEX(weft_csqrt, z)

/* ---- What lib/nd/atomics.inc builds on. Each gives the old value. */

#define wf_swap_32 __sync_val_compare_and_swap
#define wf_swap_64 __sync_val_compare_and_swap
#define wf_add_32 __sync_fetch_and_add
#define wf_add_64 __sync_fetch_and_add
#define WF_HAS_ATOMICS_64 1

/* The function for the type that `place` points to. */
#define WF_ATOMIC(name, place)                                                                     \
    _Generic(*(place), int                                                                         \
             : name##_int, uint                                                                    \
             : name##_uint, long                                                                   \
             : name##_long, ulong                                                                  \
             : name##_ulong, float                                                                 \
             : name##_float, double                                                                \
             : name##_double)
