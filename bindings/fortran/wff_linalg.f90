! Dense factorizations, solvers and decompositions.
module wff_linalg
  use wff_types
  implicit none

  interface
    integer(c_int) function weft_solve(ctx, a, b, x, positive_definite, info, precision, &
        refine, steps) &
        bind(c, name="weft_f_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), intent(in), optional, target :: positive_definite
      type(*), dimension(..), optional, target :: info
      integer(c_int), intent(in), optional :: precision
      type(*), dimension(..), intent(in), optional, target :: refine
      type(*), dimension(..), optional, target :: steps
    end function

    integer(c_int) function weft_inverse(ctx, a, inverse, positive_definite, info, precision) &
        bind(c, name="weft_f_inverse")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: inverse
      type(*), dimension(..), intent(in), optional, target :: positive_definite
      type(*), dimension(..), optional, target :: info
      integer(c_int), intent(in), optional :: precision
    end function

    integer(c_int) function weft_lstsq(ctx, a, b, x, rcond, rank, info, precision) &
        bind(c, name="weft_f_lstsq")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), intent(in), optional, target :: rcond
      type(*), dimension(..), optional, target :: rank, info
      integer(c_int), intent(in), optional :: precision
    end function

    integer(c_int) function weft_slogdet(ctx, a, sign, log_abs) bind(c, name="weft_f_slogdet")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: sign, log_abs
    end function

    ! The factors and pivots of LAPACK's getrf.
    integer(c_int) function weft_lu(ctx, a, lu, pivots, info, precision) &
        bind(c, name="weft_f_lu")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: lu, pivots
      type(*), dimension(..), optional, target :: info
      integer(c_int), intent(in), optional :: precision
    end function

    integer(c_int) function weft_lu_solve(ctx, lu, pivots, b, x, adjoint, info) &
        bind(c, name="weft_f_lu_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: lu, pivots, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), intent(in), optional, target :: adjoint
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_cholesky(ctx, a, l, info, precision) &
        bind(c, name="weft_f_cholesky")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: l
      type(*), dimension(..), optional, target :: info
      integer(c_int), intent(in), optional :: precision
    end function

    integer(c_int) function weft_cholesky_solve(ctx, l, b, x, info) &
        bind(c, name="weft_f_cholesky_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: l, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_qr(ctx, a, qr, tau, precision) &
        bind(c, name="weft_f_qr")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: qr, tau
      integer(c_int), intent(in), optional :: precision
    end function

    integer(c_int) function weft_qr_unpack(ctx, qr, tau, q, r) bind(c, name="weft_f_qr_unpack")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: qr, tau
      type(*), dimension(..), optional, target :: q, r
    end function

    integer(c_int) function weft_qr_multiply(ctx, qr, tau, b, x, adjoint) &
        bind(c, name="weft_f_qr_multiply")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: qr, tau, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), intent(in), optional, target :: adjoint
    end function

    integer(c_int) function weft_qr_solve(ctx, qr, tau, b, x, info) bind(c, name="weft_f_qr_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: qr, tau, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_eigh(ctx, a, values, vectors, info, precision) &
        bind(c, name="weft_f_eigh")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: values
      type(*), dimension(..), optional, target :: vectors, info
      integer(c_int), intent(in), optional :: precision
    end function

    integer(c_int) function weft_svd(ctx, a, s, u, vh, info, precision) &
        bind(c, name="weft_f_svd")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: s
      type(*), dimension(..), optional, target :: u, vh, info
      integer(c_int), intent(in), optional :: precision
    end function

    ! Along the first dimension.
    integer(c_int) function weft_tridiagonal_solve(ctx, lower, diagonal, upper, b, x, info) &
        bind(c, name="weft_f_tridiagonal_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: lower, diagonal, upper, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), optional, target :: info
    end function
  end interface
end module
