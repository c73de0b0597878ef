// The page's one instance of the library, and the listeners that it calls back.
import url from '../../build/playground.wasm?url';
import type { Pointer } from './abi';
import { instantiate } from './instance';

type Listener = (record: number) => void;

const listeners = new Map<number, Listener>();
let lastListener = 0;
const thrown: unknown[] = [];

// An exception must not unwind through C, which would leave the world in the middle of a tick.
function notify(listener: number, record: number): void {
  try {
    listeners.get(listener)?.(record >>> 0);
  } catch (error) {
    thrown.push(error);
  }
}

const response = await fetch(url);
export const exports = await instantiate(await response.arrayBuffer(), { notify });

/** Returns the context to give with one of glue.h's callbacks. */
export function listen(listener: Listener): Pointer<unknown> {
  listeners.set(++lastListener, listener);
  return lastListener as Pointer<unknown>;
}

export function stopListening(context: Pointer<unknown>): void {
  listeners.delete(context);
}

/** Throws what a listener threw during the call that has just returned. */
export function rethrow(): void {
  if (thrown.length > 0) {
    throw thrown.splice(0)[0];
  }
}
