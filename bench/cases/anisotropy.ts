import { Texture } from "@babylonjs/core";
import {
    AnisotropicGGXBlock,
    PackTangentFrameBlock,
    TangentFrameEncoding,
    UnpackTangentFrameBlock,
} from "../../src/index.js";
import { add, attribute, fn, mul, op, showing, split, sub, value, vec3, wire } from "../../test/harness/graphs.js";
import { babylon } from "../drawing/babylon.js";
import { grid } from "../drawing/grid.js";
import { handWritten } from "../drawing/handWritten.js";
import { colorAt, map, pattern, sample } from "../effects/maps.js";
import { constant, dot, opaque, scale, unit } from "../effects/stock.js";
import { frameCase, pixels } from "../frameCase.js";
import { againstHand, againstStock } from "../measure.js";

const section = "Anisotropy";

/** A flat square whose normals and tangents turn as a ball's do. */
const ball = () =>
    grid(8, {
        normals: (u, v) => [
            Math.sin(6 * u - 3) * Math.cos(2.6 * v - 1.3),
            Math.cos(6 * u - 3) * Math.cos(2.6 * v - 1.3),
            Math.sin(2.6 * v - 1.3),
        ],
        tangents: (u) => [Math.cos(6 * u - 3), -Math.sin(6 * u - 3), 0, 1],
    });

const FRAME = { varyings: { vNormal: "vec3", vTangent: "vec4" }, vertex: "vNormal = normal; vTangent = tangent;" };
const ORTHONORMAL =
    "vec3 n = normalize(vNormal); vec3 t = normalize(vTangent.xyz - n * dot(n, vTangent.xyz)); vec3 b = cross(n, t);";
const [LIGHT, VIEW, ROUGHNESS] = [
    [0.3, 1, 0.2],
    [-0.1, 1, 0.3],
    [0.7, 0.35],
];

function stockLobe() {
    const [normal, tangent] = [unit(attribute("normal")), split(attribute("tangent")).xyzOut];
    const along = unit(sub(tangent, scale(normal, dot(normal, tangent))));
    const axes = [along, op("Cross", [normal, along]), normal];
    const [l, v] = [LIGHT, VIEW]
        .map((direction) => unit(value(direction)))
        .map((direction) => vec3(...axes.map((axis) => dot(axis, direction))));
    const [h, roughness] = [unit(add(l, v)), value(ROUGHNESS)];
    const { x, y } = split(mul(roughness, roughness));
    const alphas = vec3(x, y, constant(1));
    const stretched = op("Divide", [h, alphas]);
    const squared = dot(stretched, stretched);
    const masking = (from, other) =>
        mul(
            op("Max", [split(other).z, constant(0)]),
            op("Length", [mul(op("Max", [from, constant([-1, -1, 0])]), alphas)]),
        );
    const divisor = mul(
        constant(2 * Math.PI),
        x,
        y,
        squared,
        squared,
        op("Max", [add(masking(l, v), masking(v, l)), constant(1e-6)]),
    );
    const fresnel = add(constant(0.04), scale(op("Pow", [fn("Abs", sub(constant(1), dot(v, h))), constant(5)]), 0.96));
    return op("Divide", [mul(fresnel, op("Step", [split(h).z, constant(0)])), divisor]);
}

const grey = (scene, level) => showing(scene, opaque(vec3(level, level, level)));

const lobe = frameCase(
    { section, name: "`AnisotropicGGXBlock`", comparisons: [againstHand(), againstStock()] },
    pixels(ball),
    () => ({
        hand: handWritten({
            ...FRAME,
            uniforms: { given: [...LIGHT, ROUGHNESS[0], ...VIEW, ROUGHNESS[1]] },
            fragment: `${ORTHONORMAL}
            vec4 light = given[0]; vec4 eye = given[1];
            vec3 toLight = normalize(light.xyz); vec3 toEye = normalize(eye.xyz);
            vec3 l = vec3(dot(t, toLight), dot(b, toLight), dot(n, toLight)); vec3 v = vec3(dot(t, toEye), dot(b, toEye), dot(n, toEye));
            vec3 h = normalize(l + v); vec2 alphas = vec2(light.w * light.w, eye.w * eye.w);
            vec3 stretched = vec3(h.xy / alphas, h.z); float squared = dot(stretched, stretched);
            float lz = max(l.z, 0.0); float vz = max(v.z, 0.0);
            float masking = max(lz * length(vec3(v.xy * alphas, vz)) + vz * length(vec3(l.xy * alphas, lz)), 1e-9);
            float grazing = 1.0 - dot(v, h); float twice = grazing * grazing;
            float lobe = step(0.0, h.z) * (0.04 + 0.96 * twice * twice * grazing) / (6.2831853 * alphas.x * alphas.y * squared * squared * masking);
            vec4 result = vec4(vec3(lobe), 1.0);`,
        }),
        ours: babylon((scene) => {
            const [lightDirection, viewDirection, roughnessX, roughnessY] = [LIGHT, VIEW, ...ROUGHNESS].map((given) =>
                value(given),
            );
            const frame = { normal: attribute("normal"), tangent: attribute("tangent") };
            return grey(
                scene,
                wire(new AnisotropicGGXBlock("lobe"), {
                    ...frame,
                    lightDirection,
                    viewDirection,
                    roughnessX,
                    roughnessY,
                }).specular,
            );
        }),
        stock: babylon((scene) => grey(scene, stockLobe())),
    }),
);

