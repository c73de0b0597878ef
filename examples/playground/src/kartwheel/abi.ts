// How tools/bind.ts describes the library's C types and functions to the page.

export const scalarSizes = { u8: 1, u16: 2, i32: 4, u32: 4, f32: 4, f64: 8, i64: 8, u64: 8 };
export type Scalar = keyof typeof scalarSizes;

export interface Member {
  name: string;
  offset: number;
  type: Layout;
}

export interface StructLayout {
  size: number;
  members: Member[];
}

/** A value in memory. A string is a scalar or the name of a struct, and a pointer is a `u32`. */
export type Layout =
  | string
  | StructLayout
  | { items: Layout; count: number }
  | { chars: number }
  | { pointsTo: 'text' };

/** How an argument is passed. */
export type Parameter =
  | { pass: 'value' | 'text' | 'error' }
  /** A struct by value, or what a const pointer points to. */
  | { pass: 'copy'; type: string };

export interface Signature {
  parameters: Parameter[];
  returns: 'value' | 'unsigned' | 'text' | { struct: string };
}

declare const target: unique symbol;

/** An address in the library's memory, of a `T`. */
export type Pointer<T> = number & { readonly [target]: T };

/** What a const pointer accepts. Anything but an address is copied in for the call. */
export type In<T> = T | readonly T[] | Pointer<T> | ArrayBufferView | null;

export function isScalar(type: string): type is Scalar {
  return type in scalarSizes;
}
