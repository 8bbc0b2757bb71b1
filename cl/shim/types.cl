/* The element type T that DTYPE selects, and arithmetic that reads the same for every T. Sums,
 * differences and products with a `real` use the operators; other products use multiply. */

#define F32 1
#define F64 2
#define C64 3
#define C128 4
#define I32 5
#define I64 6
#define U8 7
#define U32 8
#define U64 9
#define F16 10
#define BOOL 11
#define I8 12
#define I16 13
#define U16 14

#define DTYPE_IS_COMPLEX(dtype) ((dtype) == C64 || (dtype) == C128)
#define DTYPE_IS_INTEGER(dtype) ((dtype) >= I32 && (dtype) != F16)
#define DTYPE_IS_DOUBLE(dtype) ((dtype) == F64 || (dtype) == C128)
#define DTYPE_BYTES(dtype)                                                                         \
    (((dtype) == U8 || (dtype) == I8 || (dtype) == BOOL)    ? 1                                    \
     : ((dtype) == F16 || (dtype) == I16 || (dtype) == U16) ? 2                                    \
     : (dtype) == C128                                      ? 16                                   \
     : ((dtype) == F32 || (dtype) == I32 || (dtype) == U32) ? 4                                    \
                                                            : 8)

/* The type that stores a dtype, for a kernel that has more than one. From F16 on it is only stored.
 */
#define TYPE_OF(dtype) TYPE_NUMBERED(dtype)
#define TYPE_NUMBERED(number) TYPE_##number
#define TYPE_1 float
#define TYPE_2 double
#define TYPE_3 float2
#define TYPE_4 double2
#define TYPE_5 int
#define TYPE_6 long
#define TYPE_7 uchar
#define TYPE_8 uint
#define TYPE_9 ulong
#define TYPE_10 ushort
#define TYPE_11 uchar
#define TYPE_12 signed char
#define TYPE_13 short
#define TYPE_14 ushort

#define IS_COMPLEX DTYPE_IS_COMPLEX(DTYPE)
#define IS_INTEGER DTYPE_IS_INTEGER(DTYPE)
#define IS_DOUBLE DTYPE_IS_DOUBLE(DTYPE)
#define T_BYTES DTYPE_BYTES(DTYPE)

typedef TYPE_OF(DTYPE) T;

#if DTYPE == C64
typedef float real;
#define make_T(re, im) make_float2((real)(re), (real)(im))
#elif DTYPE == C128
typedef double real;
#define make_T(re, im) make_double2((real)(re), (real)(im))
#else
typedef T real;
#define make_T(re, im) ((T)(re))
#endif

#define ZERO make_T(0, 0)
#define ONE make_T(1, 0)

#if IS_INTEGER
#define LOWEST ((T)((T)-1 < 0 ? 1UL << (8 * T_BYTES - 1) : 0))
#define HIGHEST ((T)~LOWEST)
#else
#define LOWEST make_T(-INFINITY, -INFINITY)
#define HIGHEST make_T(INFINITY, INFINITY)
#endif

DEVICE real real_part(T a)
{
#if IS_COMPLEX
    return a.x;
#else
    return a;
#endif
}

DEVICE real imag_part(T a)
{
#if IS_COMPLEX
    return a.y;
#else
    return 0;
#endif
}

DEVICE T conjugate(T a)
{
    return make_T(real_part(a), -imag_part(a));
}

DEVICE bool is_zero(T a)
{
    return real_part(a) == 0 && imag_part(a) == 0;
}

DEVICE T multiply(T a, T b)
{
#if IS_COMPLEX
    return make_T(fma(a.x, b.x, -a.y * b.y), fma(a.x, b.y, a.y * b.x));
#else
    return a * b;
#endif
}

/* a * b + c */
DEVICE T multiply_add(T a, T b, T c)
{
#if IS_COMPLEX
    return make_T(fma(a.x, b.x, fma(-a.y, b.y, c.x)), fma(a.x, b.y, fma(a.y, b.x, c.y)));
#elif IS_INTEGER || DTYPE == F16
    return a * b + c;
#else
    return fma(a, b, c);
#endif
}

/* Sixteen bytes of T, the widest that one instruction moves. */
#define PACK (16 / T_BYTES)

#if IS_DOUBLE
typedef double2 pack_bits;
#elif IS_INTEGER || DTYPE == F16
typedef uint4 pack_bits;
#else
typedef float4 pack_bits;
#endif

typedef union {
    pack_bits bits;
    T at[PACK];
} pack;

/* The address must be a multiple of 16 bytes. */
DEVICE pack load_pack(global const T *address)
{
    pack value;
    value.bits = *(global const pack_bits *)address;
    return value;
}

DEVICE void store_pack(global T *address, pack value)
{
    *(global pack_bits *)address = value.bits;
}

DEVICE pack load_local_pack(local const T *address)
{
    pack value;
    value.bits = *(local const pack_bits *)address;
    return value;
}

DEVICE void store_local_pack(local T *address, pack value)
{
    *(local pack_bits *)address = value.bits;
}
