"""plant.py GAME OUT: makes two commits of a game from the markers in its sources.

It writes OUT/clean/ and OUT/changed/, which gain rules.cpp and lose the markers, a log for each
fault in OUT/logs/, and OUT/faults.json, which says what the search for each origin should find.

A marker is a comment on a line of its own. NAME is a fault, and also the rule that shows it.

  FAULT NAME: OLD => NEW  The next line has NEW for OLD in the changed version.
  ADD NAME: CODE          Only the changed version has this line.
  REMOVE NAME             Only the clean version has the next line, so that is where it is named.
  BUILD NAME              The next line is the same in both, and is compiled in another way.
  CHECK NAME: CHECK       The next line fails this check of `verify`.
  ALSO NAME               The next line is right too: it calls the inlined helper, or reads the table.
  CAUSE WORDS             The last fault's cause has these words.
  VARIABLE NAME           The last fault lies in this global.
  DRAW at fault|symptom   What the last fault's first differing draw is.
  SHIFT N                 The changed version has N more lines here.
"""

import json
import re
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

MARKER = re.compile(r"(\s*)// ([A-Z]{3,}) ([^:]+)(?:: (.*))?")
VERSIONS = ("clean", "changed")


@dataclass
class Place:
    file: str
    line: int


@dataclass
class Fault:
    name: str
    places: list[Place] = field(default_factory=list)
    check: str = ""
    cause: str = ""
    variable: str = ""
    draw: str = ""
    needs_fma: bool = False


def plant(source: Path, faults: dict[str, Fault]) -> dict[str, list[str]]:
    """Gives the lines of each version, and adds what the markers say to `faults`."""
    lines: dict[str, list[str]] = {version: [] for version in VERSIONS}
    edit: str | None = None
    is_removed = False
    fault = Fault("")

    def mark(name: str, version: str = "changed") -> Fault:
        marked = faults.setdefault(name, Fault(name))
        marked.places.append(Place(f"{version}/{source.name}", len(lines[version]) + 1))
        return marked

    for number, text in enumerate(source.read_text().splitlines(), 1):
        marker = MARKER.fullmatch(text)
        if not marker:
            lines["clean"].append(text)
            if edit:
                old, new = edit.split(" => ")
                if text.count(old) != 1:
                    sys.exit(f"{source}:{number}: the line must have '{old}' just once")
                text = text.replace(old, new)
            if not is_removed:
                lines["changed"].append(text)
            edit, is_removed = None, False
            continue
        indent, kind, subject, detail = marker.groups()
        match kind:
            case "FAULT":
                fault, edit = mark(subject), detail
            case "ADD":
                fault = mark(subject)
                lines["changed"].append(indent + detail)
            case "REMOVE":
                fault, is_removed = mark(subject, "clean"), True
            case "BUILD":
                fault = mark(subject)
                fault.needs_fma = True
            case "CHECK":
                fault = mark(subject)
                fault.check = detail
            case "ALSO":
                mark(subject)
            case "CAUSE" | "VARIABLE" | "DRAW":
                setattr(fault, kind.lower(), subject)
            case "SHIFT":
                lines["changed"] += ["// A line that the other version lacks."] * int(subject)
            case _:
                sys.exit(f"{source}:{number}: there is no marker {kind}")
    return lines


def table_of(names: list[str]) -> list[str]:
    return [
        '#include "world.hpp"',
        "namespace colony {",
        *(f"void {name}(World&);" for name in names),
        "const Rule rules[] = {",
        *(f'    {{"{name}", {name}}},' for name in names),
        "    {nullptr, nullptr}};",
        "}",
    ]


def write(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n")


def main(game: Path, out: Path) -> None:
    faults: dict[str, Fault] = {}
    for source in sorted(game.glob("*.[ch]pp")):
        for version, lines in plant(source, faults).items():
            write(out / version / source.name, lines)
    for name in faults:
        header = {"reprise": 1, "sim": "colony", "seed": 7, "ticks": 24, "config": {"rule": name}}
        write(out / "logs" / f"{name}.replay.jsonl", [json.dumps(header)])
    for version in VERSIONS:
        write(out / version / "rules.cpp", table_of(list(faults)))
    write(out / "faults.json", [json.dumps([asdict(each) for each in faults.values()], indent=1)])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
