/* Batches of tiny matrices, at the speed of memory.
 *
 * A group copies as many whole pairs of a and b into local memory as fit there, in the order of
 * their addresses, with an odd pitch where that keeps rows or columns in different banks. A
 * work-item then computes four elements of one product: two rows and two columns, half the matrix
 * apart, so that neighbours store to neighbouring addresses. The sizes are arguments, so one build
 * serves them all. */
#include "cl/linalg/gemm_index.cl"
#include "cl/shim/async.cl"

DEFINE_MAP(batch_map, BATCH_RANK)

DEVICE void copy_matrices(local T *to, global const T *from, local const offset *origins, int count,
                          const small_operand *shape)
{
    SETTLE_POINTER(from);
    for (uint i = ITEM; i < count * shape->elements.value; i += ITEMS) {
        uint matrix = divide(i, shape->elements), element = i - matrix * shape->elements.value;
        int outer = divide(element, shape->inner), inner = element - outer * shape->inner.value;
        offset at = origins[matrix] + outer * (offset)shape->outer_stride +
                    inner * (offset)shape->inner_stride;
        copy_async_element(to + matrix * shape->size + outer * shape->pitch + inner, from + at,
                           true);
    }
}

KERNEL(ITEMS)
void gemm_small(SCALAR(T, alpha), ARRAY(const T, a), ARRAY(const T, b), SCALAR(T, beta),
                ARRAY(T, c), small_plan plan, batch_map batches)
{
    SHARED T store[ELEMENTS] ALIGNED;
    SHARED offset origins[GEMM_C + 1][ITEMS];
    offset first = (offset)GROUP * plan.matrices;
    int count = min((offset)plan.matrices, (offset)plan.batch - first);
    if (ITEM < count) {
        offset at[GEMM_STRIDES];
        batch_map_offsets(&batches, first + ITEM, at);
        UNROLL
        for (int array = GEMM_A; array <= GEMM_C; array++)
            origins[array][ITEM] = at[array];
    }
    sync_group();

    T alpha = VALUE(alpha), beta = VALUE(beta);
    int depth = is_zero(alpha) ? 0 : plan.depth;
    local T *all_a = store, *all_b = store + plan.matrices * plan.a.size;
    copy_matrices(all_a, START(a), origins[GEMM_A], depth ? count : 0, &plan.a);
    copy_matrices(all_b, START(b), origins[GEMM_B], depth ? count : 0, &plan.b);
    commit_copies();
    wait_for_copies(0);
    sync_group();

    for (uint i = ITEM; i < count * plan.quads.value; i += ITEMS) {
        uint matrix = divide(i, plan.quads), quad = i - matrix * plan.quads.value;
        int row = divide(quad, plan.half_columns), column = quad - row * plan.half_columns.value;
        int rows[2] = {row, row + plan.half_rows};
        int columns[2] = {column, column + (int)plan.half_columns.value};
        local const T *x[2], *y[2];
        UNROLL
        for (int j = 0; j < 2; j++) {
            x[j] = all_a + matrix * plan.a.size + min(rows[j], plan.rows - 1) * plan.a.line_pitch;
            y[j] = all_b + matrix * plan.b.size +
                   min(columns[j], plan.columns - 1) * plan.b.line_pitch;
        }

        T sums[4] = {ZERO, ZERO, ZERO, ZERO};
        for (int k = 0; k < depth; k++) {
            UNROLL
            for (int j = 0; j < 4; j++)
                sums[j] = multiply_add(
                    conjugate_if(plan.a.conjugated, x[j / 2][k * plan.a.step_pitch]),
                    conjugate_if(plan.b.conjugated, y[j % 2][k * plan.b.step_pitch]), sums[j]);
        }

        global T *product = START(c) + origins[GEMM_C][matrix];
        UNROLL
        for (int j = 0; j < 4; j++) {
            row = rows[j / 2];
            column = columns[j % 2];
            if (row < plan.rows && column < plan.columns && plan.triangle * (row - column) >= 0)
                update(product + row * (offset)plan.row_stride +
                           column * (offset)plan.column_stride,
                       alpha, sums[j], beta);
        }
    }
}
