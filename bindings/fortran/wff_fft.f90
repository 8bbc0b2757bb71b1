! Transforms and convolution. Without dims, they run over all dimensions.
module wff_fft
  use wff_types
  implicit none

  interface
    ! A real transform halves the first dimension listed.
    integer(c_int) function weft_fft(ctx, in, out, dims, inverse, norm) bind(c, name="weft_f_fft")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims, inverse
      integer(c_int), intent(in), optional :: norm
    end function

    integer(c_int) function weft_dct(ctx, type, in, out, dims, inverse, norm) &
        bind(c, name="weft_f_dct")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: type, in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims, inverse
      integer(c_int), intent(in), optional :: norm
    end function

    integer(c_int) function weft_dst(ctx, type, in, out, dims, inverse, norm) &
        bind(c, name="weft_f_dst")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: type, in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims, inverse
      integer(c_int), intent(in), optional :: norm
    end function

    integer(c_int) function weft_fftshift(ctx, in, out, dims, inverse) &
        bind(c, name="weft_f_fftshift")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims, inverse
    end function

    integer(c_int) function weft_convolve(ctx, a, b, out, dims, mode) &
        bind(c, name="weft_f_convolve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a, b
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims
      integer(c_int), intent(in), optional :: mode
    end function

    integer(c_int) function weft_correlate(ctx, a, b, out, dims, mode) &
        bind(c, name="weft_f_correlate")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a, b
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims
      integer(c_int), intent(in), optional :: mode
    end function

    integer(c_int) function weft_fftfreq(ctx, length, spacing, out) bind(c, name="weft_f_fftfreq")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: length, spacing
      type(*), dimension(..), target :: out
    end function

    integer(c_int) function weft_rfftfreq(ctx, length, spacing, out) bind(c, name="weft_f_rfftfreq")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: length, spacing
      type(*), dimension(..), target :: out
    end function

    ! -1 for a length that is not an integer from 0 to 2**60.
    pure integer(c_int64_t) function weft_next_fast_len(length, real) &
        bind(c, name="weft_f_next_fast_len")
      import
      type(*), dimension(..), intent(in), target :: length
      type(*), dimension(..), intent(in), optional, target :: real
    end function
  end interface
end module
