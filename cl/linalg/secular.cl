/* The phases of one merge of divide and conquer, which lib/linalg/problem.h describes. A subgroup
 * of lanes has one root, weight or vector; in the other phases a work-item has one pole, merge or
 * vector. */
#include "cl/linalg/stack.cl"

#if IS_DOUBLE
typedef long bits;
#define as_bits as_long
#define as_T as_double
#else
typedef int bits;
#define as_bits as_int
#define as_T as_float
#endif

/* The kept poles come first, ascending, and the deflated ones fill the rest from the end. */
typedef struct {
    global T *reals;
    global int *integers;
    int n;
    T rho; /* its size */
} merge;

#define REALS(row) (m.reals + (row)*m.n)
#define INTEGERS(row) (m.integers + (row)*m.n)
#define KEPT INTEGERS(WF_COUNTS)[0]
#define ROTATIONS INTEGERS(WF_COUNTS)[1]

DEVICE T over_subgroup(lane_scratch lanes, T value, bool multiplies)
{
    for (int step = 1; step < SUBGROUP; step *= 2) {
        T other = shuffle_T(lanes, value, LANE ^ step);
        value = multiplies ? value * other : value + other;
    }
    return value;
}

DEVICE void put(merge m, int slot, T pole, T weight, int place)
{
    REALS(WF_POLES)[slot] = pole;
    REALS(WF_WEIGHTS)[slot] = weight;
    INTEGERS(WF_PLACES)[slot] = place;
}

/* Each pole is held back until the next one shows whether the two are too close to keep both. */
DEVICE void deflate(merge m, T tolerance)
{
    int kept = 0, last = m.n, rotations = 0, held = -1;
    T held_pole = 0, held_z = 0;
    for (int j = 0; j < m.n; j++) {
        T pole = REALS(WF_SORTED)[j], z = REALS(WF_SORTED_Z)[j];
        int place = INTEGERS(WF_SORTED_PLACES)[j];
        if (!(m.rho * fabs(z) > tolerance)) {
            put(m, --last, pole, 0, place);
            continue;
        }
        T gap = pole - held_pole, squares = z * z + held_z * held_z;
        if (held >= 0 && fabs(gap * z * held_z) > tolerance * squares) {
            put(m, kept++, held_pole, held_z, held);
        } else if (held >= 0) {
            T length = sqrt(squares), sine = held_z / length;
            REALS(WF_COSINES)[rotations] = z / length;
            REALS(WF_SINES)[rotations] = sine;
            INTEGERS(WF_FIRSTS)[rotations] = held;
            INTEGERS(WF_SECONDS)[rotations++] = place;
            put(m, --last, held_pole + sine * sine * gap, 0, held);
            pole = fmax(pole - sine * sine * gap, held_pole);
            z = length;
        }
        held = place, held_pole = pole, held_z = z;
    }
    if (held >= 0)
        put(m, kept++, held_pole, held_z, held);
    KEPT = kept;
    ROTATIONS = rotations;
}

DEVICE bool is_past_root(lane_scratch lanes, merge m, int kept, T origin, T offset)
{
    T sum = 0;
    for (int j = MEMBER; j < kept; j += SUBGROUP)
        sum +=
            REALS(WF_WEIGHTS)[j] * REALS(WF_WEIGHTS)[j] / ((REALS(WF_POLES)[j] - origin) - offset);
    return 1 + m.rho * over_subgroup(lanes, sum, false) > 0;
}

/* Bisects the bits of the offset, which finds it to the last one however small it is. */
DEVICE void find_root(lane_scratch lanes, merge m, int i, int kept)
{
    bool last = i >= kept - 1;
    T left = REALS(WF_POLES)[i], right = last ? left : REALS(WF_POLES)[i + 1];
    T reach = last ? 4 * m.rho : (right - left) / 2;
    bool from_left = is_past_root(lanes, m, kept, left, reach) || last;
    T origin = from_left ? left : right, direction = from_left ? 1 : -1;
    bits low = 0, high = as_bits(fabs(reach));
    for (int step = 1; step < 8 * T_BYTES; step++) {
        bits middle = high - (high - low) / 2;
        bool beyond = is_past_root(lanes, m, kept, origin, direction * as_T(middle)) == from_left;
        low = beyond ? low : middle;
        high = beyond ? middle : high;
    }
    if (MEMBER == 0 && i < kept) {
        REALS(WF_ORIGINS)[i] = origin;
        REALS(WF_OFFSETS)[i] = direction * as_T(high);
    }
}

/* Root i less pole j. */
DEVICE T distance_of(merge m, int i, int j)
{
    return (REALS(WF_ORIGINS)[i] - REALS(WF_POLES)[j]) + REALS(WF_OFFSETS)[i];
}

