"""The real `voice-host play`, with no model, and utterances typed on its standard input."""

from tests.support.product import Product


class Play(Product):
    def __init__(self, folder, *arguments):
        no_model = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(folder), "VOICE_HOST_MODELS": str(folder)}
        quiet = ["--json", "--no-window", "--volume", "0", "--data-dir", folder / "data"]
        super().__init__("play", *quiet, *arguments, env=no_model)

    @property
    def urls(self):
        return (self.lines[0] if self.lines else self.next())["urls"]
