/**
 * A later Babylon may rename what we use of its insides. Each is renamed here in Babylon's own bundle, and must give
 * our error.
 */
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect } from "chai";
import { FRAGMENT, HostText, VERTEX } from "../../dist/babylon/hostText.js";
import * as stockText from "../../dist/babylon/stockText.js";
import { splitAtEntry } from "../../dist/babylon/shaderSource.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const babylonCode = readFileSync(createRequire(import.meta.url).resolve("babylonjs"), "utf8");
const ourCode = read("dist/surface-blocks.umd.js");

/** The editor's insides are another bundle's, and are tested in a browser. */
const sources = readdirSync(new URL("../../src/babylon", import.meta.url)).filter((file) => file !== "editor.ts");
const PRIVATE_NAMES = new Set(
    sources.flatMap((file) => Array.from(read(`src/babylon/${file}`).matchAll(/"(_[a-z]\w+)"/gi), ([, name]) => name)),
);

// Babylon promises this one to every author of a block.
PRIVATE_NAMES.delete("_buildBlock");

function load(code, dependency) {
    const module = { exports: {} };
    new Function("module", "exports", "require", code)(module, module.exports, () => dependency);
    return module.exports;
}

const pause = () => new Promise((resolve) => setTimeout(resolve));

/** Uses every feature that reaches into Babylon. */
async function useEverything(B, S) {
    const engine = new B.NullEngine();
    Object.assign(engine.getCaps(), {
        multiview: true,
        maxVaryingVectors: 30,
        maxVertexAttribs: 16,
    });
    const scene = new B.Scene(engine);
    const camera = new B.FreeCamera("camera", new B.Vector3(0, 0, -5), scene);
    scene.fogMode = B.Scene.FOGMODE_EXP;
    const texture = () => Object.assign(new B.Texture(null, scene), { isReady: () => true });
    scene.environmentTexture = Object.defineProperty(texture(), "irradianceTexture", { value: texture() });

    const inLoop = (position) => {
        const loop = S.wire(new B.LoopBlock("loop"), { input: position });
        S.wire(new B.StorageWriteBlock("write"), {
            loopID: loop.loopID,
            value: S.wire(new B.StorageReadBlock("read"), { loopID: loop.loopID }).value,
        });
        return loop.output;
    };
    const byOwnCode = (seed) =>
        S.wire(new B.AddBlock("add"), { left: seed, right: S.wire(new B.CloudBlock("cloud"), { seed }).output }).output;
    const source = Object.assign(new B.PBRMaterial("source", scene), {
        metallic: 0,
        bumpTexture: texture(),
        twoSidedLighting: true,
        backFaceCulling: false,
        useLogarithmicDepth: true,
        alpha: 0.5,
    });
    const materials = [
        S.toNodeMaterial(source, S.displacement({ height: texture() })),
        S.createDetailNormalMaterial(
            "detail",
            scene,
            { detail: texture() },
            { position: (position) => inLoop(position) },
        ),
        S.createSurfaceMaterial("own code", scene, { position: byOwnCode }),
    ];
    const host = Object.assign(new B.PBRMaterial("host", scene), { metallic: 0, reflectionTexture: null });
    const turning = (_color, graph) =>
        S.wire(Object.assign(new B.TransformBlock("turn"), { target: B.NodeMaterialBlockTargets.Fragment }), {
            vector: graph.normal,
            transform: graph.system(B.NodeMaterialSystemValues.World),
        }).xyz;
    const plugin = S.applySurface(host, [S.wobble(), { albedo: turning }]);
    materials.push(host);
    const plain = S.createSurfaceMaterial("plain", scene);
    S.rebuildNormals(plain);
    const meshes = [
        ...materials,
        Object.assign(new B.MultiMaterial("several", scene), { subMaterials: materials }),
        null,
    ].map((material) => Object.assign(B.MeshBuilder.CreateBox("box", {}, scene), { material }));
    new B.ShadowGenerator(16, new B.DirectionalLight("sun", B.Vector3.Down(), scene)).getShadowMap().renderList =
        meshes;
    scene.enableDepthRenderer();
    new B.GlowLayer("glow", scene);
    S.setDisplacedPickingList(new B.GPUPicker(), meshes);

    const draw = async () => {
        for (let i = 0; i < 6; i++) {
            scene.render();
            await pause();
        }
    };
    await draw();
    // The null engine has no prepass, which the rest of this pipeline would need.
    new B.TAARenderingPipeline("taa", scene, [camera])._taaThinPostProcess.reprojectHistory = true;
    Object.assign(camera, {
        outputRenderTarget: Object.assign(new B.RenderTargetTexture("eyes", 4, scene), { getViewCount: () => 2 }),
    });
    await draw();
    plugin.dispose();
    engine.dispose();
}

