import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import {
    attribute,
    block,
    byteTexture,
    direction,
    evaluate,
    imageOf,
    mul,
    showing,
    system,
    value,
    wire,
    preciseMaterial,
} from "../harness/graphs.js";
import { strengthened, weighted, weightsOf } from "../harness/layerReference.js";
import { clamp01, degrees, expectClose, pack, percentile, range, unit, unpack, worst } from "../harness/numbers.js";
import { render, UNDRAWN } from "../harness/render.js";

const wavy = (u, v, k) =>
    0.5 + 0.5 * Math.sin(2 * Math.PI * ((3 + k) * u + 2 * v)) * Math.cos(2 * Math.PI * (5 * v - k * u));

/** Fine stripes in every map, so that a wrong mipmap shows. */
const mapsOf = (scene, i) => ({
    albedoHeight: byteTexture(
        scene,
        128,
        (u, v) => [wavy(8 * u, 4 * v, i), (i + 1) / 6, wavy(v, u, i + 1), wavy(u, v, i)],
        { gammaSpace: true },
    ),
    normalRoughness: byteTexture(scene, 128, (u, v) => [
        ...pack(unit([wavy(4 * u, 4 * v, i) - 0.5, wavy(v, u, i) - 0.5, 1])),
        wavy(6 * v, 6 * u, i + 2),
    ]),
});

function paintedGround(scene) {
    const ground = B.MeshBuilder.CreateGround("ground", { width: 40, height: 40, subdivisions: 24 }, scene);
    const patch = (i, k) => clamp01(2.2 * wavy((i % 25) / 70, Math.floor(i / 25) / 90, k) - 0.9);
    ground.setVerticesData(
        "color",
        range(625).flatMap((i) => [patch(i, 0), patch(i, 1), patch(i, 2), 1 - patch(i, 3)]),
    );
    return ground;
}

const VIEWS = {
    near: [
        [1, 2.5, -2],
        [1, 0, 0],
    ],
    far: [
        [0, 45, -20],
        [0, 0, 0],
    ],
    grazing: [
        [0, 0.6, -19],
        [3, 0, 0],
    ],
};
const CURVES = {
    paintCurve: [
        { x: 0, y: 0, rightSlope: 0.3 },
        { x: 1, y: 1 },
    ],
    heightCurve: [
        { x: 0, y: 1.15 },
        { x: 0.5, y: 0.4 },
        { x: 1, y: 0.1 },
    ],
};

