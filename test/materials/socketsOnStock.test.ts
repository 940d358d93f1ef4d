/** What `applySurface` draws, beside stock properties and beside the other host. */
import * as B from "@babylonjs/core";
import * as S from "../../src/index.js";
import { mul } from "../../src/shader.js";
import { onBackends } from "../harness/backends.js";
import { byteTexture, timesOne } from "../harness/graphs.js";
import { expectAlike, expectUnlike, litBall, pbrWith, pictureOf, stripes } from "../harness/hosts.js";
import { pack, unit } from "../harness/numbers.js";
import { bumps } from "../harness/pbr.js";
import { built } from "../harness/render.js";

const { Color3, Vector2, Vector3 } = B;
const set = Object.assign;
const constant = (value) => () => S.uniform("constant", value);
const TILT = pack(unit([0.4, -0.3, 1])).map((channel) => Math.round(255 * channel) / 255);
const tilted = (scene) => byteTexture(scene, 1, () => TILT);
const UPRIGHT = { invertNormalMapX: true, invertNormalMapY: true };
const coated = (material, settings) => set(material.clearCoat, { isEnabled: true, roughness: 0.2 }, settings);
const brushed = (material, settings) => set(material.anisotropy, { isEnabled: true, intensity: 0.8 }, settings);
const PIXEL_SOCKETS = Object.keys(S.SurfaceInputBlock.declaration.outputs);

/** The sockets; what sets the same on a stock material; and what both materials have first. */
// prettier-ignore
const CONSTANTS = {
    "albedo": [{ albedo: new Color3(0.1, 0.6, 0.3) }, (m) => set(m, { albedoColor: new Color3(0.1, 0.6, 0.3) })],
    "albedo, unlit": [{ albedo: new Color3(0.1, 0.6, 0.3) }, (m) => set(m, { albedoColor: new Color3(0.1, 0.6, 0.3) }), (m) => set(m, { unlit: true })],
    "roughness": [{ roughness: 0.2 }, (m) => set(m, { roughness: 0.2 })],
    "roughness, with nothing set": [{ roughness: 0.6 }, (m) => set(m, { roughness: 0.6 }), (m) => set(m, { metallic: null, roughness: null })],
    "roughness, in the specular workflow": [{ roughness: 0.6 }, (m) => set(m, { microSurface: 0.4 }), (m) => set(m, { metallic: null, roughness: null, reflectivityColor: new Color3(0.3, 0.3, 0.1) })],
    "metallic": [{ metallic: 0.8 }, (m) => set(m, { metallic: 0.8 })],
    "metallic, with nothing set": [{ metallic: 0.1 }, (m) => set(m, { metallic: 0.1 }), (m) => set(m, { metallic: null, roughness: null })],
    "specular": [{ specular: 0.2 }, (m) => set(m, { metallicF0Factor: 0.2 }), (m) => set(m, { roughness: 0.3 })],
    "ambientOcclusion": [{ ambientOcclusion: 0.2 }, (m, scene) => set(m, { ambientTexture: byteTexture(scene, 1, () => [0.2, 0.2, 0.2]) })],
    "emissive": [{ emissive: new Color3(0, 0.2, 0.4) }, (m) => set(m, { emissiveColor: new Color3(0, 0.2, 0.4) })],
    "alpha": [{ alpha: 0.4 }, (m) => set(m, { alpha: 0.4 })],
    "alpha, below the cut-off": [{ alpha: 0.2 }, (m) => set(m, { alpha: 0.2 }), (m) => set(m, { transparencyMode: B.Material.MATERIAL_ALPHATEST })],
    "alpha, above the cut-off": [{ alpha: 0.9 }, (m) => set(m, { alpha: 0.9 }), (m) => set(m, { alpha: 0.1, transparencyMode: B.Material.MATERIAL_ALPHATEST })],
    "normal": [{ normal: Color3.FromArray(TILT) }, (m, scene) => set(m, UPRIGHT, { bumpTexture: tilted(scene), forceIrradianceInFragment: true })],
    "normal, over a map": [{ normal: Color3.FromArray(TILT) }, (m, scene) => set(m, { bumpTexture: tilted(scene), forceIrradianceInFragment: true }), (m, scene) => set(m, { bumpTexture: bumps(scene) })],
    "anisotropy": [{ anisotropy: 0.3 }, (m) => brushed(m, { intensity: 0.3 }), (m) => brushed(set(m, { metallic: 1, roughness: 0.3 }))],
    "anisotropy, where there was none": [{ anisotropy: 0.8 }, brushed, (m) => set(m, { metallic: 1, roughness: 0.3 })],
    "anisotropyDirection": [{ anisotropyDirection: new Vector2(0.6, 0.8) }, (m) => brushed(m, { direction: new Vector2(0.6, 0.8) }), (m) => brushed(set(m, { metallic: 1, roughness: 0.3 }))],
    "clearCoat, where there was none": [{ clearCoat: 0.9, clearCoatRoughness: 0.2 }, (m) => coated(m, { intensity: 0.9 })],
    "clearCoatRoughness": [{ clearCoatRoughness: 0.7 }, (m) => coated(m, { roughness: 0.7 }), coated],
    "clearCoatNormal": [{ clearCoatNormal: Color3.FromArray(TILT) }, (m, scene) => coated(set(m, UPRIGHT), { bumpTexture: tilted(scene) }), coated],
    "clearCoatNormal, over a map": [{ clearCoatNormal: Color3.FromArray(TILT) }, (m, scene) => coated(m, { bumpTexture: tilted(scene) }), (m, scene) => coated(m, { bumpTexture: bumps(scene) })],
};

