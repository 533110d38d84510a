"""The commands, grouped for `--help` by what a user wants."""

from typing import Any

from typer.core import TyperGroup

GROUPS = {
    "Check a position": ("serve", "check", "explain", "odds", "advise", "guess", "review"),
    "Play and make boards": ("play", "generate", "solve", "autoplay", "convert"),
    "Study patterns": ("catalogue", "patterns", "states", "core"),
    "Compare solvers": ("bench", "embed", "cnf"),
    "Rerun the paper": ("verify", "sweep", "process"),
}
COMMANDS = tuple(name for names in GROUPS.values() for name in names)

_NAME_WIDTH = max(map(len, COMMANDS))


class GroupedHelp(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(_NAME_WIDTH), self._summary(name)) for name in names]
                )

    def _summary(self, name: str) -> str:
        return (self.commands[name].help or "").partition("\n")[0]
