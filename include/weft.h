/* Weft: numerical kernels for any OpenCL device, and for OpenMP where there is none.
 *
 * Conventions that hold for every call:
 *  - Arguments come in the order context, inputs, outputs, options. NULL or zeroed options are the
 *    defaults; a reserved field that is not zero is refused.
 *  - Meaning follows NumPy and SciPy. Leading axes are a batch and broadcast, negative axes count
 *    from the end, and empty arrays are valid.
 *  - A call computes in NumPy's promotion of its inputs and its output.
 *  - An operand may be any view, on the device or the host. Host inputs have been read and host
 *    outputs written when the call returns. Calls on device arrays are asynchronous and in order.
 *  - The result is as if all inputs were read first, however they overlap the output.
 *  - A refused call leaves its outputs untouched, and weft_last_error() says why. */
#ifndef WEFT_H
#define WEFT_H

#include <weft/array.h>
#include <weft/blas.h>
#include <weft/context.h>
#include <weft/eig.h>
#include <weft/fft.h>
#include <weft/gemm.h>
#include <weft/interpolate.h>
#include <weft/io.h>
#include <weft/launch.h>
#include <weft/linalg.h>
#include <weft/map.h>
#include <weft/move.h>
#include <weft/nd.h>
#include <weft/primitives.h>
#include <weft/profile.h>
#include <weft/program.h>
#include <weft/scan.h>
#include <weft/solvers.h>
#include <weft/sort.h>
#include <weft/sparse.h>
#include <weft/stencil.h>
#include <weft/tensor.h>

#endif
