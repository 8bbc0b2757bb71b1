// C++'s rules, for test_language.py. Each SHOW must give the same number through Weft as under g++.
#ifndef __CUDACC__
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#define __device__
#define __host__
#define __global__
#define __constant__
using std::abs;
#endif
#include <string>
#include <vector>

#define SHOW(...) (out[0] = __LINE__, out[1] = (double)(__VA_ARGS__), out += 2)
#define HD __host__ __device__

// The host's own C++ is never read.
template <class... T> struct host_only : std::vector<std::string> {
    virtual ~host_only()
    {
    }
    std::string raw = R"x(unbalanced ) " {)x";
};

// ---- Overloads
HD int which(int)
{
    return 1;
}
HD int which(unsigned)
{
    return 2;
}
HD int which(long)
{
    return 3;
}
HD int which(double)
{
    return 4;
}
HD int which(char)
{
    return 5;
}
HD int which(bool)
{
    return 6;
}
HD int which(const int *)
{
    return 7;
}
HD int which(int *)
{
    return 8;
}
HD int which(const void *)
{
    return 9;
}
HD int which(unsigned long)
{
    return 10;
}
HD int refers(int &)
{
    return 1;
}
HD int refers(const int &)
{
    return 2;
}
HD int refers(int &&)
{
    return 3;
}
HD int early(int)
{
    return 1;
}
HD int calls_early()
{
    return early(2.5);
}
HD int early(double)
{
    return 2;
}
HD int declared(int a, int b = 7);
HD int declared(int a, int b)
{
    return a * 10 + b;
}
HD short abs(short)
{
    return 99;
}
HD int &larger(int &a, int &b)
{
    return a > b ? a : b;
}

// ---- Templates
template <class T> HD int kind(T)
{
    return 1;
}
template <class T> HD int kind(T *)
{
    return 2;
}
template <class T> HD int kind(const T *)
{
    return 3;
}
template <> HD int kind<char>(char)
{
    return 4;
}
HD int kind(float)
{
    return 5;
}
template <class T, int N> HD int length(T (&)[N])
{
    return N;
}
template <class To, class From> HD To cast(From x)
{
    return To(x);
}
template <int N> struct factorial {
    static const long value = N * factorial<N - 1>::value;
};
template <> struct factorial<0> {
    enum { value = 1 };
};
template <class T, int N = 2> struct box {
    T items[N];
    static constexpr int size = N;
    HD T sum() const;
    template <class U> HD U first() const
    {
        return U(items[0]);
    }
};
template <class T, int N> HD T box<T, N>::sum() const
{
    T all = T();
    for (const auto &x : items)
        all += x;
    return all;
}
template <class T> struct traits {
    static const int id = 0;
};
template <class T> struct traits<T *> {
    static const int id = 1;
};
template <class T> struct traits<const T *> {
    static const int id = 2;
};
template <class T, int N> struct traits<box<T, N>> {
    static const int id = 10 + N;
    typedef T item;
};
template <class T, int N> HD T last(const box<T, N> &b)
{
    return b.items[N - 1];
}
template <class T> HD typename std::enable_if<std::is_integral<T>::value, int>::type only(T)
{
    return 1;
}
template <class T> HD typename std::enable_if<!std::is_integral<T>::value, int>::type only(T)
{
    return 2;
}
template <class T, std::enable_if_t<sizeof(T) == 8, int> = 0> HD int wide(T)
{
    return 8;
}
template <class T, std::enable_if_t<sizeof(T) != 8, int> = 0> HD int wide(T)
{
    return 0;
}
template <class T> using pair_of = box<T, 2>;
template <class T> constexpr T third = T(1) / 3;
template <int N> HD int count_down()
{
    if constexpr (N == 0)
        return 0;
    else
        return N + count_down<N - 1>();
}
template <class A, class B> HD auto add(A a, B b) -> decltype(a + b)
{
    return a + b;
}
template <class F> HD int twice(F f, int x)
{
    return f(f(x));
}
template <int (*f)(int)> HD int apply(int x)
{
    return f(x);
}
HD int triple(int x)
{
    return 3 * x;
}
template <class T> HD int forwarded(T &&x)
{
    return refers(static_cast<T &&>(x));
}

