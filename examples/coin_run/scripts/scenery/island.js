import * as THREE from "three";
import { part } from "./parts.js";

/**
 * A lawn a metre across, on a root of rock.
 * @implements {Troupe.ScriptObject}
 */
export class Island {
  data = { grass: "#7dbd4c", earth: "#b9794f", rock: "#94808f" };

  build() {
    const { grass, earth, rock } = this.data;
    return new THREE.Group().add(
      part(new THREE.CylinderGeometry(0.505, 0.515, 0.035, 28), grass, 0, -0.0175),
      part(crag(0.5, 0.44, 0.14, 0.03), earth, 0, -0.1),
      part(crag(0.45, 0.03, 0.6, 0.1), rock, 0, -0.45),
    );
  }
}

/**
 * A rough cone, point down.
 * @param {number} top @param {number} bottom @param {number} height @param {number} roughness
 */
function crag(top, bottom, height, roughness) {
  const cone = new THREE.CylinderGeometry(top, bottom, height, 21, 3);
  const corners = cone.getAttribute("position");
  for (let i = 0; i < corners.count; i++) {
    const [x, y, z] = [corners.getX(i), corners.getY(i), corners.getZ(i)];
    // From the place and not at random, so that corners which meet still do.
    const swell = 1 + roughness * Math.sin(97 * x + 61 * y) * Math.cos(83 * z);
    corners.setXYZ(i, x * swell, y, z * swell);
  }
  return cone;
}
