! Moving elements by index, sequences and random numbers. Without dim: the first.
module wff_move
  use wff_types
  implicit none

  interface
    ! out = in(indices). An index under 1 is out of range, here and in the scatters.
    integer(c_int) function weft_gather(ctx, in, indices, out, dim, info) &
        bind(c, name="weft_f_gather")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in, indices
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dim
      type(*), dimension(..), optional, target :: info
    end function

    ! out(indices) = in
    integer(c_int) function weft_scatter(ctx, in, indices, out, dim, distinct, info) &
        bind(c, name="weft_f_scatter")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in, indices
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dim, distinct
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_scatter_add(ctx, in, indices, out, dim, distinct, info) &
        bind(c, name="weft_f_scatter_add")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in, indices
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dim, distinct
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_arange(ctx, start, step, out) bind(c, name="weft_f_arange")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: start, step
      type(*), dimension(..), target :: out
    end function

    integer(c_int) function weft_linspace(ctx, start, stop, out, no_endpoint) &
        bind(c, name="weft_f_linspace")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: start, stop
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: no_endpoint
    end function

    integer(c_int) function weft_random(ctx, seed, out, distribution, stream, counter, offset, advance) &
        bind(c, name="weft_f_random")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: seed
      type(*), dimension(..), target :: out
      integer(c_int), intent(in), optional :: distribution
      type(*), dimension(..), intent(in), optional, target :: stream, counter, offset, advance
    end function
  end interface
end module