template <class T> HD int by_value(T)
{
    return 1;
}
HD int by_value(const box<int> &)
{
    return 2;
}
template <class T> HD int bound(T &)
{
    return 1;
}
template <class T> HD int bound(const T &)
{
    return 2;
}
HD int hidden()
{
    return 1;
}
struct has_hidden {
    HD int hidden()
    {
        return 2;
    }
};
template <class B> struct mixin : B {
    HD int get()
    {
        return 10 * hidden() + this->hidden();
    }
};

// ---- Constants
constexpr int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
constexpr unsigned log_of(unsigned n)
{
    unsigned k = 0;
    while (n >>= 1)
        ++k;
    return k;
}
struct point {
    int x, y;
    constexpr point(int a, int b) : x(a), y(a + b)
    {
    }
    constexpr int area() const
    {
        return x * y;
    }
};
constexpr point corner(2, 3);
__constant__ const float weights[2][3] = {1, 2, 3, {4}};
enum class colour : unsigned char { red = 200, green };
enum flags { a_flag = 1 << 3, b_flag, big_flag = 0x80000000 };
HD flags operator|(flags a, flags b)
{
    return flags(1000);
}

// ---- Structs
struct vec {
    float x = 1, y = 2;
    vec() = default;
    HD vec(float a, float b) : y(b), x(a)
    {
    }
    HD explicit vec(float a) : vec(a, -a)
    {
    }
    HD vec operator-() const
    {
        return {-x, -y};
    }
    HD vec &operator+=(const vec &o)
    {
        x += o.x;
        y += o.y;
        return *this;
    }
    HD float &operator[](int i)
    {
        return i ? y : x;
    }
    HD float operator[](int i) const
    {
        return 100;
    }
    HD float dot(const vec &o) const;
    HD friend vec operator*(float s, vec v)
    {
        return vec(s * v.x, s * v.y);
    }
    HD int scaled(int k)
    {
        return [=] { return k * x; }();
    }
};
HD float vec::dot(const vec &o) const
{
    return x * o.x + y * o.y;
}
HD vec operator+(vec a, const vec &b)
{
    return a += b;
}
struct meters {
    double v;
    HD meters(double m) : v(m)
    {
    }
    HD operator double() const
    {
        return v;
    }
};
struct counted {
    int copies;
    HD counted() : copies(0)
    {
    }
    HD counted(const counted &o) : copies(o.copies + 1)
    {
    }
    HD counted &operator=(const counted &)
    {
        copies = 50;
        return *this;
    }
};
HD int copies_of(counted c)
{
    return c.copies;
}
struct empty {
    HD int one() const
    {
        return 1;
    }
};
struct base {
    int b;
    HD base(int x) : b(x)
    {
    }
    HD int get() const
    {
        return b;
    }
};
struct derived : empty, base {
    int d[3];
    HD derived() : base(4), d{5}
    {
    }
    HD int both()
    {
        return get() + d[0] + d[2] + one();
    }
};
struct overlay {
    union {
        float f;
        unsigned u;
    };
    char tag;
};
struct alignas(16) aligned {
    char c;
};
struct holder {
    int &r;
    vec v[2];
};
typedef struct {
    short s;
    double d;
} plain, *plain_pointer;

struct left {
    struct node {
        HD int id();
        HD operator int();
        HD node();
        int v;
    };
};
struct right {
    struct node {
        HD int id();
    };
};
HD left::node::node() : v(8)
{
}
HD left::node::operator int()
{
    return v;
}
HD int left::node::id()
{
    return 1;
}
HD int right::node::id()
{
    return 2;
}
template <class T> struct shape {
    HD int id();
};
template <class T> struct shape<T *> {
    HD int id();
};
template <> struct shape<char> {
    HD int id();
};
template <class T> HD int shape<T *>::id()
{
    return 2;
}
HD int shape<char>::id()
{
    return 3;
}
template <class T> HD int shape<T>::id()
{
    return 1;
}
template <> HD int shape<long>::id()
{
    return 4;
}

