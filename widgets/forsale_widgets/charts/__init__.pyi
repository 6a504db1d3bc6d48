from .hindsight import progress as progress
from .hindsight import review as review
from .many_games import compare as compare
from .one_game import bids as bids
from .one_game import flows as flows
from .one_game import income as income
from .pictures import save as save
from .standings import tournament as tournament
