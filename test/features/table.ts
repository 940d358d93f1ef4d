/**
 * Babylon's features, in groups whose members exclude each other. A row is a function that sets the stage up, or:
 *   apply, before   run after and before the vertices and our material are made
 *   control         a set-up that the feature is compared against, where that is not the bare stage
 *   sceneOptions    for the scene's constructor
 *   suits           which kinds of material it means anything for
 *   needs           whether the engine has it
 * Groups are set up in this order, so meshes exist before what lists them.
 */
import * as B from "@babylonjs/core";
import * as T from "./setUps.js";
import { set, V } from "./setUps.js";

const { Material, Scene } = B;
const conversions = ({ isConversion }) => isConversion;
const webGL = (engine) => !engine.isWebGPU;
const withTangents = (s) => set(s, { hasTangents: true });
const fillMode = (mode) => ({
    before: withTangents,
    apply: (s) => set(s.material, { fillMode: mode }),
    control: { before: withTangents },
});
const FAR = { useFloatingOrigin: true, center: [100_000, 0, -100_000] };

// prettier-ignore
export const TABLE = {
    space: {
        "a right-handed scene": { sceneOptions: { isRightHanded: true } },
        "an orthographic camera": (s) => set(s.camera, { mode: B.Camera.ORTHOGRAPHIC_CAMERA, orthoLeft: -2.5, orthoRight: 2.5, orthoBottom: -2.5, orthoTop: 2.5 }),
        "a floating origin, 100 km out": { sceneOptions: FAR, control: { sceneOptions: { center: [4e7, 0, 4e7] } } },
        "a reversed depth buffer": { before: (s) => set(s.engine, { useReverseDepthBuffer: true }), apply: (s) => set(s.camera, { maxZ: 0 }), control: (s) => set(s.camera, { maxZ: 5 }) },
        "logarithmic depth": { before: (s) => [s.material, s.floor.material, s.post.material].map((one) => set(one, { useLogarithmicDepth: true })), apply: (s) => set(s.material, { useLogarithmicDepth: true }), control: (s) => set(s.floor.material, { useLogarithmicDepth: true }) },
        "two cameras": T.splitScreen,
        "multiview": { apply: T.multiview, needs: (engine) => !!engine.getCaps().multiview },
    },
    vertices: {
        "tangents": { before: withTangents, suits: ({ hasFrame }) => hasFrame },
        "an uneven scale": { before: (s) => set(s.mesh, { scaling: V(1.2, 1.5, 0.8) }) },
        "a mirrored mesh": { before: (s) => set(s.mesh, { scaling: V(1.2, -1.2, 1.2) }) },
        "a turned mesh": { before: (s) => set(s.mesh, { rotation: V(0.3, 1, 0.2) }) },
        "no normals": { apply: (s) => s.mesh.removeVerticesData("normal"), control: (s) => s.mesh.setVerticesData("normal", s.perVertex(() => [0, 1, 0])) },
        "vertex colours": { apply: (s) => T.vertexColors(s), suits: conversions },
    },
    animation: {
        "bones": (s) => T.skin(s),
        "bones in uniforms": (s) => T.skin(s, { inTexture: false }),
        "eight bones a vertex": (s) => T.skin(s, { influences: 8 }),
        "a baked animation": T.bakedAnimation,
        "morphs in a texture": (s) => T.morph(s, true),
        "morphs in attributes": (s) => T.morph(s, false),
        "morphed colours": { apply: (s) => [T.vertexColors(s), T.morph(s, true, (u) => [u, 0.2, 1, 1])], control: (s) => [T.vertexColors(s), T.morph(s, true)], suits: conversions },
        "a frozen material that moves": (s) => s.animate(2, (left) => [s.material.freeze(), s.mesh.position.copyFrom(s.at(0, 0.5 - left, 0))]),
    },
    copies: {
        "instances": T.instances,
        "thin instances": T.thinInstances,
        "instance colours": { apply: T.instanceColors, control: T.instances, suits: conversions },
        "clones": (s) => T.copies(s, () => s.mesh.clone("clone")),
        "a level of detail": T.levelOfDetail,
        "a multi-material": T.subMeshes,
    },
    fill: {
        "wireframe": fillMode(Material.WireFrameFillMode),
        "points": { ...fillMode(), apply: (s) => set(s.material, { pointsCloud: true, pointSize: 2 }) },
        "a point list": fillMode(Material.PointListDrawMode),
        "a line list": fillMode(Material.LineListDrawMode),
        "a line strip": fillMode(Material.LineStripDrawMode),
        "a line loop": { ...fillMode(Material.LineLoopDrawMode), needs: webGL },
        "front faces culled": { apply: (s) => set(s.material, { cullBackFaces: false }), suits: ({ isTwoSided }) => !isTwoSided },
    },
    transparency: {
        "a mesh's visibility": (s) => T.fade(s, "mesh", "visibility"),
        "a material's alpha": (s) => T.fade(s, "material", "alpha"),
        "additive blending": (s) => T.fade(s, "material", "alpha", { alphaMode: B.Constants.ALPHA_ADD }),
        "premultiplied alpha": (s) => T.fade(s, "material", "alpha", { alphaMode: B.Constants.ALPHA_PREMULTIPLIED }),
        "a depth prepass": (s) => T.fade(s, "material", "alpha", { needDepthPrePass: true }),
        "back faces first": { before: withTangents, apply: (s) => T.fade(s, "material", "alpha", { separateCullingPass: true, backFaceCulling: false }) },
        "order-independent transparency": (s) => [T.fade(s, "material", "alpha"), set(s.scene, { useOrderIndependentTransparency: true })],
        "vertex alpha": { apply: (s) => [T.vertexColors(s, (u) => 1 - u), set(s.mesh, { hasVertexAlpha: true })], control: (s) => T.vertexColors(s), suits: conversions },
        "a stencil": T.stencilled,
    },
    neighbors: {
        "debug lines": { before: T.debugLines },
        "a StandardMaterial": { before: (s) => T.crossedBy(s, new B.StandardMaterial("theirs", s.scene)) },
        "another NodeMaterial": { before: (s) => T.crossedBy(s, T.stockNodeMaterial(s)) },
        "an OpenPBRMaterial": { before: (s) => T.crossedBy(s, new B.OpenPBRMaterial("theirs", s.scene)) },
    },
    light: {
        "a hemispheric light": (s) => set(new B.HemisphericLight("sky", V(0, 1, 0), s.scene), { groundColor: B.Color3.Red(), intensity: 1.5 }),
        "a point light": (s) => T.point(s),
        "a spot light": T.spot,
        "a projected texture": T.projector,
        "an IES profile": T.iesSpot,
        "an area light": T.areaLight,
        "six lights": T.manyLights,
        "clustered lights": (s) => new B.ClusteredLightContainer("cluster", T.colouredPoints(s, 6), s.scene),
        "no environment": (s) => set(s.scene, { environmentTexture: null }),
        "a brighter, turned environment": (s) => [set(s.scene, { environmentIntensity: 2 }), s.scene.environmentTexture.getReflectionTextureMatrix().copyFrom(B.Matrix.RotationX(2))],
        "an irradiance map": T.irradianceMap,
    },
    shadow: {
        "hard shadows": (s) => T.shadows(s),
        "Poisson shadows": (s) => T.shadows(s, { usePoissonSampling: true }),
        "exponential shadows": (s) => T.shadows(s, { useExponentialShadowMap: true }),
        "blurred exponential shadows": (s) => T.shadows(s, { useBlurExponentialShadowMap: true }),
        "close exponential shadows": (s) => T.shadows(s, { useBlurCloseExponentialShadowMap: true }, T.spot(s)),
        "filtered shadows with a normal bias": (s) => T.shadows(s, { usePercentageCloserFiltering: true, normalBias: 0.005 }),
        "contact-hardening shadows": (s) => T.shadows(s, { useContactHardeningShadow: true }, T.spot(s)),
        "a point light's shadows": (s) => T.shadows(s, {}, T.point(s)),
        "cascades": (s) => T.cascades(s),
        "cascades fitted to the depth": (s) => T.cascades(s, { autoCalcDepthBounds: true, useContactHardeningShadow: true }),
        "cascades and a spot light's shadows": (s) => [T.cascades(s), T.shadows(s, { usePercentageCloserFiltering: true }, T.spot(s))],
        "soft shadows of what fades": (s) => [T.fade(s, "mesh", "visibility"), T.shadows(s, { transparencyShadow: true, enableSoftTransparentShadow: true, useBlurExponentialShadowMap: true })],
    },
    fog: {
        "linear fog": (s) => T.fog(s, Scene.FOGMODE_LINEAR),
        "exponential fog": (s) => T.fog(s, Scene.FOGMODE_EXP),
        "squared exponential fog": (s) => T.fog(s, Scene.FOGMODE_EXP2),
    },
    clipping: {
        "the scene's clip plane": (s) => set(s.scene, { clipPlane: T.plane(s, [0.6, 0.8, 0], 0.5) }),
        "six clip planes": T.sixPlanes,
        "a material's clip plane": (s) => set(s.material, { clipPlane3: T.plane(s, [0, 1, 0], 0.25) }),
    },
    reflection: {
        "a mirror that cuts it": { before: withTangents, apply: T.mirrorFloor },
        "a refraction texture": T.glassFloor,
        "a probe that sees it": T.chromeBall,
        "wearing a mirror": { before: T.wearMirror },
        "wearing a probe": { before: T.wearProbe },
    },
    layer: {
        "a glow layer": T.glow,
        "a highlight layer": T.highlight,
        "a later rendering group": { apply: (s) => [T.crossedBy(s, s.post.material), s.meshes.map((mesh) => mesh.isAnInstance || set(mesh, { renderingGroupId: 1 }))], control: (s) => T.crossedBy(s, s.post.material) },
    },
    post: {
        "tone mapping in the material": (s) => T.graded(s, T.ACES),
        "colour curves and a vignette": (s) => T.graded(s, { ...T.curves(), vignetteEnabled: true, vignetteWeight: 4 }),
        "an HDR stack with bloom": (s) => [T.pipeline(s, { bloomEnabled: true, bloomThreshold: 0.3, bloomKernel: 16, fxaaEnabled: true }), T.graded(s, T.ACES)],
        "multisampling": (s) => [T.pipeline(s, { samples: 4 }), T.graded(s, { exposure: 2 })],
        "depth of field": T.depthOfField,
        "ambient occlusion": T.ambientOcclusion,
        "screen-space reflections": T.screenReflections,
        "an object's motion blur": (s) => [T.motionBlur(s, true), T.slide(s)],
        "the camera's motion blur": (s) => [T.motionBlur(s, false), T.orbit(s)],
        "temporal antialiasing": (s) => [T.temporalAntialiasing(s), T.orbit(s, 12, 0.1)],
        "reprojecting temporal antialiasing": { apply: (s) => [T.temporalAntialiasing(s, { reprojectHistory: true }), T.orbit(s, 12, 0.1)], control: (s) => [T.temporalAntialiasing(s), T.orbit(s, 12, 0.1)] },
        "light shafts": T.lightShafts,
        "a neighbour that scatters": T.scatteringNeighbor,
    },
};

const asFeature = (row) => (typeof row === "function" ? { apply: row } : row);

export const featuresOf = (rows, group) =>
    Object.entries(rows).map(([name, row]) => ({
        suits: () => true,
        needs: () => true,
        ...asFeature(row),
        name,
        group,
        control: asFeature(row.control ?? {}),
    }));

export const FEATURES = Object.entries(TABLE).flatMap(([group, rows]) => featuresOf(rows, group));
