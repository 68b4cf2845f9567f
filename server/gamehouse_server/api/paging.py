"""Lists, a page at a time or whole as CSV."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Path, Query
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from gamehouse.protocol.fields import MAX_ID, MAX_PAGE_ITEMS, Page
from gamehouse_server import spreadsheet

Item = TypeVar("Item", bound=BaseModel)

CURSOR_HELP = "The `next_cursor` of the page before."
PathId = Annotated[int, Path(ge=1, le=MAX_ID)]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE_ITEMS, description="The most items to return.")]
Cursor = Annotated[str, Query(pattern=r"^[0-9]{1,9}$", description=CURSOR_HELP)]
Format = Annotated[Literal["json", "csv"], Query(description="`csv` gives the whole list, not a page.")]
OR_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}


def page_of(found: Sequence[Item], limit: int, cursor_after: Callable[[Item], int]) -> Page[Item]:
    """`found` holds one item more than `limit` if there is another page."""
    next_cursor = str(cursor_after(found[limit - 1])) if len(found) > limit else None
    return Page(items=list(found[:limit]), next_cursor=next_cursor)


async def as_csv(
    name: str, shape: type[Item], fetch: Callable[[str | None], Awaitable[Page[Item]]]
) -> StreamingResponse:
    """Streams a page at a time. The first is fetched now, so that its refusal can still be the answer."""

    async def chunks(page: Page[Item]) -> AsyncIterator[str]:
        yield spreadsheet.heading(shape)
        while True:
            yield spreadsheet.lines(page.items)
            if page.next_cursor is None:
                return
            page = await fetch(page.next_cursor)

    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return StreamingResponse(chunks(await fetch(None)), media_type="text/csv", headers=headers)
