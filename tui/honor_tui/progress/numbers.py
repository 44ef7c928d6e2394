"""The ranges of the numbers in the progress file. One outside its range is damage."""

from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(ge=0, le=10**12)]
"""Points or games."""
Seconds = Annotated[float, Meta(ge=0, le=3600)]
