// @ts-check
// A host for a graph that `troupe graph wasm` has exported: the ABI of docs/wasm.md, and the order of a frame.

import { textOf } from "./values.mjs";

/** @typedef {import("./values.mjs").Value} Value */
/** @typedef {{kind: string, entry: number, interval?: number, channel?: string}} GraphEvent */
/** @typedef {{abi: number, nodes: string[], strings: string[], registers: number, frame: number,
 *             events: GraphEvent[]}} Manifest */
/**
 * The game's side. `call` does an action or a Call's function, and throws if that fails.
 * @typedef {{call(name: string, args: Value[]): Value, random(): number}} World
 */

const CELL = 32;
const EPSILON = 1e-6;
const LIMITS = { operations: 10000, registers: 256, variables: 1024, joinedBytes: 65536, delays: 1024, messages: 1024 };
const STATUSES = [
    "Ok",
    "ExecutionLimitExceeded",
    "VariableLimitExceeded",
    "ResourceLimitExceeded",
    "DivisionByZero",
    "TypeError",
    "ApiError",
];

export class GraphError extends Error {
    /**
     * @param {string} code
     * @param {string} [message]
     */
    constructor(code, message = code) {
        super(message);
        this.code = code;
        /** The id of the node that failed. */
        this.node = "";
    }
}

/** One instance of a graph. Once `update` has thrown a `GraphError`, do not call it again. */
export class Graph {
    /** @type {Map<string, Value>} */
    variables = new Map();
    /** Set it to let the run in hand finish, and start no other. */
    stopped = false;

    #hasStarted = false;
    #clock = 0;
    #messagesSent = 0;
    /** @type {{kind: string, outputs: Value[], channel?: string}[]} */
    #queue = [];
    /** @type {{due: number, entry: number, frame: Value[]}[]} */
    #delays = [];
    /** Those of this frame, which may not resume in it. */
    #newDelays = new Set();
    /** @type {string[]} */
    #strings = [];
    /** @type {GraphError | undefined} */
    #importError;
    #manifest;
    #world;
    #exports;

    /**
     * @param {BufferSource} bytes
     * @param {World} world
     */
    constructor(bytes, world) {
        const module = new WebAssembly.Module(bytes);
        const [section] = WebAssembly.Module.customSections(module, "troupe");
        this.#manifest = /** @type {Manifest} */ (section ? JSON.parse(new TextDecoder().decode(section)) : {});
        if (this.#manifest.abi !== 1) throw new GraphError("InvalidManifest", "not a graph for version 1 of the ABI");
        this.#world = world;
        const troupe = {
            call: this.#withStatus(this.#call),
            join: this.#withStatus(this.#join),
            delay: this.#withStatus(this.#delay),
            random: () => world.random(),
        };
        this.#exports = /** @type {{memory: WebAssembly.Memory, node: WebAssembly.Global, run: Function}} */ (
            new WebAssembly.Instance(module, { troupe }).exports
        );
    }

    /**
     * Queues an event for the next frame.
     * @param {string} kind
     * @param {Value[]} outputs
     * @param {string} [channel] For `OnMessage`.
     */
    post(kind, outputs, channel) {
        this.#queue.push({ kind, outputs, channel });
    }

    /**
     * Plays one frame; the first also fires `OnStart`.
     * @param {number} dt
     */
    update(dt) {
        const queued = this.#queue.splice(0);
        this.#newDelays.clear();
        this.#messagesSent = 0;
        if (!this.#hasStarted) this.#start();
        const before = this.#clock;
        this.#clock += dt;

        for (const { kind, outputs, channel } of queued) {
            this.#fire(kind, outputs, (event) => event.channel === channel);
        }

        const due = this.#delays.filter((delay) => delay.due <= this.#clock + EPSILON && !this.#newDelays.has(delay));
        for (const delay of due.sort((a, b) => a.due - b.due)) {
            this.#delays.splice(this.#delays.indexOf(delay), 1);
            this.#run(delay.entry, delay.frame);
        }

        const ticks = (/** @type {number} */ clock, interval = 1) => Math.floor((clock + EPSILON) / interval);
        this.#fire("OnTimer", [], ({ interval }) => ticks(this.#clock, interval) > ticks(before, interval));
        this.#fire("OnUpdate", [dt]);
    }

    #start() {
        this.#hasStarted = true;
        if (this.#manifest.registers > LIMITS.registers) throw new GraphError("StackOverflow");
        this.#fire("OnStart", []);
    }

    /**
     * @param {string} kind
     * @param {Value[]} outputs
     * @param {(event: GraphEvent) => boolean} [answers]
     */
    #fire(kind, outputs, answers = () => true) {
        for (const event of this.#manifest.events) {
            if (event.kind === kind && answers(event)) this.#run(event.entry, outputs);
        }
    }

