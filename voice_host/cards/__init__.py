"""Phrases and boards: the built-in ones, and those in players' own files."""

from voice_host.cards.board import read_board, standard_board
from voice_host.cards.decks import built_in
from voice_host.cards.read.reader import read_cards

__all__ = ["built_in", "read_board", "read_cards", "standard_board"]
