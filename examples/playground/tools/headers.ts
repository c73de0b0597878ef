// Reads C declarations out of clang's syntax tree.
import { execFileSync } from 'node:child_process';

export interface Variable {
  name: string;
  /** As C spells it, such as `const kw_vec3 *` or `float[16]`. */
  type: string;
  /** The members, if the type is a struct with no name. */
  inline?: Variable[];
}

export interface Declarations {
  structs: Map<string, Variable[]>;
  functions: { name: string; returns: string; parameters: Variable[] }[];
  constants: Map<string, number>;
  /** What each typedef stands for. */
  aliases: Map<string, string>;
}

interface Node {
  kind: string;
  name?: string;
  value?: string;
  type?: { qualType: string };
  completeDefinition?: boolean;
  inner?: Node[];
}

const isOurs = (name: string) => /^(kw|play)_/i.test(name);

function variablesOf(parent: Node, kind: string): Variable[] {
  const variables: Variable[] = [];
  let inline: Variable[] = [];
  for (const node of parent.inner ?? []) {
    if (node.kind === 'RecordDecl') {
      inline = variablesOf(node, kind);
    } else if (node.kind === kind) {
      const type = node.type?.qualType ?? '';
      const named = !/\((unnamed|anonymous)/.test(type);
      variables.push({ name: node.name ?? '', type, ...(named ? {} : { inline }) });
    }
  }
  return variables;
}

function valueIn(node: Node): string | undefined {
  return node.value ?? node.inner?.map(valueIn).find((value) => value !== undefined);
}

function addEnum(node: Node, constants: Map<string, number>): void {
  let value = -1;
  for (const item of node.inner ?? []) {
    if (item.kind === 'EnumConstantDecl' && item.name !== undefined && isOurs(item.name)) {
      value = Number(valueIn(item) ?? value + 1);
      constants.set(item.name, value);
    }
  }
}

/** Runs `compiler`, a command and its flags, on the C text `source`, and returns what it prints. */
export function compile(compiler: string[], flags: string[], source: string): string {
  const [command = '', ...rest] = compiler;
  return execFileSync(command, [...rest, ...flags, '-xc', '-'], {
    input: source,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
}

export function readDeclarations(compiler: string[], source: string): Declarations {
  const found: Declarations = {
    structs: new Map(),
    functions: [],
    constants: new Map(),
    aliases: new Map(),
  };
  const dump = compile(compiler, ['-fsyntax-only', '-Xclang', '-ast-dump=json'], source);
  for (const node of (JSON.parse(dump) as Node).inner ?? []) {
    const name = node.name ?? '';
    if (node.kind === 'EnumDecl') {
      addEnum(node, found.constants);
    } else if (node.kind === 'RecordDecl' && node.completeDefinition && isOurs(name)) {
      found.structs.set(name, variablesOf(node, 'FieldDecl'));
    } else if (node.kind === 'TypedefDecl' && isOurs(name)) {
      found.aliases.set(name, node.type?.qualType ?? '');
    } else if (node.kind === 'FunctionDecl' && isOurs(name)) {
      const returns = node.type?.qualType.split('(')[0]?.trim() ?? '';
      found.functions.push({ name, returns, parameters: variablesOf(node, 'ParmVarDecl') });
    }
  }
  const macros = compile(compiler, ['-E', '-dM'], source);
  for (const [, name = '', value] of macros.matchAll(/^#define (KW_\w+) ([\d.e]+)[fu]?$/gm)) {
    found.constants.set(name, Number(value));
  }
  return found;
}
