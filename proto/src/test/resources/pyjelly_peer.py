"""pyjelly as a peer. For each NAME.ours.jelly in a folder, writes what it reads to NAME.json,
and writes that again as NAME.theirs.jelly with the options in NAME.options."""

import json
import sys
from pathlib import Path

from pyjelly import jelly
from pyjelly.integrations.generic import generic_sink as rdf
from pyjelly.integrations.generic.parse import parse_jelly_flat
from pyjelly.integrations.generic.serialize import flat_stream_to_file, grouped_stream_to_file
from pyjelly.options import LookupPreset, StreamParameters
from pyjelly.serialize.streams import SerializerOptions


def plain(term):
    if isinstance(term, rdf.IRI):
        return ["iri", term.iri]
    if isinstance(term, rdf.BlankNode):
        return ["blank", term.identifier]
    if isinstance(term, rdf.Literal):
        return ["literal", term.lex, term.langtag, term.direction, term.datatype]
    if isinstance(term, (rdf.Triple, rdf.Quad)):
        return ["terms", *map(plain, term)]
    return None


def write(statements, path, version, names, prefixes, message_size):
    rows = version < 3
    quads = isinstance(statements[0], rdf.Quad)
    flat = jelly.LOGICAL_STREAM_TYPE_FLAT_QUADS if quads else jelly.LOGICAL_STREAM_TYPE_FLAT_TRIPLES
    grouped = jelly.LOGICAL_STREAM_TYPE_DATASETS if quads else jelly.LOGICAL_STREAM_TYPE_GRAPHS
    options = SerializerOptions(
        frame_size=100,
        logical_type=grouped if message_size else flat,
        params=StreamParameters(version=version, generalized_statements=rows, rdf_star=rows),
        lookup_preset=LookupPreset(names, prefixes, 64),
    )
    with path.open("wb") as out:
        if message_size:
            grouped_stream_to_file(messages(statements, message_size), out, options=options)
        else:
            flat_stream_to_file((statement for statement in statements), out, options)


def messages(statements, size):
    for start in range(0, len(statements), size):
        sink = rdf.GenericStatementSink()
        for statement in statements[start : start + size]:
            sink.add(statement)
        yield sink


for ours in sorted(Path(sys.argv[1]).glob("*.ours.jelly")):
    stem = str(ours).removesuffix(".ours.jelly")
    print(ours.name, flush=True)
    with ours.open("rb") as source:
        items = list(parse_jelly_flat(source))
    read = [item for item in items if not isinstance(item, rdf.Prefix)]
    declared = {item.prefix: item.iri.iri for item in items if isinstance(item, rdf.Prefix)}
    Path(stem + ".json").write_text(
        json.dumps({"statements": [plain(statement) for statement in read], "prefixes": declared})
    )
    write(read, Path(stem + ".theirs.jelly"), *json.loads(Path(stem + ".options").read_text()))
