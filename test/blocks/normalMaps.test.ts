import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends, setHandedness } from "../harness/backends.js";
import {
    attribute,
    byteTexture,
    direction,
    evaluate,
    imageOf,
    mul,
    op,
    screenClip,
    screenQuad,
    showing,
    split,
    system,
    value,
    wire,
} from "../harness/graphs.js";
import { degrees, expectClose, norm, pack, percentile, plus, times, unit, unpack, worst } from "../harness/numbers.js";
import { bumps, pbrNormals } from "../harness/pbr.js";
import { render } from "../harness/render.js";
import { vertexData } from "../harness/vertices.js";

const adjusted = (settings, feeds) => wire(Object.assign(new S.NormalMapAdjustBlock("adjust"), settings), feeds).output;
const sampled = (texture, content = S.MapContent.Data) =>
    wire(Object.assign(new S.SampleMapBlock("map"), { content }), { source: imageOf(texture) }).rgb;
const applied = (feeds, settings = {}) =>
    wire(Object.assign(new S.ApplyNormalMapBlock("apply"), settings), feeds).output;
const anglesBetween = (a, b) => a.pairs(b).map(([x, y]) => degrees(x, y));

async function onQuad(scene, port, prepare = (_quad) => {}) {
    const quad = Object.assign(screenQuad(scene), { material: showing(scene, port, screenClip()) });
    prepare(quad);
    const { center } = await render(scene, 8);
    quad.dispose();
    return center;
}

onBackends("NormalMapAdjustBlock", (test) => {
    test("flips a green-down detail before RNM", async (scene) => {
        const [n] = await evaluate(
            scene,
            [
                [
                    [0.5, 0.8, 0.9],
                    [0.5, 0.2, 0.9],
                ],
            ],
            (base, input) =>
                wire(new S.RNMBlendBlock("rnm"), { base, detail: adjusted({ flipGreen: true }, { input }) }).output,
        );
        expectClose(unpack(n), [0, 0.96, 0.28], 1e-5);
    });

    test("derives z from two channels", async (scene) => {
        const [plain, overlong] = (
            await evaluate(scene, [[[0.8, 0.5, 0]], [[1, 1, 0]]], (input) => adjusted({ deriveZ: true }, { input }))
        ).map(unpack);
        expectClose(plain, [0.6, 0, 0.8], 1e-6);
        expect(norm(overlong)).to.be.closeTo(1, 1e-6);
    });

    test("rotation makes a map on turned uvs shade as its height does", async (scene) => {
        const turned = op("Rotate2d", [attribute("uv"), 0.7]);
        const byHeight = wire(new S.HeightGradientBlock("height"), { height: mul(split(turned).x, 1.5) }).gradient;
        const expected = await onQuad(
            scene,
            wire(new S.ResolveGradientBlock("resolve"), { gradient: byHeight }).output,
        );
        // The quad is 2 across, so that height rises by 0.75 in each unit.
        const normalMap = adjusted({}, { input: value(pack([-0.6, 0, 0.8])), rotation: value(0.7) });
        expect(degrees(await onQuad(scene, applied({ normalMap })), expected)).to.be.below(0.05);
    });
});

function sphereWith(scene, { tangents, mirroredUvs }) {
    const sphere = B.MeshBuilder.CreateSphere("sphere", { diameter: 3, segments: 48 }, scene);
    if (mirroredUvs)
        sphere.setVerticesData(
            "uv",
            vertexData(sphere, "uv", 2).flatMap(([u, v]) => [1 - u, v]),
        );
    const side = mirroredUvs ? -1 : 1;
    const around = ([u]) => [
        -Math.sin(2 * Math.PI * (mirroredUvs ? 1 - u : u)),
        0,
        -Math.cos(2 * Math.PI * (mirroredUvs ? 1 - u : u)),
    ];
    if (tangents)
        sphere.setVerticesData(
            "tangent",
            vertexData(sphere, "uv", 2).flatMap((uv) => [...times(around(uv), side), side]),
        );
    sphere.rotation.set(0.2, 0.5, 0.1);
    return sphere;
}

