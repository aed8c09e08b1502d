import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/**
 * A tower whose sails are merged into one mesh by an addon.
 * @implements {Troupe.ScriptObject}
 */
export class Windmill {
  data = { sails: 4, walls: "#e8dcc0", speed: { min: 0, max: 5, step: 0.1, value: 1 } };

  #wheel = new THREE.Mesh();

  build() {
    const { sails, walls } = this.data;
    const wood = new THREE.MeshStandardMaterial({ color: "#6b4226" });
    const tower = new THREE.Mesh(new THREE.CylinderGeometry(0.7, 1.1, 4, 12), new THREE.MeshStandardMaterial({ color: walls }));
    tower.position.y = 2;
    const roof = new THREE.Mesh(new THREE.ConeGeometry(0.9, 1, 12), wood);
    roof.position.y = 4.5;

    const blades = Array.from({ length: sails }, (_, i) => {
      return new THREE.BoxGeometry(0.4, 2.2, 0.05).translate(0, 1.3, 0).rotateZ((i / sails) * 2 * Math.PI);
    });
    this.#wheel = new THREE.Mesh(mergeGeometries(blades), wood);
    this.#wheel.position.set(0, 3.6, 1.1);
    return new THREE.Group().add(tower, roof, this.#wheel);
  }

  /** @param {number} deltaTime */
  update(deltaTime) {
    this.#wheel.rotation.z += this.data.speed.value * deltaTime;
  }
}
