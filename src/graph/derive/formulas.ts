/** What Babylon's own blocks compute, in our expressions: this is what gives them exact derivatives and bounds. */
import type * as Stock from "@babylonjs/core/Materials/Node/Blocks/index.js";
import * as m from "../../shader/maths.js";
import type { Float, Value, Vec } from "../../shader/maths.js";
import * as matrix from "../../shader/matrix.js";
import { annotated } from "../../shader/node.js";
import { simplexNoise } from "../../shader/simplex.js";
import { Image, type TextureHolder } from "../emit/image.js";
import { defined } from "../emit/meshValues.js";
import type { Stage } from "../emit/stage.js";
import { uniforms } from "../emit/uniforms.js";
import { hslToRgb, rgbToHsl } from "./colorFormulas.js";
import { EASINGS } from "./easings.js";

/** Inputs by name; an unwired one is absent. A float is a vector of one. */
type Inputs = Record<string, Vec>;
/** The first output, or outputs by name. */
export type Results = Value | Record<string, Value>;
type Formula = (inputs: Inputs, block: never, stage: Stage) => Results;

const NONE: Vec = [0];
const ATTRIBUTE_DEFINES = [undefined, "NORMAL", "TANGENT", "VERTEXCOLOR_NME", "UV1", "UV2", "UV3", "UV4", "UV5", "UV6"];
const trunc = (x: Vec): Vec => m.mul(m.sign(x), m.floor(m.abs(x)));
const sawTooth = (x: Vec): Vec => m.sub(m.fract(m.add(x, 0.5)), 0.5);
const unit = (v: Vec): Vec => m.normalize(v).map((component) => m.within(component, -1, 1));
const ifEqual = (a: Vec, b: Vec, yes: Vec, no: Vec): Vec => m.ifLess(0, m.abs(m.sub(a, b)), no, yes);
const padded = (v: Vec): Vec => [...v, 0, 0, 0].slice(0, 4);
const swizzled = (v: Vec, ...letters: string[]): Vec => letters.map((letter) => v["xyzwrgba".indexOf(letter) % 4]);

/** In the order of TrigonometryBlockOperations. */
// prettier-ignore
const FUNCTIONS: ((x: Vec) => Vec)[] = [
    m.cos, m.sin, m.abs, m.exp, (x) => m.exp(m.mul(x, Math.LN2)), m.round, m.floor, (x) => m.neg(m.floor(m.neg(x))), m.sqrt, m.log,
    (x) => m.div(m.sin(x), m.cos(x)), (x) => m.atan2(x, 1), (x) => m.sub(Math.PI / 2, m.asin(x)), m.asin, m.fract, m.sign,
    (x) => m.mul(x, Math.PI / 180), (x) => m.mul(x, 180 / Math.PI), (x) => x,
];

/** In the order of WaveBlockKind. */
const WAVES: ((x: Vec) => Vec)[] = [
    sawTooth,
    (x) => m.sub(1, m.mul(2, m.round(m.fract(x)))),
    (x) => m.sub(m.mul(4, m.abs(sawTooth(x))), 1),
];

/** In the order of ConditionalBlockConditions. */
const CONDITIONS: ((a: Vec, b: Vec, yes: Vec, no: Vec) => Vec)[] = [
    ifEqual,
    (a, b, yes, no) => ifEqual(a, b, no, yes),
    (a, b, yes, no) => m.ifLess(a, b, yes, no),
    (a, b, yes, no) => m.ifLess(b, a, yes, no),
    (a, b, yes, no) => m.ifLess(b, a, no, yes),
    (a, b, yes, no) => m.ifLess(a, b, no, yes),
    (a, b, yes, no) => m.ifLess(0, m.mod(m.add(a, b), 2), yes, no),
    (a, b, yes, no) => m.ifLess(0, m.add(a, b), yes, no),
    (a, b, yes, no) => m.ifLess(0, m.mul(a, b), yes, no),
];

function multiply({ left, right }: Inputs): Vec {
    if (left.length === 16 && right.length > 1)
        return right.length === 16 ? matrix.multiply(left, right) : matrix.transform(left, right);
    return left.length === 4 && right.length === 16
        ? matrix.transform(matrix.transpose(right), left)
        : m.mul(left, right);
}

function transform({ vector, transform }: Inputs, block: Stock.TransformBlock, stage: Stage): Results {
    const full =
        vector.length === 4 ? vector : [vector[0], vector[1], vector[2] ?? block.complementZ, block.complementW];
    let output = matrix.transform(transform, full);
    if (block.transformAsDirection) {
        const axes = matrix.axesOf(transform);
        const asNormal = m.div(m.combine(matrix.cofactors(axes), full), matrix.volume(axes));
        output = [...m.select(defined(stage, "NONUNIFORMSCALING"), asNormal, m.combine(axes, full)), block.complementW];
    }
    return { output, xyz: m.xyz(output) };
}

