"""Transcripts: a game written out with its dice. See docs/programmers/transcripts.md."""

from .referee import Verdict, check
from .writer import Step, write_transcript

__all__ = ["Step", "Verdict", "check", "write_transcript"]
