/* The scalar formulas of the Krylov methods, which run where the vectors are. `s` is the registers,
 * and `dot` and `second` are the sweep's dot products. Each method's file has the steps between
 * them. */

DEVICE bool TYPED(is_finite)(T a)
{
    return isfinite(real_part(a)) && isfinite(imag_part(a));
}

DEVICE void TYPED(log_iteration)(global T *s, T value)
{
    int number = (int)real_part(s[WF_LOGGED]);
    s[WF_LOG + number] = value;
    s[WF_LOGGED] = make_T((number + 1) % WF_LOG_LENGTH, 0);
}

/* ---- Conjugate gradients */

/* alpha = rho / p' A p */
DEVICE int TYPED(cg_alpha)(global T *s, T curvature)
{
    if (real_part(s[SQUARE]) <= real_part(s[WF_AIM])) /* only now has x caught up with r */
        return WF_CONVERGED;
    if (!TYPED(is_finite)(curvature))
        return WF_MET_NON_FINITE;
    real now = real_part(curvature), before = real_part(s[CURVATURE]);
    if (is_zero(curvature) || is_zero(s[RHO]) || (now < 0 && before > 0) || (now > 0 && before < 0))
        return WF_BROKE_DOWN;
    s[CURVATURE] = curvature;
    s[MINUS_ALPHA] = -quotient(s[RHO], curvature);
    s[STRIDE] = -multiply(s[MINUS_ALPHA], s[WF_LENGTH]);
    return TYPED(is_finite)(s[STRIDE]) ? WF_GOES_ON : WF_MET_NON_FINITE;
}

/* beta = r' z / rho,  rho = r' z */
DEVICE int TYPED(cg_beta)(global T *s, T square, T rho)
{
    if (!TYPED(is_finite)(square) || !TYPED(is_finite)(rho))
        return WF_MET_NON_FINITE;
    s[BETA] = quotient(rho, s[RHO]);
    s[RHO] = rho;
    s[SQUARE] = square;
    TYPED(log_iteration)(s, square);
    return WF_GOES_ON;
}

/* ---- BiCGStab */

/* alpha = rho / shadow' v */
DEVICE int TYPED(bicgstab_alpha)(global T *s, T dot)
{
    if (!TYPED(is_finite)(dot) || is_zero(dot))
        return is_zero(dot) ? WF_BROKE_DOWN : WF_MET_NON_FINITE;
    s[MINUS_ALPHA] = -quotient(s[RHO], dot);
    s[STRIDE] = -multiply(s[MINUS_ALPHA], s[WF_LENGTH]);
    return TYPED(is_finite)(s[STRIDE]) ? WF_GOES_ON : WF_MET_NON_FINITE;
}

/* omega = t' s / t' t */
DEVICE int TYPED(bicgstab_omega)(global T *s, T dot, T square)
{
    s[MINUS_OMEGA] = is_zero(square) ? ZERO : -quotient(dot, square);
    s[SECOND_STRIDE] = -multiply(s[MINUS_OMEGA], s[WF_LENGTH]);
    return TYPED(is_finite)(square) && TYPED(is_finite)(s[SECOND_STRIDE]) ? WF_GOES_ON
                                                                          : WF_MET_NON_FINITE;
}

/* beta = (shadow' r / rho) (alpha / omega),  rho = shadow' r */
DEVICE int TYPED(bicgstab_beta)(global T *s, T square, T rho)
{
    TYPED(log_iteration)(s, square);
    if (!TYPED(is_finite)(square))
        return WF_MET_NON_FINITE;
    if (real_part(square) <= real_part(s[WF_AIM]))
        return WF_CONVERGED;
    if (is_zero(s[MINUS_OMEGA]) || is_zero(rho))
        return WF_BROKE_DOWN;
    s[BETA] = is_zero(s[RHO])
                  ? ZERO
                  : multiply(quotient(rho, s[RHO]), quotient(s[MINUS_ALPHA], s[MINUS_OMEGA]));
    s[RHO] = rho;
    return WF_GOES_ON;
}

/* ---- MINRES, whose scalars are all real */

/* Turns the Lanczos matrix's new column (beta, alpha, beta') into the triangle's (epsilon, delta,
 * gamma): by the two reflections before it, and by a new one that takes out beta' = sqrt(u' z). */
