"""The `director` command. Each command is a module here, and imports what it needs only when it runs."""

import typer

from director.cli.check import check
from director.cli.diff import diff
from director.cli.ending import ending_cleanly
from director.cli.media import media
from director.cli.new import new
from director.cli.play import play
from director.cli.record import record
from director.cli.render import render
from director.cli.show import show
from director.cli.studio import studio
from director.cli.tune import tune

app = typer.Typer(
    name="director",
    help="Play, scrub, render and check scripted sequences that run beside live gameplay.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(play)
app.command()(studio)
app.command()(tune)
app.command()(record)
app.command()(show)
app.command()(render)
app.command()(check)
app.command()(diff)
app.command()(media)
app.command()(new)


def main() -> None:
    with ending_cleanly():
        app()
