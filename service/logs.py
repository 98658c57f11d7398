"""Logs as one JSON object a line, on standard error."""

import logging
import traceback
from datetime import UTC, datetime

import orjson

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "event": record.getMessage(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
        }
        if record.exc_info and record.exc_info[0]:
            # An exception's message may quote the caller's weights, so only its kind and place are kept.
            frames = traceback.extract_tb(record.exc_info[2])
            line["exception"] = record.exc_info[0].__name__
            line["traceback"] = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
        return orjson.dumps(line, default=str).decode()


def configure_logs(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # The libraries' own chatter may quote requests.
    logging.getLogger("teachd").setLevel(level)
    for name in ("rq.worker", "rq.job"):
        logging.getLogger(name).setLevel(logging.WARNING)
    logging.getLogger("rq.registry").setLevel(logging.ERROR)
    # A failed run has its own line, "job ended". RQ's would call every bad request an error.
    logging.getLogger("rq.worker").addFilter(lambda record: not hasattr(record, "arguments"))
