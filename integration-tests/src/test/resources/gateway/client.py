"""A client of the Jelly gRPC service that shares no code with the server: grpcio and pyjelly.

Usage: client.py PORT REQUESTS, where REQUESTS is a JSON list. It prints a JSON list of outcomes.
"""

import io
import json
import os
import sys
import time
import urllib.request
from pathlib import Path

import grpc
from google.protobuf import json_format, proto
from pyjelly import jelly
from pyjelly.integrations.generic.generic_sink import Prefix
from pyjelly.integrations.generic.parse import parse_jelly_flat
from pyjelly.integrations.rdflib.serialize import flat_stream_to_frames
from pyjelly.options import StreamParameters
from pyjelly.serialize.streams import SerializerOptions
from rdflib import Graph

SERVICE = "/eu.ostrzyciel.jelly.core.proto.v1.RdfStreamService/"
TIMEOUT = 120


def field(number, content):
    """A field of RdfStreamSubscribe, for which pyjelly has no class."""
    assert len(content) < 128
    return bytes([number << 3 | 2, len(content)]) + content


def subscribe(channel, request, outcome):
    message = field(1, request["subscribe"].encode())
    if "options" in request:
        options = json_format.ParseDict(request["options"], jelly.RdfStreamOptions())
        message += field(2, options.SerializeToString())
    if "raw_options" in request:
        message += field(2, bytes.fromhex(request["raw_options"]))
    method = channel.unary_stream(
        SERVICE + "SubscribeRdf", response_deserializer=jelly.RdfStreamFrame.FromString
    )
    call = method(
        message, metadata=metadata(request), timeout=TIMEOUT, compression=compression(request)
    )
    if request.get("vanish"):
        next(call)
        print("[]", flush=True)
        os._exit(0)
    if "stall" in request:
        await_disconnect(request["stall"])
    stream = io.BytesIO()
    marks = outcome["marks"] = []
    try:
        for frame in call:
            if not stream.tell():
                outcome["options"] = json_format.MessageToDict(
                    frame.rows[0].options, preserving_proto_field_name=True
                )
            proto.serialize_length_prefixed(frame, stream)
            if "jelly-kafka.timestamp" in frame.metadata:
                marks.append({key: value.decode() for key, value in frame.metadata.items()})
            if len(marks) == request["items"]:
                call.cancel()
                break
    finally:
        outcome["stream"] = stream.getvalue().hex()
        parsed = parse_jelly_flat(io.BytesIO(stream.getvalue())) if stream.tell() else []
        outcome["statements"] = [
            [str(term) for term in each] for each in parsed if not isinstance(each, Prefix)
        ]


def await_disconnect(url):
    """Reads nothing until the server's list of streams counts a slow client."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(TIMEOUT * 10):
        with direct.open(url) as reply:
            if any(stream["slow-disconnects"] for stream in json.load(reply)):
                return
        time.sleep(0.1)


def publish(channel, request, _outcome):
    options = SerializerOptions(
        frame_size=10,
        logical_type=jelly.LOGICAL_STREAM_TYPE_FLAT_TRIPLES,
        params=StreamParameters(version=request.get("version", 3), stream_name=request["publish"]),
    )
    triples = Graph().parse(data=request.get("turtle", ""), format="turtle")
    frames = [
        frame.SerializeToString()
        for frame in flat_stream_to_frames((triple for triple in triples), options)
    ]
    frames += [bytes.fromhex(frame) for frame in request.get("raw", [])]
    frames += [Path(name).read_bytes() for name in request.get("files", [])]
    frames += [bytes(size) for size in request.get("zeros", [])]
    channel.stream_unary(SERVICE + "PublishRdf")(
        iter(frames),
        metadata=metadata(request),
        timeout=TIMEOUT,
        compression=compression(request),
    )


def compression(request):
    return grpc.Compression.Gzip if request.get("gzip") else None


def metadata(request):
    return list(request.get("metadata", {}).items())


def run(port, request):
    target = f"localhost:{port}" if "trust" in request else f"127.0.0.1:{port}"
    options = [("grpc.enable_http_proxy", 0), ("grpc.keepalive_time_ms", 100)]
    if "trust" in request:
        credentials = grpc.ssl_channel_credentials(request["trust"].encode())
        channel = grpc.secure_channel(target, credentials, options)
    else:
        channel = grpc.insecure_channel(target, options)
    outcome = {"status": "OK"}
    with channel:
        try:
            (subscribe if "subscribe" in request else publish)(channel, request, outcome)
        except grpc.RpcError as error:
            outcome.update(status=error.code().name, details=error.details())
    return outcome


if __name__ == "__main__":
    json.dump([run(sys.argv[1], request) for request in json.loads(sys.argv[2])], sys.stdout)
