import * as THREE from "three";

/** @type {Record<string, number>} */
const PACES = { drowsy: 0.3, busy: 1.2 };

/**
 * Points that move in every frame, around a light.
 * @implements {Troupe.ScriptObject}
 */
export class Fireflies {
  data = { count: 40, glow: "#d8ff66", reach: { x: 2, y: 0.8, z: 2 }, mood: { options: Object.keys(PACES), value: "drowsy" } };

  #positions = new THREE.Float32BufferAttribute([], 3);
  #phase = 0;

  build() {
    const { count, glow } = this.data;
    this.#positions = new THREE.Float32BufferAttribute(count * 3, 3);
    const geometry = new THREE.BufferGeometry().setAttribute("position", this.#positions);
    const swarm = new THREE.Points(geometry, new THREE.PointsMaterial({ color: glow, size: 0.08 }));
    return swarm.add(new THREE.PointLight(glow, 4, 6));
  }

  /** @param {number} deltaTime */
  update(deltaTime) {
    const { reach, mood } = this.data;
    this.#phase += deltaTime * PACES[mood.value];
    for (let i = 0; i < this.#positions.count; i++) {
      const turn = this.#phase + i * 2.4;
      this.#positions.setXYZ(i, Math.sin(turn) * reach.x, Math.sin(turn * 1.7) * reach.y, Math.cos(turn * 0.6) * reach.z);
    }
    this.#positions.needsUpdate = true;
  }
}
