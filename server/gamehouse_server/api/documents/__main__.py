"""Writes both documents into a folder. `make documents` keeps the project's copies with it."""

import json
import sys
from pathlib import Path

from gamehouse_server.api.app import create_app
from gamehouse_server.api.documents.asyncapi import asyncapi_document
from gamehouse_server.api.documents.openapi import openapi_document
from gamehouse_server.api.limits import Limiter

app = create_app(Limiter([]))
for name, document in (("openapi", openapi_document(app)), ("asyncapi", asyncapi_document(app.version))):
    Path(sys.argv[1], f"{name}.json").write_text(json.dumps(document, indent=1) + "\n")
