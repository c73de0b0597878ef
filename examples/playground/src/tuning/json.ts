// JSON as kartwheel::data takes it: any common encoding, comments and trailing commas.
import { parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import { Refusal } from '../kartwheel';

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const lastCharacter = 0x10ffff;
  return Array.from({ length: Math.floor(bytes.length / 4) }, (_, i) =>
    String.fromCodePoint(Math.min(view.getUint32(4 * i, littleEndian), lastCharacter)),
  ).join('');
}

// JSON starts with a byte-order mark or an ASCII character, so its first bytes tell the encoding.
function decode(bytes: Uint8Array): string {
  const [a, b, c, d] = bytes;
  if ((a === 0 && b === 0) || (c === 0 && d === 0)) {
    return decodeUtf32(bytes, a !== 0);
  }
  if (a === 0 || b === 0 || a === 0xfe || a === 0xff) {
    return new TextDecoder(a === 0 || a === 0xfe ? 'utf-16be' : 'utf-16le').decode(bytes);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

function refusalAt(text: string, offset: number, message: string): Refusal {
  return new Refusal(`line ${text.slice(0, offset).split(/\r\n|\r|\n/).length}: ${message}`);
}

/** A value in a file, which knows its line and its path. */
export class Json {
  private constructor(
    private readonly text: string,
    private readonly node: Node,
    readonly path: string,
  ) {}

  static parse(bytes: Uint8Array): Json {
    const text = decode(bytes).replace(/^\ufeff/, '');
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    const [first] = errors;
    if (first || !root) {
      const code = first ? printParseErrorCode(first.error) : 'ValueExpected';
      const words = code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
      throw refusalAt(text, first?.offset ?? 0, `this is not JSON: ${words}`);
    }
    return new Json(text, root, '');
  }

  get type(): Node['type'] {
    return this.node.type;
  }

  get value(): unknown {
    return this.node.value as unknown;
  }

  /** As it is written, which keeps every digit of a number. */
  get source(): string {
    return this.text.slice(this.node.offset, this.node.offset + this.node.length);
  }

  refusal(message: string): Refusal {
    return refusalAt(this.text, this.node.offset, message);
  }

  expected(wanted: string): Refusal {
    const name = this.path || 'the file';
    return this.refusal(`${name} is ${this.source.slice(0, 40)}, but must be ${wanted}`);
  }

  /** Runs `action`, and puts this value's line before any refusal. */
  blame<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw error instanceof Refusal ? this.refusal(error.message) : error;
    }
  }

  items(): Json[] {
    if (this.type !== 'array') {
      throw this.expected('a list');
    }
    const nodes = this.node.children ?? [];
    return nodes.map((node, i) => new Json(this.text, node, `${this.path}[${i}]`));
  }

  members(): Map<string, Json> {
    if (this.type !== 'object') {
      throw this.expected('an object');
    }
    const members = new Map<string, Json>();
    for (const property of this.node.children ?? []) {
      const [name, node = property] = property.children ?? [];
      const key = String(name?.value);
      const member = new Json(this.text, node, this.path ? `${this.path}.${key}` : key);
      if (members.has(key)) {
        throw member.refusal(`${member.path} is given twice`);
      }
      members.set(key, member);
    }
    return members;
  }

  number(): number {
    if (typeof this.value !== 'number') {
      throw this.expected('a number');
    }
    return this.value;
  }
}
