/* The passes of incomplete factorizations and triangular solves. Every row stores its diagonal, and
 * `diagonals` has its place. All but the first pass run by levels. */

DEVICE void TYPED(find_diagonal)(int64_t row, global const int64_t *starts,
                                 global const int32_t *indices, global int64_t *diagonals)
{
    diagonals[row] = TYPED(seek_int)(indices, starts[row], starts[row + 1], row);
}

/* Subtracts `factor` times the entries from `other` up to `other_end` from those of the same
 * columns from `own` up to `own_end`. It walks the shorter stretch, and searches the longer. */
DEVICE void TYPED(subtract_row)(global const int32_t *indices, global T *values, T factor,
                                int64_t own, int64_t own_end, int64_t other, int64_t other_end)
{
    bool walks_own = own_end - own < other_end - other;
    for (; own < own_end && other < other_end; own += walks_own, other += !walks_own) {
        if (walks_own)
            other = TYPED(seek_int)(indices, other, other_end, indices[own]);
        else
            own = TYPED(seek_int)(indices, own, own_end, indices[other]);
        if (own < own_end && other < other_end && indices[own] == indices[other])
            values[own] -= multiply(factor, values[other]);
    }
}

/* One row of ILU(0) in place (Saad, 2003, algorithm 10.4), of the matrix whose diagonal is larger
 * by the part `shift`. The flag tells of a pivot that all but cancelled, or with `definite` of one
 * that changed its sign. */
DEVICE void TYPED(factor_row)(int64_t row, global const int64_t *starts,
                              global const int32_t *indices, global T *values,
                              global const int64_t *diagonals, global int32_t *flag,
                              int64_t definite, real shift, real tolerance)
{
    int64_t own = diagonals[row], end = starts[row + 1];
    T diagonal = values[own];
    for (int64_t at = starts[row]; is_zero(values[own]) && at < end; at++)
        diagonal += make_T(magnitude(values[at]), 0);
    values[own] += diagonal * shift;
    for (int64_t at = starts[row]; at < own; at++) {
        int32_t k = indices[at];
        values[at] = quotient(values[at], values[diagonals[k]]);
        TYPED(subtract_row)
        (indices, values, values[at], at + 1, end, diagonals[k] + 1, starts[k + 1]);
    }
    real size = magnitude(values[own]);
    bool flipped = definite && (real_part(values[own]) > 0) != (real_part(diagonal) > 0);
    if (!(size > tolerance * magnitude(diagonal)) || !isfinite(size) || flipped)
        *flag = 1;
}

DEVICE void TYPED(solve_lower_row)(int64_t row, global const int64_t *starts,
                                   global const int32_t *indices, global const T *values,
                                   global const int64_t *diagonals, global const T *b, global T *x,
                                   int64_t has_unit_diagonal)
{
    T sum = b[row];
    for (int64_t at = starts[row], own = diagonals[row]; at < own; at++)
        sum -= multiply(values[at], x[indices[at]]);
    x[row] = has_unit_diagonal ? sum : quotient(sum, values[diagonals[row]]);
}

/* `b` may be `x`. */
DEVICE void TYPED(solve_upper_row)(int64_t row, global const int64_t *starts,
                                   global const int32_t *indices, global const T *values,
                                   global const int64_t *diagonals, global const T *b, global T *x)
{
    T sum = b[row];
    for (int64_t at = diagonals[row] + 1, end = starts[row + 1]; at < end; at++)
        sum -= multiply(values[at], x[indices[at]]);
    x[row] = quotient(sum, values[diagonals[row]]);
}
