import * as THREE from "three";
import { lump, part, scatter } from "./parts.js";

const { randFloat } = THREE.MathUtils;

/**
 * The paths, and what grows between them.
 * @implements {Troupe.ScriptObject}
 */
export class Garden {
  data = { path: "#ecd3a0", flowers: 170, tufts: 240 };

  build() {
    const { path, flowers, tufts } = this.data;
    const flat = -Math.PI / 2;
    return new THREE.Group().add(
      part(new THREE.RingGeometry(7, 9, 36).rotateX(flat), path, 0, 0.02),
      part(new THREE.CircleGeometry(2.9, 18).rotateX(flat), path, 0, 0.02),
      part(new THREE.PlaneGeometry(2.2, 19).rotateX(flat), path, 0, 0.02, -2),
      part(new THREE.PlaneGeometry(15, 1.6).rotateX(flat), path, 0, 0.02),
      scatter(new THREE.CylinderGeometry(1, 1, 0.06, 6), ["#dcbf8e", "#f6e4bb"], 70, (stone, i) => {
        stone.position.setFromCylindricalCoords(randFloat(7.35, 8.65), 0.09 * i, 0.01);
        stone.rotation.y = i;
        stone.scale.set(randFloat(0.15, 0.36), 1, randFloat(0.15, 0.3));
      }),
      scatter(new THREE.ConeGeometry(0.11, 0.5, 3), ["#62a83f", "#9bd35c"], tufts, (tuft, i) => {
        // In threes, which lean apart.
        if (i % 3 === 0) plant(tuft.position);
        tuft.rotation.set(0, 2.1 * i, 0.5);
        tuft.translateY(0.12);
      }),
      scatter(lump, ["#ffffff", "#ffe066", "#ff8fb0", "#ffffff", "#b79bff"], flowers, (flower) => {
        plant(flower.position).setY(0.08);
        flower.scale.setScalar(randFloat(0.07, 0.12));
      }),
    );
  }
}

/** Picks a spot on the grass. @param {THREE.Vector3} at */
function plant(at) {
  do at.setFromCylindricalCoords(12.7 * Math.sqrt(Math.random()), randFloat(0, 2 * Math.PI), 0);
  while (isPaved(at));
  return at;
}

/** @param {THREE.Vector3} at */
function isPaved(at) {
  const out = at.length();
  if (out > 9.2) return at.z < 0 && Math.abs(at.x) < 1.5;
  return out < 3.1 || out > 6.8 || Math.min(Math.abs(at.x), Math.abs(at.z)) < 1.3;
}
