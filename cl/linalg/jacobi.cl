/* Cyclic Jacobi on one Hermitian matrix for each group. It gives the product Z of the rotations. */
#include "cl/linalg/rotations.cl"

#define MATRIX(name) (START(name) + outer * name##_outer + inner * name##_strides.matrix)
#define BATCHES(type, name) STACK(type, name), long name##_outer

KERNEL(ITEMS)
void jacobi(BATCHES(const T, a), BATCHES(T, z), BATCHES(real, values), ARRAY(int, busy), int inners,
            int n, real tolerance, real floor_size, int sweeps, int gram, int crossing,
            int exchange)
{
    SHARED padded_row a[SIDE], z[SIDE];
    SHARED rotations turns;
    long outer = GROUP / inners;
    int inner = GROUP % inners;
    for (int at = ITEM; at < n * SIDE; at += ITEMS) {
        int i = at / SIDE, j = at % SIDE;
        /* z holds the input for now, from which a gets its Hermitian part. */
        z[i][j] = j < n ? MATRIX(a)[i * a_strides.row + j * a_strides.column] : ZERO;
    }
    sync_group();
    for (int at = ITEM; at < n * SIDE; at += ITEMS)
        if (at % SIDE < n)
            a[at / SIDE][at % SIDE] =
                (z[at / SIDE][at % SIDE] + conjugate(z[at % SIDE][at / SIDE])) * (real)0.5f;
    sync_group();
    for (int at = ITEM; at < n * SIDE; at += ITEMS)
        z[at / SIDE][at % SIDE] = at / SIDE == at % SIDE ? ONE : ZERO;

    const criterion when = {tolerance, floor_size, gram};
    diagonalise(a, z, &turns, n, when, sweeps, crossing);

    for (int at = ITEM; at < n * SIDE; at += ITEMS) {
        int i = at / SIDE, j = at % SIDE;
        int row = !exchange ? i : i < n / 2 ? i + n / 2 : i - n / 2;
        if (j < n)
            MATRIX(z)[row * z_strides.row + j * z_strides.column] = z[i][j];
        if (j == i && values_buffer)
            MATRIX(values)[row * values_strides.row] = real_part(a[i][i]);
    }
    if (ITEM == 0 && turns.latest > 0)
        *START(busy) = 1;
}
