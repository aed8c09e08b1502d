import * as THREE from "three";
import { lump, part } from "./parts.js";

/**
 * A basin, with drops that arc into it.
 * @implements {Troupe.ScriptObject}
 */
export class Fountain {
  data = { stone: "#e6dfda", water: "#45c2e6" };
  drops = Array.from({ length: 24 }, () => part(lump, "#bdf0ff"));
  time = 0;

  build() {
    const { stone, water } = this.data;
    const profile = [[1.65, 0], [1.65, 0.55], [1.35, 0.55], [1.35, 0.2], [0.35, 0.2], [0.2, 1], [0.65, 1.3], [0, 1.3]];
    for (const drop of this.drops) drop.scale.setScalar(0.085);
    return new THREE.Group().add(
      part(new THREE.LatheGeometry(profile.map(([x, y]) => new THREE.Vector2(x, y)), 10), stone),
      part(new THREE.CylinderGeometry(1.4, 1.4, 0.1, 10), water, 0, 0.38),
      ...this.drops,
    );
  }

  /** @param {number} dt */
  update(dt) {
    this.time += dt;
    this.drops.forEach((drop, i) => {
      const along = (0.8 * this.time + i / this.drops.length) % 1;
      drop.position.setFromCylindricalCoords(1.1 * along, 2.4 * i, 1.3 + 5 * along - 5.9 * along ** 2);
    });
  }
}
