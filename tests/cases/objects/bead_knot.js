import * as THREE from "three";
import { TrefoilKnot } from "three/addons/curves/CurveExtras.js";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";

// A bead that slides along a knot, both made by addons.
export class BeadKnot {
  data = { laps: 0.3 };

  build() {
    this.curve = new TrefoilKnot(0.5);
    this.time = 0;
    this.bead = new THREE.Mesh(mergeVertices(new RoundedBoxGeometry(1, 1, 1, 2, 0.2)), new THREE.MeshStandardMaterial());
    return new THREE.Mesh(new THREE.TubeGeometry(this.curve, 48, 0.05, 6, true)).add(this.bead);
  }

  update(deltaTime) {
    this.time += deltaTime;
    this.curve.getPoint(this.time * this.data.laps, this.bead.position);
  }
}
