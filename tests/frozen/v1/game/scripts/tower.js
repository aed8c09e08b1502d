import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { twice } from "./lib/twice.mjs";
import sizes from "./lib/sizes.json";

export class Tower {
  data = {
    floors: 1,
    lit: false,
    paint: "#808080",
    at: { x: 0, y: 0, z: 0 },
    spin: { min: 0, max: 5, step: 0.1, value: 1 },
    roof: { options: ["flat", "cone"], value: "flat" },
  };

  async build() {
    const { floors, lit, paint, at, spin, roof } = structuredClone(this.data);
    const boxes = Array.from({ length: floors }, (_, floor) => new THREE.BoxGeometry(twice(1), 1, 1).translate(0, floor, 0));
    const root = new THREE.Group().add(new THREE.Mesh(mergeGeometries(boxes), new THREE.MeshStandardMaterial({ color: paint })));
    if (lit) root.add(new THREE.PointLight());
    const model = await new THREE.FileLoader().loadAsync("models/wedge.obj");
    const text = new TextDecoder().decode(new TextEncoder().encode("é"));
    console.log(["built", floors, paint, at.y, spin.value, roof.value, sizes.height, model.split("\n")[0], text].join(" "));
    setTimeout(() => console.log("timer", Math.random() < 1, performance.now() > 0), 50);
    return root;
  }

  update(deltaTime) {
    if (!this.hasUpdated) console.log("updated", deltaTime > 0);
    this.hasUpdated = true;
  }

  dispose() {}
}
