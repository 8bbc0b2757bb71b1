! Eigenvalues, normal forms and exponentials of general square matrices.
module wff_eig
  use wff_types
  implicit none

  interface
    integer(c_int) function weft_eig(ctx, a, values, left, right, info) bind(c, name="weft_f_eig")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: values
      type(*), dimension(..), optional, target :: left, right, info
    end function

    integer(c_int) function weft_schur(ctx, a, t, z, values, info) bind(c, name="weft_f_schur")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: t
      type(*), dimension(..), optional, target :: z, values, info
    end function

    integer(c_int) function weft_schur_reorder(ctx, chosen, t, z) bind(c, name="weft_f_schur_reorder")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: chosen
      type(*), dimension(..), target :: t
      type(*), dimension(..), optional, target :: z
    end function

    integer(c_int) function weft_hessenberg(ctx, a, h, q, info) bind(c, name="weft_f_hessenberg")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: h
      type(*), dimension(..), optional, target :: q, info
    end function

    integer(c_int) function weft_expm(ctx, a, result) bind(c, name="weft_f_expm")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: result
    end function
  end interface
end module
