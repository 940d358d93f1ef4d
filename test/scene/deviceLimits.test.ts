import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { FeatureJudge } from "../features/compare.js";
import { KINDS } from "../features/kinds.js";
import * as T from "../features/setUps.js";
import { featuresOf } from "../features/table.js";
import { BACKENDS, CREATE_ENGINE, failOnErrors, newScene, onBackends, takeErrors } from "../harness/backends.js";
import {
    attribute,
    byteTexture,
    floatTexture,
    imageOf,
    screenClip,
    screenQuad,
    showing,
    value,
    wire,
} from "../harness/graphs.js";
import { expectClose, percentile, range } from "../harness/numbers.js";
import { bumps, environment, sun } from "../harness/pbr.js";
import { built, frame, pause, render, UNDRAWN } from "../harness/render.js";
import { IS_MAIN_RUN } from "../harness/run.js";

const { set } = T;
const withUv2 = (s) => s.mesh.setVerticesData("uv2", s.mesh.getVerticesData("uv"));
const everyAttribute = (s) =>
    set(s, { hasTangents: true }).material.emissiveTexture && set(s.material.emissiveTexture, { coordinatesIndex: 1 });
const colored = (s) => s.kind.isConversion && T.vertexColors(s);

// prettier-ignore
const CROWDED = featuresOf({
    "cascades, fog, clipping and tangents": { before: everyAttribute, apply: (s) => [withUv2(s), colored(s), T.cascades(s, { numCascades: 4 }), T.fog(s, B.Scene.FOGMODE_EXP), set(s.scene, { clipPlane: T.plane(s, [1, 0, 0], 1) })] },
    "a skin with tangents, colours and uv2": { before: everyAttribute, apply: (s) => [withUv2(s), colored(s), T.skin(s)] },
    "instance colours with tangents, colours and uv2": { before: everyAttribute, apply: (s) => [withUv2(s), colored(s), (s.kind.isConversion ? T.instanceColors : T.instances)(s)] },
    "skinned instances with tangents and a shadow": { before: (s) => set(s, { hasTangents: true }), apply: (s) => [colored(s), T.skin(s), T.instances(s), T.shadows(s)] },
});

for (const backend of BACKENDS) {
    describe(`At the default limits of ${backend}`, () => {
        const judge = new FeatureJudge(backend, { hasRoomyReference: true });
        for (const feature of CROWDED)
            for (const kind of IS_MAIN_RUN ? Object.keys(KINDS) : ["wobble", "layers"]) judge.test(feature, kind);
    });
}

if (BACKENDS.includes("WebGPU")) {
    describe("In WebGPU's compatibility mode", () => {
        const judge = new FeatureJudge("WebGPU", {
            engineOptions: { featureLevel: "compatibility", deviceDescriptor: {} },
        });
        // Babylon's own cube textures are refused there.
        const features = featuresOf({ "no environment": { sceneOptions: { hasNoEnvironment: true } } });
        for (const kind of Object.keys(KINDS)) it(`${kind} draws as stock`, () => judge.expectAsStock(features, kind));
    });
}

/** Runs with some of the engine's limits lowered. */
async function withCaps(scene, lowered, run) {
    const caps = scene.getEngine().getCaps();
    const before = { ...caps };
    try {
        set(caps, lowered);
        return await run();
    } finally {
        set(caps, before);
    }
}

/** Draws until the scene is ready, and gives what was logged on the way. */
async function errorsOfDrawing(scene) {
    for (let ready = 0; ready < 3; ready += Number(scene.isReady())) {
        frame(scene);
        await pause(2);
    }
    return takeErrors();
}

