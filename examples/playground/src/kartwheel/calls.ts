// The library's functions, called with plain values. One that fails throws its message.
import type { Parameter, Signature } from './abi';
import { signatures } from './generated';
import type { Library } from './generated';
import { allocate, copyIn, copyText, free, read, readText, sizeOf } from './memory';
import type { Types } from './memory';
import { exports, rethrow } from './module';

/** The library, or a reader of files, would not take something. The message is for the user. */
export class Refusal extends Error {}

type Raw = (...values: unknown[]) => unknown;

function blockFor(parameter: Parameter, value: unknown): number | undefined {
  if (parameter.pass === 'error') {
    return allocate(sizeOf('kw_error'));
  }
  if (parameter.pass === 'text' && typeof value === 'string') {
    return copyText(value);
  }
  if (parameter.pass === 'copy' && typeof value === 'object' && value !== null) {
    return copyIn(parameter.type, value);
  }
  return undefined;
}

function resultOf(returns: Signature['returns'], value: unknown, slot: number): unknown {
  if (typeof returns === 'object') {
    return read(returns.struct as keyof Types, slot);
  }
  if (returns === 'value') {
    return value;
  }
  const unsigned = (value as number) >>> 0;
  return returns === 'text' ? readText(unsigned) : unsigned;
}

// WebAssembly's C passes a struct by its address, and returns one through a first parameter.
function bind(raw: Raw, { parameters, returns }: Signature): Raw {
  const canFail = parameters.at(-1)?.pass === 'error';
  return (...values) => {
    const blocks = typeof returns === 'object' ? [allocate(sizeOf(returns.struct))] : [];
    try {
      const passed: unknown[] = [...blocks];
      parameters.forEach((parameter, i) => {
        const block = blockFor(parameter, values[i]);
        passed.push(block ?? values[i] ?? 0);
        if (block !== undefined) {
          blocks.push(block);
        }
      });
      const value = raw(...passed);
      rethrow();
      const error = passed.at(-1) as number;
      if (canFail && read('i32', error) !== 0) {
        throw new Refusal(read('kw_error', error).message);
      }
      return resultOf(returns, value, passed[0] as number);
    } finally {
      blocks.forEach((block) => free(block));
    }
  };
}

/** `kw.world_step(world)` calls `kw_world_step(world, &error)`. */
export const kw = Object.fromEntries(
  Object.entries(signatures).map(([name, signature]) => [
    name.replace(/^kw_/, ''),
    bind(exports[name] as Raw, signature),
  ]),
) as unknown as Library;
