// Calls the WebAssembly module. `src/host.rs` is the other side.

import binary from "./binary.js";
import { PuzzleError } from "./errors.js";

export type Row = Record<string, unknown>;

export interface Request {
  /** Names and values in turn. */
  options: string[];
  /** The fields of these rows, one after another. */
  fields: (start: number, end: number) => string[];
  /** Hears how many rows have come back. */
  progress: (done: number) => void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** In the order of `Failure` in `host.rs`. */
const FAILURES = [
  (cause: string) => new RangeError(cause),
  (cause: string) => new PuzzleError("malformed", cause),
  (cause: string) => new Error(`this is a bug in ninefold, please report it: ${cause}`),
] as const;

let compiled: WebAssembly.Module | undefined;
let idle: Engine | undefined;

/** The rows of one call. An engine that has thrown may be in any state, so it is never used again. */
export function run(request: Request): Row[] {
  const engine = idle ?? new Engine();
  idle = undefined;
  const { rows, failure } = engine.serve(request);
  idle = engine;
  if (failure) throw failure;
  return rows;
}

function compile(): WebAssembly.Module {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new WebAssembly.Module(bytes);
}

/** What is known of the call in progress. */
interface Call extends Request {
  /** The text that the module is about to fetch. */
  outgoing: string;
  /** A row with every column, and no value. */
  blank: Row;
  rows: Row[];
  failure?: Error;
}

class Engine {
  #exports: { memory: WebAssembly.Memory; run: () => void };
  #call: Call | undefined;

  constructor() {
    const call = () => this.#call as Call;
    const prepare = (texts: string[]) => {
      call().outgoing = texts.join("\0");
      return 3 * call().outgoing.length;
    };
    const host = {
      milliseconds: () => performance.now(),
      prepare_options: () => prepare(call().options),
      prepare_rows: (start: number, end: number) => prepare(call().fields(start, end)),
      copy_texts: (to: number, room: number) =>
        encoder.encodeInto(call().outgoing, this.#bytes(to, room)).written,
      take_name: (name: number, length: number) => {
        call().blank[this.#text(name, length)] = null;
      },
      start_page: (count: number) => {
        const { rows, blank } = call();
        for (let row = 0; row < count; row++) rows.push({ ...blank });
      },
      take_column: (...column: Column) => this.#takeColumn(call(), ...column),
      end_page: () => call().progress(call().rows.length),
      take_failure: (kind: 0 | 1 | 2, cause: number, length: number) => {
        call().failure = FAILURES[kind](this.#text(cause, length));
      },
    };
    compiled ??= compile();
    this.#exports = new WebAssembly.Instance(compiled, { host }).exports as never;
  }

  serve(request: Request): Call {
    const call: Call = { ...request, outgoing: "", blank: {}, rows: [] };
    this.#call = call;
    try {
      this.#exports.run();
    } catch (error) {
      throw call.failure ?? error;
    }
    this.#call = undefined;
    return call;
  }

  /** Addresses come as signed numbers. A view lasts only until the memory grows. */
  #bytes(at: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#exports.memory.buffer, at >>> 0, length >>> 0);
  }

  #text(at: number, length: number): string {
    return decoder.decode(this.#bytes(at, length));
  }

  /** Fills a column of the last `count` rows. */
  #takeColumn({ rows, blank }: Call, ...[place, count, kind, present, values, texts]: Column) {
    const name = Object.keys(blank)[place] as string;
    const isPresent = this.#bytes(present, count);
    const value = this.#reader(kind, count, values, texts);
    for (let row = 0, first = rows.length - count; row < count; row++) {
      if (isPresent[row]) (rows[first + row] as Row)[name] = value(row);
    }
  }

  /** The kinds are those of `send` in `host.rs`. */
  #reader(kind: number, count: number, values: number, texts: number): (row: number) => unknown {
    const view = new DataView(this.#exports.memory.buffer, values >>> 0);
    const integer = (row: number) =>
      view.getUint32(8 * row, true) + 2 ** 32 * view.getUint32(8 * row + 4, true);
    if (kind === 0) return integer;
    if (kind === 1) return (row) => view.getFloat64(8 * row, true);
    if (kind === 2) return (row) => view.getUint8(row) === 1;
    // Decoding is slow to start, so ASCII is decoded at once and then cut.
    const all = this.#text(texts, integer(count));
    const isAscii = all.length === integer(count);
    let last = "";
    const text = (row: number) => {
      const [start, end] = [integer(row), integer(row + 1)];
      const next = isAscii ? all.slice(start, end) : this.#text(texts + start, end - start);
      // Rows that share a status leave the garbage collector less to move.
      if (next.length > 12 || next !== last) last = next;
      return last;
    };
    return kind === 3 ? text : (row) => JSON.parse(text(row));
  }
}

type Column = [
  place: number,
  count: number,
  kind: number,
  present: number,
  values: number,
  texts: number,
];
