"""Prints findings as they come."""


class Report:
    def __init__(self) -> None:
        self._failures = 0

    def ok(self, part: str, text: str) -> None:
        self._print("ok", part, text)

    def note(self, part: str, text: str) -> None:
        """The game works, but could work better."""
        self._print("note", part, text)

    def fail(self, part: str, cause_and_fix: str) -> None:
        self._failures += 1
        self._print("FAIL", part, cause_and_fix)

    def close(self) -> int:
        """Gives the exit status."""
        print(f"\nTo mend: {self._failures}." if self._failures else "\nReady to play.")
        return min(self._failures, 1)

    def _print(self, mark: str, part: str, text: str) -> None:
        print(f"{mark:<5} {part:<12} {text}", flush=True)
