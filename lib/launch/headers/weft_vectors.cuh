// CUDA's vectors. As in CUDA, three elements take the room of three.
#define __VECTORS(name, T) \
    struct name##1 { T x; }; \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; }; \
    struct name##3 { T x, y, z; }; \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
    constexpr name##1 make_##name##1(T x) { return {x}; } \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; } \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
__VECTORS(char, signed char)
__VECTORS(uchar, unsigned char)
__VECTORS(short, short)
__VECTORS(ushort, unsigned short)
__VECTORS(int, int)
__VECTORS(uint, unsigned)
__VECTORS(long, long)
__VECTORS(ulong, unsigned long)
__VECTORS(longlong, long long)
__VECTORS(ulonglong, unsigned long long)
__VECTORS(float, float)
__VECTORS(double, double)
#undef __VECTORS

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};

// From <cuComplex.h>, without the quotient and the magnitude.
typedef float2 cuFloatComplex, cuComplex, cufftComplex;
typedef double2 cuDoubleComplex, cufftDoubleComplex;
typedef float cufftReal;
typedef double cufftDoubleReal;
#define __COMPLEX(C, T, f) \
    C make_##C(T x, T y) { return {x, y}; } \
    T cuCreal##f(C a) { return a.x; } \
    T cuCimag##f(C a) { return a.y; } \
    C cuConj##f(C a) { return {a.x, -a.y}; } \
    C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; } \
    C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; } \
    C cuCmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
__COMPLEX(cuFloatComplex, float, f)
__COMPLEX(cuDoubleComplex, double, )
cuComplex make_cuComplex(float x, float y) { return {x, y}; }
#undef __COMPLEX
