// <math.h>, and CUDA's intrinsics for numbers.
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define INFINITY (1.0f / 0.0f)
#define NAN (0.0f / 0.0f)
#define HUGE_VALF INFINITY
#define HUGE_VAL (1.0 / 0.0)
#define MAXFLOAT 3.40282347e+38F

constexpr float CUDART_INF_F = INFINITY, CUDART_NAN_F = NAN, CUDART_PI_F = M_PI;
constexpr float CUDART_PIO2_F = M_PI_2, CUDART_PIO4_F = M_PI_4, CUDART_SQRT_TWO_F = M_SQRT2;
constexpr float CUDART_SQRT_HALF_F = M_SQRT1_2, CUDART_LN2_F = M_LN2, CUDART_L2E_F = M_LOG2E;
constexpr float CUDART_MAX_NORMAL_F = FLT_MAX;
constexpr double CUDART_INF = INFINITY, CUDART_NAN = NAN, CUDART_PI = M_PI;

template <class T> using __integer = std::enable_if_t<std::is_integral_v<T>>;
template <class A, class B> using __numbers = std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>>;

// As in C++, an integer or a mixed pair is computed in double.
#define __UNARY(name, opencl) \
    float name##f(float) = opencl; \
    float name(float) = opencl; \
    double name(double) = opencl; \
    template <class T, class = __integer<T>> double name(T x) { return name((double)x); }
#define __ONE(name) __UNARY(name, name)
#define __TWO(name) \
    float name##f(float, float) = name; \
    float name(float, float) = name; \
    double name(double, double) = name; \
    template <class A, class B, class = __numbers<A, B>> double name(A a, B b) { return name((double)a, (double)b); }
__ONE(acos) __ONE(acosh) __ONE(asin) __ONE(asinh) __ONE(atan) __ONE(atanh) __ONE(cbrt) __ONE(ceil)
__ONE(cos) __ONE(cosh) __ONE(cospi) __ONE(erf) __ONE(erfc) __ONE(exp) __ONE(exp10) __ONE(exp2)
__ONE(expm1) __ONE(fabs) __ONE(floor) __ONE(lgamma) __ONE(log) __ONE(log10) __ONE(log1p) __ONE(log2)
__ONE(logb) __ONE(rint) __ONE(round) __ONE(rsqrt) __ONE(sin) __ONE(sinh) __ONE(sinpi) __ONE(sqrt)
__ONE(tan) __ONE(tanh) __ONE(tgamma) __ONE(trunc) __UNARY(nearbyint, rint)
__TWO(atan2) __TWO(copysign) __TWO(fdim) __TWO(fmax) __TWO(fmin) __TWO(fmod) __TWO(hypot)
__TWO(nextafter) __TWO(pow) __TWO(remainder)

#define __OTHERS(T, f) \
    T fma##f(T, T, T) = fma; \
    T ldexp##f(T, int) = ldexp; \
    T scalbn##f(T, int) = ldexp; \
    int ilogb##f(T) = ilogb; \
    long lrint##f(T x) { return (long)rint(x); } \
    long lround##f(T x) { return (long)round(x); } \
    long long llrint##f(T x) { return (long long)rint(x); } \
    long long llround##f(T x) { return (long long)round(x); } \
    T rcbrt##f(T x) { return 1 / cbrt(x); } \
    T norm3d##f(T x, T y, T z) { return hypot(hypot(x, y), z); } \
    T normcdf##f(T x) { return erfc(-x * (T)M_SQRT1_2) / 2; } \
    void sincos##f(T x, T *sine, T *cosine) { *sine = sin(x); *cosine = cos(x); } \
    void sincospi##f(T x, T *sine, T *cosine) { *sine = sinpi(x); *cosine = cospi(x); } \
    T modf##f(T x, T *whole) { *whole = trunc(x); return copysign(isinf(x) ? 0 : x - trunc(x), x); } \
    T frexp##f(T x, int *power) { *power = x != 0 && isfinite(x) ? ilogb(x) + 1 : 0; return ldexp(x, -*power); }
#define __KINDS(T) \
    bool isnan(T) = isnan; \
    bool isinf(T) = isinf; \
    bool isfinite(T) = isfinite; \
    bool signbit(T) = signbit;
__KINDS(float) __KINDS(double)
template <class T, class = __integer<T>> bool isnan(T) { return false; }
template <class T, class = __integer<T>> bool isinf(T) { return false; }
template <class T, class = __integer<T>> bool isfinite(T) { return true; }
__OTHERS(float, f) __OTHERS(float, ) __OTHERS(double, )
template <class A, class B, class C, class = __numbers<A, B>, class = __numbers<B, C>>
double fma(A a, B b, C c) { return fma((double)a, (double)b, (double)c); }
template <class T, class = __integer<T>> double ldexp(T x, int power) { return ldexp((double)x, power); }

#define __ORDER(T, least, most) \
    T min(T, T) = least; \
    T max(T, T) = most;
