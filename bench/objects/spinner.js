import * as THREE from "three";

export default class Spinner {
  data = { speed: 1.5 };

  mesh = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial());

  build() {
    return this.mesh;
  }

  /** @param {number} deltaTime */
  update(deltaTime) {
    this.mesh.rotation.y += this.data.speed * deltaTime;
  }
}
