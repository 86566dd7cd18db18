"""Decodes any one jelly-kafka record with pyjelly, as docs/record-format.md specifies.

    pip install pyjelly
    python read_record.py RECORD... [--tables VALUE...]

Each file holds one Kafka value: a record, or a value of the tables topic. Prints N-Quads.
"""

import argparse
import hashlib
import io
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from google.protobuf.message import DecodeError
from google.protobuf.proto import serialize_length_prefixed
from pyjelly import jelly
from pyjelly.integrations.generic.generic_sink import DefaultGraph, Prefix, Quad, Triple
from pyjelly.integrations.generic.parse import parse_jelly_flat

STANDALONE, KEY_FRAME, DEPENDENT = b"\x01", b"\x02", b"\x03"


def by_hash(values: Iterable[bytes]) -> dict[bytes, bytes]:
    """Indexes the tables topic's values. Their keys are not trusted: the hash is computed."""
    return {hashlib.sha256(value).digest()[:8]: value for value in values}


def read_record(value: bytes, tables: Mapping[bytes, bytes]) -> list[Triple | Quad]:
    """The record's statements. Raises LookupError if its tables are missing: try again later."""
    try:
        frame = jelly.RdfStreamFrame.FromString(value)
    except DecodeError:
        return statements(value)  # Delimited frames are always standalone.
    mark = frame.metadata.get("jk", b"")
    kind, table_hash = mark[:1], mark[1:9]
    if kind == DEPENDENT:
        if table_hash not in tables:
            raise LookupError(f"The record needs the shared tables {table_hash.hex()}")
        return statements(delimited(jelly.RdfStreamFrame.FromString(tables[table_hash]), frame))
    if kind not in (b"", STANDALONE, KEY_FRAME):
        raise ValueError(f"The record is of the unknown kind {kind[0]}")
    if frame.columns.ByteSize() and not frame.rows:
        raise ValueError("The record continues another writer's stream")
    return statements(delimited(frame))


def delimited(*frames: jelly.RdfStreamFrame) -> bytes:
    stream = io.BytesIO()
    for frame in frames:
        serialize_length_prefixed(frame, stream)
    return stream.getvalue()


def statements(stream: bytes) -> list[Triple | Quad]:
    return [item for item in parse_jelly_flat(io.BytesIO(stream)) if not isinstance(item, Prefix)]


def text(terms: Triple | Quad) -> str:
    return " ".join(
        f"<<( {text(term)} )>>" if isinstance(term, Triple) else str(term)
        for term in terms
        if term is not DefaultGraph
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints jelly-kafka records as N-Quads.")
    parser.add_argument("records", nargs="+", type=Path)
    parser.add_argument("--tables", nargs="+", type=Path, default=[])
    arguments = parser.parse_args()
    tables = by_hash(path.read_bytes() for path in arguments.tables)
    for path in arguments.records:
        try:
            for statement in read_record(path.read_bytes(), tables):
                sys.stdout.buffer.write(f"{text(statement)} .\n".encode())
        except (LookupError, ValueError) as error:
            sys.exit(f"{path}: {error}")


if __name__ == "__main__":
    main()
