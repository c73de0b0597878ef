// Copies plain JavaScript values into and out of the library's memory.
import { isScalar, scalarSizes } from './abi';
import type { Layout, Pointer, Scalar, StructLayout } from './abi';
import { layouts } from './generated';
import type { Structs } from './generated';
import { exports } from './module';

/** The types that can be named, and what each is read as. */
export type Types = Structs & Record<Exclude<Scalar, 'i64' | 'u64'>, number> & { text: string };

const memory = exports.memory as WebAssembly.Memory;
const malloc = exports.malloc as (size: number) => number;
export const free = exports.free as (address: number) => void;

let data = new DataView(memory.buffer);
let bytes = new Uint8Array(memory.buffer);

// Any call may grow the memory, which empties every view of it.
function refresh(): void {
  if (bytes.length === 0) {
    data = new DataView(memory.buffer);
    bytes = new Uint8Array(memory.buffer);
  }
}

interface Codec {
  size: number;
  read: (at: number) => unknown;
  write: (at: number, value: never) => void;
}

const scalarCodecs: Record<Scalar, [Codec['read'], Codec['write']]> = {
  u8: [(at) => data.getUint8(at), (at, value) => data.setUint8(at, value)],
  u16: [(at) => data.getUint16(at, true), (at, value) => data.setUint16(at, value, true)],
  i32: [(at) => data.getInt32(at, true), (at, value) => data.setInt32(at, value, true)],
  u32: [(at) => data.getUint32(at, true), (at, value) => data.setUint32(at, value, true)],
  f32: [(at) => data.getFloat32(at, true), (at, value) => data.setFloat32(at, value, true)],
  f64: [(at) => data.getFloat64(at, true), (at, value) => data.setFloat64(at, value, true)],
  i64: [(at) => data.getBigInt64(at, true), (at, value) => data.setBigInt64(at, value, true)],
  u64: [(at) => data.getBigUint64(at, true), (at, value) => data.setBigUint64(at, value, true)],
};

const decoder = new TextDecoder();
const encoder = new TextEncoder();

export function readText(at: number): string | null {
  refresh();
  return at === 0 ? null : decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
}

function charsCodec(size: number): Codec {
  return {
    size,
    read: readText,
    write: (at, text: string) => encoder.encodeInto(text, bytes.subarray(at, at + size - 1)),
  };
}

const textPointerCodec: Codec = {
  size: scalarSizes.u32,
  read: (at) => readText(data.getUint32(at, true)),
  write: (_, text: string | null) => {
    if (text !== null) {
      throw new Error('A struct that points to text can only be read.');
    }
  },
};

function arrayCodec(item: Codec, count: number): Codec {
  return {
    size: item.size * count,
    read: (at) => Array.from({ length: count }, (_, i) => item.read(at + i * item.size)),
    write: (at, values: never[]) => {
      values.slice(0, count).forEach((value, i) => item.write(at + i * item.size, value));
    },
  };
}

function structCodec(layout: StructLayout): Codec {
  const members = layout.members.map((member) => ({ ...member, codec: codecOf(member.type) }));
  return {
    size: layout.size,
    read: (at) => {
      const value: Record<string, unknown> = {};
      for (const { name, offset, codec } of members) {
        value[name] = codec.read(at + offset);
      }
      return value;
    },
    write: (at, value: Record<string, never>) => {
      for (const { name, offset, codec } of members) {
        codec.write(at + offset, value[name] as never);
      }
    },
  };
}

const codecs = new Map<string, Codec>([['text', textPointerCodec]]);

function namedCodec(name: string): Codec {
  const layout = layouts[name];
  if (isScalar(name)) {
    const [read, write] = scalarCodecs[name];
    return { size: scalarSizes[name], read, write };
  }
  if (!layout) {
    throw new Error(`The library has no type "${name}".`);
  }
  return structCodec(layout);
}

