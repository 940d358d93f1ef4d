/**
 * Seeded random graphs of stock blocks and ours. `RANDOM_GRAPHS=2000 npm run test:gpu` tries more.
 * A long chain of sines can then pass the bound on position, as the software renderer's sine is itself 1.9e-4 off.
 */
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import { add, attribute, block, cos, fn, mul, op, sin, split, sub, value, vec3, wire } from "../harness/graphs.js";
import { degrees, expectClose, percentile, range, seeded } from "../harness/numbers.js";
import { built, frame } from "../harness/render.js";
import { fineGround, perVertex, vertexData } from "../harness/vertices.js";
import { RANDOM_GRAPHS } from "../harness/run.js";

const smooth = (t) => t * t * (3 - 2 * t);
const WAVE = { direction: 0.6, wavelength: 3, amplitude: 0.3, steepness: 0, phase: 0.4 };
const curve = () => Object.assign(new S.CurveRemapBlock("curve"), { curve: S.RemapCurve.Preset("smooth") });
const waves = () =>
    Object.assign(new S.GerstnerWavesBlock("waves"), { waves: Object.assign(new S.WaveSet([WAVE]), { time: 0 }) });

/** Each keeps numbers within ±1: the graph, and the same on the CPU. */
const OPERATIONS = [
    [(a, b) => mul(add(a, b), 0.5), (a, b) => (a + b) / 2],
    [(a, b) => mul(sub(a, b), 0.5), (a, b) => (a - b) / 2],
    [mul, (a, b) => a * b],
    [(a, b) => sin(add(mul(a, 2), b)), (a, b) => Math.sin(2 * a + b)],
    [(a) => cos(mul(a, 1.5)), (a) => Math.cos(1.5 * a)],
    [(a, b) => op("Divide", [a, add(b, 2)]), (a, b) => a / (b + 2)],
    [(a, b) => op("Lerp", [a, b, mul(a, a)]), (a, b) => a + (b - a) * a * a],
    [(a) => op("SmoothStep", [a, -1, 1]), (a) => smooth((a + 1) / 2)],
    [(a) => fn("Exp", sub(a, 1)), (a) => Math.exp(a - 1)],
    [(a, b) => op("Pow", [mul(add(a, 2), 1 / 3), add(b, 2)]), (a, b) => ((a + 2) / 3) ** (b + 2)],
    [(a, b) => split(op("Normalize", [vec3(a, b, 1)])).y, (a, b) => b / Math.hypot(a, b, 1)],
    [
        (a, b) => mul(split(op("Rotate2d", [block("VectorMerger", { x: a, y: 1 }).xyOut, b])).x, 0.7),
        (a, b) => 0.7 * (a * Math.cos(b) - Math.sin(b)),
    ],
    [(a, b) => op("Max", [a, b]), Math.max],
    [
        (a, b) => op("Conditional", [a, 0.123, mul(a, b), mul(b, 0.123)], { condition: 3 }),
        (a, b) => Math.max(a, 0.123) * b,
    ],
    [(a) => wire(curve(), { input: mul(add(a, 1), 0.5) }).output, (a) => smooth((a + 1) / 2)],
    [
        (a, b) => wire(new S.BurnBlock("burn"), { base: add(mul(a, 0.1), 0.8), blend: add(mul(b, 0.2), 0.7) }).output,
        (a, b) => 1 - (0.2 - 0.1 * a) / (0.7 + 0.2 * b),
    ],
    [
        (a, b) => split(wire(waves(), { position: vec3(a, 0, b) }).offset).y,
        (a, b) => 0.3 * Math.sin(((2 * Math.PI) / 3) * (Math.cos(0.6) * a + Math.sin(0.6) * b) + 0.4),
    ],
    [
        (a, b) =>
            split(
                wire(new S.DisplacementBlock("move"), {
                    position: vec3(0, mul(a, 0.5), 0),
                    normal: vec3(0, b, 0),
                    height: value(1),
                }).output,
            ).y,
        (a, b) => (a + b) / 2,
    ],
];

/** Steps that each read two earlier values. The first four are x, z, u and a constant. */
function recipe(seed) {
    const random = seeded(seed);
    const steps = range(Math.floor(random(3, 14))).map((i) => ({
        operation: random.pick(OPERATIONS),
        from: [i + 3 - random.pick([0, 0, 1, 2, 3]), random.pick(range(i + 4))],
    }));
    const constant = random(-1, 1);
    const run = (side, inputs) => {
        const values = steps.reduce(
            (known, { operation, from }) => [...known, operation[side](...from.map((i) => known[i]))],
            inputs,
        );
        return values.slice(-3);
    };
    return {
        graph(position = attribute("position")) {
            return add(
                position,
                mul(
                    vec3(...run(0, [split(position).x, split(position).z, split(attribute("uv")).x, value(constant)])),
                    0.15,
                ),
            );
        },
        at: (x, z) => run(1, [x, z, (x + 1) / 2, constant]).map((offset, i) => [x, 0, z][i] + 0.15 * offset),
    };
}

onBackends("Random graphs", (test, backend) => {
    for (const seed of range(RANDOM_GRAPHS).filter((i) => i % 2 === Number(backend === "WebGPU"))) {
        test(`seed ${seed}: the GPU agrees with the CPU, the normal with the surface, and the bounds hold it`, async (scene) => {
            const { graph, at } = recipe(seed);
            const ground = fineGround(scene, 15);
            const rest = vertexData(ground, "position");
            const moved = await perVertex(ground, graph());
            rest.forEach(([x, , z], i) => expectClose(moved[i], at(x, z), 2e-4));

            const normals = await perVertex(
                ground,
                wire(new S.RebuildNormalBlock("rebuild"), { position: graph() }).normal,
            );
            const errors = rest.map(([x, , z], i) => {
                const [s, t] = [
                    [0, 1e-6],
                    [1e-6, 0],
                ].map(([dx, dz]) => at(x + dx, z + dz).map((ahead, axis) => ahead - at(x - dx, z - dz)[axis]));
                return degrees(normals[i], [
                    s[1] * t[2] - s[2] * t[1],
                    s[2] * t[0] - s[0] * t[2],
                    s[0] * t[1] - s[1] * t[0],
                ]);
            });
            // Vertices on the crease of a maximum have two normals.
            expect(percentile(errors, 0.85)).to.be.below(0.05);

            ground.material = S.createSurfaceMaterial("bounded", scene, {
                position: graph,
                options: { pbr: { unlit: true } },
            });
            ground.alwaysSelectAsActiveMesh = false;
            ground.layerMask = 0;
            await built(ground.material);
            frame(scene);
            const { minimum, maximum } = ground.getBoundingInfo();
            const isInside = (point) =>
                range(3).every((i) => point[i] > minimum.asArray()[i] - 1e-4 && point[i] < maximum.asArray()[i] + 1e-4);
            expect(ground.alwaysSelectAsActiveMesh || moved.every(isInside)).to.equal(true);
        });
    }
});
