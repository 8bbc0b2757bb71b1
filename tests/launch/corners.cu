// Rarer rules of C++, for test_language.py, in the manner of rules.cu.
#ifndef __CUDACC__
#include <climits>
#define __device__
#define __global__
#endif

#define SHOW(...) (out[0] = __LINE__, out[1] = (double)(__VA_ARGS__), out += 2)

// ---- Templates
template <auto value> __device__ int bytes()
{
    return sizeof value;
}

namespace library
{
template <class T> struct traits {
    enum { id = 1 };
};
} // namespace library
template <> struct library::traits<int> {
    enum { id = 2 };
};

template <class T> __device__ int which(T)
{
    return 1;
}
template <> __device__ int which(int *)
{
    return 2;
}
template <class T> __device__ int which(T *)
{
    return 3;
}

// ---- Operators
enum flag { one = 1, two };
namespace sums
{
__device__ int operator+(flag, flag)
{
    return 77;
}
} // namespace sums

struct base {
    int v;
    __device__ void operator=(int)
    {
        v = 9;
    }
    __device__ int operator-(base) const
    {
        return 1;
    }
};
struct derived : base {
    __device__ derived(int x = 0)
    {
        v = x;
    }
};
template <class T> __device__ int operator-(T, base)
{
    return 2;
}

struct pair {
    int x, y;
};
__device__ pair both(int x)
{
    return {x, x};
}
__device__ void operator+=(pair &a, pair b)
{
    a.x += b.x;
}

// ---- Copies and initial values
struct tracked {
    int v;
    __device__ tracked(int v) : v(v)
    {
    }
    __device__ tracked(const tracked &other) : v(other.v + 1)
    {
    }
    __device__ tracked(tracked &&other) : v(other.v + 100)
    {
    }
};
__device__ tracked passed(tracked t)
{
    return t;
}

struct greedy {
    int v = 0;
    greedy() = default;
    template <class T> __device__ greedy(T &other) : v(other.v + 10)
    {
    }
};

struct counter {
    mutable int calls;
    __device__ void call() const
    {
        calls++;
    }
};

union either {
    char c;
    int i = 500;
};

// ---- The preprocessor
#define KEPT 1
#pragma push_macro("KEPT")
#undef KEPT
#define KEPT 2
#pragma pop_macro("KEPT")

#if ULONG_MAX > 0xffffffff && ~0u == ULONG_MAX && -1 > 0u && (1 ? -1 : 0u) > 0 && '\n' == 10
#define WIDE (-0x80000000 < 0)
#endif

__global__ void rules(double *out)
{
    int n = 0;
    SHOW(bytes<1>() + 10 * bytes<1L>());
    SHOW(library::traits<int>::id + 10 * library::traits<char>::id);
    SHOW(which(&n) + 10 * which<int *>(&n));
    {
        using namespace sums;
        SHOW(one + two);
    }
    {
        using sums::operator+;
        SHOW(one + two);
    }
    SHOW(one + two);
    derived d;
    d = 3;
    SHOW(d.v);
    SHOW(d - base());
    pair pairs[2] = {};
    pairs[n++] = both(n + 5);
    pairs[n++] += both(n + 5);
    SHOW(pairs[0].x + 10 * pairs[1].x);
    SHOW(passed(2).v);
    greedy first, second = first;
    SHOW(second.v);
    const counter c{1};
    c.call();
    const int calls = c.calls;
    SHOW(calls);
    SHOW(either{}.i);
    float f = 2.5f;
    SHOW(static_cast<int &&>(f));
    SHOW(KEPT + WIDE + '\e' + (6 bitand compl 2));
}

#ifndef __CUDACC__
#include <cstdio>
int main()
{
    static double out[2000];
    rules(out);
    for (double *at = out; *at; at += 2)
        printf("%.0f %.17g\n", at[0], at[1]);
}
#endif
