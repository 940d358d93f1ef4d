import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import {
    attribute,
    block,
    columnsOf,
    drawRows,
    evaluate,
    imageOf,
    screenClip,
    screenQuad,
    showing,
    sizeFor,
    system,
    transform,
    value,
    wire,
} from "../harness/graphs.js";
import { cross, degrees, dot, expectClose, norm, plus, range, seeded, times, unit, worst } from "../harness/numbers.js";
import { frame, pause, render, settle } from "../harness/render.js";

function lobe(n, t, l, v, roughnessX, roughnessY, f0 = 0.04) {
    const [b, h, ax, ay] = [cross(n, t), unit(plus(l, v)), roughnessX ** 2, roughnessY ** 2];
    const d =
        dot(n, h) < 0
            ? 0
            : 1 / (Math.PI * ax * ay * ((dot(t, h) / ax) ** 2 + (dot(b, h) / ay) ** 2 + dot(n, h) ** 2) ** 2);
    // Smith's Λ, by way of the tangent of the angle from the normal.
    const lambda = (w) => (Math.sqrt(1 + ((ax * dot(t, w)) ** 2 + (ay * dot(b, w)) ** 2) / dot(n, w) ** 2) - 1) / 2;
    const visibility = 1 / (1 + lambda(l) + lambda(v)) / (4 * dot(n, l) * dot(n, v));
    return [d, visibility, d * visibility * (f0 + (1 - f0) * (1 - dot(v, h)) ** 5)];
}

const shade = (scene, rows) =>
    evaluate(scene, rows, (normal, tangent, lightDirection, viewDirection, roughnessX, roughnessY) => {
        const ggx = wire(new S.AnisotropicGGXBlock("ggx"), {
            normal,
            tangent,
            lightDirection,
            viewDirection,
            roughnessX,
            roughnessY,
        });
        return block("VectorMerger", { x: ggx.distribution, y: ggx.visibility, z: ggx.specular }).xyzOut;
    });

const random = seeded(5);
const [X, Z] = [
    [1, 0, 0],
    [0, 0, 1],
];
const relativeError = (actual, expected) => Math.abs(actual / expected - 1);

function randomFrame() {
    const n = random.direction();
    return [n, unit(cross(n, random.direction())).map(Math.fround)];
}

const LIT = range(4000).map(() => {
    const [n, t] = randomFrame();
    const above = ([x, y, z] = random.direction(85)) =>
        plus(plus(times(t, x), times(cross(n, t), y)), times(n, z)).map(Math.fround);
    return [n, t, above(), above(), random(0.08, 1), random(0.08, 1)];
});

