"""Puts a script or a style sheet into one file with all that it imports.

A page then loads in a few requests instead of forty, which counts on a crowded Wi-Fi. The sources stay ordinary
modules, within these bounds: imports by name only, no cycles, and no exported variable that is assigned again.
"""

import re
from collections.abc import Mapping

_STYLE_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)
_SCRIPT_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"\./(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def bundled(name: str, sources: Mapping[str, str]) -> str:
    if name.endswith(".js"):
        return _script(name, sources)
    return _STYLE_IMPORT.sub(lambda found: bundled(found[1], sources), sources[name])


def _script(name: str, sources: Mapping[str, str]) -> str:
    """Each module runs once, in a scope of its own, and in the order in which a browser would run it."""
    wanted: dict[str, set[str]] = {}

    def follow(module: str) -> None:
        for names, imported in _SCRIPT_IMPORT.findall(sources[module]):
            if imported not in wanted:
                follow(imported)
            wanted.setdefault(imported, set()).update(re.findall(r"\w+", names))

    def body(module: str) -> str:
        return _SCRIPT_IMPORT.sub(lambda found: f'const {{{found[1] or ""}}} = $["{found[2]}"];', sources[module])

    def scope(module: str) -> str:
        exports = ", ".join(sorted(wanted[module]))
        return f'$["{module}"] = (() => {{\n{_EXPORT.sub("", body(module))}return {{ {exports} }};\n}})();\n'

    follow(name)
    return f"const $ = {{}};\n{''.join(map(scope, wanted))}{body(name)}" if wanted else sources[name]
