// The light and the sky of a scene.

export interface Weather {
  zenith: string;
  horizon: string;
  /** The light that comes back up from the ground. */
  bounce: string;
  sunlight: string;
  /** Toward the sun. */
  sun: [number, number, number];
  /** Where the haze hides everything, in metres. */
  visibility: number;
  /** For a round world, whose up is away from its centre and whose sky ends in stars. */
  planet?: { center: [number, number, number]; radius: number; atmosphere: number };
}

export const noon: Weather = {
  zenith: '#2f7fe0',
  horizon: '#cfe8f7',
  bounce: '#c3c9b4',
  sunlight: '#fff3dc',
  sun: [-0.5, 0.8, -0.4],
  visibility: 900,
};

export const evening: Weather = {
  zenith: '#4668b8',
  horizon: '#ffd3a1',
  bounce: '#d6bba3',
  sunlight: '#ffe0b5',
  sun: [0.7, 0.5, 0.35],
  visibility: 800,
};

export const underwater: Weather = {
  ...noon,
  zenith: '#3fc4dd',
  horizon: '#0b6288',
  bounce: '#2f8fa8',
  sunlight: '#9fe6f2',
  visibility: 110,
};
