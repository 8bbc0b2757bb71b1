"""Two chemicals react and diffuse, and a few drops grow into a maze (Gray and Scott's model).

The step is plain NumPy, and weft.jit makes it one kernel. examples/patterns.c is the same in C.
It writes patterns.pgm, a picture in grey.
"""

from pathlib import Path

import weft as np

SIDE, DROPS, DROP_SIDE, STEPS = 256, 12, 8, 8000


def laplacian(a: np.Array, outside: float) -> np.Array:
    p = np.pad(a, 1, constant_values=outside)
    return p[:-2, 1:-1] + p[2:, 1:-1] + p[1:-1, :-2] + p[1:-1, 2:] - 4 * a


@np.jit
def step(u: np.Array, v: np.Array, feed: float, kill: float) -> tuple[np.Array, np.Array]:
    reaction = u * v * v
    return (
        u + 0.16 * laplacian(u, 1) - reaction + feed * (1 - u),
        v + 0.08 * laplacian(v, 0) + reaction - (feed + kill) * v,
    )


def main() -> None:
    u, v = np.ones((SIDE, SIDE), "f4"), np.zeros((SIDE, SIDE), "f4")
    for i in range(1, DROPS + 1):
        top, left = i * 89 % (SIDE - DROP_SIDE), i * i * 55 % (SIDE - DROP_SIDE)
        v[top : top + DROP_SIDE, left : left + DROP_SIDE] = 0.5
    for _ in range(STEPS):
        u, v = step(u, v, 0.029, 0.057)
    print(step.program)
    print(f"mean of v after {STEPS} steps: {v.mean():.3f}")
    pixels: np.Array = (v * (2.5 * 255)).clip(0, 255)
    header = f"P5 {SIDE} {SIDE} 255\n".encode()
    Path("patterns.pgm").write_bytes(header + pixels.astype("u1").numpy().tobytes())


if __name__ == "__main__":
    main()