function mergeVector(
    { xyzw, xyz, xy, zw, x = NONE, y = NONE, z = NONE, w = NONE }: Inputs,
    block: Stock.VectorMergerBlock,
): Results {
    const merged = xyzw ?? (xyz ? [...xyz, ...w] : [...(xy ?? [...x, ...y]), ...(zw ?? [...z, ...w])]);
    const out = swizzled(merged, block.xSwizzle, block.ySwizzle, block.zSwizzle, block.wSwizzle);
    return {
        xyzw: out,
        xyz: m.xyz(out),
        xy: out.slice(0, 2),
        zw: swizzled(merged.slice(2), block.xSwizzle, block.ySwizzle),
    };
}

function mergeColor({ rgb, r = NONE, g = NONE, b = NONE, a = NONE }: Inputs, block: Stock.ColorMergerBlock): Results {
    const rgba = swizzled(
        [...(rgb ?? [...r, ...g, ...b]), ...a],
        block.rSwizzle,
        block.gSwizzle,
        block.bSwizzle,
        block.aSwizzle,
    );
    return { rgba, rgb: m.xyz(rgba) };
}

const splitVector = ([x, y, z, w]: Vec): Results => ({ xyz: [x, y, z], xy: [x, y], zw: [z, w], x, y, z, w });
const splitColor = ([r, g, b, a]: Vec): Record<string, Value> => ({ rgba: [r, g, b, a], rgb: [r, g, b], r, g, b, a });

function splitMatrix({ input }: Inputs): Results {
    const named = (prefix: string, values: Vec): [string, Vec][] =>
        matrix.columns(values).map((column, i) => [prefix + i, column]);
    return Object.fromEntries([...named("row", input), ...named("col", matrix.transpose(input))]);
}

function remap(inputs: Inputs, { sourceRange, targetRange }: Stock.RemapBlock): Vec {
    const {
        input,
        sourceMin = [sourceRange.x],
        sourceMax = [sourceRange.y],
        targetMin = [targetRange.x],
        targetMax = [targetRange.y],
    } = inputs;
    return m.add(
        targetMin,
        m.mul(m.sub(input, sourceMin), m.div(m.sub(targetMax, targetMin), m.sub(sourceMax, sourceMin))),
    );
}

function smoothStep({ value, edge0, edge1 }: Inputs): Vec {
    const t = m.saturate(m.div(m.sub(value, edge0), m.sub(edge1, edge0)));
    return m.mul(t, t, m.sub(3, m.mul(2, t))).map((eased) => m.within(eased, 0, 1));
}

function gradient({ gradient: [at] }: Inputs, { colorSteps }: Stock.GradientBlock): Vec {
    let color: Vec = colorSteps[0]?.color.asArray() ?? [0, 0, 0];
    colorSteps.slice(1).forEach(({ step, color: next }, i) => {
        const span = Math.max(step - colorSteps[i].step, 1e-9);
        color = m.mix(color, next.asArray(), m.saturate(m.div(m.sub(at, colorSteps[i].step), span)));
    });
    return color;
}

function refract({ incident, normal, ior: [eta] }: Inputs): Vec {
    const cosine = m.dot(m.xyz(normal), m.xyz(incident));
    const k = m.sub(1, m.mul(eta, eta, m.sub(1, m.square(cosine))));
    return m.ifLess(
        k,
        0,
        0,
        m.sub(m.mul(m.xyz(incident), eta), m.mul(m.xyz(normal), m.add(m.mul(eta, cosine), m.sqrt(m.max(k, 0))))),
    );
}

function overlayNormals({ normalMap0: a, normalMap1: b }: Inputs): Vec {
    const [r, g] = m.ifLess(a, 0.5, m.mul(a, b, 2), m.sub(1, m.mul(m.sub(1, a), m.sub(1, b), 2)));
    return [r, g, m.mul(a[2], b[2])];
}

/** As the block reads in a vertex shader, where Babylon does not apply the texture's level. */
function texture({ uv, layer = NONE }: Inputs, block: Stock.TextureBlock, stage: Stage): Results {
    const image = Image.of(stage, block as TextureHolder);
    const texel = image.sample(image.place(uv), layer[0]);
    const toGamma = block.convertToGammaSpace && block.texture && !block.texture.gammaSpace;
    const rgb = block.convertToLinearSpace
        ? image.toLinear(m.xyz(texel))
        : toGamma
          ? m.pow(m.xyz(texel), 1 / 2.2)
          : m.xyz(texel);
    return {
        ...splitColor([...rgb, texel[3]]),
        level: uniforms(stage, 1, (values) => (values[0] = block.texture?.level ?? 1)),
    };
}

function attributeExists(
    { input, fallback }: Inputs,
    { attributeType }: Stock.MeshAttributeExistsBlock,
    stage: Stage,
): Vec {
    const define = ATTRIBUTE_DEFINES[attributeType];
    return define ? m.select(defined(stage, define), input, fallback) : input;
}

/** WGSL's remainder takes the sign of its left side, and GLSL's of its right. */
function remainder({ left, right }: Inputs, _block: never, stage: Stage): Vec {
    return stage.build.language === "glsl"
        ? m.mul(right, m.fract(m.div(left, right)))
        : m.sub(left, m.mul(right, trunc(m.div(left, right))));
}

