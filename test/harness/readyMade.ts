/** One of every ready-made material, with textures that survive saving and clocks that stand still. */
import * as B from "@babylonjs/core";
import * as S from "../../src/index.js";
import { add, mul, repeat, sin, when, xyz } from "../../src/shader.js";
import { pack, range, unit } from "./numbers.js";
import { environment, sun } from "./pbr.js";
import { render } from "./render.js";

/** A texture with an address, from a function of u and v that gives channels in 0..1. */
export function savableTexture(scene, texelAt, size = 16) {
    const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
    const texels = range(size * size).flatMap((i) =>
        [...texelAt(((i % size) + 0.5) / size, 1 - (Math.floor(i / size) + 0.5) / size), 1].slice(0, 4),
    );
    canvas.getContext("2d").putImageData(
        new ImageData(
            Uint8ClampedArray.from(texels, (channel) => 255 * channel),
            size,
        ),
        0,
        0,
    );
    return new B.Texture(canvas.toDataURL(), scene);
}

const wave = (turns, at) => 0.5 + 0.5 * Math.sin(2 * Math.PI * turns * at);
const colors = (scene) => savableTexture(scene, (u, v) => [0.4 + 0.5 * wave(2, u), 0.3 + 0.4 * wave(2, v), 0.3]);
const holes = (scene) => savableTexture(scene, (u, v) => [0.3, 0.7, 0.2, wave(3, u) * wave(2, v) > 0.15 ? 1 : 0.2]);
const heights = (scene) => savableTexture(scene, (u, v) => Array(3).fill(wave(3, u) * wave(2, v)));
const normals = (scene, turns = 2) =>
    savableTexture(scene, (u, v) => pack(unit([wave(turns, u) - 0.5, wave(turns, v) - 0.5, 1])));
const lighting = () => ({ lightDirection: new B.Vector3(1, 1, -1) });

function layers(scene, mode, projection = S.LayerProjection.UV) {
    return S.createHeightBlendMaterial("layers", scene, {
        mode,
        base: { albedo: colors(scene), normal: normals(scene), height: heights(scene), roughness: 0.8, projection },
        layers: [
            {
                albedo: new B.Color3(0.1, 0.2, 0.8),
                roughness: 0.3,
                height: 0.6,
                paintCurve: S.RemapCurve.Preset("smooth"),
            },
            { albedo: heights(scene), normal: normals(scene, 3), tiling: 2, projection },
        ],
    });
}

function coatedSource(scene) {
    const source = Object.assign(new B.PBRMaterial("source", scene), {
        albedoTexture: colors(scene),
        bumpTexture: normals(scene),
        metallic: 0.2,
        roughness: 0.5,
        emissiveColor: new B.Color3(0.3, 0.1, 0),
        emissiveTexture: heights(scene),
    });
    Object.assign(source.clearCoat, { isEnabled: true, roughness: 0.2 });
    return source;
}

const displaced = (scene, options) =>
    S.createDisplacementMaterial("relief", scene, {
        albedo: colors(scene),
        height: heights(scene),
        scale: 0.3,
        ...options,
    });
const stillWaves = () => Object.assign(new S.WaveSet({ count: 4, size: 2, seed: 2 }), { time: 1 });

