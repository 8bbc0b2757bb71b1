/* Batches of tiny matrices, at the speed of memory.
 *
 * A group copies as many whole pairs of a and b into local memory as fit there, in the order of
 * their addresses, with an odd pitch where that keeps rows or columns in different banks. A
 * work-item then computes four elements of one product: two rows and two columns, half the matrix
 * apart, so that neighbours store to neighbouring addresses. The sizes are arguments, so one build
 * serves them all.
 *
 * Where long sums leave room for so few matrices that most work-items would be idle, each sum is
 * cut into split-K slices, which meet in the place of the operands. */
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

/* A work-item's four elements of one product. */
typedef struct {
    uint matrix;
    int rows[2], columns[2];
    T sums[4];
} quad;

DEVICE quad sum_quad(const small_plan *plan, local const T *store, uint number, int first,
                     int depth)
{
    quad q = {divide(number, plan->quads)};
    number -= q.matrix * plan->quads.value;
    int row = divide(number, plan->half_columns), column = number - row * plan->half_columns.value;
    local const T *a = store + q.matrix * plan->a.size;
    local const T *b = store + plan->matrices * plan->a.size + q.matrix * plan->b.size;
    local const T *x[2], *y[2];
    UNROLL
    for (int j = 0; j < 2; j++) {
        q.rows[j] = row + j * plan->half_rows;
        q.columns[j] = column + j * (int)plan->half_columns.value;
        x[j] = a + min(q.rows[j], plan->rows - 1) * plan->a.line_pitch;
        y[j] = b + min(q.columns[j], plan->columns - 1) * plan->b.line_pitch;
    }
    for (int k = first; k < depth; k += SLICED ? plan->slices : 1) {
        UNROLL
        for (int j = 0; j < 4; j++)
            q.sums[j] = multiply_add(
                conjugate_if(plan->a.conjugated, x[j / 2][k * plan->a.step_pitch]),
                conjugate_if(plan->b.conjugated, y[j % 2][k * plan->b.step_pitch]), q.sums[j]);
    }
    return q;
}

DEVICE void store_quad(const small_plan *plan, const quad *q, global T *product, T alpha, T beta)
{
    UNROLL
    for (int j = 0; j < 4; j++) {
        int row = q->rows[j / 2], column = q->columns[j % 2];
        if (row < plan->rows && column < plan->columns && plan->triangle * (row - column) >= 0)
            update(product + row * (offset)plan->row_stride + column * (offset)plan->column_stride,
                   alpha, q->sums[j], beta);
    }
}

KERNEL(ITEMS)
void gemm_small(SCALAR(T, alpha), ARRAY(const T, a), ARRAY(const T, b), SCALAR(T, beta),
                ARRAY(T, c), small_plan plan, batch_map batches)
{
    SHARED T store[ELEMENTS > 4 * ITEMS ? ELEMENTS : 4 * ITEMS] ALIGNED;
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

#if SLICED
    int slice = divide(ITEM, plan.tasks), number = ITEM - slice * plan.tasks.value;
    bool exists = slice < plan.slices && number < count * plan.quads.value;
    quad q = sum_quad(&plan, store, number, slice, exists ? depth : 0);
    sync_group();
    UNROLL
    for (int j = 0; j < 4; j++)
        store[j * ITEMS + ITEM] = q.sums[j];
    sync_group();
    if (!exists || slice > 0)
        return;
    for (slice = 1; slice < plan.slices; slice++) {
        UNROLL
        for (int j = 0; j < 4; j++)
            q.sums[j] += store[j * ITEMS + slice * plan.tasks.value + number];
    }
    store_quad(&plan, &q, START(c) + origins[GEMM_C][q.matrix], alpha, beta);
#else
    for (uint number = ITEM; number < count * plan.quads.value; number += ITEMS) {
        quad q = sum_quad(&plan, store, number, 0, depth);
        store_quad(&plan, &q, START(c) + origins[GEMM_C][q.matrix], alpha, beta);
    }
#endif
}
