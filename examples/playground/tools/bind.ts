// Writes src/kartwheel/generated.ts from the public headers: the types, the constants and the
// layouts. A header that changes then fails the type check instead of corrupting memory.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Signature, StructLayout } from '../src/kartwheel/abi';
import { CTypes } from './c-types';
import { compile, readDeclarations } from './headers';

// These need Jansson.
const leftOut = /^(json|scene)\.h$/;

const headers = readdirSync('../../include/kartwheel').filter((name) => !leftOut.test(name));
const source = [...headers.map((name) => `kartwheel/${name}`), 'glue.h']
  .map((name) => `#include <${name}>\n`)
  .join('');
const [built] = JSON.parse(readFileSync('build/compile_commands.json', 'utf8')) as [
  { command: string },
];
const clang = built.command.split(' --target')[0]?.replaceAll('"', '') ?? 'clang';
const compiler = [clang, '--target=wasm32-wasi', '-I../../include', '-Iwasm'];

const { structs, functions, constants, aliases } = readDeclarations(compiler, source);
const types = new CTypes(structs, aliases);
const lines = [
  '// Written by tools/bind.ts.',
  "import type { In, Pointer, Signature, StructLayout } from './abi';",
];

const layouts: Record<string, StructLayout> = {};
let proofs = '';
for (const [name, members] of structs) {
  const { layout, script } = types.placeStruct(members);
  layouts[name] = layout;
  lines.push(`export interface ${name} ${script}`);
  proofs += `_Static_assert(sizeof(${name}) == ${layout.size}, "");\n`;
  for (const member of layout.members) {
    proofs += `_Static_assert(offsetof(${name}, ${member.name}) == ${member.offset}, "");\n`;
  }
}
compile(compiler, ['-fsyntax-only'], source + proofs);
lines.push('export interface Structs {', ...[...structs.keys()].map((s) => `  ${s}: ${s};`), '}');

const signatures: Record<string, Signature> = {};
lines.push('export interface Library {');
for (const { name, returns, parameters } of functions) {
  const result = types.result(returns);
  const passed = parameters.map(({ name, type }) => ({ name, ...types.parameter(type) }));
  const written = passed.filter(({ script }) => script !== '');
  const list = written.map(({ name, script }) => `${name}: ${script}`).join(', ');
  signatures[name] = { parameters: passed.map((each) => each.parameter), returns: result.returns };
  lines.push(`  ${name.replace(/^kw_/, '')}: (${list}) => ${result.script};`);
}
lines.push('}');

const named = Object.fromEntries([...constants].map(([name, value]) => [name.slice(3), value]));
lines.push(
  `export const KW = ${JSON.stringify(named, null, 2)};`,
  `export const layouts: Record<string, StructLayout> = ${JSON.stringify(layouts)};`,
  `export const signatures: Record<string, Signature> = ${JSON.stringify(signatures)};`,
);
writeFileSync('src/kartwheel/generated.ts', lines.join('\n') + '\n');
