! Devices, contexts, errors and settings.
module wff_context
  use wff_types
  implicit none

  interface
    ! Without a device: $WEFT_DEVICE, else the best GPU, else "cpu".
    integer(c_int) function weft_open(ctx, device) bind(c, name="weft_f_open")
      import
      type(weft_context), intent(inout) :: ctx
      character(*, c_char), intent(in), optional :: device
    end function

    subroutine weft_close(ctx) bind(c, name="weft_f_close")
      import
      type(weft_context), intent(inout) :: ctx
    end subroutine

    subroutine weft_set_error(message) bind(c, name="weft_f_set_error")
      import
      character(*, c_char), intent(in) :: message
    end subroutine

    integer(c_int) function weft_sync(ctx) bind(c, name="weft_f_sync")
      import
      type(weft_context), intent(in) :: ctx
    end function

    integer(c_int) function weft_fence(ctx, fence) bind(c, name="weft_f_fence")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int64_t), intent(out) :: fence
    end function

    integer(c_int) function weft_wait(ctx, fence) bind(c, name="weft_f_wait")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int64_t), intent(in) :: fence
    end function

    integer(c_int) function weft_set_caller(ctx, caller) bind(c, name="weft_f_set_caller")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int64_t), intent(in) :: caller
    end function

    integer(c_int) function weft_trim(ctx) bind(c, name="weft_f_trim")
      import
      type(weft_context), intent(in) :: ctx
    end function

    integer(c_int) function weft_prefer(ctx, providers) bind(c, name="weft_f_prefer")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: providers
    end function

    ! The value is an integer or a logical.
    integer(c_int) function weft_set(ctx, key, value) bind(c, name="weft_f_set")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int), intent(in) :: key
      type(*), dimension(..), intent(in), target :: value
    end function

    integer(c_int) function weft_get(ctx, key, value) bind(c, name="weft_f_get")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int), intent(in) :: key
      integer(c_int64_t), intent(out) :: value
    end function

    integer(c_int) function weft_profile_save(ctx, path) bind(c, name="weft_f_profile_save")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: path
    end function
  end interface
end module
