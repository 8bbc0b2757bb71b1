! Heat spreads from a point on a periodic grid, which stays on the device for all the steps.
program diffusion
  use weft
  implicit none
  real, parameter :: step(3, 3) = reshape([0., .2, 0., .2, .2, .2, 0., .2, 0.], [3, 3])
  type(weft_context) :: ctx
  type(weft_array) :: u
  real :: total, column(64)

  call weft_check(weft_open(ctx))
  call weft_check(weft_alloc(ctx, WEFT_F32, [64, 48], u))
  call weft_check(weft_copy(ctx, 0, u))
  call weft_check(weft_copy(ctx, 1000, weft_index(weft_index(u, 2, 20), 1, 10))) ! u(10, 20) = 1000
  call weft_check(weft_stencil(ctx, step, u, u, boundary=WEFT_BOUNDARY_WRAP, steps=50))
  call weft_check(weft_reduce(ctx, u, total))
  call weft_check(weft_copy(ctx, weft_index(u, 2, 20), column))
  print "(a, i0, a, i0)", "total ", nint(total), ", hottest in row ", maxloc(column)
  call weft_close(ctx)
end program
