"""The document that each edit leads to, loaded by the host's runner."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bpelab._errors import InputError
from bpelab._limits import Limits
from bpelab.bpe.options import DEFAULT_CONVENTION, Options, check_options, convention_options, resolve_options
from bpelab.bpe.setup import Choice, Setup
from bpelab.corpus.presets import DEFAULT_PRESET
from bpelab.corpus.reading import CorpusFormat
from bpelab.corpus.writing import corpus_text, with_original
from bpelab.engine.ports import Host, Report, Task
from bpelab.engine.session import Session
from bpelab.explain.positions import Place
from bpelab.formats.document import Document
from bpelab.formats.links import Link, write_link
from bpelab.formats.loading import LoadedRun, load, preset_document, read_document
from bpelab.formats.saved import looks_saved
from bpelab.protocol import commands

Opened = tuple[Document, LoadedRun]

_CHARACTERS_A_SECOND, _MERGES_A_SECOND = 400_000, 25_000
_SAVED_FILE_SECONDS = 0.1


def training_seconds(characters: int, merges: int) -> float:
    """A cautious estimate, which suits a table better than a book."""
    return characters / _CHARACTERS_A_SECOND + min(characters, merges) / _MERGES_A_SECOND


async def edit(session: Session, command: commands.Edit, data: bytes, digest: str, host: Host) -> Opened:
    setup = session.opened[0].setup if session.opened else None
    match command:
        case commands.Open(link=link) if link.strip("#"):
            return await _open_link(Link(link), data, host)
        case commands.Open():
            return await _train(preset_document(DEFAULT_PRESET), None, host)
        case commands.UsePreset(name=name):
            return await _train(preset_document(name, setup.max_merges if setup else command.merges), None, host)
        case commands.UseText(name=name, format=format):
            options = setup.options if setup else command.options or convention_options(DEFAULT_CONVENTION)
            check_options(options)
            merges = setup.max_merges if setup else command.merges
            document, loaded = await _read(data, digest, name[:200], format, options, merges, host)
            if setup and setup.choices and session.has_same_words(document):
                chosen = replace(document.setup, choices=setup.choices)
                return await _train(document._replace(setup=chosen), loaded, host)
            return document, loaded

    document, loaded = session.current
    setup = document.setup
    match command:
        case commands.SetMaxMerges(merges=merges):
            host.limits.check_merges(merges)
            if cut := session.cut_by(command):
                setup = replace(setup, choices=cut.choices)
            document = document._replace(setup=setup.with_max_merges(merges))
        case commands.Choose() | commands.Unchoose():
            if command.merge < 1:
                raise InputError("Steps count from 1.")
            choices = tuple(choice for choice in setup.choices if choice.step < command.merge)
            choices += (Choice(command.merge, *command.pair),) if isinstance(command, commands.Choose) else ()
            document = document._replace(setup=replace(setup, choices=choices), place=Place(command.merge, "best"))
        case commands.UseConvention() | commands.SetOptions():
            if isinstance(command, commands.UseConvention):
                options = convention_options(command.name)
            else:
                options = resolve_options(setup.options, **command.changes)
            if original := setup.corpus.original:
                data = corpus_text(setup.corpus).encode()
                return await _read(
                    data, f"of {loaded.identity}", document.name, original.format, options, setup.max_merges, host
                )
            document = document._replace(setup=Setup(setup.corpus, options, setup.max_merges), place=Place())
    return await _train(document, loaded, host)


async def _open_link(link: Link, stored: bytes, host: Host) -> Opened:
    packed, place = link.packed(stored), link.place
    seconds = training_seconds(link.corpus_size(packed), link.max_merges)
    loaded = await host.run(Task(partial(_load, partial(link.document, packed), packed), seconds, link.identity))
    return Document(loaded.document.setup, place, loaded.document.preset, link.name), loaded


async def _read(
    data: bytes, digest: str, name: str, format: CorpusFormat, options: Options, merges: int, host: Host
) -> Opened:
    read = partial(_read_document, data, options, format, merges, not name)
    # A saved file's own number of merges is not known yet.
    seconds = training_seconds(len(data), merges) + _SAVED_FILE_SECONDS * looks_saved(data)
    key = digest, format, options, merges, not name
    loaded = await host.run(Task(partial(_load, read, b""), seconds, key))
    return loaded.document._replace(name=name) if loaded.document.was_read else loaded.document, loaded


def _read_document(
    data: bytes, options: Options, format: CorpusFormat, merges: int, is_typed: bool, limits: Limits
) -> Document:
    document = read_document(data, options, format, merges, limits, "UTF-8" if is_typed else None)
    # With its original a corpus is twice the size, and must still be within the limit when it comes back.
    if not document.was_read or 2 * len(data) > limits.file_bytes:
        return document
    corpus = with_original(document.setup.corpus, data, options, format, is_typed)
    return document._replace(setup=replace(document.setup, corpus=corpus))


async def _train(document: Document, same_corpus: LoadedRun | None, host: Host) -> Opened:
    setup = document.setup
    packed, size = (same_corpus.packed, same_corpus.corpus_size) if same_corpus else (b"", setup.corpus.size())
    seconds = training_seconds(size, setup.max_merges)
    work = partial(_load, partial(_itself, document), packed)
    loaded = await host.run(Task(work, seconds, write_link(document._replace(name=""), packed)))
    return document._replace(setup=loaded.document.setup), loaded


def _itself(document: Document, limits: Limits) -> Document:
    return document


def _load(read: Callable[[Limits], Document], packed: bytes, limits: Limits, report: Report) -> LoadedRun:
    report("reading", 0, 1)
    return load(read(limits), limits, report).for_page(packed)
