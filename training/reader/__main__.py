"""Rebuild the reader and the skimmer: python -m training.reader [reader] [skimmer]

Needs the `reader` extra, and the texts in NEWSBURST_DATA. It takes about 40 minutes.
"""

import sys

import numpy as np
import torch

from newsburst.frames.reading.network import FOLDER
from training.reader.examples import labelled, written
from training.reader.fitting import fit
from training.reader.glossary import glossary_of
from training.reader.texts import outlets
from training.reader.variants import Variants

# The size of a recurrent state, the layers and the epochs.
RECIPES = {"reader": (64, 2, 42), "skimmer": (20, 1, 12)}

if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    examples = [*(example for example in labelled() if not example.is_held_out), *written()]
    variants = Variants(examples, glossary_of(examples), outlets())
    examples += 2 * [example for example in examples if example.is_rare]
    for name in sys.argv[1:] or RECIPES:
        np.savez_compressed(FOLDER / f"{name}.npz", **fit(examples, variants, *RECIPES[name]).arrays())
