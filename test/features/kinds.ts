/** Each kind of material of ours, with the PBRMaterial and the hand-moved vertices that should draw the same. */
import * as B from "@babylonjs/core";
import * as S from "../../src/index.js";
import { mul } from "../../src/shader.js";
import { byteTexture, timesOne } from "../harness/graphs.js";
import { weighted, weightsOf } from "../harness/layerReference.js";
import { dot, minus, pack, plus, times, unit } from "../harness/numbers.js";

const TAU = 2 * Math.PI;
const wave = (turns, at) => 0.5 + 0.5 * Math.sin(TAU * turns * at);
const map = (scene, texelAt, size = 64) =>
    byteTexture(scene, size, texelAt, { mipmaps: false, isFilteredExactly: size === HEIGHT_SIZE });

const colorAt = (u, v) => [0.25 + 0.5 * wave(4, u), 0.2 + 0.4 * wave(2, v), 0.25];
const normalAt = (turns) => (u, v) => unit([0.6 * wave(3 * turns, u) - 0.3, 0.6 * wave(turns, v) - 0.3, 1]);
const heightAt = (u, v) => wave(3, u) * wave(1, v);
const HEIGHT_SIZE = 192;
/** Each vertex of the ring lies between four texels, of eight bits each. */
const storedHeightAt = (u, v) =>
    [0, 1, 2, 3].reduce(
        (sum, i) =>
            sum + Math.round(255 * heightAt(u + ((i % 2) - 0.5) / HEIGHT_SIZE, v + ((i >> 1) - 0.5) / HEIGHT_SIZE)),
        0,
    ) / 1020;
const paintAt = (u, v) => [wave(2, u), wave(1, v) * wave(1, u), 0, 1];
const EMISSION = new B.Color3(0.5, 0.3, 0.1);
const glowMap = (scene) =>
    Object.assign(
        map(scene, (u) => Array(3).fill(wave(3, u) ** 4)),
        { gammaSpace: true },
    );
const bumpMap = (scene, at = normalAt(1), size = 64) => map(scene, (u, v) => pack(at(u, v)), size);

function holes(scene) {
    const texture = map(scene, (u, v) => [...colorAt(u, v), wave(5, u) < 0.75 ? 1 : 0]);
    texture.updateSamplingMode(B.Texture.NEAREST_SAMPLINGMODE);
    return Object.assign(texture, { hasAlpha: true });
}

const pbr = (scene, settings) =>
    Object.assign(
        new B.PBRMaterial("stock", scene),
        { metallic: 0, roughness: 0.5, forceIrradianceInFragment: true },
        settings,
    );
const textured = (scene) =>
    pbr(scene, {
        albedoTexture: map(scene, colorAt),
        bumpTexture: bumpMap(scene),
        emissiveTexture: glowMap(scene),
        emissiveColor: EMISSION,
    });

/** Barré-Brisebois and Hill, "Blending in Detail". */
function reoriented(base, detail) {
    const [t, u] = [plus(base, [0, 0, 1]), [-detail[0], -detail[1], detail[2]]];
    return unit(minus(times(t, dot(t, u) / t[2]), u));
}

const LAYER_COLORS = [colorAt, (u) => [0.1, 0.2 + 0.3 * wave(3, u), 0.7], () => [0.7, 0.7, 0.6]];
const LAYER_HEIGHT = (u, v) => 0.1 + 0.3 * heightAt(u, v);
const bakedLayers = (u, v) =>
    weighted(
        weightsOf("Burn", [{ height: LAYER_HEIGHT(u, v) }, { sharpness: 1 }, { sharpness: 1 }], paintAt(u, v)),
        LAYER_COLORS.map((at) => at(u, v)),
    );

export const WAVELENGTH = 2.5;
const SEA = { wavelength: WAVELENGTH, amplitude: 0.2, steepness: 0.6, direction: 0 };

const WOBBLE = S.wobble({ amplitude: 0.15, wavelength: 2, speed: 0 });
const SOCKETS_OF_A_PLAIN_MATERIAL = [
    "albedo",
    "normal",
    "roughness",
    "metallic",
    "specular",
    "ambientOcclusion",
    "emissive",
];
const stillSea = () => S.oceanWaves(Object.assign(new S.WaveSet([SEA]), { time: 0 }));
const relief = (scene) => ({ height: map(scene, (u, v) => [heightAt(u, v)], HEIGHT_SIZE), scale: 0.3 });
const leaf = (texture, options) =>
    S.surfaceMaps({ albedo: texture, alpha: texture, roughness: 0.5, alphaCutoff: 0.5, twoSided: true, ...options });

function paintedLayers(scene) {
    const [base, ...layers] = LAYER_COLORS.map((at) => ({ albedo: map(scene, at), sharpness: 1 }));
    const blend = S.heightBlend({
        base: {
            albedo: base.albedo,
            height: map(scene, (u, v) => [LAYER_HEIGHT(u, v)]),
            normal: bumpMap(scene),
            roughness: 0.5,
        },
        layers,
    });
    return [blend, S.detailNormal({ detail: bumpMap(scene), tiling: 2 })];
}

