/* The steps between the transforms of a composed algorithm, one task a work-item. They share one
 * program, as a long transform would otherwise wait for several builds. */
#include "cl/fft/formulas.cl"
#include "cl/shim/index.cl"

DEFINE_INDEX_MAP(task_map, RANK, 3)

/* Arrays come as their parts, as a gather may have a real one on either side. */
typedef struct {
    global real *parts;
    long origin, stride;
    bool is_real;
    T scale;
} line;

DEVICE T read_element(line l, long k)
{
    long at = l.origin + k * l.stride;
    T value = l.is_real ? make_T(l.parts[at], 0) : ((global const T *)l.parts)[at];
    return make_T(value.x, value.y * l.scale.y);
}

DEVICE void write_element(line l, long k, T value)
{
    long at = l.origin + k * l.stride;
    if (l.is_real)
        l.parts[at] = value.x * l.scale.x;
    else
        ((global T *)l.parts)[at] = make_T(value.x * l.scale.x, value.y * l.scale.y);
}

DEVICE void untangle_ends(int kind, line from, line to, long k, long points, roots of)
{
    T a = read_element(from, k);
    T b = read_element(from, kind == WF_STEP_UNTANGLE_PAIRS && k == 0 ? 0 : points - k);
    if (kind == WF_STEP_UNTANGLE_BINS && k == 0)
        a.y = b.y = 0;
    T root = root_of(of, k);
    write_element(to, k, untangle(a, b, root));
    if (2 * k != points && (kind == WF_STEP_UNTANGLE_PAIRS || k != 0))
        write_element(to, points - k, untangle(b, a, make_T(-root.x, root.y)));
}

KERNEL(ITEMS)
void fft_step(ARRAY(real, in), ARRAY(real, out), task_map map, long tasks, int kind, int in_is_real,
              int out_is_real, long in_stride, long out_stride, long points, real in_sign,
              real out_sign, real scale, LOOKUP(T, table), int shift, LOOKUP(int, index),
              int tap_count)
{
    long task = (long)GROUP * ITEMS + ITEM, offsets[3];
    if (task >= tasks)
        return;
    task_map_offsets(&map, task, offsets);
    line from = {in_buffer, in_offset + offsets[0], in_stride, in_is_real != 0, make_T(1, in_sign)};
    line to = {out_buffer, out_offset + offsets[1], out_stride, out_is_real != 0,
               make_T(scale, scale * out_sign)};
    const roots of = {table, shift};
    long k = offsets[2];

    if (kind == WF_STEP_PRODUCT) {
        write_element(to, 0, multiply(read_element(from, 0), table[k]));
    } else if (kind == WF_STEP_TWIST) {
        write_element(to, 0,
                      multiply(read_element(from, 0), root_of(of, k / points * (k % points))));
    } else if (kind == WF_STEP_GATHER) {
        T sum = ZERO;
        for (long at = k; at < tap_count * points; at += points)
            sum = multiply_add(table[at], read_element(from, index[at]), sum);
        write_element(to, k, sum);
    } else {
        untangle_ends(kind, from, to, k, points, of);
    }
}
