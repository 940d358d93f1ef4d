/** What the rows of the table are written with. Each takes the stage first. */
import * as B from "@babylonjs/core";
import { MultiviewRenderTarget } from "@babylonjs/core/Materials/Textures/MultiviewRenderTarget.js";
import { byteTexture } from "../harness/graphs.js";
import { range } from "../harness/numbers.js";
import { WAVELENGTH } from "./kinds.js";
import { plainMaterial } from "./stage.js";

export const set = Object.assign;
export const V = (x, y, z) => new B.Vector3(x, y, z);
const DOWN_THE_SUN = () => V(0.5, -1, 0.2);
const stripes = (scene) => byteTexture(scene, 32, (u, v) => [Number(Math.sin(30 * u) > 0), v, 0.3]);

export const point = (s, place = [-3, 3.5, -1.5], color = [1, 0.9, 0.7]) =>
    set(new B.PointLight("point", s.at(...place), s.scene), {
        intensity: 70,
        diffuse: new B.Color3(...color),
        shadowMinZ: 0.5,
        shadowMaxZ: 15,
    });
export const spot = (s) =>
    set(new B.SpotLight("spot", s.at(-2.5, 5, -1), DOWN_THE_SUN(), 1.2, 2, s.scene), {
        intensity: 200,
        shadowMinZ: 1,
        shadowMaxZ: 12,
    });
export const projector = (s) => set(spot(s), { projectionTexture: stripes(s.scene) });
export const iesSpot = (s) => set(spot(s), { iesProfileTexture: stripes(s.scene) });
export const colouredPoints = (s, count) =>
    range(count).map((i) =>
        set(point(s, [2 * Math.cos(i), 1.5, 2 * Math.sin(i)], [i % 2, i % 3, 1]), { intensity: 3, range: 8 }),
    );

export function manyLights(s) {
    colouredPoints(s, 5);
    s.material.maxSimultaneousLights = 8;
}

/** Babylon fetches its tables from its own site. Any smooth ones show whether two materials read them alike. */
export function areaLight(s) {
    s.scene._ltcTextures = {
        LTC1: byteTexture(s.scene, 8, (u) => [1, 0, 0, 0.3 + 0.7 * u]),
        LTC2: byteTexture(s.scene, 8, (_, v) => [0.9, 0.1 * v, 0, 1]),
    };
    set(new B.RectAreaLight("panel", s.at(0, 1, 3), 4, 3, s.scene), { intensity: 8 });
}

export function irradianceMap({ scene }) {
    const faces = range(6).map((face) => Uint8Array.from({ length: 64 }, (_, i) => (i % 4 === face % 3 ? 250 : 90)));
    scene.environmentTexture.irradianceTexture = new B.RawCubeTexture(scene, faces, 4);
}

export function shadows(s, settings = {}, light = s.sun, Generator = B.ShadowGenerator) {
    const generator = set(new Generator(256, light), { bias: 0.02 }, settings);
    for (const mesh of [s.post, ...s.meshes]) generator.addShadowCaster(mesh, false);
    for (const mesh of [s.floor, s.post, ...s.meshes]) if (!mesh.isAnInstance) mesh.receiveShadows = true;
    return generator;
}

export const cascades = (s, settings = {}) =>
    shadows(s, { numCascades: 2, shadowMaxZ: 12, ...settings }, s.sun, B.CascadedShadowGenerator);
export const fog = ({ scene }, fogMode) =>
    set(scene, { fogMode, fogStart: 3, fogEnd: 7, fogDensity: 0.2, fogColor: new B.Color3(0.5, 0.6, 0.5) });
export const plane = (s, normal, distance) =>
    B.Plane.FromPositionAndNormal(s.at(...normal.map((x) => x * distance)), V(...normal));

export function sixPlanes(s) {
    const normals = range(6).map((i) => [Math.cos(i), 0, Math.sin(i)]);
    normals.forEach((normal, i) => (s.scene[`clipPlane${i ? i + 1 : ""}`] = plane(s, normal, 1.25)));
}

/** A ready-made cut-out fades by itself. A PBRMaterial must be told to, and tests its alpha after the fade. */
export function fade(s, owner, key, settings = {}) {
    for (const one of owner === "mesh" ? [...s.meshes, ...s.mesh.getLODLevels().map(({ mesh }) => mesh)] : [s.material])
        if (!one.isAnInstance) one[key] = 0.4;
    set(s.material, settings);
    if (s.isStock && s.material.transparencyMode === B.Material.MATERIAL_ALPHATEST)
        set(s.material, { transparencyMode: B.Material.MATERIAL_ALPHATESTANDBLEND, alphaCutOff: 0.2 });
}

