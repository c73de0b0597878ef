// Which tyres leave a mark.
import { MathUtils } from 'three';
import type { Scuff } from '../view/skid-marks';
import type { Entrant } from './entrant';

/** Marks begin at the first of these speeds of sliding, in m/s, and are darkest at the second. */
const faint = 1.5;
const dark = 6;

export function scuffsOf(entrant: Entrant): [wheel: number, scuff: Scuff][] {
  const { wheels } = entrant.read();
  return wheels.flatMap(({ contact, normal, slip }, wheel) => {
    const strength = MathUtils.smoothstep(slip, faint, dark);
    const scuff = { point: contact, normal, strength, width: entrant.view.wheelWidth };
    return strength > 0 ? [[wheel, scuff] as [number, Scuff]] : [];
  });
}
