import * as THREE from "three";

export default class Ripple {
  time = 0;
  geometry = new THREE.PlaneGeometry(1, 1, 3, 3);

  build() {
    return new THREE.Mesh(this.geometry, new THREE.MeshBasicMaterial());
  }

  /** @param {number} deltaTime */
  update(deltaTime) {
    this.time += deltaTime;
    const position = this.geometry.getAttribute("position");
    for (let i = 0; i < position.count; i++) position.setZ(i, Math.sin(this.time + i));
    position.needsUpdate = true;
  }
}
