// Atomic functions. Those for a block or for the system are the device's.
#define __ATOMIC(name, T) \
    T atomic##name(T *at, T value); \
    T atomic##name##_block(T *at, T value) { return atomic##name(at, value); } \
    T atomic##name##_system(T *at, T value) { return atomic##name(at, value); }
#define __ATOMICS(T) \
    __ATOMIC(Add, T) __ATOMIC(Min, T) __ATOMIC(Max, T) __ATOMIC(And, T) __ATOMIC(Or, T) \
    __ATOMIC(Xor, T) __ATOMIC(Exch, T) \
    T atomicCAS(T *at, T expected, T value); \
    T atomicCAS_block(T *at, T expected, T value) { return atomicCAS(at, expected, value); } \
    T atomicCAS_system(T *at, T expected, T value) { return atomicCAS(at, expected, value); }
__ATOMICS(int) __ATOMICS(unsigned) __ATOMICS(unsigned long long)
__ATOMIC(Sub, int) __ATOMIC(Sub, unsigned) __ATOMIC(Inc, unsigned) __ATOMIC(Dec, unsigned)
__ATOMIC(Min, long long) __ATOMIC(Max, long long)
__ATOMIC(Add, float) __ATOMIC(Exch, float) __ATOMIC(Add, double)

// nvcc has no more, but Weft takes every integer of 64 bits, and volatile memory.
#define __WIDE(name, As) \
    template <class T, class = std::enable_if_t<sizeof(T) == 8 && std::is_same_v<T, std::remove_cv_t<T>>, __integer<T>>> \
    T atomic##name(T *at, typename __same<T>::type value) { return atomic##name((As *)at, (As)value); } \
    template <class T, class Plain = std::remove_volatile_t<T>, class = std::enable_if_t<!std::is_same_v<T, Plain>>> \
    Plain atomic##name(T *at, std::remove_volatile_t<T> value) { return atomic##name((Plain *)at, value); }
#define __SIGNED_AS_T std::conditional_t<std::is_signed_v<T>, long long, unsigned long long>
__WIDE(Add, unsigned long long) __WIDE(And, unsigned long long) __WIDE(Or, unsigned long long)
__WIDE(Xor, unsigned long long) __WIDE(Exch, unsigned long long)
__WIDE(Min, __SIGNED_AS_T) __WIDE(Max, __SIGNED_AS_T)
template <class T, class = std::enable_if_t<sizeof(T) == 8, __integer<T>>>
T atomicSub(T *at, typename __same<T>::type value) { return atomicAdd(at, 0 - value); }
unsigned long atomicCAS(unsigned long *at, unsigned long expected, unsigned long value) { return atomicCAS((unsigned long long *)at, expected, value); }

#undef __ATOMIC
#undef __ATOMICS
#undef __WIDE
#undef __SIGNED_AS_T
