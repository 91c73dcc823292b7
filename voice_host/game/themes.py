"""What a phrase is about. One short list serves every language, so that a table can choose from it by voice."""

from enum import StrEnum


class Theme(StrEnum):
    """Every built-in phrase has exactly one. A phrase from the players' own file may have any text, or none."""

    ANIMALS = "animals"
    FOOD = "food"  # drink and the kitchen too
    HOME = "home"  # housework, clothes, tools and gadgets
    PEOPLE = "people"  # family, feelings, gestures, the body and health
    WORK = "work"  # jobs, school and money
    SPORT = "sport"
    GAMES = "games"  # toys, the circus, parties and feast days
    NATURE = "nature"  # weather, space and science
    TRAVEL = "travel"  # places, buildings and vehicles
    HISTORY = "history"
    STORIES = "stories"  # books, fairy tales and myths
    FILMS = "films"  # television and cartoons too
    MUSIC = "music"  # dance and art too
    SAYINGS = "sayings"  # idioms and ideas
