// <cuda_fp16.h> and <cuda_bf16.h>. Each operation is done in float and then rounded. For the four
// of arithmetic that is the correctly rounded result, as a float has over twice their digits.
float __widen_half(unsigned short bits);
unsigned short __round_to_half(float value);
float __widen_bfloat16(unsigned short bits) { return __uint_as_float((unsigned)bits << 16); }
unsigned short __round_to_bfloat16(float value);
int __fuses_pairs();
unsigned __fuse_half(unsigned a, unsigned b, unsigned c);
unsigned __fuse_bfloat16(unsigned a, unsigned b, unsigned c);

// Rounding to odd keeps a second rounding right. `lost` is the exact value less the rounded one.
float __to_odd(float rounded, float lost)
{
    int bits = __float_as_int(rounded);
    bool is_inexact = (lost < 0 || lost > 0) && isfinite(rounded);
    return is_inexact && bits % 2 == 0 ? __int_as_float(bits + ((lost < 0) == (bits < 0) ? 1 : -1)) : rounded;
}

float __narrowed(float x) { return x; }
float __narrowed(double x) { return __to_odd((float)x, x < (float)x ? -1 : x > (float)x); }
template <class T> float __narrowed(T x) { return sizeof(T) < 4 ? (float)x : __to_odd((float)x, (long long)x - (long long)(float)x); }

// The product is exact in float, and Knuth's two-sum finds what the sum loses.
float __fused(float a, float b, float c)
{
    float product = a * b, sum = product + c, part = sum - product;
    return __to_odd(sum, (product - (sum - part)) + (c - part));
}

#define __ARITHMETIC(H, H2, name, op) \
    H operator op(H a, H b) { return H(float(a) op float(b)); } \
    H2 operator op(H2 a, H2 b) { return H2(a.x op b.x, a.y op b.y); } \
    H &operator op##=(H &a, H b) { return a = a op b; } \
    H2 &operator op##=(H2 &a, H2 b) { return a = a op b; } \
    H __h##name(H a, H b) { return a op b; } \
    H2 __h##name##2(H2 a, H2 b) { return a op b; }
#define __COMPARISON(H, H2, name, op) \
    bool operator op(H a, H b) { return float(a) op float(b); } \
    bool __h##name(H a, H b) { return float(a) op float(b) && !__hisnan(a) && !__hisnan(b); } \
    bool operator op(H2 a, H2 b) { return a.x op b.x && a.y op b.y; } \
    bool __hb##name##2(H2 a, H2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
    H2 __h##name##2(H2 a, H2 b) { return H2(H(float(__h##name(a.x, b.x))), H(float(__h##name(a.y, b.y)))); }
#define __FUNCTION(H, H2, name) \
    H h##name(H x) { return H(name##f(x)); } \
    H2 h2##name(H2 x) { return H2(h##name(x.x), h##name(x.y)); }
