"""What a page may send. A command changes the session and is acknowledged by a frame; a query gets one answer."""

from typing import Annotated, Any, Literal

import msgspec

from bpelab.corpus.reading import CorpusFormat
from bpelab.practice.problems import Wanted

Index = Annotated[int, msgspec.Meta(ge=0, le=2**40)]
Name = Annotated[str, msgspec.Meta(max_length=300)]
Action = Literal["run", "pause", "step", "next", "previous", "back", "reset"]


class Message(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    seq: Index = 0
    size: Index = 0
    """The bytes of a payload, which follows in binary messages."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Payload:
    """The bytes that came with a message, in an object whose end can be observed."""

    def __init__(self, data: bytes = b"") -> None:
        self.data = data


class Open(Message, tag="open"):
    """A link, with the browser's stored corpus as payload if it names one. The rest resumes after a lost socket."""

    link: str = ""
    goal: Index | None = None
    running: bool = False


class UsePreset(Message, tag="preset"):
    name: Name


class UseText(Message, tag="text"):
    """The payload is typed text, a corpus file or a saved file."""

    name: Name = ""
    format: CorpusFormat = "auto"


class UseConvention(Message, tag="convention"):
    name: Name


class SetOptions(Message, tag="options"):
    changes: dict[str, Any]


class SetMaxMerges(Message, tag="merges"):
    merges: int


class Choose(Message, tag="choose"):
    merge: Index
    pair: tuple[Index, Index]


class Unchoose(Message, tag="unchoose"):
    merge: Index


class Cancel(Message, tag="cancel"):
    pass


class Play(Message, tag="play"):
    action: Action


class Seek(Message, tag="seek"):
    step: Index


class SetSpeed(Message, tag="speed"):
    speed: Annotated[int, msgspec.Meta(ge=1, le=10)]


class View(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The parts of the long lists that are on screen."""

    words: Literal["touched", "all", "passage"] = "touched"
    search: Name = ""
    span: Annotated[int, msgspec.Meta(ge=4, le=32)] = 14
    """Base symbols in a row. A longer word takes several rows."""
    rows: Annotated[int, msgspec.Meta(ge=1, le=48)] = 20
    scrolled: tuple[str, Index] = ("", 0)
    """A list of words, and its first row on screen. Any other list starts at its top."""
    passage: Index = 0
    first_rule: Index | None = None
    """None follows the newest rule."""
    rules: Annotated[int, msgspec.Meta(ge=1, le=200)] = 32


class SetView(Message, tag="view"):
    view: View


class AskPairs(Message, tag="pairs"):
    offset: Index = 0


class AskTies(Message, tag="ties"):
    pass


class AskExamples(Message, tag="examples"):
    pass


class AskSaved(Message, tag="save"):
    pass


class AskExport(Message, tag="export"):
    format: Name


class AskTokenizer(Message, tag="tokenizer"):
    """The payload is a tokenizer file. The answer is the name to give as `model` from then on."""

    name: Name = ""


class AskEncoding(Message, tag="encode"):
    """The payload is the text. With no `model`, the session's own run encodes it."""

    model: Name = ""
    merges: Index | None = None
    offset: Index = 0
    pick: tuple[Index, Index] | None = None
    """A word of the text, and a base symbol in it."""
    finding: bool = False


Numbers = Annotated[list[Index], msgspec.Meta(max_length=300)]


class AskPractice(Message, tag="practice"):
    """With no `problem`, the exercise is on the session's own corpus."""

    problem: Wanted | None = None
    task: Index = 0
    hint: Index = 0
    attempt: Annotated[list[Numbers], msgspec.Meta(max_length=300)] | None = None


class AskCheck(Message, tag="check"):
    """The payload is a list of merges."""

    merges: Index | None = None


class AskWorksheet(Message, tag="worksheet"):
    problem: Wanted
    variants: int
    to: Literal["html", "markdown", "latex"]
    key: bool


Token = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-z]{1,64}\Z")]
Secret = Annotated[str, msgspec.Meta(min_length=16, max_length=64)]


class AskRoom(Message, tag="ask"):
    """Hides the coming merge's counts and winner until the next move."""

    name: Token


class AskInvitation(Message, tag="invitation"):
    secret: Secret
    address: Name


class Host(Message, tag="host"):
    secret: Secret


class CloseRoom(Message, tag="close-room"):
    pass


class Follow(Message, tag="follow"):
    device: Token


class Vote(Message, tag="vote"):
    question: Token
    pair: tuple[Index, Index]


class Take(Message, tag="take"):
    pass


RoomMessage = AskInvitation | Host | CloseRoom | Follow | Vote | Take
Edit = Open | UsePreset | UseText | UseConvention | SetOptions | SetMaxMerges | Choose | Unchoose
QuickQuery = AskPairs | AskTies | AskExamples | AskSaved | AskExport | AskTokenizer | AskEncoding | AskPractice
SlowQuery = AskCheck | AskWorksheet
Query = QuickQuery | SlowQuery | RoomMessage
Command = Edit | Query | Cancel | Play | Seek | SetSpeed | SetView | AskRoom
