/* The passes that make a multigrid level's weights and prolongator. `candidates` are the near-null
 * vectors, with a row of `width` for each unknown. Where they are absent, there is one, of ones. */

/* ---- Scales, for lib/solvers/balance.c */

/* What would give a unit diagonal. */
DEVICE void TYPED(guess_scales)(int64_t row, global const int64_t *starts,
                                global const int32_t *indices, global const T *values,
                                global real *scales)
{
    int64_t own = TYPED(place_of)(indices, starts[row], starts[row + 1], row);
    scales[row] = own < 0 || is_zero(values[own]) ? 1 : 1 / sqrt(modulus(values[own]));
}

/* A step of Jacobi's for A c = 0, weighted by the sum of the product's terms, and kept from 0. A
 * boundary or a mass makes the ratio of the product to that sum positive, so only a negative one is
 * a defect. That grows fast, so that a few rows where the scale jumps are noticed among many. */
DEVICE void TYPED(relax_scales)(int64_t row, global const int64_t *starts,
                                global const int32_t *indices, global const T *values,
                                global const real *scales, global real *next, global real *defects)
{
    T diagonal = ZERO, product = ZERO;
    real terms = 0;
    for (int64_t at = starts[row]; at < starts[row + 1]; at++) {
        T term = scales ? values[at] * scales[indices[at]] : values[at];
        product += term;
        terms += modulus(term);
        diagonal = indices[at] == row ? term : diagonal;
    }
    real ratio = 0;
    if (!is_zero(diagonal) && terms > modulus(diagonal))
        ratio = real_part(multiply(conjugate(diagonal) / modulus(diagonal), product / terms));
    defects[row] = ratio < 0 ? -ratio * (1 + 32 * ratio * ratio) : 0;
    if (next)
        next[row] = scales[row] * (4 * ratio < 3 ? 1 - ratio : (real)0.25f);
}

DEVICE void TYPED(balance_row)(int64_t row, global const int64_t *starts,
                               global const int32_t *indices, global const T *values,
                               global const real *scales, global T *balanced)
{
    for (int64_t at = starts[row]; at < starts[row + 1]; at++)
        balanced[at] = values[at] * (scales[indices[at]] / scales[row]);
}

/* ---- Weights */

/* The weight is the inverse of the row's 1-norm, turned against the phase of the diagonal, so that
 * no eigenvalue of the weighted matrix is over 1. A row that is no more than its rounding `noise`
 * has none. With a `rounding`, that is found first, and the flag tells of a diagonal that is
 * missing. */
DEVICE void TYPED(weigh_rows)(int64_t row, global const int64_t *starts,
                              global const int32_t *indices, global const T *values,
                              global T *weights, global real *noise, global int32_t *flag,
                              real rounding)
{
    T diagonal = ZERO;
    real norm = 0;
    for (int64_t at = starts[row]; at < starts[row + 1]; at++) {
        norm += modulus(values[at]);
        diagonal = indices[at] == row ? values[at] : diagonal;
    }
    if (rounding > 0)
        noise[row] = rounding * norm;
    if (rounding > 0 && is_zero(diagonal) && norm > 0)
        *flag = 1;
    bool is_null = is_zero(diagonal) || norm <= noise[row];
    weights[row] = is_null ? ZERO : conjugate(diagonal) / modulus(diagonal) / norm;
}

/* For a row of the restriction. */
DEVICE void TYPED(restrict_noise)(int64_t row, global const int64_t *starts,
                                  global const int32_t *indices, global const T *values,
                                  global const real *fine, global real *coarse)
{
    real sum = 0;
    for (int64_t at = starts[row]; at < starts[row + 1]; at++)
        sum += modulus_squared(values[at]) * fine[indices[at]];
    coarse[row] = sum;
}

/* A vector with a part of every eigenvector. */
DEVICE void TYPED(fill_probe)(int64_t row, global T *probe)
{
    probe[row] = make_T((real)TYPED(scramble)(row) * (real)0x1p-30f - 1, 0);
}

/* ---- The tentative prolongator */

/* A constant for each unknown of a node. */
DEVICE void TYPED(fill_candidates)(int64_t i, global T *candidates, int64_t width)
{
    candidates[i] = i / width % width == i % width ? ONE : ZERO;
}

