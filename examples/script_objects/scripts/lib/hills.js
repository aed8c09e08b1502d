import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";

const noise = new ImprovedNoise();

/**
 * The height of the ground, which is 0 at the origin.
 * @param {number} x
 * @param {number} z
 */
export function heightAt(x, z) {
  return noise.noise(x / 6, 0, z / 6) * 1.5;
}
