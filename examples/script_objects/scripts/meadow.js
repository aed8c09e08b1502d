import * as THREE from "three";
import { heightAt } from "./lib/hills.js";

/**
 * Hills with vertex colours, and flowers in one instanced mesh. It has no `update`, as nothing in it moves.
 * @implements {Troupe.ScriptObject}
 */
export class Meadow {
  data = { size: 20, flowers: 200, low: "#3f6b2a", high: "#9bbf4e" };

  build() {
    return new THREE.Group().add(this.#ground(), this.#flowers());
  }

  #ground() {
    const { size, low, high } = this.data;
    const geometry = new THREE.PlaneGeometry(size, size, 32, 32).rotateX(-Math.PI / 2);
    const position = geometry.getAttribute("position");
    const colors = [];
    for (let i = 0; i < position.count; i++) {
      position.setY(i, heightAt(position.getX(i), position.getZ(i)));
      colors.push(...new THREE.Color(low).lerp(new THREE.Color(high), position.getY(i) / 2 + 0.5));
    }
    geometry.setAttribute("color", new THREE.Float32BufferAttribute(colors, 3)).computeVertexNormals();
    return new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ vertexColors: true }));
  }

  #flowers() {
    const { size, flowers } = this.data;
    const mesh = new THREE.InstancedMesh(new THREE.OctahedronGeometry(0.08), new THREE.MeshStandardMaterial(), flowers);
    for (let i = 0; i < flowers; i++) {
      const x = THREE.MathUtils.randFloatSpread(size);
      const z = THREE.MathUtils.randFloatSpread(size);
      mesh.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, heightAt(x, z) + 0.1, z));
      mesh.setColorAt(i, new THREE.Color().setHSL(Math.random(), 0.8, 0.7));
    }
    return mesh;
  }
}
