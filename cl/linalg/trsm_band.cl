/* Forward substitution with a band. A group has one right-hand side, and at each step its
 * work-items share the rows under the diagonal. */
#include "cl/linalg/stack.cl"

KERNEL(ITEMS)
void trsm_band(STACK(const T, a), STACK(T, b), long n, long columns, long below, int unit,
               int conjugated)
{
    long matrix = GROUP / columns;
    long column = GROUP % columns;
    for (long j = 0; j < n; j++) {
        T diagonal = unit ? ONE : AT(a, matrix, j, j);
        T x = quotient(AT(b, matrix, j, column), conjugated ? conjugate(diagonal) : diagonal);
        for (long i = j + 1 + ITEM; i <= min(j + below, n - 1); i += ITEMS) {
            T factor = -AT(a, matrix, i, j);
            AT(b, matrix, i, column) =
                multiply_add(conjugated ? conjugate(factor) : factor, x, AT(b, matrix, i, column));
        }
        /* The next step reads these updates. And all have read b[j], which x now replaces. */
        sync_group_global();
        if (ITEM == 0)
            AT(b, matrix, j, column) = x;
    }
}
