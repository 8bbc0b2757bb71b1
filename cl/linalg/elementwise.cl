/* A formula of lib/linalg/problem.h at each element. A work-item takes WIDTH neighbours, which are
 * one pack of x and of y, and share their coefficients. */
#include "cl/linalg/stack.cl"
#include "cl/shim/index.cl"

#define WRITES_X (FORMULA >= WF_SWAP && FORMULA <= WF_MIX)

DEFINE_INDEX_MAP(layout, RANK, 6)

/* As `scale`, a real factor keeps an infinite part apart from the other. */
DEVICE T scale_add(T factor, T value, T sum)
{
#if IS_COMPLEX
    if (factor.y == 0)
        return make_T(fma(factor.x, value.x, sum.x), fma(factor.x, value.y, sum.y));
#endif
    return multiply_add(factor, value, sum);
}

DEVICE T new_x(T x, T y, T p, T q)
{
    return FORMULA == WF_SWAP ? y : scale_add(p, x, scale(q, y));
}

DEVICE T new_y(T x, T y, T p, T q, T r, T s)
{
#if FORMULA == WF_AXPBY
    T kept = is_zero(q) ? ZERO : is_zero(q - ONE) ? y : scale(q, y);
    return is_zero(p) ? kept : scale_add(p, x, kept);
#elif FORMULA == WF_SWAP
    return x;
#elif FORMULA == WF_ROTATE
    return scale_add(p, y, -scale(conjugate(q), x));
#elif FORMULA == WF_MIX
    return scale_add(r, x, scale(s, y));
#elif FORMULA == WF_PRODUCT
    return scale(p, x);
#elif FORMULA == WF_QUOTIENT
    return is_zero(p) ? x : quotient(x, p);
#elif FORMULA == WF_CUT_QUOTIENT
    return real_part(p) <= real_part(q) * real_part(r) ? ZERO : x / real_part(p);
#elif FORMULA == WF_SIGNED
    return real_part(p) < 0 ? -x : x;
#elif FORMULA == WF_LEANS
    return make_T(fmin(real_part(p), real_part(q)) > real_part(s) &&
                      magnitude(x) > real_part(r) * sqrt(real_part(p)) * sqrt(real_part(q)),
                  0);
#elif FORMULA == WF_POWER_OF_TWO
    return is_zero(x) ? ONE : isfinite(real_part(x)) ? make_T(power_under(real_part(x)), 0) : p;
#elif FORMULA == WF_PART_OF_FACTOR
    real all = power_of_factor(p), norm = real_part(x);
    real wanted = isnan(norm) ? all : real_part(all < 1 ? q : r) / power_under(norm);
    return make_T(fmin(fmax(wanted, fmin(all, (real)1)), fmax(all, (real)1)), 0);
#elif FORMULA <= WF_GIVENS_RADIUS
    T phase = x / power_of(x);
    phase = is_zero(x) ? ONE : phase / modulus(phase);
    real unit = fmax(power_of(x), power_of(p));
    x = x / unit, p = p / unit;
    real length = hypot(modulus(x), modulus(p));
    if (FORMULA == WF_GIVENS_RADIUS)
        return phase * length * unit;
    if (FORMULA == WF_GIVENS_COSINE)
        return make_T(length == 0 ? 1 : modulus(x) / length, 0);
    return length == 0 ? ZERO : multiply(phase, conjugate(p) / length);
#else
    reflector h = reflector_of(p, hypot(modulus(p), real_part(q)), !is_zero(q));
    return FORMULA == WF_REFLECTOR_HEAD  ? h.beta
           : FORMULA == WF_REFLECTOR_TAU ? h.tau
                                         : quotient(x, h.divisor);
#endif
}

DEVICE pack load_run(global const T *address)
{
    pack run;
    if (WIDTH > 1)
        return load_pack(address);
    run.at[0] = *address;
    return run;
}

DEVICE void store_run(global T *address, pack run)
{
    if (WIDTH > 1)
        store_pack(address, run);
    else
        *address = run.at[0];
}

/* For y, x, p, q, r and s: an offset into the buffer, or where that is null, the value. */
typedef struct {
    union {
        long offset, room[2];
        T value;
    } of[6];
} operands;

#define PLACE(name, number) (name##_buffer + given.of[number].offset + at[number])
#define COEFFICIENT(name, number) (name##_buffer ? *PLACE(name, number) : given.of[number].value)

KERNEL(ITEMS)
void elementwise(layout map, global T *y_buffer, global T *x_buffer, global const T *p_buffer,
                 global const T *q_buffer, global const T *r_buffer, global const T *s_buffer,
                 operands given, long runs)
{
    long index = (long)GROUP * ITEMS + ITEM;
    if (index >= runs)
        return;
    long at[6];
    layout_offsets(&map, index, at);
    pack x, y;
    UNROLL
    for (int i = 0; i < WIDTH; i++)
        x.at[i] = y.at[i] = given.of[1].value;
    if (x_buffer)
        x = load_run(PLACE(x, 1));
    if (FORMULA <= WF_MIX)
        y = load_run(PLACE(y, 0));
    T p = COEFFICIENT(p, 2), q = COEFFICIENT(q, 3), r = COEFFICIENT(r, 4), s = COEFFICIENT(s, 5);
    UNROLL
    for (int i = 0; i < WIDTH; i++) {
        T old_x = x.at[i];
        if (WRITES_X)
            x.at[i] = new_x(old_x, y.at[i], p, q);
        y.at[i] = new_y(old_x, y.at[i], p, q, r, s);
    }
    store_run(PLACE(y, 0), y);
    if (WRITES_X)
        store_run(PLACE(x, 1), x);
}
