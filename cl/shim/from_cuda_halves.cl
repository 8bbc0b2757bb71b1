/* For lib/launch/headers/weft_halves.cuh: conversions between float and the bits of a half or a
 * bfloat16, and the fused multiply-add of two pairs, where the device has it. */

HELPER float CUDA(__widen_half)(unsigned short bits)
{
#if PTX_ARCH
    float value;
    __asm__("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
#else
    return vload_half(0, (const half *)&bits);
#endif
}

HELPER unsigned short CUDA(__round_to_half)(float value)
{
    unsigned short bits;
#if PTX_ARCH
    __asm__("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
#else
    vstore_half_rte(value, 0, (half *)&bits);
#endif
    return bits;
}

HELPER unsigned short CUDA(__round_to_bfloat16)(float value)
{
#if PTX_ARCH >= 80
    unsigned short bits;
    __asm__("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
#else
    unsigned word = EITHER(__float_as_uint, as_uint)(value);
    return value != value ? 0x7fff : (word + 0x7fff + (word >> 16 & 1)) >> 16;
#endif
}

HELPER int CUDA(__fuses_pairs)(void)
{
    return PTX_ARCH >= 80;
}

HELPER unsigned CUDA(__fuse_half)(unsigned a, unsigned b, unsigned c)
{
#if PTX_ARCH >= 80
    __asm__("fma.rn.f16x2 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
#endif
    return c;
}

HELPER unsigned CUDA(__fuse_bfloat16)(unsigned a, unsigned b, unsigned c)
{
#if PTX_ARCH >= 80
    __asm__("fma.rn.bf16x2 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
#endif
    return c;
}
