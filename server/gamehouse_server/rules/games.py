"""Every game that the house knows."""

from gamehouse_server.rules.dice import DICE
from gamehouse_server.rules.golden import GOLDEN
from gamehouse_server.rules.lottery import LOTTERY
from gamehouse_server.rules.simple import SIMPLE

GAMES = {game.name: game for game in (DICE, GOLDEN, SIMPLE, LOTTERY)}
