"""Memory, closed contexts, threads, fork() and exit; and the structs against the headers."""

import ctypes
import gc
import os
import re
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import weft
from weft import _header

from commands import ROOT, everywhere, on_fast_devices
from oracles import Case

pytestmark = on_fast_devices  # unless a test says otherwise


class Lifetimes(Case):
    def program(self, text):
        """What a fresh interpreter prints, which must end cleanly."""
        done = subprocess.run(
            [sys.executable, "-c", text], capture_output=True, text=True, timeout=300
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    @everywhere
    def test_views_keep_their_memory_and_context(self):
        context = weft.Context()
        view = weft.asarray([1.0, 2, 3], context=context)[1:][1:]
        self.assertGreater(context.bytes_in_use, 0)
        alive = weakref.ref(context)
        del context
        gc.collect()
        self.same(view, [3.0])
        context = view.context
        del view
        self.assertEqual(context.bytes_in_use, 0)
        del context
        self.assertIsNone(alive())

    @everywhere
    def test_closed_context(self):
        outer = weft.current_context()
        with weft.Context("cpu") as context:
            a, matrix = weft.ones(3), weft.sparse.Matrix(([1.0], ([0], [0])), (3, 3))
            self.assertIs(a.context, context)
            moved = weft.asarray(a, context=outer)
            self.assertRaisesRegex(weft.ArgumentError, "context", weft.copyto, moved, a)
        self.assertIs(weft.current_context(), outer)
        self.same(a, np.ones(3))
        context.close()
        for use in a.numpy, a[1:].sum, context.sync, lambda: matrix @ moved:
            self.assertRaisesRegex(weft.ArgumentError, "closed", use)
        context.close()
        self.same(moved, np.ones(3))

    def test_errors(self):
        self.assertEqual(weft.devices()[-1].id, "cpu")
        self.assertRaisesRegex(weft.DeviceError, "weft_open", weft.Context, "abacus")
        self.assertRaises(MemoryError, weft.empty, 2**50)

    def test_settings(self):
        context = weft.Context()
        context.repeatable, context.threads, context.memory_limit = True, 1, 2**20
        self.assertEqual((context.repeatable, context.threads), (1, 1))
        self.assertRaises(weft.OutOfMemoryError, weft.empty, 2**20, context=context)
        self.assertRaises(weft.ArgumentError, setattr, context, "scratch_limit", -1)
        with context:
            with context:
                pass
            self.assertIs(weft.current_context(), context)

    def test_threads_share_a_context(self):
        context = weft.Context()

        def work(k):
            return [weft.full(50, k, context=context).cumsum()[-1].item() for _ in range(100)]

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(work, range(8))), [[50 * k] * 100 for k in range(8)])
        self.assertEqual(context.bytes_in_use, 0)

    def test_a_finalizer_does_not_wait(self):
        context, inside, dropped = weft.Context(), threading.Event(), threading.Event()
        arrays = [weft.ones(9, context=context)]

        def identity(x):
            inside.set()
            self.assertTrue(dropped.wait(60))
            return x

        with ThreadPoolExecutor(1) as pool:
            solve = pool.submit(
                lambda: weft.sparse.solve(identity, weft.ones(2, context=context))[3]
            )
            self.assertTrue(inside.wait(60))
            arrays.clear()
            dropped.set()
            self.assertTrue(solve.result())
        context.trim()
        self.assertEqual(context.bytes_in_use, 0)

    def test_a_call_releases_the_gil(self):
        """The map ends early only if another thread runs Python while it spins."""
        flags = np.zeros(2, np.int32)
        code = """volatile int *flags = (volatile int *)at; flags[0] = 1;
            for (long k = 0; k < 50000000000 && !flags[1]; k++) {} seen = flags[1];"""

        def answer():
            while not flags[0]:
                pass
            flags[1] = 1

        seen = np.zeros(1, np.int32)
        threading.Thread(target=answer, daemon=True).start()
        with weft.Context("cpu"):
            weft.kernels.map(code, {"at": flags.ctypes.data}, {"seen": seen})
        self.assertEqual(seen[0], 1)

    @everywhere
    def test_fork_and_exit(self):
        output = self.program("""if True:
            import atexit, os, sys, threading, warnings
            atexit.register(lambda: print("late", a.numpy()[0]))
            import weft
            warnings.simplefilter("ignore", DeprecationWarning)  # of fork() with threads
            a, inside = weft.asarray([1.0, 2.0]), threading.Event()
            busy = weft.ones(2, context=weft.Context("cpu"))
            forever = lambda x: inside.set() or threading.Event().wait()
            threading.Thread(target=weft.sparse.solve, args=(forever, busy), daemon=True).start()
            inside.wait()
            if os.fork() == 0:
                atexit._clear()
                for inherited in a, busy:
                    try:
                        inherited.numpy()
                    except weft.DeviceError as error:
                        print("fork" in str(error))
                del a, busy, inherited
                with weft.Context("cpu"):
                    print(weft.ones(3).sum())
                sys.exit()
            print(os.wait()[1])
            cycle = [a[1:], a.copy()]
            cycle.append(cycle)
        """)
        self.assertEqual(output.split(), ["True", "True", "3.0", "0", "late", "1.0"])


class Agreement(Case):
    def test_structs_match_the_headers(self):
        lines = ["#include <stddef.h>", "#include <weft.h>"]
        classes = [found for found in vars(_header).values() if hasattr(found, "_fields_")]
        self.assertIn(_header.KrylovOptions, classes)
        for struct in classes:
            name = struct.__doc__
            claims = [f"sizeof({name}) == {ctypes.sizeof(struct)}"]
            for member, kind in struct._fields_:
                claims.append(f"offsetof({name}, {member}) == {getattr(struct, member).offset}")
                claims.append(f"sizeof((({name} *)0)->{member}) == {ctypes.sizeof(kind)}")
            lines += [f'_Static_assert({claim}, "{claim}");' for claim in claims]
        command = [
            os.environ.get("WEFT_CC", "cc"),
            "-fsyntax-only",
            f"-I{ROOT}/include",
            "-xc",
            "-",
        ]
        subprocess.run(command, input="\n".join(lines), text=True, check=True)

    def test_the_manual(self):
        """Its examples run in order, and print what their comments say."""
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
        code, printed = "".join(blocks), []
        exec(code, {"print": lambda *values: printed.append(" ".join(map(str, values)))})
        self.assertTrue(printed)
        self.assertEqual(printed, re.findall(r"^ *print\(.*\)  # (.*)$", code, re.M))
