import click
import pytest
from click.testing import CliRunner

from subjx.cli.main import main


def commands(group=main, path=()):
    if group.default:
        yield path, group.default
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield (*path, name), command


def test_no_option_of_any_command_swallows_a_repeat():
    tried = set()
    for path, command in commands():
        for option in command.params:
            if isinstance(option, click.Option) and not option.multiple and not option.is_flag:
                first, last, values = option.opts[0], option.opts[-1], ["1"] * option.nargs
                result = CliRunner().invoke(main, [*path, first, *values, last, *values])
                assert result.exit_code == 2, (path, last)
                assert f"{last} takes one value" in result.stderr, (path, last)
                tried.add(" ".join(path))
    assert tried >= {"tag", "density", "density rank", "style predict", "findings"}


@pytest.mark.parametrize("arguments", [["--no-split", "--no-split"], ["-t", "-t"], ["-t", "-o"]])
def test_what_only_looks_like_a_repeat_is_accepted(arguments):
    result = CliRunner().invoke(main, ["tag", "-t", "好", "-o", "-", *arguments])
    assert result.exit_code == 0, result.stderr
