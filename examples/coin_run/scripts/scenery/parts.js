// What all the scenery is made with: flat faces in plain colours.
import * as THREE from "three";

/** A ball of 20 faces, two metres across. Meshes that share a geometry and a material are drawn in one call. */
export const lump = new THREE.IcosahedronGeometry();

/** @type {Map<string, THREE.Material>} */
const paints = new Map();

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {string} color
 */
export function part(geometry, color, x = 0, y = 0, z = 0) {
  if (!paints.has(color)) paints.set(color, new THREE.MeshStandardMaterial({ color, flatShading: true }));
  const mesh = new THREE.Mesh(geometry, paints.get(color));
  mesh.position.set(x, y, z);
  return mesh;
}

/**
 * Many copies as one mesh, which costs a frame no more than one does.
 * @param {THREE.BufferGeometry} geometry
 * @param {string[]} colors Taken in turn.
 * @param {number} count
 * @param {(copy: THREE.Object3D, index: number) => void} place Sets the position, rotation and scale of one.
 */
export function scatter(geometry, colors, count, place) {
  const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshStandardMaterial({ flatShading: true }), count);
  const [copy, palette] = [new THREE.Object3D(), colors.map((color) => new THREE.Color(color))];
  for (let i = 0; i < count; i++) {
    place(copy, i);
    copy.updateMatrix();
    mesh.setMatrixAt(i, copy.matrix);
    mesh.setColorAt(i, palette[i % palette.length]);
  }
  return mesh;
}
