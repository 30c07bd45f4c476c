"""A group of commands that are imported only when they run, which keeps start-up short."""

from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click


class LazyGroup(click.Group):
    """Each of `names` is a module of `package` that has a `command`.

    A group cannot take paths of its own, so the command `default`, if there is one, stands in
    for the group unless the first argument is one of the names.
    """

    def __init__(
        self, *args: Any, package: str, names: Sequence[str], default: str = "", **settings: Any
    ) -> None:
        super().__init__(*args, **settings)
        self._package, self._names = package, names
        self.default = self._load(default) if default else None
        if self.default:
            self.help = self.default.help

    def _load(self, name: str) -> click.Command:
        command: click.Command = import_module(f"{self._package}.{name}").command
        return command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._load(cmd_name) if cmd_name in self._names else None

    def make_context(
        self, info_name: str | None, args: list[str], parent: Any = None, **extra: Any
    ) -> click.Context:
        if self.default and not (args and args[0] in self._names):
            _refuse_repeats(self.default, info_name, args, parent)
            return self.default.make_context(info_name, args, parent, **extra)
        return super().make_context(info_name, args, parent, **extra)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not isinstance(command, click.Group):
            _refuse_repeats(command, name, rest, ctx)
        return name, command, rest


def _refuse_repeats(
    command: click.Command, name: str | None, args: list[str], parent: click.Context | None
) -> None:
    """Of an option that takes one value and is given two, click would silently keep the last."""
    # Resilient, so that any other fault is left for the real parsing to report.
    context = click.Context(command, parent, name, resilient_parsing=True)
    _, _, given = command.make_parser(context).parse_args(list(args))
    for option, count in Counter(given).items():
        if not isinstance(option, click.Option) or option.multiple or count == 1:
            continue
        if option.secondary_opts or not option.is_flag:
            flags = "/".join([*option.opts, *option.secondary_opts])
            raise click.UsageError(f"{flags} takes one value: give it once.", context)
