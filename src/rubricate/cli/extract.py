"""`rubricate extract`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import rubricate
from rubricate.batch.journal import working_file
from rubricate.batch.pool import SECONDS
from rubricate.cli.messages import say
from rubricate.cli.options import AsOf, Encoding, Inputs, Jobs, Language, ModelName, Password, Timeout, format_option
from rubricate.cli.progress import Progress
from rubricate.errors import UsageError

FormatName = Annotated[
    str | None,
    format_option(
        "text, jsonl, html, csv, xlsx, conll, label-studio, and for theses marcxml or oai-dc.",
        "by the extension of --output; else text on a terminal and jsonl in a pipe",
    ),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", dir_okay=False, allow_dash=True, help="Write to this file."),
]
Resume = Annotated[bool, typer.Option("--resume", help="Go on where a stopped run with this --output left off.")]


def extract(
    inputs: Inputs,
    model: ModelName,
    format: FormatName = None,
    output: Output = None,
    jobs: Jobs = None,
    resume: Resume = False,
    as_of: AsOf = None,
    password: Password = None,
    language: Language = "eng",
    encoding: Encoding = None,
    timeout: Timeout = SECONDS,
) -> None:
    """Find the sections, entities and record of each document."""
    from rubricate.batch.destination import Export
    from rubricate.batch.extraction import Extraction, describe, model_pool
    from rubricate.batch.inputs import batched, count_items, find_items, protect
    from rubricate.output.formats import FORMATS, choose
    from rubricate.readers import ReadOptions

    output = None if output == Path("-") else output
    is_file = output is not None and (output.is_file() or not output.exists())  # and not a pipe or a device
    on_terminal = output is None and sys.stdout.isatty()
    name = choose(format, output, on_terminal=on_terminal)
    if resume and not is_file:
        raise UsageError("--resume needs the --output file of the stopped run.")
    chosen, options = FORMATS[name], ReadOptions(password, language, encoding)

    with model_pool(model, jobs=jobs, seconds=timeout) as pool:
        about = pool.submit(describe, model).result()
        if chosen.kind not in (None, about.kind):
            raise UsageError(f"The {name} format needs a model with a {chosen.kind} record, which {model} is not.")
        about = replace(about, on_terminal=on_terminal, colour=name == "text" and output is None and _has_colour())
        for path in [output, *chosen.beside(about, output)] if output else []:
            protect([*inputs, model] if Path(model).is_file() else inputs, path)
        day = as_of and as_of.date()
        work = Extraction(model, partial(chosen.piece, about), options, day, warns=not chosen.keeps_warnings)
        batches = batched(find_items(inputs, options))
        # Results that scroll by are progress enough, and a bar would be torn by them.
        with Progress(partial(count_items, inputs), shown=not on_terminal) as progress:
            export = Export(pool, work, chosen, about, progress)
            if output and is_file:
                settings = repr((rubricate.__version__, about.digest, name, options, day))
                with _hint_at_resume(output):
                    if not export.to_file(batches, output, settings, resume=resume):
                        say(f"{output} is left as it was, because no input could be read.")
            else:
                with output.open("wb") if output else nullcontext(sys.stdout.buffer) as file:
                    export.to_stream(batches, file)
    if output or progress.done + progress.failed > 1:
        say(f"{progress.counts()}.")
    raise typer.Exit(int(progress.failed > 0))


def _has_colour() -> bool:
    """Rich knows the terminals, and the NO_COLOR and FORCE_COLOR conventions."""
    from rich.console import Console

    screen = Console()
    return screen.color_system is not None and not (screen.no_color or screen.legacy_windows)


@contextmanager
def _hint_at_resume(output: Path) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, OSError):
        if working_file(output).exists():
            say(f"{output} was not written. What is done is kept: repeat the command with --resume to go on.")
        raise
