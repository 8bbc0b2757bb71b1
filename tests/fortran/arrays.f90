! Views, memory, files, settings and devices.
module test_arrays
  use, intrinsic :: iso_c_binding, only: c_f_pointer, c_ptr
  use, intrinsic :: iso_fortran_env, only: int32, int64
  use checks
  implicit none
  private
  public :: views, memory, inquiry

contains

  subroutine holds(view, expected, what)
    type(weft_array), intent(in) :: view
    integer, intent(in) :: expected(:)
    character(*), intent(in) :: what
    integer, target :: elements(size(expected))

    call ok(weft_copy(ctx, view, weft_reshape(elements, weft_shape_of(view))))
    call expect(all(elements == expected), what)
  end subroutine

  subroutine views
    integer, target :: a(4, 5, 6)
    complex(dp), target :: z(2)
    integer :: i, k, first, last, stride
    type(weft_array) :: u, v
    logical :: agree

    a = reshape([(i, i=1, 120)], shape(a))
    call ok(weft_alloc(ctx, WEFT_I32, shape(a), u))
    call ok(weft_copy(ctx, a, u))
    call expect(all(weft_shape_of(u) == shape(a)) .and. weft_size(u) == 120 .and. weft_size(u, 4) == 0, "sizes")
    call holds(weft_section(u, 1, weft_size(u, 1), 1, -3), [a(4:1:-3, :, :)], "a section")
    call holds(weft_section(u, 2, 2, 6, 3), [a(:, 2:5:3, :)], "a section whose last index is not reached")
    call holds(weft_index(u, 3, 6), [a(:, :, 6)], "an index")
    call holds(weft_transpose(u), [(transpose(a(:, :, i)), i=1, 6)], "transpose")
    call holds(weft_permute(u, [3, 1, 2]), [reshape(a, [6, 4, 5], order=[2, 3, 1])], "permute")
    call holds(weft_index(weft_reshape(u, [8, 15]), 1, 2), [(i, i=2, 120, 8)], "reshape")
    call holds(weft_broadcast(a(:, 1, 1), [4, 2]), [spread(a(:, 1, 1), 2, 2)], "broadcast")
    call holds(weft_index(weft_diagonal(u, 1, 3), 2, 2), [(a(i, 2, i), i=1, 4)], "diagonal")
    z = [(1, 2), (3, 4)]
    call holds(weft_real_part(z), [1, 3], "real parts")
    call holds(weft_imag_part(z), [2, 4], "imaginary parts")
    call holds(weft_reinterpret(z, WEFT_F64), [1, 2, 3, 4], "reinterpret")

    agree = .true.
    do i = 0, 8 * 8 * 6 - 1
      first = mod(i, 8) - 1
      last = mod(i / 8, 8) - 1
      stride = i / 64 - merge(3, 2, i / 64 < 3)
      v = weft_section(u, 1, first, last, stride)
      associate (wanted => [(k, k=first, last, stride)])
        agree = agree .and. merge(weft_size(v, 1) == size(wanted), v%dtype == 0, all(wanted >= 1 .and. wanted <= 4))
      end associate
    end do
    call expect(agree, "every short triplet")
    call refused(weft_copy(ctx, 0, weft_section(u, 1, 0, 1)), "dst is a view of index 0, which must be from 1 to 4")
    call refused(weft_copy(ctx, 0, weft_transpose(weft_index(u, 4, 1))), "dimension 4, which must be from 1 to 3")
    call refused(weft_copy(ctx, 0, weft_index(u, 1, 1.0)), "not integers")
    call ok(weft_free(ctx, u))
    call refused(weft_copy(ctx, u, a), "freed")
  end subroutine

  subroutine memory
    integer(int32), pointer :: pinned(:, :)
    integer :: a(2, 5, 6), b(2, 5, 6), i
    integer(int64) :: fence
    type(weft_array) :: u, staging
    type(c_ptr) :: data

    a = reshape([(i, i=1, 60)], shape(a))
    call ok(weft_save(ctx, a, trim(folder) // "/array.npy   "))
    call ok(weft_load(ctx, trim(folder) // "/array.npy", u))
    call ok(weft_copy(ctx, u, b))
    call expect(all(b == a), "files")
    call ok(weft_free(ctx, u))

    call ok(weft_alloc(ctx, WEFT_I32, [2, 5], u))
    call ok(weft_alloc_pinned(ctx, WEFT_I32, [2, 5], staging, data))
    call c_f_pointer(data, pinned, [2, 5])
    pinned = a(:, :, 2)
    call ok(weft_copy_async(ctx, staging, u))
    call ok(weft_fence(ctx, fence))
    call ok(weft_wait(ctx, fence))
    pinned = 0
    call ok(weft_copy_beside(ctx, u, staging, fence))
    call expect(all(pinned == a(:, :, 2)), "pinned memory")
    call ok(weft_sync(ctx))
  end subroutine

  subroutine inquiry
    type(weft_device_info), allocatable :: devices(:)
    type(weft_profile_entry), allocatable :: entries(:)
    type(weft_device_info) :: device
    type(weft_context) :: own
    integer(int64) :: value
    real(dp) :: x(5)
    logical :: exists

    call ok(weft_devices(devices))
    call ok(weft_open(own, devices(size(devices))%id))
    call ok(weft_device_of(own, device))
    call expect(device%id == "cpu" .and. device%vendor == "host" .and. device%has_fp64 .and. .not. device%is_gpu, "devices")
    call ok(weft_set(own, WEFT_SCRATCH_LIMIT, 2_int64**33))
    call ok(weft_get(own, WEFT_SCRATCH_LIMIT, value))
    call expect(value == 2_int64**33, "settings")
    call ok(weft_set(own, WEFT_PROFILE, .true.))
    call ok(weft_prefer(own, "gemm:reference"))
    call ok(weft_gemm(own, 1, sample(5, 5), [1, 2, 3, 4, 5] * 1d0, 0, x))
    call expect(index(weft_last_providers(own), "gemm:reference") > 0, "providers")
    call ok(weft_profile_entries(own, entries))
    call expect(any(entries%operation == "gemm" .and. entries%provider == "reference" .and. entries%calls == 1), "the profile")
    call ok(weft_profile_save(own, trim(folder) // "/profile.json"))
    inquire (file=trim(folder) // "/profile.json", exist=exists)
    call expect(exists, "the profile's file")
    call ok(weft_trim(own))
    call weft_close(own)
    call weft_set_error("mine  ")
    call expect(weft_last_error() // "." == "mine.", "a message of the caller's")
    call expect(verify(weft_version(), "0123456789.") == 0 .and. len(weft_version()) >= 5, "the version")
    call expect(weft_dtype_name(WEFT_C128) == "c128" .and. weft_dtype_size(WEFT_C128) == 16, "dtypes")
  end subroutine
end module
