/* Stores of results that are not read again soon. They leave the cache first, and so leave it to
 * the operands. */
#include "cl/shim/types.cl"

DEVICE void stream_pack(global T *to, pack value)
{
#if PTX_ARCH && IS_DOUBLE
    asm volatile("st.global.cs.v2.f64 [%0], {%1, %2};" ::"l"(to), "d"(value.bits.x),
                 "d"(value.bits.y));
#else
    store_pack(to, value);
#endif
}

DEVICE void stream_element(global T *to, T value)
{
#if PTX_ARCH && DTYPE == F64
    asm volatile("st.global.cs.f64 [%0], %1;" ::"l"(to), "d"(value));
#elif PTX_ARCH && DTYPE == F32
    asm volatile("st.global.cs.f32 [%0], %1;" ::"l"(to), "f"(value));
#else
    *to = value;
#endif
}

/* Loads of data that a kernel reads once and does not write, which likewise spare the caches. */
#define LOAD_ONCE "ld.global.nc.L1::no_allocate"

DEVICE uint load_word_once(global const uint *from)
{
#if PTX_ARCH >= 70
    uint value;
    asm volatile(LOAD_ONCE ".u32 %0, [%1];" : "=r"(value) : "l"(from));
    return value;
#else
    return *from;
#endif
}

DEVICE T load_element_once(global const T *from)
{
    T value;
#if PTX_ARCH >= 70 && DTYPE == F64
    asm volatile(LOAD_ONCE ".f64 %0, [%1];" : "=d"(value) : "l"(from));
#elif PTX_ARCH >= 70 && DTYPE == F32
    asm volatile(LOAD_ONCE ".f32 %0, [%1];" : "=f"(value) : "l"(from));
#else
    value = *from;
#endif
    return value;
}
