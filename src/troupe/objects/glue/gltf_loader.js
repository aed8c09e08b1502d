// Stands in for three/addons/loaders/GLTFLoader.js, and takes its models from the engine's cache.

import * as THREE from "three";
import { host } from "./host.js";
import { ProjectImage, cached, loadWith } from "./loaders.js";

/** @typedef {import("./host.js").ModelFacts} ModelFacts */

/** @template {object} T @param {T} resource */
function keep(resource) {
  cached.add(resource);
  return resource;
}

/** @param {import("./host.js").ImageFacts} facts @param {boolean} isColor @param {boolean} smooth */
function makeTexture(facts, isColor, smooth) {
  const texture = new THREE.Texture(new ProjectImage(facts));
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.colorSpace = isColor ? THREE.SRGBColorSpace : THREE.NoColorSpace;
  texture.magFilter = smooth ? THREE.LinearFilter : THREE.NearestFilter;
  texture.flipY = false;
  texture.needsUpdate = true;
  return keep(texture);
}

/**
 * @param {import("./host.js").MaterialFacts} facts
 * @param {(image: number, isColor: boolean, smooth: boolean) => THREE.Texture | null} textureOf
 * @param {boolean} vertexColors
 */
function makeMaterial(facts, textureOf, vertexColors) {
  const { name, metalness, roughness, transparent, alphaTest, smooth } = facts;
  const color = new Float32Array(facts.color);
  return keep(new THREE.MeshStandardMaterial({
    name, metalness, roughness, transparent, alphaTest, vertexColors,
    color: new THREE.Color().fromArray(color),
    opacity: color[3],
    emissive: new THREE.Color().fromArray(new Float32Array(facts.emissive)),
    map: textureOf(facts.image, true, smooth),
    emissiveMap: textureOf(facts.emissiveImage, true, smooth),
    normalMap: textureOf(facts.normalImage, false, smooth),
    // Its green points up the image, and v runs down it.
    normalScale: new THREE.Vector2(1, -1),
    metalnessMap: textureOf(facts.metalRoughImage, false, smooth),
    roughnessMap: textureOf(facts.metalRoughImage, false, smooth),
    aoMap: textureOf(facts.occlusionImage, false, smooth),
    side: facts.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
    depthWrite: !transparent,
  }));
}

/** @param {import("./host.js").PartFacts} facts */
function makeGeometry(facts) {
  const geometry = new THREE.BufferGeometry();
  for (const [name, width] of /** @type {const} */ ([["position", 3], ["normal", 3], ["uv", 2], ["color", 4]])) {
    if (facts[name].byteLength === 0) continue;
    geometry.setAttribute(name, new THREE.BufferAttribute(new Float32Array(facts[name]), width));
  }
  return keep(geometry.setIndex(new THREE.BufferAttribute(new Uint32Array(facts.index), 1)));
}

/** A track finds its node by name, so each needs one of its own. @param {ModelFacts} facts */
function uniqueNames(facts) {
  const taken = new Set();
  /** @type {Map<string, number>} */
  const repeats = new Map();
  return facts.nodes.map((node, index) => {
    const stem = THREE.PropertyBinding.sanitizeNodeName(node.name) || `node_${index}`;
    let name = stem;
    while (taken.has(name)) {
      repeats.set(stem, (repeats.get(stem) ?? 0) + 1);
      name = `${stem}_${repeats.get(stem)}`;
    }
    taken.add(name);
    return name;
  });
}

/** @param {import("./host.js").CurveFacts} curve @param {string[]} names */
function makeTrack({ node, property, times, values, steps }, names) {
  const Track = property === "quaternion" ? THREE.QuaternionKeyframeTrack : THREE.VectorKeyframeTrack;
  const blend = steps ? THREE.InterpolateDiscrete : THREE.InterpolateLinear;
  return new Track(`${names[node]}.${property}`, new Float32Array(times), new Float32Array(values), blend);
}

/** What all the copies of one model share. */
class Model {
  /** @param {ModelFacts} facts @param {number} version */
  constructor(facts, version) {
    /** @type {Record<string, THREE.Texture>} */
    const textures = {};
    /** @param {number} image @param {boolean} isColor @param {boolean} smooth */
    const textureOf = (image, isColor, smooth) => {
      if (image < 0) return null;
      return textures[`${image} ${isColor} ${smooth}`] ??= makeTexture(facts.images[image], isColor, smooth);
    };
    /** @type {Record<string, THREE.Material>} */
    const materials = {};
    this.version = version;
    this.nodes = facts.nodes;
    this.names = uniqueNames(facts);
    this.parts = facts.parts.map((part) => {
      const hasColors = part.color.byteLength > 0;
      const key = `${part.material} ${hasColors}`;
      materials[key] ??= makeMaterial(facts.materials[part.material], textureOf, hasColors);
      return { geometry: makeGeometry(part), material: materials[key] };
    });
    this.clips = facts.clips.map(({ name, seconds, curves }) => {
      return new THREE.AnimationClip(name, seconds, curves.map((curve) => makeTrack(curve, this.names)));
    });
  }

  /** New nodes, over the shared geometries, materials and clips. */
  copy() {
    const scene = new THREE.Group();
    /** @type {THREE.Object3D[]} */
    const made = [];
    for (const node of this.nodes) {
      const meshes = node.parts.map((index) => new THREE.Mesh(this.parts[index].geometry, this.parts[index].material));
      const object = meshes.length === 1 ? meshes[0] : new THREE.Group();
      if (meshes.length > 1) object.add(...meshes);
      const transform = new Float32Array(node.transform);
      object.name = this.names[made.length];
      object.position.fromArray(transform, 0);
      object.quaternion.fromArray(transform, 3);
      object.scale.fromArray(transform, 7);
      (made[node.parent] ?? scene).add(object);
      made.push(object);
    }
    return { scene, scenes: [scene], animations: [...this.clips], cameras: [], asset: {}, userData: {} };
  }
}

/** By path. @type {Map<string, Model>} */
const models = new Map();

/** @param {string} url */
function read(url) {
  const { path, version } = host.openModel(url);
  let model = models.get(path);
  if (model?.version !== version) {
    model = new Model(host.readModel(path), version);
    models.set(path, model);
  }
  return model.copy();
}

/** @extends {THREE.Loader<ReturnType<Model["copy"]>>} */
export class GLTFLoader extends THREE.Loader {
  /** @type {THREE.Loader<ReturnType<Model["copy"]>>["load"]} */
  load(url, onLoad, _onProgress, onError) {
    loadWith(this, url, read, onLoad, onError);
  }

  // Code from the web sets these whether its models need them or not. The engine does the decoding.
  setDRACOLoader() { return this; }
  setKTX2Loader() { return this; }
  setMeshoptDecoder() { return this; }
}