export function stencilled(s) {
    set(s.material.stencil, { enabled: true, funcRef: 2, opStencilDepthPass: B.Constants.REPLACE });
    const veil = set(B.MeshBuilder.CreatePlane("veil", { size: 3 }, s.scene), {
        position: s.at(1.5, 1, -2),
        material: plainMaterial(s.scene, [0, 1, 0], { alpha: 0.5 }),
    });
    set(veil.material.stencil, { enabled: true, func: B.Constants.EQUAL, funcRef: 2 });
}

export const vertexColors = (s, alpha = () => 1) =>
    s.mesh.setVerticesData(
        "color",
        s.perVertex((u) => [1, Math.abs(2 * u - 1), 0.2, alpha(u)]),
    );

const cameras = (s) => [s.camera];
export const pipeline = (s, settings) =>
    set(new B.DefaultRenderingPipeline("stack", true, s.scene, cameras(s)), settings);
export const ambientOcclusion = (s) =>
    set(new B.SSAO2RenderingPipeline("occlusion", s.scene, 1, cameras(s)), {
        radius: 1,
        totalStrength: 2,
        samples: 8,
        maxZ: 30,
    });

export function screenReflections(s) {
    set(s.floor.material, { metallic: 1, roughness: 0 });
    set(new B.SSRRenderingPipeline("reflections", s.scene, cameras(s)), {
        thickness: 0.5,
        reflectivityThreshold: 0.02,
        maxSteps: 100,
        step: 2,
        blurDispersionStrength: 0,
        roughnessFactor: 0,
    });
}

export const slide = (s) => s.animate(2, (left) => s.mesh.position.copyFrom(s.at(0, 0.3 * left, 0)));
export const orbit = (s, frames = 2, pace = 0.3) =>
    s.animate(frames, (left) => set(s.camera, { position: s.at(0.25 + pace * left, 3, -4) }));
export const motionBlur = (s, isObjectBased) =>
    set(new B.MotionBlurPostProcess("blur", s.scene, 1, s.camera), {
        isObjectBased,
        motionStrength: 2,
        motionBlurSamples: 8,
    });

export function temporalAntialiasing(s, settings) {
    const taa = set(
        new B.TAARenderingPipeline("taa", s.scene, cameras(s)),
        { factor: 0.4, disableOnCameraMove: false },
        settings,
    );
    // However long the shaders took, the jitter starts again from the same place.
    s.animate(
        12,
        (left) => left === 12 && [taa._taaThinPostProcess._hs.regenerate(8), s.camera.getProjectionMatrix(true)],
    );
}

export function depthOfField(s) {
    set(pipeline(s, { depthOfFieldEnabled: true }).depthOfField, { focusDistance: 3800, focalLength: 600, fStop: 1.4 });
}

export function lightShafts(s) {
    const material = set(new B.StandardMaterial("lamp", s.scene), {
        emissiveColor: B.Color3.Yellow(),
        disableLighting: true,
    });
    const lamp = set(B.MeshBuilder.CreateSphere("lamp", { diameter: 2 }, s.scene), {
        position: s.at(0, -0.5, 1.5),
        material,
    });
    set(new B.VolumetricLightScatteringPostProcess("shafts", 1, s.camera, lamp, 16), { exposure: 0.2 });
}

export function scatteringNeighbor(s) {
    s.scene.enableSubSurfaceForPrePass().metersPerUnit = 0.002;
    set(s.post, { position: s.at(0, 0, -1.25), scaling: V(3, 0.4, 1) }).material.subSurface.isScatteringEnabled = true;
}

export const graded = ({ scene }, settings) => set(scene.imageProcessingConfiguration, settings);
export const ACES = {
    toneMappingEnabled: true,
    toneMappingType: B.ImageProcessingConfiguration.TONEMAPPING_ACES,
    exposure: 1.5,
    contrast: 1.3,
};
export const curves = () => ({
    colorCurvesEnabled: true,
    colorCurves: set(new B.ColorCurves(), { globalSaturation: -80 }),
});

const mirrorOn = (s, y, renderList) =>
    set(new B.MirrorTexture("mirror", 128, s.scene), { mirrorPlane: plane(s, [0, -1, 0], -y), renderList });

export function mirrorFloor(s) {
    s.floor.position.y += 0.75;
    set(s.floor.material, { metallic: 1, roughness: 0, reflectionTexture: mirrorOn(s, -0.25, s.meshes) });
}

