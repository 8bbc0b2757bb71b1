! The types and constants of the C headers.
module wff_types
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_int32_t, c_int64_t, &
      c_null_ptr, c_ptr
  implicit none

  type, bind(c) :: weft_context
    type(c_ptr) :: handle = c_null_ptr ! C's weft_context *
  end type

  ! A view, with its dimensions in reverse order. Ask weft_size or weft_shape_of for them.
  type, bind(c) :: weft_array
    integer(c_int32_t) :: dtype = 0, rank = 0
    integer(c_int64_t), private :: opaque(38) = 0
  end type

  type, bind(c) :: weft_sparse
    integer(c_int32_t) :: dtype = 0
    integer(c_int32_t), private :: unused = 0
    integer(c_int64_t) :: rows = 0, columns = 0, entries = 0
    integer(c_int64_t), private :: opaque(4) = 0
  end type

  type, bind(c) :: weft_krylov_report
    integer(c_int32_t) :: outcome
    integer(c_int32_t), private :: unused
    integer(c_int64_t) :: iterations
    real(c_double) :: residual
    integer(c_int64_t), private :: reserved(4)
  end type

  enum, bind(c) ! weft_status
    enumerator :: WEFT_OK = 0, WEFT_ERROR_ARGUMENT, WEFT_ERROR_MEMORY, WEFT_ERROR_NO_DEVICE
    enumerator :: WEFT_ERROR_DEVICE, WEFT_ERROR_UNSUPPORTED, WEFT_ERROR_COMPILE, WEFT_ERROR_FILE
    enumerator :: WEFT_ERROR_FORMAT, WEFT_ERROR_SINGULAR, WEFT_ERROR_NO_CONVERGENCE
  end enum
  enum, bind(c) ! weft_key
    enumerator :: WEFT_TRACE = 1, WEFT_REPEATABLE, WEFT_THREADS, WEFT_MEMORY_LIMIT
    enumerator :: WEFT_SCRATCH_LIMIT, WEFT_WARNINGS, WEFT_CHECKING, WEFT_PROFILE
    enumerator :: WEFT_BYTES_IN_USE = 100, WEFT_BYTES_POOLED, WEFT_SCRATCH_PEAK
    enumerator :: WEFT_BYTES_UPLOADED, WEFT_BYTES_DOWNLOADED, WEFT_ALLOCATIONS, WEFT_KERNELS_BUILT
    enumerator :: WEFT_KERNELS_LOADED, WEFT_LAUNCHES, WEFT_WAITS, WEFT_CALLS
  end enum
  enum, bind(c) ! weft_dtype
    enumerator :: WEFT_F32 = 1, WEFT_F64, WEFT_C64, WEFT_C128, WEFT_I32, WEFT_I64, WEFT_U8
    enumerator :: WEFT_U32, WEFT_U64, WEFT_F16
  end enum
  enum, bind(c) ! weft_precision
    enumerator :: WEFT_PRECISION_STRICT, WEFT_PRECISION_SPLIT, WEFT_PRECISION_TF32
  end enum
  enum, bind(c) ! weft_structure
    enumerator :: WEFT_STRUCTURE_GENERAL, WEFT_STRUCTURE_SYMMETRIC, WEFT_STRUCTURE_HERMITIAN
    enumerator :: WEFT_STRUCTURE_TRIANGULAR
  end enum
  enum, bind(c) ! weft_norm
    enumerator :: WEFT_NORM_BACKWARD, WEFT_NORM_ORTHO, WEFT_NORM_FORWARD
  end enum
  enum, bind(c) ! weft_convolve_mode
    enumerator :: WEFT_CONVOLVE_FULL, WEFT_CONVOLVE_SAME, WEFT_CONVOLVE_VALID
  end enum
  enum, bind(c) ! weft_operator
    enumerator :: WEFT_OP_SUM, WEFT_OP_PRODUCT, WEFT_OP_MIN, WEFT_OP_MAX, WEFT_OP_ARGMIN
    enumerator :: WEFT_OP_ARGMAX, WEFT_OP_ANY, WEFT_OP_ALL
  end enum
  enum, bind(c) ! weft_distribution
    enumerator :: WEFT_DISTRIBUTION_UNIFORM, WEFT_DISTRIBUTION_NORMAL
  end enum
  enum, bind(c) ! weft_boundary
    enumerator :: WEFT_BOUNDARY_CONSTANT, WEFT_BOUNDARY_WRAP, WEFT_BOUNDARY_CLAMP
    enumerator :: WEFT_BOUNDARY_REFLECT, WEFT_BOUNDARY_MIRROR, WEFT_BOUNDARY_PADDED
  end enum
  enum, bind(c) ! weft_interpolation
    enumerator :: WEFT_INTERPOLATION_LINEAR, WEFT_INTERPOLATION_CUBIC, WEFT_INTERPOLATION_SPLINE
  end enum
  enum, bind(c) ! weft_krylov_method
    enumerator :: WEFT_KRYLOV_GMRES, WEFT_KRYLOV_CG, WEFT_KRYLOV_BICGSTAB
  end enum
  enum, bind(c) ! weft_preconditioner
    enumerator :: WEFT_PRECONDITIONER_NONE, WEFT_PRECONDITIONER_JACOBI
    enumerator :: WEFT_PRECONDITIONER_BLOCK_JACOBI
  end enum
  enum, bind(c) ! weft_krylov_outcome
    enumerator :: WEFT_OUTCOME_CONVERGED, WEFT_OUTCOME_ITERATION_LIMIT, WEFT_OUTCOME_STAGNATED
    enumerator :: WEFT_OUTCOME_BREAKDOWN, WEFT_OUTCOME_NOT_FINITE, WEFT_OUTCOME_STOPPED
  end enum
  enum, bind(c) ! weft_language
    enumerator :: WEFT_LANGUAGE_CUDA, WEFT_LANGUAGE_OPENCL
  end enum
end module
