import * as THREE from "three";
import { part } from "./parts.js";

const trunk = new THREE.CylinderGeometry(0.18, 0.34, 2.6, 6);
const foliage = new THREE.IcosahedronGeometry(1, 1);

/**
 * A tree that sways. A scene may give each its own `leaves`.
 * @implements {Troupe.ScriptObject}
 */
export class Tree {
  data = { leaves: "#4da34f" };
  crown = new THREE.Group();
  time = 10 * Math.random();

  build() {
    for (const [x, y, z, size] of [[0, 3.4, 0, 1.45], [1.1, 2.7, 0.3, 1], [-1, 2.8, 0.4, 0.95], [0, 2.8, -1, 1]]) {
      const clump = part(foliage, this.data.leaves, x, y, z);
      clump.scale.setScalar(size);
      this.crown.add(clump);
    }
    this.crown.rotation.y = this.time;
    return new THREE.Group().add(part(trunk, "#80553c", 0, 1.3), this.crown);
  }

  /** @param {number} dt */
  update(dt) {
    this.time += dt;
    this.crown.rotation.z = 0.025 * Math.sin(1.3 * this.time);
  }
}
