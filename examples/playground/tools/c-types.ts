// What each C type is in WebAssembly's memory, and in TypeScript.
import { isScalar, scalarSizes } from '../src/kartwheel/abi';
import type { Layout, Parameter, Scalar, Signature, StructLayout } from '../src/kartwheel/abi';
import type { Variable } from './headers';

const scalars: Record<string, Scalar | undefined> = {
  char: 'u8',
  uint8_t: 'u8',
  uint16_t: 'u16',
  int32_t: 'i32',

  uint32_t: 'u32',
  size_t: 'u32',
  float: 'f32',
  double: 'f64',
  int64_t: 'i64',
  uint64_t: 'u64',
};

interface Placed {
  layout: Layout;
  size: number;
  alignment: number;
  script: string;
}

const roundUp = (size: number, step: number) => Math.ceil(size / step) * step;

export class CTypes {
  constructor(
    private readonly structs: Map<string, Variable[]>,
    private readonly aliases: Map<string, string>,
  ) {}

  placeStruct(members: Variable[]): Placed & { layout: StructLayout } {
    const layout: StructLayout = { size: 0, members: [] };
    let alignment = 1;
    let script = '';
    for (const { name, type, inline } of members) {
      const member = this.place(type, inline);
      const offset = roundUp(layout.size, member.alignment);
      layout.members.push({ name, offset, type: member.layout });
      layout.size = offset + member.size;
      alignment = Math.max(alignment, member.alignment);
      script += `${name}: ${member.script}; `;
    }
    layout.size = roundUp(layout.size, alignment);
    return { layout, size: layout.size, alignment, script: `{ ${script}}` };
  }

  parameter(type: string): { parameter: Parameter; script: string } {
    if (type === 'kw_error *') {
      return { parameter: { pass: 'error' }, script: '' };
    }
    if (type === 'const char *') {
      return { parameter: { pass: 'text' }, script: 'string | null' };
    }
    if (this.structs.has(type)) {
      return { parameter: { pass: 'copy', type }, script: type };
    }
    const target = /^const (.*?) ?\*$/.exec(type)?.[1];
    if (target !== undefined && !this.isOpaque(target)) {
      const { layout, script } = this.place(target === 'void' ? 'uint8_t' : target);
      return {
        parameter: { pass: 'copy', type: typeof layout === 'string' ? layout : 'u32' },
        script: `In<${target === 'void' ? 'unknown' : script}>`,
      };
    }
    const nullable = type.endsWith('*') ? ' | null' : '';
    return { parameter: { pass: 'value' }, script: this.place(type).script + nullable };
  }

  /** A status is not returned, as a failure throws. */
  result(type: string): { returns: Signature['returns']; script: string } {
    if (type === 'void' || type === 'kw_status') {
      return { returns: 'value', script: 'void' };
    }
    const { layout, script } = this.place(type);
    if (this.structs.has(type)) {
      return { returns: { struct: type }, script };
    }
    const plain = layout === 'u32' ? 'unsigned' : 'value';
    return { returns: type === 'const char *' ? 'text' : plain, script };
  }

  private scalarOf(type: string): Scalar | undefined {
    return scalars[this.aliases.get(type) ?? type];
  }

  private isOpaque(type: string): boolean {
    return /^\w+$/.test(type) && type !== 'void' && !this.scalarOf(type) && !this.structs.has(type);
  }

  private place(type: string, inline?: Variable[]): Placed {
    const [, before, count, after = ''] = /^(.*?) ?\[(\d+)\]((?:\[\d+\])*)$/.exec(type) ?? [];
    if (before === 'char' && after === '') {
      const size = Number(count);
      return { layout: { chars: size }, size, alignment: 1, script: 'string' };
    }
    if (before !== undefined) {
      const item = this.place(before + after, inline);
      const layout = { items: item.layout, count: Number(count) };
      return { ...item, layout, size: item.size * layout.count, script: `(${item.script})[]` };
    }
    if (inline) {
      return this.placeStruct(inline);
    }
    return type.includes('*') ? this.placePointer(type) : this.placeNamed(type);
  }

  private placePointer(type: string): Placed {
    const size = scalarSizes.u32;
    if (type === 'const char *') {
      return { layout: { pointsTo: 'text' }, size, alignment: size, script: 'string | null' };
    }
    const target = type.replace(/\bconst ?/g, '').replace(/ ?\*$/, '');
    let script = 'unknown';
    if (this.structs.has(target)) {
      script = target;
    } else if (this.isOpaque(target)) {
      script = this.aliases.get(target)?.includes('(') ? 'unknown' : `'${target}'`;
    } else if (target !== 'void' && !target.includes('(')) {
      script = target === 'char *' ? 'string' : this.place(target).script;
    }
    return { layout: 'u32', size, alignment: size, script: `Pointer<${script}>` };
  }

  private placeNamed(type: string): Placed {
    const members = this.structs.get(type);
    if (members) {
      return { ...this.placeStruct(members), layout: type, script: type };
    }
    const scalar = this.scalarOf(type) ?? '';
    if (!isScalar(scalar)) {
      throw new Error(`There is no binding for the C type "${type}".`);
    }
    const size = scalarSizes[scalar];
    const script = scalar === 'i64' || scalar === 'u64' ? 'bigint' : 'number';
    return { layout: scalar, size, alignment: size, script };
  }
}
