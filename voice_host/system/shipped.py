"""Where the data that comes with the program lies: at the top of a clone, and inside the package in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

CARDS = _ROOT / "cards"
MODELS = _ROOT / "models"
