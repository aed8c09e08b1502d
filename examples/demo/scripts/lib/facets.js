import * as THREE from "three";

/**
 * A patch of uneven flat faces, each of one colour. They are about a metre wide in the middle, and grow outward.
 * @param {number} reach From the middle to an edge, in metres.
 * @param {number} cells Along an edge.
 * @param {(x: number, z: number) => number} heightAt
 * @param {(middle: THREE.Vector3) => THREE.Color} colorAt
 */
export function facets(reach, cells, heightAt, colorAt) {
  const plane = new THREE.PlaneGeometry(2, 2, cells, cells).rotateX(-Math.PI / 2);
  const grid = plane.getAttribute("position");
  for (let i = 0; i < grid.count; i++) {
    const [u, v] = [grid.getX(i), grid.getZ(i)].map((t) => t + THREE.MathUtils.randFloatSpread(1.2 / cells));
    const spread = cells / 2 + (reach - cells / 2) * Math.min(Math.hypot(u, v), 1) ** 6;
    const [x, z] = [u * spread, v * spread];
    grid.setXYZ(i, x, heightAt(x, z), z);
  }

  const geometry = plane.toNonIndexed();
  const corners = geometry.getAttribute("position");
  const [face, middle] = [new THREE.Triangle(), new THREE.Vector3()];
  const colors = [];
  for (let i = 0; i < corners.count; i += 3) {
    const { r, g, b } = colorAt(face.setFromAttributeAndIndices(corners, i, i + 1, i + 2).getMidpoint(middle));
    colors.push(r, g, b, r, g, b, r, g, b);
  }
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colors, 3)).computeVertexNormals();
  return geometry;
}
