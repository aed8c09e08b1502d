import * as THREE from "three";

/**
 * A disc of flat faces, finest in the middle, each of one colour.
 * @param {number} radius
 * @param {number} rings
 * @param {(x: number, z: number) => number} heightAt
 * @param {(middle: THREE.Vector3) => THREE.Color} colorAt
 */
export function facets(radius, rings, heightAt, colorAt) {
  const disc = new THREE.RingGeometry(0, 1, 2 * rings, rings).rotateX(-Math.PI / 2);
  const point = new THREE.Vector3();
  const grid = disc.getAttribute("position");
  for (let i = 0; i < grid.count; i++) {
    const out = point.fromBufferAttribute(grid, i).length();
    point.applyAxisAngle(THREE.Object3D.DEFAULT_UP, (out * Math.PI) / 2).setLength(radius ** out - 1);
    grid.setXYZ(i, point.x, heightAt(point.x, point.z), point.z);
  }

  const geometry = disc.toNonIndexed();
  const corners = geometry.getAttribute("position");
  const face = new THREE.Triangle();
  const colors = [];
  for (let i = 0; i < corners.count; i += 3) {
    const color = colorAt(face.setFromAttributeAndIndices(corners, i, i + 1, i + 2).getMidpoint(point));
    color.multiplyScalar(THREE.MathUtils.randFloat(0.92, 1.08));
    colors.push(...color, ...color, ...color);
  }
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colors, 3)).computeVertexNormals();
  return geometry;
}