__ORDER(int, min, max) __ORDER(unsigned, min, max) __ORDER(long, min, max)
__ORDER(unsigned long, min, max) __ORDER(long long, min, max) __ORDER(unsigned long long, min, max)
__ORDER(float, fmin, fmax) __ORDER(double, fmin, fmax)
template <class A, class B, class = __numbers<A, B>> auto min(A a, B b) { return min((decltype(a + b))a, (decltype(a + b))b); }
template <class A, class B, class = __numbers<A, B>> auto max(A a, B b) { return max((decltype(a + b))a, (decltype(a + b))b); }
unsigned umin(unsigned, unsigned) = min;
unsigned umax(unsigned, unsigned) = max;
long long llmin(long long, long long) = min;
long long llmax(long long, long long) = max;
int abs(int) = abs;
long abs(long) = abs;
long long abs(long long) = abs;
float abs(float) = fabs;
double abs(double) = fabs;
long labs(long) = abs;
long long llabs(long long) = abs;

// ---- Intrinsics

float __sinf(float);
float __cosf(float);
float __tanf(float);
float __expf(float);
float __exp10f(float);
float __logf(float);
float __log2f(float);
float __log10f(float);
float __powf(float, float);
float __saturatef(float);
float __fdividef(float, float) = native_divide;
float fdividef(float a, float b) { return a / b; }
void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x); *cosine = __cosf(x); }

#define __ROUNDED(T, letter) \
    T __##letter##add_rn(T, T); \
    T __##letter##mul_rn(T, T); \
    T __##letter##sub_rn(T a, T b) { return __##letter##add_rn(a, -b); } \
    T __##letter##div_rn(T a, T b) { return a / b; } \
    T __##letter##rcp_rn(T x) { return 1 / x; } \
    T __##letter##sqrt_rn(T) = sqrt;
__ROUNDED(float, f) __ROUNDED(double, d)
float __fmaf_rn(float, float, float) = fma;
double __fma_rn(double, double, double) = fma;
float __frsqrt_rn(float) = rsqrt;

int __float_as_int(float) = as_int;
unsigned __float_as_uint(float) = as_uint;
float __int_as_float(int) = as_float;
float __uint_as_float(unsigned) = as_float;
long long __double_as_longlong(double) = as_long;
double __longlong_as_double(long long) = as_double;
int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
int __double2loint(double x) { return __double_as_longlong(x); }
double __hiloint2double(int high, int low) { return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low); }

#define __TO_INTEGER(From, T, name, opencl) \
    T __##From##2##name##_rn(From) = convert_##opencl##_sat_rte; \
    T __##From##2##name##_rz(From) = convert_##opencl##_sat_rtz; \
    T __##From##2##name##_rd(From) = convert_##opencl##_sat_rtn; \
    T __##From##2##name##_ru(From) = convert_##opencl##_sat_rtp; \
    From __##name##2##From##_rn(T x) { return x; }
__TO_INTEGER(float, int, int, int) __TO_INTEGER(float, unsigned, uint, uint)
__TO_INTEGER(float, long long, ll, long) __TO_INTEGER(double, int, int, int)
__TO_INTEGER(double, unsigned, uint, uint) __TO_INTEGER(double, long long, ll, long)
float __double2float_rn(double x) { return x; }

int __popc(unsigned) = popcount;
int __popcll(unsigned long long) = popcount;
int __clz(int) = clz;
int __clzll(long long) = clz;
int __ffs(unsigned x) { return 32 - __clz(x & -x); }
int __ffsll(unsigned long long x) { return 64 - __clzll(x & -x); }
unsigned __brev(unsigned);
unsigned long long __brevll(unsigned long long x) { return (unsigned long long)__brev(x) << 32 | __brev(x >> 32); }
int __mulhi(int, int) = mul_hi;
unsigned __umulhi(unsigned, unsigned) = mul_hi;
long long __mul64hi(long long, long long) = mul_hi;
unsigned long long __umul64hi(unsigned long long, unsigned long long) = mul_hi;
int __hadd(int a, int b) { return ((long)a + b) >> 1; }
int __rhadd(int a, int b) { return ((long)a + b + 1) >> 1; }
int __mul24(int, int);
unsigned __umul24(unsigned, unsigned);
unsigned __sad(int a, int b, unsigned sum) { return sum + (a < b ? (unsigned)b - a : (unsigned)a - b); }
unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + (a < b ? b - a : a - b); }
unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) { return ((unsigned long)high << 32 | low) << (by & 31) >> 32; }
unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) { return ((unsigned long)high << 32 | low) >> (by & 31); }

unsigned __byte_perm(unsigned low, unsigned high, unsigned choice)
{
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= (((unsigned long)high << 32 | low) >> 8 * (choice >> 4 * i & 7) & 255) << 8 * i;
    return result;
}

int __dp4a(int a, int b, int sum)
{
    for (int i = 0; i < 32; i += 8)
        sum += (signed char)(a >> i) * (signed char)(b >> i);
    return sum;
}

unsigned __dp4a(unsigned a, unsigned b, unsigned sum)
{
    for (int i = 0; i < 32; i += 8)
        sum += (a >> i & 255) * (b >> i & 255);
    return sum;
}

#undef __UNARY
#undef __ONE
#undef __TWO
#undef __OTHERS
#undef __KINDS
#undef __ORDER
#undef __ROUNDED
#undef __TO_INTEGER
