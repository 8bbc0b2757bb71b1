! BLAS and factorizations.
module test_dense
  use checks
  implicit none
  private
  public :: vectors, products, systems, decompositions, general_matrices

contains

  subroutine vectors
    real(dp) :: a(5, 3), b(5, 3), x(5, 3), y(5, 3), sums(3), h(2, 2), c, s, r
    complex(dp), target :: z(5)
    complex(dp) :: dot
    integer :: places(3)

    a = sample(5, 3) - 0.5d0
    b = sample(5, 3)
    z = cmplx(a(:, 1), b(:, 1), dp)
    call ok(weft_dot(ctx, weft_conj(z), z(5:1:-1)**2, dot))
    call near([abs(dot - dot_product(z, z(5:1:-1)**2))], "dot")
    call ok(weft_nrm2(ctx, a, sums))
    call near(sums - norm2(a, 1), "nrm2")
    call ok(weft_asum(ctx, a, sums))
    call near(sums - sum(abs(a), 1), "asum")
    call ok(weft_iamax(ctx, a, places))
    call expect(all(places == maxloc(abs(a), 1)), "iamax")
    call ok(weft_iamax(ctx, a(1:0, :), places))
    call expect(all(places == 0), "iamax of nothing")
    x = b
    y = a
    call ok(weft_swap(ctx, x, y))
    call ok(weft_scal(ctx, b(:, 1), x))
    call near([x - a * spread(b(:, 1), 2, 3), y - b], "swap and scal")
    call ok(weft_rotg(ctx, 3d0, 4d0, c, s, r))
    x = a
    call ok(weft_rot(ctx, c, s, x, y))
    call near([r - 5, x - 0.6d0 * a - 0.8d0 * b, y - 0.6d0 * b + 0.8d0 * a], "rotg and rot")
    h = sample(2, 2)
    x = a
    y = b
    call ok(weft_rotm(ctx, h, x, y))
    call near([x - h(1, 1) * a - h(1, 2) * b, y - h(2, 1) * a - h(2, 2) * b], "rotm")
  end subroutine

  subroutine products
    real(dp) :: a(3, 3, 2), b(3, 4), c(3, 4, 2), d(3, 4), x(3, 2), y(4), s(3, 3), upper(3, 3), band(2, 3)
    logical :: above(3, 3)
    integer :: i, k

    a = reshape(sample(9, 2), shape(a))
    b = sample(3, 4)
    call ok(weft_gemm(ctx, 2, a, b, 0, c, precision=WEFT_PRECISION_STRICT))
    call near([(c(:, :, k) - 2 * matmul(a(:, :, k), b), k=1, 2)], "a batch of products")
    call ok(weft_gemm(ctx, 1, a, b(:, 1), 0, x))
    call ok(weft_gemm(ctx, 1, b(:, 1), b, 0, y))
    call near([x(:, 2) - matmul(a(:, :, 2), b(:, 1)), y - matmul(b(:, 1), b)], "products with a vector")
    call ok(weft_einsum(ctx, "ikn,kj->ijn", a, b, c, alpha=3, beta=-1))
    call near([c(:, :, 2) - matmul(a(:, :, 2), b)], "einsum")
    call ok(weft_gemv(ctx, 1, a, b(:, :2), 0, x))
    call near([(x(:, k) - matmul(a(:, :, k), b(:, k)), k=1, 2)], "a batch of gemv")
    d = b
    call ok(weft_ger(ctx, 2, x(:, 1), y, d))
    call near([d - b - 2 * spread(x(:, 1), 2, 4) * spread(y, 1, 3)], "ger")

    above = reshape([((i <= k, i=1, 3), k=1, 3)], shape(above))
    s = a(:, :, 1) + 2 * identity(3)
    upper = merge(s, 0d0, above)
    call ok(weft_symm(ctx, 1, s, b, 0, d, structure=WEFT_STRUCTURE_SYMMETRIC, upper=.true.))
    call near([d - matmul(merge(s, transpose(s), above), b)], "symm")
    call ok(weft_trsm(ctx, 2, s, b, d, upper=.true.))
    call near([matmul(upper, d) - 2 * b], "trsm")
    call ok(weft_trsm(ctx, 1, s, b(:, 1), x(:, 1), unit_diagonal=.true., transpose=.true.))
    call near(matmul(x(:, 1), s - upper + identity(3)) - b(:, 1), "trsv")
    band = reshape([0, 1, 2, 3, 4, 5], shape(band))
    call ok(weft_gemv(ctx, 1, band, [1d0, 2d0, 3d0], 0, x(:, 1), banded=.true., above=1))
    call near(x(:, 1) - [1 + 2 * 2, 3 * 2 + 4 * 3, 5 * 3], "a band")
    s = 0
    call ok(weft_syrk(ctx, 1, b, 0, s, upper=.true.))
    call near([s - merge(matmul(b, transpose(b)), 0d0, above)], "syrk")
    s = 0
    call ok(weft_syr2k(ctx, 1, b, d, 0, s))
    call near([s - merge(matmul(b, transpose(d)) + matmul(d, transpose(b)), 0d0, transpose(above))], "syr2k")
  end subroutine

  subroutine systems
    real(dp) :: a(3, 3, 2), b(3, 2), x(3, 2), lu(3, 3), p(3, 3), sign, log_abs
    integer :: pivots(3), info(2), k

    a = reshape(sample(9, 2), shape(a))
    b = sample(3, 2)
    a(2, 1, :) = 9
    a(3, 2, :) = 7
    a(1, 3, :) = 8
    call ok(weft_solve(ctx, a, b, x, info=info))
    call near([[(matmul(a(:, :, k), x(:, k)) - b(:, k), k=1, 2)], 1d0 * info], "a batch of systems")
    call ok(weft_solve(ctx, a, -b, x, precision=WEFT_PRECISION_STRICT, refine=.true., steps=info))
    call near([(matmul(a(:, :, k), x(:, k)) + b(:, k), k=1, 2)], "refinement")
    call expect(all(info > 0), "its steps")
    call refused(weft_solve(ctx, a, b, x, precision=99), "precision")
    call ok(weft_inverse(ctx, a(:, :, 1), p))
    call near([matmul(p, a(:, :, 1)) - identity(3)], "inverse")
    call ok(weft_lu(ctx, a(:, :, 1), lu, pivots))
    call expect(all(pivots == [2, 3, 3]), "pivots")
    call ok(weft_lu_solve(ctx, lu, pivots, b, x, adjoint=.true.))
    call near([matmul(transpose(a(:, :, 1)), x) - b], "LU")
    call ok(weft_slogdet(ctx, a(:, :, 1), sign, log_abs))
    call near([sign - 1, log_abs - log(lu(1, 1) * lu(2, 2) * lu(3, 3))], "slogdet")
    call refused(weft_lu_solve(ctx, lu, pivots - 2, b, x), "pivot")
    call refused(weft_lu_solve(ctx, lu, pivots + 2_8**32, b, x), "pivot")
    a(:, 3, 1) = 0
    pivots = 0
    call expect(weft_lu(ctx, a(:, :, 1), lu, pivots) == WEFT_ERROR_SINGULAR, "a singular matrix")
    call expect(all(pivots == [2, 3, 3]), "its pivots")
    call ok(weft_solve(ctx, a, b, x, info=info))
    call expect(all(info == [3, 0]), "info")

    p = matmul(a(:, :, 2), transpose(a(:, :, 2))) / 9
    call ok(weft_cholesky(ctx, p, lu))
    call ok(weft_cholesky_solve(ctx, lu, b, x))
    call near([matmul(lu, transpose(lu)) - p, lu(1, 2:), matmul(p, x) - b], "Cholesky")
    p(1, 2:) = 0
    call ok(weft_solve(ctx, p, b, lu(:, :2), positive_definite=.true.))
    call near([lu(:, :2) - x], "the lower triangle of a positive definite matrix")
    call ok(weft_tridiagonal_solve(ctx, [1d0, 2d0], 5, -1, b, x, info))
    call near([5 * x - eoshift(x, 1) + spread([0, 1, 2], 2, 2) * eoshift(x, -1) - b, 1d0 * info], "tridiagonal")
  end subroutine

  subroutine decompositions
    real(dp) :: a(4, 3), b(4, 2), c(4, 2), x(3, 2), y(3, 2), qr(4, 3), q(4, 3), r(3, 3), v(3, 3), values(3)
    integer :: rank

    a = sample(4, 3)
    a(:3, :) = a(:3, :) + 2 * identity(3)
    b = sample(4, 2)
    call ok(weft_qr(ctx, a, qr, values))
    call ok(weft_qr_unpack(ctx, qr, values, q, r))
    call near([matmul(q, r) - a, r(2:, 1)], "QR")
    call ok(weft_qr_multiply(ctx, qr, values, b, c, adjoint=.true.))
    call near([c(:3, :) - matmul(transpose(q), b)], "a product with Q")
    call ok(weft_qr_solve(ctx, qr, values, b, x))
    call ok(weft_lstsq(ctx, a, b, y, rcond=1e-6, rank=rank))
    call near([matmul(transpose(a), matmul(a, x) - b), x - y, rank - 3d0], "least squares")
    call ok(weft_svd(ctx, a, values, q, v))
    call near([matmul(q * spread(values, 1, 4), v) - a], "SVD")
    r = matmul(transpose(a), a)
    call ok(weft_eigh(ctx, r, values, v))
    call near([matmul(r, v) - v * spread(values, 1, 3)], "eigh")
    call other_factors
  end subroutine

  subroutine other_factors
    real(dp) :: a(4, 4), f(4, 4), q(4, 4), r(4, 4), ab(3, 4), lu(4, 4), c(2, 4), v(4, 2)
    real(dp) :: b(4), x(4), tau(4), w(2), estimate
    integer :: order(4), pivots(4), found, i

    ! Its inverse has the 1-norm 3, and its eigenvalues are 2 - 2 cos(i pi / 5).
    ab = spread([-1, 2, -1], 2, 4)
    a = reshape([2, -1, 0, 0, -1, 2, -1, 0, 0, -1, 2, -1, 0, 0, -1, 2], [4, 4])
    b = [1, 2, 3, 4]
    call ok(weft_pivoted_qr(ctx, a, f, tau, order, rank=found))
    call ok(weft_qr_unpack(ctx, f, tau, q, r))
    call near([matmul(q, r) - a(:, order), found - 4d0], "pivoted QR")
    call ok(weft_ldl(ctx, a, f, order))
    call ok(weft_ldl_solve(ctx, f, order, b, x, symmetric=.true.))
    call near(matmul(a, x) - b, "LDL")
    call ok(weft_rcond(ctx, f, WEFT_FACTORIZATION_HERMITIAN_LDL, 4d0, estimate))
    call near([12 * estimate - 1], "rcond")
    call ok(weft_solve_banded(ctx, ab, 1, b, x))
    call near(matmul(a, x) - b, "solve_banded")
    call ok(weft_banded_lu(ctx, ab, 1, lu, pivots))
    call ok(weft_banded_lu_solve(ctx, lu, 1, pivots, -b, x))
    call near(matmul(a, x) + b, "banded LU")
    call ok(weft_banded_rcond(ctx, lu, 1, 8d0, estimate, pivots))
    call near([24 * estimate - 1], "banded_rcond")
    call ok(weft_banded_cholesky(ctx, ab(1:2, :), 0, c))
    call ok(weft_banded_cholesky_solve(ctx, c, 0, b, x))
    call near(matmul(a, x) - b, "banded Cholesky")
    call ok(weft_eighx(ctx, a, w, v, first=2))
    call near(w - [(2 - 2 * cos(i * acos(-1d0) / 5), i = 2, 3)], "eighx")
    call near([matmul(a, v) - v * spread(w, 1, 4)], "eighx's vectors")
    call ok(weft_eighx(ctx, 3 * a, w, b=a, low=2d0, count=found))
    call near([w - 3, found - 4d0], "eighx by value")
  end subroutine

  subroutine general_matrices
    real(dp) :: a(3, 3), t(3, 3), z(3, 3), e(2, 2)
    complex(dp) :: values(3), left(3, 3), right(3, 3)

    a = reshape([1, 4, 0, -2, 1, 3, 5, 0, 2], [3, 3])
    call ok(weft_eig(ctx, a, values, left, right))
    call near([abs(matmul(a, right) - right * spread(values, 1, 3))], "right eigenvectors")
    call near([abs(matmul(transpose(a), left) - left * spread(conjg(values), 1, 3))], "left eigenvectors")
    call ok(weft_hessenberg(ctx, transpose(a), t, z))
    call near([[matmul(transpose(a), z) - matmul(z, t)], t(3, 1)], "Hessenberg form")
    call ok(weft_schur(ctx, a, t, z, values))
    call ok(weft_schur_reorder(ctx, [0, 0, 1], t, z))
    call near([[matmul(a, z) - matmul(z, t)], t(1, 1) - real(values(3))], "Schur form")
    call ok(weft_expm(ctx, reshape([0d0, 0d0, 3d0, 0d0], [2, 2]), e))
    call near([e] - [1, 0, 3, 1], "expm")
  end subroutine
end module
