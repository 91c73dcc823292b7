"""What a folder holds, and how a model gets its final name only when it is whole."""

import contextlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

RAW_WHISPER = "whisper, not yet converted"
# The files by which a folder is known. Old Vosk models have no sub-folders.
_LAYOUTS = (
    ("vosk", ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")),
    ("vosk", ("am/final.mdl", "conf/mfcc.conf", "graph/HCLG.fst")),
    ("vosk", ("final.mdl", "mfcc.conf")),
    ("whisper", ("model.bin", "config.json", "tokenizer.json")),
    (RAW_WHISPER, ("model.safetensors", "config.json", "tokenizer.json")),
    ("piper", ("{}.onnx", "{}.onnx.json")),
)
SIZES = ".sizes.json"
_SCRATCH = ".partial-"


def kind_of(folder: Path) -> str | None:
    """The engine or `RAW_WHISPER`. None if a file is missing, empty, or shorter than when it was fetched."""

    def size(name: str) -> int:
        try:
            return (folder / name).stat().st_size
        except OSError:
            return 0

    try:
        fetched = json.loads((folder / SIZES).read_bytes()) if size(SIZES) else {}
    except (OSError, ValueError):
        return None
    if any(size(name) < whole for name, whole in fetched.items()):
        return None
    return next((kind for kind, names in _LAYOUTS if all(size(name.format(folder.name)) for name in names)), None)


def engine_of(folder: Path) -> str | None:
    kind = kind_of(folder)
    return "whisper" if kind == RAW_WHISPER else kind


@contextlib.contextmanager
def staged(target: Path) -> Iterator[Path]:
    """A path in a scratch folder, which becomes `target` if all goes well."""
    from filelock import FileLock

    target.parent.mkdir(parents=True, exist_ok=True)
    remove_scratch(target.parent)
    with (
        tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=target.parent, ignore_cleanup_errors=True) as scratch,
        FileLock(Path(scratch, "lock")),
    ):
        ready = Path(scratch, target.name)
        yield ready
        sizes = {file.relative_to(ready).as_posix(): file.stat().st_size for file in ready.rglob("*") if file.is_file()}
        (ready / SIZES).write_text(json.dumps(sizes), encoding="utf-8")
        with contextlib.suppress(FileNotFoundError):
            target.rename(Path(scratch, "replaced"))  # damaged, or fetched by a second host meanwhile
        ready.rename(target)


def remove_scratch(folder: Path) -> None:
    """Removes what killed downloads left. A host that is downloading now holds the lock of its own."""
    for scratch in folder.glob(f"{_SCRATCH}*"):
        from filelock import FileLock

        with contextlib.suppress(OSError):  # a lock that is held too
            with FileLock(scratch / "lock", blocking=False):
                pass
            shutil.rmtree(scratch)
