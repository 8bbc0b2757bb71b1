/* The steps of an exponential_problem. A work-item has one element of `side` rows and columns. */
#include "cl/eig/dialect.cl"
#include "lib/eig/exponential.inc"

KERNEL(ITEMS)
void exponential_step(STACK(T, a), STACK(T, terms), STACK(real, norms), STACK(real, factor),
                      STACK(int, work), STACK(real, ones), STACK(T, result), long batch, int n,
                      int side, int step, int most_blocks, int round)
{
    long index = (long)GROUP * ITEMS + ITEM, row = index / side, m = row / side;
    if (m >= batch)
        return;
    exponential_job job = {MATRIX(a, m),      MATRIX(terms, m),
                           MATRIX(norms, m),  MATRIX(factor, m),
                           MATRIX(work, m),   MATRIX(ones, m),
                           MATRIX(result, m), n,
                           most_blocks,       round};
    run_step(&job, step, (int)(row - m * side), (int)(index - row * side));
}
