"""The real `voice-host play`, with no model, and utterances typed on its standard input."""

from tests.support.product import Product, without_models


class Play(Product):
    def __init__(self, folder, *arguments):
        quiet = ["--json", "--no-window", "--volume", "0", "--data-dir", folder / "data"]
        super().__init__("play", *quiet, *arguments, env=without_models(folder))

    @property
    def urls(self):
        return (self.lines[0] if self.lines else self.next())["urls"]