function codecOf(layout: Layout): Codec {
  if (typeof layout === 'string') {
    const codec = codecs.get(layout) ?? namedCodec(layout);
    codecs.set(layout, codec);
    return codec;
  }
  if ('members' in layout) {
    return structCodec(layout);
  }
  if ('items' in layout) {
    return arrayCodec(codecOf(layout.items), layout.count);
  }
  return 'chars' in layout ? charsCodec(layout.chars) : textPointerCodec;
}

export function sizeOf(type: string): number {
  return codecOf(type).size;
}

/** A block of zeros, to be freed. */
export function allocate(size: number): number {
  const at = malloc(Math.max(size, 1)) >>> 0;
  if (at === 0) {
    throw new Error(`There is no room for ${size} more bytes.`);
  }
  refresh();
  bytes.fill(0, at, at + size);
  return at;
}

/** A block that holds a value, a list of values or the bytes of a typed array, to be freed. */
export function copyIn(type: string, value: unknown): number {
  if (ArrayBuffer.isView(value)) {
    const at = allocate(value.byteLength);
    bytes.set(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), at);
    return at;
  }
  const values: unknown[] = Array.isArray(value) ? value : [value];
  const codec = arrayCodec(codecOf(type), values.length);
  const at = allocate(codec.size);
  codec.write(at, values as never);
  return at;
}

export function copyText(text: string): number {
  return copyIn('u8', encoder.encode(`${text}\0`));
}

/** Reads the item `index` of the array at `at`. */
export function read<K extends keyof Types>(type: K, at: number, index = 0): Types[K] {
  refresh();
  const codec = codecOf(type);
  return codec.read(at + index * codec.size) as Types[K];
}

export function readAll<K extends keyof Types>(type: K, at: number, count: number): Types[K][] {
  return Array.from({ length: count }, (_, i) => read(type, at, i));
}

export function readBytes(at: number, size: number): Uint8Array<ArrayBuffer> {
  refresh();
  return bytes.slice(at, at + size);
}

/** Lends the block at `at` to `use`, and then frees it. */
export function borrow<R>(at: number, use: (at: Pointer<never>) => R): R {
  try {
    return use(at as Pointer<never>);
  } finally {
    free(at);
  }
}

type Fill<K extends keyof Types> = (at: Pointer<Types[K]>) => unknown;

/** What `fill` writes into room for `count` values. */
export function outAll<K extends keyof Types>(type: K, count: number, fill: Fill<K>): Types[K][] {
  return borrow(allocate(count * sizeOf(type)), (at) => {
    fill(at);
    return readAll(type, at, count);
  });
}

/** What `fill` writes through an out parameter. */
export function out<K extends keyof Types>(type: K, fill: Fill<K>): Types[K] {
  return borrow(allocate(sizeOf(type)), (at) => {
    fill(at);
    return read(type, at);
  });
}

/** What `change` makes of a copy of `value`. */
export function changed<K extends keyof Types>(
  type: K,
  value: Types[K],
  change: Fill<K>,
): Types[K] {
  return borrow(copyIn(type, value), (at) => {
    change(at);
    return read(type, at);
  });
}

export function zeroed<K extends keyof Types>(type: K): Types[K] {
  return out(type, () => undefined);
}

/** What `fill` writes into room for `size` bytes. */
export function outBytes(size: number, fill: (at: Pointer<never>) => unknown) {
  return borrow(allocate(size), (at) => {
    fill(at);
    return readBytes(at, size);
  });
}

export function outText(size: number, fill: (at: Pointer<number>) => unknown): string {
  return borrow(allocate(size), (at) => {
    fill(at);
    return readText(at) ?? '';
  });
}

/** A struct as C has it, which any const pointer to its type accepts. */
export function bytesOf<K extends keyof Types>(type: K, value: Types[K]): Uint8Array {
  return borrow(copyIn(type, value), (at) => readBytes(at, sizeOf(type)));
}
