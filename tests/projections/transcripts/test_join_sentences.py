import pytest

from shieldlog.projections.state import Pool
from shieldlog.projections.transcripts.join_sentences import clauses
from shieldlog.projections.voice import Sentence


def prose(*texts):
    """Each text is a sentence, with a bar after any subject."""
    sentences = [Sentence(text.replace("|", " "), subject=text.rpartition("|")[0]) for text in texts]
    return " ".join(clause.text + clause.stop for clause in clauses(sentences))


@pytest.mark.parametrize(
    ("sentences", "told"),
    [
        (["Orc|is stunned.", "Orc|falls prone."], "Orc is stunned and falls prone."),
        (["Orc|loses 3 FT.", "Orc|is stunned.", "Orc|dies."], "Orc loses 3 FT, is stunned and dies."),
        (["Orc|loses 3 FT.", "Orc|loses 2 EN."], "Orc loses 3 FT and 2 EN."),
        (["Orc|falls prone.", "Orc|dies.", "Imp|falls prone.", "Imp|dies."], "Orc and Imp fall prone and die."),
        (["Orc|is stunned.", "Imp|is stunned.", "Rat|dies."], "Orc and Imp are stunned. Rat dies."),
        (["Orc's kite|bends, and holds.", "Orc's kite|breaks."], "Orc's kite bends, and holds. It breaks."),
        ([f"Rat{n}|dies." for n in range(1, 9)], "Rat1 to Rat8 die."),
    ],
)
def test_sentences_share_a_subject_or_their_words(sentences, told):
    assert prose(*sentences) == told


@pytest.mark.parametrize(
    "sentences",
    [
        ["Orc|is stunned.", "Orc's axe|breaks."],
        ["Orc|leaves the fight: flees.", "Orc|dies."],
        ["Orc|now howls.", "Imp|now howls."],
        ["Orc|loses 3 FT.", "Imp|loses 4 FT."],
        ["Note: Orc dies.", "Note: Orc dies."],
    ],
)
def test_sentences_that_would_be_misread_together_stay_apart(sentences):
    assert prose(*sentences) == " ".join(sentences).replace("|", " ")


def test_typed_words_get_a_full_stop_only_before_another_sentence():
    assert prose("Orc|leaves the fight: flees", "Note: rain") == "Orc leaves the fight: flees. Note: rain"


def test_two_shields_keep_their_own_gauges():
    worn = [Sentence(f"{who} loses 1.", gauge=Pool(now, 5), subject=who) for who, now in (("A", 1), ("B", 2))]

    assert [clause.gauge.now for clause in clauses(worn)] == [1, 2]