#define __SHUFFLE(H, H2, name, kind, By) \
    H kind(unsigned mask, H x, By by, int width = 32) { return __ushort_as_##name(kind(mask, (unsigned)x.__##name##_bits, by, width)); } \
    H2 kind(unsigned mask, H2 x, By by, int width = 32) { return __unpacked<H2>(kind(mask, __packed(x), by, width)); }

template <class H2> unsigned __packed(H2 pair) { unsigned word; memcpy(&word, &pair, 4); return word; }
template <class H2> H2 __unpacked(unsigned word) { H2 pair; memcpy(&pair, &word, 4); return pair; }

// Adds to one half of a word or to both, and returns the word as it was.
template <class H2> H2 __add_atomically(unsigned *at, H2 value, bool to_low, bool to_high)
{
    for (unsigned seen = 0;;) {
        H2 old = __unpacked<H2>(seen), sum = old + value;
        unsigned found = atomicCAS(at, seen, __packed(H2(to_low ? sum.x : old.x, to_high ? sum.y : old.y)));
        if (found == seen)
            return old;
        seen = found;
    }
}

#define __HALVES(H, H2, name) \
    struct H { \
        unsigned short __##name##_bits; \
        H() = default; \
        H(float x) : __##name##_bits(__round_to_##name(x)) {} \
        template <class T, class = __numbers<T, T>> H(T x) : H(__narrowed(x)) {} \
        operator float() const { return __widen_##name(__##name##_bits); } \
    }; \
    struct alignas(4) H2 { \
        H x, y; \
        H2() = default; \
        H2(H x, H y) : x(x), y(y) {} \
    }; \
    H __ushort_as_##name(unsigned short bits) { H x; x.__##name##_bits = bits; return x; } \
    H __short_as_##name(short bits) { return __ushort_as_##name(bits); } \
    unsigned short __##name##_as_ushort(H x) { return x.__##name##_bits; } \
    short __##name##_as_short(H x) { return x.__##name##_bits; } \
    H __float2##name(float x) { return H(x); } \
    H __float2##name##_rn(float x) { return H(x); } \
    H __double2##name(double x) { return H(x); } \
    H __int2##name##_rn(int x) { return H(x); } \
    H __uint2##name##_rn(unsigned x) { return H(x); } \
    float __##name##2float(H x) { return x; } \
    int __##name##2int_rn(H x) { return __float2int_rn(x); } \
    int __##name##2int_rz(H x) { return __float2int_rz(x); } \
    H2 make_##name##2(H x, H y) { return H2(x, y); } \
    H2 __halves2##name##2(H x, H y) { return H2(x, y); } \
    H2 __##name##2##name##2(H x) { return H2(x, x); } \
    H2 __float2##name##2_rn(float x) { return H2(x, x); } \
    H2 __floats2##name##2_rn(float x, float y) { return H2(x, y); } \
    H2 __float22##name##2_rn(float2 v) { return H2(v.x, v.y); } \
    float2 __##name##22float2(H2 v) { return {v.x, v.y}; } \
    H __low2##name(H2 v) { return v.x; } \
    H __high2##name(H2 v) { return v.y; } \
    H2 __low2##name##2(H2 v) { return H2(v.x, v.x); } \
    H2 __high2##name##2(H2 v) { return H2(v.y, v.y); } \
    H2 __lowhigh2highlow(H2 v) { return H2(v.y, v.x); } \
    float __low2float(H2 v) { return v.x; } \
    float __high2float(H2 v) { return v.y; } \
    bool __hisnan(H x) { return isnan(float(x)); } \
    int __hisinf(H x) { return !isinf(float(x)) ? 0 : float(x) < 0 ? -1 : 1; } \
    __ARITHMETIC(H, H2, add, +) __ARITHMETIC(H, H2, sub, -) \
    __ARITHMETIC(H, H2, mul, *) __ARITHMETIC(H, H2, div, /) \
    __COMPARISON(H, H2, eq, ==) __COMPARISON(H, H2, ne, !=) __COMPARISON(H, H2, lt, <) \
    __COMPARISON(H, H2, le, <=) __COMPARISON(H, H2, gt, >) __COMPARISON(H, H2, ge, >=) \
    H2 __h2div(H2 a, H2 b) { return a / b; } \
    H &operator++(H &x) { return x += H(1.0f); } \
    H &operator--(H &x) { return x -= H(1.0f); } \
    H operator++(H &x, int) { H old = x; ++x; return old; } \
    H operator--(H &x, int) { H old = x; --x; return old; } \
    H operator+(H x) { return x; } \
    H operator-(H x) { return H(-float(x)); } \
    H2 operator-(H2 v) { return H2(-v.x, -v.y); } \
    H __hneg(H x) { return -x; } \
    H2 __hneg2(H2 v) { return -v; } \
    H __habs(H x) { return H(fabsf(x)); } \
    H2 __habs2(H2 v) { return H2(__habs(v.x), __habs(v.y)); } \
    H __hmax(H a, H b) { return H(fmaxf(a, b)); } \
    H __hmin(H a, H b) { return H(fminf(a, b)); } \
    H2 __hmax2(H2 a, H2 b) { return H2(__hmax(a.x, b.x), __hmax(a.y, b.y)); } \
    H2 __hmin2(H2 a, H2 b) { return H2(__hmin(a.x, b.x), __hmin(a.y, b.y)); } \
    H2 __hfma2(H2 a, H2 b, H2 c) \
    { \
        if (__fuses_pairs()) \
            return __unpacked<H2>(__fuse_##name(__packed(a), __packed(b), __packed(c))); \
        return H2(__fused(a.x, b.x, c.x), __fused(a.y, b.y, c.y)); \
    } \
    H __hfma(H a, H b, H c) { return __hfma2(H2(a, a), H2(b, b), H2(c, c)).x; } \
    H hrcp(H x) { return H(1 / float(x)); } \
    __FUNCTION(H, H2, sqrt) __FUNCTION(H, H2, rsqrt) __FUNCTION(H, H2, exp) __FUNCTION(H, H2, exp2) \
    __FUNCTION(H, H2, log) __FUNCTION(H, H2, log2) __FUNCTION(H, H2, sin) __FUNCTION(H, H2, cos) \
    __FUNCTION(H, H2, floor) __FUNCTION(H, H2, ceil) __FUNCTION(H, H2, rint) __FUNCTION(H, H2, trunc) \
    __SHUFFLE(H, H2, name, __shfl_sync, int) __SHUFFLE(H, H2, name, __shfl_up_sync, unsigned) \
    __SHUFFLE(H, H2, name, __shfl_down_sync, unsigned) __SHUFFLE(H, H2, name, __shfl_xor_sync, int) \
    H2 atomicAdd(H2 *at, H2 value) { return __add_atomically((unsigned *)at, value, true, true); } \
    H atomicAdd(H *at, H value) \
    { \
        bool is_high = (size_t)at & 2; \
        H2 old = __add_atomically((unsigned *)(at - is_high), H2(value, value), !is_high, is_high); \
        return is_high ? old.y : old.x; \
    }
__HALVES(__half, __half2, half)
__HALVES(__nv_bfloat16, __nv_bfloat162, bfloat16)

typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#undef __ARITHMETIC
#undef __COMPARISON
#undef __FUNCTION
#undef __SHUFFLE
#undef __HALVES