    /**
     * @param {number} entry
     * @param {Value[]} frame
     */
    #run(entry, frame) {
        if (this.stopped) return;
        this.#strings = [...this.#manifest.strings];
        for (let index = 0; index < this.#manifest.frame; index += 1) this.#write(index * CELL, frame[index] ?? null);
        const status = this.#exports.run(entry, LIMITS.operations);
        if (status === 0) return;
        const error = this.#importError ?? new GraphError(STATUSES[status]);
        error.node = this.#manifest.nodes[this.#exports.node.value];
        throw error;
    }

    /**
     * Makes an import of a method that throws when it fails.
     * @param {(...args: number[]) => void} method
     */
    #withStatus(method) {
        return (/** @type {number[]} */ ...args) => {
            try {
                method.apply(this, args);
                return 0;
            } catch (error) {
                this.#importError = error instanceof GraphError ? error : new GraphError("ApiError", String(error));
                return STATUSES.indexOf(this.#importError.code);
            }
        };
    }

    /** @type {(name: number, args: number, count: number, out: number) => void} */
    #call(name, args, count, out) {
        this.#write(out, this.#perform(this.#strings[name], this.#readCells(args, count)));
    }

    /** @type {(name: string, args: Value[]) => Value} */
    #perform(name, args) {
        if (name === "GetVariable") return this.variables.get(String(args[0])) ?? null;
        if (name === "SetVariable") {
            const isFull = this.variables.size === LIMITS.variables;
            if (isFull && !this.variables.has(String(args[0]))) throw new GraphError("VariableLimitExceeded");
            this.variables.set(String(args[0]), args[1]);
            return null;
        }
        if (name === "SendMessage" && ++this.#messagesSent > LIMITS.messages) {
            throw new GraphError("ResourceLimitExceeded");
        }
        return this.#world.call(name, args);
    }

    /** @type {(a: number, b: number, out: number) => void} */
    #join(a, b, out) {
        const text = [this.#read(a), this.#read(b)].map((value) => (value === null ? "" : textOf(value))).join("");
        if (new TextEncoder().encode(text).length > LIMITS.joinedBytes) throw new GraphError("ResourceLimitExceeded");
        this.#write(out, text);
    }

    /** @type {(entry: number, seconds: number) => void} */
    #delay(entry, seconds) {
        if (this.#delays.length === LIMITS.delays) throw new GraphError("ResourceLimitExceeded");
        const due = this.#clock + (seconds > 0 ? seconds : 0);
        const delay = { due, entry, frame: this.#readCells(0, this.#manifest.frame) };
        this.#delays.push(delay);
        this.#newDelays.add(delay);
    }

    /** @type {(address: number, count: number) => Value[]} */
    #readCells(address, count) {
        return Array.from({ length: count }, (_, index) => this.#read(address + index * CELL));
    }

    /** @type {(address: number) => Value} */
    #read(address) {
        const cell = new DataView(this.#exports.memory.buffer, address, CELL);
        const integer = cell.getBigInt64(8, true);
        const float = (/** @type {number} */ offset) => cell.getFloat64(offset, true);
        switch (cell.getInt32(0, true)) {
            case 1: return integer !== 0n;
            case 2: return integer;
            case 3: return float(8);
            case 4: return this.#strings[Number(integer)];
            case 5: return [float(8), float(16), float(24)];
            case 6: return { entity: BigInt.asUintN(64, integer) };
            default: return null;
        }
    }

    /** @type {(address: number, value: Value) => void} */
    #write(address, value) {
        const cell = new DataView(this.#exports.memory.buffer, address, CELL);
        const put = (/** @type {number} */ tag, /** @type {bigint | number[]} */ payload) => {
            cell.setInt32(0, tag, true);
            if (typeof payload === "bigint") cell.setBigInt64(8, payload, true);
            else payload.forEach((part, index) => cell.setFloat64(8 + 8 * index, part, true));
        };
        if (value === null) put(0, 0n);
        else if (typeof value === "boolean") put(1, BigInt(value));
        else if (typeof value === "bigint") put(2, value);
        else if (typeof value === "number") put(3, [value]);
        else if (typeof value === "string") put(4, BigInt(this.#handleOf(value)));
        else if (Array.isArray(value)) put(5, value.map(Math.fround));
        else put(6, value.entity);
    }

    /**
     * Equal text must have equal handles: they are all that the module compares.
     * @param {string} text
     */
    #handleOf(text) {
        const known = this.#strings.indexOf(text);
        return known >= 0 ? known : this.#strings.push(text) - 1;
    }
}