/** Whatever is thrown or logged with a changed Babylon. */
async function complaintsWith(code) {
    const complaints = [];
    const note = (fault) => complaints.push(String(fault?.message ?? fault));
    const listeners = ["uncaughtException", "unhandledRejection"].map((event) => [event, process.listeners(event)]);
    for (const [event] of listeners) process.removeAllListeners(event).on(event, note);
    try {
        const B = load(code);
        B.Logger.LogLevels = B.Logger.NoneLogLevel;
        B.Logger.Error = note;
        await useEverything(B, load(ourCode, B)).catch(note);
        await pause();
    } finally {
        for (const [event, before] of listeners)
            before.reduce((emitter, listener) => emitter.on(event, listener), process.removeAllListeners(event));
    }
    return complaints.join("\n");
}

describe("A change in Babylon", () => {
    it("is not reported where there is none", async () => expect(await complaintsWith(babylonCode)).to.equal(""));

    for (const name of PRIVATE_NAMES) {
        it(`that renames ${name} gives our error`, async () => {
            const renamed = babylonCode.replace(RegExp(`\\b${name}\\b`, "g"), `${name}2`);
            expect(await complaintsWith(renamed)).to.match(
                RegExp(`babylonjs-surface-blocks cannot find ${name} in Babylon\\.js 9\\.`),
            );
        });
    }

    const port = { associatedVariableName: "output" };
    const ARGUMENTS = { replaceVarying: [port, "", false], poseByBakedAnimation: [{ outputs: [port] }, false] };
    /** These two read and write only names that the graph itself gave. */
    const OF_OUR_OWN_TEXT = ["varyingOf", "replaceOwnValue"];
    const edits = Object.entries({ ...stockText, splitAtEntry }).filter(
        ([name, edit]) => typeof edit === "function" && !OF_OUR_OWN_TEXT.includes(name),
    );
    for (const [name, edit] of edits) {
        it(`to the shader text that ${name} needs gives our error`, () => {
            expect(() => edit("nothing that it knows;", ...(ARGUMENTS[name] ?? ["alpha"]))).to.throw(
                /^babylonjs-surface-blocks cannot find the code for .* in Babylon\.js 9\./,
            );
        });
    }

    for (const [name, place] of Object.entries({ ...VERTEX, ...FRAGMENT })) {
        it(`to the place in a stock material's shader called ${name} gives our error`, () => {
            expect(() => new HostText("nothing that it knows;").insertAfter(place, "")).to.throw(
                /cannot find the code for .* in Babylon\.js 9\./,
            );
        });
    }

    it("that renames a variable of PBRMaterial's shader stops a material with a surface alone, with our error", async () => {
        expect(
            await complaintsWith(babylonCode.replaceAll("metallicReflectanceFactors", "factorsOfReflectance")),
        ).to.match(
            /Material "host" is not drawn on "box": babylonjs-surface-blocks cannot find the code for the variable metallicReflectanceFactors/,
        );
    });

    const TEXTS = {
        CUSTOM_FRAGMENT_BEFORE_FOG: "CUSTOM_FRAGMENT_BEFORE_HAZE",
        albedoOpacityOut: "opacityOut",
        CalcFogFactor: "FogFactor",
    };
    for (const [text, changed] of Object.entries(TEXTS)) {
        it(`that renames ${text} in its shaders stops that material alone, with our error`, async () => {
            expect(await complaintsWith(babylonCode.replaceAll(text, changed))).to.match(
                /Material "source" is not drawn on "box": babylonjs-surface-blocks cannot find the code/,
            );
        });
    }
});
