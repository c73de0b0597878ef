// The native kartwheel-sim, which is the judge of what a file means.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const program = process.env.KARTWHEEL_SIM ?? '../../build/examples/sim/kartwheel-sim';

/** Throws if it refuses the file. */
export function sim(command: string[], file: string | Buffer): string {
  const folder = mkdtempSync(join(tmpdir(), 'playground-'));
  try {
    writeFileSync(join(folder, 'file.json'), file);
    return execFileSync(program, [...command, join(folder, 'file.json')], {
      encoding: 'utf8',
      stdio: 'pipe',
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Every field of the vehicle that a file describes. */
export const meaningOf = (file: string | Buffer) => sim(['tuning', '--whole'], file);