export function glassFloor(s) {
    s.floor.position.y += 1.125;
    const refractionTexture = set(new B.RefractionTexture("glass", 128, s.scene), {
        refractionPlane: plane(s, [0, 1, 0], 0.125),
        renderList: s.meshes,
        depth: 0.5,
        level: 0.4,
        clearColor: new B.Color4(0.8, 0, 0.8, 1),
    });
    s.floor.material = set(new B.StandardMaterial("glass", s.scene), {
        refractionTexture,
        diffuseColor: B.Color3.Black(),
    });
}

function probeOf(s, place, renderList) {
    const probe = set(new B.ReflectionProbe("probe", 32, s.scene), { position: s.at(...place), renderList });
    probe.cubeTexture.sphericalPolynomial = s.sky.sphericalPolynomial;
    return probe.cubeTexture;
}

export function chromeBall(s) {
    const material = plainMaterial(s.scene, [1, 1, 1], {
        metallic: 1,
        roughness: 0,
        reflectionTexture: probeOf(s, [0, 0.75, 0], s.meshes),
    });
    set(B.MeshBuilder.CreateSphere("ball", { diameter: 1.5 }, s.scene), { material, position: s.at(0, 0.75, 0) });
}

const reflect = (s, texture) => (s.material.reflectionTexture = s.options.environment = texture);
export const wearMirror = (s) =>
    reflect(s, set(mirrorOn(s, -1, [s.post]), { clearColor: new B.Color4(0.2, 0.9, 0.3, 1) }));
export const wearProbe = (s) => reflect(s, set(probeOf(s, [0, 0, 0], [s.post, s.floor]), { level: 2 }));

export function glow(s) {
    new B.GlowLayer("glow", s.scene, { mainTextureRatio: 1, blurKernelSize: 12 }).intensity = 1.5;
    set(s.post, { position: s.at(0, -0.5, 1.25), scaling: V(8, 0.5, 0.5) }).material.emissiveColor.set(0, 0.8, 0);
}

export function highlight(s) {
    const layer = new B.HighlightLayer("highlight", s.scene, { mainTextureRatio: 1 });
    for (const mesh of s.meshes) if (!mesh.isAnInstance) layer.addMesh(mesh, B.Color3.Green());
}

export function splitScreen(s) {
    const second = set(new B.FreeCamera("second", s.at(3, 2, 3), s.scene), {
        target: s.at(0, 0, 0),
        viewport: new B.Viewport(0.5, 0, 0.5, 1),
        minZ: 0.5,
        maxZ: 30,
    });
    s.scene.activeCameras = [set(s.camera, { viewport: new B.Viewport(0, 0, 0.5, 1) }), second];
}

/** Both eyes in one draw, as WebXR sets it up. The canvas then shows the right eye. */
export function multiview({ camera, scene, engine }) {
    camera.setCameraRigMode(B.Camera.RIG_MODE_STEREOSCOPIC_SIDEBYSIDE_PARALLEL, { interaxialDistance: 2 });
    const target = new MultiviewRenderTarget(scene, { width: 128, height: 128 });
    set(camera, { _renderingMultiview: true, outputRenderTarget: target });
    const gl = engine._gl;
    const eye = gl.createFramebuffer();
    scene.onAfterRenderObservable.add(() => {
        engine.restoreDefaultFramebuffer();
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, eye);
        gl.framebufferTextureLayer(
            gl.READ_FRAMEBUFFER,
            gl.COLOR_ATTACHMENT0,
            target.renderTarget._colorTextureArray,
            0,
            1,
        );
        gl.blitFramebuffer(0, 0, 128, 128, 0, 0, 128, 128, gl.COLOR_BUFFER_BIT, gl.NEAREST);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    });
}

const inLocalSpace = ({ mesh }, shift) =>
    B.Vector3.TransformNormal(V(...shift), mesh.computeWorldMatrix(true).clone().invert()).asArray();

