! Stencils and interpolation.
module wff_grids
  use wff_types
  implicit none

  interface
    ! The weights go with the first dimensions. boundary and origin are one value, or one for each
    ! of those. per_point(..., k) multiplies the k-th weight that is not zero.
    integer(c_int) function weft_stencil(ctx, weights, in, out, boundary, origin, outside, scale, &
        self, keep, source, per_point, penultimate, steps) bind(c, name="weft_f_stencil")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: weights, in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: boundary, origin, outside, scale, &
          self, keep, source, per_point, steps
      type(*), dimension(..), optional, target :: penultimate
    end function

    integer(c_int) function weft_derivative_weights(ctx, derivative, spacing, shift, weights) &
        bind(c, name="weft_f_derivative_weights")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: derivative, spacing, shift
      type(*), dimension(..), target :: weights
    end function

    ! spacing is one value, or one for each dimension.
    integer(c_int) function weft_laplacian_weights(ctx, spacing, weights) &
        bind(c, name="weft_f_laplacian_weights")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: spacing
      type(*), dimension(..), target :: weights
    end function

    ! points(d, ...) is the coordinate along dimension d. Index i lies at origin + (i - 1) *
    ! spacing, and both are 1 unless given.
    integer(c_int) function weft_interpolate(ctx, grid, points, out, method, boundary, origin, &
        spacing, outside) bind(c, name="weft_f_interpolate")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: grid, points
      type(*), dimension(..), target :: out
      integer(c_int), intent(in), optional :: method
      type(*), dimension(..), intent(in), optional, target :: boundary, origin, spacing, outside
    end function
  end interface
end module
