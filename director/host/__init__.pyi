from .game import Game as Game
from .game import open_game as open_game
from .protocol import GameError as GameError
from .protocol import GameExited as GameExited
