import { ApplyNormalMapBlock, NormalCombineBlock, NormalCombineMethod } from "../../src/index.js";
import {
    add,
    attribute,
    block,
    mul,
    op,
    showing,
    split,
    sub,
    system,
    transform,
    value,
    vec3,
    wire,
} from "../../test/harness/graphs.js";
import { babylon } from "../drawing/babylon.js";
import { grid } from "../drawing/grid.js";
import { handWritten } from "../drawing/handWritten.js";
import { map, normalAt, sample } from "../effects/maps.js";
import { constant, dot, opaque, pack, scale, unit, unpack, worldDirection } from "../effects/stock.js";
import { frameCase, pixels } from "../frameCase.js";
import { againstHand, againstStock } from "../measure.js";

const section = "Normal maps";
const STRENGTH = 0.7;

const fixed = (...numbers: number[]) => constant(numbers);
const negated = (x) => op("Negate", [x]);

/** Each method on the unpacked base and detail: by hand, then in stock blocks. */
const METHODS: Record<keyof typeof NormalCombineMethod, [string, (a, b) => unknown]> = {
    UDN: ["vec3(a.xy + b.xy, a.z)", (a, b) => add(a, mul(b, fixed(1, 1, 0)))],
    Whiteout: [
        "vec3(a.xy + b.xy, 2.0 * under.z * over.z - 1.0)",
        (a, b) => withZ(add(a, b), unpack(mul(pack(split(a).z), pack(split(b).z)))),
    ],
    RNM: [
        "vec3(a.xy, a.z + 1.0) * dot(vec3(a.xy, a.z + 1.0), vec3(-b.xy, b.z)) - vec3(-b.xy, b.z) * (a.z + 1.0)",
        (a, b) => {
            const [t, u] = [add(a, fixed(0, 0, 1)), mul(b, fixed(-1, -1, 1))];
            return sub(scale(t, dot(t, u)), scale(u, split(t).z));
        },
    ],
    Unity: [
        "b.x * vec3(a.z, a.y, -a.x) + b.y * vec3(a.x, a.z, -a.y) + b.z * a",
        (a, b) => {
            const [{ x, y, z }, by] = [split(a), split(b)];
            return add(scale(vec3(z, y, negated(x)), by.x), scale(vec3(x, z, negated(y)), by.y), scale(a, by.z));
        },
    ],
    WhiteoutUnpacked: ["vec3(a.xy + b.xy, a.z * b.z)", (a, b) => withZ(add(a, b), mul(split(a).z, split(b).z))],
    PartialDerivative: [
        "vec3(a.xy * b.z + b.xy * a.z, a.z * b.z)",
        (a, b) => add(scale(a, split(b).z), scale(mul(b, fixed(1, 1, 0)), split(a).z)),
    ],
    Linear: ["a + b", add],
};

function withZ(vector, z) {
    return block("VectorMerger", { xyIn: split(vector).xyOut, z }).xyzOut;
}

const asVector = (color) => split(color).xyzOut;

/**
 * With no strength given, the hand-written twin has no code for one: that is the test that an unwired strength is free.
 */
function combine(method: keyof typeof METHODS, strength?: number) {
    const [formula, inBlocks] = METHODS[method];
    const name = strength ? `${method}, \`strength\` wired` : method;
    return frameCase({ section, name, comparisons: [againstHand(1.05), againstStock()] }, pixels(), (shared) => {
        const textures = { base: map(shared, normalAt(1)), detail: map(shared, normalAt(2)) };
        const combining = (graph) =>
            babylon((scene) => {
                const uv = attribute("uv");
                return showing(scene, opaque(graph(sample(textures.base, uv).rgb, sample(textures.detail, uv).rgb)));
            });
        const strengthened = (b) =>
            strength ? scale(unit(mul(b, vec3(...Array(2).fill(value(strength)), constant(1)))), op("Length", [b])) : b;
        return {
            hand: handWritten({
                textures,
                uniforms: { strength: [strength ?? 1, 0, 0, 0] },
                varyings: { vUV: "vec2" },
                vertex: "vUV = uv;",
                fragment: `vec3 under = texture(base, vUV).rgb; vec3 over = texture(detail, vUV).rgb;
                    vec3 a = under * 2.0 - 1.0; vec3 b = over * 2.0 - 1.0;
                    ${strength ? "b = normalize(vec3(b.xy * strength[0].x, b.z)) * length(b);" : ""}
                    vec4 result = vec4(normalize(${formula}) * 0.5 + 0.5, 1.0);`,
            }),
            ours: combining((base, detail) => {
                const made = Object.assign(new NormalCombineBlock("combine"), { method: NormalCombineMethod[method] });
                return wire(made, { base, detail, strength: strength && value(strength) }).output;
            }),
            stock: combining((base, detail) =>
                pack(unit(inBlocks(unpack(asVector(base)), strengthened(unpack(asVector(detail)))))),
            ),
        };
    });
}