const OCTAHEDRON = `
    vec2 folded(vec2 p) { return (1023.0 - abs(p.yx)) * vec2(select(1.0, -1.0, p.x < 0.0), select(1.0, -1.0, p.y < 0.0)); }
    vec3 decoded(vec2 p) { float z = 1023.0 - abs(p.x) - abs(p.y); return normalize(vec3(select(p, folded(p), z < 0.0), z)); }
    vec3 across(vec3 n) { float side = select(1.0, -1.0, n.z < 0.0); float a = -n.x / (side + n.z); return vec3(1.0 + side * n.x * a, side * n.y * a, -side * n.x); }
    vec3 nearer(vec3 best, vec2 code, vec3 n) { vec3 miss = decoded(code) - n; vec3 tried = vec3(code, dot(miss, miss)); return select(best, tried, tried.z < best.z); }`;

/** `pack` turns t, b and n into `texel`, in whole numbers, and `unpack` turns that into n and t. */
const ENCODINGS = {
    Quaternion: {
        functions: "",
        pack: `vec4 squares = 1.0 + vec4(t.x - b.y - n.z, b.y - t.x - n.z, n.z - t.x - b.y, t.x + b.y + n.z);
            vec3 sums = vec3(t.y + b.x, t.z + n.x, b.z + n.y); vec3 gaps = vec3(b.z - n.y, n.x - t.z, t.y - b.x);
            vec4 low = select(vec4(sums.xy, gaps.x, 0.0), vec4(sums.xz, gaps.y, 1.0), squares.x < squares.y);
            vec4 high = select(vec4(sums.yz, gaps.z, 2.0), vec4(gaps, 3.0), squares.z < squares.w);
            vec2 largest = max(squares.xz, squares.yw);
            vec4 kept = select(low, high, largest.x < largest.y);
            vec4 texel = vec4(floor(kept.xyz * (361.68512 * inversesqrt(max(largest.x, largest.y))) + 512.0), kept.w);`,
        unpack: `vec3 kept = (texel.xyz / 1023.0 - 0.5) * 1.41421356;
            vec4 p = vec4(kept, sqrt(max(1.0 - dot(kept, kept), 0.0)));
            vec4 q = normalize(select(select(p, p.xywz, texel.w < 2.5), select(p.xwyz, p.wxyz, texel.w < 0.5), texel.w < 1.5));
            vec3 n = 2.0 * vec3(q.x * q.z + q.w * q.y, q.y * q.z - q.w * q.x, 0.5 - q.x * q.x - q.y * q.y);
            vec3 t = 2.0 * vec3(0.5 - q.y * q.y - q.z * q.z, q.x * q.y + q.w * q.z, q.x * q.z - q.w * q.y);`,
    },
    Octahedral: {
        functions: OCTAHEDRON,
        pack: `vec2 upper = n.xy * (1023.0 / (abs(n.x) + abs(n.y) + abs(n.z)));
            vec2 low = max(floor(select(upper, folded(upper), n.z < 0.0)), vec2(-1023.0)); vec2 high = min(low + 1.0, vec2(1023.0));
            vec2 code = nearer(nearer(nearer(nearer(vec3(9.0), low, n), vec2(high.x, low.y), n), vec2(low.x, high.y), n), high, n).xy;
            vec3 rounded = decoded(code); vec3 s = across(rounded);
            float angle = 512.0 * fract(floor(atan2(dot(t, cross(rounded, s)), dot(t, s)) * 81.4873309 + 0.5) / 512.0);
            vec2 halves = code * 0.5 + 512.0;
            vec4 texel = vec4(floor(halves), 2.0 * angle + select(0.0, 1.0, vTangent.w < 0.0), dot(fract(halves), vec2(2.0, 4.0)));`,
        unpack: `vec3 n = decoded(texel.xy * 2.0 + vec2(2.0 * fract(texel.w * 0.5), floor(texel.w * 0.5)) - 1024.0);
            float angle = (floor(texel.z * 0.5) - 256.0) * 0.01227185; vec3 s = across(n);
            vec3 t = -normalize(s * cos(angle) + cross(n, s) * sin(angle));`,
    },
};

const MAXIMA = "vec4(1023.0, 1023.0, 1023.0, 3.0)";

const packing = Object.entries(ENCODINGS).flatMap(([name, { functions, pack, unpack }]) => {
    const encoding = TangentFrameEncoding[name];
    return [
        frameCase({ section, name: `Pack, ${name}`, comparisons: [againstHand()] }, pixels(ball), () => ({
            hand: handWritten({
                ...FRAME,
                functions,
                fragment: `${ORTHONORMAL} ${pack} vec4 result = texel / ${MAXIMA};`,
            }),
            ours: babylon((scene) => {
                const frame = { normal: attribute("normal"), tangent: attribute("tangent") };
                return showing(
                    scene,
                    wire(Object.assign(new PackTangentFrameBlock("pack"), { encoding }), frame).output,
                );
            }),
        })),
        frameCase({ section, name: `Unpack, ${name}`, comparisons: [againstHand()] }, pixels(), (shared) => {
            const frames = map(shared, (u, v) => [...colorAt(3)(u, v), pattern(1, u, v)], { mipmaps: false });
            frames.updateSamplingMode(Texture.NEAREST_SAMPLINGMODE);
            return {
                hand: handWritten({
                    functions,
                    textures: { frames },
                    varyings: { vUV: "vec2" },
                    vertex: "vUV = uv;",
                    fragment: `vec4 texel = floor(texture(frames, vUV) * ${MAXIMA} + 0.5); ${unpack} vec4 result = vec4((n + t) * 0.25 + 0.5, 1.0);`,
                }),
                ours: babylon((scene) => {
                    const { normal, tangent } = wire(
                        Object.assign(new UnpackTangentFrameBlock("unpack"), { encoding }),
                        { input: sample(frames).rgba },
                    );
                    return showing(scene, opaque(add(scale(add(normal, split(tangent).xyzOut), 0.25), constant(0.5))));
                }),
            };
        }),
    ];
});

export const anisotropy = [lobe, ...packing];
