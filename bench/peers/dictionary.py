"""scikit-learn on one of Spratling's tasks: prints the trial times of its quickest setting that reaches a score."""

import json
import sys
import time
import warnings

import numpy as np
from sklearn.decomposition import MiniBatchDictionaryLearning

pattern, trials, target = sys.argv[1], int(sys.argv[2]), float(sys.argv[3])
warnings.simplefilter("ignore")

thin = [(k, k + 1) for k in range(8)]
bands = {"standard": thin, "double": [(k, k + 2) for k in range(8)], "unequal": thin[:7] + [(7, 16)]}[pattern]
side = bands[-1][1]
rows = np.array([[[start <= y < end] * side for y in range(side)] for start, end in bands])
BARS = np.concatenate([rows, rows.transpose(0, 2, 1)]).reshape(16, -1)
CHANCES = np.repeat([1 / 8, 1 / 32 if pattern == "unequal" else 1 / 8], 8)


def represented(weights):
    found = set()
    for w in weights:
        means = BARS @ w / BARS.sum(axis=1)
        second, best = np.argsort(means)[-2:]
        if means[best] > (2 if pattern == "standard" else 1.5) * means[second] and w[BARS[best]].min() > w.mean():
            found.add(best)
    return len(found)


def attempt(batch, passes):
    """The times, or None as soon as the target is out of reach."""
    times, missed = [], 0
    for seed in range(1, trials + 1):
        images = ((np.random.default_rng(seed).random((400, 16)) < CHANCES) @ BARS).astype(np.float32)
        model = MiniBatchDictionaryLearning(
            32, alpha=0.5, batch_size=batch, max_iter=passes, fit_algorithm="cd", positive_code=True,
            positive_dict=True, tol=0, max_no_improvement=None, random_state=seed,
        )
        began = time.perf_counter()
        model.fit(images)
        times.append(1000 * (time.perf_counter() - began))
        missed += 16 - represented(model.components_)
        if 16 - missed / trials < target:
            return None
    return {"setting": f"batch {batch}, {passes} pass" + "es" * (passes > 1), "times": times, "score": 16 - missed / trials}


def cheapest(batch):
    return next(filter(None, (attempt(batch, passes) for passes in (1, 2, 3, 5, 8, 12, 20, 30, 50, 80))), None)


print(json.dumps(min(filter(None, map(cheapest, (16, 64, 256))), key=lambda best: np.median(best["times"]), default=None)))
