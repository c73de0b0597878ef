// The C library, as the rest of the page sees it.
import type { Pointer } from './abi';

export type { In, Pointer } from './abi';
export { kw, Refusal } from './calls';
export type * from './generated';
export { KW } from './generated';
export * from './memory';
export { listen, stopListening } from './module';

export type World = Pointer<'kw_world'>;
export type Geometry = Pointer<'kw_geometry'>;
export type Track = Pointer<'kw_track'>;
