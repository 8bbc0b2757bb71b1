! Weft for Fortran 2018. docs/fortran.md has the conventions, the modules below have the interfaces,
! and the C headers have the meaning of each call. Programs use only this module.
!
! An argument of type(*) takes any type and kind that makes sense for it, which the call checks.
! Outputs have no intent, so that a view made in place can be one.
module weft
  use wff_arrays
  use wff_blas
  use wff_code
  use wff_context
  use wff_eig
  use wff_factors
  use wff_fft
  use wff_grids
  use wff_inquiry
  use wff_linalg
  use wff_move
  use wff_program
  use wff_scan
  use wff_sort
  use wff_sparse
  use wff_types
  use wff_views
  implicit none
  private :: c_char, c_double, c_int, c_int32_t, c_int64_t, c_null_ptr, c_ptr
end module