class Tint extends B.MaterialPluginBase {
    constructor(material) {
        super(material, "Tint", 200, {}, true, true);
    }
    isCompatible() {
        return true;
    }
    getCustomCode(stage, isWgsl) {
        return stage === "fragment"
            ? { CUSTOM_FRAGMENT_UPDATE_ALBEDO: `surfaceAlbedo *= vec3${isWgsl ? "f" : ""}(0.3, 1.0, 0.5);` }
            : null;
    }
}

function decal(material, scene) {
    scene.meshes[0].decalMap = { texture: stripes(scene, 5), isReady: () => true, dispose() {} };
    material.decalMap.isEnabled = true;
}

/** What a conversion would lose, and the maps that a graph's own values come from. */
// prettier-ignore
const KEPT = {
    "sheen": (m) => set(m.sheen, { isEnabled: true, color: new Color3(0.2, 0.3, 1) }),
    "transmission": (m) => set(m.subSurface, { isRefractionEnabled: true, indexOfRefraction: 1.4, refractionIntensity: 0.8 }),
    "iridescence": (m) => set(set(m, { metallic: 1 }).iridescence, { isEnabled: true }),
    "a decal map": decal,
    "another plugin": (m) => new Tint(m),
    "a detail map": (m, scene) => set(m.detailMap, { isEnabled: true, texture: stripes(scene, 6), bumpLevel: 0.5 }),
    "the specular workflow": (m, scene) => set(m, { metallic: null, roughness: null, microSurface: 0.7, reflectivityTexture: stripes(scene) }),
    "two sides, with the front culled": (m) => set(m, { backFaceCulling: false, twoSidedLighting: true, alpha: 0.6 }),
    "a mapped clear coat": (m, scene) => coated(m, { texture: stripes(scene), bumpTexture: set(bumps(scene), { level: 0.5 }), textureRoughness: stripes(scene, 2), useRoughnessFromMainTexture: false }),
    "mapped anisotropy": (m, scene) => brushed(set(m, { metallic: 1 }), { angle: 0.4, texture: stripes(scene) }),
    "coloured occlusion and emission": (m, scene) => set(m, { ambientTexture: stripes(scene), emissiveTexture: stripes(scene, 4), emissiveColor: new Color3(0.2, 0.2, 0.2), emissiveIntensity: 2 }),
    "a cut-out": (m) => [set(m, { alphaCutOff: 0.6, transparencyMode: B.Material.MATERIAL_ALPHATEST }), set(m.albedoTexture, { hasAlpha: true })],
};

const heights = (scene) =>
    byteTexture(scene, 64, (u, v) => Array(3).fill(0.5 + 0.5 * Math.sin(6 * Math.PI * u) * Math.sin(4 * Math.PI * v)));

/** Stock maths, noise and a texture, wired by hand. */
function stockBlocks(scene) {
    const texture = stripes(scene, 7);
    return {
        albedo(own, graph) {
            const noise = S.wire(new B.SimplexPerlin3DBlock("noise"), { seed: graph.position }).output;
            const texel = S.wire(set(new B.TextureBlock("map"), { texture, convertToLinearSpace: true }), {
                uv: graph.uv,
            }).rgb;
            const cells = S.wire(new B.WorleyNoise3DBlock("cells"), {
                seed: graph.position,
                jitter: S.uniform("jitter", 1),
            }).x;
            const gradient = S.wire(new B.ClampBlock("share"), {
                value: S.wire(new B.AddBlock("sum"), { left: noise, right: cells }).output,
            }).output;
            return S.wire(new B.LerpBlock("blend"), { left: own, right: texel, gradient }).output;
        },
    };
}

