import forsale_widgets.explorers

from . import charts as charts
from .boards.opening import board as board
from .boards.opening import companion as companion
from .boards.opening import position as position
from .home.gallery import cards as cards
from .home.menu import app as app
from .home.past_games import history as history
from .lessons import guided_game as guided_game
from .lessons import lesson as lesson
from .lessons import player_aid as player_aid
from .lessons import progress as progress
from .lessons import quiz as quiz
from .lessons import refresher as refresher
from .lessons import strategy_card as strategy_card
from .practice.drill import drill as drill
from .practice.mistakes import mistakes as mistakes
from .practice.production import production_puzzles as production_puzzles

explore = forsale_widgets.explorers  # not `from . import ... as`, since lazy_loader knows no aliases
