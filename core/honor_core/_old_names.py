"""Where the modules and names of release 1.0 are now. `honor_core._moved` reads this."""

from honor_core._moved import Modules, Words

MODULES: Modules = {
    "honor_core.amulet.outlook": ("honor_core.amulet.expected_turns", {"Outlook": "ExpectedTurns"}),
    "honor_core.sketch.network": ("honor_core.sketch.classifier", {}),
    "honor_core.sketch.sight": ("honor_core.sketch.preprocess", {}),
}

WORDS: Words = {
    "outlook": ("expected",),
}
