// What nvcc puts in front of every file. These headers are in the CUDA that the translator reads,
// with three additions. Every function here is for the device. One without a body is built in: it
// is itself in CUDA, and cuda_NAME of cl/shim/from_cuda.cl in OpenCL. With "= name" it is OpenCL's
// function of that name. Nothing is parsed until a kernel uses it.
#pragma once

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDA_ARCH__ 700
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define CUDART_VERSION 12000
#define __CUDA_RUNTIME_H__
#define __cplusplus 201703L
#define __STDC__ 1
#define __GNUC__ 12
#define __GNUC_MINOR__ 2
#define __linux__ 1
#define __linux 1
#define __unix__ 1
#define __x86_64__ 1
#define __LP64__ 1
#define _LP64 1
#define __has_include __has_include

#define __forceinline__ inline
#define __inline__ inline
#define __inline inline
#define __noinline__
#define __grid_constant__
#define __extension__
#define __asm__ asm
#define __asm asm
#define __volatile__ volatile
#define __alignof__ alignof
#define __alignof alignof
#define __builtin_align__(bytes) __align__(bytes)
#define __builtin_expect(value, likely) (value)
#define __builtin_assume(condition) ((void)0)
#define __builtin_unreachable() ((void)0)
#define _Static_assert static_assert
#define and &&
#define or ||
#define not !
#define xor ^
#define bitand &
#define bitor |
#define compl ~
#define not_eq !=
#define and_eq &=
#define or_eq |=
#define xor_eq ^=

#define NULL 0L
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

#define CHAR_BIT 8
#define CHAR_MAX 127
#define CHAR_MIN (-128)
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-2147483647 - 1)
#define UINT_MAX 4294967295U
#define LONG_MAX 9223372036854775807L
#define LONG_MIN (-9223372036854775807L - 1)
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MAX 9223372036854775807LL
#define LLONG_MIN (-9223372036854775807LL - 1)
#define ULLONG_MAX 18446744073709551615ULL

typedef signed char int8_t;
typedef unsigned char uint8_t, uchar, u_char;
typedef short int16_t;
typedef unsigned short uint16_t, ushort;
typedef int int32_t;
typedef unsigned uint32_t, uint, u_int;
typedef long int64_t, ptrdiff_t, intptr_t, ssize_t, intmax_t, clock_t;
typedef unsigned long uint64_t, size_t, uintptr_t, ulong, uintmax_t;
typedef decltype(nullptr) nullptr_t;

// A file may use these without their headers, or define them itself.
constexpr int32_t INT32_MAX = INT_MAX, INT32_MIN = INT_MIN;
constexpr uint32_t UINT32_MAX = UINT_MAX;
constexpr int64_t INT64_MAX = LONG_MAX, INT64_MIN = LONG_MIN;
constexpr uint64_t UINT64_MAX = ULONG_MAX, SIZE_MAX = ULONG_MAX;
constexpr float FLT_MAX = 0x1.fffffep127f, FLT_MIN = 0x1p-126f, FLT_EPSILON = 0x1p-23f;
constexpr double DBL_MAX = 0x1.fffffffffffffp1023, DBL_MIN = 0x1p-1022, DBL_EPSILON = 0x1p-52;

int printf(const char *format, ...) = printf;
void memcpy(void *to, const void *from, size_t bytes);
void memset(void *to, int byte, size_t bytes);
void __fail_at(int line);
#define __trap() __fail_at(__LINE__)

template <class T> T *__builtin_assume_aligned(T *pointer, size_t) { return pointer; }

// The hints for caches are dropped.
template <class T> T __ldg(const T *from) { return *from; }
template <class T> T __ldca(const T *from) { return *from; }
template <class T> T __ldcs(const T *from) { return *from; }
template <class T> T __ldlu(const T *from) { return *from; }
template <class T> struct __same { typedef T type; };
template <class T> void __stcs(T *to, typename __same<T>::type value) { *to = value; }
template <class T> void __stcg(T *to, typename __same<T>::type value) { *to = value; }
template <class T> void __stwb(T *to, typename __same<T>::type value) { *to = value; }
template <class T> void __stwt(T *to, typename __same<T>::type value) { *to = value; }

// These must not be served from a stale cache.
template <class T> T __ldcv(const T *from)
{
    T value;
    if constexpr (sizeof(T) % 4 == 0 && alignof(T) >= 4)
        for (int i = 0; i < sizeof(T) / 4; i++) {
            unsigned word = ((const volatile unsigned *)from)[i];
            memcpy((char *)&value + 4 * i, &word, 4);
        }
    else
        for (int i = 0; i < sizeof(T); i++)
            ((char *)&value)[i] = ((const volatile char *)from)[i];
    return value;
}
template <class T> T __ldcg(const T *from) { return __ldcv(from); }

#include <weft_std.h>
#include <weft_vectors.h>
#include <weft_math.h>
#include <weft_threads.h>
#include <weft_atomics.h>
#include <weft_halves.h>
#include <weft_groups.h>
