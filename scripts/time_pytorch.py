#!/usr/bin/env python3
"""Print the median seconds that a model of export_models.py takes in a warm PyTorch."""

import argparse
import statistics
import timeit

import torch

from export_models import MODELS

WARM_UPS = 5
RUNS = 21


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", metavar="NAME", choices=MODELS)
    model, example = MODELS[parser.parse_args().name]()
    model.eval()
    with torch.no_grad():
        times = timeit.repeat(lambda: model(example), number=1, repeat=WARM_UPS + RUNS)
    print(statistics.median(times[WARM_UPS:]))


if __name__ == "__main__":
    main()
