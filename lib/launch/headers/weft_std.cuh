// The parts of <type_traits>, <limits>, <utility> and <algorithm> that kernels use.
namespace std {

template <class T, T v> struct integral_constant {
    static constexpr T value = v;
    typedef T value_type;
    typedef integral_constant type;
    constexpr operator T() const { return v; }
    constexpr T operator()() const { return v; }
};
template <bool b> using bool_constant = integral_constant<bool, b>;
typedef bool_constant<true> true_type;
typedef bool_constant<false> false_type;

template <bool b, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool b, class T = void> using enable_if_t = typename enable_if<b, T>::type;

template <bool b, class T, class F> struct conditional { typedef T type; };
template <class T, class F> struct conditional<false, T, F> { typedef F type; };
template <bool b, class T, class F> using conditional_t = typename conditional<b, T, F>::type;

#define __REMOVE(name, pattern) \
    template <class T> struct name { typedef T type; }; \
    template <class T> struct name<pattern> { typedef T type; }; \
    template <class T> using name##_t = typename name<T>::type;
__REMOVE(remove_const, const T)
__REMOVE(remove_volatile, volatile T)
__REMOVE(remove_pointer, T *)
__REMOVE(remove_reference, T &)
template <class T> struct remove_reference<T &&> { typedef T type; };
template <class T> struct remove_cv { typedef remove_const_t<remove_volatile_t<T>> type; };
template <class T> using remove_cv_t = typename remove_cv<T>::type;
template <class T> struct __decayed { typedef remove_cv_t<T> type; };
template <class T, size_t n> struct __decayed<T[n]> { typedef T *type; };
template <class T> struct decay : __decayed<remove_reference_t<T>> {};
template <class T> using decay_t = typename decay<T>::type;

template <class A, class B> struct is_same : false_type {};
template <class A> struct is_same<A, A> : true_type {};
template <class A, class B> constexpr bool is_same_v = is_same<A, B>::value;

template <class T> struct numeric_limits {
    static constexpr bool is_specialized = false, is_integer = false, is_signed = false;
};
template <class T> struct numeric_limits<const T> : numeric_limits<T> {};
template <class T, T least, T most> struct __integer_limits {
    static constexpr bool is_specialized = true, is_integer = true, is_signed = least < 0;
    static constexpr bool has_infinity = false;
    static constexpr int digits = most == 1 ? 1 : 8 * sizeof(T) - is_signed;
    static constexpr T min() { return least; }
    static constexpr T lowest() { return least; }
    static constexpr T max() { return most; }
    static constexpr T epsilon() { return 0; }
    static constexpr T infinity() { return 0; }
};
#define __LIMITS(T, least, most) \
    template <> struct numeric_limits<T> : __integer_limits<T, least, most> {};
__LIMITS(bool, false, true)
__LIMITS(char, CHAR_MIN, CHAR_MAX)
__LIMITS(signed char, SCHAR_MIN, SCHAR_MAX)
__LIMITS(unsigned char, 0, UCHAR_MAX)
__LIMITS(short, SHRT_MIN, SHRT_MAX)
__LIMITS(unsigned short, 0, USHRT_MAX)
__LIMITS(int, INT_MIN, INT_MAX)
__LIMITS(unsigned, 0, UINT_MAX)
__LIMITS(long, LONG_MIN, LONG_MAX)
__LIMITS(unsigned long, 0, ULONG_MAX)
__LIMITS(long long, LLONG_MIN, LLONG_MAX)
__LIMITS(unsigned long long, 0, ULLONG_MAX)
#define __REAL_LIMITS(T, prefix, bits) \
    template <> struct numeric_limits<T> { \
        static constexpr bool is_specialized = true, is_integer = false, is_signed = true; \
        static constexpr bool has_infinity = true; \
        static constexpr int digits = bits; \
        static constexpr T min() { return prefix##_MIN; } \
        static constexpr T lowest() { return -prefix##_MAX; } \
        static constexpr T max() { return prefix##_MAX; } \
        static constexpr T epsilon() { return prefix##_EPSILON; } \
        static constexpr T infinity() { return 1.0f / 0.0f; } \
        static constexpr T quiet_NaN() { return 0.0f / 0.0f; } \
    };
__REAL_LIMITS(float, FLT, 24)
__REAL_LIMITS(double, DBL, 53)

#define __TRAIT(name, ...) \
    template <class T> struct name : bool_constant<(__VA_ARGS__)> {}; \
    template <class T> constexpr bool name##_v = name<T>::value;
__TRAIT(is_arithmetic, numeric_limits<remove_cv_t<T>>::is_specialized)
__TRAIT(is_integral, numeric_limits<remove_cv_t<T>>::is_integer)
__TRAIT(is_floating_point, is_arithmetic_v<T> && !is_integral_v<T>)
__TRAIT(is_signed, numeric_limits<remove_cv_t<T>>::is_signed)
__TRAIT(is_unsigned, is_integral_v<T> && !is_signed_v<T>)
__TRAIT(is_pointer, !is_same_v<remove_cv_t<T>, remove_pointer_t<remove_cv_t<T>>>)
__TRAIT(is_const, !is_same_v<T, remove_const_t<T>>)

template <class T> constexpr remove_reference_t<T> &&move(T &&x) { return static_cast<remove_reference_t<T> &&>(x); }
template <class T> constexpr T &&forward(remove_reference_t<T> &x) { return static_cast<T &&>(x); }
template <class T> T &&declval();
template <class T> constexpr void swap(T &a, T &b) { T kept = a; a = b; b = kept; }

// By value, so that the two may be in different kinds of memory.
template <class T> constexpr T min(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T max(T a, T b) { return a < b ? b : a; }
template <class T> constexpr T clamp(T x, T low, T high) { return x < low ? low : high < x ? high : x; }

template <class A, class B> struct pair { A first; B second; };
template <class A, class B> constexpr pair<A, B> make_pair(A a, B b) { return {a, b}; }

template <class T, size_t n> struct array {
    T __items[n];
    constexpr T &operator[](size_t i) { return __items[i]; }
    constexpr const T &operator[](size_t i) const { return __items[i]; }
    constexpr T *data() { return __items; }
    constexpr const T *data() const { return __items; }
    constexpr size_t size() const { return n; }
};

}

namespace cuda { namespace std = ::std; }

#undef __REMOVE
#undef __LIMITS
#undef __REAL_LIMITS
#undef __TRAIT