onBackends("HeightBlendBlock", (test) => {
    test("full paint covers the highest points, seen in perspective", async (scene) => {
        const ground = B.MeshBuilder.CreateGround("ground", { width: 40, height: 40, subdivisions: 7 }, scene);
        ground.setVerticesData("color", Array(64).fill([1, 0, 0, 1]).flat());
        const base = wire(new S.HeightLayerBlock("base"), { height: imageOf(byteTexture(scene, 4, () => [1])) }).layer;
        ground.material = showing(
            scene,
            wire(new S.HeightBlendBlock("blend"), { base, layer1: new S.HeightLayerBlock("layer").layer }).weights,
        );
        scene.activeCamera.position.set(3, 5, -17);
        scene.activeCamera.setTarget(B.Vector3.Zero());
        const shares = (await render(scene, 64)).pixels.map(([share]) => share).filter((share) => share !== UNDRAWN);
        expect(shares.length).to.be.above(1000);
        expect(shares.filter((share) => share !== 1).length).to.equal(0);
    });

    for (const mode of ["Burn", "HeightPerLayer"]) {
        for (const [count, isPacked] of [
            [2, false],
            [5, true],
            [5, false],
        ]) {
            test(`${count} ${isPacked ? "packed" : "separate"} sets in mode ${mode} are within 1/255 of the reference: near, far and grazing`, async (scene) => {
                const ground = paintedGround(scene);
                const sets = range(count).map((i) => ({
                    ...mapsOf(scene, i),
                    tiling: 5 + i,
                    strength: 1 + i / 2,
                    sharpness: 1 + i,
                    ...(i === 1 && CURVES),
                }));
                const blend = () => {
                    const [base, layer1, layer2, layer3, layer4] = sets.map(
                        ({ albedoHeight, normalRoughness, tiling, strength, sharpness, paintCurve, heightCurve }) => {
                            const [color, bumps] = [imageOf(albedoHeight), imageOf(normalRoughness)];
                            const settings = {
                                heightChannel: S.MapChannel.Alpha,
                                roughnessChannel: S.MapChannel.Alpha,
                                ...(paintCurve && { paintCurve, heightCurve }),
                            };
                            const feeds = {
                                albedo: color,
                                normal: bumps,
                                height: isPacked ? color : imageOf(albedoHeight),
                                roughness: bumps,
                            };
                            return wire(Object.assign(new S.HeightLayerBlock("layer"), settings), {
                                ...feeds,
                                tiling: value(tiling),
                                normalStrength: value(strength),
                                sharpness: value(sharpness),
                            }).layer;
                        },
                    );
                    return wire(Object.assign(new S.HeightBlendBlock("blend"), { mode: S.HeightBlendMode[mode] }), {
                        base,
                        layer1,
                        layer2,
                        layer3,
                        layer4,
                    });
                };
                const sampled = (texture, tiling) =>
                    showing(
                        scene,
                        wire(Object.assign(new B.TextureBlock("plain", true), { texture }), {
                            uv: mul(attribute("uv"), tiling),
                        }).rgba,
                        undefined,
                        preciseMaterial(scene),
                    );
                const both = (made, three, one) =>
                    showing(scene, block("VectorMerger", { xyzIn: made[three], w: made[one] }).xyzw);
                const materials = [
                    both(blend(), "albedo", "roughness"),
                    both(blend(), "normal", "height"),
                    showing(scene, blend().weights),
                    showing(scene, attribute("color")),
                    ...sets.flatMap((set) => [
                        sampled(set.albedoHeight, set.tiling),
                        sampled(set.normalRoughness, set.tiling),
                    ]),
                ];

                for (const [view, [eye, target]] of Object.entries(VIEWS)) {
                    scene.activeCamera.position.fromArray(eye);
                    scene.activeCamera.setTarget(B.Vector3.FromArray(target));
                    const pictures = [];
                    for (ground.material of materials) pictures.push((await render(scene, 64)).pixels);
                    const [albedos, normals, shares, paints, ...texels] = pictures;
                    const errors = paints.flatMap((paint, at) => {
                        if (paint[0] === UNDRAWN) return [];
                        const [colors, bumps] = [0, 1].map((map) => sets.map((_, i) => texels[2 * i + map][at]));
                        const weights = weightsOf(
                            mode,
                            sets.map((set, i) => ({ ...set, height: colors[i][3] })),
                            paint,
                        );
                        const expected = [
                            ...weighted(
                                weights,
                                colors.map((color, i) => [
                                    ...color.slice(0, 3).map((channel) => channel ** 2.2),
                                    bumps[i][3],
                                ]),
                            ),
                            ...pack(
                                unit(
                                    weighted(
                                        weights,
                                        bumps.map((texel, i) => strengthened(unpack(texel), sets[i].strength)),
                                    ),
                                ),
                            ),
                            ...weighted(
                                weights,
                                colors.map((color) => [color[3]]),
                            ),
                            ...weights.slice(1),
                        ];
                        const actual = [...albedos[at], ...normals[at], ...shares[at]];
                        return [255 * Math.max(...expected.map((wanted, i) => Math.abs(actual[i] - wanted)))];
                    });
                    expect(errors.length, view).to.be.above(1500);
                    expect(worst(errors), view).to.be.below(1);
                }
            });
        }

        test(`what a layer omits comes from below, times its tint, in mode ${mode}`, async (scene) => {
            const solid = (color) => imageOf(byteTexture(scene, 2, () => color));
            const rows = [[[0, 1, 0, 1]], [[1, 0, 0, 1]], [[0, 0, 0, 1]]];
            const results = await evaluate(scene, rows, (paint) => {
                const base = wire(new S.HeightLayerBlock("stone"), {
                    albedo: solid([0.8, 0.6, 0.4]),
                    roughness: value(0.9),
                    height: solid([0.2]),
                }).layer;
                const layer1 = wire(new S.HeightLayerBlock("sand"), { albedo: solid([0.2, 0.4, 1]) }).layer;
                const layer2 = wire(new S.HeightLayerBlock("puddle"), {
                    tint: value([0.5, 0.5, 0.5]),
                    roughness: value(0.1),
                }).layer;
                const blend = wire(Object.assign(new S.HeightBlendBlock("blend"), { mode: S.HeightBlendMode[mode] }), {
                    paint,
                    base,
                    layer1,
                    layer2,
                });
                return block("VectorMerger", { xyzIn: blend.albedo, w: blend.roughness }).xyzw;
            });
            [
                [0.4, 0.3, 0.2, 0.1],
                [0.2, 0.4, 1, 0.9],
                [0.8, 0.6, 0.4, 0.9],
            ].forEach((expected, i) => expectClose(results[i], expected, 1e-4));
        });
    }

    test("with a height per layer, a tint darkens whatever the layers below it show", async (scene) => {
        const paints = [
            [0, 1, 0, 1],
            [0.002, 1, 0, 1],
            [1, 1, 0, 1],
            [0.5, 1, 0, 1],
            [1, 0.5, 0, 1],
            [1, 0, 0, 1],
            [0, 1, 1, 1],
        ];
        const expected = [
            [0, 0.2, 0, 0.1],
            [0, 0.2, 0, 0.1],
            [0.2, 0, 0, 0.1],
            [0.1, 0.1, 0, 0.1],
            [0.6, 0, 0, 0.5],
            [1, 0, 0, 0.9],
            [0, 0, 1, 0.7],
        ];
        const solid = (color) => imageOf(byteTexture(scene, 2, () => color));
        // The same height, from a map or from below.
        for (const height of [() => undefined, () => solid([0.6])]) {
            const rows = paints.flatMap((paint) => [[paint], [paint]]);
            const results = await evaluate(scene, rows, (paint) => {
                const layer = (feeds) => wire(new S.HeightLayerBlock("layer"), feeds).layer;
                const blend = wire(
                    Object.assign(new S.HeightBlendBlock("blend"), { mode: S.HeightBlendMode.HeightPerLayer }),
                    {
                        paint,
                        base: layer({ albedo: solid([0, 1, 0]), roughness: value(0.9), height: solid([0.6]) }),
                        layer1: layer({ albedo: solid([1, 0, 0]), height: height() }),
                        layer2: layer({ tint: value([0.2, 0.2, 0.2]), roughness: value(0.1), height: height() }),
                        layer3: layer({ albedo: solid([0, 0, 1]), roughness: value(0.7), height: height() }),
                    },
                );
                return block("VectorMerger", { xyzIn: blend.albedo, w: blend.roughness }).xyzw;
            });
            expected.forEach((color, i) => expectClose(results[2 * i], color, 1e-4, `paint ${paints[i]}`));
        }
    });

    test("a layer with no roughness scales the one below", async (scene) => {
        const results = await evaluate(scene, [[[0, 0, 0, 1]], [[1, 0, 0, 1]]], (paint) => {
            const base = wire(new S.HeightLayerBlock("base"), { roughness: value(0.8) }).layer;
            const layer1 = wire(new S.HeightLayerBlock("damp"), { roughnessScale: value(0.25) }).layer;
            return wire(new S.HeightBlendBlock("blend"), { paint, base, layer1 }).roughness;
        });
        expectClose(
            results.map(([roughness]) => roughness),
            [0.8, 0.2],
            1e-5,
        );
    });

    test("texture arrays give each layer its slice", async (scene) => {
        const array = new B.RawTexture2DArray(
            Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255),
            1,
            1,
            3,
            B.Constants.TEXTUREFORMAT_RGBA,
            scene,
            false,
        );
        const results = await evaluate(scene, [[[0, 0, 0, 1]], [[1, 0, 0, 1]], [[1, 1, 0, 1]]], (paint) => {
            const albedo = imageOf(array);
            const [base, layer1, layer2] = range(3).map(
                (slice) => wire(new S.HeightLayerBlock("layer"), { albedo, slice: value(slice) }).layer,
            );
            return wire(new S.HeightBlendBlock("blend"), { paint, base, layer1, layer2 }).albedo;
        });
        results.forEach((color, i) =>
            expectClose(
                color,
                range(3).map((channel) => Number(channel === i)),
                1e-5,
            ),
        );
    });

    test("slope paints walls and not floors", async (scene) => {
        const sphere = B.MeshBuilder.CreateSphere("sphere", { diameter: 3 }, scene);
        const layer1 = wire(Object.assign(new S.HeightLayerBlock("cliff"), { channel: S.PaintChannel.Slope }), {
            sharpness: value(1),
        }).layer;
        sphere.material = showing(
            scene,
            wire(new S.HeightBlendBlock("blend"), {
                base: wire(new S.HeightLayerBlock("grass"), { height: value(0) }).layer,
                layer1,
            }).weights,
        );
        const weights = await render(scene, 48);
        sphere.material = showing(scene, direction(attribute("normal"), system("World")));
        expect(
            worst(
                weights
                    .pairs(await render(scene, 48))
                    .map(([[weight], normal]) => Math.abs(weight - Math.min(1, degrees(normal, [0, 1, 0]) / 90))),
            ),
        ).to.be.below(0.002);
    });

    for (const projection of ["FromAbove", "Triplanar"]) {
        test(`a layer projected ${projection} tilts the normal as its height would, on a turned and mirrored mesh`, async (scene) => {
            const sphere = B.MeshBuilder.CreateSphere("sphere", { diameter: 3 }, scene);
            sphere.rotation.set(0.5, 1, 2);
            sphere.scaling.x = -1;
            // The map of the height 0.3 u + 0.2 v.
            const normal = imageOf(byteTexture(scene, 2, () => pack(unit([-0.3, -0.2, 1]))));
            const base = wire(
                Object.assign(new S.HeightLayerBlock("rock"), { projection: S.LayerProjection[projection] }),
                { normal },
            ).layer;
            sphere.material = showing(
                scene,
                wire(new S.ApplyNormalMapBlock("apply"), {
                    normalMap: wire(new S.HeightBlendBlock("blend"), { base }).normal,
                }).output,
            );
            const mapped = await render(scene, 64);
            sphere.material = showing(scene, direction(attribute("normal"), system("World")));
            const errors = mapped.pairs(await render(scene, 64)).map(([actual, plain]) => {
                const n = unit(plain);
                const facing =
                    projection === "FromAbove"
                        ? [0, 1, 0]
                        : n.map((x) => x ** 4 / n.reduce((total, y) => total + y ** 4, 0));
                const rise = weighted(facing, [
                    [0, 0.2, 0.3],
                    [0.3, 0, 0.2],
                    [0.3, 0.2, 0],
                ]);
                const along = rise.reduce((total, x, i) => total + x * n[i], 0);
                return degrees(
                    actual,
                    n.map((x, i) => x - (rise[i] - along * x)),
                );
            });
            expect(percentile(errors, 0.99)).to.be.below(0.5);
        });
    }
});
