// A curve whose keys can be dragged, with the vehicle's place on it and what was measured.
import { MathUtils } from 'three';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { kw, KW } from '../kartwheel';
import type { Field } from '../tuning/fields';
import { curveOf } from '../tuning/gauges';
import type { Gauged, Point } from '../tuning/gauges';
import { keysOf } from '../tuning/write-file';
import { make } from './dom';

const samples = 100;
/** The least room between keys, as a share of the plot. */
const closest = 0.01;

const axis = (size: number): uPlot.Axis => ({
  size,
  gap: 3,
  space: 28,
  stroke: '#9ba4b3',
  font: '10px system-ui',
  grid: { stroke: '#2c323d', width: 1 },
  ticks: { show: false },
});

export class CurveEditor {
  readonly element = make('div', { className: 'curve' });
  private readonly caption = make('span', { className: 'place' });
  private readonly plot: uPlot;
  private readonly isVelocity: boolean;
  private handles: HTMLElement[] = [];
  private keys: Point[] = [];
  private gauged: Gauged = {};
  private range = { x: [0, 1] as Point, y: [0, 1] as Point };
  private dragging = false;

  /** The plot reaches at least to `reach` along x. */
  constructor(
    private readonly field: Field,
    private readonly reach: () => number,
    private readonly onEdit: (numbers: number[]) => void,
  ) {
    this.isVelocity = (field.flags & KW.FIELD_VELOCITY_CURVE) !== 0;
    const options: uPlot.Options = {
      width: 295,
      height: 150,
      padding: [8, 8, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: () => this.range.x }, y: { range: () => this.range.y } },
      axes: [{ ...axis(20), space: 40 }, axis(34)],
      series: [{}, { stroke: '#ffb81c', width: 2, points: { show: false } }],
      hooks: { draw: [() => this.drawOver()] },
    };
    this.plot = new uPlot(options, [[], []], this.element);
    this.plot.over.title = 'Drag a key. Double-click to add one, or to take one away.';
    this.plot.over.ondblclick = (event) => this.addOrRemove(event);
    this.element.append(
      make('p', {}, make('span', { className: 'measured' }, '━ measured    '), this.caption),
    );
  }

  show(numbers: readonly number[]): void {
    this.keys = keysOf(numbers);
    if (!this.dragging) {
      this.fitRange();
    }
    if (this.handles.length !== this.keys.length) {
      this.handles.forEach((handle) => handle.remove());
      this.handles = this.keys.map((_, i) => this.plot.over.appendChild(this.makeHandle(i)));
    }
    const curve = curveOf(numbers);
    const xs = Array.from({ length: samples + 1 }, (_, i) =>
      MathUtils.lerp(...this.range.x, i / samples),
    );
    this.plot.setData([xs, xs.map((x) => kw.curve_evaluate(curve, x))]);
  }

  showGauged(gauged: Gauged): void {
    this.gauged = gauged;
    this.caption.textContent = gauged.place
      ? `● now ${gauged.place.map((each) => each.toFixed(2)).join(', ')}`
      : '';
    this.plot.redraw(false);
  }

  dispose(): void {
    this.plot.destroy();
  }

  // With room to drag a key past the others.
  private fitRange(): void {
    const span = (values: number[], room: number): Point => [
      room * Math.min(...values, 0),
      room * Math.max(...values),
    ];
    this.range = {
      x: span([this.reach(), ...this.keys.map(([x]) => x)], 1.15),
      y: span([closest, ...this.keys.map(([, y]) => y)], this.isVelocity ? 1.1 : 1.4),
    };
  }

  private makeHandle(index: number): HTMLElement {
    const handle = make('div', { className: 'key' });
    handle.onpointerdown = (event) => {
      event.preventDefault();
      handle.setPointerCapture(event.pointerId);
      this.dragging = true;
    };
    handle.onpointermove = (event) => {
      if (this.dragging) {
        this.onEdit(
          this.keys.with(index, this.allowed(this.pointAt(event), index, index + 1)).flat(),
        );
      }
    };
    handle.onlostpointercapture = () => {
      this.dragging = false;
      this.show(this.keys.flat());
    };
    return handle;
  }

  private addOrRemove(event: MouseEvent): void {
    const hit = this.handles.indexOf(event.target as HTMLElement);
    const point = this.pointAt(event);
    const index = this.keys.filter(([x]) => x < point[0]).length;
    const keys =
      hit >= 0
        ? this.keys.toSpliced(hit, 1)
        : this.keys.toSpliced(index, 0, this.allowed(point, index, index));
    this.onEdit(keys.flat());
  }

  private pointAt({ clientX, clientY }: MouseEvent): Point {
    const { left, bottom, width, height } = this.plot.over.getBoundingClientRect();
    const along = (range: Point, share: number) =>
      MathUtils.lerp(...range, MathUtils.clamp(share, 0, 1));
    return [
      along(this.range.x, (clientX - left) / width),
      along(this.range.y, (bottom - clientY) / height),
    ];
  }

  /** The nearest place for a key that comes after the first `before` keys, and ahead of key `next`. */
  private allowed([x, y]: Point, before: number, next: number): Point {
    const [left, right] = [this.keys[before - 1], this.keys[next]];
    if (this.isVelocity && !right) {
      return [1, 1];
    }
    const gap = closest * (this.range.x[1] - this.range.x[0]);
    const { min, max } = this.field;
    const [low, high] = this.isVelocity
      ? [left?.[1] ?? min, left ? (right?.[1] ?? 1) : 0]
      : [min, max];
    const tidy = (value: number) => Number(value.toPrecision(3));
    return [
      tidy(MathUtils.clamp(x, left ? left[0] + gap : -Infinity, right ? right[0] - gap : Infinity)),
      MathUtils.clamp(tidy(y), low, high),
    ];
  }

  private drawOver(): void {
    const { plot } = this;
    const { ctx: pen, bbox } = plot;
    this.keys.forEach(([x, y], i) => {
      const place = { left: `${plot.valToPos(x, 'x')}px`, top: `${plot.valToPos(y, 'y')}px` };
      Object.assign(this.handles[i]?.style ?? {}, place);
    });
    const onCanvas = ([x, y]: Point): Point => [
      plot.valToPos(x, 'x', true),
      plot.valToPos(y, 'y', true),
    ];
    const { place, measured = [] } = this.gauged;
    pen.save();
    pen.beginPath();
    if (place) {
      pen.arc(...onCanvas(place), 4.5 * devicePixelRatio, 0, 2 * Math.PI);
    }
    pen.fillStyle = 'white';
    pen.fill();
    pen.beginPath();
    pen.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    pen.clip();
    pen.beginPath();
    measured.forEach((point) => pen.lineTo(...onCanvas(point)));
    pen.strokeStyle = '#4dd6ff';
    pen.lineWidth = 1.5 * devicePixelRatio;
    pen.stroke();
    pen.restore();
  }
}
