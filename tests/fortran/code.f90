! The user's own code.
module test_code
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use checks
  implicit none
  private
  public :: maps, launches, programs

contains

  subroutine maps
    real(dp) :: a(6, 4), b(6, 4), sums(6)
    integer :: places(6, 4), i
    type(weft_array) :: fresh

    a = sample(6, 4)
    call ok(weft_map(ctx, "y = s * twice(x) + z + i;", "s, x, z -> y", 3, a + 1, a**2, b, &
                     preamble="#define twice(x) (2 * x)"))
    call near([b - 6 * (a + 1) - a**2] - [(i, i=0, 23)], "map, of expressions")
    call ok(weft_map_reduce(ctx, "m = x * x;", "x -> m", a, sums, dims=2, op=WEFT_OP_MAX))
    call near(sums - maxval(a, 2)**2, "map_reduce")
    call ok(weft_map_scan(ctx, "p = x;", "x -> p", a, b, dim=2, combine="left.p *= right.p;", &
                          identity="p = 1;", exclusive=.true., reverse=.true.))
    call near([b(:, 1) - product(a(:, 2:), 2), b(:, 4) - 1], "map_scan")
    b = a
    call ok(weft_map_sort(ctx, "left.x > right.x", "-> x", b, indices=places))
    call near([b(1, :) - maxval(a, 1), 1d0 * places(1, :) - maxloc(a, 1)], "map_sort")
    call ok(weft_nd(ctx, "(<T>[i,j] y) << [i,j] << (<T>[i,j] x): { y(i,j) = x(i,0) + j; }", "x -> y", a, fresh))
    call ok(weft_copy(ctx, fresh, b))
    call near([(b(:, i) - a(:, 1) - (i - 1), i=1, 4)], "nd, with an output that it allocates")
  end subroutine

  subroutine programs
    type(weft_program) :: step
    type(weft_array) :: x, dt, number
    real(dp) :: a(4), b(4)
    character(300) :: text

    call ok(weft_alloc(ctx, WEFT_F64, [4], x))
    call ok(weft_alloc(ctx, WEFT_F64, [1], dt))
    call ok(weft_copy(ctx, 1, x))
    call ok(weft_record(ctx))
    call ok(weft_step_number(ctx, number))
    call ok(weft_map(ctx, "x += dt * step;", "dt, step -> x", dt, number, x))
    call ok(weft_record_end(ctx, step))
    call ok(weft_run(ctx, step, 5, dt, 0.5d0))
    b = 0
    call ok(weft_program_unbind(ctx, step, x))
    call ok(weft_run(ctx, step, 2, dt, 2, x, b))
    call ok(weft_copy(ctx, x, a))
    call ok(weft_program_text(ctx, step, text))
    call near([a - 6, b - 22, 1d0 * min(index(text, "weft_map"), 1) - 1], "a program with bindings")
    call ok(weft_program_free(ctx, step))
    call ok(weft_free(ctx, x))
    call ok(weft_free(ctx, dt))
  end subroutine

  subroutine launches
    type, bind(c) :: line
      real(c_double) :: slope
      integer(c_int) :: offset
    end type
    type(weft_kernel_info), allocatable :: kernels(:)
    character(*), parameter :: source = &
      "struct line { double slope; int offset; }; __constant__ double table[SIZE];" // &
      "__global__ void fill(double *y, const double *x, int n, line l) {" // &
      "  int i = threadIdx.x + n * blockIdx.y;" // &
      "  y[i] = l.slope * x[i] + l.offset + table[1] * threadIdx.x; }"
    real(dp) :: a(6, 4), b(6, 4)
    type(weft_device_info) :: device
    integer :: status

    call ok(weft_list_kernels(ctx, source, kernels, defines="SIZE=2"))
    call expect(size(kernels) == 1 .and. kernels(1)%name == "fill", "the list of kernels")
    a = sample(6, 4)
    status = weft_launch(ctx, source, "fill", [1, 4], 6, b, a(6:1:-1, :), 6, line(2, 3), [0d0, 4d0], variables="table", &
                         defines="UNUSED SIZE=2", include_dirs="here:there")
    call ok(weft_device_of(ctx, device))
    if (device%id == "cpu") then
      call expect(status == WEFT_ERROR_UNSUPPORTED, "no launch on the CPU backend")
    else
      call ok(int(status, c_int))
      call ok(weft_build_kernel(ctx, source, "fill", defines="SIZE=2"))
      call near([b - 2 * a(6:1:-1, :) - 3 - 4 * spread([0, 1, 2, 3, 4, 5], 2, 4)], "launch")
    end if
  end subroutine
end module
