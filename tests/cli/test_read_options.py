import click
from click.testing import CliRunner

from subjx.cli.read_options import notify, read_options
from subjx.formats.options import ReadOptions


@click.command()
@read_options
def command(reading):
    click.echo(repr(reading))


def test_the_options_arrive_as_one_value():
    arguments = "--column 内容 --sheet 2 --exclude-staff --exclude-author 甲 --exclude url=a=b"
    expected = ReadOptions(
        columns=("内容",),
        keep_unjudged=True,
        keep_going=True,
        sheet="2",
        exclude_staff=True,
        exclude_authors=("甲",),
        exclude=(("url", "a=b"),),
    )
    assert CliRunner().invoke(command, arguments).stdout == f"{expected!r}\n"


def test_exclude_needs_a_column_and_a_value():
    result = CliRunner().invoke(command, "--exclude teacher")
    assert result.exit_code == 2
    assert "COLUMN=VALUE" in result.stderr


def test_messages_carry_no_terminal_control(capsys):
    notify("列\x1b]0;title\x07")
    output = capsys.readouterr()
    assert output.out == ""
    assert output.err.startswith("列")
    assert "\x1b" not in output.err
