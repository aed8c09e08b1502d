// @ts-check
// The smallest world that a graph can live in: entities with a position, and a log.

import { Graph, GraphError } from "./graph.mjs";
import { textOf } from "./values.mjs";

/** @typedef {import("./values.mjs").Value} Value */
/** @typedef {import("./values.mjs").Vec3} Vec3 */

/**
 * Plays a module on one entity at the origin, at 60 frames a second. There is no `position` if the entity is gone.
 * @param {BufferSource} bytes
 * @param {number} frames
 * @returns {{logs: string[], position?: Vec3, error?: string, node?: string, message?: string}}
 */
export function play(bytes, frames) {
    const self = { entity: 1n };
    let lastId = self.entity;
    /** @type {Map<bigint, Vec3>} */
    const positions = new Map([[self.entity, [0, 0, 0]]]);
    /** @type {string[]} */
    const logs = [];

    const idOf = (/** @type {any} */ who) => (who === "self" ? self.entity : who.entity);
    const position = () => positions.get(self.entity) ?? [0, 0, 0];
    /** From three numbers, one vector, or nothing. */
    const vec3 = (/** @type {Value[]} */ ...parts) =>
        /** @type {Vec3} */ ([0, 1, 2].map((axis) => Math.fround(Number(parts.flat()[axis] ?? 0))));

    /**
     * The actions, and then the functions that a Call may name here.
     * @type {Record<string, (...args: any[]) => Value | void>}
     */
    const functions = {
        Log: (message) => void logs.push(textOf(message)),
        SetPosition(who, to) {
            if (positions.has(idOf(who))) positions.set(idOf(who), to);
        },
        SpawnEntity(template, at) {
            if (template !== "") return null;
            positions.set(++lastId, at);
            return { entity: lastId };
        },
        DestroyEntity(who) {
            if (idOf(who) === self.entity) graph.stopped = true;
            else positions.delete(idOf(who));
        },
        SendMessage: (channel, message) => graph.post("OnMessage", [message, self], channel),
        // Nothing here turns, moves a limb or makes a sound.
        SetRotation() {},
        PlayAnimation() {},
        PlaySound() {},

        entity: () => self,
        position,
        vec3,
        translate: (...by) => void positions.set(self.entity, vec3(...vec3(...by).map((x, at) => x + position()[at]))),
        interact(who) {
            if (idOf(who) === self.entity) graph.post("OnInteract", [self]);
        },
    };

    const graph = new Graph(bytes, {
        call(name, args) {
            if (!Object.hasOwn(functions, name)) throw new Error(`this host has no function named \`${name}\``);
            return functions[name](...args) ?? null;
        },
        random: Math.random,
    });
    try {
        for (let frame = 0; frame < frames; frame += 1) graph.update(1 / 60);
    } catch (error) {
        if (!(error instanceof GraphError)) throw error;
        return { logs, error: error.code, node: error.node, message: error.message };
    }
    return graph.stopped ? { logs } : { logs, position: position() };
}
