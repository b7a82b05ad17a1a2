"""A map that waits to be confirmed, with the questions that its file leaves open."""

from dataclasses import dataclass, field, replace

from bot.rules.bounds import PartId
from bot.rules.hexes import HexMap
from bot.rules.refusal import Refusal

OFF_THE_MAP = "-"  # an answer, in place of a terrain
USUAL_MILES = 6


@dataclass(slots=True)
class Question:
    """A word that is no terrain of the party's. Until it is answered, `terrain` is a guess."""

    word: str
    hexes: int
    terrain: str
    answered: bool = False


@dataclass(slots=True)
class MapDraft:
    source: str | None  # the name of its file's format
    sketched: HexMap  # the hexes of a question have its `placeholder` for their terrain
    questions: list[Question] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on what was changed or left out
    attempt: int | None = None  # how many lands the GM has turned down, if this one was generated
    replacing: PartId | None = None  # the map that its preview said would go

    def answer(self, number: int, terrain: str) -> None:
        questions = list(self.questions)
        questions[number] = replace(questions[number], terrain=terrain, answered=True)
        if not len(replace(self, questions=questions).land()):
            raise Refusal("That would leave no hexes on the map. Choose a terrain.")
        self.questions = questions

    def land(self) -> HexMap:
        """Return the map, as the questions now stand."""
        answers = {
            placeholder(question.word): None if question.terrain == OFF_THE_MAP else question.terrain
            for question in self.questions
        }
        return self.sketched.with_terrains(answers)


def placeholder(word: str) -> str:
    return f"?{word}"
