"""Which posts a page holds. The inbox needs the others too, for their replies."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum

from subjx.findings import periods
from subjx.formats.reading import ReadOptions


class Held(Enum):
    WHOLE = 1
    COUNTS = 2
    """No text: only its themes and kinds, for the comparison with the period before."""
    NOTHING = 3


@dataclass(frozen=True)
class Selection:
    reading: ReadOptions
    earliest: datetime | None
    """The period before starts no earlier than this, wherever the export turns out to end."""

    @classmethod
    def of(cls, reading: ReadOptions) -> "Selection":
        _, before = periods(reading.since, reading.until or datetime.now(UTC), None)
        return cls(reading, before.start if before else None)

    @property
    def takes_all(self) -> bool:
        return not (self.reading.since or self.reading.until or self.reading.exclude_staff)

    def held(self, time: datetime | None, staff: bool | None) -> Held:
        since = self.reading.since
        if staff and self.reading.exclude_staff:
            return Held.NOTHING
        if self.reading.in_period(time):
            return Held.WHOLE
        is_before = time and since and self.earliest and self.earliest <= time < since
        return Held.COUNTS if is_before else Held.NOTHING
