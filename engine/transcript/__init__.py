"""Transcripts: a game written out with its dice. The format is in docs/transcripts.md."""

from .referee import Verdict, check
from .writer import Step, write_transcript

__all__ = ["Step", "Verdict", "check", "write_transcript"]