onBackends("AnisotropicGGXBlock", (test) => {
    test("D, V and their product with F are within 0.2% of their formulas", async (scene) => {
        const results = await shade(scene, LIT);
        expect(
            worst(LIT.flatMap((row, i) => lobe(...row).map((expected, j) => relativeError(results[i][j], expected)))),
        ).to.be.below(0.002);
    });

    test("D·(N·H) integrates to 1 over the hemisphere", async (scene) => {
        const [rings, spokes] = [256, 128];
        const angles = range(rings * spokes).map((i) => [
            ((Math.floor(i / spokes) + 0.5) / rings) * (Math.PI / 2),
            (((i % spokes) + 0.5) / spokes) * 2 * Math.PI,
        ]);
        for (const roughness of [
            [0.3, 0.6],
            [1, 0.4],
            [0.5, 0.5],
        ]) {
            const halves = angles.map(([tilt, turn]) => [
                Math.sin(tilt) * Math.cos(turn),
                Math.sin(tilt) * Math.sin(turn),
                Math.cos(tilt),
            ]);
            const results = await shade(
                scene,
                halves.map((h) => [Z, X, h, h, ...roughness]),
            );
            const integral = angles.reduce(
                (total, [tilt], i) =>
                    total + (results[i][0] * Math.cos(tilt) * Math.sin(tilt) * Math.PI ** 2) / (rings * spokes),
                0,
            );
            expect(integral).to.be.closeTo(1, 0.002);
        }
    });

    test("is reciprocal, and at equal roughness is isotropic GGX", async (scene) => {
        const [forward, backward] = [
            await shade(scene, LIT),
            await shade(
                scene,
                LIT.map(([n, t, l, v, ...rest]) => [n, t, v, l, ...rest]),
            ),
        ];
        expect(worst(forward.map((result, i) => relativeError(result[2], backward[i][2])))).to.be.below(1e-4);
        const even = await shade(
            scene,
            LIT.map((row) => [...row.slice(0, 5), row[4]]),
        );
        const trowbridgeReitz = ([n, , l, v, r]) =>
            r ** 4 / (Math.PI * (dot(n, unit(plus(l, v))) ** 2 * (r ** 4 - 1) + 1) ** 2);
        expect(worst(even.map(([d], i) => relativeError(d, trowbridgeReitz(LIT[i]))))).to.be.below(0.002);
    });

    test("is finite at roughness 0, with the light opposite the view and with no tangent, and D is 0 below the surface", async (scene) => {
        const down = [0, 0, -1];
        const [, , , below] = await shade(scene, [
            [Z, X, Z, Z, 0, 0],
            [Z, X, Z, down, 0.5, 0],
            [Z, [0, 0, 0], X, X, 0.3, 0.6],
            [Z, X, down, down, 0.5, 0.5],
        ]);
        expect(below[0]).to.equal(0);
    });

    test("a sphere with no tangents has no patch at its pole", async (scene) => {
        scene.activeCamera.position.set(0, 5, -0.01);
        scene.activeCamera.setTarget(B.Vector3.Zero());
        const feeds = {
            tangent: new S.TurnTangentBlock("grain").tangent,
            lightDirection: value([0, 1, 0]),
            roughnessX: value(0.7),
            roughnessY: value(0.4),
        };
        B.MeshBuilder.CreateSphere("sphere", { diameter: 3 }, scene).material = showing(
            scene,
            wire(new S.AnisotropicGGXBlock("ggx"), feeds).distribution,
        );
        const picture = await render(scene, 128);
        const peak = 1 / (Math.PI * 0.49 * 0.16);
        for (const i of range(16))
            expect(picture.at(62 + (i % 4), 62 + (i >> 2))[0]).to.be.within(0.85 * peak, 1.001 * peak);
    });

    test("takes a colour for f0, and glTF's strength gives its two roughnesses", async (scene) => {
        const [[x, y]] = await evaluate(scene, [[0.3, 0.5]], (roughness, strength) => {
            const { roughnessX, roughnessY } = wire(new S.AnisotropicRoughnessBlock("gltf"), { roughness, strength });
            return block("VectorMerger", { x: roughnessX, y: roughnessY }).xyOut;
        });
        expectClose([x * x, y], [0.09 * 0.75 + 0.25, 0.3], 1e-6);
        const [color] = await evaluate(scene, [[Z, X, 0.5, [1, 0.5, 0.25]]], (z, tangent, r, f0) => {
            return wire(new S.AnisotropicGGXBlock("ggx"), {
                normal: z,
                tangent,
                lightDirection: z,
                viewDirection: z,
                roughnessX: r,
                roughnessY: r,
                f0,
            }).specular;
        });
        expectClose(
            color,
            [1, 0.5, 0.25].map((f0) => lobe(Z, X, Z, Z, 0.5, 0.5, f0)[2]),
            1e-4,
        );
    });
});

onBackends("Tangents", (test) => {
    test("turn by an angle and by a direction map", async (scene) => {
        const results = await evaluate(
            scene,
            [
                [0, [1, 0.5, 1]],
                [Math.PI / 2, [1, 0.5, 1]],
                [Math.PI / 4, [1, 1, 0.5]],
            ],
            (angle, directionMap) => {
                const { tangent, strength } = wire(new S.TurnTangentBlock("turn"), { angle, directionMap });
                return block("VectorMerger", { xyzIn: tangent, w: strength }).xyzw;
            },
        );
        [
            [1, 0, 0, 1],
            [0, 1, 0, 1],
            [0, 1, 0, 0.5],
        ].forEach((expected, i) => expectClose(results[i], expected, 1e-3));
    });

    test("run in circles about a moved mesh's axis, with no uvs", async (scene) => {
        const disc = B.MeshBuilder.CreateDisc("disc", { radius: 1.5 }, scene);
        disc.removeVerticesData("uv");
        disc.position.x = 0.5;
        disc.material = showing(scene, wire(new S.RadialTangentBlock("spun"), { axis: value(Z) }).tangent);
        const tangents = await render(scene, 32);
        disc.material = showing(
            scene,
            wire(new S.DisplacementBlock("nowhere"), { height: value(0.5) }).output,
            transform(transform(attribute("position"), system("World")), system("ViewProjection")),
        );
        expect(
            worst(tangents.pairs(await render(scene, 32)).map(([tangent, local]) => degrees(tangent, cross(Z, local)))),
        ).to.be.below(0.05);
    });
});

const AXES = range(6).map((i) => range(3).map((axis) => (axis === i % 3 ? (i < 3 ? 1 : -1) : 0)));
const ALIGNED = AXES.flatMap((n) => AXES.filter((t) => !dot(n, t)).map((t) => [n, t]));
const nudged = (v) => unit(v.map((x) => x + random.pick([-1e-6, 1e-6])));

