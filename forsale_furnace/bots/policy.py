"""What a bot is at heart."""

import random
from collections.abc import Callable
from typing import Any

from ..rules.move import Move

Policy = Callable[[Any, random.Random], Move]  # from the view of the seat to move