onBackends("Budgets", (test) => {
    function cascadedBall(scene, material) {
        environment(scene);
        const ball = set(B.MeshBuilder.CreateSphere("ball", { diameter: 3 }, scene), {
            material,
            receiveShadows: true,
        });
        ball.setVerticesData(
            "tangent",
            range(ball.getTotalVertices()).flatMap(() => [0, 1, 0, 1]),
        );
        set(new B.CascadedShadowGenerator(128, sun(scene)), { shadowMaxZ: 10, bias: 0.02 }).addShadowCaster(ball);
        return ball;
    }
    const heights = (scene) =>
        byteTexture(scene, 32, (u, v) => [0.5 + 0.5 * Math.sin(12.566 * u) * Math.sin(6.283 * v)]);
    const HUNGRY = {
        "spun metal": (scene) =>
            S.createBrushedMetalMaterial("spun", scene, {
                spun: { axis: new B.Vector3(0, 0.3, 1) },
                normal: bumps(scene),
            }),
        "displacement with a normal for each pixel": (scene) =>
            S.createDisplacementMaterial("relief", scene, {
                height: heights(scene),
                stage: S.RebuildNormalStage.Pixel,
            }),
    };
    for (const [name, create] of Object.entries(HUNGRY)) {
        test(`${name} draws under cascades with 16 varyings, as it does with any number`, async (scene) => {
            const ball = cascadedBall(scene, await built(create(scene)));
            const roomy = await render(scene, 48);
            ball.material = await built(create(scene));
            const tight = await withCaps(scene, { maxVaryingVectors: 16 }, () => render(scene, 48));
            expect(tight.center[0]).to.be.above(0);
            expect(percentile(tight.differences(roomy), 0.99)).to.be.below(1);
        });
    }

    const curve = () => new S.RemapCurve(range(64).map((i) => ({ x: i / 63, y: (i / 63) ** 2 })));
    const layered = (scene, layer) =>
        S.createHeightBlendMaterial("hungry", scene, { base: { height: heights(scene) }, layers: range(3).map(layer) });
    const TOO_MUCH = {
        varyings: [{ maxVaryingVectors: 6 }, HUNGRY["spun metal"]],
        "uniform vectors": [
            { maxFragmentUniformVectors: 224 },
            (scene) => layered(scene, () => ({ paintCurve: curve(), heightCurve: curve(), albedo: B.Color3.Red() })),
        ],
        samplers: [{ maxTexturesImageUnits: 6 }, (scene) => layered(scene, () => ({ albedo: heights(scene) }))],
        "vertex attributes": [{ maxVertexAttribs: 3 }, HUNGRY["spun metal"]],
    };
    for (const [what, [caps, create]] of Object.entries(TOO_MUCH)) {
        test(`too many ${what} are one error that names the material, and the rest of the frame draws`, async (scene) => {
            const material = await built(create(scene));
            cascadedBall(scene, material).createInstance("twin");
            set(B.MeshBuilder.CreateBox("bystander", {}, scene), {
                position: new B.Vector3(0, 0, 3),
                material: new B.StandardMaterial("plain", scene),
            });
            await withCaps(scene, caps, async () => {
                const errors = await errorsOfDrawing(scene);
                expect(errors).to.have.length(1);
                expect(errors[0]).to.match(
                    RegExp(
                        `^Material "${material.name}" is not drawn on "ball": it needs \\d+ ${what}.*this device has \\d+`,
                    ),
                );
                const picture = await render(scene, 48);
                expect(picture.center[0], "the bystander").to.be.above(0);
                expect(picture.at(24, 35)[0], "where the ball would be").to.equal(UNDRAWN);
            });
        });
    }

    test("samplers are counted for the shadows that a mesh has, not for those it might", async (scene) => {
        sun(scene);
        const textures = scene.getEngine().getCaps().maxTexturesImageUnits > 16 ? 14 : 15;
        const maps = range(textures).map((i) => [Math.floor(i / 3), ["albedo", "roughness", "normal"][i % 3]]);
        const [base, ...layers] = range(5).map((layer) =>
            Object.fromEntries(maps.filter(([at]) => at === layer).map(([, key]) => [key, bumps(scene)])),
        );
        await withCaps(scene, { maxTexturesImageUnits: 16 }, async () => {
            B.MeshBuilder.CreateSphere("ball", { diameter: 3 }, scene).material = await built(
                S.createHeightBlendMaterial("full", scene, { base, layers }),
            );
            expect((await render(scene, 16)).center[2]).to.be.above(0.1);
        });
    });
});

