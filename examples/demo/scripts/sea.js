import * as THREE from "three";
import { facets } from "./lib/facets.js";

/**
 * Water out to the horizon, paler where it is shallow.
 * @implements {Troupe.ScriptObject}
 */
export class Sea {
  data = { shallow: "#3fb0b0", deep: "#14507a" };

  build() {
    const [shallow, deep] = [new THREE.Color(this.data.shallow), new THREE.Color(this.data.deep)];
    const geometry = facets(
      200,
      36,
      (x, z) => 0.12 * Math.sin(1.7 * x + 2 * Math.sin(z)),
      (at) => shallow.clone().lerp(deep, THREE.MathUtils.smoothstep(at.length(), 8, 18)),
    );
    return new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.35 }));
  }
}
