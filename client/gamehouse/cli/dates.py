"""Days to come, as people type them. Anything that could mean two days is asked again."""

import re
from datetime import date, datetime, timedelta

from gamehouse.cli.answers import AskAgain, plain

# Not the calendar module's names, which follow the locale while the rest of the dialogue does not.
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SPAN = re.compile(r"(?:in |for )?(a|[0-9]{1,4}) ?(day|week|month|year)s?")
_FILLERS = re.compile(r"(?<=[0-9])(?:st|nd|rd|th)\b|\b(?:the|of)\b")
_EXAMPLES = "Write it like 2030-01-31, 31 Jan 2030 or 2 weeks."


def day_to_come(typed: str, today: date) -> date:
    text = " ".join(plain(typed).split())
    try:
        day = _counted_from(today, text) or _named(text, today)
    except (ValueError, OverflowError):
        raise AskAgain(f"There is no such day as {text}.") from None
    if day <= today:
        raise AskAgain(f"{in_words(day)} is not in the future.")
    return day


def in_words(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1].title()} {day.year}"


def moment_in_words(time: datetime) -> str:
    """In this machine's time zone."""
    local = time.astimezone()
    return f"{in_words(local)}, {local:%H:%M %Z}"


def _counted_from(today: date, text: str) -> date | None:
    if text == "tomorrow":
        return today + timedelta(1)
    if weekday := _number_among(_WEEKDAYS, text):
        return today + timedelta((weekday - today.isoweekday()) % 7 or 7)
    span = _SPAN.fullmatch(text)
    if span is None:
        return None
    count, unit = 1 if span[1] == "a" else int(span[1]), span[2]
    if unit in ("day", "week"):
        return today + timedelta(count * (7 if unit == "week" else 1))
    year, month = divmod(today.year * 12 + today.month + count * (12 if unit == "year" else 1), 12)
    end_of_that_month = date(year, month + 1, 1) - timedelta(1)
    return end_of_that_month.replace(day=min(today.day, end_of_that_month.day))


def _named(text: str, today: date) -> date:
    parts = re.findall(r"[0-9]+|[^0-9\s,./-]+", _FILLERS.sub(" ", text))
    years = [int(part) for part in parts if re.fullmatch(r"[0-9]{4}", part)]
    small = [int(part) for part in parts if re.fullmatch(r"[0-9]{1,2}", part)]
    months = [month for part in parts if (month := _number_among(_MONTHS, part))]
    match len(parts), years, months, small:
        case 3, [year], [month], [day]:
            return date(year, month, day)
        case 2, [], [month], [day]:
            return date(today.year + ((month, day) <= (today.month, today.day)), month, day)
        case 3, [year], [], [month, day] if len(parts[0]) == 4:
            return date(year, month, day)
        case 3, [year], [], [first, second] if len(parts[2]) == 4:
            if first != second and max(first, second) <= 12:
                readings = f"{in_words(date(year, second, first))} or {in_words(date(year, first, second))}"
                raise AskAgain(f"{text} could be {readings}. Write the month's name.")
            return date(year, min(first, second), max(first, second))
    raise AskAgain(f"{text or 'That'} is not a clear date. {_EXAMPLES}")


def _number_among(names: tuple[str, ...], word: str) -> int | None:
    """Counting from 1. Three letters of a name are enough."""
    return next((n for n, name in enumerate(names, 1) if len(word) >= 3 and name.startswith(word)), None)
