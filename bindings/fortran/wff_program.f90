! Programs. An ordinary array is host memory, whose values a recording takes once: a program's
! fields are weft_arrays.
module wff_program
  use wff_types
  implicit none

  interface
    integer(c_int) function weft_record(ctx) bind(c, name="weft_f_record")
      import
      type(weft_context), intent(in) :: ctx
    end function

    ! It counts from 0.
    integer(c_int) function weft_step_number(ctx, number) bind(c, name="weft_f_step_number")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_array), intent(out) :: number
    end function

    ! Without `program`, the recording is discarded.
    integer(c_int) function weft_record_end(ctx, program) bind(c, name="weft_f_record_end")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_program), intent(inout), optional :: program
    end function

    ! The bindings come in pairs: an array as it was recorded, and what takes its place.
    integer(c_int) function weft_run(ctx, program, steps, a1, a2, a3, a4, a5, a6, a7, a8, &
                                     a9, a10, a11, a12, a13, a14, a15, a16) bind(c, name="weft_f_run")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_program), intent(in) :: program
      type(*), dimension(..), intent(in), target :: steps
      type(*), dimension(..), optional, target :: a1, a2, a3, a4, a5, a6, a7, a8, &
                                                  a9, a10, a11, a12, a13, a14, a15, a16
    end function

    integer(c_int) function weft_program_unbind(ctx, program, recorded) bind(c, name="weft_f_program_unbind")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_program), intent(in) :: program
      type(weft_array), intent(in) :: recorded
    end function

    integer(c_int) function weft_program_text(ctx, program, text) bind(c, name="weft_f_program_text")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_program), intent(in) :: program
      character(*, c_char), intent(out) :: text ! cut short, or filled with blanks
    end function

    integer(c_int) function weft_program_free(ctx, program) bind(c, name="weft_f_program_free")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_program), intent(inout) :: program
    end function
  end interface
end module
