import * as THREE from "three";
import { lump, part, scatter } from "./parts.js";

const { randFloat, randFloatSpread } = THREE.MathUtils;
const bush = new THREE.DodecahedronGeometry(0.62);

/**
 * Four metres of rose hedge.
 * @implements {Troupe.ScriptObject}
 */
export class Hedge {
  build() {
    return new THREE.Group().add(
      part(new THREE.BoxGeometry(3.9, 0.5, 0.8), "#2f7d48", 0, 0.25),
      scatter(bush, ["#35894c", "#3f9650"], 7, (copy, i) => {
        copy.position.set(0.53 * (i - 3), 0.42, 0);
        copy.rotation.set(randFloat(0, 3), randFloat(0, 3), 0);
      }),
      scatter(lump, ["#ff6f8e", "#ffd9e2"], 22, (copy) => {
        const around = randFloatSpread(3);
        copy.position.set(randFloatSpread(3.6), 0.42 + 0.55 * Math.cos(around), 0.55 * Math.sin(around));
        copy.scale.setScalar(0.09);
      }),
    );
  }
}