/* Over the rows of the nodes from `first` up to `end` of `members`, column a' column b. */
DEVICE T TYPED(dot_columns)(global const T *q, global const int32_t *members, int64_t first,
                            int64_t end, int64_t block, int64_t width, int64_t a, int64_t b)
{
    T sum = ZERO;
    for (int64_t m = first; m < end; m++)
        for (int64_t row = members[m] * block; row < (members[m] + 1) * block; row++)
            sum = multiply_add(conjugate(q[row * width + a]), q[row * width + b], sum);
    return sum;
}

/* Factors an aggregate's rows of the candidates as Q R, by Gram-Schmidt done twice. Q replaces
 * them, and R is the coarse candidates. A column that depends on the others becomes zero. */
DEVICE void TYPED(orthonormalise)(int64_t aggregate, global const int64_t *starts,
                                  global const int32_t *members, global T *q, global T *coarse,
                                  int64_t block, int64_t width, real tolerance)
{
    int64_t first = starts[aggregate], end = starts[aggregate + 1];
    global T *r = coarse + aggregate * width * width;
    for (int64_t j = 0; j < width; j++) {
        for (int64_t i = 0; i < width; i++)
            r[i * width + j] = ZERO;
        real before =
            sqrt(real_part(TYPED(dot_columns)(q, members, first, end, block, width, j, j)));
        for (int64_t turn = 0; turn < 2 * j; turn++) {
            int64_t i = turn % j;
            T part = TYPED(dot_columns)(q, members, first, end, block, width, i, j);
            r[i * width + j] += part;
            for (int64_t m = first; m < end; m++)
                for (int64_t row = members[m] * block; row < (members[m] + 1) * block; row++)
                    q[row * width + j] -= multiply(part, q[row * width + i]);
        }
        real length =
            sqrt(real_part(TYPED(dot_columns)(q, members, first, end, block, width, j, j)));
        bool depends = !(length > tolerance * before);
        r[j * width + j] = depends ? ZERO : make_T(length, 0);
        for (int64_t m = first; m < end; m++)
            for (int64_t row = members[m] * block; row < (members[m] + 1) * block; row++)
                q[row * width + j] = depends ? ZERO : q[row * width + j] / length;
    }
}

DEVICE void TYPED(count_tentative)(int64_t row, global const int32_t *aggregates,
                                   global int64_t *lengths, int64_t block, int64_t width,
                                   int64_t none)
{
    lengths[row] = aggregates[row / block] == none ? 0 : width;
}

DEVICE void TYPED(fill_tentative)(int64_t row, global const int32_t *aggregates, global const T *q,
                                  global const int64_t *starts, global int32_t *indices,
                                  global T *values, int64_t block, int64_t width)
{
    for (int64_t j = 0; j < starts[row + 1] - starts[row]; j++) {
        indices[starts[row] + j] = (int32_t)(aggregates[row / block] * width + j);
        values[starts[row] + j] = q ? q[row * width + j] : ONE;
    }
}

/* I - omega W A, with `links` for its columns. Those move the weak couplings to the diagonal, in
 * the measure that keeps the product with the one candidate. */
DEVICE void TYPED(make_smoother)(int64_t row, global const int64_t *starts,
                                 global const int32_t *indices, global const T *values,
                                 global const int32_t *links, global const T *weights,
                                 global const T *candidate, global T *smoother, real omega)
{
    for (int64_t at = starts[row]; at < starts[row + 1]; at++) {
        T entry = multiply(weights[row], values[at]) * -omega;
        if (candidate && links[at] != indices[at] && !is_zero(candidate[row]))
            entry = multiply(entry, quotient(candidate[indices[at]], candidate[row]));
        smoother[at] = indices[at] == row ? entry + ONE : entry;
    }
}

/* ---- The coarsest level */

/* Moves the diagonal of a dense matrix a little away from 0, so that a singular one has an inverse.
 * A null row gets a 1, which a second call takes out of the inverse. */
DEVICE void TYPED(regularise)(int64_t row, global T *dense, global const T *weights,
                              global const real *noise, int64_t order, int64_t inverted, real part)
{
    global T *diagonal = dense + row * (order + 1);
    real weight = modulus(weights[row]);
    if (weight == 0)
        *diagonal = inverted ? ZERO : ONE;
    else if (!inverted)
        *diagonal += conjugate(weights[row]) / weight * (noise[row] + part / weight);
}
