! What the library reports in text: errors, names, devices and the profile.
module wff_inquiry
  use, intrinsic :: iso_c_binding, only: c_loc, c_null_char, c_size_t
  use wff_types
  implicit none
  private
  public :: weft_check, weft_last_error, weft_last_providers, weft_version, weft_dtype_name, &
      weft_dtype_size, weft_devices, weft_device_of, weft_profile_entries, weft_list_kernels

  ! Private names have a prefix too, as gfortran confuses them with a program's own.
  interface
    pure integer(c_int64_t) function weft_dtype_size(dtype) bind(c, name="weft_dtype_size")
      import
      integer(c_int), value :: dtype
    end function

    pure type(c_ptr) function wff_last_error() bind(c, name="weft_last_error")
      import
    end function

    pure type(c_ptr) function wff_version() bind(c, name="weft_version")
      import
    end function

    pure type(c_ptr) function wff_last_providers(ctx) bind(c, name="weft_last_providers")
      import
      type(c_ptr), value :: ctx
    end function

    pure type(c_ptr) function wff_dtype_name(dtype) bind(c, name="weft_dtype_name")
      import
      integer(c_int), value :: dtype
    end function

    integer(c_int) function wff_devices(devices, capacity, count) bind(c, name="weft_devices")
      import
      type(c_ptr), value :: devices
      integer(c_int), value :: capacity
      integer(c_int), intent(out) :: count
    end function

    integer(c_int) function wff_device_of(ctx, device) bind(c, name="weft_device_of")
      import
      type(c_ptr), value :: ctx, device
    end function

    integer(c_int) function wff_profile(ctx, entries, capacity, count) bind(c, name="weft_profile")
      import
      type(c_ptr), value :: ctx, entries
      integer(c_int), value :: capacity
      integer(c_int), intent(out) :: count
    end function

    pure integer(c_size_t) function wff_length_of(text) bind(c, name="strlen")
      import
      type(c_ptr), value :: text
    end function

    pure subroutine wff_read_text(text, address, length) bind(c, name="wff_read_text")
      import
      character(kind=c_char), intent(out) :: text(*)
      type(c_ptr), value :: address
      integer(c_size_t), value :: length
    end subroutine

    integer(c_int) function wff_list_kernels(ctx, source, kernels, capacity, count, path, &
        include_dirs, defines) bind(c, name="weft_f_list_kernels")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: source
      type(c_ptr), value :: kernels
      integer(c_int), value :: capacity
      integer(c_int), intent(out) :: count
      character(*, c_char), intent(in) :: path, include_dirs, defines
    end function
  end interface

contains

  elemental subroutine pad(text)
    character(*, c_char), intent(inout) :: text

    text(index(text // c_null_char, c_null_char):) = ""
  end subroutine

  ! Why this thread's latest failed call failed. No text here has a deferred length, as gfortran
  ! keeps that in a static variable, which the caller's threads would share.
  pure function weft_last_error() result(text)
    character(wff_length_of(wff_last_error())) :: text
    call wff_read_text(text, wff_last_error(), len(text, c_size_t))
  end function

  ! Stops the program with that message, unless the status is WEFT_OK.
  subroutine weft_check(status)
    integer(c_int), intent(in) :: status
    if (status /= WEFT_OK) error stop weft_last_error()
  end subroutine

  pure function weft_version() result(text)
    character(wff_length_of(wff_version())) :: text
    call wff_read_text(text, wff_version(), len(text, c_size_t))
  end function

  pure function weft_last_providers(ctx) result(text)
    type(weft_context), intent(in) :: ctx
    character(wff_length_of(wff_last_providers(ctx%handle))) :: text
    call wff_read_text(text, wff_last_providers(ctx%handle), len(text, c_size_t))
  end function

  pure function weft_dtype_name(dtype) result(text)
    integer(c_int), intent(in) :: dtype
    character(wff_length_of(wff_dtype_name(dtype))) :: text
    call wff_read_text(text, wff_dtype_name(dtype), len(text, c_size_t))
  end function

  elemental subroutine pad_device(device)
    type(weft_device_info), intent(inout) :: device

    call pad(device%id)
    call pad(device%name)
    call pad(device%vendor)
    call pad(device%architecture)
    call pad(device%driver)
    call pad(device%uuid)
  end subroutine

  integer(c_int) function weft_devices(devices) result(status)
    type(weft_device_info), allocatable, intent(out), target :: devices(:)
    integer(c_int) :: count

    status = wff_devices(c_null_ptr, 0_c_int, count)
    if (status /= WEFT_OK) return
    allocate (devices(count))
    status = wff_devices(c_loc(devices), size(devices, kind=c_int), count)
    if (status == WEFT_OK) call pad_device(devices)
  end function

  integer(c_int) function weft_device_of(ctx, device) result(status)
    type(weft_context), intent(in) :: ctx
    type(weft_device_info), intent(out), target :: device

    status = wff_device_of(ctx%handle, c_loc(device))
    if (status == WEFT_OK) call pad_device(device)
  end function

  ! C's weft_profile, which Fortran could not tell from the key WEFT_PROFILE.
  integer(c_int) function weft_profile_entries(ctx, entries) result(status)
    type(weft_context), intent(in) :: ctx
    type(weft_profile_entry), allocatable, intent(out), target :: entries(:)
    integer(c_int) :: count

    status = wff_profile(ctx%handle, c_null_ptr, 0_c_int, count)
    if (status /= WEFT_OK) return
    allocate (entries(count))
    if (count == 0) return
    status = wff_profile(ctx%handle, c_loc(entries), size(entries, kind=c_int), count)
    if (status /= WEFT_OK) return
    call pad(entries%operation)
    call pad(entries%provider)
  end function

  ! The source, path, include_dirs and defines are as for weft_launch.
  integer(c_int) function weft_list_kernels(ctx, source, kernels, path, include_dirs, defines) &
      result(status)
    type(weft_context), intent(in) :: ctx
    character(*, c_char), intent(in) :: source
    type(weft_kernel_info), allocatable, intent(out), target :: kernels(:)
    character(*, c_char), intent(in), optional :: path, include_dirs, defines
    character(:, c_char), allocatable :: file, dirs, macros
    integer(c_int) :: count

    ! gfortran 12 cannot hand an optional text on to C.
    file = ""
    dirs = ""
    macros = ""
    if (present(path)) file = path
    if (present(include_dirs)) dirs = include_dirs
    if (present(defines)) macros = defines
    status = wff_list_kernels(ctx, source, c_null_ptr, 0_c_int, count, file, dirs, macros)
    if (status /= WEFT_OK) return
    allocate (kernels(count))
    if (count == 0) return
    status = wff_list_kernels(ctx, source, c_loc(kernels), size(kernels, kind=c_int), count, file, &
        dirs, macros)
    if (status /= WEFT_OK) return
    call pad(kernels%name)
    call pad(kernels%parameters)
    call pad(kernels%file)
  end function
end module
