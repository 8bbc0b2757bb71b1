/* A work-item solves one system by Gaussian elimination with partial pivoting. It loads DEPTH rows
 * ahead of the chain of divisions. The diagonals of U are interleaved over the batch. */
#include "cl/shim/index.cl"
#include "cl/solvers/quotient.cl"

enum { LOWER, DIAGONAL, UPPER, B, X, ARRAYS };
DEFINE_INDEX_MAP(batch_layout, BATCH_RANK, ARRAYS)

typedef struct {
    long of[ARRAYS];
} steps;

/* Three neighbouring coefficients, and the right-hand side. */
typedef struct {
    T first, second, third, right;
} equation;

KERNEL(ITEMS)
void solve_tridiagonal(ARRAY(const T, lower), ARRAY(const T, diagonal), ARRAY(const T, upper),
                       ARRAY(const T, b), ARRAY(T, x), global T *factor, batch_layout map,
                       steps along, long batch, long n)
{
    long system = (long)GROUP * ITEMS + ITEM;
    if (system >= batch)
        return;
    long at[ARRAYS];
    batch_layout_offsets(&map, system, at);
#define ELEMENT(name, number, i) START(name)[at[number] + (i)*along.of[number]]
#define U(band, i) factor[((band)*n + (i)) * batch + system]

    equation held = {ELEMENT(diagonal, DIAGONAL, 0), n > 1 ? ELEMENT(upper, UPPER, 0) : ZERO, ZERO,
                     ELEMENT(b, B, 0)};
    for (long top = 0; top < n; top += DEPTH) {
        equation rows[DEPTH];
        UNROLL
        for (int j = 0; j < DEPTH; j++) {
            long i = top + j + 1;
            rows[j].first = i < n ? ELEMENT(lower, LOWER, i - 1) : ZERO;
            rows[j].second = i < n ? ELEMENT(diagonal, DIAGONAL, i) : ZERO;
            rows[j].third = i < n - 1 ? ELEMENT(upper, UPPER, i) : ZERO;
            rows[j].right = i < n ? ELEMENT(b, B, i) : ZERO;
        }
        UNROLL
        for (int j = 0; j < DEPTH; j++) {
            bool swaps = magnitude(rows[j].first) > magnitude(held.first);
            equation pivot = swaps ? rows[j] : held, other = swaps ? held : rows[j];
            T ratio = is_zero(pivot.first) ? ZERO : -quotient(other.first, pivot.first);
            held.first = multiply_add(ratio, pivot.second, other.second);
            held.second = multiply_add(ratio, pivot.third, other.third);
            held.right = multiply_add(ratio, pivot.right, other.right);
            if (top + j < n) {
                U(0, top + j) = pivot.first;
                U(1, top + j) = pivot.second;
                U(2, top + j) = pivot.third;
                U(3, top + j) = pivot.right;
            }
        }
    }

    T next = ZERO, after = ZERO;
    for (long bottom = n - 1; bottom >= 0; bottom -= DEPTH) {
        equation rows[DEPTH];
        UNROLL
        for (int j = 0; j < DEPTH; j++) {
            long i = max(bottom - j, 0L);
            equation row = {U(0, i), U(1, i), U(2, i), U(3, i)};
            rows[j] = row;
        }
        UNROLL
        for (int j = 0; j < DEPTH; j++) {
            T rest = multiply_add(-rows[j].third, after, rows[j].right);
            after = next;
            next = quotient(multiply_add(-rows[j].second, next, rest), rows[j].first);
            if (bottom - j >= 0)
                ELEMENT(x, X, bottom - j) = next;
        }
    }
}
