"""The same algorithms in NumPy. Takes a workload as JSON, and prints its time and weights.

Each rule loops over a stream of inputs and their annealing, and changes w in place."""

import json
import sys
import time

import numpy as np
from inputs import bars, patches, tree_windows

BATCH = 500


def normalise(w):
    w /= np.sqrt(np.vecdot(w, w))[:, None]
    return w


def feedback(w, stream, outputs, tau, eps, p, rate, **_):
    angles = 2 * np.pi * np.arange(outputs) / outputs
    # At these sizes one small product is quicker than A's three sums.
    lateral = ((1 - tau) * np.eye(outputs) + tau * np.cos(angles[:, None] - angles)).astype(np.float32)
    rings = np.split(w, len(w) // outputs)
    # A maximum against an array is vectorised; one against a scalar is not.
    change, floor, silence = np.empty_like(rings[0]), np.zeros_like(rings[0]), np.zeros(outputs, np.float32)
    for e, annealing in stream:
        for ring in rings:
            x = e if ring is rings[0] else np.maximum(e, floor[0])
            y = np.maximum(lateral.dot(np.maximum(ring.dot(x), silence)) + tau, silence)
            e = x - y.dot(ring)
            f = e if p == 2 else np.sign(e) if p == 1 else np.copysign(np.abs(e) ** (p - 1), e)
            if eps:
                f = f * (np.abs(e) >= eps)
            y *= rate * annealing
            ring += np.dot(y[:, None], f[None, :], out=change)
            np.maximum(ring, floor, out=ring)


def settling(w, stream, settle, sparsity, rate, **_):
    # With the rows' overlaps at hand, an output that stays silent costs no call to NumPy.
    overlaps = normalise(w).dot(w.T)
    for x, annealing in stream:
        drives, y = w.dot(x) - sparsity, [0.0] * len(w)
        view = memoryview(drives)
        for _ in range(settle):
            for i, drive in enumerate(view):
                if drive > 0 or y[i]:
                    change = max(drive, -y[i])
                    y[i] += change
                    drives -= change * overlaps[i]
        y = np.array(y, np.float32)
        firing = y.nonzero()[0]
        rows, y = w[firing], y[firing]
        rows += np.dot(rate * annealing * y[:, None], (x - y.dot(rows))[None, :])
        w[firing] = normalise(rows)
        overlaps[firing] = overlaps.T[firing] = rows.dot(w.T)


def hebb(w, stream, rate, **_):
    for x, annealing in stream:
        w += np.dot(w.dot(x)[:, None], rate * annealing * x[None, :])
        normalise(w)


def oja(w, stream, rate, **_):
    for x, annealing in stream:
        y = w.dot(x)[:, None]
        gain = rate * annealing * y
        w *= 1 - gain * y
        w += np.dot(gain, x[None, :])


def sanger(w, stream, rate, **_):
    earlier = np.tri(len(w), dtype=np.float32)
    for x, annealing in stream:
        y = w.dot(x)
        change = x - (earlier * y).dot(w)
        change *= rate * annealing * y[:, None]
        w += change


def bcm(w, stream, rate, memory, **_):
    thresholds = np.zeros(len(w), np.float32)
    for x, annealing in stream:
        y = w.dot(x)
        w += np.dot((y * (y - thresholds))[:, None], rate * annealing * x[None, :])
        thresholds += (y * y - thresholds) / memory


def kohonen(w, stream, rate, width, **_):
    apart = np.abs(np.arange(len(w))[:, None] - np.arange(len(w)))
    exponents = (-0.5 * (np.minimum(apart, len(w) - apart) / width) ** 2).astype(np.float32)[:, :, None]
    for x, annealing in stream:
        gaps = x - w
        gaps *= rate * annealing * np.exp(exponents[np.vecdot(gaps, gaps).argmin()] / annealing**2)
        w += gaps


def foldiak(w, stream, rate, target, **_):
    m = len(normalise(w))
    thresholds, (lateral, ceiling) = np.zeros(m, np.float32), np.zeros((2, m, m), np.float32)
    inhibition, rows = memoryview(lateral), list(w)
    for t, (x, annealing) in enumerate(stream):
        able, firing = [(i, a) for i, a in enumerate((w.dot(x) - thresholds).tolist()) if a > 0], set()
        for _ in range(3):
            before = firing.copy()
            for i, a in able:
                for k in firing:
                    a += inhibition[i, k]
                (firing.add if a > 0 else firing.discard)(i)
            if firing == before:
                break
        pace = 0.1 if t < 100 else 0.02 * annealing
        thresholds -= pace * target
        for i in firing:
            thresholds[i] += pace
        if t < 100:
            continue
        lateral += 0.1 * annealing * target**2
        for i in firing:
            rows[i] += rate * annealing * (x - rows[i])
            for k in firing - {i}:
                inhibition[i, k] -= 0.1 * annealing
        np.minimum(lateral, ceiling, out=lateral)


def train(windows, data, steps, seed, init, model="feedback", size=0, rings=1, start="positive", **settings):
    random = np.random.default_rng(seed)
    w = random.random((rings * settings["outputs"], windows[0, 0].size if data == "trees" else size**2), np.float32)
    w = init * (2 * w - 1 if start == "signed" else w)

    def stream():
        for first in range(0, steps, BATCH):
            inputs = patches(random, windows, BATCH) if data == "trees" else bars(random, size, BATCH)
            yield from zip(inputs, (1 - np.arange(first, min(first + BATCH, steps)) / steps).tolist())

    rules = {rule.__name__: rule for rule in (feedback, hebb, oja, sanger, bcm, kohonen, foldiak)}
    (settling if "settle" in settings else rules[model])(w, stream(), **settings)
    return w


workload = json.loads(sys.argv[1])
windows = tree_windows(**workload)
began = time.perf_counter()
weights = train(windows, **workload)
print(json.dumps({"ms": 1000 * (time.perf_counter() - began), "weights": weights.tolist()}))