DEVICE int TYPED(minres_rotate)(global T *s, real square)
{
    if (!isfinite(square) || square < 0)
        return isfinite(square) ? WF_BROKE_DOWN : WF_MET_NON_FINITE;
    real alpha = real_part(s[ALPHA]), beta = sqrt(square), above = real_part(s[NEXT_DELTA]);
    real cosine = real_part(s[COSINE]), sine = real_part(s[SINE]), phi = real_part(s[PHI]);
    real diagonal = sine * above - cosine * alpha, gamma = hypot(diagonal, beta);
    if (gamma == 0)
        return WF_BROKE_DOWN;
    s[MINUS_EPSILON] = -s[NEXT_EPSILON];
    s[MINUS_DELTA] = make_T(-(cosine * above + sine * alpha), 0);
    s[GAMMA] = make_T(gamma, 0);
    s[NEXT_EPSILON] = make_T(sine * beta, 0);
    s[NEXT_DELTA] = make_T(-cosine * beta, 0);

    cosine = diagonal / gamma;
    sine = beta / gamma;
    s[COSINE] = make_T(cosine, 0);
    s[SINE] = make_T(sine, 0);
    s[SINE_SQUARED] = make_T(sine * sine, 0);
    s[PHI] = make_T(sine * phi, 0);
    s[MINUS_TAU] = make_T(-cosine * phi / gamma, 0);
    s[STRIDE] = s[WF_LENGTH] * (cosine * phi);
    s[MINUS_BETA] = make_T(-beta / real_part(s[BETA]), 0);
    s[BETA] = make_T(beta, 0);
    return WF_GOES_ON;
}

/* ---- All of them */

DEVICE int TYPED(evaluate)(int formula, global T *s, T dot, T second)
{
    real size = real_part(dot);
    switch (formula) {
    case WF_WATCH: /* that a length's fourth power is within the range */
        return !isfinite(size * size) ? WF_MET_NON_FINITE
               : size * size == 0     ? WF_BROKE_DOWN
                                      : WF_GOES_ON;
    case WF_CG_START:
        s[SQUARE] = ONE;
        s[RHO] = second;
        return TYPED(is_finite)(second) ? WF_GOES_ON : WF_MET_NON_FINITE;
    case WF_CG_ALPHA:
        return TYPED(cg_alpha)(s, dot);
    case WF_CG_BETA:
        return TYPED(cg_beta)(s, dot, second);
    case WF_BICGSTAB_SHADOW:
        s[BETA] = make_T(size == 0 ? 0 : 1 / sqrt(size), 0);
        return WF_GOES_ON;
    case WF_BICGSTAB_START:
        s[RHO] = dot;
        return WF_GOES_ON;
    case WF_BICGSTAB_ALPHA:
        return TYPED(bicgstab_alpha)(s, dot);
    case WF_BICGSTAB_OMEGA:
        return TYPED(bicgstab_omega)(s, dot, second);
    case WF_BICGSTAB_BETA:
        return TYPED(bicgstab_beta)(s, dot, second);
    case WF_GMRES_NORM:
        if (!TYPED(is_finite)(dot))
            return WF_MET_NON_FINITE;
        s[NORM] = make_T(sqrt(size), 0);
        TYPED(log_iteration)(s, s[NORM]);
        return WF_GOES_ON;
    case WF_MINRES_START:
        s[BETA] = s[PHI] = make_T(sqrt(size), 0);
        s[COSINE] = -ONE;
        return !isfinite(size) ? WF_MET_NON_FINITE : size > 0 ? WF_GOES_ON : WF_BROKE_DOWN;
    case WF_MINRES_ALPHA:
        s[ALPHA] = make_T(size, 0);
        s[MINUS_ALPHA] = make_T(-size / real_part(s[BETA]), 0);
        return isfinite(size) ? WF_GOES_ON : WF_MET_NON_FINITE;
    case WF_MINRES_ROTATE:
        return TYPED(minres_rotate)(s, size);
    case WF_MINRES_END:
        TYPED(log_iteration)(s, dot);
        return !isfinite(size)                ? WF_MET_NON_FINITE
               : size <= real_part(s[WF_AIM]) ? WF_CONVERGED
               : is_zero(s[BETA])             ? WF_BROKE_DOWN
                                              : WF_GOES_ON;
    default:
        return WF_GOES_ON;
    }
}
