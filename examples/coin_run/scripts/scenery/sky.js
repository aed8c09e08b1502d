import * as THREE from "three";
import { scatter } from "./parts.js";

const { randFloat, randFloatSpread } = THREE.MathUtils;

/**
 * The sea far below, and clouds that circle the garden.
 * @implements {Troupe.ScriptObject}
 */
export class Sky {
  data = { sea: "#2b9be0", clouds: 60 };
  bank = new THREE.Group();

  build() {
    const middle = new THREE.Vector3();
    const puffs = scatter(new THREE.IcosahedronGeometry(1, 1), ["#ffffff"], 5 * this.data.clouds, (puff, i) => {
      // Five puffs in a row make a cloud, with the largest in the middle.
      const along = (i % 5) - 2;
      if (along === -2) middle.setFromCylindricalCoords(randFloat(24, 110), 0.48 * i, randFloat(-20, -9));
      const size = randFloat(2.4, 3.2) - 0.65 * Math.abs(along);
      puff.position.set(2.1 * along, 0.4 * size, randFloatSpread(2)).add(middle);
      puff.scale.set(size, 0.7 * size, size);
    });
    // Their own glow keeps the shaded sides from looking like stone.
    puffs.material.emissive.set("#9ca3b4");

    const sea = new THREE.Mesh(new THREE.CircleGeometry(600), new THREE.MeshBasicMaterial({ color: this.data.sea }));
    return new THREE.Group().add(sea.translateY(-26).rotateX(-Math.PI / 2), this.bank.add(puffs));
  }

  /** @param {number} dt */
  update(dt) {
    this.bank.rotation.y += 0.008 * dt;
  }
}
