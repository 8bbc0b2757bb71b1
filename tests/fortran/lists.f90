! Scans, sorts, moves by index and fills.
module test_lists
  use checks
  implicit none
  private
  public :: scans, sorts, indices, fills

contains

  subroutine scans
    real(dp) :: a(6, 4), b(6, 4), kept(24)
    integer :: places(24), rows(4), keys(5), sums(5), number, i
    logical :: flags(5)

    a = sample(6, 4)
    call ok(weft_scan(ctx, a, b, dim=2, exclusive=.true.))
    call near(b(:, 4) - sum(a(:, :3), 2), "scan")
    call ok(weft_summed_area(ctx, a, b))
    call near([b(5, 2) - sum(a(:5, :2))], "summed_area")
    call ok(weft_reduce(ctx, a, rows, dims=1, op=WEFT_OP_ARGMAX))
    call ok(weft_reduce(ctx, a, number, op=WEFT_OP_ARGMIN))
    call expect(all(rows == maxloc(a, 1)) .and. number == minloc([a], 1), "maxloc and minloc")
    places = -5
    call ok(weft_compact(ctx, a, a > 0.3, kept, number, places))
    call near(kept(:number) - pack(a, a > 0.3), "compact")
    call expect(all(places == pack([(i, i=1, 24)], [a > 0.3], spread(-5, 1, 24))), "its indices, and the rest")
    call ok(weft_partition(ctx, a, a > 0.3, kept, number))
    call near([kept - [pack(a, a > 0.3), pack(a, a <= 0.3)], 1d0 * number - count(a > 0.3)], "partition")
    call ok(weft_histogram(ctx, a, [0d0, 0.3d0, 1d0], rows(:2)))
    call expect(all(rows(:2) == [count(a < 0.3d0), count(a >= 0.3d0)]), "histogram")

    flags = [.true., .false., .true., .false., .false.]
    call ok(weft_scan(ctx, [1, 2, 3, 4, 5], sums, op=WEFT_OP_PRODUCT, segments=flags))
    call expect(all(sums == [1, 2, 3, 12, 60]), "segments")
    call ok(weft_enumerate(ctx, flags, sums))
    call expect(all(sums == [(count(flags(:i - 1)), i=1, 5)]), "enumerate")
    call ok(weft_distribute(ctx, [1, 2, 3, 4, 5], sums, reverse=.true., segments=flags))
    call expect(all(sums == [2, 2, 5, 5, 5]), "distribute")
    call ok(weft_split(ctx, [1, 2, 3, 4, 5], flags, sums))
    call expect(all(sums == [2, 4, 5, 1, 3]), "split")
    call ok(weft_unique(ctx, [7, 7, 8, 9, 9], keys, number, places(:5)))
    call expect(number == 3 .and. all(keys(:3) == [7, 8, 9]) .and. all(places(:3) == [1, 3, 4]), "unique")
    call ok(weft_reduce_by_key(ctx, [4, 4, 6, 5, 5], [1, 2, 3, 5, 4], keys, sums, number, WEFT_OP_MAX))
    call expect(number == 3 .and. all(keys(:3) == [4, 6, 5]) .and. all(sums(:3) == [2, 3, 5]), "reduce_by_key")
  end subroutine

  subroutine sorts
    real(dp) :: a(6, 4), b(6, 4), c(6, 4), second(4)
    integer :: places(6, 4), merged(5), from(5), i

    a = sample(6, 4)
    call ok(weft_sort(ctx, a, b, descending=.true., indices=places))
    call expect(all(places(1, :) == maxloc(a, 1)) .and. all(b(2:, :) < b(:5, :)), "sort")
    call near([(b(:, i) - a(places(:, i), i), i=1, 4)], "its indices")
    call ok(weft_kth(ctx, a, 2, second, descending=.true., indices=from(:4)))
    call near([second - b(2, :), 1d0 * from(:4) - places(2, :)], "kth")
    call ok(weft_sort_by_key(ctx, a, -a, b, c, dim=2))
    call near([b(:, 1) - minval(a, 2), b + c], "sort_by_key")
    call ok(weft_merge(ctx, [1, 4, 6], [2, 5], merged, indices=from))
    call expect(all(merged == [1, 2, 4, 5, 6]) .and. all(from == [1, 4, 2, 5, 3]), "merge")
    call ok(weft_search(ctx, merged, [0, 4, 9], from(:3)))
    call ok(weft_search(ctx, merged, [4, 6], from(4:), right=.true.))
    call expect(all(from == [1, 3, 6, 4, 6]), "search")
  end subroutine

  subroutine indices
    integer :: a(3, 4), b(3, 2), v(4), info
    type(weft_array) :: order

    v = [30, 10, 40, 20]
    call ok(weft_alloc(ctx, WEFT_I64, 4, order))
    call ok(weft_sort(ctx, v, a(1, :), indices=order))
    call ok(weft_gather(ctx, v, order, a(2, :)))
    call ok(weft_copy(ctx, order, a(3, :)))
    call expect(all(a(2, :) == [10, 20, 30, 40]) .and. all(a(3, :) == [2, 4, 1, 3]), "indices on the device")
    call ok(weft_gather(ctx, v, [0, -1, 4, 5], a(1, :), info=info))
    call expect(info == 1 .and. all(a(1, :) == [0, 0, 20, 0]), "indices out of range")
    call refused(weft_gather(ctx, v, [1, 2, 3, 0], a(1, :)), "out of range")
    call ok(weft_gather(ctx, a, [4, 1], b, dim=2))
    call expect(all(b == a(:, [4, 1])), "gather")
    call ok(weft_scatter(ctx, [1, 2], [4, 1], v, distinct=.true.))
    call ok(weft_scatter_add(ctx, 5, [2, 0, 2], v, info=info))
    call expect(all(v == [2, 20, 40, 1]) .and. info == 1, "scatter")
  end subroutine

  subroutine fills
    real(dp) :: a(3, 2), b(8), many(4000)
    integer(4) :: bits(4)

    call ok(weft_arange(ctx, 1, 2, a))
    call near([a] - [1, 3, 5, 7, 9, 11], "arange")
    call ok(weft_linspace(ctx, 0, 3, a, no_endpoint=.true.))
    call near(2 * [a] - [0, 1, 2, 3, 4, 5], "linspace")
    call ok(weft_random(ctx, 0, bits))
    call expect(bits(1) == int(z"6627e8d5"), "Philox's first word, from Random123's known answers")
    call ok(weft_random(ctx, 2_8**40, b, stream=3, counter=1))
    call ok(weft_random(ctx, 2_8**40, a, stream=3, offset=4))
    call near([a] - b(3:), "a counter and an offset")
    call ok(weft_random(ctx, 1, many, WEFT_DISTRIBUTION_NORMAL))
    call expect(abs(sum(many**2) / 4000 - 1) < 5 * sqrt(2d0 / 4000), "the variance, to five standard errors")
  end subroutine
end module
