// The calls that 3D worlds and jelly worlds make in the same way.
import { kw, listen, out, outBytes, readAll, stopListening } from '../kartwheel';
import type { kw_drawer, Pointer } from '../kartwheel';

type Save = (buffer: Pointer<unknown> | null, capacity: number, size: Pointer<number>) => void;

export function snapshotOf(save: Save): Uint8Array {
  const size = out('u32', (at) => save(null, 0, at));
  return outBytes(size, (buffer) => out('u32', (at) => save(buffer, size, at)));
}

/** What `draw` hands to a drawer, as seven numbers for each line: two points and a colour. */
export function linesOf(layers: number, draw: (drawer: kw_drawer) => void): number[][] {
  const lines: number[][] = [];
  const context = listen((at) => lines.push(readAll('f64', at, 7)));
  try {
    draw({ line: kw.play_on_line(), context, layers });
  } finally {
    stopListening(context);
  }
  return lines;
}
