// What is shown over the scene: the score, the speedometer and the controls.
import type { Reading, Status } from '../game/game';
import type { Binding, Source } from '../game/schemes';
import { byId, element, make, setText } from './dom';
import type { Input } from './input';

const kilometresAnHour = 3.6;
/** The dial goes this far past top speed, for boosts and hills. */
const overrun = 1.2;

const keyNames: Record<string, string | undefined> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  ShiftLeft: 'Shift',
};

function listControls(bindings: Binding[], device: Input['device']): Node[] {
  const cap = (sources: Source[] = []) => {
    const source = sources.find((each) => each.startsWith('Pad') === (device === 'gamepad'));
    return source ? [make('kbd', {}, keyNames[source] ?? source.replace(/^(Key|Pad)/, ''))] : [];
  };
  return bindings.map(({ label, axis, plus, minus }) => {
    const caps = [...cap(plus), ...cap(minus)];
    const leftFirst = axis === 'steer' || axis === 'roll';
    return make(
      'div',
      {},
      make('dt', {}, label),
      make('dd', {}, ...(leftFirst ? caps.reverse() : caps)),
    );
  });
}

export class Hud {
  private listed?: Pick<Input, 'bindings' | 'device'>;
  private statusText = '';

  update(
    { speed, topSpeed, note = '' }: Reading,
    status: Status,
    { bindings, device }: Input,
  ): void {
    const share = Math.abs(speed) / (overrun * topSpeed);
    byId('needle', SVGElement).style.strokeDasharray = `${share.toFixed(3)} 1`;
    setText(byId('speed', SVGElement), Math.abs(kilometresAnHour * speed).toFixed(0));
    setText(byId('note', SVGElement), note);

    if (this.statusText !== String(status)) {
      this.statusText = String(status);
      const items = status.map(([label, value]) =>
        make('div', {}, make('dt', {}, label), make('dd', {}, value)),
      );
      element('status').replaceChildren(...items);
    }
    if (this.listed?.bindings !== bindings || this.listed.device !== device) {
      this.listed = { bindings, device };
      element('controls').replaceChildren(...listControls(bindings, device));
    }
  }
}