function desaturate({ color, level }: Inputs): Vec {
    const [low, high]: Float[] = [m.min(color[0], color[1], color[2]), m.max(color[0], color[1], color[2])];
    return m.mix(color, m.mul(m.add(low, high), 0.5), level);
}

// prettier-ignore
export const FORMULAS: Readonly<Record<string, Formula | undefined>> = {
    AddBlock: ({ left, right }) => m.add(left, right),
    ArcTan2Block: ({ x, y }) => m.atan2(x, y),
    ClampBlock: ({ value }, { minimum, maximum }: Stock.ClampBlock) => m.clamp(value, minimum, maximum),
    ColorConverterBlock: ({ rgb, hsl = [0, 0, 0] }) => (rgb ? { rgb, hsl: rgbToHsl(rgb) } : { rgb: hslToRgb(hsl), hsl }),
    ColorMergerBlock: mergeColor,
    ColorSplitterBlock: ({ rgba, rgb }) => splitColor(padded(rgba ?? rgb)),
    ConditionalBlock: ({ a, b, true: yes = [1], false: no = NONE }, { condition }: Stock.ConditionalBlock) => CONDITIONS[condition](a, b, yes, no),
    CrossBlock: ({ left, right }) => m.cross(left, right),
    CurveBlock: ({ input }, { type }: Stock.CurveBlock) => input.map(EASINGS[type]),
    DesaturateBlock: desaturate,
    DistanceBlock: ({ left, right }) => m.length(m.sub(left, right)),
    DivideBlock: ({ left, right }) => m.div(left, right),
    DotBlock: ({ left, right }) => m.dot(left, right),
    ElbowBlock: ({ input }) => input,
    FresnelBlock: ({ worldNormal, viewDirection, bias, power }) => m.saturate(m.pow(m.add(bias, m.abs(m.dot(m.xyz(viewDirection), m.xyz(worldNormal)))), power)),
    GradientBlock: gradient,
    LengthBlock: ({ value }) => m.length(value),
    LerpBlock: ({ left, right, gradient }) => m.mix(left, right, gradient),
    MatrixBuilder: ({ row0, row1, row2, row3 }) => [...row0, ...row1, ...row2, ...row3],
    MatrixDeterminantBlock: ({ input }) => matrix.determinant(input),
    MatrixSplitterBlock: splitMatrix,
    MatrixTransposeBlock: ({ input }) => matrix.transpose(input),
    MaxBlock: ({ left, right }) => m.max(left, right),
    MeshAttributeExistsBlock: attributeExists,
    MinBlock: ({ left, right }) => m.min(left, right),
    ModBlock: remainder,
    MultiplyBlock: multiply,
    NegateBlock: ({ value }) => m.neg(value),
    NLerpBlock: ({ left, right, gradient }) => unit(m.mix(left, right, gradient)),
    NormalBlendBlock: overlayNormals,
    NormalizeBlock: ({ input }) => unit(input),
    OneMinusBlock: ({ input }) => m.sub(1, input),
    PannerBlock: ({ uv, speed, time }) => m.add(uv, m.mul(speed, time)),
    PosterizeBlock: ({ value, steps }) => m.div(m.floor(m.mul(value, steps)), steps),
    PowBlock: ({ value, power }) => m.pow(m.max(value, 0), power),
    ReciprocalBlock: ({ input }) => (input.length === 16 ? matrix.inverse(input) : m.div(1, input)),
    ReflectBlock: ({ incident, normal }) => m.sub(m.xyz(incident), m.mul(m.xyz(normal), m.dot(m.xyz(normal), m.xyz(incident)), 2)),
    RefractBlock: refract,
    RemapBlock: remap,
    ReplaceColorBlock: ({ value, reference, distance, replacement }) => m.ifLess(m.length(m.sub(value, reference)), distance, replacement, value),
    Rotate2dBlock: ({ input, angle }) => m.rotate(input, angle[0]),
    ScaleBlock: ({ input, factor }) => m.mul(input, factor),
    SimplexPerlin3DBlock: ({ seed }) => simplexNoise(seed),
    SmoothStepBlock: smoothStep,
    StepBlock: ({ value, edge }) => m.ifLess(value, edge, 0, 1),
    SubtractBlock: ({ left, right }) => m.sub(left, right),
    TextureBlock: texture,
    TransformBlock: transform,
    TrigonometryBlock: ({ input }, { operation }: Stock.TrigonometryBlock) => FUNCTIONS[operation](input),
    VectorMergerBlock: mergeVector,
    VectorSplitterBlock: ({ xyzw, xyz, xy }) => splitVector(padded(xyzw ?? xyz ?? xy)),
    ViewDirectionBlock: ({ cameraPosition, worldPosition }) => unit(m.sub(cameraPosition, m.xyz(worldPosition))),
    WaveBlock: ({ input }, { kind }: Stock.WaveBlock) => WAVES[kind](input),
};

/** White noise has a value at each point and no derivative between them. */
export const withoutDerivative = (value: Float): Float => annotated(value, { range: () => [0, 1] });
