"""A table of scores, each row of which meets its goal or falls short."""

from dataclasses import dataclass, field


@dataclass
class Table:
    title: str
    columns: list[str]
    rows: list[list[str]] = field(default_factory=list)
    shortfalls: list[str] = field(default_factory=list)

    def add(self, *cells: object, meets_goal: bool = True) -> None:
        self.rows.append([str(cell) for cell in cells])
        if not meets_goal:
            self.shortfalls.append(f"{self.title}: {' | '.join(self.rows[-1])}")

    def __str__(self) -> str:
        lines = [self.columns, ["---"] * len(self.columns), *self.rows]
        return f"{self.title}\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines)