// prettier-ignore
const EFFECTS = {
    "a wobble": () => S.wobble({ amplitude: 0.1, speed: 0 }),
    "waves": () => S.oceanWaves(set(new S.WaveSet({ count: 4, size: 2, seed: 2 }), { time: 1 })),
    "displacement": (scene) => S.displacement({ height: heights(scene), scale: 0.2 }),
    "displacement per pixel": (scene) => [S.displacement({ height: heights(scene), scale: 0.2 }), { options: { stage: S.RebuildNormalStage.Pixel } }],
    "a silhouette": (scene) => S.displacement({ height: heights(scene), scale: 0.2, mode: S.DisplacementMode.Silhouette }),
    "a detail normal": (scene) => S.detailNormal({ detail: bumps(scene), tiling: 3 }),
    "layers over its own maps": (scene) => S.heightBlend({ base: { height: heights(scene) }, layers: [{ albedo: new Color3(0.1, 0.2, 0.8), roughness: 0.2, metallic: 1 }, { albedo: heights(scene), normal: bumps(scene), tiling: 2 }] }),
    "triplanar layers": (scene) => S.heightBlend({ layers: [{ albedo: heights(scene), normal: bumps(scene), projection: S.LayerProjection.Triplanar }] }),
    "a brushed grain": () => [S.surfaceMaps({ metallic: 1, roughness: 0.3 }), S.anisotropy({ angle: 0.6 })],
    "a spun grain": () => [S.surfaceMaps({ metallic: 1, roughness: 0.3 }), S.anisotropy({ spun: { axis: new Vector3(0, 0.3, 1) } })],
    "a world normal": () => ({ worldNormal: S.formula(([x, , z]) => [x, 0.3, z]) }),
    "stock blocks": stockBlocks,
};

const mapped = (scene) =>
    pbrWith(scene, {
        albedoTexture: stripes(scene),
        bumpTexture: bumps(scene),
        metallicTexture: stripes(scene, 2),
        metallic: 0.3,
    });

async function applied(material, sockets) {
    await built(S.applySurface(material, sockets).graph);
    return material;
}

onBackends("Sockets on a stock material", (test, backend) => {
    for (const [name, [values, setProperty, prepare]] of Object.entries(CONSTANTS)) {
        test(`a constant matches the stock property: ${name}`, async (scene) => {
            const ball = litBall(scene);
            const [ours, stock] = [pbrWith(scene), pbrWith(scene)];
            for (const material of [ours, stock]) prepare?.(material, scene);
            setProperty(stock, scene);
            const [before, expected] = [await pictureOf(ball, ours), await pictureOf(ball, stock)];
            expectUnlike(expected, before);
            await applied(
                ours,
                Object.fromEntries(Object.entries(values).map(([socket, value]) => [socket, constant(value)])),
            );
            await expectAlike(await pictureOf(ball, ours), expected, 1, `constant ${name} ${backend}`);
        });
    }

    for (const [name, addFeature] of Object.entries(KEPT)) {
        test(`sockets that change nothing keep ${name}`, async (scene) => {
            const ball = litBall(scene);
            const material = set(mapped(scene), { forceIrradianceInFragment: true });
            const plain = await pictureOf(ball, material);
            addFeature(material, scene);
            const expected = await pictureOf(ball, material);
            expectUnlike(expected, plain);
            // Babylon's anisotropic highlight ignores a normal map, even at no strength.
            const names = PIXEL_SOCKETS.filter(
                (socket) => material.anisotropy.isEnabled || !socket.startsWith("anisotropy"),
            );
            await applied(material, timesOne("position", ...names));
            await expectAlike(await pictureOf(ball, material), expected, 1, `kept ${name} ${backend}`);
        });
    }

    for (const [name, effect] of Object.entries(EFFECTS)) {
        for (const [which, make] of Object.entries({ plain: pbrWith, mapped })) {
            test(`both hosts draw ${name} alike, on a ${which} material`, async (scene) => {
                const ball = litBall(scene, { isPainted: /layers/.test(name) });
                const material = make(scene);
                const expected = await pictureOf(ball, await built(S.toNodeMaterial(material, effect(scene))));
                expectUnlike(expected, await pictureOf(ball, material));
                await expectAlike(
                    await pictureOf(ball, await applied(material, effect(scene))),
                    expected,
                    2,
                    `hosts ${name} ${which} ${backend}`,
                );
            });
        }
    }

    test("an OpenPBRMaterial's vertices move, with their normals, as if by hand", async (scene) => {
        const ball = litBall(scene);
        const make = () =>
            set(new B.OpenPBRMaterial("open", scene), { specularRoughness: 0.4, geometryNormalTexture: bumps(scene) });
        const moved = await pictureOf(
            ball,
            await applied(make(), { position: S.formula(([x, y, z]) => [x, mul(y, 0.5), z]) }),
        );
        ball.scaling.y = 0.5;
        await expectAlike(moved, await pictureOf(ball, make()), 2, `open moved ${backend}`);
    });

    test("an OpenPBRMaterial takes a normal, with or without a map of its own", async (scene) => {
        const ball = litBall(scene);
        const make = (geometryNormalTexture) =>
            set(new B.OpenPBRMaterial("open", scene), UPRIGHT, {
                specularRoughness: 0.4,
                geometryNormalTexture,
                forceIrradianceInFragment: true,
            });
        const expected = await pictureOf(ball, make(tilted(scene)));
        for (const own of [null, bumps(scene)]) {
            await expectAlike(
                await pictureOf(ball, await applied(make(own), { normal: constant(Color3.FromArray(TILT)) })),
                expected,
                2,
                `open normal ${backend}`,
            );
        }
    });
});
