/* OTLP's binary encoding, turned into the records of its JSON. */
import protobuf from 'protobufjs';
import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';

/** The fields that are read, by their numbers in the protocol and their names in its JSON. */
const EXPORT = protobuf
  .parse(
    `
  syntax = "proto3";
  message Export { repeated Batch resourceSpans = 1; }
  message Batch { Resource resource = 1; repeated Group scopeSpans = 2; }
  message Resource { repeated Pair attributes = 1; }
  message Group { Scope scope = 1; repeated Span spans = 2; }
  message Scope { string name = 1; }
  message Span {
    bytes traceId = 1; bytes spanId = 2; bytes parentSpanId = 4; string name = 5;
    fixed64 startTimeUnixNano = 7; fixed64 endTimeUnixNano = 8;
    repeated Pair attributes = 9; repeated Event events = 11; Status status = 15; fixed32 flags = 16;
  }
  message Event { string name = 2; repeated Pair attributes = 3; }
  message Status { string message = 2; int32 code = 3; }
  message Pair { string key = 1; Value value = 2; }
  message Value {
    oneof kind {
      string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4;
      List arrayValue = 5; Pairs kvlistValue = 6; bytes bytesValue = 7;
    }
  }
  message List { repeated Value values = 1; }
  message Pairs { repeated Pair values = 1; }
`,
  )
  .root.lookupType('Export');

const IDS = ['traceId', 'spanId', 'parentSpanId'];
const FIELD_1 = 0x0a;
const LENGTH_BYTES = 4;

type Export = { resourceSpans?: { scopeSpans?: { spans?: Record<string, string>[] }[] }[] };

/** One request, or the Collector's file of them, where each follows its length. */
export function* exportsIn(bytes: Buffer, source: SourceLog): Generator<JsonObject> {
  let number = 0;
  for (const request of bytes[0] === FIELD_1 ? [bytes] : requestsIn(bytes)) {
    const decoded = request && decode(request);
    number++;
    if (!decoded)
      source.damage(
        number,
        'torn-record',
        'A protobuf request is cut short, broken or not of spans, and was skipped.',
      );
    // An empty export keeps the numbers of those that follow.
    yield decoded ?? {};
  }
}

/** One that is cut short is undefined. */
function* requestsIn(bytes: Buffer): Generator<Buffer | undefined> {
  for (let end = 0; end < bytes.length;) {
    const start = end + LENGTH_BYTES;
    end = start + (start > bytes.length ? 0 : bytes.readUInt32BE(end));
    // A crash can leave zeros in place of a length.
    if (end === start || end > bytes.length) return yield undefined;
    yield bytes.subarray(start, end);
  }
}

function decode(request: Buffer): Export | undefined {
  let decoded: Export;
  try {
    decoded = EXPORT.toObject(EXPORT.decode(request), { longs: String, bytes: String });
  } catch {
    return undefined;
  }
  const spans = (decoded.resourceSpans ?? []).flatMap(({ scopeSpans = [] }) =>
    scopeSpans.flatMap((group) => group.spans ?? []),
  );
  for (const span of spans)
    for (const id of IDS) if (span[id]) span[id] = Buffer.from(span[id], 'base64').toString('hex');
  // Logs and metrics have the same outer fields, and would read as spans with odd ids.
  return spans.every(({ traceId }) => traceId?.length === 32) ? decoded : undefined;
}