const FRAME_FROM_UVS = `vec3 acrossX = cross(dFdy(vPosition), n); vec3 acrossY = cross(n, dFdx(vPosition));
    vec3 t = acrossX * dFdx(vUV.x) + acrossY * dFdy(vUV.x); vec3 b = acrossX * dFdx(vUV.y) + acrossY * dFdy(vUV.y);
    float toUnit = inversesqrt(max(dot(t, t), dot(b, b))) * sign(dot(dFdx(vPosition), acrossX));
    t *= toUnit; b *= toUnit;`;

function apply(hasTangents: boolean) {
    const name = `\`ApplyNormalMapBlock\`, ${hasTangents ? "with" : "no"} tangents`;
    const geometry = () => Object.assign(grid(1), hasTangents ? {} : { tangents: null });
    return frameCase(
        { section, name, comparisons: [againstHand(), { ...againstStock(), title: "`PerturbNormalBlock`" }] },
        pixels(geometry),
        (shared) => {
            const bumps = map(shared, normalAt(1));
            const applying = (graph) =>
                babylon((scene) => {
                    const [world, uv] = [system("World"), attribute("uv")];
                    const surface = {
                        worldPosition: transform(attribute("position"), world),
                        worldNormal: worldDirection(attribute("normal"), world).output,
                        uv,
                    };
                    return showing(scene, opaque(pack(graph(surface, sample(bumps, uv).rgb, world))));
                });
            return {
                hand: handWritten({
                    textures: { bumps },
                    varyings: {
                        vUV: "vec2",
                        vNormal: "vec3",
                        ...(hasTangents ? { vTangent: "vec4" } : { vPosition: "vec3" }),
                    },
                    vertex: `vUV = uv; vNormal = (world * vec4(normal, 0.0)).xyz;
                    ${hasTangents ? "vTangent = vec4((world * vec4(tangent.xyz, 0.0)).xyz, tangent.w);" : "vPosition = (world * vec4(moved, 1.0)).xyz;"}`,
                    fragment: `vec3 n = normalize(vNormal);
                    ${hasTangents ? "vec3 t = normalize(vTangent.xyz); vec3 b = cross(n, t) * vTangent.w;" : FRAME_FROM_UVS}
                    vec3 bump = texture(bumps, vUV).rgb * 2.0 - 1.0;
                    vec4 result = vec4(normalize(t * bump.x + b * bump.y + n * bump.z) * 0.5 + 0.5, 1.0);`,
                }),
                ours: applying(
                    (surface, normalMap) => wire(new ApplyNormalMapBlock("apply"), { ...surface, normalMap }).output,
                ),
                stock: applying((surface, normalMapColor, world) => {
                    const [normal, tangent] = [attribute("normal"), attribute("tangent")];
                    const frame = hasTangents
                        ? { worldTangent: tangent, TBN: block("TBN", { normal, tangent, world }).TBN }
                        : {};
                    const inverts = { invertX: !hasTangents, invertY: !hasTangents };
                    return asVector(
                        block("PerturbNormal", { ...surface, ...frame, normalMapColor, strength: constant(1) }, inverts)
                            .output,
                    );
                }),
            };
        },
    );
}

export const normalMaps = [
    ...Object.keys(METHODS).map((method) => combine(method as never)),
    combine("RNM", STRENGTH),
    apply(true),
    apply(false),
];
