// The WebAssembly build must give the hash that native builds give, for every determinism scene.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { instantiate } from '../src/kartwheel/instance';

const folder = '../../tests/determinism';

for (const file of readdirSync(`${folder}/scenes`).filter((name) => name.endsWith('.c'))) {
  const scene = basename(file, '.c');
  const module = await instantiate(readFileSync(`build/scene_${scene}.wasm`));
  const bits = BigInt.asUintN(64, (module.scene_hash as () => bigint)());
  const hash = bits.toString(16).padStart(16, '0');
  const path = `${folder}/golden/${scene}.txt`;
  const golden = existsSync(path) ? readFileSync(path, 'utf8').trim() : 'missing';
  const verdict = hash === golden ? '' : `, but the golden hash is ${golden}`;
  console.log(`wasm32 ${scene.padEnd(12)} ${hash}${verdict}`);
  if (hash !== golden) {
    process.exitCode = 1;
  }
}
