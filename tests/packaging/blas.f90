! A program that knows only BLAS and LAPACK.
program blas
  implicit none
  double precision, external :: ddot
  double precision :: a(1, 1) = 4
  integer :: info

  if (nint(ddot(2, [1d0, 2d0], 1, [3d0, 4d0], 1)) /= 11) error stop "ddot"
  call dpotrf("L", 1, a, 1, info)
  if (info /= 0 .or. nint(a(1, 1)) /= 2) error stop "dpotrf"
end program
