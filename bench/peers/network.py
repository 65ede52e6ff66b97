"""The same algorithm in NumPy. Takes a workload as JSON, and prints its time and weights."""

import json
import sys
import time

import numpy as np

BATCH = 500


def bars(random, size):
    on = random.random((2, BATCH, size)) < 1 / size
    return (on[0][:, :, None] | on[1][:, None, :]).reshape(BATCH, -1).astype(np.float32)


def patches(random, windows):
    return windows[random.integers(117, size=BATCH), random.integers(1024, size=BATCH)].reshape(BATCH, -1)


def tree_windows():
    pixels = np.fromfile("data/trees.y4m", np.uint8)[-128 * 1024 :].reshape(128, 1024)
    scene = (np.hstack([pixels, pixels[:, :55]]).astype(np.float32) - 127) / 128
    row, pixel = scene.strides
    return np.lib.stride_tricks.as_strided(scene, (117, 1024, 12, 12, 12), (row, pixel, 4 * pixel, row, pixel))


def train(windows, data, outputs, steps, seed, tau, eps, p, rate, init, size=0):
    random = np.random.default_rng(seed)
    w = init * random.random((outputs, 1728 if data == "trees" else size * size), np.float32)
    angles = 2 * np.pi * np.arange(outputs) / outputs
    # At these sizes one small product is quicker than A's three sums.
    lateral = ((1 - tau) * np.eye(outputs) + tau * np.cos(angles[:, None] - angles)).astype(np.float32)
    # A maximum against an array is vectorised; one against a scalar is not.
    change, floor, silence = np.empty_like(w), np.zeros_like(w), np.zeros(outputs, np.float32)
    for start in range(0, steps, BATCH):
        for t, x in enumerate(patches(random, windows) if data == "trees" else bars(random, size), start):
            y = np.maximum(lateral.dot(np.maximum(w.dot(x), silence)) + tau, silence)
            e = x - y.dot(w)
            f = e if p == 2 else np.sign(e) if p == 1 else np.copysign(np.abs(e) ** (p - 1), e)
            if eps:
                f *= np.abs(e) >= eps
            y *= rate * (1 - t / steps)
            w += np.dot(y[:, None], f[None, :], out=change)
            np.maximum(w, floor, out=w)
    return w


windows = tree_windows()
began = time.perf_counter()
weights = train(windows, **json.loads(sys.argv[1]))
print(json.dumps({"ms": 1000 * (time.perf_counter() - began), "weights": weights.tolist()}))
