/** The `/shader` entry: the words that the package's own blocks are written in. It has no side effects. */
export { fromMesh } from "./graph/define/autoConnect.js";
export type { Declaration } from "./graph/define/declaration.js";
export type { BlockClass } from "./graph/define/defineBlock.js";
export { defineUserBlock as defineBlock } from "./graph/define/defineUserBlock.js";
export { direction, point, tangent } from "./graph/define/fittingOutput.js";
export type { Image } from "./graph/emit/image.js";
export { image } from "./graph/define/objectPorts.js";
export {
    color3,
    color4,
    float,
    matrix,
    optional,
    orFloat,
    type PortDeclaration,
    vec2,
    vec3,
    vec4,
} from "./graph/define/ports.js";
export { amount, choice, flag, type Setting } from "./graph/define/settings.js";
export { computed, formula, type FormulaInputs } from "./materials/formula.js";
export { repeat, when } from "./shader/control.js";
export { compile, type Program } from "./shader/cpu.js";
export {
    abs,
    add,
    asin,
    atan2,
    basisAround,
    clamp,
    combine,
    cos,
    cross,
    ddx,
    ddy,
    div,
    dot,
    exp,
    type Float,
    floor,
    fract,
    ifLess,
    inverseSqrt,
    length,
    log,
    max,
    min,
    mix,
    mod,
    mul,
    neg,
    normalize,
    normalizeOr,
    pow,
    reject,
    rotate,
    round,
    saturate,
    select,
    sign,
    sin,
    smoothstep,
    sqrt,
    square,
    step,
    sub,
    sum,
    type Value,
    type Vec,
    type Vec2,
    type Vec3,
    type Vec4,
    within,
    xyz,
} from "./shader/maths.js";
export { transform } from "./shader/matrix.js";
export { simplexNoise } from "./shader/simplex.js";