/** Has every screen derivative be the same on all four pixels of a quad, as a driver may. */
const COARSE = {
    glsl: (code) =>
        code.replace(/\bdFd([xy])\(/g, "coarse_$1(").replace(
            /^void main\(/m,
            `float coarse_x(float v) { float fine = dFdx(v); return fine - dFdy(fine) * sign(dFdy(gl_FragCoord.y)) * floor(mod(gl_FragCoord.y, 2.0)); }
            float coarse_y(float v) { float fine = dFdy(v); return fine - dFdx(fine) * floor(mod(gl_FragCoord.x, 2.0)); }
\n$&`,
        ),
    wgsl: (code) => code.replace(/\bdpd([xy])\(/g, "dpd$1Coarse("),
};

onBackends("With coarse derivatives", (test, backend) => {
    for (const corner of range(4)) {
        test(`a layer that shows on pixel ${corner} of a quad alone is filtered as everywhere else`, async (scene) => {
            const paint = floatTexture(scene, 8, 8, (x, y) => [(x % 2) + 2 * (y % 2) === corner ? 0.3 : 0, 0, 0, 1]);
            // Only the mipmaps of this checker are grey.
            const checker = byteTexture(scene, 64, (u, v) =>
                Array(3).fill((Math.floor(64 * u) + Math.floor(64 * v)) % 2),
            );
            const layerOf = (name, feeds) => wire(new S.HeightLayerBlock(name), feeds).layer;
            const blend = wire(new S.HeightBlendBlock("blend"), {
                paint: wire(new S.SampleMapBlock("paint"), { source: imageOf(paint), uv: attribute("uv") }).rgba,
                base: layerOf("base", { albedo: value(B.Color3.Black()), height: value(0) }),
                layer1: layerOf("layer", { albedo: imageOf(checker), sharpness: value(1), tiling: value(1.01) }),
            });
            const engine = Object.assign(scene.getEngine(), { getInfo: () => ({ renderer: "A GPU" }) });
            const material = await built(showing(scene, blend.albedo, screenClip())).finally(
                () => delete engine.getInfo,
            );
            const state = material._fragmentCompilationState;
            const coarse = COARSE[backend === "WebGPU" ? "wgsl" : "glsl"](state._builtCompilationString);
            expect(coarse).not.to.equal(state._builtCompilationString);
            state.compilationString = state._builtCompilationString = coarse;
            screenQuad(scene).material = material;
            (await render(scene, 8)).pixels.forEach(([red], i) =>
                expect(red).to.be.closeTo((i % 2) + 2 * ((i >> 3) % 2) === corner ? 0.15 : 0, 0.003),
            );
        });
    }
});

describe("On an engine that is set to medium precision", () => {
    it("shaders still ask for high precision, so that their smallest constants are not zero", async () => {
        const engine = await CREATE_ENGINE.WebGL2({ useHighPrecisionFloats: false });
        const scene = newScene(engine);
        const normal = wire(new S.NormalCombineBlock("opposite"), {
            base: value(new B.Color3(0.5, 0.5, 0.5)),
            detail: value(new B.Color3(0.5, 0.5, 0.5)),
        }).output;
        const quad = set(screenQuad(scene), { material: await built(showing(scene, normal, screenClip())) });
        expectClose((await render(scene, 2)).center.map(Number.isFinite).map(Number), [1, 1, 1], 0);
        const { vertexSourceCode, fragmentSourceCode } = quad.subMeshes[0]._drawWrappers.findLast(
            (wrapper) => wrapper?.effect,
        ).effect;
        for (const code of [vertexSourceCode, fragmentSourceCode])
            expect(code.match(/precision \w+ float/g).at(-1)).to.equal("precision highp float");
        failOnErrors();
        engine.dispose();
    });
});
