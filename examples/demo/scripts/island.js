import * as THREE from "three";
import { facets } from "./lib/facets.js";

const { randFloat, smoothstep } = THREE.MathUtils;

/** A plateau with a ragged shore. @param {number} x @param {number} z */
function heightAt(x, z) {
  const angle = Math.atan2(z, x);
  const out = Math.hypot(x, 1.2 * z) * (1 + 0.08 * Math.sin(3 * angle) + 0.06 * Math.sin(5 * angle + 1));
  const slope = smoothstep(out, 4.5, 11.5);
  return 2.4 - 3.2 * slope + 1.2 * slope * (1 - slope) * Math.sin(2.3 * x + 1.7 * z);
}

/**
 * The ground, and its pines in one instanced mesh.
 * @implements {Troupe.ScriptObject}
 */
export class Island {
  data = { pines: 10, grass: "#86b557", rock: "#9c948e", sand: "#e2c795" };

  build() {
    const { grass, rock, sand } = this.data;
    const ground = facets(13, 26, heightAt, (at) => new THREE.Color(at.y > 1.4 ? grass : at.y > 0.45 ? rock : sand));
    const material = new THREE.MeshStandardMaterial({ vertexColors: true });
    return new THREE.Group().add(new THREE.Mesh(ground, material), this.#pines());
  }

  #pines() {
    const cone = new THREE.ConeGeometry(0.6, 2, 6).translate(0, 0.9, 0);
    const needles = new THREE.MeshStandardMaterial({ color: "#2f6640", flatShading: true });
    const pines = new THREE.InstancedMesh(cone, needles, this.data.pines);
    for (let i = 0; i < pines.count; i++) {
      // Behind the buildings and beside them.
      const at = new THREE.Vector3().setFromCylindricalCoords(randFloat(4.3, 6.2), 1.2 + (3.9 * i) / pines.count, 0);
      const size = new THREE.Vector3().setScalar(randFloat(0.8, 1.4));
      pines.setMatrixAt(i, new THREE.Matrix4().compose(at.setY(heightAt(at.x, at.z)), new THREE.Quaternion(), size));
    }
    return pines;
  }
}