export const READY_MADE = {
    plain: (scene) => S.createSurfaceMaterial("plain", scene),
    mapped: (scene) =>
        S.createSurfaceMaterial(
            "mapped",
            scene,
            S.surfaceMaps({ albedo: colors(scene), normal: normals(scene), roughness: 0.4, emissive: heights(scene) }),
        ),
    cutOut: (scene) =>
        S.createSurfaceMaterial(
            "leaf",
            scene,
            S.surfaceMaps({ albedo: colors(scene), alpha: holes(scene), alphaCutoff: 0.5, twoSided: true }),
        ),
    blended: (scene) =>
        S.createSurfaceMaterial("veil", scene, S.surfaceMaps({ albedo: colors(scene), alpha: 0.5, alphaBlend: true })),
    detailNormal: (scene) =>
        S.createDetailNormalMaterial("detail", scene, {
            normal: normals(scene),
            detail: normals(scene),
            tiling: 3,
            roughness: 0.4,
        }),
    burntLayers: (scene) => layers(scene, S.HeightBlendMode.Burn),
    layersByHeight: (scene) => layers(scene, S.HeightBlendMode.HeightPerLayer),
    triplanarLayers: (scene) => layers(scene, S.HeightBlendMode.Burn, S.LayerProjection.Triplanar),
    displacement: (scene) => displaced(scene),
    displacementPerPixel: (scene) => displaced(scene, { stage: S.RebuildNormalStage.Pixel }),
    bakedDisplacement: (scene) => displaced(scene, { normal: normals(scene) }),
    silhouette: (scene) => displaced(scene, { normal: normals(scene), mode: S.DisplacementMode.Silhouette }),
    brushedMetal: (scene) => S.createBrushedMetalMaterial("brushed", scene, { angle: 0.6, roughness: 0.4 }),
    spunMetal: (scene) =>
        S.createBrushedMetalMaterial("spun", scene, { spun: { axis: new B.Vector3(0, 0.3, 1) }, roughness: 0.4 }),
    ocean: (scene) =>
        S.createSurfaceMaterial("sea", scene, [
            S.surfaceMaps({ albedo: new B.Color3(0, 0.2, 0.4), roughness: 0.3 }),
            S.oceanWaves(stillWaves()),
        ]),
    wobble: (scene) => S.createSurfaceMaterial("jelly", scene, S.wobble({ amplitude: 0.1, speed: 0 })),
    tangentFrames: (scene) => S.createTangentFrameMaterial("frames", scene, { angle: 0.5 }),
    forwardLighting: (scene) => S.createForwardLightingMaterial("forward", scene, lighting()),
    deferredLighting: (scene) => S.createDeferredLightingMaterial("deferred", scene, colors(scene), lighting()),
    formulas: (scene) =>
        S.createSurfaceMaterial("formulas", scene, {
            position: S.formula((point, { uniform }) =>
                repeat(3, point, ([x, y, z]) => [add(x, mul(sin(mul(y, 3)), uniform("sway", 0.05))), y, z]),
            ),
            albedo: S.formula((_, { sampleColor, position }) =>
                when(position[1], xyz(sampleColor(colors(scene))), [0.1, 0.2, 0.6]),
            ),
        }),
    surfaceEnds: (scene) =>
        S.toNodeMaterial(coatedSource(scene), [
            S.wobble({ amplitude: 0.1, speed: 0 }),
            S.detailNormal({ detail: normals(scene), tiling: 3 }),
        ]),
    plugin(scene) {
        const source = coatedSource(scene);
        source.sheen.isEnabled = true;
        S.applySurface(source, [
            S.wobble({ amplitude: 0.1, speed: 0 }),
            S.surfaceMaps({ alpha: holes(scene), alphaCutoff: 0.5, twoSided: true }),
        ]);
        // So that its picture holds on a driver with no such filter.
        for (const texture of scene.textures) texture.anisotropicFilteringLevel = 1;
        return source;
    },
    conversion: (scene) => S.toNodeMaterial(coatedSource(scene)),
    wobblingConversion: (scene) => S.toNodeMaterial(coatedSource(scene), S.wobble({ amplitude: 0.1, speed: 0 })),
};

/** A painted ball under a sun and a sky. A post-process material lies over it. */
export async function portrait(material) {
    const scene = material.getScene();
    const ball = B.MeshBuilder.CreateSphere("ball", { diameter: 3.4, segments: 24 }, scene);
    const uvs = ball.getVerticesData("uv");
    ball.setVerticesData(
        "color",
        range(ball.getTotalVertices()).flatMap((i) => [wave(2, uvs[2 * i]), wave(1, uvs[2 * i + 1]) ** 2, 0.5, 1]),
    );
    if (material.mode === B.NodeMaterialModes.PostProcess) material.createPostProcess(scene.activeCamera);
    else ball.material = material;
    return render(scene, 64, 64, { clear: [0.1, 0.1, 0.15, 1] });
}

export function lightPortrait(scene) {
    sun(scene);
    environment(scene);
}
