! BLAS and tensor contractions. Vectors lie along the first dimension.
module wff_blas
  use wff_types
  implicit none

  interface
    ! With no conjugation: dot_product is weft_dot of weft_conj(x).
    integer(c_int) function weft_dot(ctx, x, y, out) bind(c, name="weft_f_dot")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: x, y
      type(*), dimension(..), target :: out
    end function

    integer(c_int) function weft_nrm2(ctx, x, out) bind(c, name="weft_f_nrm2")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: x
      type(*), dimension(..), target :: out
    end function

    integer(c_int) function weft_asum(ctx, x, out) bind(c, name="weft_f_asum")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: x
      type(*), dimension(..), target :: out
    end function

    ! 0 for an empty vector.
    integer(c_int) function weft_iamax(ctx, x, out) bind(c, name="weft_f_iamax")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: x
      type(*), dimension(..), target :: out
    end function

    integer(c_int) function weft_axpy(ctx, alpha, x, y) bind(c, name="weft_f_axpy")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, x
      type(*), dimension(..), target :: y
    end function

    integer(c_int) function weft_scal(ctx, alpha, x) bind(c, name="weft_f_scal")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha
      type(*), dimension(..), target :: x
    end function

    integer(c_int) function weft_swap(ctx, x, y) bind(c, name="weft_f_swap")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), target :: x, y
    end function

    integer(c_int) function weft_rot(ctx, c, s, x, y) bind(c, name="weft_f_rot")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: c, s
      type(*), dimension(..), target :: x, y
    end function

    integer(c_int) function weft_rotm(ctx, h, x, y) bind(c, name="weft_f_rotm")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: h
      type(*), dimension(..), target :: x, y
    end function

    integer(c_int) function weft_rotg(ctx, a, b, c, s, r) bind(c, name="weft_f_rotg")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a, b
      type(*), dimension(..), target :: c, s, r
    end function

    ! A band is stored as for LAPACK: element (i, j) is a(above + 1 + i - j, j).
    integer(c_int) function weft_gemv(ctx, alpha, a, x, beta, y, structure, upper, unit_diagonal, &
        banded, above, transpose) bind(c, name="weft_f_gemv")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, a, x, beta
      type(*), dimension(..), target :: y
      integer(c_int), intent(in), optional :: structure
      type(*), dimension(..), intent(in), optional, target :: upper, unit_diagonal, banded, above, &
          transpose
    end function

    integer(c_int) function weft_symm(ctx, alpha, a, b, beta, c, structure, upper, unit_diagonal, &
        banded, above, transpose) bind(c, name="weft_f_symm")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, a, b, beta
      type(*), dimension(..), target :: c
      integer(c_int), intent(in), optional :: structure
      type(*), dimension(..), intent(in), optional, target :: upper, unit_diagonal, banded, above, &
          transpose
    end function

    integer(c_int) function weft_trsm(ctx, alpha, a, b, x, structure, upper, unit_diagonal, &
        banded, above, transpose) bind(c, name="weft_f_trsm")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, a, b
      type(*), dimension(..), target :: x
      integer(c_int), intent(in), optional :: structure
      type(*), dimension(..), intent(in), optional, target :: upper, unit_diagonal, banded, above, &
          transpose
    end function

    integer(c_int) function weft_ger(ctx, alpha, x, y, a) bind(c, name="weft_f_ger")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, x, y
      type(*), dimension(..), target :: a
    end function

    integer(c_int) function weft_syrk(ctx, alpha, a, beta, c, structure, upper) &
        bind(c, name="weft_f_syrk")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, a, beta
      type(*), dimension(..), target :: c
      integer(c_int), intent(in), optional :: structure
      type(*), dimension(..), intent(in), optional, target :: upper
    end function

    integer(c_int) function weft_syr2k(ctx, alpha, a, b, beta, c, structure, upper) &
        bind(c, name="weft_f_syr2k")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, a, b, beta
      type(*), dimension(..), target :: c
      integer(c_int), intent(in), optional :: structure
      type(*), dimension(..), intent(in), optional, target :: upper
    end function

    ! c = alpha * matmul(a, b) + beta * c
    integer(c_int) function weft_gemm(ctx, alpha, a, b, beta, c, precision) &
        bind(c, name="weft_f_gemm")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, a, b, beta
      type(*), dimension(..), target :: c
      integer(c_int), intent(in), optional :: precision
    end function

    ! The operands, and then the output. A term's letters are in the order of the dimensions:
    ! weft_einsum(ctx, "ik,kj->ij", a, b, c). alpha is 1 and beta 0 unless given.
    integer(c_int) function weft_einsum(ctx, subscripts, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, &
        a11, a12, a13, a14, a15, a16, alpha, beta, precision) bind(c, name="weft_f_einsum")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: subscripts
      type(*), dimension(..), optional, target :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, &
          a12, a13, a14, a15, a16
      type(*), dimension(..), intent(in), optional, target :: alpha, beta
      integer(c_int), intent(in), optional :: precision
    end function
  end interface
end module
