! The forms that an argument can take.
module test_arguments
  use, intrinsic :: iso_fortran_env, only: int16, int32, int64, real32
  use checks
  implicit none
  private
  public :: sections, components, kinds, mistakes

contains

  subroutine sections
    integer :: a(-1:2, 0:4, 6), b(3, 5), total, i
    integer :: deep(2, 1, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1, 1, 2), sums(2, 1, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1, 1)
    integer, allocatable :: none(:, :)

    a = reshape([(i, i=1, 120)], shape(a))
    b = 0
    call ok(weft_copy(ctx, a(2:-1:-2, :, 3), b(1:3:2, 5:1:-1)))
    call expect(all(b(1:3:2, 5:1:-1) == a(2:-1:-2, :, 3)) .and. all(b(2, :) == 0), "sections")
    call ok(weft_copy(ctx, 2 * a(:1, :, 1) + 1, b))
    call expect(all(b == 2 * a(:1, :, 1) + 1), "an expression")
    call ok(weft_copy(ctx, transpose(a(0, :, :3)), b))
    call expect(all(b == transpose(a(0, :, :3))), "transpose")
    call ok(weft_copy(ctx, (a([2, -1, 0], :, 1)), b))
    call expect(all(b == a([2, -1, 0], :, 1)), "a vector subscript")
    call ok(weft_copy(ctx, b(3:1:-1, :), b))
    call expect(all(b == a([0, -1, 2], :, 1)), "an input that overlaps the output")

    deep = reshape([(i, i=1, 12)], shape(deep))
    call ok(weft_reduce(ctx, deep, sums, dims=15))
    call expect(all(sums == sum(deep, 15)), "rank 15")

    allocate (none(5:1, 3))
    total = 7
    call ok(weft_reduce(ctx, none, total))
    call expect(total == 0, "an upper bound well under the lower")
    call ok(weft_copy(ctx, 2 * b(3:1, :), b(2:1, :)))
    call ok(weft_sort(ctx, [integer ::], b(2:1, 1), indices=b(2:1, 2)))
    call assumed_size(b)
  end subroutine

  subroutine assumed_size(b)
    integer :: b(3, *)

    call refused(weft_copy(ctx, 0, b), "weft_copy: dst has an assumed size")
    call ok(weft_copy(ctx, -9, b(:, :2)))
    call expect(all(b(:, :2) == -9) .and. all(b(:, 3) > 0), "a section of an assumed size")
  end subroutine

  subroutine components
    type :: particle
      real(dp) :: mass
      complex(dp) :: wave
    end type
    type(particle), target :: p(3, 2)
    complex(dp) :: z(3, 2)
    real(dp) :: x(3, 2)

    x = sample(3, 2)
    z = cmplx(x, sample(3, 2), dp)
    p%mass = x
    p%wave = z
    call ok(weft_axpy(ctx, p%mass, p(3:1:-1, :)%wave, p%wave))
    call near([abs(p%wave - z - x * z(3:1:-1, :)), p%mass - x], "components one and a half elements apart")
    call refused(weft_copy(ctx, weft_conj(p%wave), z), "copy them first")
    call ok(weft_copy(ctx, z%im, p%mass))
    call near([p%mass - aimag(z)], "an imaginary part")
  end subroutine

  subroutine kinds
    complex(dp) :: z(6)
    logical :: found(2)
    real(real32) :: x(4)

    call ok(weft_copy(ctx, 1_int32, z(1)))
    call ok(weft_copy(ctx, 2_int64**40, z(2)))
    call ok(weft_copy(ctx, 0.5_real32, z(3)))
    call ok(weft_copy(ctx, 0.1d0, z(4)))
    call ok(weft_copy(ctx, (1.0_real32, 2.0_real32), z(5)))
    call ok(weft_copy(ctx, (0.1d0, 0.2d0), z(6)))
    call near(abs(z - [complex(dp) :: 1, 2d0**40, 0.5, 0.1d0, (1, 2), (0.1d0, 0.2d0)]), "literals")
    call ok(weft_reduce(ctx, logical([.false., .true.], 1), found(1), op=WEFT_OP_ANY))
    call ok(weft_reduce(ctx, logical([.false., .true.], 8), found(2), op=WEFT_OP_ALL))
    call expect(found(1) .and. .not. found(2), "logicals")
    call ok(weft_scan(ctx, [1, 2, 3, 4], x, dim=1_int64, reverse=logical(.true., 1)))
    call expect(all(nint(x) == [10, 9, 7, 4]), "options of other kinds")
    call forward(x)
    call expect(all(nint(x) == [10, 19, 26, 30]), "options that are absent in the caller")
  end subroutine

  subroutine forward(x, dim, reverse, segments)
    real(real32), intent(inout) :: x(:)
    integer, intent(in), optional :: dim
    logical, intent(in), optional :: reverse, segments(:)

    call ok(weft_scan(ctx, x, x, dim, reverse=reverse, segments=segments))
  end subroutine

  subroutine mistakes
    integer :: a(3), b(3), places(3)
    character :: letters(3)
    real :: wide(2, 3, 4) = 0, tall(4, 2, 3) = 0
    real :: x(3)
    type(weft_context) :: closed

    a = [3, 1, 2]
    b = 7
    places = 7
    call refused(weft_copy(ctx, 0, letters), "weft_copy: dst must be real, complex")
    call refused(weft_copy(ctx, wide, tall), "src is 2x3x4, which does not broadcast to dst (4x2x3)")
    call refused(weft_gemm(ctx, 1, wide(:, :, 1), tall(:, :, 1), 0, x), "a is 2x3 and b is 4x2")
    call refused(weft_copy(ctx, "abc", b), "weft_copy: src must be")
    call refused(weft_sort(ctx, a, b, descending=256, indices=places), "descending must be .true. or .false.")
    call refused(weft_sort(ctx, a, b, dim=0), "there is no dimension 0")
    call refused(weft_sort(ctx, a, b, dim=2, indices=places), "out of range")
    call refused(weft_sort(ctx, a, b, dim=1.0), "dim must be an integer")
    call refused(weft_sort(ctx, a, b, indices=x), "indices holds indices")
    call refused(weft_sort(ctx, a, b(:2), indices=places), "weft_sort: ")
    call refused(weft_reduce(ctx, a, b(1), dims=[integer ::]), "dims is empty")
    call refused(weft_kth(ctx, a, 0, b(1)), "k (0) must be at least 1")
    call refused(weft_gather(ctx, a, [1.0, 2.0, 3.0], b), "indices holds indices")
    call refused(weft_random(ctx, 1.5, b), "seed must be an integer")
    call refused(weft_stencil(ctx, [1.0], a, b, steps=2_int64**32 + 1), "steps (4294967297) is out of range")
    call refused(weft_stencil(ctx, [1.0], a, b, steps=0), "steps (0) must be at least 1")
    call refused(weft_stencil(ctx, [1.0], a, b, origin=[0, 0]), "origin must be one integer")
    call refused(weft_map(ctx, "y = x;", "x, y", a, b), "inputs -> outputs")
    call refused(weft_map(ctx, "y = x;", "x -> y", b), "2 names for 1 arguments")
    call refused(weft_einsum(ctx, "i->i", a, a3=b), "a3 is present, but a2 is not")
    call refused(weft_sort(closed, a, b, indices=places), "ctx")
    call expect(all(b == 7) .and. all(places == 7), "a refused call leaves its outputs")
    call expect(weft_open(closed, "abacus") /= WEFT_OK, "an unknown device")
    call weft_close(closed)
  end subroutine
end module
