"""The lessons of For Sale. Importing a module registers its lessons."""

from . import base, solo  # noqa: F401
