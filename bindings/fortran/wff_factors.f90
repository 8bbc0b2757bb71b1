! Pivoted QR, LDL', band matrices, condition, and the generalized eigenproblem.
module wff_factors
  use wff_types
  implicit none

  interface
    integer(c_int) function weft_pivoted_qr(ctx, a, qr, tau, order, rcond, rank) &
        bind(c, name="weft_f_pivoted_qr")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: qr, tau, order
      type(*), dimension(..), intent(in), optional, target :: rcond
      type(*), dimension(..), optional, target :: rank
    end function

    ! A complex matrix is Hermitian unless it is `symmetric`.
    integer(c_int) function weft_ldl(ctx, a, ld, order, symmetric, info) bind(c, name="weft_f_ldl")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: ld, order
      type(*), dimension(..), intent(in), optional, target :: symmetric
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_ldl_solve(ctx, ld, order, b, x, symmetric, info) &
        bind(c, name="weft_f_ldl_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: ld, order, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), intent(in), optional, target :: symmetric
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_solve_banded(ctx, ab, below, b, x, positive_definite, info) &
        bind(c, name="weft_f_solve_banded")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: ab, below, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), intent(in), optional, target :: positive_definite
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_banded_lu(ctx, ab, below, lu, pivots, info) &
        bind(c, name="weft_f_banded_lu")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: ab, below
      type(*), dimension(..), target :: lu, pivots
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_banded_lu_solve(ctx, lu, below, pivots, b, x, adjoint, info) &
        bind(c, name="weft_f_banded_lu_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: lu, below, pivots, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), intent(in), optional, target :: adjoint
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_banded_cholesky(ctx, ab, below, factor, info) &
        bind(c, name="weft_f_banded_cholesky")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: ab, below
      type(*), dimension(..), target :: factor
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_banded_cholesky_solve(ctx, factor, below, b, x, info) &
        bind(c, name="weft_f_banded_cholesky_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: factor, below, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_rcond(ctx, factor, kind, norm, rcond) bind(c, name="weft_f_rcond")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: factor, norm
      integer(c_int), intent(in) :: kind
      type(*), dimension(..), target :: rcond
    end function

    ! Without pivots, the factor is Cholesky's.
    integer(c_int) function weft_banded_rcond(ctx, factor, below, norm, rcond, pivots) &
        bind(c, name="weft_f_banded_rcond")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: factor, below, norm
      type(*), dimension(..), target :: rcond
      type(*), dimension(..), intent(in), optional, target :: pivots
    end function

    ! `first` counts from 1. With `low` or `high`, the eigenvalues are chosen by value.
    integer(c_int) function weft_eighx(ctx, a, values, vectors, b, type, first, low, high, count, &
        info) &
        bind(c, name="weft_f_eighx")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: values
      type(*), dimension(..), intent(in), optional, target :: b, type, first, low, high
      type(*), dimension(..), optional, target :: vectors, count, info
    end function
  end interface
end module
