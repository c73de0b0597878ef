import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAbove } from './checks';
import { visit } from './page';

// A strip 10 m wide that ends 60 m ahead of its middle, with a drop beyond to a ledge far below.
const jetty = [
  [-5, 0, -60],
  [-5, 0, 60],
  [5, 0, 60],
  [-5, 0, -60],
  [5, 0, 60],
  [5, 0, -60],
  [0, -20, 0],
  [0, -20, 1],
  [1, -20, 0],
];

const objOf = (corners: number[][]) =>
  `${corners.map((corner) => `v ${corner.join(' ')}`).join('\n')}\nf 1 2 3\nf 4 5 6\nf 7 8 9\n`;

const buffer = Buffer.from(Float32Array.from(jetty.flat()).buffer);

// Its node makes it twice as wide.
const gltf = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0, scale: [2, 1, 1] }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [
    {
      bufferView: 0,
      componentType: 5126,
      count: jetty.length,
      type: 'VEC3',
      min: [-5, -20, -60],
      max: [5, 0, 60],
    },
  ],
  bufferViews: [{ buffer: 0, byteLength: buffer.length }],
  buffers: [{ uri: 'jetty.bin', byteLength: buffer.length }],
});

const levels: [string, Record<string, string | Buffer>, string][] = [
  ['an OBJ', { 'jetty.obj': objOf(jetty) }, '10 × 20 × 120'],
  ['a glTF and its buffer', { 'jetty.bin': buffer, 'jetty.gltf': gltf }, '20 × 20 × 120'],
];

for (const [what, files, size] of levels) {
  test(`${what} can be dropped and driven on`, () =>
    visit('jelly', async (play) => {
      assert.match(await play.drop(files), /^Loaded jetty/);
      assert.match(await play.text('#status'), new RegExp(`3 triangles.*${size} m`));
      await play.hold(['KeyW'], 2);
      assertAbove(await play.speed(), 12);
      // Off the end, it falls 20 m to the floor.
      await play.hold(['KeyW'], 5);
      assertAbove(Number(/Best([\d.]+) s/.exec(await play.text('#status'))?.[1]), 1.8, 'the fall');
    }));
}

test('a level that lies on its side is stood up, and can be scaled', () =>
  visit('jelly', async (play) => {
    const wide = jetty.map(([x = 0, y = 0, z = 0]) => [10 * x, -z, y]);
    await play.drop({ 'jetty.obj': objOf(wide) });
    assert.match(await play.text('#status'), /100 × 20 × 120 m/);
    const scale = play.page.locator('#fit input[type=text]');
    await scale.fill('0.5');
    await scale.press('Enter');
    await play.run(0);
    assert.match(await play.text('#status'), /50 × 10 × 60 m/);
  }));

test('a bad level is refused by name, and the scene goes on', () =>
  visit('stunts', async (play) => {
    const refusals: [Record<string, string>, RegExp][] = [
      [{ 'a.obj': 'v 0 0 0\nv 1 0 0\nf 1 2 7' }, /^a\.obj: .*line 3/],
      [{ 'b.obj': 'v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3' }, /^b\.obj: /],
      [{ 'c.glb': 'not a model' }, /^c\.glb: this is not glTF/],
      [{ 'd.gltf': gltf }, /^d\.gltf: drop it together with jetty\.bin/],
      [{ 'e.gltf': '{"asset": {"version": "2.0"}}' }, /^e\.gltf: it has no triangles/],
      [{ 'f.png': '' }, /^f\.png: expected a vehicle/],
    ];
    for (const [files, message] of refusals) {
      assert.match(await play.drop(files), message);
    }
    await play.hold(['KeyW'], 1);
    assert.match(play.page.url(), /#stunts/);
    assertAbove(await play.speed(), 5);
  }));
