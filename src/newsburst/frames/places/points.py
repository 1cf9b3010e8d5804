"""What each piece of evidence adds to a reading's score. One point is as ten times the population.

`python -m training.gazetteer.fit` fits them.
"""

import msgspec

from newsburst.frames.places.gazetteer import FOLDER

FITTED = FOLDER / "points.json"


class Points(msgspec.Struct, forbid_unknown_fields=True):
    # How the words belong to the place.
    variant: float
    outshone: float
    """A town called as a country is, or a variant that is another city's own name."""
    derived: float
    code: float
    inflected: float
    inflected_latin: float
    rival: float
    """A stem, where the word is a name as it stands."""
    everyday: float
    """For each point by which the word is more frequent than the place's fame explains."""
    byte: float
    """The longer a name, the fewer villages that the gazetteer lacks share it."""
    # By sound, for each ear, and then for each letter of the key.
    letters: float
    tamil: float
    abjad: float
    syllables: float
    sound: float
    foreign_sound: float
    latin_sound: float
    rival_sound: float
    # The words around it.
    tagged: float
    partial: float
    # The text's other names.
    in_state: float
    in_country: float
    near: float
    compatriot: float
    elsewhere: float
    witness: float
    """The share of those that a name earns which is not the scene's."""
    # The writer's country.
    home: float
    second_home: float
    abroad: float
    margin: float
    """The lead that settles a name."""


POINTS = msgspec.json.decode(FITTED.read_bytes(), type=Points)
