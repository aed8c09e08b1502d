import * as THREE from "three";

/**
 * The haze in the lamp's light: a cone along -Z that fades with distance.
 * @implements {Troupe.ScriptObject}
 */
export class Beam {
  data = { length: 16, color: "#ffd98a" };

  build() {
    const { length, color } = this.data;
    const cone = new THREE.CylinderGeometry(0.35, 0.14 * length, length, 16, 6, true);
    const corners = cone.translate(0, -length / 2, 0).rotateX(Math.PI / 2).getAttribute("position");
    const colors = [];
    for (let i = 0; i < corners.count; i++) {
      colors.push(...new THREE.Color(color).multiplyScalar(0.45 * (1 + corners.getZ(i) / length) ** 3));
    }
    cone.setAttribute("color", new THREE.Float32BufferAttribute(colors, 3));
    const haze = { vertexColors: true, transparent: true, depthWrite: false, blending: THREE.AdditiveBlending };
    return new THREE.Mesh(cone, new THREE.MeshBasicMaterial(haze));
  }
}
