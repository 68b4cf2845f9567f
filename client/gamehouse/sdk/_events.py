"""Events as a client reads them: a newer house may send types that this release has never heard of."""

from typing import Any, get_args

from gamehouse.protocol.events import AnyEvent

_MODEL_BY_TYPE: dict[str, type[AnyEvent]] = {
    model.model_fields["type"].default: model for model in get_args(AnyEvent)
}


def read_event(fields: dict[str, Any]) -> AnyEvent | None:
    model = _MODEL_BY_TYPE.get(fields.get("type", ""))
    return model.model_validate(fields) if model else None