DEVICE void refit(lane_scratch lanes, merge m, int j, int kept)
{
    T product = 1;
    for (int i = MEMBER; i < kept; i += SUBGROUP)
        product *=
            distance_of(m, i, j) / (i == j ? m.rho : REALS(WF_POLES)[i] - REALS(WF_POLES)[j]);
    product = over_subgroup(lanes, product, true);
    if (MEMBER == 0 && j < kept)
        REALS(WF_REFITTED)[j] = copysign(sqrt(product), REALS(WF_WEIGHTS)[j]);
}

/* Of root i's vector, in a scale at which none overflows. */
DEVICE T component(merge m, int i, int j)
{
    return REALS(WF_REFITTED)[j] * (REALS(WF_OFFSETS)[i] / distance_of(m, i, j));
}

DEVICE void form_vector(lane_scratch lanes, merge m, int i, int kept, int n, global T *vector)
{
    T squares = 0;
    for (int j = MEMBER; j < kept; j += SUBGROUP)
        squares += component(m, i, j) * component(m, i, j);
    T length = sqrt(over_subgroup(lanes, squares, false));
    for (int j = MEMBER; j < n; j += SUBGROUP)
        vector[INTEGERS(WF_PLACES)[j]] =
            j < kept ? component(m, i, j) / length : kept == 0 && j == i;
}

DEVICE void rotate_back(merge m, global T *vector)
{
    for (int r = ROTATIONS - 1; r >= 0; r--) {
        int first = INTEGERS(WF_FIRSTS)[r], second = INTEGERS(WF_SECONDS)[r];
        T x = vector[first], y = vector[second];
        vector[first] = REALS(WF_COSINES)[r] * x + REALS(WF_SINES)[r] * y;
        vector[second] = REALS(WF_COSINES)[r] * y - REALS(WF_SINES)[r] * x;
    }
}

#define PARAMETERS                                                                                 \
    STACK(T, values), STACK(const T, z), STACK(const T, rho), STACK(T, vectors), STACK(T, reals),  \
        STACK(int, integers), long batch, int n, T tolerance, int phase
#define MERGE(number)                                                                              \
    {                                                                                              \
        &AT(reals, number, 0, 0), &AT(integers, number, 0, 0), n, fabs(AT(rho, number, 0, 0))      \
    }
#define SIGN(number) (AT(rho, number, 0, 0) < 0 ? -1 : 1)

KERNEL(ITEMS)
void by_items(PARAMETERS)
{
    long task = (long)GROUP * ITEMS + ITEM;
    long number = phase == WF_DEFLATE ? GROUP : task / n;
    int i = phase == WF_DEFLATE ? ITEM : task % n;
    if (number >= batch)
        return;
    merge m = MERGE(number);
    if (phase == WF_DEFLATE && i == 0)
        deflate(m, tolerance);
    if (phase == WF_ROTATE_BACK)
        rotate_back(m, &AT(vectors, number, i, 0));
    if (phase != WF_SORT_POLES)
        return;
    T sign = SIGN(number), pole = sign * AT(values, number, i, 0);
    int place = 0;
    for (int j = 0; j < n; j++) {
        T other = sign * AT(values, number, j, 0);
        place += is_less(other, pole) || (j < i && !is_less(pole, other));
    }
    REALS(WF_SORTED)[place] = pole;
    REALS(WF_SORTED_Z)[place] = AT(z, number, i / (n / 2), i % (n / 2));
    INTEGERS(WF_SORTED_PLACES)[place] = i;
}

/* A subgroup with nothing to do goes along with no poles. */
#define SUBGROUP_TASK                                                                              \
    LANE_SCRATCH(ITEMS);                                                                           \
    long task = (long)GROUP * SUBGROUPS + SUBGROUP_NUMBER;                                         \
    long number = min(task / n, batch - 1);                                                        \
    int i = task % n;                                                                              \
    merge m = MERGE(number);                                                                       \
    int kept = task / n < batch && i < KEPT ? KEPT : 0

KERNEL(ITEMS)
void find_roots(PARAMETERS)
{
    SUBGROUP_TASK;
    find_root(lanes, m, i, kept);
}

KERNEL(ITEMS)
void refit_weights(PARAMETERS)
{
    SUBGROUP_TASK;
    refit(lanes, m, i, kept);
}

KERNEL(ITEMS)
void form_vectors(PARAMETERS)
{
    SUBGROUP_TASK;
    form_vector(lanes, m, i, kept, task / n < batch ? n : 0, &AT(vectors, number, i, 0));
    if (MEMBER == 0 && task / n < batch)
        AT(values, number, i, 0) =
            SIGN(number) *
            (kept ? REALS(WF_ORIGINS)[i] + REALS(WF_OFFSETS)[i] : REALS(WF_POLES)[i]);
}
