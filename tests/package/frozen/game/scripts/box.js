import * as THREE from "three";

export class Box {
  data = { size: 1 };

  build() {
    return new THREE.Mesh(new THREE.BoxGeometry(this.data.size, 1, 1), new THREE.MeshStandardMaterial());
  }
}
