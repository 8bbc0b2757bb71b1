/* Additions to memory that other work-items may add to as well. A sum can be read once the launch
 * has ended, or in local memory after a barrier. Without PTX there is none for doubles. */
#include "cl/shim/types.cl"

DEVICE void add_to_long(global long *sum, long term)
{
#if PTX_ARCH
    asm volatile("red.global.add.u64 [%0], %1;" ::"l"(sum), "l"(term));
#else
    /* In halves, as 64-bit atomics are optional. */
    global uint *halves = (global uint *)sum;
    uint low = (uint)term;
    uint high = (uint)(term >> 32) + (atomic_add(halves, low) + low < low);
    if (high != 0)
        atomic_add(halves + 1, high);
#endif
}

#if !IS_INTEGER && DTYPE != F16 && (PTX_ARCH || !IS_DOUBLE)
DEVICE void add_to_real(global real *sum, real term)
{
#if IS_DOUBLE
    asm volatile("red.global.add.f64 [%0], %1;" ::"l"(sum), "d"(term));
#else
#if PTX_ARCH
    /* This instruction flushes subnormals to zero, which only a tiny term can notice. */
    if (!(fabs(term) < 0x1p-100f)) {
        asm volatile("red.global.add.f32 [%0], %1;" ::"l"(sum), "f"(term));
        return;
    }
    if (term == 0 && as_uint(*sum) != as_uint(-0.0f))
        return;
#endif
    uint found = 0;
    uint expected;
    do {
        expected = found;
        found = atomic_cmpxchg((global uint *)sum, expected, as_uint(as_float(expected) + term));
    } while (found != expected);
#endif
}

DEVICE void add_to_T(global T *sum, T term)
{
    add_to_real((global real *)sum, real_part(term));
    if (IS_COMPLEX)
        add_to_real((global real *)sum + 1, imag_part(term));
}

DEVICE void add_to_local_real(local real *sum, real term)
{
#if IS_DOUBLE
    asm volatile("red.shared.add.f64 [%0], %1;" ::"r"(local_address(sum)), "d"(term) : "memory");
#elif PTX_ARCH
    asm volatile("red.shared.add.f32 [%0], %1;" ::"r"(local_address(sum)), "f"(term) : "memory");
#else
    uint found = 0;
    uint expected;
    do {
        expected = found;
        found = atomic_cmpxchg((local uint *)sum, expected, as_uint(as_float(expected) + term));
    } while (found != expected);
#endif
}

DEVICE void add_to_local_T(local T *sum, T term)
{
    add_to_local_real((local real *)sum, real_part(term));
    if (IS_COMPLEX)
        add_to_local_real((local real *)sum + 1, imag_part(term));
}
#elif IS_INTEGER && T_BYTES == 8
#define add_to_T(sum, term) add_to_long((global long *)(sum), term)

DEVICE void add_to_local_T(local T *sum, T term)
{
    local uint *halves = (local uint *)sum;
    uint low = (uint)term;
    uint high = (uint)(term >> 32) + (atomic_add(halves, low) + low < low);
    if (high != 0)
        atomic_add(halves + 1, high);
}
#elif IS_INTEGER && T_BYTES == 4
#define add_to_T atomic_add
#define add_to_local_T atomic_add
#endif
