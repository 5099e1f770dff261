"""An explanation, as lines."""

from ....projections.telling.layout import INDENT, Line, line, passage_lines, sentence_line
from ....projections.telling.narration import Passage
from ...revisions.explain import Explanation, Stamp


def explanation_lines(explanation: Explanation) -> list[Line]:
    lines = passage_lines(explanation.passage, working=True)
    lines.insert(1, line(f"{INDENT}typed: {explanation.said}", "quiet"))
    if explanation.why:
        lines.append(line(f"{INDENT}Why: {explanation.why}"))
    if explanation.made.entry != explanation.number:
        lines.append(line(f"{INDENT}Judged so by {_stamp(explanation.made)}"))
    if explanation.rulings:
        lines += [line(), line("Rulings", "strong")]
        lines += [
            line(f"{INDENT}{used.name}={used.choice}") + line(f"  {used.reason}", "quiet")
            for used in explanation.rulings
        ]
    for other in explanation.otherwise:
        lines += [line(), line(f"Under {other.ruling} it would have gone otherwise", "strong"), *_brief(other.passage)]
        lines.append(line(f"{INDENT}To see it: {other.command}", "warning"))
    for earlier in explanation.earlier:
        lines += [line(), line(f"Earlier, from entry {earlier.made.entry}", "strong"), *_brief(earlier.passage)]
        lines.append(line(f"{INDENT}Revised by {_stamp(earlier.revised)}", "quiet"))
    return lines


def _brief(passage: Passage) -> list[Line]:
    return [sentence_line(sentence) for sentence in (passage.headline, *passage.sentences) if not sentence.minor]


def _stamp(stamp: Stamp) -> str:
    why = f": {stamp.why}" if stamp.why else "."
    return f"{stamp.by} in entry {stamp.entry} ({stamp.said}), {stamp.at[:16].replace('T', ' ')} UTC{why}"
