"""scikit-learn on one task: prints the trial times of its quickest setting whose mean score reaches a target.

A task is a list of ladders, each of settings from the cheapest up. A setting has a name, and a function from a seed to
a model, its inputs, and a function that scores the fitted model."""

import json
import sys
import time
import warnings
from functools import partial

import numpy as np
from inputs import patches, tree_windows
from sklearn.decomposition import FastICA, MiniBatchDictionaryLearning

task, trials, target = sys.argv[1], int(sys.argv[2]), float(sys.argv[3])
warnings.simplefilter("ignore")
dictionary = partial(MiniBatchDictionaryLearning, fit_algorithm="cd", positive_code=True, tol=0, max_no_improvement=None)


def spratling():
    thin = [(k, k + 1) for k in range(8)]
    bands = {"standard": thin, "double": [(k, k + 2) for k in range(8)], "unequal": thin[:7] + [(7, 16)]}[task]
    side = bands[-1][1]
    rows = np.array([[[start <= y < end] * side for y in range(side)] for start, end in bands])
    bars = np.concatenate([rows, rows.transpose(0, 2, 1)]).reshape(16, -1)
    chances = np.repeat([1 / 8, 1 / 32 if task == "unequal" else 1 / 8], 8)

    def represented(model):
        found = set()
        for w in model.components_:
            means = bars @ w / bars.sum(axis=1)
            second, best = np.argsort(means)[-2:]
            if means[best] > (2 if task == "standard" else 1.5) * means[second] and w[bars[best]].min() > w.mean():
                found.add(best)
        return len(found)

    def trial(batch, passes, seed):
        images = ((np.random.default_rng(seed).random((400, 16)) < chances) @ bars).astype(np.float32)
        model = dictionary(32, alpha=0.5, batch_size=batch, max_iter=passes, positive_dict=True, random_state=seed)
        return model, images, represented

    def setting(batch, passes):
        return f"batch {batch}, {passes} pass" + "es" * (passes > 1), partial(trial, batch, passes)

    return 16, [[setting(batch, passes) for passes in (1, 2, 3, 5, 8, 12, 20, 30, 50, 80)] for batch in (16, 64, 256)]


def signals():
    t = np.arange(4000)
    hidden = np.array([np.sin(2 * np.pi * t / 37), np.where(t % 58 < 29, 0.7, -0.7), (t % 23 - 11) / 9])
    mixed = (np.array([[1, 0.8, 0.6], [0.5, -1, 0.9], [0.9, 0.6, -1]]) @ hidden).T

    def correlation(model):
        return np.abs(np.corrcoef(hidden[:, :1000], model.transform(mixed[:1000]).T)[:3, 3:]).max(axis=1).min()

    def trial(contrast, rounds, seed):
        return FastICA(3, fun=contrast, max_iter=rounds, whiten_solver="eigh", random_state=seed), mixed, correlation

    return 1, [[(f"{fun}, max_iter {n}", partial(trial, fun, n)) for n in (1, 2, 3, 4, 6, 10, 20)] for fun in ("logcosh", "cube")]


def oriented():
    windows = tree_windows("whitened", 1)

    def coherence(model):
        w = model.components_.reshape(-1, 12, 12)
        rising, falling = w[:, :-1, 1:] - w[:, 1:, :-1], w[:, 1:, 1:] - w[:, :-1, :-1]
        g = falling + rising + 1j * (falling - rising)
        return np.median(np.abs((g**2).sum((1, 2))) / (np.abs(g) ** 2).sum((1, 2)))

    def trial(count, seed):
        model = dictionary(48, alpha=4.5, batch_size=128, max_iter=1, transform_max_iter=3, random_state=seed)
        return model, patches(np.random.default_rng(seed), windows, count), coherence

    counts = (16000, 24000, 32000, 48000)
    return 1, [[(f"batch 128, {n:,} patches", partial(trial, n)) for n in counts]]


def attempt(trial, perfect):
    """The times, and the mean score, or None for it as soon as the target is out of reach."""
    times, missed = [], 0
    for seed in range(1, trials + 1):
        model, inputs, score = trial(seed)
        began = time.perf_counter()
        model.fit(inputs)
        times.append(1000 * (time.perf_counter() - began))
        missed += perfect - float(score(model))
        if perfect - missed / trials < target:
            return times, None
    return times, perfect - missed / trials


perfect, ladders = {"signals": signals, "oriented": oriented}.get(task, spratling)()
best = None
for ladder in ladders:
    for setting, trial in ladder:
        times, score = attempt(trial, perfect)
        # Higher rungs only take longer.
        if best and np.median(times) > np.median(best["times"]):
            break
        if score is not None:
            best = {"setting": setting, "times": times, "score": score}
            break
print(json.dumps(best))
