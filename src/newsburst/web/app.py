"""The routes, the page and the guard, put together."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse

from newsburst.model.errors import NewsburstError
from newsburst.report.html import served_page
from newsburst.store.database import StoreError
from newsburst.web.api import router
from newsburst.web.connections import Connections
from newsburst.web.guard import Guard, feed_token
from newsburst.web.schema import Problem, answer, answer_schemas, answers

# Holds the longest article even if every character comes as a JSON escape.
MOST_BYTES = 2**21


def create_app(connections: Connections, token: str | None = None, note: str | None = None) -> FastAPI:
    app = FastAPI(
        title="newsburst",
        version=version("newsburst"),
        max_body_size=MOST_BYTES,
        # FastAPI's own pages of documentation load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.connections, app.state.note = connections, note
    app.state.feed_token = token and feed_token(token)
    app.add_middleware(Guard, token=token)
    app.include_router(
        router,
        responses=answers(Problem, 400, "The body is not JSON")
        | answers(Problem, 401, "The token is missing or wrong")
        | answers(Problem, 403, "The Host or Origin is not this server's")
        | answers(Problem, 422, "A parameter or the body is wrong")
        | answers(Problem, 503, "The database cannot be used"),
    )
    page = served_page()

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(page)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        causes = (f"{'.'.join(map(str, cause['loc']))}: {cause['msg']}" for cause in error.errors())
        return answer(Problem("; ".join(causes)), 422)

    @app.exception_handler(NewsburstError)
    async def failed(_: Request, error: NewsburstError) -> Response:
        return answer(Problem(str(error)), 503 if isinstance(error, StoreError) else 422)

    app.openapi()["components"]["schemas"] |= answer_schemas()
    return app
