"""The editor holds the story's outline, the selection and the edits that can be undone."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from beats import DirectorError
from beats.tracebacks import describe_failure
from director.editing.errors import SharedError
from director.editing.history import Edit, History
from director.editing.reading.document import Document
from director.editing.reading.outline import Outline
from director.editing.reading.parts import Part
from director.editing.reading.program import Program
from director.editing.writing.draft import Draft
from director.studio.reload.worker import in_a_thread

FIRST_READ = 0.5  # s that the window waits for the outline; a larger story is read while it is already up

Change = Callable[[Draft], str | None]  # it may return the path to select
Verdict = Callable[[str | None], None]  # is told why the drafts were refused, or None
TryOut = Callable[[Mapping[Path, bytes], Verdict], None]


class Question(NamedTuple):
    """An edit that waits for the author to agree to change a shared constant."""

    shared: SharedError
    label: str
    change: Change


class Editor:
    """An edit shows at once, is tried out by `try_out`, and is written only if that accepts it."""

    def __init__(self, entry: Path | None, try_out: TryOut) -> None:
        self.outline: Outline | None = None  # with every edit so far
        self.filmed: Outline | None = None  # as it was when the take was made
        self.previewed: Outline | None = None  # with the drag that is under way
        self.selected: str | None = None
        self.question: Question | None = None
        self.refusal: str | None = None
        self.news = ""
        self.history = History()
        self.untried: list[Edit] = []
        self._entry, self._try_out = entry, try_out
        self._agreed: set[str] = set()
        self._reading: Future[Outline] | None = None
        if entry is not None:
            self._reading = in_a_thread(lambda: Outline(Program(entry)))
            wait([self._reading], FIRST_READ)
            self.poll()

    @property
    def shown(self) -> Outline | None:
        return self.previewed or self.outline

    @property
    def selection(self) -> Part | None:
        return self.shown.parts.get(self.selected or "") if self.shown else None

    @property
    def is_ahead(self) -> bool:
        """Whether the source has changes that the take does not show yet."""
        return self.shown is not self.filmed

    @property
    def why_idle(self) -> str:
        if self._entry is None:
            return "A saved take is not edited. Open its scene to change the story."
        return "Reading the source…" if self._reading else "The source has an error."

    def poll(self) -> None:
        if self._reading is not None and self._reading.done():
            reading, self._reading = self._reading, None
            with suppress(DirectorError):  # the reload shows it
                self.outline = self.filmed = reading.result()
            in_a_thread(lambda: _warm_up(self.outline))

    def note_new_take(self) -> None:
        if not self.untried:
            self._read_again()
            self.filmed = self.outline

    def preview(self, change: Change) -> None:
        """Show a change without making it. One that would be refused leaves the last that would not."""
        if self.outline is not None:
            with suppress(Exception):  # the drop shows why
                change(draft := Draft(self.outline, None))
                draft.require_accepted()
                self.previewed = draft.outline

    def edit(self, label: str, change: Change) -> None:
        """Make a change as one step that can be undone."""
        self.previewed = self.question = None
        if self.outline is None:
            self.refusal = self.why_idle
            return
        with self.refusing():
            draft = Draft(self.outline, self._agreed)
            try:
                path = change(draft)
            except SharedError as shared:
                self.question = Question(shared, label, change)
                return
            draft.require_accepted()
            if draft.changes:
                edit = Edit(label, draft.changes)
                Edit(
                    label, {file: pair for file, pair in edit.changes.items() if file not in self._drafts}
                ).require_writable()
                self.selected = path or self._same_place(draft.outline)
                self.outline, self.refusal = draft.outline, None
                self.untried.append(edit)
                self._try_out(self._drafts, self._settle)

    def answer(self, agrees: bool) -> None:
        question, self.question = self.question, None
        if question is not None and agrees:
            self._agreed.add(question.shared.name)
            self.edit(question.label, question.change)

    def undo(self) -> None:
        if self.untried:
            self._withdraw()
        elif self.history.done:
            with self.refusing():
                self.news, self.refusal = f"Undid: {self.history.undo().label}", None
            self._read_again()

    def redo(self) -> None:
        if self.history.undone and not self.untried:
            with self.refusing():
                self.news, self.refusal = f"Redid: {self.history.redo().label}", None
            self._read_again()

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Show why something in this block could not be done."""
        try:
            yield
        except Exception as error:  # whatever it is, the window stays open and the files are as they were
            self.refusal = describe_failure(error)
            if not self.untried:
                self._read_again()

    @property
    def _drafts(self) -> dict[Path, bytes]:
        return {file: data for edit in self.untried for file, data in edit.drafts.items()}

    def _withdraw(self) -> None:
        """Undo an edit that has not reached the disk."""
        assert self.outline
        edit, program = self.untried.pop(), self.outline.program
        for file, (before, _) in edit.changes.items():
            program = program.with_document(Document(file, before))
        self.outline, self.news = Outline(program), f"Undid: {edit.label}"
        self._try_out(self._drafts, self._settle)

    def _settle(self, problem: str | None) -> None:
        edits, self.untried = self.untried, []
        if problem is not None:
            self.refusal = f"{problem}\nNothing was written."
            self._read_again()
            return
        with self.refusing():
            for edit in edits:
                self.history.write(edit)
                self.news = f"{edit.label}: saved {', '.join(file.name for file in edit.changes)}"

    def _read_again(self) -> None:
        if self._entry is None or self._reading is not None:
            return
        with suppress(DirectorError):
            if self.outline is None or not self.outline.program.is_on_disk():
                fresh = Outline(Program(self._entry))
                is_as_filmed = self.filmed is not None and self.filmed.program.is_on_disk()
                self.selected = self._same_place(fresh)
                self.outline = self.filmed if is_as_filmed else fresh

    def _same_place(self, outline: Outline) -> str | None:
        """A part that is renamed stays selected."""
        if self.outline is None or self.selected in outline.parts or len(outline.parts) != len(self.outline.parts):
            return self.selected
        return dict(zip(self.outline.parts, outline.parts, strict=True)).get(self.selected or "")


def _warm_up(outline: Outline | None) -> None:
    """Do now what the first edit would otherwise wait for."""
    import_module("libcst.metadata")
    for document in outline.program.neighbours if outline else ():
        _ = document.mentions, document.bindings
