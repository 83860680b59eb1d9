"""tables.py NAME [time]: the hscroll table of one of tables.json's specs, by the same formulas in
numpy. With "time", writes instead the milliseconds that they take at best."""
import sys
import timeit

import numpy as np

t = np.arange(3600.0)[:, None]
y = np.arange(224.0)


def bands(a, b):
    i = np.arange(80.0)
    a += -t
    b[:, :50] = -2 * t
    b[:, 144:] = (-0.6 - i / 64) * t


def waves(a, b):
    a += 12 * np.sin(2 * np.pi * (y / 90 + t / 70)) + 0.3 * np.sin(t / 40) * (y - 112)
    b += 20 * np.sin(t / 9 + y / 13)


def table():
    planes = np.zeros((2, len(t), len(y)))
    {"bands": bands, "waves": waves}[sys.argv[1]](*planes)
    words = np.empty((len(t), len(y), 2), ">i2")
    words[..., 0], words[..., 1] = np.floor(planes + 1e-6).astype(np.int32)
    return words.tobytes()


if sys.argv[2:]:
    print(1000 * min(timeit.repeat(table, number=1, repeat=9)))
else:
    sys.stdout.buffer.write(table())
