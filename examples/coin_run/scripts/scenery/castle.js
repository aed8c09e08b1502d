import * as THREE from "three";
import { part, scatter } from "./parts.js";

/**
 * Two towers and the arch between them. The door is an entity of its own, since a graph moves it.
 * @implements {Troupe.ScriptObject}
 */
export class Castle {
  data = { stone: "#f2e6d6", trim: "#c4b0a6", roof: "#e2524d" };
  flags = [new THREE.Group(), new THREE.Group()];
  time = 0;

  build() {
    const { stone, trim } = this.data;
    const outline = new THREE.Shape().moveTo(-2, 0).lineTo(-1.3, 0).absarc(0, 1.9, 1.3, Math.PI, 0, true).lineTo(1.3, 0);
    outline.lineTo(2, 0).lineTo(2, 4).lineTo(-2, 4);
    const glow = new THREE.Mesh(new THREE.BoxGeometry(2.8, 3.4, 0.3), new THREE.MeshBasicMaterial({ color: "#ffe9a8" }));
    return new THREE.Group().add(
      part(new THREE.ExtrudeGeometry(outline, { depth: 2.5, bevelEnabled: false, curveSegments: 5 }), stone, 0, 0, -1.4),
      part(new THREE.TorusGeometry(1.42, 0.17, 4, 8, Math.PI), trim, 0, 1.9, 1.1),
      scatter(new THREE.BoxGeometry(0.5, 0.45, 0.4), [stone], 3, (copy, i) => copy.position.set(0.9 * (i - 1), 4.2, 0.9)),
      glow.translateY(1.7).translateZ(-1.1),
      ...this.flags.map((flag, i) => this.#tower(flag).translateX(i ? 2.8 : -2.8)),
    );
  }

  /** @param {THREE.Group} flag */
  #tower(flag) {
    const { stone, trim, roof } = this.data;
    flag.add(part(new THREE.ConeGeometry(0.25, 1, 3).rotateZ(-Math.PI / 2).scale(1, 1, 0.2), "#ffcf3f", 0.5, 7.6));
    return new THREE.Group().add(
      part(new THREE.CylinderGeometry(1.3, 1.45, 4.4, 10), stone, 0, 2.2),
      part(new THREE.CylinderGeometry(1.5, 1.6, 0.6, 10), trim, 0, 0.3),
      part(new THREE.CylinderGeometry(1.55, 1.3, 0.5, 10), trim, 0, 4.4),
      part(new THREE.ConeGeometry(1.8, 2.5, 10), roof, 0, 5.9),
      part(new THREE.CapsuleGeometry(0.22, 0.5, 2, 6), "#4a3f5c", 0, 3, 1.2),
      part(new THREE.CylinderGeometry(0.04, 0.04, 1, 4), "#4a3f5c", 0, 7.4),
      flag,
    );
  }

  /** @param {number} dt */
  update(dt) {
    this.time += dt;
    this.flags.forEach((flag, i) => (flag.rotation.y = 0.4 * Math.sin(3 * this.time + i)));
  }
}
