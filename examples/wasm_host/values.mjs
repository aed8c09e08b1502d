// @ts-check
// A graph's values in JavaScript, and their text.

/** @typedef {[number, number, number]} Vec3 */
/** @typedef {{entity: bigint}} Entity */
/**
 * An Int is a bigint and a Float a number.
 * @typedef {null | boolean | bigint | number | string | Vec3 | Entity} Value
 */

/**
 * What `Log` writes for a value.
 * @param {Value} value
 * @returns {string}
 */
export function textOf(value) {
    if (value === null) return "nil";
    if (typeof value === "number") return floatText(value, fourteenDigits);
    if (Array.isArray(value)) return `(${value.map((part) => floatText(part, fewestDigits)).join(", ")})`;
    return typeof value === "object" ? `Entity(${value.entity})` : String(value);
}

/**
 * @param {number} value
 * @param {(magnitude: number) => string} digitsOf
 */
function floatText(value, digitsOf) {
    if (Number.isNaN(value)) return "nan";
    const sign = value < 0 || Object.is(value, -0) ? "-" : "";
    const digits = Number.isFinite(value) ? digitsOf(Math.abs(value)) : "inf";
    return sign + digits + (/^\d+$/.test(digits) ? ".0" : "");
}

/**
 * Rounds to that many digits as C does, with a tie going to the even one.
 * @param {number} magnitude
 * @param {number} digits
 */
function round(magnitude, digits) {
    const [exact, exponent] = magnitude.toExponential(100).split("e");
    const kept = exact.slice(0, digits + 1);
    const tiesDown = /[02468]\.?$/.test(kept) && /^50*$/.test(exact.slice(digits + 1));
    return tiesDown ? `${kept}e${exponent}` : magnitude.toExponential(digits - 1);
}

/**
 * The two ways in which C can write a rounded number, without zeros that trail.
 * @param {string} rounded
 */
function spell(rounded) {
    const [mantissa, power] = rounded.split("e");
    const digits = mantissa.replace(".", "").replace(/(?<=.)0+$/, "");
    const exponent = Number(power);
    const point = (/** @type {string} */ text, /** @type {number} */ at) =>
        text.length > at ? `${text.slice(0, at)}.${text.slice(at)}` : text.padEnd(at, "0");
    return {
        exponent,
        plain: exponent < 0 ? point("0".repeat(-exponent) + digits, 1) : point(digits, exponent + 1),
        scientific: `${point(digits, 1)}e${power[0]}${power.slice(1).padStart(2, "0")}`,
    };
}

/**
 * C's `%.14g`.
 * @param {number} magnitude
 */
function fourteenDigits(magnitude) {
    const { exponent, plain, scientific } = spell(round(magnitude, 14));
    return exponent < -4 || exponent >= 14 ? scientific : plain;
}

/**
 * The fewest digits that identify a 32-bit float.
 * @param {number} magnitude
 */
function fewestDigits(magnitude) {
    let digits = 1;
    while (digits < 9 && Math.fround(Number(round(magnitude, digits))) !== magnitude) digits += 1;
    const { exponent, plain, scientific } = spell(round(magnitude, digits));
    return exponent < -4 || exponent >= 16 ? scientific : plain;
}
