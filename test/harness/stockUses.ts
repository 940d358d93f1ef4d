/** A use of each stock maths block, on two numbers between 0.1 and 0.9. */
import * as B from "@babylonjs/core";
import { add, attribute, block, mul, op, sub, value, vec3 } from "./graphs.js";

const namesOf = (members) => Object.keys(members).filter((name) => Number.isNaN(Number(name)));
const family = (title, members, use) =>
    Object.fromEntries(namesOf(members).map((name) => [`${title} ${name}`, (a, b) => use(a, b, members[name])]));

const pair = (a, b) => block("VectorMerger", { x: a, y: b }).xyOut;
const triple = (a, b) => vec3(a, b, mul(a, b));
const other = (a, b) => vec3(sub(1, b), 0.4, a);
const four = (a, b) => block("VectorMerger", { x: a, y: b, z: mul(a, a), w: 0.7 }).xyzw;
const color = (a, b) => block("ColorMerger", { r: a, g: b, b: mul(a, b) }).rgb;
const matrix = (a, b) =>
    block("MatrixBuilder", [
        add(four(a, b), value([2, 0, 0, 0])),
        add(four(b, a), value([0, 2, 0, 0])),
        [0.1, 0, 1, 0],
        [0.3, 0.2, 0, 1],
    ]).output;
const applied = (m) => block("Transform", [[0.3, 0.5, 0.7, 1], m]).output;

/**
 * Stock blocks whose own shader code does not compile, or takes a power of a negative number, and so is no reference.
 */
export const BROKEN_IN_BABYLON = {
    WebGL2: ["Conditional Xor", "Curve EaseOutBack"],
    WebGPU: ["Reciprocal of a matrix", "Curve EaseOutBack"],
};

export const STOCK_USES = {
    ...Object.fromEntries(
        [
            "Add",
            "Subtract",
            "Multiply",
            "Divide",
            "Min",
            "Max",
            "Cross",
            "Dot",
            "Distance",
            "Pow",
            "NormalBlend",
            "Reflect",
        ].map((name) => [name, (a, b) => op(name, [triple(a, b), other(a, b)])]),
    ),
    ...Object.fromEntries(
        ["Negate", "OneMinus", "Normalize", "Length", "Elbow"].map((name) => [
            name,
            (a, b) => op(name, [triple(a, b)]),
        ]),
    ),
    ...family("Trigonometry", B.TrigonometryBlockOperations, (a, b, operation) =>
        mul(op("Trigonometry", [a], { operation }), b, operation === B.TrigonometryBlockOperations.Degrees ? 0.02 : 1),
    ),
    ...family("Wave", B.WaveBlockKind, (a, b, kind) => mul(op("Wave", [mul(a, 2.1)], { kind }), b)),
    ...family("Curve", B.CurveBlockTypes, (a, b, type) => mul(op("Curve", [a], { type }), b)),
    ...family("Conditional", B.ConditionalBlockConditions, (a, b, condition) =>
        op("Conditional", [a, b, mul(a, a), mul(a, b, -1)], { condition }),
    ),
    ArcTan2: (a, b) => op("ArcTan2", [sub(a, 0.5), add(b, 0.2)]),
    Clamp: (a, b) => op("Clamp", [pair(a, b)], { minimum: 0.3, maximum: 0.7 }),
    "ColorConverter to HSL": (a, b) => block("ColorConverter", [vec3(a, b, 0.45)]).hslOut,
    "ColorConverter to RGB": (a, b) => block("ColorConverter", [undefined, vec3(a, 0.8, b)]).rgbOut,
    ColorMerger: (a, b) => block("ColorMerger", { r: a, g: b, a: mul(a, b) }, { rSwizzle: "a", bSwizzle: "r" }).rgba,
    ColorSplitter: (a, b) => block("ColorSplitter", [four(a, b)]).b,
    Desaturate: (a, b) => op("Desaturate", [color(a, b), b]),
    Fresnel: (a, b) => op("Fresnel", [four(a, b), mul(other(a, b), 0.4), mul(a, 0.2), add(b, 1)]),
    Gradient: (a, b) =>
        mul(
            op("Gradient", [a], {
                colorSteps: [0.2, 0.5, 0.8].map(
                    (step, i) => new B.GradientBlockColorStep(step, new B.Color3(i % 2, i / 2, 0.3)),
                ),
            }),
            b,
        ),
    Lerp: (a, b) => op("Lerp", [triple(a, b), other(a, b), b]),
    NLerp: (a, b) => op("NLerp", [triple(a, b), other(a, b), b]),
    MatrixBuilder: (a, b) => applied(matrix(a, b)),
    MatrixDeterminant: (a, b) => mul(op("MatrixDeterminant", [matrix(a, b)]), 0.3),
    MatrixSplitter: (a, b, parts = block("MatrixSplitter", [matrix(a, b)])) => add(parts.row0, mul(parts.col1, 2)),
    MatrixTranspose: (a, b) => applied(op("MatrixTranspose", [matrix(a, b)])),
    "Multiply two matrices": (a, b) => mul(applied(op("Multiply", [matrix(a, b), matrix(b, a)])), 0.3),
    MeshAttributeExists: (a, b) =>
        add(
            ...[2, 4].map(
                (attributeType) =>
                    Object.assign(block("MeshAttributeExists", [mul(a, attributeType), b]), { attributeType }).output,
            ),
        ),
    Mod: (a, b) => op("Mod", [sub(mul(a, 3), 1), add(mul(b, 0.3), 0.7)]),
    Panner: (a, b) => op("Panner", [pair(a, b), pair(b, a), a]),
    Posterize: (a, b) => mul(op("Posterize", [pair(a, b), 3]), a),
    Reciprocal: (a, b) => op("Reciprocal", [add(pair(a, b), 0.5)]),
    "Reciprocal of a matrix": (a, b) => applied(op("Reciprocal", [matrix(a, b)])),
    Refract: (a, b) => op("Refract", [op("Normalize", [triple(a, b)]), op("Normalize", [other(a, b)]), mul(a, 0.8)]),
    Remap: (a, b) =>
        block("Remap", { input: pair(a, b), targetMax: add(b, 1) }, { sourceRange: new B.Vector2(-2, 3) }).output,
    ReplaceColor: (a, b) => op("ReplaceColor", [triple(a, b), [0.5, 0.5, 0.3], 0.3, other(a, b)]),
    Rotate2d: (a, b) => op("Rotate2d", [pair(a, b), mul(a, 2)]),
    Scale: (a, b) => op("Scale", [triple(a, b), a]),
    SimplexPerlin3D: (a, b) => op("SimplexPerlin3D", [mul(other(a, b), 2)]),
    SmoothStep: (a, b) => op("SmoothStep", [pair(a, b), mul(b, 0.2), 0.8]),
    Step: (a, b) => mul(op("Step", [a, 0.5]), b),
    Transform: (a, b) => block("Transform", [pair(a, b), matrix(a, b)], { complementZ: 0.5 }).xyz,
    "Transform as a direction": (a, b) =>
        block("Transform", [add(triple(a, b), attribute("normal")), matrix(a, b)], { complementW: 0 }).output,
    VectorMerger: (a, b) =>
        block("VectorMerger", { xyIn: pair(a, b), z: mul(a, b) }, { xSwizzle: "z", wSwizzle: "x" }).xyzw,
    VectorSplitter: (a, b) => block("VectorSplitter", [four(a, b)]).zw,
    ViewDirection: (a, b) => op("ViewDirection", [four(a, b), add(other(a, b), 1)]),
};
