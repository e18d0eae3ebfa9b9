#!/usr/bin/env python3
"""Derives the constants of kernel.hpp and prints their quality. Needs NumPy.

The kernel has three mirrored pairs of taps. In pair j the right tap weighs E_j(z) + O_j(z) and the
left one E_j(z) - O_j(z), where z = fraction - 0.5 and E and O are the even and odd parts of a
polynomial of degree 5. Only the images are minimised: the prefilter undoes any droop.
"""

import numpy as np
from numpy.typing import NDArray

PAIRS, POWERS = 3, 6
NODES, WEIGHTS = (part / 2 for part in np.polynomial.legendre.leggauss(24))
FREQUENCIES = np.linspace(0.01, 0.49, 97)  # in cycles per frame of the clip

# Wanted rejection in dB, by frequency. Near Nyquist no short kernel can reject the nearest image,
# but the others must stay down there too, because pitching up folds them into the audible band.
ALL_IMAGES_DB = ([0, 0.227, 0.34, 0.36, 0.41, 0.49], [88, 83, 74, 64, 35, -10])
FAR_IMAGES_DB = ([0, 0.46, 0.49], [76, 76, 73])


def response(frequency: float) -> NDArray[np.complex128]:
    """What each coefficient adds to the gain for a tone, at each z."""
    omega = 2 * np.pi * frequency
    reach = omega * (np.arange(PAIRS) + 0.5)
    even_odd = (2 * np.cos(reach), 2j * np.sin(reach))
    columns = [NODES**p * even_odd[p % 2][j] for j in range(PAIRS) for p in range(POWERS)]
    return np.stack(columns, axis=1) * np.exp(-1j * omega * NODES)[:, None]


def images(frequency: float, far_only: bool) -> NDArray[np.complex128]:
    """A matrix whose product with the coefficients has the norm of the images."""
    rest = response(frequency)
    for harmonic in (0, -1) if far_only else (0,):
        tone = np.exp(2j * np.pi * harmonic * NODES)
        rest = rest - np.outer(tone, (WEIGHTS * tone.conj()) @ rest)
    return rest * np.sqrt(WEIGHTS)[:, None]


def constraints() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    pair, power = np.divmod(np.arange(PAIRS * POWERS), POWERS)
    rules = []
    # The kernel is continuous and ends at zero.
    for j in range(PAIRS):
        rules.append(((pair == j) * (-0.5) ** power - (pair == j + 1) * 0.5**power, 0))
    # Constants and slopes come out exactly, so the inner pair follows from the other two.
    for p in range(POWERS):
        rules.append(((power == p) * (2 * pair + 1) ** (p % 2), {0: 0.5, 1: 1}.get(p, 0)))
    # The outer pair gains nothing from its last term.
    rules.append(((pair == 2) & (power == 5), 0))
    return np.array([r for r, _ in rules], float), np.array([v for _, v in rules], float)


def gain(coefficients: NDArray[np.float64], frequency: float) -> float:
    return abs(WEIGHTS @ response(frequency) @ coefficients)


def design() -> NDArray[np.float64]:
    """Minimises the worst shortfall, by reweighted least squares."""
    rules, values = constraints()
    base = np.linalg.lstsq(rules, values, rcond=None)[0]
    free = np.linalg.svd(rules)[2][np.linalg.matrix_rank(rules) :].T
    goals = [
        (f, images(f, far_only) * 10 ** (np.interp(f, *wanted) / 20))
        for far_only, wanted in ((False, ALL_IMAGES_DB), (True, FAR_IMAGES_DB))
        for f in FREQUENCIES
    ]
    emphasis, gains = np.ones(len(goals)), np.ones(len(goals))
    for round_number in range(300):
        rows = np.vstack([m * np.sqrt(e) / g for (_, m), e, g in zip(goals, emphasis, gains)])
        rows = np.vstack([rows.real, rows.imag])
        best = base + free @ np.linalg.lstsq(rows @ free, -rows @ base, rcond=None)[0]
        gains = np.array([gain(best, f) for f, _ in goals])
        if round_number > 3:
            emphasis *= np.array([np.linalg.norm(m @ best) for _, m in goals]) / gains
            emphasis = np.maximum(emphasis / emphasis.mean(), 1e-6)
    return best


def design_half_band(pairs: int = 10) -> tuple[NDArray[np.float64], float]:
    """The odd taps of a half-band filter that stops 30 kHz and up at 96 kHz, and its leak in dB."""
    stop_band = np.linspace(30 / 96, 0.5, 400)
    rows = 2 * np.cos(2 * np.pi * np.outer(stop_band, 2 * np.arange(pairs) + 1))
    emphasis = np.ones(len(stop_band))
    for _ in range(300):
        root = np.sqrt(emphasis)
        taps = np.linalg.lstsq(rows * root[:, None], -0.5 * root, rcond=None)[0]
        leak = abs(rows @ taps + 0.5)
        emphasis *= leak / leak.mean()
        emphasis /= emphasis.mean()
    return taps, 20 * np.log10(leak.max())


def main() -> None:
    taps, leak_db = design_half_band()
    print("kHalfBand", ", ".join(f"{value:.9f}" for value in taps), f"leaks {leak_db:.1f} dB")
    best = design()
    # The mixer works with t = 2z and twice the weights, which saves it two multiplications.
    scaled = 2 * best.reshape(PAIRS, POWERS) / 2.0 ** np.arange(POWERS)
    for name, row in zip(("kMiddlePair", "kOuterPair"), scaled[1:]):
        print(name, ", ".join(f"{value:.9f}" for value in row))
    for khz in (1, 5, 8, 10, 12, 15, 16, 18, 20, 21.5):
        f = khz / 44.1
        levels = [np.linalg.norm(images(f, far) @ best) / gain(best, f) for far in (False, True)]
        all_db, far_db = 20 * np.log10(levels)
        print(f"{khz:4} kHz of 44.1: all images {all_db:6.1f} dB, far images {far_db:6.1f} dB")


if __name__ == "__main__":
    main()
