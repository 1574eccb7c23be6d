"""Answers to what a page asks about its run. None changes the session."""

from functools import partial

from bpelab._limits import Limits
from bpelab.bpe.history import Run
from bpelab.bpe.options import Options
from bpelab.bpe.pair_table import PairTable
from bpelab.bpe.setup import Corpus, Setup
from bpelab.corpus.decoding import decode_text
from bpelab.engine.comparing import compare
from bpelab.engine.editing import training_seconds
from bpelab.engine.encoder import Encoder
from bpelab.engine.homework import PROBLEM_SECONDS, marking_task, search_seconds, worksheet_task
from bpelab.engine.ports import Host, Report, Task
from bpelab.engine.tokenizers import Tokenizers
from bpelab.explain.options import examples
from bpelab.export.formats import FORMATS, export
from bpelab.formats.document import Document
from bpelab.formats.file_names import without_ending
from bpelab.formats.loading import LoadedRun
from bpelab.formats.saved import write_saved
from bpelab.frames.pairs import pair_page, tie_picks
from bpelab.frames.practice import own_problem, task_frame, verdict_frame
from bpelab.practice.answers import read_answer
from bpelab.practice.checking import check
from bpelab.practice.problems import Problem, ProblemRequest, generate
from bpelab.practice.tasks import ExerciseTask, task_at, task_count
from bpelab.protocol import commands
from bpelab.protocol.answers import VerdictFrame
from bpelab.protocol.comparing import CompareQuery
from bpelab.protocol.encoding import EncodeQuery
from bpelab.protocol.replies import Answer, Download
from bpelab.protocol.tokenizers import TokenizerQuery

# Estimates for the runner.
_SYMBOLS_COUNTED_A_SECOND = 10_000_000
_TRAININGS_IN_A_CHECK, _SMALLEST_CHECK_SECONDS = 6, 0.1


class Queries:
    """Answers one page's queries, and remembers the slow results that the next query is likely to need again."""

    def __init__(self, host: Host) -> None:
        self._host, self._tokenizers = host, Tokenizers(host)
        self._encoder = Encoder(host, self._tokenizers)
        self._problem: tuple[object, Problem] | None = None
        self._task: tuple[Problem, int, ExerciseTask] | None = None
        self._table: tuple[LoadedRun, PairTable] | None = None

    async def answer(
        self, query: commands.RunQuery, data: bytes, digest: str, document: Document, loaded: LoadedRun
    ) -> Answer | Download:
        if isinstance(query, commands.AskSaved | commands.AskExport) and query.problem:
            loaded = _as_loaded(await self._find_problem(query.problem, document, loaded), query.problem)
            document = loaded.document
        run, setup = self._host.run, document.setup
        seconds = training_seconds(loaded.corpus_size, loaded.run.merges)
        value: object
        match query:
            case commands.AskSaved():
                saved = await run(Task(partial(_saved, document), seconds / 20))
                return Download(query.seq, f"{_file_stem(document)}.bpelab.json", saved)
            case commands.AskExport(format=name):
                text, notice = await run(Task(partial(_export, name, document, loaded.run), seconds + PROBLEM_SECONDS))
                return Download(query.seq, _file_stem(document) + FORMATS[name].ending, text, notice)
            case commands.AskWorksheet():
                value = await run(worksheet_task(query))
            case commands.AskMarks(sheets=sheets):
                value = await run(marking_task(sheets, data))
            case commands.AskCheck():
                seconds = training_seconds(loaded.corpus_size + len(data), query.merges or len(data) // 4)
                seconds = _SMALLEST_CHECK_SECONDS + _TRAININGS_IN_A_CHECK * seconds
                value = await run(Task(partial(_check, setup, data, query.merges), seconds))
            case commands.AskPractice():
                problem = await self._find_problem(query.problem, document, loaded)
                index = min(query.task, task_count(problem) - 1)
                if not self._task or self._task[:2] != (problem, index):
                    self._task = problem, index, task_at(problem, index)
                value = task_frame(query, problem, self._task[2], document)
            case commands.AskPairs(offset=offset):
                value = pair_page(await self._pair_table(document, loaded), document.place, offset)
            case commands.AskTies():
                value = tie_picks(await self._pair_table(document, loaded))
            case commands.AskExamples():
                value = examples(setup.options)
            case _ if isinstance(query, TokenizerQuery):
                return await self._tokenizers.answer(query, data, digest, loaded, _file_stem(document))
            case _ if isinstance(query, CompareQuery):
                return await compare(query, data, loaded, self._tokenizers, self._host)
            case _ if isinstance(query, EncodeQuery):
                value = await self._encoder.answer(query, data, loaded)
        return Answer(query.seq, value)

    async def _find_problem(self, wanted: ProblemRequest | None, document: Document, loaded: LoadedRun) -> Problem:
        key = (wanted, document.setup.options) if wanted else loaded
        if not self._problem or self._problem[0] != key:
            if wanted:
                task = Task(partial(_generate, wanted, document.setup.options), search_seconds(document.setup.options))
                self._problem = key, await self._host.run(task)
            else:
                self._problem = key, own_problem(document, loaded.run)
        return self._problem[1]

    async def _pair_table(self, document: Document, loaded: LoadedRun) -> PairTable:
        run, step = loaded.run, document.place.pairs_step
        if not self._table or self._table[0] is not loaded or self._table[1].step != step:
            table = await self._host.run(
                Task(partial(_count, run, step), len(run.joined_by) / _SYMBOLS_COUNTED_A_SECOND)
            )
            table.run = run
            self._table = loaded, table
        return self._table[1]


def _as_loaded(problem: Problem, wanted: ProblemRequest) -> LoadedRun:
    run = problem.run
    counts = ((word, run.word_count(index)) for index, word in enumerate(run.words()))
    setup = Setup(Corpus.of_counts(counts), run.options, run.merges)
    return LoadedRun(Document(setup, name=f"problem-{wanted.level}-{wanted.seed}"), run).for_page()


def _file_stem(document: Document) -> str:
    return document.preset or without_ending(document.name) or "words"


def _saved(document: Document, limits: Limits, report: Report) -> bytes:
    report("saving", 0, 1)
    return write_saved(document)


def _export(name: str, document: Document, run: Run, limits: Limits, report: Report) -> tuple[bytes, str]:
    report("exporting", 0, 1)
    text, notice = export(name, run, document)
    return text.encode(), notice


def _check(setup: Setup, data: bytes, merges: int | None, limits: Limits, report: Report) -> VerdictFrame:
    report("reading", 0, 1)
    return verdict_frame(check(setup, read_answer(decode_text(data)[0], setup, limits), merges, limits, report))


def _generate(wanted: ProblemRequest, options: Options, limits: Limits, report: Report) -> Problem:
    report("searching", 0, 1)
    return generate(wanted, options)


def _count(run: Run, step: int, limits: Limits, report: Report) -> PairTable:
    table = PairTable(run, step)
    del table.run  # The caller has its own, so none is sent back.
    return table