namespace late
{
HD int chosen(double)
{
    return 2;
}
} // namespace late
HD int chosen(int)
{
    return 1;
}
HD int calls_chosen()
{
    return chosen(2.5);
}
using namespace late;

namespace outer
{
const int n = 1;
namespace inner
{
const int n = 2;
struct tag {
};
HD int found(tag)
{
    return n;
}
} // namespace inner
HD int own()
{
    return n + inner::n;
}
} // namespace outer
namespace shorter = outer::inner;

HD void overloads(double *&out)
{
    int i = 1, j = 5;
    const int c = 3;
    short s = 1;
    float f = -2.5f;
    SHOW(which(s));
    SHOW(which(1u));
    SHOW(which(f));
    SHOW(which('a'));
    SHOW(which(+'a'));
    SHOW(which(i < j));
    SHOW(which(&i));
    SHOW(which(&c));
    SHOW(which(&f));
    SHOW(which(2147483648));
    SHOW(which(0x80000000));
    SHOW(which(sizeof i));
    SHOW(which(i ? 'a' : 'b'));
    SHOW(which(1u + 1L));
    SHOW(refers(i));
    SHOW(refers(c));
    SHOW(refers(i + 1));
    SHOW(forwarded(i));
    SHOW(forwarded(4));
    SHOW(calls_early());
    SHOW(early(2.5));
    SHOW(declared(1));
    SHOW(declared(1, 2));
    SHOW(abs(f));
    SHOW(abs(s));
    SHOW(sizeof('a'));
    SHOW(sizeof(i < j));
    SHOW(sizeof "ab\n"
                "c");
    larger(i, j) = 9;
    SHOW(j);
    (i > 0 ? i : j) = 4;
    SHOW(i);
    ++ ++i;
    SHOW(i);
    (i += 2) *= 3;
    SHOW(i);
    const double &copy = i;
    i = 0;
    SHOW(copy);
    bool b = 0.5;
    b += 2;
    SHOW(b);
    SHOW(-1 < 1u);
    SHOW(-1L < 1u);
    SHOW(-7 / 2);
    SHOW(-7 % 2);
    SHOW(-8 >> 1);
    SHOW(~0u >> 4);
    SHOW((unsigned char)300);
    SHOW((char)200);
    SHOW('\x41' + '\n');
    SHOW(1'000 + 0b11 + 010);
    SHOW(0.1f);
    SHOW(0.1f + 0.2);
    SHOW(1e-320);
    SHOW(16777217 + 0.f);
    SHOW(int(-2.9));
    SHOW(0x1.8p1);
    s = 32767;
    s += f;
    SHOW(s);
    SHOW(std::min(3, j) + std::max<float>(f, 1));
    SHOW(std::numeric_limits<short>::lowest());
}

HD void templates(double *&out)
{
    int a[5] = {1, 2};
    const int *p = a;
    box<float, 3> b = {{1, 2, 4}};
    pair_of<box<int>> nested{1, 2, 3, 4};
    SHOW(kind(1));
    SHOW(kind(a));
    SHOW(kind(p));
    SHOW(kind('c'));
    SHOW(kind(1.f));
    SHOW(kind<>(1.f));
    SHOW(length(a));
    SHOW(cast<int>(2.7));
    SHOW(cast<int, float>(3));
    SHOW(factorial<12>::value);
    SHOW(b.sum());
    SHOW(b.first<int>() + b.size);
    SHOW(last(b));
    SHOW(last(nested).sum());
    SHOW(traits<int>::id);
    SHOW(traits<int *>::id);
    SHOW(traits<decltype(p)>::id);
    SHOW(traits<box<char, (8 >> 1)>>::id);
    SHOW(sizeof(traits<box<short>>::item));
    SHOW(only(1));
    SHOW(only(1.0));
    SHOW(wide(1.0));
    SHOW(wide(1));
    SHOW(third<float>);
    SHOW(third<int>);
    SHOW(count_down<10>());
    SHOW(sizeof add(1, 2.0));
    SHOW(twice(triple, 2));
    SHOW(apply<triple>(5));
    SHOW(std::is_same_v<std::decay_t<const int &>, int>);
    SHOW(std::is_same<long, long long>::value);
    const int fixed = 1;
    SHOW(by_value(nested.items[0]));
    SHOW(bound(a[0]));
    SHOW(bound(fixed));
    SHOW(bound(1));
    SHOW(mixin<has_hidden>().get());
    SHOW(std::is_same_v<decltype(fixed), const int>);
    SHOW(add(1,
#ifdef NOT_DEFINED
             2
#else
             3
#endif
             ));
    int calls = 0, step = 4;
    auto next = [&calls, step](int x) {
        calls++;
        return x + step;
    };
    step = 100;
    SHOW(twice(next, 1));
    SHOW(calls);
    auto all = [&] { return [&](int k) { return a[k] + step; }(1); };
    SHOW(all());
    std::array<int, 3> three = {7, 8, 9};
    std::swap(three[0], three[2]);
    SHOW(three[0] + three.size());
}

HD void constants(double *&out)
{
    char sized[fibonacci(10)], text[] = "abc";
    constexpr int table[] = {3, 1, 4};
    int by_table[table[2]];
    SHOW(sizeof sized);
    SHOW(sizeof by_table);
    SHOW(text[1] + sizeof text);
    SHOW(fibonacci(12));
    SHOW(box<int, log_of(1024)>::size);
    SHOW(box<int, corner.area()>::size);
    SHOW(corner.y);
    SHOW(weights[0][2] + weights[1][0] + weights[1][2]);
    SHOW((int)colour::green);
    SHOW(sizeof(colour));
    SHOW(b_flag * 2);
    SHOW(a_flag | b_flag);
    SHOW(a_flag | 1);
    SHOW(big_flag > 0);
    SHOW(colour::red < colour::green);
    for (int k = 0; k < 4; k++)
        switch (k) {
        case fibonacci(1):
            SHOW(10);
        case 2:
            SHOW(20);
            break;
        default:
            if (int twice = 2 * k; twice > 2)
                SHOW(twice);
            else
                continue;
        }
    SHOW(outer::own());
    SHOW(found(shorter::tag()));
    using namespace outer::inner;
    SHOW(n);
    {
        using outer::n;
        SHOW(n);
    }
}

HD void structs(double *&out)
{
    vec a, b(3, 4), many[3], zero{}, c{5};
    const vec fixed = -b;
    SHOW(a.y + many[2].x + zero.y);
    SHOW(c.y);
    SHOW(fixed.x);
    SHOW((a + b + 2 * c).dot(b));
    b[1] = 7;
    SHOW(b.y);
    SHOW(fixed[0]);
    SHOW(b.scaled(3));
    (a += b) += {1, 1};
    SHOW(a.x);
    meters m = 2.5;
    SHOW(m * 2);
    SHOW(which(m));
    SHOW(m > 2 ? 1 : 0);
    counted first, second = first;
    SHOW(second.copies);
    SHOW(copies_of(second));
    SHOW(copies_of(counted()));
    first = second;
    SHOW(first.copies);
    derived d;
    const base &part = d;
    base sliced = d;
    SHOW(d.both());
    SHOW(part.get() + sliced.b);
    SHOW(sizeof d);
    SHOW(sizeof(empty));
    overlay o;
    o.f = 1;
    SHOW(o.u);
    SHOW(sizeof o);
    SHOW(sizeof(aligned) + alignof(plain));
    int target = 1;
    holder h{target};
    h.r = 6;
    SHOW(target + h.v[1].y);
    plain value = {.s = 2, .d = 0.5};
    plain_pointer at = &value;
    SHOW(at->d + (*at).s);
    SHOW(plain().d);
    struct local {
        int k;
        HD int doubled()
        {
            return 2 * k;
        }
    } own = {4};
    SHOW(own.doubled());
    SHOW(left::node().id() + 10 * right::node().id() + 100 * left::node());
    SHOW(shape<int>().id());
    SHOW(shape<int *>().id());
    SHOW(shape<char>().id());
    SHOW(shape<long>().id());
    SHOW(calls_chosen());
    SHOW(chosen(2.5));
}

__global__ void rules(double *out)
{
    overloads(out);
    templates(out);
    constants(out);
    structs(out);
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
