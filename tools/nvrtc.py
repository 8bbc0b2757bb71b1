"""Compiles kernel texts for sm_90 with NVRTC, as the CUDA backend would: nvrtc.py FILE..."""

import ctypes as c
import sys
from pathlib import Path

OPTIONS = (b"-arch=sm_90a", b"-w", b"-std=c++17", b"-DPTX_ARCH=90")


def open_nvrtc() -> c.CDLL:
    try:
        return c.CDLL("libnvrtc.so")
    except OSError:
        return c.CDLL("/usr/local/cuda/lib64/libnvrtc.so")


def errors_in(nvrtc: c.CDLL, text: bytes) -> str | None:
    program, size = c.c_void_p(), c.c_size_t()
    nvrtc.nvrtcCreateProgram(c.byref(program), text, b"weft.cu", 0, None, None)
    failed = nvrtc.nvrtcCompileProgram(program, len(OPTIONS), (c.c_char_p * len(OPTIONS))(*OPTIONS))
    nvrtc.nvrtcGetProgramLogSize(program, c.byref(size))
    log = c.create_string_buffer(size.value + 1)
    nvrtc.nvrtcGetProgramLog(program, log)
    nvrtc.nvrtcDestroyProgram(c.byref(program))
    return log.value.decode() if failed else None


def main(paths: list[str]) -> int:
    nvrtc = open_nvrtc()
    failures = 0
    for path in map(Path, paths):
        text = path.read_bytes()
        errors = None if b"cl/shim/from_opencl.cl" in text else errors_in(nvrtc, text)
        if errors is not None:
            print(f"{path.name}:\n{errors}")
            failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
