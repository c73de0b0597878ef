// The tuning panel, generated from a field table: a folder for each level of its paths.
import { Pane } from 'tweakpane';
import type { FolderApi } from 'tweakpane';
import type { Reading } from '../game/game';
import type { Field, Value } from '../tuning/fields';
import type { Tuning } from '../tuning/tuning';
import { element } from './dom';
import { FieldRow } from './field-row';

/** The folders that are open, by path. It lasts from one vehicle to the next. */
const open = new Set(['drive']);

export class TunePanel {
  private readonly pane = new Pane({ container: element('fields') });
  private readonly rows: FieldRow[] = [];
  private readonly folders = new Map<string, FolderApi>();

  constructor(
    private readonly tuning: Tuning,
    private readonly fixedPaths: string[],
  ) {
    this.fill(this.pane, '');
  }

  refresh(): void {
    this.rows.forEach((row) => row.refresh());
    this.hideSpareItems();
  }

  showReadings(readings: Reading[]): void {
    this.rows.forEach((row) => row.showReadings(readings));
  }

  dispose(): void {
    this.rows.forEach((row) => row.dispose());
    this.pane.dispose();
  }

  private edit(field: Field, value: Value): void {
    this.tuning.set(field.path, value);
    this.refresh();
  }

  private fill(parent: FolderApi, prefix: string): void {
    for (const field of this.tuning.table.under(prefix)) {
      // The next key, or the next index, if a key comes after it.
      const step = /^(\w+(?=\.|\[\d+\]\.)|\d+\](?=\.))/.exec(field.path.slice(prefix.length));
      if (step) {
        this.addFolder(parent, prefix + step[0]);
      } else {
        const isFixed = this.fixedPaths.includes(field.path);
        const edit = (value: Value) => this.edit(field, value);
        this.rows.push(new FieldRow(parent, this.tuning, field, isFixed, edit));
      }
    }
    this.hideSpareItems();
  }

  // A ship has over a thousand fields, so a folder is filled only when it is first opened.
  private addFolder(parent: FolderApi, path: string): void {
    if (this.folders.has(path)) {
      return;
    }
    const { table, def } = this.tuning;
    const name = table.has(`${path}.name`) ? String(table.get(def, `${path}.name`)) : '';
    const title = `${path.replace(/.*\./, '').replaceAll('_', ' ')} ${name}`.trim();
    const folder = parent.addFolder({ title, expanded: open.has(path) });
    this.folders.set(path, folder);
    const fillOnce = () => {
      if (folder.children.length === 0) {
        this.fill(folder, table.under(`${path}.`).length > 0 ? `${path}.` : `${path}[`);
      }
    };
    folder.element.addEventListener('click', fillOnce, { capture: true });
    folder.on('fold', ({ expanded }) => (expanded ? open.add(path) : open.delete(path)));
    if (folder.expanded) {
      fillOnce();
    }
  }

  private hideSpareItems(): void {
    const { table, def } = this.tuning;
    for (const [path, folder] of this.folders) {
      const [, list = '', index] = /^(.*)\[(\d+)\]$/.exec(path) ?? [];
      const counter = table.counterOf(list);
      folder.hidden =
        counter !== undefined && Number(index) >= Number(table.get(def, counter.path));
    }
  }
}
