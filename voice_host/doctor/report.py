"""Prints findings as they come."""

from voice_host.words.texts import localised

_MARK_WIDTH, _PART_WIDTH = 5, 12


class Checklist:
    def __init__(self) -> None:
        self._failures = 0

    def ok(self, part: str, text: str) -> None:
        self._print(localised("report.ok"), part, text)

    def note(self, part: str, text: str) -> None:
        """The game works, but could work better."""
        self._print(localised("report.note"), part, text)

    def fail(self, part: str, cause_and_fix: str) -> None:
        self._failures += 1
        self._print(localised("report.fail"), part, cause_and_fix)

    def close(self) -> int:
        """Gives the exit status."""
        print()
        print(localised("report.to_mend", count=self._failures) if self._failures else localised("report.ready"))
        return min(self._failures, 1)

    def _print(self, mark: str, part: str, text: str) -> None:
        print(f"{mark:<{_MARK_WIDTH}} {part:<{_PART_WIDTH}} {text}", flush=True)
