"""A kernel's preprocessor conditions get the answers that its own compiler would give."""

import math

import numpy as np

import weft

from commands import on_devices, on_opencl

CONDITIONS = """
#if {}
out[{}] = 1;
#endif
"""


def holding(conditions, start, language):
    body = "".join(CONDITIONS.format(text, k) for k, text in enumerate(conditions))
    out = np.zeros(len(conditions), "f8")
    weft.kernels.launch(f"{start} {{{body}}}", "k", 1, 1, [out], language=language)
    return [text for text, holds in zip(conditions, out, strict=True) if holds]


@on_opencl
def test_opencl_c_after_a_prototype():
    true = ["defined cl_khr_int64_base_atomics", "cl_khr_fp64", "defined M_PI_F", "defined FLT_MAX"]
    true += ["INT_MAX > 40000 && LONG_MIN < INT_MIN", "FLT_MANT_DIG == 24"]
    false = ["defined cl_no_such_extension", "defined __FAST_RELAXED_MATH__", "defined __CUDACC__"]
    start = "kernel void k(global double *);\nkernel void k(global double *out)"
    assert holding(true + false, start, "opencl") == true


@on_devices
def test_cuda_c():
    true = ["__cplusplus >= 201103L", "INT_MAX > 40000", "defined M_PI"]
    assert holding([*true, "defined M_PI_F"], "__global__ void k(double *out)", "cuda") == true
    source = """#include <math.h>
#ifndef M_PI
#define M_PI 3.14
#endif
#ifdef __cplusplus
extern "C" {
#endif
__global__ void k(double *out) { out[0] = M_PI; out[1] = M_PI_2; out[2] = INT_MIN; }
#ifdef __cplusplus
}
#endif
"""
    out = np.zeros(3)
    weft.kernels.launch(source, "k", 1, 1, [out])
    assert out.tolist() == [math.pi, math.pi / 2, -(2**31)]