/** Bones only slide across the waves, so that one set of hand-moved vertices serves for every pose. */
export function skin(s, { influences = 4, inTexture = true } = {}) {
    const skeleton = set(new B.Skeleton("skeleton", "skeleton", s.scene), { useTextureToStoreBoneMatrices: inTexture });
    const [, lifted] = range(2).map((i) => new B.Bone(`bone ${i}`, skeleton, null, B.Matrix.Identity()));
    const share = (u) => 0.5 + 0.5 * Math.cos(2 * Math.PI * u);
    const isExtra = influences > 4;
    s.mesh.setVerticesData(
        "matricesIndices",
        s.perVertex(() => [0, 1, 0, 0]),
    );
    s.mesh.setVerticesData(
        "matricesWeights",
        s.perVertex((u) => [1 - share(u), isExtra ? 0 : share(u), 0, 0]),
    );
    if (isExtra)
        s.mesh.setVerticesData(
            "matricesIndicesExtra",
            s.perVertex(() => [1, 0, 0, 0]),
        );
    if (isExtra)
        s.mesh.setVerticesData(
            "matricesWeightsExtra",
            s.perVertex((u) => [share(u), 0, 0, 0]),
        );
    set(s.mesh, { skeleton, numBoneInfluencers: influences });
    s.animate(2, (left) => lifted.setPosition(V(...inLocalSpace(s, [0, 0.8 - 0.3 * left, 0]))));
}

export function bakedAnimation(s) {
    skin(s);
    const poses = [0, 0.8].flatMap((lift) =>
        [
            B.Matrix.Identity(),
            B.Matrix.Translation(...inLocalSpace(s, [0, lift, -0.5 * lift])),
            B.Matrix.Identity(),
        ].flatMap(({ m }) => [...m]),
    );
    const texture = new B.VertexAnimationBaker(s.scene, s.mesh).textureFromBakedVertexData(Float32Array.from(poses));
    s.mesh.bakedVertexAnimationManager = set(new B.BakedVertexAnimationManager(s.scene), {
        texture,
        animationParameters: new B.Vector4(1, 1, 0, 30),
    });
}

export function morph(s, inTexture, colorAt) {
    const { positions, normals, tangents } = s.shape([1, 1.5, 1]);
    const manager = set(new B.MorphTargetManager(s.scene), { useTextureToStoreTargets: inTexture });
    const target = new B.MorphTarget("tall", 1, s.scene);
    target.setPositions(positions);
    target.setNormals(normals);
    target.setTangents(tangents?.filter((_, i) => i % 4 < 3));
    if (colorAt) target.setColors(s.perVertex(colorAt));
    manager.addTarget(target);
    s.mesh.morphTargetManager = manager;
}

/** A whole wavelength apart, so that the same hand-moved vertices serve. */
const COPIES = [
    [WAVELENGTH, 0.25, 1.5],
    [0, 1, 2.5],
];

export const copies = (s, copy) =>
    COPIES.map((place) => s.meshes[s.meshes.push(set(copy(), { position: s.at(...place) })) - 1]);
export const instances = (s) => copies(s, () => s.mesh.createInstance("instance"));
export const thinInstances = (s) =>
    s.mesh.thinInstanceSetBuffer(
        "matrix",
        Float32Array.from(
            [[0, 0, 0], ...COPIES].flatMap((place) => [...B.Matrix.Translation(...inLocalSpace(s, place)).m]),
        ),
    );

export function instanceColors(s) {
    s.mesh.registerInstancedBuffer("instanceColor", 4);
    [s.mesh, ...instances(s)].forEach(
        (one, i) => (one.instancedBuffers.instanceColor = new B.Color4(i / 2, 1, 0.2, 1)),
    );
}

export function levelOfDetail(s) {
    const distant = set(new B.Mesh("distant", s.scene), { material: s.material, scaling: s.mesh.scaling });
    s.shape([0.8, 1.5, 0.8]).applyToMesh(distant);
    s.mesh.addLODLevel(1, distant);
}

export function subMeshes({ mesh, material, scene }) {
    mesh.material = set(new B.MultiMaterial("both", scene), {
        subMaterials: [material, plainMaterial(scene, [0, 1, 0], { disableColorWrite: true, disableDepthWrite: true })],
    });
    const sixth = mesh.getTotalIndices() / 6;
    set(mesh.subMeshes[0], { indexStart: sixth, indexCount: 5 * sixth });
}

export function crossedBy(s, material) {
    set(B.MeshBuilder.CreateBox("bar", { width: 4, height: 0.6, depth: 0.6 }, s.scene), {
        position: s.at(0, 0.25, -0.75),
        material,
    });
}

export function debugLines(s) {
    const points = range(12).map((i) => V(i % 2 ? 2 : -2, 0.5, i / 4 - 1.5));
    B.MeshBuilder.CreateLines("lines", { points }, s.scene).position = s.at(0, 0, 0);
}

export function stockNodeMaterial({ scene, engine }) {
    const material = new B.NodeMaterial("theirs", scene, { shaderLanguage: Number(engine.isWebGPU) });
    material.setToDefault();
    material.build();
    return material;
}