onBackends("ApplyNormalMapBlock", (test) => {
    for (const isRightHanded of [false, true]) {
        for (const tangents of [true, false]) {
            test(`shades as PBRMaterial does ${tangents ? "with" : "without"} tangents, ${isRightHanded ? "right" : "left"}-handed: mirrored uvs, a mirrored mesh, back faces`, async (scene) => {
                setHandedness(scene, isRightHanded);
                const bumpTexture = Object.assign(bumps(scene), { level: 1.5 });
                const situations = [
                    {},
                    { mirroredUvs: true, invertX: true },
                    { scaleX: -1, invertY: true },
                    { inside: true, twoSided: true },
                    { inside: true },
                    { scaleX: -1, twoSided: true },
                ];
                for (const {
                    mirroredUvs,
                    scaleX = 1,
                    inside = false,
                    twoSided = false,
                    invertX = false,
                    invertY = false,
                } of situations) {
                    const sphere = sphereWith(scene, { tangents, mirroredUvs });
                    sphere.scaling.x = scaleX;
                    scene.activeCamera.minZ = inside ? 5 : 0.1;
                    // With culling off, PBRMaterial knows which face is the front only if it is told the orientation.
                    const flags = {
                        sideOrientation: sphere.sideOrientation,
                        invertNormalMapX: invertX,
                        invertNormalMapY: invertY,
                        twoSidedLighting: twoSided,
                    };
                    sphere.material = Object.assign(new B.PBRMaterial("stock", scene), {
                        bumpTexture,
                        backFaceCulling: false,
                        ...flags,
                    });
                    const expected = await pbrNormals(scene, 64);
                    sphere.material = showing(
                        scene,
                        applied(
                            { normalMap: sampled(bumpTexture), strength: value(1.5) },
                            { invertX, invertY, twoSided },
                        ),
                    );
                    expect(
                        percentile(anglesBetween(await render(scene, 64), expected), 0.99),
                        JSON.stringify({ mirroredUvs, scaleX, inside, twoSided }),
                    ).to.be.below(1);
                    sphere.dispose();
                }
            });
        }

        test(`by default red is rightward and green upward on a MeshBuilder plane, ${isRightHanded ? "right" : "left"}-handed`, async (scene) => {
            scene.useRightHandedSystem = isRightHanded;
            const normal = await onQuad(scene, applied({ normalMap: value(pack(unit([0.3, 0.5, 1]))) }), (quad) =>
                quad.removeVerticesData("tangent"),
            );
            expect(degrees(normal, [0.3, 0.5, -1])).to.be.below(0.01);
        });
    }

    test("a mesh with no uvs or tangents keeps a flat map flat", async (scene) => {
        expectClose(
            await onQuad(scene, applied({}), (quad) =>
                ["tangent", "uv"].forEach((kind) => quad.removeVerticesData(kind)),
            ),
            [0, 0, -1],
            1e-6,
        );
    });

    test("a normal read by SampleMapBlock follows its texture's mirroring and rotation", async (scene) => {
        for (const settings of [{ uScale: -2 }, { wAng: 0.9 }]) {
            const ramp = Object.assign(
                byteTexture(scene, 256, (u) => [u], { mipmaps: false }),
                { uOffset: 0.1, ...settings },
            );
            const slope = wire(new S.HeightGradientBlock("height"), {
                height: wire(new S.SampleMapBlock("ramp"), { source: imageOf(ramp) }).r,
            }).gradient;
            const [x, y] = await onQuad(scene, slope);
            const map = Object.assign(
                byteTexture(scene, 2, () => pack([-0.6, 0, 0.8])),
                settings,
            );
            const [nx, ny] = await onQuad(scene, applied({ normalMap: sampled(map, S.MapContent.Normal) }));
            expect(degrees([nx, ny, 0], [-x, -y, 0])).to.be.below(2);
        }
    });
});

onBackends("Surface gradients", (test) => {
    const resolved = (...gradients) =>
        wire(
            new S.ResolveGradientBlock("resolve"),
            Object.fromEntries(gradients.map((gradient, i) => [i ? `gradient${i + 1}` : "gradient", gradient])),
        ).output;
    const fromMap = (normal, feeds = {}) =>
        wire(new S.NormalMapGradientBlock("map"), { normalMap: value(pack(unit(normal))), ...feeds }).gradient;

    test("one from a map resolves to what ApplyNormalMapBlock gives", async (scene) => {
        const sphere = sphereWith(scene, { tangents: true });
        const texture = bumps(scene);
        sphere.material = showing(scene, applied({ normalMap: sampled(texture) }));
        const expected = await render(scene, 64);
        sphere.material = showing(
            scene,
            resolved(wire(new S.NormalMapGradientBlock("map"), { normalMap: sampled(texture) }).gradient),
        );
        expect(percentile(anglesBetween(await render(scene, 64), expected), 0.99)).to.be.below(0.1);
    });

    test("add as slopes, in any order, across uv sets", async (scene) => {
        const quarterTurned = (quad) =>
            quad.setVerticesData(
                "uv2",
                vertexData(quad, "uv", 2).flatMap(([u, v]) => [v, -u]),
            );
        const parts = () => [
            fromMap([0.4, 0, 1]),
            fromMap([0.3, 0, 1], { uv: attribute("uv2") }),
            wire(new S.HeightGradientBlock("height"), { height: split(attribute("position")).x, scale: value(0.1) })
                .gradient,
            wire(new S.ObjectNormalGradientBlock("object"), {
                normalMap: value(pack(unit([0, 0.2, -1]))),
                strength: value(2),
            }).gradient,
        ];
        for (const ordered of [parts(), parts().reverse()]) {
            expect(
                degrees(await onQuad(scene, resolved(...ordered), quarterTurned), [0.4 - 0.1, 0.3 + 0.4, -1]),
            ).to.be.below(0.01);
        }
    });

    test("a triplanar map tilts a sphere as the projected heights would", async (scene) => {
        const sphere = sphereWith(scene, {});
        const source = imageOf(byteTexture(scene, 2, () => pack(unit([-0.3, -0.2, 1]))));
        sphere.material = showing(
            scene,
            wire(new S.TriplanarGradientBlock("triplanar"), { source, sharpness: value(2) }).gradient,
        );
        const gradients = await render(scene, 32);
        sphere.material = showing(scene, direction(attribute("normal"), system("World")));
        for (const [gradient, plain] of gradients.pairs(await render(scene, 32))) {
            const n = unit(plain);
            const rise = [
                [0, 0.2, 0.3],
                [0.3, 0, 0.2],
                [0.3, 0.2, 0],
            ]
                .map((slope, i) => times(slope, n[i] ** 2))
                .reduce(plus);
            expectClose(gradient, plus(rise, times(n, -rise.reduce((total, x, i) => total + x * n[i], 0))), 0.006);
        }
    });

    test("a cross-fade mixes slopes", async (scene) => {
        const masks = [0, 0.25, 1];
        const results = await evaluate(
            scene,
            masks.map((mask) => [pack(unit([2, 0, 1])), pack(unit([0, 0.4, 1])), mask]),
            (from, to, mask) => wire(new S.NormalCrossFadeBlock("fade"), { from, to, mask }).output,
        );
        expect(worst(masks.map((mask, i) => degrees(unpack(results[i]), [2 * (1 - mask), 0.4 * mask, 1])))).to.be.below(
            0.01,
        );
    });
});
