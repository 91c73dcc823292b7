"""Importing this does the work that every start of the command begins with, for the processes forked afterwards."""

import gc

import typer

from voice_host.cli import app
from voice_host.host import host, script  # noqa: F401
from voice_host.words import forms, understanding
from voice_host.words.language import load_language

typer.main.get_command(app).commands["play"].make_context("play", [])
forms.lemmas(load_language("en"), "words")
understanding.prepare(load_language("en"))
gc.freeze()
