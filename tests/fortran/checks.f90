! What the tests of the Fortran module share.
module checks
  use weft
  implicit none
  integer, parameter :: dp = kind(1d0)
  real(dp), parameter :: pi = acos(-1d0)
  type(weft_context) :: ctx
  character(4096) :: folder
  integer :: passed = 0, failed = 0

contains

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what

    if (.not. holds) print "(4a)", "FAIL  ", what, "; the last error: ", weft_last_error()
    passed = passed + merge(1, 0, holds)
    failed = failed + merge(0, 1, holds)
  end subroutine

  subroutine ok(status)
    integer(kind(WEFT_OK)), intent(in) :: status
    if (status /= WEFT_OK) call expect(.false., "a call")
  end subroutine

  subroutine refused(status, message)
    integer(kind(WEFT_OK)), intent(in) :: status
    character(*), intent(in) :: message
    call expect(status == WEFT_ERROR_ARGUMENT .and. index(weft_last_error(), message) > 0, message)
  end subroutine

  ! The values here are sums of under 30 terms, each under 30.
  subroutine near(difference, what)
    real(dp), intent(in) :: difference(:)
    character(*), intent(in) :: what
    call expect(all(abs(difference) < 900 * epsilon(1d0)), what)
  end subroutine

  ! Distinct numbers from 0 to 1, in no order.
  function sample(rows, columns) result(a)
    integer, intent(in) :: rows, columns
    real(dp) :: a(rows, columns)
    integer, save :: calls = 0
    integer :: i

    calls = calls + 1
    a = reshape([(modulo((i + calls)**2 * sqrt(2d0), 1d0), i=1, rows * columns)], shape(a))
  end function

  function identity(n) result(a)
    integer, intent(in) :: n
    real(dp) :: a(n, n)
    integer :: i, j

    a = reshape([((merge(1, 0, i == j), i=1, n), j=1, n)], shape(a))
  end function
end module
