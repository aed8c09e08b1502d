import * as THREE from "three";
import { facets } from "./lib/facets.js";

/**
 * Water out to the horizon, paler where it is shallow.
 * @implements {Troupe.ScriptObject}
 */
export class Sea {
  data = { shallow: "#4cc4bc", deep: "#1c6598" };

  build() {
    const [shallow, deep] = [new THREE.Color(this.data.shallow), new THREE.Color(this.data.deep)];
    const geometry = facets(
      400,
      44,
      (x, z) => THREE.MathUtils.randFloatSpread(0.1 + 0.006 * Math.hypot(x, z)),
      (at) => shallow.clone().lerp(deep, THREE.MathUtils.smoothstep(at.length(), 7, 17)),
    );
    return new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.45 }));
  }
}