/**
 * `ours` takes the stock material, as the scene's features have left it, and the options that they ask for.
 * `hosted` takes from the stock material what the graph is to give, and gives the sockets that go on it.
 * `hasFrame` says that its shading follows a tangent frame.
 * `move` gives a vertex's place from its rest position, normal and uv, in local space, and `moveInWorld` in world
 * space.
 */
export const KINDS = {
    conversion: {
        isConversion: true,
        hasFrame: true,
        stock: textured,
        ours: (source) => S.toNodeMaterial(source),
        hosted: () => timesOne(...SOCKETS_OF_A_PLAIN_MATERIAL),
    },
    wobble: {
        isConversion: true,
        hasFrame: true,
        stock: textured,
        ours: (source) => S.toNodeMaterial(source, WOBBLE),
        hosted: () => WOBBLE,
        move: ([x, y, z]) =>
            plus(
                [x, y, z],
                times(
                    [y, z, x].map((along) => Math.sin(Math.PI * along)),
                    0.15,
                ),
            ),
    },
    cutOut: {
        isTwoSided: true,
        stock: (scene) =>
            pbr(scene, {
                albedoTexture: holes(scene),
                transparencyMode: B.Material.MATERIAL_ALPHATEST,
                alphaCutOff: 0.5,
                backFaceCulling: false,
                twoSidedLighting: true,
            }),
        ours: ({ albedoTexture }, scene, options) =>
            S.createSurfaceMaterial("leaf", scene, leaf(albedoTexture, options)),
        hosted(stock) {
            const texture = stock.albedoTexture;
            // It starts as the material's own alpha, which may have faded below the usual cut-off.
            const alpha = S.formula((own, { sample }) => mul(own, sample(texture)[3]));
            const sockets = { ...leaf(texture, { alphaCutoff: 0.2 }), alpha };
            Object.assign(stock, {
                albedoTexture: null,
                transparencyMode: null,
                backFaceCulling: true,
                twoSidedLighting: false,
            });
            return sockets;
        },
    },
    layers: {
        paintAt,
        hasFrame: true,
        stock: (scene) =>
            pbr(scene, {
                // So that green is up and red is right, as ours reads them.
                invertNormalMapX: !scene.useRightHandedSystem,
                invertNormalMapY: !scene.useRightHandedSystem,
                albedoTexture: map(scene, bakedLayers, 128),
                bumpTexture: bumpMap(scene, (u, v) => reoriented(normalAt(1)(u, v), normalAt(2)(u, v)), 128),
            }),
        ours: (_stock, scene, options) =>
            S.createSurfaceMaterial("layers", scene, [...paintedLayers(scene), { options }]),
        hosted(stock, scene) {
            Object.assign(stock, { albedoTexture: null, bumpTexture: null });
            return paintedLayers(scene);
        },
    },
    displacement: {
        stock: (scene) => pbr(scene, { albedoTexture: map(scene, colorAt), forceIrradianceInFragment: false }),
        ours: ({ albedoTexture }, scene, options) =>
            S.createDisplacementMaterial("relief", scene, {
                albedo: albedoTexture,
                roughness: 0.5,
                ...relief(scene),
                ...options,
            }),
        hosted: (_stock, scene) => S.displacement(relief(scene)),
        move: (position, normal, [u, v], isVertex) =>
            plus(position, times(normal, 0.3 * ((isVertex ? storedHeightAt : heightAt)(u, v) - 0.5))),
    },
    ocean: {
        stock: (scene) =>
            pbr(scene, { albedoColor: new B.Color3(0.1, 0.4, 0.6), roughness: 0.4, forceIrradianceInFragment: false }),
        ours: ({ albedoColor }, scene, options) =>
            S.createSurfaceMaterial("sea", scene, [
                S.surfaceMaps({ albedo: albedoColor, roughness: 0.4, ...options }),
                stillSea(),
            ]),
        hosted: stillSea,
        moveInWorld([x, y, z]) {
            const phase = (TAU * x) / WAVELENGTH;
            return [x + SEA.steepness * SEA.amplitude * Math.cos(phase), y + SEA.amplitude * Math.sin(phase), z];
        },
    },
    brushedMetal: {
        hasFrame: true,
        stock(scene) {
            const material = pbr(scene, { metallic: 1, roughness: 0.45, albedoColor: new B.Color3(0.9, 0.7, 0.5) });
            Object.assign(material.anisotropy, { isEnabled: true, intensity: 0.8, angle: 0.6 });
            return material;
        },
        ours: ({ albedoColor }, scene, options) =>
            S.createBrushedMetalMaterial("brushed", scene, {
                albedo: albedoColor,
                roughness: 0.45,
                angle: 0.6,
                ...options,
            }),
        hosted(stock) {
            stock.anisotropy.isEnabled = false;
            return S.anisotropy({ angle: 0.6 });
        },
    },
};
