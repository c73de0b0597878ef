// Rings to race through, of which the next one glows.
import { Mesh, MeshLambertMaterial, TorusGeometry, Vector3 } from 'three';
import type { Level, Triple } from '../game/level';
import type { Entrants } from '../game/referee';
import { RouteRace } from '../game/route-race';

export function gateRace(
  level: Level,
  centers: Triple[],
  radius: number,
): (entrants: Entrants) => RouteRace {
  const points = centers.map((center) => new Vector3(...center));
  const waiting = new MeshLambertMaterial({ color: '#f4f1ea', emissive: '#555' });
  const next = new MeshLambertMaterial({ color: '#a04a00', emissive: '#ff7b00', fog: false });
  const look = new TorusGeometry(radius, radius / 16, 8, 36);
  const rings = points.map((point, i) => {
    const ring = level.decorate(new Mesh(look, waiting));
    const [before = point, after = point] = [points.at(i - 1), points.at((i + 1) % points.length)];
    ring.lookAt(after.clone().sub(point).normalize().add(point.clone().sub(before).normalize()));
    ring.position.copy(point);
    ring.castShadow = true;
    return ring;
  });
  const waypoints = points.map((position) => ({ position, radius }));
  return (entrants) =>
    new RouteRace(level.world, waypoints, entrants, (index) =>
      rings.forEach((ring, i) => (ring.material = i === index ? next : waiting)),
    );
}
