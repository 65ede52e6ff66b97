"""The Python peers' inputs. Run alone, it prints the panorama for the JavaScript peer."""

import base64
import json

import numpy as np


def bars(random, size, count):
    on = random.random((2, count, size)) < 1 / size
    return (on[0][:, :, None] | on[1][:, None, :]).reshape(count, -1).astype(np.float32)


def blurred(picture):
    edged = np.pad(picture, 1, "edge")
    across = (edged[:, :-2] + 2 * edged[:, 1:-1] + edged[:, 2:]) / 4
    return (across[:-2] + 2 * across[1:-1] + across[2:]) / 4


def panorama(pixels):
    """The 128 rows, scaled, each run on past its join."""
    scene = (np.fromfile("data/trees.y4m", np.uint8)[-128 * 1024 :].reshape(128, 1024).astype(np.float32) - 127) / 128
    if pixels == "whitened":
        scene = blurred(scene) - blurred(blurred(blurred(scene)))
        scene /= np.sqrt(np.mean(scene**2))
    return np.hstack([scene, scene[:, :55]])


def tree_windows(pixels="unit", depth=12, **_):
    """Every patch, by its top and left edges."""
    scene = panorama(pixels)
    row, pixel = scene.strides
    return np.lib.stride_tricks.as_strided(scene, (117, 1024, depth, 12, 12), (row, pixel, 4 * pixel, row, pixel))


def patches(random, windows, count):
    return windows[random.integers(117, size=count), random.integers(1024, size=count)].reshape(count, -1)


if __name__ == "__main__":
    print(json.dumps({pixels: base64.b64encode(panorama(pixels).tobytes()).decode() for pixels in ("unit", "whitened")}))
