import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { BACKENDS, CREATE_ENGINE } from "../harness/backends.js";
import { add, byteTexture, imageOf, mul, sin, split, vec3, wire, block } from "../harness/graphs.js";
import { percentile } from "../harness/numbers.js";
import { bumps, sun } from "../harness/pbr.js";
import { built, render } from "../harness/render.js";

const UNLIT = { options: { pbr: { unlit: true } } };
const TAU = 2 * Math.PI;

for (const backend of BACKENDS) {
    describe(`A floating origin on ${backend}`, () => {
        let engine;
        before(async () => (engine = await CREATE_ENGINE[backend]()));
        after(() => engine.dispose());

        /** Looks straight down on a ground around (x, z), over 8 units. */
        async function fromAbove(
            [x, z],
            materialIn,
            { useFloatingOrigin = true, read = (scene) => render(scene, 64) } = {},
        ) {
            engine.releaseEffects();
            const scene = new B.Scene(engine, { useFloatingOrigin });
            try {
                const view = {
                    mode: B.Camera.ORTHOGRAPHIC_CAMERA,
                    orthoLeft: -4,
                    orthoRight: 4,
                    orthoBottom: -4,
                    orthoTop: 4,
                    minZ: 1,
                    maxZ: 20,
                };
                Object.assign(new B.FreeCamera("camera", new B.Vector3(x, 10, z), scene), view).rotation.x =
                    Math.PI / 2;
                sun(scene);
                const ground = B.MeshBuilder.CreateGround("ground", { width: 16, height: 16, subdivisions: 64 }, scene);
                Object.assign(ground, {
                    position: new B.Vector3(x + 1, 0, z - 2),
                    material: await built(materialIn(scene)),
                });
                return await read(scene, ground);
            } finally {
                scene.dispose();
            }
        }

        const MOVERS = {
            "a wave set": () =>
                S.oceanWaves(
                    Object.assign(new S.WaveSet([{ wavelength: 12, amplitude: 1, steepness: 0, direction: 0 }]), {
                        time: 0,
                    }),
                ),
            "a socket of one's own": () => ({
                worldPosition: (position) =>
                    add(
                        position,
                        block("VectorMerger", { xyzIn: vec3(0, sin(mul(split(position).x, TAU / 12)), 0) }).xyzw,
                    ),
            }),
        };
        for (const [name, mover] of Object.entries(MOVERS)) {
            for (const x of [3, 6, 99_999]) {
                it(`${name} has the height sin(2πx/12) under a camera at x = ${x}, and bounds that hold it`, async () => {
                    const read = async (scene, ground) => {
                        const depths = scene
                            .enableDepthRenderer(undefined, false, true, B.Texture.NEAREST_SAMPLINGMODE, true)
                            .getDepthMap();
                        await render(scene, 64);
                        const { minimum, maximum } = ground.getBoundingInfo();
                        expect([minimum.y, maximum.y].map(Math.round)).to.deep.equal([-1, 1]);
                        const { width, height } = depths.getSize();
                        const [pixels, row] = [await depths.readPixels(), (height / 2) * width + width / 2];
                        const at = (i) => pixels[(i * pixels.length) / (width * height)];
                        return 10 - (at(row) + at(row - 1)) / 2;
                    };
                    const height = await fromAbove([x, 0], (scene) => S.createSurfaceMaterial("sea", scene, mover()), {
                        read,
                    });
                    expect(height).to.be.closeTo(Math.sin((TAU * x) / 12), 0.01);
                });
            }
        }

        const pattern = (scene) =>
            Object.assign(
                byteTexture(scene, 32, (u, v) => [0.5 + 0.5 * Math.sin(TAU * u), 0.5 + 0.5 * Math.cos(TAU * v), 0]),
                { uScale: 1.5 },
            );
        const projected = (projection) => (scene) =>
            S.createHeightBlendMaterial(
                "ground",
                scene,
                { base: { albedo: pattern(scene), projection, tiling: 0.25 }, layers: [{ albedo: B.Color3.Red() }] },
                UNLIT,
            );
        const PATTERNS = {
            "a layer from above": projected(S.LayerProjection.FromAbove),
            "a triplanar layer": projected(S.LayerProjection.Triplanar),
            "a triplanar normal": (scene) =>
                S.createSurfaceMaterial("ground", scene, {
                    worldNormal(worldNormal, graph) {
                        const { gradient } = wire(new S.TriplanarGradientBlock("detail"), {
                            source: imageOf(bumps(scene)),
                            tiling: S.uniform("tiling", 0.25),
                        });
                        return wire(new S.ResolveGradientBlock("resolve"), {
                            gradient,
                            worldNormal: graph.frame.worldNormal,
                        }).output;
                    },
                }),
        };
        for (const [name, materialIn] of Object.entries(PATTERNS)) {
            it(`${name} stays put, also 100 km out`, async () => {
                // Every pattern here repeats after 8 units.
                const expected = await fromAbove([3.25, 1.5], materialIn, { useFloatingOrigin: false });
                const elsewhere = await fromAbove([0, 0], materialIn, { useFloatingOrigin: false });
                expect(percentile(elsewhere.differences(expected), 0.5)).to.be.above(10);
                for (const far of [0, 1000, 100_000]) {
                    const picture = await fromAbove([far + 3.25, 1.5 - far], materialIn);
                    expect(percentile(picture.differences(expected), 0.99), `${far} out`).to.be.below(1.5);
                }
            });
        }
    });
}
