"""Advice as JSON and as sentences."""

from ambiguity.guessing.advice import Advice


def reason_for(advice: Advice) -> str:
    if advice.exact:
        return "No other click wins more often."
    return "It is not proved best."
