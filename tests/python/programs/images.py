"""Equalises a picture, finds its edges, and sorts its pixels into classes by k-means."""

import numpy as np

y, x = np.mgrid[-1:1:96j, -1:1:128j]
disc = np.hypot(x + 0.3, y) < 0.4
picture = 60 + 40 * x + 90 * disc + 50 * ((abs(x - 0.5) < 0.2) & (abs(y) < 0.6))
picture = np.clip(picture + 9 * np.sin(53 * x) * np.cos(47 * y), 0, 255).astype(np.uint8)

counts = np.bincount(picture.ravel(), minlength=256)
table = np.round(255 * counts.cumsum() / picture.size).astype(np.uint8)
equalised = table[picture]
print("levels", np.unique(picture).size, "quartiles", np.quantile(equalised, [0.25, 0.5, 0.75]))

padded = np.pad(picture, 1, mode="reflect").astype(np.int16)
height, width = picture.shape
shifts = np.array([[padded[i : i + height, j : j + width] for j in range(3)] for i in range(3)])
sobel = np.outer([1, 2, 1], [-1, 0, 1]).astype(np.int16)
across, down = np.tensordot(sobel, shifts), np.tensordot(np.rot90(sobel), shifts)
edges = np.hypot(across, down) > 150
corners = np.argwhere(edges)
print(across.dtype, np.count_nonzero(edges), "edge pixels", corners.min(0), corners.max(0))

smooth = np.median(shifts.reshape(9, height, width), axis=0)
features = np.column_stack([smooth.ravel() / 50, x.ravel()])
centres = features[[0, features.shape[0] // 2 + 40, -1]].copy()
for _ in range(30):
    labels = ((features[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
    moved = np.vstack([features[labels == c].mean(axis=0) for c in range(len(centres))])
    if np.allclose(moved, centres):
        break
    centres = moved
classes, sizes = np.unique(labels, return_counts=True)
for c, size in zip(classes, sizes, strict=True):
    print(f"class {c}: {size:5d} pixels about {centres[c].round(3)}")
print("the disc is mirrored in y:", np.array_equal(disc, np.flipud(disc)))