onBackends("Tangent frames through a 10:10:10:2 target", (test) => {
    const frames = [
        ...ALIGNED,
        ...range(8).flatMap(() => ALIGNED.map((frame) => frame.map(nudged))),
        ...range(50_000).map(randomFrame),
    ];
    const rows = frames.flatMap(([n, t]) => [1, -1].map((w) => [n, [...t, w]]));

    test("a target with a ratio has the screen's own pixels, after a resize too", (scene) => {
        const target = S.createTangentFrameTarget("frames", { ratio: 1 }, scene);
        for (const [width, height] of [
            [150, 90],
            [128, 128],
        ]) {
            scene.getEngine().setSize(width, height);
            expect(target.getSize()).to.deep.include({ width, height });
        }
    });

    for (const [name, normalBound, tangentBound] of [
        ["Quaternion", 0.23, 0.23],
        ["Octahedral", 0.1, 0.46],
    ]) {
        test(`${name} keeps ${rows.length} frames, the axis-aligned ones too, within ${normalBound}° and ${tangentBound}°`, async (scene) => {
            const encoding = S.TangentFrameEncoding[name];
            const [width, height] = sizeFor(rows.length);
            const target = S.createTangentFrameTarget("frames", { width, height }, scene);
            const [normal, tangent] = columnsOf(scene, rows);
            const writer = Object.assign(screenQuad(scene), {
                material: showing(
                    scene,
                    wire(Object.assign(new S.PackTangentFrameBlock("pack"), { encoding }), { normal, tangent }).output,
                    screenClip(),
                ),
            });
            target.renderList = [writer];
            await settle(scene);
            scene.customRenderTargets.length = 0;
            writer.dispose();

            const read = (output) => {
                const input = wire(new S.SampleMapBlock("read"), { source: imageOf(target) }).rgba;
                return drawRows(
                    scene,
                    showing(
                        scene,
                        wire(Object.assign(new S.UnpackTangentFrameBlock("unpack"), { encoding }), { input })[output],
                        screenClip(),
                    ),
                    rows.length,
                );
            };
            const [normals, tangents, bitangents, coverage] = [
                await read("normal"),
                await read("tangent"),
                await read("bitangent"),
                await read("coverage"),
            ];
            expect(worst(rows.map(([n], i) => degrees(normals[i], n)))).to.be.below(normalBound);
            expect(worst(rows.map(([, t], i) => degrees(tangents[i], t)))).to.be.below(tangentBound);
            expect(
                rows.every(([, t], i) => tangents[i][3] === (name === "Octahedral" ? t[3] : 1) && coverage[i][0] === 1),
            ).to.equal(true);
            expect(
                worst(bitangents.map((b, i) => norm(plus(b, times(cross(normals[i], tangents[i]), -tangents[i][3]))))),
            ).to.be.below(1e-5);
        });

        test(`a post-process lights ${name} frames as the forward material does`, async (scene) => {
            const options = {
                encoding: S.TangentFrameEncoding[name],
                lightDirection: new B.Vector3(0.5, 0.6, -1),
                lightColor: new B.Color3(2, 2, 2),
                roughnessX: 0.7,
                roughnessY: 0.35,
                angle: 0.4,
            };
            scene.activeCamera.position.set(2, 2, -4);
            scene.activeCamera.setTarget(B.Vector3.Zero());
            const torus = B.MeshBuilder.CreateTorus("torus", { diameter: 2.4, thickness: 1, tessellation: 48 }, scene);
            torus.material = S.createForwardLightingMaterial("forward", scene, options);
            const clear = [0, 0.2, 0.4, 1];
            const forward = await render(scene, 128, 128, { clear });

            const target = S.createTangentFrameTarget("frames", { ratio: 1 }, scene);
            target.renderList = [torus];
            target.setMaterialForRendering(torus, S.createTangentFrameMaterial("frames", scene, options));
            torus.material = new B.StandardMaterial("overdrawn", scene);
            const postProcess = S.createDeferredLightingMaterial("lighting", scene, target, options).createPostProcess(
                scene.activeCamera,
            );
            await settle(scene, () => postProcess.isReady() && target.isReadyForRendering());
            const differences = (await (await render(scene, 128, 128, { clear })).keep(`deferred ${name}`)).differences(
                forward,
            );
            expect(forward.pixels.filter(([red]) => red > 0.5).length).to.be.above(100);
            expect(worst(differences)).to.be.below(4);

            // Each material builds again, one in a render target and one in a post-process.
            const missAfterSwitching = async (Class) => {
                const switched = scene.materials
                    .flatMap(({ attachedBlocks = [] }) => attachedBlocks)
                    .find((made) => made instanceof Class);
                switched.encoding = 1 - switched.encoding;
                for (let i = 0; i < 6; i++) await pause(10).then(() => frame(scene));
                return worst((await render(scene, 128, 128, { clear })).differences(forward));
            };
            expect(await missAfterSwitching(S.PackTangentFrameBlock)).to.be.above(50);
            expect(await missAfterSwitching(S.UnpackTangentFrameBlock)).to.be.below(4);
        });
    }
});
